//! What the level's victory condition asks of one unit.

use super::route::{Route, Routes};
use super::{Tactics, pace};
use crate::battle::rules::victory::{Holders, Losses};
use crate::battle::{Field, Piece, SideId, Status, UnitId, Victory};
use crate::table::{Length, Point, Shape};

/// An enemy within this many moves of a place threatens it.
const THREAT: f64 = 1.5;
/// What it is worth to stop a unit that is trying to leave the table.
const A_PINNING: f64 = 0.2;
/// The turns to spare with which a unit that cannot garrison a place sets out for it.
const TURNS_IN_HAND: f64 = 2.0;
/// The turns to spare that a unit needs to fight its way off the table, rather than run for it.
const TIME_FOR_A_FIGHT: f64 = 4.0;
/// How many moves a unit goes out of its way to join a melee.
const TO_THE_SOUND_OF_BATTLE: f64 = 1.0;

pub struct Objective<'w> {
    pub route: Route,
    /// Nearer the goal than this is no better.
    near_enough: Length,
    /// The worth of being one move nearer.
    pull: f64,
    pace: Length,
    /// A place, and the worth of standing in it.
    place: Option<(&'w Shape, f64)>,
    /// How much the enemy's threats weigh.
    pub caution: f64,
}

impl<'w> Objective<'w> {
    pub fn of(field: Field<'w>, piece: &Piece, tactics: &dyn Tactics, routes: &mut Routes) -> Self {
        let level = field.level;
        let table = field.table();
        let at = piece.base.at;
        let pace = pace(field, piece);
        let lateness = f64::from(field.clock().turn) / f64::from(level.turns);
        let enemy = quarry(field, piece, tactics).map_or(table.middle(), |enemy| enemy.base.at);
        let mut toward = |goal, near_enough, pull, caution| Self {
            route: routes.to(field, piece, tactics, goal),
            near_enough,
            pull,
            pace,
            place: None,
            caution,
        };
        let is_due = |place: &Shape| {
            let turns_left = f64::from(level.turns.saturating_sub(field.clock().turn));
            place.contains(at) || turns_left <= TURNS_IN_HAND + place.heart().distance(at).units() / pace.units()
        };
        match level.victory {
            Victory::Exit { edge, .. } if is_leaving(field, piece) => {
                let beyond = table.foot(edge, at) + edge.outward().direction().times(piece.base.depth / 4);
                toward(beyond, Length::ZERO, 0.6 + lateness, 0.4)
            }
            Victory::Exit { side, .. } if side == piece.side => {
                toward(enemy, tactics.stand_off(field, piece.id), 0.2 * (1.0 + lateness), 0.5)
            }
            // It bars the way: as far from the edge as it is, or as the enemy is if he has got past, and in front of him.
            Victory::Exit { edge, .. } => {
                let depth = table.margin(edge, at).min(table.margin(edge, enemy));
                toward(
                    table.foot(edge, enemy) - edge.outward().direction().times(depth),
                    piece.base.width / 2,
                    0.1,
                    0.4,
                )
            }
            // The level has put it where it is safest.
            Victory::Survive { side } if side == piece.side => {
                let post = level.origin(piece.id).map_or(at, |muster| muster.at);
                toward(post, piece.base.depth, 0.4, 1.5)
            }
            // Nothing but the death of every defender will do, and there is only so long.
            Victory::Survive { .. } => toward(enemy, tactics.stand_off(field, piece.id), 0.25 * (1.0 + lateness), 0.2),
            Victory::Hold { .. }
                if let Some((shape, worth)) = wanted_place(field, piece)
                    && (tactics.garrisons() || is_due(shape)) =>
            {
                let pull = 0.12 + 0.25 * lateness;
                Self {
                    place: Some((shape, worth * (1.0 + lateness))),
                    ..toward(shape.heart(), piece.base.width.min(pace), pull, 0.5)
                }
            }
            _ => {
                // A side that is ahead can afford to let the enemy come.
                let urgency = if level.victory == Victory::MostKills && is_ahead(field, piece) {
                    0.5
                } else {
                    1.0 + 2.0 * lateness
                };
                toward(enemy, tactics.stand_off(field, piece.id), 0.1 * urgency, 0.8 / urgency.max(1.0))
            }
        }
    }

    /// What it is worth to stand at `at`.
    pub fn worth(&self, at: Point) -> f64 {
        match self.place {
            Some((shape, worth)) if shape.contains(at) => worth,
            _ => {
                -self.pull * (self.route.distance(at) - self.near_enough).max(Length::ZERO).units() / self.pace.units()
            }
        }
    }
}

/// The enemy that a unit makes for: the nearest, unless another is worth the further march.
fn quarry<'w>(field: Field<'w>, piece: &Piece, tactics: &dyn Tactics) -> Option<&'w Piece> {
    let pace = pace(field, piece).units();
    let moves = |enemy: &Piece| {
        enemy.base.at.distance(piece.base.at).units() / pace
            - tactics.detour(field, piece.id, enemy.id)
            - TO_THE_SOUND_OF_BATTLE * f64::from(enemy.engaged)
    };
    field.enemies(piece.side).map(|enemy| (moves(enemy), enemy)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
}

/// Whether a side loses if nothing happens.
pub fn has_the_burden(field: Field, side: SideId) -> bool {
    match field.level.victory {
        Victory::Exit { side: leaving, .. } => leaving == side,
        Victory::Survive { side: lasting } => lasting != side,
        Victory::MostKills | Victory::Hold { .. } => false,
    }
}

/// Whether enough of a side are left for it to win by leaving the table.
pub fn can_get_away(field: Field, leaving: SideId, count: usize) -> bool {
    let is_left =
        |&unit: &UnitId| field.get(unit) == Some(&leaving) && field.read::<Status>(unit) != Status::Eliminated;
    field.ids().filter(is_left).count() >= count
}

/// Whether a unit is making for the edge. While there is time, it first fights whoever is in the way.
pub fn is_leaving(field: Field, piece: &Piece) -> bool {
    let Victory::Exit { side, edge, count } = field.level.victory else { return false };
    if side != piece.side || !can_get_away(field, side, count) {
        return false;
    }
    let pace = pace(field, piece);
    let margin = |piece: &Piece| field.table().margin(edge, piece.base.at);
    let turns_left = f64::from(field.level.turns.saturating_sub(field.clock().turn));
    turns_left - margin(piece).units() / pace.units() < TIME_FOR_A_FIGHT
        || field.enemies(side).all(|enemy| margin(enemy) >= margin(piece) + pace / 2)
}

/// What the victory makes a charge worth, beyond the blows.
pub fn prize(field: Field, tactics: &dyn Tactics, unit: UnitId, target: UnitId) -> f64 {
    let (Ok(ours), Ok(theirs)) = (field.piece(unit), field.piece(target)) else { return 0.0 };
    let lateness = f64::from(field.clock().turn) / f64::from(field.level.turns);
    match field.level.victory {
        Victory::Exit { side, .. } if side == theirs.side && !theirs.engaged => A_PINNING,
        Victory::Survive { side } if side == theirs.side => tactics.value(field, unit) * (4.0 * lateness).min(1.0),
        Victory::Survive { .. } => -0.5 * tactics.value(field, unit),
        Victory::Hold { .. } => {
            let place = wanted_place(field, ours).filter(|(shape, _)| shape.contains(theirs.base.at));
            place.map_or(0.0, |(_, worth)| worth * (1.0 + lateness))
        }
        _ => 0.0,
    }
}

/// The nearest place that needs this unit, and the worth of being in it. A place stays held when it is left.
fn wanted_place<'w>(field: Field<'w>, piece: &Piece) -> Option<(&'w Shape, f64)> {
    let moves_to = |piece: &Piece, shape: &Shape| {
        let pace = pace(field, piece).units();
        if shape.contains(piece.base.at) { 0.0 } else { shape.heart().distance(piece.base.at).units() / pace }
    };
    let turns_left = f64::from(field.level.turns.saturating_sub(field.clock().turn)) + 1.0;
    let places = field.level.places().zip(&field.resource::<Holders>().0).map(|((_, feature), holder)| {
        let shape = &feature.shape;
        let inside = |side| field.army(side).filter(|it| it.id != piece.id && shape.contains(it.base.at)).count();
        let friends = inside(piece.side);
        let enemies = inside(field.level.enemy_of(piece.side).id);
        let is_threatened = field.enemies(piece.side).any(|enemy| moves_to(enemy, shape) <= turns_left.min(THREAT));
        let is_guarded = friends > 0 && enemies == 0 && !shape.contains(piece.base.at);
        let is_safe = *holder == Some(piece.side) && (is_guarded || !is_threatened);
        let is_idle = is_safe || moves_to(piece, shape) > turns_left + 0.5;
        (shape, is_idle, if friends == 0 { 0.4 } else { 0.2 })
    });
    let nearest = places.min_by_key(|(shape, is_idle, _)| (*is_idle, shape.heart().distance(piece.base.at)));
    nearest.map(|(shape, _, worth)| (shape, worth))
}

fn is_ahead(field: Field, piece: &Piece) -> bool {
    Losses::of(field, piece.side).compare(Losses::of(field, field.level.enemy_of(piece.side).id)).is_gt()
}
