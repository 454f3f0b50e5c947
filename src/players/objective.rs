//! What the level's victory condition asks of one unit.

use super::route::{Route, Routes};
use super::{Tactics, nearest_enemy};
use crate::battle::rules::victory::{Holders, Losses};
use crate::battle::{Field, Piece, Victory};
use crate::table::{Length, Point, Shape};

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
        let (level, table, at) = (field.level, field.table(), piece.base.at);
        let pace = field.book().allowance(field, piece.id, None).length.max(Length(1));
        let lateness = f64::from(field.clock().turn) / f64::from(level.turns);
        let enemy = nearest_enemy(field, piece).map_or(table.middle(), |enemy| enemy.base.at);
        let mut toward = |goal, near_enough, pull, caution| Self {
            route: routes.to(field, piece, tactics, goal),
            near_enough,
            pull,
            pace,
            place: None,
            caution,
        };
        match level.victory {
            Victory::Exit { side, edge, .. } if side == piece.side => {
                let beyond = table.foot(edge, at) + edge.outward().direction().times(piece.base.depth / 4);
                toward(beyond, Length::ZERO, 0.6 + lateness, 0.4)
            }
            // It bars the way: as far from the edge as it is, or as the enemy is if he has got past, and in front of him.
            Victory::Exit { edge, .. } => {
                let depth = table.margin(edge, at).min(table.margin(edge, enemy));
                toward(
                    table.foot(edge, enemy) - edge.outward().direction().times(depth),
                    piece.base.width / 2,
                    0.08,
                    0.5,
                )
            }
            // The level has put it where it is safest.
            Victory::Survive { side } if side == piece.side => {
                let post = level.origin(piece.id).map_or(at, |muster| muster.at);
                toward(post, piece.base.depth, 0.12, 1.5)
            }
            Victory::Hold { .. } if let Some((shape, worth)) = wanted_place(field, piece) => {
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

    /// What it is worth, beyond the hits, to fight an enemy at `at`.
    pub fn prize(&self, at: Point) -> f64 {
        self.place.filter(|(shape, _)| shape.contains(at)).map_or(0.0, |(_, worth)| worth)
    }
}

/// The place that most needs this unit, and the worth of being in it.
fn wanted_place<'w>(field: Field<'w>, piece: &Piece) -> Option<(&'w Shape, f64)> {
    let places = field.level.places().zip(&field.resource::<Holders>().0).map(|((_, feature), holder)| {
        let others =
            || field.pieces.iter().filter(|other| other.id != piece.id && feature.shape.contains(other.base.at));
        let is_safe =
            *holder == Some(piece.side) && others().next().is_some() && others().all(|other| other.side == piece.side);
        let friends = others().filter(|other| other.side == piece.side).count();
        (&feature.shape, is_safe, if friends == 0 { 0.4 } else { 0.2 })
    });
    let nearest = places.min_by_key(|(shape, is_safe, _)| {
        (*is_safe && !shape.contains(piece.base.at), shape.heart().distance(piece.base.at))
    });
    nearest.map(|(shape, _, worth)| (shape, worth))
}

fn is_ahead(field: Field, piece: &Piece) -> bool {
    Losses::of(field, piece.side).compare(Losses::of(field, field.level.enemy_of(piece.side).id)).is_gt()
}
