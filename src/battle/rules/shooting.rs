//! `table.arc`, `table.sight` and `table.engaged`: whom a unit can shoot.

use super::{ARC, ENGAGED, SIGHT};
use crate::battle::{Field, Refusal, UnitId};
use crate::table::Point;
use crate::table::sight::{self, Unseen};

/// The point of the target to aim at.
pub fn check(field: Field, unit: UnitId, target: UnitId) -> Result<Point, Refusal> {
    let (shooter, enemy) = (field.piece(unit)?, field.piece(target)?);
    field.check_unengaged(unit)?;
    Refusal::between(ENGAGED, unit, "may not shoot into the melee around", target).when(enemy.engaged)?;
    let range = field.book().range(field, unit).unwrap_or_default();
    let others = field.pieces.iter().filter(|other| other.id != unit && other.id != target).map(|other| other.rect);
    sight::aim(field.table(), &shooter.base, range, &enemy.base, others).map_err(|unseen| match unseen {
        Unseen::OutOfArc => Refusal::between(ARC, unit, "cannot bring its arc of fire to bear on", target),
        Unseen::Hidden => Refusal::between(SIGHT, unit, "has no line of sight to", target),
    })
}
