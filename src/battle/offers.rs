//! Sensible orders. These only propose: the checks decide.

use super::rules::{activations, march, release};
use super::{Field, Order, OrderKind, Phase, Piece, UnitId};
use crate::table::Bearing;

impl Field<'_> {
    /// The legal orders for a unit that are not plain moves, of which there are too many to list.
    pub fn offers(self, unit: UnitId) -> Vec<Order> {
        let Ok(piece) = self.piece(unit) else { return Vec::new() };
        self.offers_against(unit, self.enemies(piece.side))
    }

    /// The same, with attacks on no other enemies than these.
    pub fn offers_against<'a>(self, unit: UnitId, enemies: impl Iterator<Item = &'a Piece>) -> Vec<Order> {
        let attacks = enemies
            .flat_map(|enemy| [Order::Charge { unit, target: enemy.id }, Order::Shoot { unit, target: enemy.id }]);
        let orders = [Order::TurnToFace { unit }].into_iter().chain(self.book().propose(self, unit)).chain(attacks);
        orders.filter(|order| self.check(order).is_ok()).collect()
    }

    /// Legal moves spread round the compass at full, two-thirds and one-third pace.
    pub fn sample_moves(self, piece: &Piece, headings: i32) -> impl Iterator<Item = Order> {
        let piece = *piece;
        let Piece { id: unit, base, .. } = piece;
        let bearings = (0..headings).map(move |step| base.facing.turned(step * 360 / headings));
        let moves = bearings.flat_map(move |bearing: Bearing| {
            let pace = march::stride(self, &piece, bearing, bearing);
            // A hair under the full pace, which rounding could otherwise carry over the limit.
            [999, 666, 333]
                .map(|share| Order::march(unit, base.at + bearing.direction().times(pace * share / 1000), bearing))
        });
        moves.filter(move |order| self.check(order).is_ok())
    }

    /// Whether a unit may be given a move now, wherever to.
    pub fn may_move(self, unit: UnitId) -> bool {
        let checks = self.check_moment(OrderKind::Move).and(self.check_readiness(unit, OrderKind::Move));
        let terms = || release::check(self, unit).and(activations::check(self, std::iter::once(unit)));
        checks.and(self.check_unengaged(unit)).and_then(|()| terms()).is_ok()
    }

    pub fn may_act(self, unit: UnitId) -> bool {
        self.may_move(unit) || !self.offers(unit).is_empty() || self.book().aims_freely(self, unit)
    }

    /// Whether the deciding side can do anything but end the phase.
    pub fn has_choices(self) -> bool {
        let clock = self.clock();
        clock.phase != Phase::MUSTER && self.army(clock.side).any(|piece| self.may_act(piece.id))
    }
}
