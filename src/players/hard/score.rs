//! What a position is worth to one side, in the fresh units that tactics count in.

use crate::battle::rules::victory::{Holders, Losses, Verdict};
use crate::battle::{Field, SideId, Status, Victory, Winner};
use crate::players::{Captaincy, Doctrine};

/// For the whole of the objective, and for the result itself.
const THE_OBJECTIVE: f64 = 2.0;
const THE_DAY: f64 = 1.0;

pub fn of(field: Field, side: SideId) -> f64 {
    let sign = |other: SideId| if other == side { 1.0 } else { -1.0 };
    let value = |unit| match field.extension::<Doctrine>() {
        Some(doctrine) => doctrine.0.value(field, unit),
        None => field.extension::<Captaincy>().map_or(0.0, |captain| captain.0.value(field, unit)),
    };
    let survivors = field.ids().filter(|&unit| field.read::<Status>(unit) != Status::Eliminated);
    let material: f64 = survivors.filter_map(|unit| Some(sign(*field.get(unit)?) * value(unit))).sum();

    let lateness = f64::from(field.clock().turn) / f64::from(field.level.turns);
    let objective: f64 = match field.level.victory {
        Victory::MostKills => {
            let lost = |side| {
                Some(Losses::of(field, side)).map_or(0.0, |it| f64::from(it.destroyed) / f64::from(it.started.max(1)))
            };
            field.level.sides.iter().map(|each| -sign(each.id) * lost(each.id)).sum()
        }
        Victory::Hold { ref places } => {
            lateness * field.resource::<Holders>().0.iter().flatten().map(|&holder| sign(holder)).sum::<f64>()
                / places.len() as f64
        }
        Victory::Exit { side: leaving, count, .. } => {
            sign(leaving) * field.ids().filter(|&unit| field.read::<Status>(unit) == Status::Exited).count() as f64
                / count as f64
        }
        Victory::Survive { .. } => 0.0,
    };
    let result = if let Some(Winner::Side(winner)) = field.resource::<Verdict>().0 { sign(winner) } else { 0.0 };
    material + THE_OBJECTIVE * objective + THE_DAY * result
}
