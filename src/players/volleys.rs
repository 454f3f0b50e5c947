//! What a unit could do where it stands, and how a side's fire is massed.

use super::choices::offers;
use super::plan::might;
use super::prospects::Weigher;
use crate::battle::rules::shooting;
use crate::battle::{Battle, Field, Order, Piece, UnitId};

pub fn open_to(field: Field, piece: &Piece) -> Vec<Order> {
    offers(field, piece, shooting::targets(field, piece).into_iter())
}

/// Each with its worth.
pub fn priced(battle: &mut Battle, piece: &Piece, with: &mut Weigher) -> Vec<(f64, Order)> {
    let orders = open_to(battle.field(), piece);
    let is_a_choice = orders.len() > 1 && with.leanings.massed_fire > 0.0;
    let price = |order: Order| {
        let worth = with.appraisal.worth(battle, &order);
        let finished = match order {
            Order::Shoot { target, .. } if is_a_choice => share_finished(battle, piece, target, with),
            _ => 0.0,
        };
        (worth * (1.0 + with.leanings.massed_fire * finished), order)
    };
    orders.into_iter().map(price).collect()
}

/// How much of a target would be gone, if everyone near who has yet to shoot shot at it.
fn share_finished(battle: &mut Battle, piece: &Piece, target: UnitId, with: &mut Weigher) -> f64 {
    let field = battle.field();
    let Ok(aimed_at) = field.piece(target) else { return 0.0 };
    let whole = might(field, [aimed_at]);
    let range = field.book().range(field, piece.id).unwrap_or_default();
    let friends = field.near(|| aimed_at.rect.bounds().grown(range)).filter(|friend| friend.side == piece.side);
    let shots = friends.map(|friend| Order::Shoot { unit: friend.id, target });
    let shots: Vec<_> = shots.filter(|shot| field.check(shot).is_ok()).collect();
    let fire: f64 = shots.iter().map(|shot| with.appraisal.worth(battle, shot)).sum();
    (fire / whole.max(f64::EPSILON)).min(1.0)
}
