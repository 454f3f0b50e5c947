//! `rush`: charges the nearest enemy if it can, else closes on it; shoots and turns to face whenever it may.

use super::{holds_ground, nearest_enemy};
use crate::battle::{Field, Order, Phase, Piece};
use crate::table::{Bearing, Length};

/// The swerves, in degrees, that it tries when the straight way is blocked.
const SWERVES: [i32; 7] = [0, 25, -25, 50, -50, 85, -85];

pub fn order(field: Field, piece: &Piece) -> Option<Order> {
    let unit = piece.id;
    let legal = |order: Order| field.check(&order).is_ok().then_some(order);
    match field.clock().phase {
        Phase::SHOOT => {
            field.book().range(field, unit)?;
            let mut enemies: Vec<_> = field.enemies(piece.side).collect();
            enemies.sort_by_key(|enemy| enemy.base.at.distance_squared(piece.base.at));
            enemies.iter().find_map(|enemy| legal(Order::Shoot { unit, target: enemy.id }))
        }
        Phase::MOVE if piece.engaged => legal(Order::TurnToFace { unit }),
        Phase::MOVE if !holds_ground(field, unit) => {
            let enemy = nearest_enemy(field, piece)?;
            legal(Order::Charge { unit, target: enemy.id })
                .or_else(|| closing_moves(field, piece, enemy).find_map(legal))
        }
        _ => None,
    }
}

/// Ways of getting nearer to `enemy` and facing it, boldest first.
fn closing_moves(field: Field, piece: &Piece, enemy: &Piece) -> impl Iterator<Item = Order> {
    let (unit, from, goal) = (piece.id, piece.base.at, enemy.base.at);
    let straight = Bearing::between(from, goal).unwrap_or(piece.base.facing);
    let room = piece.base.placed(from, straight).rect().run_to(&enemy.rect).unwrap_or_default() - piece.base.depth / 4;
    // A thousandth under its pace, which rounding could otherwise carry over the limit.
    let stride = room.min(field.book().allowance(field, unit, None).length - Length(1));
    let strides = [stride, stride / 2].into_iter().filter(|&stride| stride > piece.base.depth / 8);
    let stops =
        strides.flat_map(move |stride| SWERVES.map(|swerve| from + straight.turned(swerve).direction().times(stride)));
    let pivot = (straight != piece.base.facing).then_some(from);
    stops.chain(pivot).map(move |to| Order::march(unit, to, Bearing::between(to, goal).unwrap_or(straight)))
}
