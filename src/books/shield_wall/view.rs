//! How Shield Wall looks on the table: a token for each creature, and the chain between them.

use std::f32::consts::{FRAC_PI_2, TAU};

use bevy::prelude::*;
use serde::Deserialize;

use super::creature::{Hoist, Kind, Style};
use super::keys::Sheet;
use super::numbers::Numbers;
use super::rules::attack::FALL;
use super::rules::banner::{HOIST, LOWER, RAISE};
use super::rules::chain::{FEAR, fear_save};
use super::rules::round::{ACT, BEGIN_TURN, ROUND};
use super::rules::spells::{self, BALL, HEAL};
use super::rules::wounds::COLLAPSE;
use super::rules::{d20, feats};
use super::shapes;
use super::squares::{Body, FEET, Square};
use crate::battle::narrate::{self, titled};
use crate::battle::{Event, Keys, Level, SideId, State, Status, UnitId, UnitState};
use crate::view::{
    Card, Figure, Flourish, Look, Mark, Mood, Remains, Scene, Sound, Staging, Tier, jitter, scatter, vec,
};

/// Feet to an inch of modelling, at which a tree covers two squares or so.
const INCH: f32 = 3.5;
const SQUARE: f32 = FEET as f32;

pub struct Painted(pub Numbers);

fn kind(keys: &Keys) -> Kind {
    keys.get("type").and_then(|kind| Kind::deserialize(kind).ok()).unwrap_or_default()
}

fn body(unit: &UnitState) -> Body {
    Body::around(unit.at, kind(&unit.keys).size())
}

fn is_standing(unit: &UnitState) -> bool {
    unit.status == Status::Active && unit.keys.get("hit-points").is_some_and(|left| left != 0)
}

/// The creature whose turn a position shows.
pub fn acting(state: &State) -> Option<UnitId> {
    state.situation.get("acting")?.as_str().filter(|_| state.clock.phase == ACT).map(UnitId::from)
}

/// A side's links, its V's centre, and a tag that names it.
fn wall_marks(scene: &Scene, side: SideId) -> Vec<Mark> {
    let is_member = |unit: &UnitState| unit.side == side && unit.keys.get("chain").is_some_and(|chain| chain != 0);
    let members: Vec<_> = scene.state.units.iter().filter(|(_, unit)| is_standing(unit) && is_member(unit)).collect();
    let spots: Vec<_> = members.iter().filter_map(|&(&id, _)| scene.pose(id)).map(|pose| pose.at).collect();
    let Some(top) = spots.iter().copied().max_by(|a, b| a.y.total_cmp(&b.y)) else { return Vec::new() };
    let foes: Vec<_> =
        scene.state.units.values().filter(|unit| unit.side != side && is_standing(unit)).map(body).collect();
    let figure = shapes::Figure::of(&members.iter().map(|(_, unit)| body(unit)).collect::<Vec<_>>(), &foes);

    let mut marks: Vec<_> = figure.centre.iter().map(|square| Mark::Shade(vec(square.centre()), SQUARE)).collect();
    let is_near = |a: Vec2, b: Vec2, squares: f32| a != b && a.distance(b) < squares * SQUARE;
    for (index, &from) in spots.iter().enumerate() {
        // A diagonal link is left out where the two are already linked round the corner.
        let is_linked = |to: &&Vec2| {
            is_near(from, **to, 1.2)
                || is_near(from, **to, 1.6) && !spots.iter().any(|&it| is_near(it, from, 1.2) && is_near(it, **to, 1.2))
        };
        marks.extend(spots[..index].iter().filter(is_linked).map(|&to| Mark::Link([from, to], scene.level.seat(side))));
    }
    let has_banner = members.iter().any(|(_, unit)| unit.keys.get("hoist").is_some_and(|hoist| hoist == "aloft"));
    let title = format!(
        "{} · fear save {}{}",
        figure.shape.title(),
        fear_save(members.len()),
        if has_banner { " · Heroism" } else { "" }
    );
    marks.push(Mark::Title(top + Vec2::Y * SQUARE * 0.62, title));
    marks
}

impl Look for Painted {
    fn inch(&self) -> f32 {
        INCH
    }

    fn size(&self, keys: &Keys) -> Vec2 {
        Vec2::splat(SQUARE * kind(keys).size() as f32)
    }

    fn card(&self, level: &Level, keys: &Keys) -> Card {
        let Ok(Sheet { profile, health, .. }) = Sheet::of(&self.0, keys) else { return Card::default() };
        let style = match profile.style {
            Style::None => "",
            Style::Protection => " · Protection",
            Style::Interception => " · Interception",
        };
        let spare = if health.temporary_hit_points > 0 {
            format!(", and {} temporary", health.temporary_hit_points)
        } else {
            String::new()
        };
        let attack = if profile.banner {
            "None: the banner".to_owned()
        } else {
            format!("{:+}, {}", profile.attack, profile.damage)
        };
        let speed = level.measure(crate::table::Length::whole(profile.speed.into()));
        Card {
            kind: format!("{}{style} · armour {} · {speed}", titled(profile.kind.into()), profile.armour_class),
            strength: health.hit_points,
            full_strength: profile.most_hit_points,
            spare: health.temporary_hit_points,
            badge: match () {
                () if health.hit_points == 0 => Some("down"),
                () if health.prone => Some("prone"),
                () if health.fears.is_some() => Some("afraid"),
                () if health.hoist != Hoist::Lowered => Some("banner"),
                () if health.dodging => Some("dodge"),
                () => None,
            },
            rows: vec![
                ("Hit points", format!("{} of {}{spare}", health.hit_points, profile.most_hit_points)),
                ("Attack", attack),
                ("Conditions", keys.get("conditions").map(narrate::value).unwrap_or_default()),
            ],
            ..Card::default()
        }
    }

    /// Each turns to the nearest foe.
    fn figures(&self, state: &State, unit: UnitId, _: Mood) -> Vec<Figure> {
        let Some((unit, sheet)) = state.units.get(&unit).and_then(|it| Some((it, Sheet::of(&self.0, &it.keys).ok()?)))
        else {
            return Vec::new();
        };
        let (Sheet { profile, health, .. }, facing) = (sheet, (unit.facing.degrees() as f32).to_radians());
        let foes = state.units.values().filter(|other| other.side != unit.side && is_standing(other));
        let nearest = foes.min_by_key(|foe| foe.at.distance_squared(unit.at));
        let angle = nearest.map_or(0.0, |foe| Vec2::Y.angle_to(vec(foe.at - unit.at)) + facing);
        // The token's sprite is 0.6 inches across.
        let scale = SQUARE / INCH * profile.kind.size() as f32;
        let figure = |sprite, tier, scale: f32| Figure {
            sprite,
            at: Vec2::ZERO,
            angle,
            scale: Vec2::splat(scale),
            tier,
            standing: true,
        };
        let stature = match profile.kind {
            Kind::Goblin => 1.05,
            Kind::Ogre => 0.95,
            _ => 1.32,
        } * scale;
        let lying =
            if profile.kind.is_hero() || profile.kind == Kind::Guard { "fallen-soldier-1" } else { "fallen-creature" };
        let is_aloft = health.hoist != Hoist::Lowered;
        vec![
            figure("token", Tier::Plinth, scale / 0.6),
            Figure { standing: !health.prone, ..figure(profile.kind.into(), Tier::Body, stature) },
            Figure { standing: health.prone, angle: angle + FRAC_PI_2, ..figure(lying, Tier::Body, scale * 1.3) },
            Figure {
                standing: profile.banner && !health.prone,
                angle: facing + if is_aloft { 0.5 } else { -0.9 },
                ..figure("banner", Tier::Aloft, scale * if is_aloft { 3.4 } else { 1.7 })
            },
        ]
    }

    fn marks(&self, scene: &Scene) -> Vec<Mark> {
        let mut marks: Vec<_> = scene.level.sides.iter().flat_map(|side| wall_marks(scene, side.id)).collect();
        marks.extend(
            acting(&scene.state).and_then(|unit| scene.pose(unit)).map(|pose| Mark::Ring(pose.at, pose.size.x)),
        );
        for event in scene.events_in_view() {
            let (unit, news) = match *event {
                Event::Health { unit, change: 0, .. } => (unit, "0".to_owned()),
                Event::Health { unit, change, .. } => (unit, format!("{change:+}").replace('-', "−")),
                Event::Feat { unit, feat, .. } if feat != BEGIN_TURN => (unit, titled(feat.0)),
                _ => continue,
            };
            marks.extend(scene.pose(unit).map(|pose| Mark::News(pose.at, news)));
        }
        marks
    }

    fn staging(&self, scene: &Scene, event: &Event) -> Option<Staging> {
        Some(match *event {
            Event::Roll(ref roll) if roll.hits.is_some() => {
                Staging::of(1.1, if d20::has_passed(roll) { Sound::Clash } else { Sound::Dice })
            }
            Event::Roll(ref roll) if roll.needs.is_some() => Staging::of(0.8, Sound::Dice),
            Event::Roll(_) | Event::Feat { feat: BEGIN_TURN, .. } => Staging::default(),
            Event::Move { unit, to, .. } => Staging::silent((scene.pose(unit)?.at.distance(vec(to)) / 70.0).max(0.16)),
            Event::Health { rule: HOIST, .. } | Event::Eliminate { .. } => Staging::silent(0.3),
            Event::Health { .. } | Event::Feat { .. } => Staging::silent(0.5),
            Event::Cast { .. } => Staging::of(1.0, Sound::Volley),
            Event::Arrive { .. } => Staging::silent(0.2),
            _ => return None,
        })
    }

    fn foresee(&self, state: &mut State, event: &Event) -> Option<UnitId> {
        let (unit, changes) = match *event {
            Event::Feat { rule: ROUND, unit, .. } => {
                state.situation.insert("acting".to_owned(), unit.as_str().into());
                (unit, serde_json::json!({}))
            }
            Event::Health { unit, hit_points, temporary, .. } => {
                (unit, serde_json::json!({"hit-points": hit_points, "temporary-hit-points": temporary}))
            }
            Event::Feat { unit, feat: feat @ (FALL | COLLAPSE | feats::STAND), .. } => {
                (unit, serde_json::json!({"prone": feat != feats::STAND}))
            }
            Event::Feat { unit, feat: FEAR, target, .. } => (unit, serde_json::json!({"fears": target})),
            Event::Feat { unit, feat: RAISE, .. } => (unit, serde_json::json!({"hoist": Hoist::Aloft})),
            Event::Feat { unit, feat: LOWER, .. } => (unit, serde_json::json!({"hoist": Hoist::Lowered})),
            _ => return None,
        };
        crate::battle::add_keys(&mut state.units.get_mut(&unit)?.keys, &changes);
        Some(unit)
    }

    fn remains(&self, scene: &Scene, event: &Event) -> Vec<Remains> {
        let seed = scene.remains.len() as u32;
        let lay = |sprite, seat, at, scale| Remains {
            sprite,
            seat,
            at,
            angle: scatter(seed) * TAU,
            scale,
            is_underfoot: false,
        };
        Vec::from_iter(match *event {
            Event::Eliminate { unit, .. } => scene.pose(unit).zip(scene.state.units.get(&unit)).map(|(pose, state)| {
                let is_human = kind(&state.keys).is_hero() || kind(&state.keys) == Kind::Guard;
                lay(
                    if is_human { "fallen-soldier-2" } else { "fallen-creature" },
                    scene.seat_of(unit),
                    pose.at,
                    pose.size.x / INCH * 1.3,
                )
            }),
            Event::Cast { spell: BALL, at, .. } => {
                Some(lay("scorch", 0, vec(at), 2.0 * spells::BALL_RADIUS.units() as f32 / INCH))
            }
            _ => None,
        })
    }

    fn flourishes(&self, scene: &Scene, event: &Event) -> Vec<Flourish> {
        let spot = |unit| scene.pose(unit).map(|pose| pose.at).unwrap_or_default();
        match *event {
            Event::Roll(ref roll) if let Some((target, hits)) = roll.target.zip(roll.hits) => {
                let (from, to) = (spot(roll.unit), spot(target));
                let arrow = (from.distance(to) > 2.2 * SQUARE).then(|| Flourish::flight("arrow", from, to, 0.3, 3.0));
                arrow.into_iter().chain((hits > 0).then(|| Flourish::puff("spark", to, 0.45, (1.5, 4.0)))).collect()
            }
            Event::Cast { spell: HEAL, at, .. } => vec![Flourish::puff("spark", vec(at), 0.9, (2.0, 6.0))],
            Event::Cast { unit, spell, at, .. } => {
                let from = scene.state.units.get(&unit).map_or(at, |caster| caster.at);
                let middle = Square::holding(if spell == BALL { at } else { from });
                let around = Body { corner: middle - Square::new(5, 5), size: 11 }
                    .squares()
                    .filter(|&it| spells::covers(spell, from, at, it));
                let flame = |(square, seed): (Square, u32)| {
                    Flourish::puff("fire", vec(square.centre()) + jitter(seed), 1.1, (1.2, 2.8))
                        .after(0.3 * scatter(seed))
                };
                around.zip(0..).map(flame).collect()
            }
            _ => Vec::new(),
        }
    }
}
