//! What a position is worth to one side, in the fresh units that tactics count in.

use crate::battle::rules::morale::Strain;
use crate::battle::rules::victory::{Holders, Losses, Verdict};
use crate::battle::{Field, Goal, Objective, Piece, SideId, Status, Victory, Winner};
use crate::players::errand::can_get_away;
use crate::players::{Captain, Tactics, pace, terms, way_out};
use crate::table::Edge;

/// For the whole of the objective, and for the result itself.
const THE_OBJECTIVE: f64 = 2.0;
const THE_DAY: f64 = 2.0;
/// In a race for the edge troops are only a means, and lose this share of their worth as the turns run out.
const SPENT_BY_NIGHTFALL: f64 = 0.9;

pub fn of(field: Field, side: SideId) -> f64 {
    let sign = |other: SideId| if other == side { 1.0 } else { -1.0 };
    let value = |unit| match field.provided::<dyn Tactics>() {
        Some(tactics) => tactics.value(field, unit),
        None => field.provided::<dyn Captain>().map_or(0.0, |captain| captain.value(field, unit)),
    };
    let survivors = field.ids().filter(|&unit| field.read::<Status>(unit) != Status::Eliminated);
    let material: f64 = survivors.filter_map(|unit| Some(sign(*field.get(unit)?) * value(unit))).sum();

    let lateness = f64::from(field.clock().turn) / f64::from(field.level.turns);
    let lost = |side| Losses::of(field, side).share();
    let sides = || field.level.sides.iter().map(|each| each.id);
    let strain: f64 =
        sides().filter_map(|each| Some(-sign(each) * Strain::of_side(field, each)?.share().powi(2))).sum();
    let objective: f64 = match field.level.victory {
        Victory::MostKills => sides().map(|each| -sign(each) * lost(each)).sum(),
        Victory::Points => {
            sides().map(|each| sign(each) * (terms::standing(field, each) + hopes(field, each))).sum::<f64>()
                / THE_OBJECTIVE
        }
        Victory::Hold { ref places } => {
            lateness * field.resource::<Holders>().0.iter().flatten().map(|&holder| sign(holder)).sum::<f64>()
                / places.len() as f64
        }
        Victory::Exit { side: leaving, count, .. } if !can_get_away(field, leaving, count) => 0.0,
        Victory::Exit { side: leaving, count, edge } => {
            let mut hopes: Vec<_> = field.army(leaving).map(|piece| hope_of_leaving(field, piece, edge)).collect();
            hopes.sort_by(|a, b| b.total_cmp(a));
            let gone = field.ids().filter(|&unit| field.read::<Status>(unit) == Status::Exited).map(|_| 1.0);
            sign(leaving) * 2.0 * gone.chain(hopes).take(count).sum::<f64>() / count as f64
        }
        // The attacker wins nothing by keeping his own men, so an even trade is a gain to him.
        Victory::Survive { side: lasting } => -sign(lasting) * 2.0 * lost(lasting),
    };
    let result = if let Some(Winner::Side(winner)) = field.resource::<Verdict>().0 { sign(winner) } else { 0.0 };
    let is_a_race = matches!(field.level.victory, Victory::Exit { .. });
    let material = material * (1.0 - if is_a_race { SPENT_BY_NIGHTFALL * lateness.min(1.0) } else { 0.0 });
    material + THE_OBJECTIVE * objective + THE_DAY * (result + strain)
}

/// What the units that are on their way off the table are likely to score.
fn hopes(field: Field, side: SideId) -> f64 {
    let exits =
        field.level.objectives.iter().filter(|it| matches!(it.goal, Goal::Exit(_)) && it.is_for(field.level, side));
    let hope = |objective: &Objective| {
        let leavers = objective.units(field.level, side).filter_map(|unit| field.piece(unit.id).ok());
        let chances = leavers.filter_map(|piece| Some(hope_of_leaving(field, piece, way_out(field, piece.id)?.0)));
        terms::worth(field, objective) * chances.sum::<f64>()
    };
    exits.map(hope).sum()
}

/// A rough chance that a unit gets off the table in time.
fn hope_of_leaving(field: Field, piece: &Piece, edge: Edge) -> f64 {
    let moves = field.table().margin(edge, piece.base.at).units() / pace(field, piece).units();
    let spare_turns = f64::from(field.level.turns) + 1.0 - f64::from(field.clock().turn) - moves;
    let in_time = ((spare_turns + 0.5) / 3.0).clamp(0.0, 1.0);
    in_time * if piece.engaged { 0.4 } else { 0.9 } / (1.0 + 0.1 * moves)
}
