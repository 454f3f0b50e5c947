//! Asking what would happen. Every call here leaves the battle, and its dice, as it found them.

use bevy_ecs::component::Mutable;
use bevy_ecs::prelude::*;

use super::{Action, Battle, Clock, Events, Odds, Order, Ordered, Phase, Preview, Refusal, SideId, UnitId, UnitWorld};
use crate::table::Base;

impl Battle {
    /// The chances of an attack, judged as if its moment had come. Other orders have none.
    pub fn odds(&mut self, order: &Order) -> Result<Option<Odds>, Refusal> {
        let mut odds = self.weigh(order)?;
        if let Some(odds) = &mut odds {
            self.sample(order, odds, Odds::TRIALS);
        }
        Ok(odds)
    }

    /// The part of [`Battle::odds`] that needs no dice, which is all of it where the odds are exact.
    pub fn weigh(&mut self, order: &Order) -> Result<Option<Odds>, Refusal> {
        let action = self.field().judge(order)?;
        let book = self.level().book;
        if !order.is_attack() {
            return Ok(None);
        }
        let before = self.snapshot();
        let events = self.events().len();
        let odds = book.odds(self, action);
        self.put_back(&before);
        self.world.resource_mut::<Events>().0.truncate(events);
        Ok(odds)
    }

    /// Adds up to `trials` more to unsettled odds. Each has dice of its own, so a sample says nothing about the
    /// battle's, and comes to the same whether it is taken at once or a few trials a frame.
    pub fn sample(&mut self, order: &Order, odds: &mut Odds, trials: u32) {
        const SEEDS: u64 = 1 << 63;
        let Some(action) = (!odds.is_settled()).then(|| self.field().judge(order).ok()).flatten() else { return };
        let before = self.snapshot();
        let events = self.events().len();
        let book = self.level().book;
        for number in (odds.sample.trials..Odds::TRIALS).take(trials as usize) {
            self.take_fresh_dice(SEEDS + u64::from(number));
            odds.count(book.trial(self, action.clone()).unwrap_or_default());
            self.put_back(&before);
            self.world.resource_mut::<Events>().0.truncate(events);
        }
    }

    /// Makes it one side's turn. For a book's odds.
    pub fn act_for(&mut self, side: SideId) {
        self.world.resource_mut::<Clock>().side = side;
    }

    /// The blows that `side` would strike in `phase`, with all their factors. For a book's odds.
    pub fn preview<Pending: Resource<Mutability = Mutable> + Default>(
        &mut self,
        side: SideId,
        phase: Phase,
        action: Action,
    ) -> Pending {
        self.act_for(side);
        self.world.resource_mut::<Ordered>().0 = action;
        self.run(Preview(phase));
        std::mem::take(&mut *self.world.resource_mut())
    }

    /// Answers a question about the battle with one unit standing elsewhere.
    pub fn suppose<T>(&mut self, unit: UnitId, base: Base, ask: impl FnOnce(&mut Self) -> T) -> T {
        let home = self.field().base(unit);
        self.world.stand(unit, base);
        let answer = ask(self);
        self.world.stand(unit, home);
        answer
    }
}
