//! How Battle Lines looks on the table: each soldier at his own size and spacing.

use std::f32::consts::{PI, TAU};

use bevy::prelude::*;
use serde::Deserialize;
use serde_json::json;

use super::keys::{self, Sheet};
use super::line::{Creature, Kind, Line, Training};
use super::numbers::Numbers;
use super::rules::casualties::CASUALTIES;
use super::rules::morale::MORALE;
use super::rules::spacing::STRETCH;
use super::rules::untrained::{CROWDED, undoing};
use super::ui::warning;
use crate::battle::narrate::titled;
use crate::battle::rules::march::Way;
use crate::battle::{Detachment, Event, Field, Keys, Level, State, UnitId, UnitState, add_keys};
use crate::table::{Base, Length};
use crate::view::{
    Card, Figure, Flourish, Look, Mood, Pose, Remains, Scene, Sound, Staging, Tier, jitter, scatter, vec,
};

/// Feet to an inch of modelling.
const INCH: f32 = 8.0;
/// However many strike or flee, no more than this are drawn doing it.
const MOST_FLOURISHES: usize = 120;
/// A key that only a scene has, between a line's scattering and the end of that step.
const SCATTERED: &str = "scattered";

pub struct Painted(pub Numbers);

/// The sprite, and the scale at which its shoulders fill its closest spacing.
fn sprite(creature: &Creature) -> (&'static str, f32) {
    let (name, shoulders) = match creature.kind {
        Kind::Human if creature.training == Training::Untrained => ("levy", 68.0),
        Kind::Ogre | Kind::HillGiant => (creature.kind.into(), 80.0),
        kind => (kind.into(), 62.0),
    };
    (name, creature.closest().units() as f32 / INCH * 160.0 / shoulders)
}

/// Where each soldier stands, in feet from the centre: rank by rank from the middle outward, so that the last to be
/// listed are the first whose places are given up.
pub fn places(creature: &Creature, line: &Line) -> impl Iterator<Item = Vec2> + use<> {
    let (files, figures, spacing) = (line.files.max(1), line.figures, line.spacing.units() as f32);
    let (depth, ranks) = (line.footprint(creature).depth.units() as f32, f32::from(line.ranks()));
    (0..figures).map(move |soldier| {
        let (rank, turn) = (f32::from(soldier / files), soldier % files);
        let outward = f32::from(turn.div_ceil(2)) * if turn % 2 == 0 { -1.0 } else { 1.0 };
        let right = outward - if files % 2 == 0 { 0.5 } else { 0.0 };
        Vec2::new(right * spacing, depth * (0.5 - (rank + 0.55) / ranks))
    })
}

/// Where each soldier is going, when a line scatters. Each takes the place that is as far along as his own.
fn scattered(sheet: &Sheet, unit: &UnitState, lines: &[Detachment]) -> Vec<Vec2> {
    let (creature, origin) =
        (&sheet.creature, Base { at: unit.at, facing: unit.facing, width: Length::ZERO, depth: Length::ZERO });
    let mut goals: Vec<_> = (lines.iter())
        .flat_map(|it| {
            let line = Line { figures: it.figures, files: it.files, spacing: creature.height, cramped: None };
            let centre = vec(origin.rect().local(line.on(creature, &origin.placed(it.front, unit.facing)).at));
            places(creature, &line).map(move |at| centre + at)
        })
        .collect();
    goals.sort_by(|a, b| a.x.total_cmp(&b.x));
    let mut spots: Vec<_> = places(creature, &sheet.line).collect();
    let mut by_file: Vec<_> = spots.iter_mut().collect();
    by_file.sort_by(|a, b| a.x.total_cmp(&b.x));
    by_file.into_iter().zip(goals).for_each(|(spot, goal)| *spot = goal);
    spots
}

impl Painted {
    fn on_parade(&self, scene: &Scene, unit: UnitId) -> Option<(Sheet, Pose)> {
        Sheet::of(&self.0, &scene.state.units.get(&unit)?.keys).ok().zip(scene.pose(unit))
    }
}

impl Look for Painted {
    fn inch(&self) -> f32 {
        INCH
    }

    fn size(&self, keys: &Keys) -> Vec2 {
        let size = Sheet::of(&self.0, keys).map(|sheet| sheet.line.footprint(&sheet.creature)).unwrap_or_default();
        vec([size.width, size.depth].into())
    }

    fn card(&self, level: &Level, keys: &Keys) -> Card {
        let Ok(Sheet { creature, line, toll }) = Sheet::of(&self.0, keys) else { return Card::default() };
        let wounds = if toll.wounds > Length::ZERO { format!(", {} lost", toll.wounds) } else { String::new() };
        let (training, morale) = (creature.training, self.0.morale(creature.training));
        Card {
            kind: format!(
                "{} · {training} · morale {morale} · moves {}",
                titled(creature.kind.into()),
                level.measure(creature.pace)
            ),
            strength: line.figures,
            full_strength: line.figures.saturating_add(toll.fallen),
            badge: undoing(&creature, &line).map(|rule| match rule {
                STRETCH => "overstretched",
                CROWDED => "untrained, crowded",
                _ => "untrained, strung out",
            }),
            is_sparse: line.spacing > creature.height,
            rows: vec![
                (
                    "Line",
                    format!(
                        "{} files at {}: {}",
                        line.files,
                        level.measure(line.spacing),
                        level.measure(line.frontage())
                    ),
                ),
                ("Hit dice", format!("{}{wounds}", creature.hit_dice)),
                ("Armour class, damage", format!("{}, {}", creature.armour_class, creature.damage)),
            ],
            ..Card::default()
        }
    }

    fn figures(&self, state: &State, unit: UnitId, mood: Mood) -> Vec<Figure> {
        let Some((unit, sheet)) = state.units.get(&unit).and_then(|it| Some((it, Sheet::of(&self.0, &it.keys).ok()?)))
        else {
            return Vec::new();
        };
        let spots = match unit.keys.get(SCATTERED).and_then(|lines| Vec::deserialize(lines).ok()) {
            Some(lines) => scattered(&sheet, unit, &lines),
            None => places(&sheet.creature, &sheet.line).collect(),
        };
        let (sprite, scale) = sprite(&sheet.creature);
        let slackness = match sheet.creature.training {
            Training::Untrained => 0.12,
            Training::Trained => 0.035,
            Training::Professional => 0.0,
        } + if mood.engaged { 0.04 } else { 0.0 };
        let figure = |soldier: u32| {
            let spot = spots.get(soldier as usize);
            let stray = jitter(soldier) * slackness;
            Figure {
                sprite,
                at: (spot.copied().unwrap_or_default() + stray * sheet.creature.height.units() as f32) / INCH,
                angle: stray.x * 2.5,
                scale: Vec2::splat(scale),
                tier: Tier::Body,
                standing: spot.is_some(),
            }
        };
        (0..sheet.toll.strength(&sheet.line).started).map(figure).collect()
    }

    fn staging(&self, _: &Scene, event: &Event) -> Option<Staging> {
        Some(match *event {
            Event::Roll(ref roll) if roll.rule == MORALE => Staging::of(1.3, Sound::Dice),
            Event::Roll(_) => Staging::of(1.3, Sound::Clash),
            Event::Men { .. } => Staging::silent(0.35),
            Event::Scatter { .. } => Staging::of(1.8, Sound::March),
            Event::Space { .. } => Staging::of(0.5, Sound::March),
            Event::Eliminate { rule: MORALE | STRETCH, .. } => Staging::of(1.0, Sound::March),
            _ => return None,
        })
    }

    fn foresee(&self, state: &mut State, event: &Event) -> Option<UnitId> {
        let (Event::Men { unit, .. } | Event::Scatter { unit, .. }) = *event else { return None };
        let keys = &mut state.units.get_mut(&unit)?.keys;
        let Sheet { mut line, mut toll, .. } = Sheet::of(&self.0, keys).ok()?;
        if let Event::Men { men, .. } = event {
            let fallen = line.figures.min(men.len() as u16);

            (line.figures, toll.fallen) = (line.figures - fallen, toll.fallen.saturating_add(fallen));
            keys::add_line(keys, &line);
            add_keys(keys, &toll);
        } else if let Event::Scatter { lines, .. } = event {
            keys.insert(SCATTERED.to_owned(), json!(lines));
        }
        Some(unit)
    }

    fn remains(&self, scene: &Scene, event: &Event) -> Vec<Remains> {
        let Event::Men { rule: CASUALTIES, unit, ref men, .. } = *event else { return Vec::new() };
        let Some((Sheet { creature, .. }, pose)) = self.on_parade(scene, unit) else { return Vec::new() };
        let lay = |seed: u32| Remains {
            sprite: if creature.kind == Kind::Human { "fallen-soldier-1" } else { "fallen-creature" },
            seat: scene.seat_of(unit),
            at: pose.spot(jitter(seed).x * 0.9, 1.0) - pose.ahead() * scatter(seed) * creature.height.units() as f32,
            angle: scatter(seed + 1) * TAU,
            scale: creature.height.units() as f32 / 7.5,
            is_underfoot: true,
        };
        (scene.remains.len() as u32..).take(men.len().min(MOST_FLOURISHES)).map(lay).collect()
    }

    fn flourishes(&self, scene: &Scene, event: &Event) -> Vec<Flourish> {
        match *event {
            Event::Roll(ref roll) => {
                let poses = scene.pose(roll.unit).zip(roll.target.and_then(|target| scene.pose(target)));
                let Some((ours, theirs)) = poses else { return Vec::new() };
                let narrower = if ours.size.x <= theirs.size.x { ours } else { theirs };
                let spark = |seed: u32| {
                    Flourish::puff("spark", narrower.spot(jitter(seed).x, 1.0), 0.4, (0.8, 1.7))
                        .after(0.4 * scatter(seed))
                };
                let hits = usize::from(roll.hits.unwrap_or_default()).min(MOST_FLOURISHES);
                (scene.events_seen as u32 * 128..).take(hits).map(spark).collect()
            }
            Event::Eliminate { rule: MORALE | STRETCH, unit } => {
                let Some((sheet, pose)) = self.on_parade(scene, unit) else { return Vec::new() };
                let (sprite, scale) = sprite(&sheet.creature);
                let flee = |(at, seed): (Vec2, u32)| {
                    let from = pose.at + Vec2::from_angle(pose.angle).rotate(at);
                    let to = from - pose.ahead() * (25.0 + 30.0 * scatter(seed)) + jitter(seed) * 14.0;
                    let puff = Flourish::puff(sprite, from, 1.8, (scale, scale));
                    Flourish { seat: scene.seat_of(unit), to, angle: pose.angle + PI, ..puff }
                };
                places(&sheet.creature, &sheet.line).zip(0..).take(MOST_FLOURISHES).map(flee).collect()
            }
            _ => Vec::new(),
        }
    }

    fn hazard(&self, field: Field, unit: UnitId, _: &Way) -> Option<String> {
        warning(&field.read(unit), &field.read(unit)).map(str::to_owned)
    }
}
