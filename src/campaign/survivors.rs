//! Fight on with the survivors: the next quick battle, made out of the last.

use std::sync::Arc;

use serde_json::{Value, json};

use super::aftermath::fates;
use super::drawing_up::seasoned;
use super::{Dispatch, Fate, Honour, Lot, Posting, Regiment};
use crate::battle::narrate::{counted, listed};
use crate::battle::{Battle, Game, Level, Muster, Recruit, Seasoning, Side, UnitId};
use crate::files::Shelf;
use crate::files::campaign::Camp;
use crate::workshop::{Blueprint, Edit, Part, another_field};

/// The same armies on new ground, after what a campaign would have done to them. Each side's foremost unit rises by a
/// rank, and the side that has suffered more is sent fresh units, so that it has a chance.
pub fn fight_on(shelf: Shelf, game: &Game, seed: u64) -> Result<Arc<Level>, String> {
    let last = game.level();
    let armies = armies_after(game)?;
    let mut blueprint = Blueprint::new(shelf, armies_alone(shelf, last)?, None);
    let bare = blueprint.level().clone();
    let mut news = Vec::new();
    for (seat, army) in armies.iter().enumerate() {
        let fresh = reinforcements(army, share_left(&armies[1 - seat]));
        for muster in fresh.iter().filter_map(|&unit| last.unit(unit)) {
            let recruit = Recruit { name: muster.name.clone(), keys: muster.keys.clone(), abreast: None };
            blueprint.edit(&[blueprint.recruit(&recruit, seat, muster.at, muster.facing)])?;
        }
        news.push(tell(last, &last.sides[seat], army, fresh.len()));
    }
    let fates = armies.concat();
    let seasoning = |(unit, fate): &(UnitId, Fate)| {
        let ranks = fate.honours.contains(&Honour::Foremost).into();
        (*unit, Seasoning { ranks, losses: fate.before - fate.after })
    };
    blueprint.edit(&seasoned(&bare, &fates.iter().map(seasoning).collect::<Vec<_>>())?)?;
    let is_lost =
        |&place: &usize| fates.iter().any(|(unit, fate)| *unit == bare.units[place].id && fate.lot == Lot::Lost);
    let losses: Vec<_> =
        (0..bare.units.len()).rev().filter(is_lost).map(|place| Edit::Remove(Part::Unit(place))).collect();
    blueprint.edit(&losses)?;

    let next = another_field(blueprint, seed)?;
    let briefing = format!(
        "The survivors of {} meet again, with their wounded and their stragglers back in the ranks. {}",
        last.title,
        news.join(" ")
    );
    let mut blueprint = Blueprint::new(shelf, next.into(), None);
    blueprint.edit(&[Part::Top.set("briefing", briefing)])?;
    Ok(blueprint.level().clone())
}

fn armies_after(game: &Game) -> Result<[Vec<(UnitId, Fate)>; 2], String> {
    let level = game.level();
    let dispatch = Dispatch::of(game, |_| true)?;
    let start = Battle::new(level.clone(), 0).map_err(|error| error.to_string())?;
    let as_it_marched = |unit| (unit, Regiment::raised(Posting::Serving, level.book.boxes(start.field(), unit)));
    Ok(level.sides.each_ref().map(|side| {
        let army: Vec<_> = level.army(side.id).map(as_it_marched).collect();
        fates(side.id, &army, &dispatch, Camp::default()).into_iter().collect()
    }))
}

/// A level's sides, house rules and units, with those from the middle of each army first.
fn armies_alone(shelf: Shelf, level: &Level) -> Result<Arc<Level>, String> {
    let source: Value = toml::from_str(&level.source).map_err(|error| error.to_string())?;
    let side = |it: &Side| json!({"id": it.id, "name": it.name, "colour": it.colour.to_string(), "flag": <&str>::from(it.flag)});
    let unit = |it: &Muster| {
        let own = json!({"id": it.id, "side": it.side, "name": it.name, "at": [0, 0]});
        let coats = it.colour.map(|colour| ("colour".to_owned(), json!(colour.to_string())));
        own.as_object().cloned().into_iter().flatten().chain(coats).chain(it.keys.clone()).collect::<Value>()
    };
    let mut units: Vec<_> = level.units.iter().collect();
    units.sort_by_cached_key(|unit| {
        let friends = level.units.iter().filter(|friend| friend.side == unit.side);
        (level.seat(unit.side), friends.map(|friend| friend.at.distance(unit.at).0).sum::<i64>())
    });
    let keys = json!({
        "format": 1,
        "title": level.title,
        "book": level.book.rulebook().id,
        "table": {"width": level.table.width, "depth": level.table.depth, "cloth": <&str>::from(level.cloth)},
        "house-rules": source.get("house-rules").unwrap_or(&json!({})),
        "side": level.sides.each_ref().map(side),
        "unit": units.into_iter().map(unit).collect::<Value>(),
    });
    let text = toml::to_string(&keys).map_err(|error| error.to_string())?;
    shelf.unchecked_level("", &text).map(Arc::new).map_err(|error| error.cause)
}

/// With every unit counting alike.
fn share_left(army: &[(UnitId, Fate)]) -> f64 {
    army.iter().map(|(_, fate)| f64::from(fate.after) / f64::from(fate.before.max(1))).sum::<f64>() / army.len() as f64
}

/// The units that are to be matched by fresh ones, worst hurt first, to bring an army nearest to the `enemys` share.
fn reinforcements(army: &[(UnitId, Fate)], enemys: f64) -> Vec<UnitId> {
    let short = ((enemys - share_left(army)) * army.len() as f64).round() as usize;
    let is_wiped_out = army.iter().all(|(_, fate)| fate.lot == Lot::Lost);
    let mut worst_first: Vec<_> = army.iter().collect();
    worst_first.sort_by_key(|(_, fate)| 100 * fate.after / fate.before.max(1));
    worst_first.into_iter().take(short.max(is_wiped_out.into())).map(|&(unit, _)| unit).collect()
}

fn tell(level: &Level, side: &Side, army: &[(UnitId, Fate)], fresh: usize) -> String {
    let those =
        |is: &dyn Fn(&Fate) -> bool| listed(army.iter().filter(|(_, it)| is(it)).map(|&(unit, _)| level.name_of(unit)));
    let lost = those(&|fate| fate.lot == Lot::Lost);
    let foremost = those(&|fate| fate.honours.contains(&Honour::Foremost));
    let clauses = [
        Some(format!("{:.0}% of the army is left", 100.0 * share_left(army))),
        (!lost.is_empty()).then(|| format!("{lost} will not come back")),
        (!foremost.is_empty()).then(|| format!("{foremost} did best, and rose a rank")),
        (fresh > 0).then(|| format!("{} came up", counted(fresh, "fresh unit"))),
    ];
    format!("{}: {}.", side.name, clauses.into_iter().flatten().collect::<Vec<_>>().join("; "))
}
