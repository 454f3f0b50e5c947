//! `table.arc`, `table.sight` and `table.engaged`: whom a unit can shoot.

use super::{ARC, ENGAGED, SIGHT};
use crate::battle::{Contacts, Edition, Field, Piece, Refusal, UnitId};
use crate::table::sight::{self, Unseen};
use crate::table::{Base, Bearing, Bounds, Point, Rect, Segment};

/// The point of the target to aim at.
pub fn check(field: Field, unit: UnitId, target: UnitId) -> Result<Point, Refusal> {
    let shooter = field.piece(unit)?;
    let enemy = field.piece(target)?;
    field.check_unengaged(unit)?;
    if let Some(aim) = field.book().privileged_aim(field, unit, target) {
        return Ok(aim);
    }
    Refusal::between(ENGAGED, unit, "may not shoot into the melee around", target).when(enemy.engaged)?;
    let range = field.book().range(field, unit).unwrap_or_default();
    let eye = aiming(field, shooter, enemy);
    let others =
        screens(field, shooter, enemy.rect.bounds().with(Bounds::at(eye.front())), move |other| other.id == target);
    let is_clear = |line| is_in_sight(field, line, [eye.at, enemy.base.at], others.clone());
    sight::aim(&eye, range, &enemy.base, is_clear).map_err(|unseen| match unseen {
        Unseen::OutOfArc => Refusal::between(ARC, unit, "cannot bring its arc of fire to bear on", target),
        Unseen::Hidden => Refusal::between(SIGHT, unit, "has no line of sight to", target),
    })
}

/// In level order, every enemy that a unit could shoot, and perhaps others.
pub fn targets<'w>(field: Field<'w>, shooter: &Piece) -> Vec<&'w Piece> {
    let range = field.book().range(field, shooter.id).unwrap_or_default();
    let reach = range + shooter.rect.spread();
    let mut targets = Vec::new();
    for other in field.near(|| Bounds::at(shooter.base.at).grown(reach)) {
        if other.side != shooter.side {
            if other.base.at.is_within(reach + other.rect.spread(), shooter.base.at) {
                targets.push(other);
            }
        } else if other.engaged && other.rect.touches(&shooter.rect) {
            // A book may give it a privileged aim at these.
            let melees = field.read::<Contacts>(other.id).engaged;
            targets.extend(melees.iter().filter_map(|contact| field.piece(contact.enemy).ok()));
        }
    }
    targets.sort_by_cached_key(|target| field.number(target.id));
    targets.dedup_by_key(|target| target.id);
    targets
}

/// `table.sight`: whether neither the ground nor `others` hide one end of `line` from the other.
pub fn is_in_sight(field: Field, line: Segment, centres: [Point; 2], mut others: impl Iterator<Item = Rect>) -> bool {
    let is_open = |line| !sight::is_screened(field.table(), line, centres);
    // A line that only grazes a corner crosses it one way and not the other.
    let is_open_back = || field.edition() >= Edition::Second && is_open(Segment::new(line.to, line.from));
    !others.any(|other| other.is_cut_by(line)) && (is_open(line) || is_open_back())
}

/// The base whose front a shot is measured from: turned to the target, in a book with no arcs.
pub fn aiming(field: Field, shooter: &Piece, target: &Piece) -> Base {
    let toward = Bearing::between(shooter.base.at, target.base.at).filter(|_| field.book().rulebook().shoots_all_round);
    shooter.base.placed(shooter.base.at, toward.unwrap_or(shooter.base.facing))
}

/// The bases that could hide something from `viewer` by standing `within` a box, without those that it is looking at.
pub fn screens<'w>(
    field: Field<'w>,
    viewer: &'w Piece,
    within: Bounds,
    is_looked_at: impl Fn(&Piece) -> bool + Clone,
) -> impl Iterator<Item = Rect> + Clone {
    let hides = move |other: &&Piece| other.id != viewer.id && !viewer.lets_through(other) && !is_looked_at(other);
    field.near(move || within).filter(hides).map(|other| other.rect)
}
