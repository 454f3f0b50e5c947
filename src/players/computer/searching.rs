//! When `hard` searches, for what, and what becomes of the answer.

use super::{Computer, Thought};
use crate::battle::{Battle, Field, Phase};
use crate::players::hard::{self, Found, Search};
use crate::players::plan::{self, Design};
use crate::players::{Captain, OrdersLeft, Player, Scheme, Temperament};

/// It is dear to choose, and is judged as if it were kept to the end.
const TURNS_A_SCHEME: u16 = 2;

impl Computer {
    pub(super) fn is_worth_searching(&self, field: Field) -> bool {
        let clock = field.clock();
        let has_a_scheme = |(turn, _): (u16, Scheme)| clock.turn < turn.saturating_add(TURNS_A_SCHEME);
        match field.provided::<dyn Captain>() {
            Some(_) => !self.memory.scheme(clock.side).is_some_and(has_a_scheme),
            None => clock.phase == Phase::MOVE && self.work.script.is_none() && field.has_choices(),
        }
    }

    /// `hard` looks for the best plan if it has none, and then for the best orders under it.
    pub(super) fn search(&mut self, battle: &mut Battle, temperament: Temperament) -> Thought {
        let side = battle.clock().side;
        let Some(mut search) = self.work.search.take().or_else(|| self.begin_a_search(battle, temperament)) else {
            self.work.script = Some(OrdersLeft::default());
            self.adopt(battle, side, Scheme::Usual);
            return Thought::Unfinished;
        };
        match search.step(&mut self.routes) {
            None => self.work.search = Some(search),
            Some(Found::Scheme(scheme)) => self.adopt(battle, side, scheme),
            Some(Found::Plan(plan)) => self.memory.adopt(plan),
            Some(Found::Orders(orders)) => self.work.script = Some(OrdersLeft(orders)),
        }
        Thought::Unfinished
    }

    fn begin_a_search(&mut self, battle: &Battle, temperament: Temperament) -> Option<Box<Search>> {
        let field = battle.field();
        let side = field.clock().side;
        let tempers = self.memory.watch(1 - field.level.seat(side)).tempers(field);
        let arena = hard::Arena::new(battle, tempers, self.seed)?;
        let search = if let Some(captain) = field.provided::<dyn Captain>() {
            Search::for_a_scheme(arena, Scheme::of(captain, field, temperament), captain.schemes(field))
        } else if self.own_plan(field).is_none() {
            let usual = Design::usual(field, side, temperament, self.seed);
            let designs = std::iter::once(usual).chain(Design::rivals(temperament));
            Search::for_a_plan(arena, designs.map(|it| plan::draw_up(field, side, it, &mut self.routes)).collect())
        } else {
            let staff = self.staff(battle, Player::Hard(temperament))?;
            Search::for_orders(arena, staff)
        };
        Some(Box::new(search))
    }
}
