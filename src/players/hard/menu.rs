//! The orders that `hard` compares: `normal`'s, and departures from them by one unit or by the whole army.

use super::{Arena, Trial};
use crate::battle::{Action, Field, Order, OrderKind, Piece, UnitId};
use crate::players::appraisal::Appraisal;
use crate::players::choices::Candidate;
use crate::players::prospects::Surroundings;
use crate::players::route::Routes;
use crate::players::staff::{Progress, Staff};
use crate::players::{Tactics, errand, rush};

/// How many of a unit's next-best moves are tried.
const MOVES_A_UNIT: usize = 2;
/// Every enemy unit answers every trial, so a larger battle has time for fewer.
const MOST_ANSWERS: usize = 240;
/// What the book's tactics are trusted to gain by a change of formation, which they do not price.
const A_DRILL: f64 = 0.1;
/// A move that the book's tactics put at this share of a unit's worth is not tried, however well it might bait a foe.
const A_BLUNDER: f64 = 0.4;

/// One unit's whole turn, and what `normal` would think it worth.
#[derive(Clone)]
struct Course {
    orders: Vec<Order>,
    worth: f64,
}

impl From<&Candidate> for Course {
    fn from(choice: &Candidate) -> Self {
        Self { orders: choice.order.iter().cloned().collect(), worth: choice.worth }
    }
}

/// Each unit's courses, with the one that `normal` takes first.
pub struct Menu {
    staff: Staff,
    courses: Vec<(UnitId, Vec<Course>)>,
    most_trials: usize,
    deference: f64,
    /// A side that loses unless it acts would otherwise put off a poor attack until it was too late.
    must_act: bool,
}

impl Menu {
    pub fn new(field: Field, staff: Staff) -> Self {
        let side = field.clock().side;
        Self {
            staff,
            courses: Vec::new(),
            most_trials: (MOST_ANSWERS / field.enemies(side).count().max(1)).clamp(4, 24),
            deference: field.provided::<dyn Tactics>().map_or(0.0, Tactics::deference),
            must_act: errand::has_the_burden(field, side) && field.army(side).all(|piece| !piece.engaged),
        }
    }

    pub fn take_appraisal(&mut self) -> Appraisal {
        std::mem::take(self.staff.appraisal())
    }

    /// Plays `normal`'s turn a step further, and notes what else a unit could have done. None when it is over.
    pub fn add_a_unit(&mut self, arena: &mut Arena, routes: &mut Routes) -> Option<()> {
        let (piece, drill) = match self.staff.step(&mut arena.battle, routes) {
            Progress::Unfinished => return Some(()),
            Progress::Done => return None,
            Progress::Drill(piece, drill) => (piece, Some(drill)),
            Progress::Unit(piece) => (piece, self.staff.drill(&arena.battle, &piece)),
        };
        let is_new = self.courses.iter().all(|(unit, _)| *unit != piece.id);
        let choices = self.staff.choices(&mut arena.battle, &piece, routes);
        let best = choices.first().map_or(0.0, |best| best.worth);
        if is_new {
            let others = self.alternatives(arena, &piece, &choices, routes);
            let usual = Course { orders: Vec::new(), worth: best + if drill.is_some() { A_DRILL } else { 0.0 } };
            self.courses.push((piece.id, std::iter::once(usual).chain(others).collect()));
        }
        let order = drill.or_else(|| choices.into_iter().next()?.order);
        if let Some(order) = order.filter(|order| arena.battle.apply(order).is_ok()) {
            let (_, courses) = self.courses.iter_mut().find(|(unit, _)| *unit == piece.id)?;
            courses[0].orders.push(order);
        }
        Some(())
    }

    fn alternatives(
        &mut self,
        arena: &mut Arena,
        piece: &Piece,
        choices: &[Candidate],
        routes: &mut Routes,
    ) -> Vec<Course> {
        let is_committed = self.staff.duty(piece.id).is_none_or(|duty| duty.is_committed);
        if arena.battle.field().may_act(piece.id) {
            return alternatives(arena.battle.field(), piece, choices, is_committed);
        }
        // Others may have used up what it needed, so it is asked what it would have done in their place.
        let now = arena.battle.snapshot();
        arena.rewind(0);
        let choices = self.staff.choices(&mut arena.battle, piece, routes);
        let mut courses = alternatives(arena.battle.field(), piece, &choices, is_committed);
        let staying = choices.iter().find(|choice| choice.order.is_none()).map_or(0.0, |choice| choice.worth);
        for course in &mut courses {
            course.worth -= staying;
        }
        arena.battle.restore(&now);
        courses
    }

    /// Each departure from `normal`'s orders: a unit's place in the menu, and the course that it would take.
    fn departures(&self) -> impl Iterator<Item = (usize, usize)> {
        self.courses.iter().enumerate().flat_map(|(unit, (_, courses))| {
            let is_fresh =
                |&course: &usize| courses[..course].iter().all(|earlier| earlier.orders != courses[course].orders);
            (1..courses.len()).filter(is_fresh).map(move |course| (unit, course))
        })
    }

    fn course(&self, (unit, course): (usize, usize)) -> &Course {
        &self.courses[unit].1[course]
    }

    fn trial(&self, changes: Vec<(usize, usize)>) -> Trial {
        let unchanged = (0..self.courses.len()).filter(|unit| changes.iter().all(|change| change.0 != *unit));
        // Those who depart go first, so that they have the pick of the ground.
        let courses = changes.iter().copied().chain(unchanged.map(|unit| (unit, 0)));
        let orders = courses.flat_map(|course| self.course(course).orders.iter().cloned());
        let loss = |&(unit, course): &(usize, usize)| self.course((unit, 0)).worth - self.course((unit, course)).worth;
        let doubt = self.deference * changes.iter().map(loss).sum::<f64>();
        Trial { orders: orders.chain([Order::EndPhase]).collect(), doubt, changes, ..Trial::default() }
    }

    /// `normal`'s orders; a general charge, advance and halt; and then the likeliest changes by one unit.
    pub fn trials(&self) -> Vec<Trial> {
        let everyone = |is_wanted: fn(&Course) -> bool| {
            let picks = self.courses.iter().map(|(_, courses)| courses.iter().position(is_wanted)).enumerate();
            picks.filter_map(|(unit, course)| Some((unit, course.filter(|&course| course > 0)?))).collect::<Vec<_>>()
        };
        let general = [
            everyone(|course| course.orders.iter().any(Order::is_attack)),
            everyone(|course| course.orders.iter().any(|order| order.kind() == OrderKind::Move || order.is_attack())),
            everyone(|course| course.orders.is_empty()),
        ];
        let mut singles: Vec<_> = self.departures().map(|change| self.trial(vec![change])).collect();
        // Whether to charge is what `normal` most often gets wrong.
        let is_a_fight = |trial: &Trial| {
            let courses = trial.changes.iter().flat_map(|&(unit, course)| [(unit, 0), (unit, course)]);
            courses.flat_map(|course| &self.course(course).orders).any(Order::is_attack)
        };
        singles.sort_by(|a, b| is_a_fight(b).cmp(&is_a_fight(a)).then(a.doubt.total_cmp(&b.doubt)));
        let general = general.into_iter().filter(|changes| changes.len() > 1).map(|changes| self.trial(changes));
        let rivals = general.chain(singles).filter(|trial| !self.is_idle(trial));
        std::iter::once(self.trial(Vec::new())).chain(rivals).take(self.most_trials).collect()
    }

    fn is_idle(&self, trial: &Trial) -> bool {
        self.must_act && !trial.changes.is_empty() && trial.orders == [Order::EndPhase]
    }

    /// `normal`'s orders, those that did better, and their changes taken together.
    pub fn combinations(&self, ranking: Vec<Trial>) -> Vec<Trial> {
        let better: Vec<_> = ranking.into_iter().take_while(|trial| !trial.changes.is_empty()).take(4).collect();
        let mut trials = vec![self.trial(Vec::new())];
        let mut changes = Vec::<(usize, usize)>::new();
        for (rank, trial) in better.into_iter().enumerate() {
            let before = changes.len();
            let fresh: Vec<_> = trial.changes.iter().filter(|new| changes.iter().all(|old| old.0 != new.0)).collect();
            changes.extend(fresh);
            if changes.len() > before {
                trials.push(self.trial(changes.clone()));
            }
            if rank == 1 {
                trials.push(trial);
            }
        }
        trials.retain(|trial| !self.is_idle(trial));
        trials
    }
}

/// Its attacks, standing still, a few moves that are well apart, and once the ranks have met what `rush` would do.
fn alternatives(field: Field, piece: &Piece, choices: &[Candidate], is_committed: bool) -> Vec<Course> {
    let pace = field.book().allowance(field, piece.id, None).length;
    let mut ends = vec![piece.base.at];
    let is_distinct = |choice: &&Candidate| match choice.order.as_ref().and_then(|order| order.marches().first()) {
        Some(march) if ends.len() > 1 + MOVES_A_UNIT || ends.iter().any(|end| end.is_within(pace / 2, march.to)) => {
            false
        }
        Some(march) => {
            ends.push(march.to);
            true
        }
        None => true,
    };
    let mut courses: Vec<_> =
        choices.first().into_iter().chain(choices.iter().filter(is_distinct)).map(Course::from).collect();
    // With nobody near, there is nothing to be gained by second-guessing.
    if Surroundings::of(field, piece).is_quiet() {
        courses.truncate(1);
    }
    let middling = choices.get(choices.len() / 3).map_or(0.0, |choice| choice.worth);
    let headlong = rush::order(field, piece).filter(|_| is_committed);
    courses.extend(headlong.map(|order| Course { orders: vec![order.into()], worth: middling }));
    courses.retain(|course| !course.orders.iter().any(|order| is_a_blunder(field, piece, order)));
    courses
}

fn is_a_blunder(field: Field, piece: &Piece, order: &Order) -> bool {
    let (Some(tactics), Ok(Action::March(marches))) = (field.provided::<dyn Tactics>(), field.check(order)) else {
        return false;
    };
    let ground = |base| tactics.ground_worth(field, piece.id, base);
    marches.iter().any(|march| ground(&piece.base) - ground(&march.end) >= A_BLUNDER * tactics.value(field, piece.id))
}
