//! Leading an army unit by unit, to a plan if the player is one who makes them.

use super::{Computer, Thought};
use crate::battle::{Battle, Clock, Field, Order, Phase};
use crate::players::plan::{self, Design, Plan};
use crate::players::staff::{Progress, Staff};
use crate::players::{Leanings, OrdersLeft, Player, Tactics, easy};

impl Computer {
    /// Drill comes first, since it changes how much room a unit needs.
    pub(super) fn deploy(&mut self, battle: &mut Battle, player: Player) -> Thought {
        if let Some(script) = &mut self.work.script {
            return Thought::Order(script.next(battle.field()).unwrap_or(Order::EndPhase));
        }
        match self.lead(battle, player) {
            Thought::Order(Order::EndPhase) => {
                self.work.script = Some(OrdersLeft(plan::deployment(battle.field(), self.seed, &mut self.routes)));
                Thought::Unfinished
            }
            thought => thought,
        }
    }

    /// The plan that it has made for the deciding side, if that has a task for everyone.
    pub(super) fn own_plan(&self, field: Field) -> Option<&Plan> {
        let side = field.clock().side;
        let plan = self.memory.plan(side).filter(|_| self.memory.handed_over(side).next().is_none())?;
        field.army(side).all(|piece| plan.brief_of(field.level, piece.id).is_some()).then_some(plan)
    }

    /// The plan for this phase. It is made or reviewed as a move phase begins.
    fn plan(&mut self, field: Field, player: Player) -> Option<Plan> {
        let Clock { side, phase, turn } = field.clock();
        let kept = match player {
            Player::Human => Some(Plan { side, turn, briefs: self.memory.handed_over(side).cloned().collect() }),
            Player::Normal(_) | Player::Hard(_) => self.own_plan(field).cloned(),
            _ => return None,
        };
        let design = || Design::usual(field, side, player.temperament().unwrap_or_default(), self.seed);
        let fresh = match &kept {
            Some(kept) => (phase == Phase::MOVE).then(|| plan::review(field, kept, &mut self.routes)).flatten(),
            None => Some(plan::draw_up(field, side, design(), &mut self.routes)),
        };
        if let Some(fresh) = fresh.clone().filter(|_| phase == Phase::MOVE) {
            self.memory.adopt(fresh);
        }
        let mut plan = fresh.or(kept)?;
        for brief in &mut plan.briefs {
            brief.units.retain(|unit| !self.spared.contains(unit));
        }
        Some(plan)
    }

    pub(super) fn staff(&mut self, battle: &Battle, player: Player) -> Option<Staff> {
        let field = battle.field();
        let tactics = field.provided::<dyn Tactics>()?;
        let leanings = match player {
            Player::Easy => Leanings::EASY,
            Player::Swarm => Leanings::SWARM,
            _ => tactics.leanings().tempered(player.temperament().unwrap_or_default()),
        };
        Some(Staff::new(battle, self.plan(field, player), leanings))
    }

    /// An order from a player who weighs each unit's choices in turn.
    pub(super) fn lead(&mut self, battle: &mut Battle, player: Player) -> Thought {
        let Some(staff) = &mut self.work.staff else {
            self.work.staff = self.staff(battle, player);
            return if self.work.staff.is_some() { Thought::Unfinished } else { Thought::Order(Order::EndPhase) };
        };
        let routes = &mut self.routes;
        let order = match staff.step(battle, routes) {
            Progress::Unfinished => None,
            Progress::Drill(_, order) => Some(order),
            Progress::Unit(piece) if player == Player::Easy => easy::order(battle, &piece, staff, routes, self.seed),
            Progress::Unit(piece) => staff.order(battle, &piece, routes),
            Progress::Done => Some(Order::EndPhase),
        };
        order.map_or(Thought::Unfinished, Thought::Order)
    }
}
