//! Getting a creature to the edge or the place that the level's terms ask for, by the way that it really has to walk.

use super::{formation, legal, walk};
use crate::battle::{Field, Order};
use crate::books::shield_wall::creature::{Creature, foes};
use crate::books::shield_wall::feat::Feat;
use crate::books::shield_wall::orders::WallOrder;
use crate::books::shield_wall::paths::{Going, Path};
use crate::books::shield_wall::rules::movement;
use crate::books::shield_wall::squares::{Body, FEET, SIDE};
use crate::players::{Stake, gates_for, stakes};
use crate::table::Point;

/// How many squares along its way a chain steers for.
const CHAINS_SIGHT: usize = 12;

/// The way to the edge that it is to leave by, or else into the nearest place that its side wants.
pub fn way(field: Field, it: &Creature) -> Option<Path> {
    let table = field.table();
    let steps = |from: Point, to: Point| ((to.x - from.x).abs().max((to.y - from.y).abs()) / SIDE.0) as i32;
    let gates: Vec<_> = gates_for(field, it.id).collect();
    if !gates.is_empty() {
        let to_the_edge = |body: Body| {
            let spots = gates.iter().filter_map(|gate| gate.nearest(table, body.centre()));
            spots.map(|(_, spot)| steps(body.centre(), spot) - body.size / 2).min().unwrap_or(0)
        };
        return Some(Going::of(field, it, &[]).nearest(to_the_edge));
    }
    let mut places = stakes(field, it.side);
    let is_safe = |place: &Stake| {
        let is_near = |foe: Creature| place.shape.distance_to(foe.body.centre()) <= SIDE * 12;
        place.is_ours && !foes(field, it.side).any(is_near)
    };
    if !places.iter().all(is_safe) {
        places.retain(|place| !is_safe(place));
    }
    let into = |body: Body| {
        let at = body.centre();
        let left = |place: &Stake| if place.shape.contains(at) { 0 } else { 1 + steps(at, place.shape.nearest(at)) };
        places.iter().map(left).min().unwrap_or(0)
    };
    let to_its_heart = |body: Body| places.iter().map(|place| steps(body.centre(), place.shape.heart()) - 1).min();
    // With time in hand it makes for the heart of the place, to leave room for the rest.
    let has_time = field.clock().turn.saturating_add(2) < field.level.turns && foes(field, it.side).next().is_some();
    let to_a_place = |body: Body| if has_time { to_its_heart(body).unwrap_or(0) } else { into(body) };
    (!places.is_empty()).then(|| Going::of(field, it, &[]).nearest(to_a_place))
}

/// A side that wins by leaving does so when it can.
pub fn escape(field: Field, it: &Creature) -> Option<Order> {
    let gates: Vec<_> = gates_for(field, it.id).collect();
    gates.first()?;
    let threshold = it.body.on(way(field, it)?.end()).centre();
    gates.iter().filter_map(|gate| gate.nearest(field.table(), threshold)).find_map(|(edge, foot)| {
        let beyond = foot + edge.outward().direction().times(SIDE * (2 - it.body.size).into() / 2);
        walk(field, it, Body::around(beyond, it.body.size).corner)
    })
}

/// With no turn to spare, it neither fights nor shoots on the way.
pub fn run_for_it(field: Field, it: &Creature) -> Option<Order> {
    let turns = u32::from(field.level.turns.saturating_sub(field.clock().turn));
    let has_no_turn_to_spare = |way: &Path| u32::from(way.feet() + FEET) > 2 * turns * u32::from(it.profile.speed);
    let is_wanted = gates_for(field, it.id).next().is_some()
        || stakes(field, it.side).iter().all(|place| !place.is_ours && !place.shape.contains(it.body.centre()));
    let way = is_wanted.then(|| way(field, it)).flatten().filter(has_no_turn_to_spare)?;
    let is_in_reach = u32::from(way.feet()) <= (2 * turns + 2) * u32::from(it.profile.speed);
    let dash = || legal(field, WallOrder::Act { unit: it.id, action: Feat::DASH }.into());
    is_in_reach.then(|| follow(field, it, &way, false).or_else(dash)).flatten()
}

/// A member takes its chain along, and leaves it only if the chain cannot pass or would be late.
pub fn follow(field: Field, it: &Creature, way: &Path, is_engaged: bool) -> Option<Order> {
    let going = Going::of(field, it, &[]);
    let [own, rushing] = movement::budgets(it);
    let alone = || [rushing, own].into_iter().find_map(|budget| walk(field, it, going.furthest(way, budget)));
    if !it.turn.is_member {
        return alone().filter(|_| !is_engaged);
    }
    if is_late(field, it, way) && !is_engaged {
        return alone();
    }
    let next = way.squares.get(way.squares.len().min(CHAINS_SIGHT) - 1).filter(|_| way.feet() > 0)?;
    formation::close_on(field, it.side, Body::small(*next))
}

/// Whether it needs more than a plain move in each turn that is left.
fn is_late(field: Field, it: &Creature, way: &Path) -> bool {
    let turns_left = u32::from(field.level.turns.saturating_sub(field.clock().turn));
    u32::from(way.feet() + FEET) * 2 > turns_left * u32::from(it.profile.speed) && way.feet() > 2 * FEET
}

pub fn is_worth_a_dash(field: Field, it: &Creature, way: &Path, is_threatened: bool) -> bool {
    let is_leaving = gates_for(field, it.id).next().is_some();
    (way.feet() > 0 || is_leaving) && (!is_threatened || is_leaving || is_late(field, it, way))
}
