//! Drawing an army up in its zone: some ways of doing it are sketched, and one of the best is taken.

use std::collections::VecDeque;

use rand::RngExt;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Duty;
use crate::battle::rules::{deploy, release, tether};
use crate::battle::{Field, Order, Piece, Task, Victory};
use crate::players::body::frame;
use crate::players::errand::Errand;
use crate::players::random::generator_for;
use crate::players::route::{Destination, Routes};
use crate::players::{Leanings, Tactics, body_of, holds_ground, nearest_enemy, pace, stakes};
use crate::table::{Base, Length, Point, Rect, Shape};

/// How many ways are sketched, and how many of the best it picks among.
const SKETCHES: usize = 24;
const SHORTLIST: usize = 3;
/// What it is worth to face an enemy for whom a unit would go a move out of its way.
const A_GOOD_MATCH: f64 = 0.04;
/// What it costs to have been put out of line by the ground, for each width that a unit is out.
const OUT_OF_LINE: f64 = 0.05;
/// What it costs for each move that a place is from the nearest unit.
const A_NEGLECTED_PLACE: f64 = 1.0;

/// Where everyone would stand, and what it has cost to fit them in.
struct Sketch {
    pieces: Vec<Piece>,
    untidiness: f64,
}

/// The orders that draw the deciding side up.
pub fn deployment(field: Field, seed: u64, routes: &mut Routes) -> Vec<Order> {
    let side = field.clock().side;
    let Some(zone) = &field.level.side(side).deploy else { return Vec::new() };
    let army: Vec<_> = field.army(side).filter(|piece| is_free_to_place(field, piece)).collect();
    if army.is_empty() {
        return Vec::new();
    }
    let rng = &mut generator_for(field, &side.to_string(), seed);
    // A level that asks a side only to stand has chosen its ground, and leaves it to choose who stands where.
    let keeps_its_ground = field.level.victory == Victory::Survive { side };
    let sketch = |_| if keeps_its_ground { exchanged(field, &army, rng) } else { in_lines(field, zone, &army, rng) };
    let mut sketches: Vec<_> = (0..SKETCHES).filter_map(sketch).collect();
    sketches.push(Sketch { pieces: field.pieces.to_vec(), untidiness: 0.0 });
    let mut merits: Vec<_> =
        sketches.iter().map(|it| (merit(field, it, &army, keeps_its_ground, routes), it)).collect();
    merits.sort_by(|a, b| b.0.total_cmp(&a.0));
    merits.truncate(SHORTLIST);
    merits.choose(rng).map_or_else(Vec::new, |(_, sketch)| orders(field, zone, &sketch.pieces))
}

/// Not those whom the level has posted.
fn is_free_to_place(field: Field, piece: &Piece) -> bool {
    let plan = field.muster(piece.id).and_then(|muster| field.level.wing_of(muster)?.plan);
    let is_tied = tether::of(field, piece.id).is_some() || release::awaited(field, piece.id).is_some();
    !is_tied && !holds_ground(field, piece.id) && plan != Some(Task::Hold)
}

fn without(field: Field, army: &[&Piece]) -> Vec<Piece> {
    field.pieces.iter().filter(|piece| army.iter().all(|own| own.id != piece.id)).copied().collect()
}

fn fits(field: Field, pieces: &[Piece], piece: &Piece, base: &Base) -> bool {
    deploy::check_place(field.with_pieces(pieces), piece, base).is_ok()
}

/// The same places, with other units in them.
fn exchanged(field: Field, army: &[&Piece], rng: &mut Xoshiro256PlusPlus) -> Option<Sketch> {
    let mut places: Vec<_> = army.iter().map(|piece| piece.base).collect();
    places.shuffle(rng);
    let mut pieces = without(field, army);
    for (piece, place) in army.iter().zip(places) {
        let base = Some(piece.base.placed(place.at, place.facing)).filter(|base| fits(field, &pieces, piece, base))?;
        pieces.push(piece.moved_to(base));
    }
    Some(Sketch { pieces, untidiness: 0.0 })
}

/// From left to right: each command where it was, with its fastest toward one end of the army, or both.
fn order_of_line<'w>(field: Field, army: &[&'w Piece], frame: &Rect, rng: &mut Xoshiro256PlusPlus) -> Vec<&'w Piece> {
    let mut commands: Vec<Vec<&Piece>> = (field.level.order_of_battle(field.clock().side).iter())
        .map(|grouping| army.iter().copied().filter(|piece| grouping.has(field.level, piece.id)).collect())
        .collect();
    commands.retain(|command| !command.is_empty());
    commands.sort_by_key(|command| frame.local(body_of(command).at).x);
    let last = commands.len() - 1;
    let leftward = *[0.0, 0.5, 0.5, 1.0].choose(rng).unwrap_or(&0.5);
    let mut line = Vec::new();
    for (place, mut command) in commands.into_iter().enumerate() {
        command.shuffle(rng);
        command.sort_by_key(|piece| pace(field, piece));
        let leftward = if last == 0 { leftward } else { 1.0 - place as f64 / last as f64 };
        let mut drawn_up = VecDeque::new();
        for piece in command {
            if rng.random_bool(leftward) { drawn_up.push_front(piece) } else { drawn_up.push_back(piece) }
        }
        line.extend(drawn_up);
    }
    line
}

/// One line or more, somewhere across the zone.
fn in_lines(field: Field, zone: &Shape, army: &[&Piece], rng: &mut Xoshiro256PlusPlus) -> Option<Sketch> {
    let facing = body_of(army).facing;
    let frame = frame(zone.heart(), facing);
    let corners = || zone.points().iter().map(|&corner| frame.local(corner));
    let [left, right] = [corners().map(|at| at.x).min()?, corners().map(|at| at.x).max()?];
    let [back, forward] = [corners().map(|at| at.y).min()?, corners().map(|at| at.y).max()?];
    let line = order_of_line(field, army, &frame, rng);
    let narrowest = army.iter().map(|piece| piece.base.width.0).min()?;
    let deepest = army.iter().map(|piece| piece.base.depth.0).max()?;
    let gap = if field.book().rulebook().single_creatures { 0 } else { narrowest * rng.random_range(8..45) / 100 };
    let frontage = |rank: &[&Piece]| rank.iter().map(|piece| piece.base.width.0 + gap).sum::<i64>() - gap;
    let ranks =
        (frontage(&line) / (right - left).max(1)) as usize + 1 + usize::from(line.len() > 3 && rng.random_bool(0.2));
    let across = rng.random_range(0..=100);
    let set_back =
        if rng.random_bool(0.7) { 0 } else { (forward - back - deepest).max(0) * rng.random_range(0..=100) / 100 };

    let mut sketch = Sketch { pieces: without(field, army), untidiness: 0.0 };
    for rank in 0..ranks {
        let abreast: Vec<_> = line.iter().copied().skip(rank).step_by(ranks).collect();
        let mut x = left + (right - left - frontage(&abreast)) * across / 100;
        let front = forward - set_back - rank as i64 * (deepest + gap.min(deepest)) - 20;
        for piece in abreast {
            let Base { width, depth, .. } = piece.base;
            let wanted = [Length(x) + width / 2, Length(front) - depth / 2];
            x += width.0 + gap;
            let nudges = [0, 1, 2, 4, 6].into_iter().flat_map(|back| [0, 1, -1, 3, -3].map(|aside| (aside, back)));
            let mut nudges: Vec<(i64, i64)> = nudges.collect();
            nudges.sort_by_key(|&(aside, back)| aside.abs() + back);
            let place = |&(aside, back): &(i64, i64)| {
                let at = frame.world(wanted[0] + width * aside / 3, wanted[1] - depth * back * 3 / 5);
                field.book().surface().snapped(piece.base.placed(at, facing))
            };
            let nudge = nudges.iter().find(|nudge| fits(field, &sketch.pieces, piece, &place(nudge)))?;
            sketch.untidiness += OUT_OF_LINE * (nudge.0.abs() + nudge.1) as f64 / 3.0;
            sketch.pieces.push(piece.moved_to(place(nudge)));
        }
    }
    Some(sketch)
}

/// For the terms, by how soon each unit could do its errand; for the ground that it stands on; and for whom it faces.
fn merit(field: Field, sketch: &Sketch, army: &[&Piece], keeps_its_ground: bool, routes: &mut Routes) -> f64 {
    let field = field.with_pieces(&sketch.pieces);
    let tactics = field.provided::<dyn Tactics>();
    let side = field.clock().side;
    let mut merit = -sketch.untidiness;
    for stake in stakes(field, side) {
        let moves = |piece: &Piece| routes.to(field, piece, Destination::Place(stake.number)).moves(field, piece);
        merit -= A_NEGLECTED_PLACE * stake.weight * field.army(side).map(moves).reduce(f64::min).unwrap_or(0.0);
    }
    for piece in army.iter().filter_map(|piece| field.piece(piece.id).ok()) {
        let enemy = nearest_enemy(field, piece);
        merit += tactics.map_or(0.0, |tactics| tactics.ground_worth(field, piece.id, &piece.base));
        merit +=
            tactics.zip(enemy).map_or(0.0, |(tactics, enemy)| A_GOOD_MATCH * tactics.detour(field, piece.id, enemy.id));
        if !keeps_its_ground {
            let errand = Errand::of(field, piece, Some(&Duty::free(piece.base.facing)), &Leanings::SWARM, routes);
            let is_watched =
                |enemy: &&Piece| enemy.rect.gap(&piece.rect) <= pace(field, enemy) + pace(field, piece) * 2;
            // One who is to slip away should start where he is least watched.
            let watchers = if errand.is_leaving() { field.enemies(piece.side).filter(is_watched).count() } else { 0 };
            merit += errand.worth(field, piece.base.at) - errand.pull * watchers as f64 / 3.0;
        }
    }
    merit
}

/// Each goes to its place as soon as that is free. If all wait for each other, one steps aside.
fn orders(field: Field, zone: &Shape, wanted: &[Piece]) -> Vec<Order> {
    let mut pieces = field.pieces.to_vec();
    let mut orders = Vec::new();
    let mut waiting: Vec<_> = wanted.iter().filter(|it| field.base(it.id) != it.base).collect();
    let mut steps_aside = 2 * waiting.len();
    while !waiting.is_empty() {
        let next = match waiting.iter().position(|piece| fits(field, &pieces, piece, &piece.base)) {
            Some(free) => *waiting.remove(free),
            None if steps_aside > 0
                && let Some(aside) = aside(field, zone, &pieces, &waiting) =>
            {
                steps_aside -= 1;
                aside
            }
            // A line that is half drawn up is worse than the level's own.
            None => return Vec::new(),
        };
        pieces.retain(|piece| piece.id != next.id);
        pieces.push(next);
        orders.push(Order::march(next.id, next.base.at, next.base.facing));
    }
    orders
}

/// Somewhere for one of those who are in the way, where it is in nobody's.
fn aside(field: Field, zone: &Shape, pieces: &[Piece], waiting: &[&Piece]) -> Option<Piece> {
    const ACROSS: i64 = 24;
    let [low, high] = zone.bounds();
    let spots = (0..ACROSS * ACROSS).map(|spot| {
        let offset = high - low;
        low + Point::new(offset.x * (spot % ACROSS) / ACROSS, offset.y * (spot / ACROSS) / ACROSS)
    });
    let is_in_the_way = |piece: &Piece| waiting.iter().any(|it| it.id != piece.id && it.rect.overlaps(&piece.rect));
    pieces.iter().filter(|piece| is_in_the_way(piece)).find_map(|piece| {
        let places = spots.clone().map(|at| field.book().surface().snapped(piece.base.placed(at, piece.base.facing)));
        places
            .map(|base| piece.moved_to(base))
            .find(|moved| !is_in_the_way(moved) && fits(field, pieces, piece, &moved.base))
    })
}
