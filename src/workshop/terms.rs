//! What a random battle is called, and how it is won.

use serde_json::json;

use super::{Edit, Part};
use crate::battle::{Level, QuickTerms};

pub(super) const CAMPS: [&str; 2] = ["South Camp", "North Camp"];

pub(super) fn write_terms(terms: QuickTerms, level: &Level, place: &str) -> Vec<Edit> {
    let quick = &level.book.rulebook().quick_battle;
    let [south, north] = level.sides.each_ref().map(|side| side.id.to_string());
    let first = &level.sides[0].name;
    let units = level.army(level.sides[0].id).count();
    let victory = |key: &str, value: &str| Part::Victory.set(key, value);
    let objective = |keys| Edit::add(Part::Objective, keys);
    let (title, briefing, mut edits) = match terms {
        QuickTerms::Pitched => (
            format!("The Battle of {place}"),
            format!("Two even armies meet at {place}, and neither will give way."),
            vec![victory("kind", "most-kills")],
        ),
        QuickTerms::Hill => (
            format!("The Race for {place}"),
            format!("{place} commands the country round. Both armies have seen it at the same moment."),
            vec![victory("kind", "hold"), Part::Victory.set("places", [place])],
        ),
        QuickTerms::Camps => (
            format!("The Camps at {place}"),
            format!(
                "Two armies have pitched their tents on either side of {place}. Each covets the hill, and the other's baggage."
            ),
            vec![
                victory("kind", "points"),
                objective(json!({"kind": "hold", "place": place, "points": 3})),
                objective(json!({"kind": "hold", "place": CAMPS[1], "points": 2, "side": south})),
                objective(json!({"kind": "hold", "place": CAMPS[0], "points": 2, "side": north})),
                objective(json!({"kind": "destroy"})),
            ],
        ),
        QuickTerms::Breakout => (
            format!("Breakout at {place}"),
            format!("{first} must get north, and the enemy bars the way at {place}."),
            vec![
                victory("kind", "exit"),
                victory("side", &south),
                victory("edge", "north"),
                Part::Victory.set("count", (units * usize::from(quick.breakout)).div_ceil(100)),
            ],
        ),
        QuickTerms::LastStand => (
            format!("Last Stand at {place}"),
            format!("{first} has caught the enemy at {place} late in the day, and must break him before dusk."),
            vec![victory("kind", "survive"), victory("side", &north), Part::Top.set("turns", quick.last_stand)],
        ),
    };
    edits.extend([Part::Top.set("title", title), Part::Top.set("briefing", briefing)]);
    edits
}
