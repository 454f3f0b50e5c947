//! `hard`: plays each of several plans out many times on a scratch copy of the battle, and follows the best. It then
//! does the same, turn by turn, with the orders that could be given under that plan.

mod arena;
mod menu;
mod race;
mod score;
mod stand_in;
mod watch;

pub use self::arena::Arena;
use self::arena::Trial;
use self::menu::Menu;
use self::race::Race;
pub use self::watch::Watch;
use super::Scheme;
use super::plan::Plan;
use super::route::Routes;
use super::staff::Staff;
use crate::battle::Order;

/// What another plan must promise over the one that a glance suggests, in fresh units.
const A_CHANGE_OF_PLAN: f64 = 0.25;
/// How many turns further a plan is played out than one turn's orders are.
const FURTHER: u16 = 3;

/// How far a book's search looks, and how hard. Steps are orders carried out, so the same on any machine.
#[derive(Clone, Copy)]
pub struct Effort {
    pub steps: u32,
    pub turns: u16,
}

pub enum Found {
    Scheme(Scheme),
    Plan(Plan),
    Orders(Vec<Order>),
}

enum Stage {
    Drafting(Box<Menu>),
    /// Changes to `normal`'s orders are tried one at a time, and then the best of them together.
    Heat(Box<Menu>, Race),
    Final(Race),
}

pub struct Search {
    arena: Arena,
    stage: Option<Stage>,
}

impl Search {
    pub fn for_a_scheme(arena: Arena, usual: Scheme, others: Vec<Scheme>) -> Self {
        let others = std::iter::once(Scheme::Usual).chain(others).filter(|&other| other != usual);
        let trials = std::iter::once(usual).chain(others).map(|it| Trial { scheme: Some(it), ..Trial::default() });
        Self { stage: Some(Stage::Final(Race::new(trials.collect(), arena.effort.steps, 0))), arena }
    }

    /// The first is the one to beat.
    pub fn for_a_plan(mut arena: Arena, plans: Vec<Plan>) -> Self {
        let mut trials = Vec::<Trial>::new();
        for plan in plans {
            if trials.iter().all(|trial| trial.plan.as_ref() != Some(&plan)) {
                let doubt = if trials.is_empty() { 0.0 } else { A_CHANGE_OF_PLAN };
                trials.push(Trial { plan: Some(plan), doubt, ..Trial::default() });
            }
        }
        arena.effort.turns += FURTHER;
        Self { stage: Some(Stage::Final(Race::new(trials, arena.effort.steps / 2, 0))), arena }
    }

    pub fn for_orders(mut arena: Arena, staff: Staff) -> Self {
        arena.plan = staff.plan().cloned();
        Self { stage: Some(Stage::Drafting(Box::new(Menu::new(arena.battle.field(), staff)))), arena }
    }

    /// Weighs one unit's choices, or plays one trial out once. Returns the winner when there is one.
    pub fn step(&mut self, routes: &mut Routes) -> Option<Found> {
        let steps = self.arena.effort.steps;
        let arena = &mut self.arena;
        self.stage = Some(match self.stage.take()? {
            Stage::Drafting(mut menu) => match menu.add_a_unit(arena, routes) {
                Some(()) => Stage::Drafting(menu),
                None => {
                    arena.appraisal = menu.take_appraisal();
                    let race = Race::new(menu.trials(), steps * 2 / 3, 0);
                    Stage::Heat(menu, race)
                }
            },
            Stage::Heat(menu, mut race) => match race.step(arena, routes) {
                None => Stage::Heat(menu, race),
                Some(ranking) => Stage::Final(Race::new(menu.combinations(ranking), steps / 3, 1 << 32)),
            },
            Stage::Final(mut race) => match race.step(arena, routes) {
                None => Stage::Final(race),
                Some(ranking) => {
                    let Trial { scheme, plan, orders, .. } = ranking.into_iter().next().unwrap_or_default();
                    return Some(scheme.map(Found::Scheme).or(plan.map(Found::Plan)).unwrap_or(Found::Orders(orders)));
                }
            },
        });
        None
    }
}
