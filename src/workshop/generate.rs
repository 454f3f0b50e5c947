//! A whole level from a seed: an objective, the ground and two armies.

use std::sync::Arc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use serde_json::json;

use super::room::{Room, room_enough};
use super::terms::write_terms;
use super::{Army, Blueprint, Edit, Part, commands};
use crate::battle::{Book, Level, QuickTerms};
use crate::files::Shelf;

/// Each side's name, colour and flag, and the cloth that they meet on.
const WARS: [([[&str; 3]; 2], &str); 4] = [
    ([["The South", "crimson", "sun"], ["The North", "white", "raven"]], "dry"),
    ([["The Vale", "yellow", "chevron"], ["The Fells", "navy", "boar"]], "moor"),
    ([["The Coast", "blue", "lily"], ["The Marches", "orange", "dragon"]], "meadow"),
    ([["The Crown", "red", "crown"], ["The Barons", "navy", "quarters"]], "meadow"),
];

/// What a random level is to be. Whatever is left out follows from the seed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wish {
    pub seed: u64,
    /// A side, if not as many as is usual in the book.
    pub units: Option<usize>,
    pub armies: [Option<Army>; 2],
}

impl Wish {
    pub fn of(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// Adds `step` units to each side, without drawing a chosen army afresh.
    pub fn resize(&mut self, book: &dyn Book, step: isize) {
        let resized = |units: usize| units.saturating_add_signed(step).clamp(1, Army::MOST_UNITS);
        let usual = book.rulebook().quick_battle.units.into();
        self.units = Some(resized(self.units.unwrap_or(usual)));
        for (seat, chosen) in self.armies.iter_mut().enumerate() {
            let Some(army) = chosen.take() else { continue };
            let units = resized(army.units());
            let rng = &mut Xoshiro256PlusPlus::seed_from_u64(self.seed.wrapping_add(units as u64));
            *chosen = Some(army.brought_to(book, seat, units, rng));
        }
    }
}

/// A bare table, with each side's `armies` on it.
fn muster(shelf: Shelf, book: &dyn Book, room: Room, armies: [&Army; 2]) -> Result<Blueprint, String> {
    let rulebook = book.rulebook();
    let [width, depth] = room.table;
    let text = format!(
        "format = 1\ntitle = \"A New Battle\"\nbook = {:?}\n\n[table]\nwidth = {width}\ndepth = {depth}\n\n\
         [[side]]\nid = \"red\"\n\n[[side]]\nid = \"blue\"\n",
        rulebook.id
    );
    // A level cannot be read without a unit on each side, so two hold the place until the armies are in.
    let stand_in = |side: &str| {
        let mut keys = rulebook.recruits.first().map(|recruit| recruit.keys.clone()).unwrap_or_default();
        keys.extend([("id".into(), side.into()), ("side".into(), side.into()), ("at".into(), vec![0, 0].into())]);
        Edit::Add(Part::Unit(0), keys)
    };
    let (text, _) = super::edit::edited(&text, &["red", "blue"].map(stand_in))?;
    let level = shelf.unchecked_level("", &text).map_err(|error| error.cause)?;
    let mut blueprint = Blueprint::new(shelf, level.into(), None);
    armies.iter().enumerate().try_for_each(|(seat, army)| army.enlist(&mut blueprint, seat))?;
    blueprint.edit(&[Edit::Remove(Part::Unit(1)), Edit::Remove(Part::Unit(0))])?;
    room.draw_up(&mut blueprint)?;
    Ok(blueprint)
}

/// Where the editor starts: open ground, and one unit a side.
pub fn blank(shelf: Shelf, book: &dyn Book) -> Result<Arc<Level>, String> {
    Ok(muster(shelf, book, Room::for_units(book, 1), [&Army(vec![1]); 2])?.level().clone())
}

/// A sound level, and the armies in it.
pub fn generate(shelf: Shelf, book: &dyn Book, wish: &Wish) -> Result<(Level, [Army; 2]), String> {
    let quick = &book.rulebook().quick_battle;
    let units = wish.units.unwrap_or(quick.units.into());
    let sizes = || wish.armies.iter().flatten().map(Army::units).chain([units]);
    if let Some(size) = sizes().find(|size| !(1..=Army::MOST_UNITS).contains(size)) {
        return Err(format!("an army has from 1 to {} units, not {size}", Army::MOST_UNITS));
    }
    let room = Room::for_units(book, sizes().max().unwrap_or(units));
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(wish.seed);
    let kinds: Vec<_> = quick.terms.iter().collect();
    let &(&terms, matching) =
        kinds.choose_weighted(rng, |(_, matching)| matching.often).or(Err("the book has no quick battles"))?;
    let &(sides, cloth) = WARS.choose(rng).unwrap_or(&WARS[0]);
    let landscape = room.lay_out(quick, terms, rng);
    // Choosing one army leaves the other as it was drawn.
    let first = Army::random(book, 0, units, rng);
    let second = first.opponent(book, 1, matching.second_army, rng);
    let [own_first, own_second] = wish.armies.clone();
    let armies = [own_first.unwrap_or(first), own_second.unwrap_or(second)];

    let mut blueprint = muster(shelf, book, room, armies.each_ref())?;
    let mut edits = vec![Part::Table.set("cloth", cloth)];
    edits.extend(landscape.features);
    for (seat, [name, colour, flag]) in sides.into_iter().enumerate() {
        let side = Part::Side(seat);
        edits.extend([
            side.set("name", name),
            side.set("colour", colour),
            side.set("flag", flag),
            side.set("break-point", break_point(armies[seat].units())),
        ]);
        edits.extend(commands::divide(blueprint.level(), seat));
        let is_pressed_for_time = seat == 0 && matches!(terms, QuickTerms::Breakout | QuickTerms::LastStand);
        if !is_pressed_for_time {
            edits.extend(delay_the_wings(blueprint.level(), seat));
        }
    }
    blueprint.edit(&edits)?;
    blueprint.edit(&write_terms(terms, blueprint.level(), &landscape.landmark))?;
    Ok((blueprint.finished().map_err(|error| error.cause)?, armies))
}

/// A sound level on new ground and even terms, for the armies of a `blueprint` that has nothing else.
pub fn another_field(mut blueprint: Blueprint, seed: u64) -> Result<Level, String> {
    let level = blueprint.level().clone();
    let quick = &level.book.rulebook().quick_battle;
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let is_even = |terms: QuickTerms| !matches!(terms, QuickTerms::Breakout | QuickTerms::LastStand);
    let kinds: Vec<_> = quick.terms.iter().filter(|&(&terms, _)| is_even(terms)).collect();
    let &(&terms, _) = kinds.choose_weighted(rng, |(_, it)| it.often).or(Err("the book has no quick battles"))?;
    let sizes = level.sides.each_ref().map(|side| level.army(side.id).count());
    let room = room_enough(&mut blueprint, sizes[0].max(sizes[1]))?;
    let landscape = room.lay_out(quick, terms, rng);
    let mut edits = landscape.features;
    for (seat, units) in sizes.into_iter().enumerate() {
        edits.push(Part::Side(seat).set("break-point", break_point(units)));
        edits.extend(commands::divide(blueprint.level(), seat));
    }
    edits.extend(write_terms(terms, &level, &landscape.landmark));
    blueprint.edit(&edits)?;
    blueprint.finished().map_err(|error| error.cause)
}

fn break_point(units: usize) -> u8 {
    if units < 9 { 60 } else { 50 }
}

/// Makes reserves of the outermost units, in a book that has some come late.
fn delay_the_wings(level: &Level, seat: usize) -> Vec<Edit> {
    let Some(late) = level.book.rulebook().quick_battle.late else { return Vec::new() };
    let army: Vec<_> = (0..level.units.len()).filter(|&index| level.seat(level.units[index].side) == seat).collect();
    let arrival = json!({"turn": 1, "roll": late.roll, "edge": (["south", "north"][seat])});
    let laggards = army.iter().rev().take(late.units.min(army.len() * 3 / 5));
    laggards.map(|&index| Part::Unit(index).set("arrives", &arrival)).collect()
}
