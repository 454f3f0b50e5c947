//! A whole level from a seed: an objective, the ground and two armies.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::landscape::lay_out;
use super::{Army, Blueprint, Edit, Part};
use crate::battle::{Book, Level};
use crate::files::Shelf;
use crate::table::Length;

/// Each side's name, colour and flag, and the cloth that they meet on.
const WARS: [([[&str; 3]; 2], &str); 4] = [
    ([["The South", "crimson", "sun"], ["The North", "white", "raven"]], "dry"),
    ([["The Vale", "yellow", "chevron"], ["The Fells", "navy", "boar"]], "moor"),
    ([["The Coast", "blue", "lily"], ["The Marches", "orange", "dragon"]], "meadow"),
    ([["The Crown", "red", "crown"], ["The Barons", "navy", "quarters"]], "meadow"),
];

/// Each victory kind, and the percentage of a full army that the second side has in it.
const OBJECTIVES: [(&str, u32); 6] =
    [("most-kills", 100), ("most-kills", 100), ("hold", 100), ("hold", 100), ("exit", 80), ("survive", 60)];

/// The ground that an army stands on, from its own edge.
fn margin(book: &dyn Book) -> Length {
    book.rulebook().quick_battle.table[1] * 22 / 100
}

/// A bare table, with each side's `armies` on it.
fn muster(shelf: Shelf, book: &dyn Book, armies: [&Army; 2]) -> Result<Blueprint, String> {
    let rulebook = book.rulebook();
    let [width, depth] = book.rulebook().quick_battle.table;
    let text = format!(
        "format = 1\ntitle = \"A New Battle\"\nbook = {:?}\n\n[table]\nwidth = {width}\ndepth = {depth}\n\n\
         [[side]]\nid = \"red\"\n\n[[side]]\nid = \"blue\"\n",
        rulebook.id
    );
    // A level cannot be read without a unit on each side, so two hold the place until the armies are in.
    let stand_in = |side: &str| {
        let mut keys = rulebook.recruits.first().map(|recruit| recruit.keys.clone()).unwrap_or_default();
        keys.extend([("id".into(), side.into()), ("side".into(), side.into()), ("at".into(), vec![0, 0].into())]);
        Edit::AddUnit(keys)
    };
    let (text, _) = super::edit::edited(&text, &["red", "blue"].map(stand_in))?;
    let level = shelf.unchecked_level("", &text).map_err(|error| error.cause)?;
    let mut blueprint = Blueprint::new(shelf, level.into(), None);
    armies.iter().enumerate().try_for_each(|(seat, army)| army.draw_up(&mut blueprint, seat, margin(book)))?;
    blueprint.edit(&[Edit::Remove(Part::Unit(1)), Edit::Remove(Part::Unit(0))])?;
    Ok(blueprint)
}

/// Where the editor starts: open ground, and one unit a side.
pub fn blank(shelf: Shelf, book: &dyn Book) -> Result<Arc<Level>, String> {
    Ok(muster(shelf, book, [&Army(vec![1]); 2])?.level().clone())
}

/// A sound level, and the first side's army in it, which is `own` if that is given. The rest follows from the seed.
pub fn generate(shelf: Shelf, book: &dyn Book, seed: u64, own: Option<&Army>) -> Result<(Level, Army), String> {
    let terms = &book.rulebook().quick_battle;
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let (kind, share) = OBJECTIVES[rng.random_range(0..OBJECTIVES.len() as u32) as usize];
    let &(sides, cloth) = WARS.choose(rng).unwrap_or(&WARS[0]);
    let [first, _] = sides.map(|[name, ..]| name);
    let landscape = lay_out(terms, margin(book) * 11 / 10, kind == "hold", rng);
    let enemy = Army::random(book, 1, terms.points * share / 100, rng);
    let drawn = Army::random(book, 0, terms.points, rng);
    let army = own.unwrap_or(&drawn);

    let place = &landscape.landmark;
    let units = army.0.iter().map(|&count| usize::from(count)).sum::<usize>();
    let set = |key: &str, value: &str| Part::Victory.set(key, value);
    let (title, briefing, victory) = match kind {
        "hold" => (
            format!("The Race for {place}"),
            format!("{place} commands the country round. Both armies have seen it at the same moment."),
            vec![Part::Victory.set("places", [place])],
        ),
        "exit" => (
            format!("Breakout at {place}"),
            format!("{first} must get north, and a smaller force bars the way at {place}."),
            vec![set("side", "red"), set("edge", "north"), Part::Victory.set("count", (2 * units).div_ceil(3))],
        ),
        "survive" => (
            format!("Last Stand at {place}"),
            format!("{first} has caught a rearguard at {place}. It is outnumbered, and has only to last until dusk."),
            vec![set("side", "blue")],
        ),
        _ => (
            format!("The Battle of {place}"),
            format!("Two even armies meet at {place}, and neither will give way."),
            vec![],
        ),
    };
    let mut edits = vec![
        Part::Top.set("title", title),
        Part::Top.set("briefing", briefing),
        Part::Table.set("cloth", cloth),
        set("kind", kind),
    ];
    for (seat, [name, colour, flag]) in sides.into_iter().enumerate() {
        let side = Part::Side(seat);
        edits.extend([side.set("name", name), side.set("colour", colour), side.set("flag", flag)]);
    }
    edits.extend(victory.into_iter().chain(landscape.features));
    let mut blueprint = muster(shelf, book, [army, &enemy])?;
    blueprint.edit(&edits)?;
    Ok((blueprint.finished().map_err(|error| error.cause)?, army.clone()))
}
