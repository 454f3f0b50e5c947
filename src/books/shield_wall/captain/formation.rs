//! Moving a whole chain, and choosing its shape.

use super::{legal, march};
use crate::battle::{Field, Order, Piece, SideId, Status};
use crate::books::shield_wall::creature::{Creature, Kind, foes};
use crate::books::shield_wall::paths::Going;
use crate::books::shield_wall::regroups;
use crate::books::shield_wall::rules::{chain, manoeuvres};
use crate::books::shield_wall::shapes::{Pattern, Shape};
use crate::books::shield_wall::squares::{Body, FEET, Grid, Ground, Square, WAYS};

/// What a chain's place is worth, in blows landed a round.
const IN_REACH: f64 = 0.9;
const RIPOSTES: f64 = 0.3;
const ENCLOSED: f64 = 0.5;
const SHELTER_FROM_FIRE: f64 = 0.35;
const AN_OPEN_SQUARE: f64 = 0.3;
const A_PROVOCATION: f64 = 1.0;
/// So that it does not shuffle for nothing.
const RESTLESSNESS: f64 = 0.5;

/// The march that takes the whole chain, as it stands, nearest to `goal`; unless some of it is already fighting.
pub fn close_on(field: Field, side: SideId, goal: Body) -> Option<Order> {
    let members = chain::members(field, side);
    let is_fighting = foes(field, side).any(|foe| members.iter().any(|member| member.body.is_beside(foe.body)));
    let most = i32::from(
        members.iter().map(|member| manoeuvres::march_left(field, member)).min().filter(|_| !is_fighting)? / FEET,
    );
    let distance = |shift: Square| {
        let placed = || members.iter().map(|member| member.body.on(member.body.corner + shift));
        (
            placed().map(|body| body.steps_to(goal)).min(),
            placed().map(|body| body.centre().distance(goal.centre()).0).sum::<i64>(),
        )
    };
    let mut shifts: Vec<_> = (-most..=most).flat_map(|x| (-most..=most).map(move |y| Square::new(x, y))).collect();
    let grid = field.resource::<Grid>();
    let is_dry = |square| grid.ground(square) != Ground::Closed;
    shifts.retain(|&shift| members.iter().all(|member| is_dry(member.body.corner + shift)));
    shifts.retain(|&shift| distance(shift) < distance(Square::default()) && distance(shift).0 > Some(0));
    shifts.sort_by_cached_key(|&shift| distance(shift));
    let shifted =
        |shift| Order::MoveGroup { moves: members.iter().map(|it| march(it, it.body.corner + shift)).collect() };
    shifts.into_iter().find_map(|shift| legal(field, shifted(shift)))
}

/// What it is worth for `members` to stand on `places`.
fn merit(field: Field, members: &[Creature], places: &[Body], figure: &Pattern) -> f64 {
    let Some(side) = members.first().map(|member| member.side) else { return 0.0 };
    let enemies: Vec<_> = foes(field, side).collect();
    let armed = || members.iter().zip(places).filter(|(member, _)| member.is_armed()).map(|(_, place)| *place);
    let reaching = |is_wanted: &dyn Fn(Body) -> bool| {
        armed().filter(|place| enemies.iter().any(|foe| foe.body.is_beside(*place) && is_wanted(foe.body))).count()
            as f64
    };
    let fighters = enemies.iter().filter(|foe| foe.profile.kind != Kind::Shaman).count().min(members.len()) as f64;
    let fire: u8 = enemies.iter().map(|foe| 3 * foe.powers.balls + foe.powers.cones / 2).sum();
    let nearest = enemies.iter().flat_map(|foe| places.iter().map(|place| place.steps_to(foe.body))).min().unwrap_or(0);
    let shape = match figure.shape {
        Shape::Line => RIPOSTES * fighters,
        Shape::Wedge => SHELTER_FROM_FIRE * f64::from(fire.min(4)) * members.len() as f64 / 2.0,
        Shape::V => ENCLOSED * reaching(&|foe| figure.encloses(foe)),
        Shape::None => 0.0,
    };
    let coming = field
        .ids()
        .filter(|&unit| field.get(unit) != Some(&side) && field.read::<Status>(unit) == Status::Reserve)
        .count();
    let exposure = open_squares(field, members, places, &enemies).min(enemies.len() + coming + 2) as f64;
    IN_REACH * reaching(&|_| true) + shape - AN_OPEN_SQUARE * exposure - 0.01 * f64::from(nearest)
}

/// How many squares beside `places` the nearest foe could walk to. A line from bank to bank has only its front.
fn open_squares(field: Field, members: &[Creature], places: &[Body], enemies: &[Creature]) -> usize {
    let pieces: Vec<_> = (field.pieces.iter().copied())
        .map(|piece| match members.iter().position(|member| member.id == piece.id) {
            Some(index) => Piece { base: places[index].base(), ..piece },
            None => piece,
        })
        .collect();
    let field = field.with_pieces(&pieces);
    let gap = |foe: &&Creature| places.iter().map(|place| place.steps_to(foe.body)).min();
    let Some(scout) = enemies.iter().filter(|foe| foe.body.size == 1).min_by_key(gap) else { return 0 };
    let fellows: Vec<_> = enemies.iter().map(|foe| foe.id).collect();
    let reach = FEET * (gap(&scout).unwrap_or(0).unsigned_abs() as u16 + 8);
    let ways = Going::of(field, scout, &fellows).within(reach);
    let mut open: Vec<_> = places.iter().flat_map(|place| WAYS.map(|way| place.corner + way)).collect();
    open.sort_unstable();
    open.dedup();
    open.into_iter().filter(|&square| ways.feet(square).is_some()).count()
}

/// The regroups that are better than standing still, best first.
pub fn regroups(field: Field, side: SideId) -> Vec<Order> {
    let Ok(members) = manoeuvres::check_regrouping(field, manoeuvres::REGROUP) else { return Vec::new() };
    let staying = merit(field, &members, &chain::bodies(&members), &chain::figure(field, side)) + RESTLESSNESS;
    let weighed = regroups::of(field, side).into_iter().map(|it| {
        (merit(field, &members, &it.places, &it.figure) - A_PROVOCATION * f64::from(it.provocations), it.order)
    });
    let mut better: Vec<_> = weighed.filter(|&(merit, _)| merit > staying).collect();
    better.sort_by(|a, b| b.0.total_cmp(&a.0));
    better.into_iter().map(|(_, order)| order).collect()
}
