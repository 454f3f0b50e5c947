//! What there is to point out on the table at this instant: the chains, whose turn it is, and what has just happened.

use bevy::math::Vec2;

use crate::battle::narrate::titled;
use crate::battle::{SideId, UnitId, UnitState};
use crate::books::shield_wall::creature::{Health, Hoist, Profile, Turn};
use crate::books::shield_wall::events::WallEvent;
use crate::books::shield_wall::feat::Feat;
use crate::books::shield_wall::rules::fear::fear_save;
use crate::books::shield_wall::shapes::Pattern;
use crate::books::shield_wall::squares::{Body, FEET};
use crate::books::shield_wall::view::{acting, standing};
use crate::view::{Scene, vec};

const SQUARE: f32 = FEET as f32;

/// Places and sizes are in the table's own lengths.
pub enum Mark {
    Shade(Vec2, f32),
    /// Round the creature whose turn it is.
    Ring(Vec2, f32),
    /// Between two members of a side's chain.
    Link([Vec2; 2], usize),
    Title(Vec2, String),
    /// What has just happened there.
    News(Vec2, String),
}

pub fn of(scene: &Scene) -> Vec<Mark> {
    let mut marks: Vec<_> = scene.level.sides.iter().flat_map(|side| of_chain(scene, side.id)).collect();
    if let Some(pose) = acting(scene).and_then(|unit| scene.pose(unit)) {
        marks.push(Mark::Ring(pose.at, pose.size.x));
    }
    for event in scene.events_in_view() {
        let (unit, news) = match event.own() {
            Some(&WallEvent::Health { unit, change: 0, .. }) => (unit, "0".to_owned()),
            Some(&WallEvent::Health { unit, change, .. }) => (unit, format!("{change:+}").replace('-', "−")),
            Some(&WallEvent::Feat { unit, feat, .. }) if feat != Feat::BEGIN_TURN => (unit, titled(feat.as_str())),
            _ => continue,
        };
        if let Some(pose) = scene.pose(unit) {
            marks.push(Mark::News(pose.at, news));
        }
    }
    marks
}

/// A side's links, its V's centre, and a tag that names it.
fn of_chain(scene: &Scene, side: SideId) -> Vec<Mark> {
    let field = scene.field();
    let body = |(id, unit): (UnitId, &UnitState)| Body::around(unit.at, field.read::<Profile>(id).kind.size());
    let members: Vec<_> =
        standing(scene).filter(|&(id, unit)| unit.side == side && field.read::<Turn>(id).is_member).collect();
    let spots: Vec<_> = members.iter().filter_map(|&(id, _)| scene.pose(id)).map(|pose| pose.at).collect();
    let Some(top) = spots.iter().copied().max_by(|a, b| a.y.total_cmp(&b.y)) else { return Vec::new() };
    let bodies: Vec<_> = members.iter().copied().map(body).collect();
    let figure =
        Pattern::against(&bodies, || standing(scene).filter(|(_, unit)| unit.side != side).map(body).collect());

    let mut marks: Vec<_> = figure.centre.iter().map(|square| Mark::Shade(vec(square.centre()), SQUARE)).collect();
    let is_near = |a: Vec2, b: Vec2, squares: f32| a != b && a.distance(b) < squares * SQUARE;
    for (index, &from) in spots.iter().enumerate() {
        for &to in &spots[..index] {
            // A diagonal link is left out where the two are already linked round the corner.
            let has_corner = || spots.iter().any(|&corner| is_near(corner, from, 1.2) && is_near(corner, to, 1.2));
            if is_near(from, to, 1.2) || is_near(from, to, 1.6) && !has_corner() {
                marks.push(Mark::Link([from, to], scene.level.seat(side)));
            }
        }
    }
    let has_banner = members.iter().any(|&(id, _)| field.read::<Health>(id).hoist == Hoist::Aloft);
    let heroism = if has_banner { " · Heroism" } else { "" };
    let title = format!("{} · fear save {}{heroism}", figure.shape.title(), fear_save(members.len()));
    marks.push(Mark::Title(top + Vec2::Y * SQUARE * 0.62, title));
    marks
}
