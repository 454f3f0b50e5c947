//! What a campaign needs to know of a battle, whether it was played here or on a real table.

use indexmap::IndexMap;

use crate::battle::rules::points::Degree;
use crate::battle::story::Story;
use crate::battle::{Battle, Field, Game, Service, Status, UnitId, Winner};
use crate::files::campaign::BattleResult;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dispatch {
    pub result: BattleResult,
    pub units: IndexMap<UnitId, Conduct>,
}

/// How a unit fared, together with any squads that split from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Conduct {
    /// In its book's boxes.
    pub losses: u32,
    /// The turn, if nothing of it was left standing.
    pub broken_on: Option<u16>,
    pub has_fought: bool,
    pub enemies_broken: u32,
    /// It did the most for its side.
    pub is_foremost: bool,
}

impl Dispatch {
    /// Of a battle that is over. The foremost of each side is chosen from among those that `count`.
    pub fn of(game: &Game, counts: impl Fn(UnitId) -> bool) -> Result<Self, String> {
        let level = game.level();
        let end = game.battle().field();
        let result = match (game.state().winner.ok_or("That battle is not over.")?, Degree::of(end)) {
            (Winner::Side(side), Some(degree)) => BattleResult::Won(side, degree),
            _ => BattleResult::Draw,
        };
        let start = Battle::new(level.clone(), 0).map_err(|error| error.to_string())?;
        let story = Story::of(game).map_err(|error| error.to_string())?;
        let parts = |unit| end.family(unit).filter_map(|member| story.parts.get(&member));
        let hits_dealt = |unit| parts(unit).map(|part| part.hits_dealt).sum::<u32>();
        let mut units = IndexMap::new();
        for unit in level.units.iter().map(|unit| unit.id).filter(|&unit| counts(unit)) {
            let left = boxes_left(end, unit);
            let last_to_break = parts(unit).filter_map(|part| part.broken_on).max();
            let losses = level.book.boxes(start.field(), unit).saturating_sub(left);
            let conduct = Conduct {
                losses,
                broken_on: (left == 0).then(|| last_to_break.unwrap_or(game.state().clock.turn)),
                has_fought: losses > 0 || parts(unit).any(|part| part.hits_dealt + part.hits_taken > 0),
                enemies_broken: parts(unit).map(|part| part.broke.len() as u32).sum(),
                is_foremost: false,
            };
            units.insert(unit, conduct);
        }
        for side in &level.sides {
            let stands = |unit: &UnitId| units.get(unit).is_some_and(|conduct| conduct.broken_on.is_none());
            let deserving = level.army(side.id).filter(stands).filter(|&unit| hits_dealt(unit) > 0);
            if let Some(foremost) = deserving.max_by_key(|&unit| (units[&unit].enemies_broken, hits_dealt(unit))) {
                units[&foremost].is_foremost = true;
            }
        }
        Ok(Self { result, units })
    }
}

/// Squads rejoin their parent, and so do those who quit the field with their command.
fn boxes_left(field: Field, unit: UnitId) -> u32 {
    let is_left =
        |&member: &UnitId| field.read::<Status>(member) != Status::Eliminated || field.read::<Service>(member).quit;
    field.family(unit).filter(is_left).map(|member| field.book().boxes(field, member)).sum()
}
