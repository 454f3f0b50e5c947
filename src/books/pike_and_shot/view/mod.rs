//! How the troops are ranked up on their bases, and what their cards say.

mod action;

use bevy::prelude::*;

use super::PikeAndShot;
use super::troops::{Bonus, Numbers, Troops, hits_left};
use crate::battle::{Ammo, Die, Event, Field, UnitId};
use crate::view::{Arm, Card, Figure, Flourish, Look, Mood, Picture, Remains, Scene, Staging, Tier, scatter};

/// The share of its figures that a unit has lost by the time that it breaks.
const THINNING: f32 = 0.55;

impl Look for PikeAndShot {
    fn inch(&self) -> f32 {
        1.0
    }

    fn card(&self, field: Field, unit: UnitId) -> Card {
        let level = field.level;
        let numbers: &Numbers = field.resource();
        let troops = field.read(unit);
        let profile = numbers.of(troops);
        let Bonus(bonus) = field.read(unit);
        let is_loaded = field.read::<Ammo>(unit).is_loaded();
        let dice = |plus: i8| {
            let die = if numbers.hit_die() == Die::D6 { "d6" } else { "average" };
            if plus == 0 { die.to_owned() } else { format!("{die}{plus:+}") }
        };
        let volley = match (profile.shoots, is_loaded) {
            (false, _) => "None".to_owned(),
            (true, false) => "Out of ammunition".to_owned(),
            (true, true) => format!("{} to {}, loaded", dice(bonus), level.measure(profile.range)),
        };
        Card {
            kind: match troops {
                Troops::Infantry => "Infantry · pike and musket",
                Troops::Swordsmen => "Swordsmen · sword and buckler",
                Troops::Reiters => "Reiters · armoured pistoleers",
                Troops::Cavalry => "Cavalry · shock horse",
                Troops::Dragoons => "Dragoons · shot on foot",
                Troops::LightHorse => "Light horse",
            }
            .to_owned(),
            arm: match troops {
                Troops::Infantry => Arm::PikeAndShot,
                Troops::Swordsmen => Arm::Foot,
                Troops::Dragoons => Arm::Shot,
                Troops::Reiters | Troops::Cavalry | Troops::LightHorse => Arm::Horse,
            },
            strength: hits_left(field, unit),
            full_strength: numbers.hits_to_eliminate,
            loaded: profile.shoots.then_some(is_loaded),
            rows: vec![
                ("Move", level.measure(profile.pace)),
                ("Shooting", volley),
                ("Melee", dice(profile.melee.saturating_add(bonus))),
            ],
            ..Card::default()
        }
    }

    fn figures(&self, scene: &Scene, unit: UnitId, mood: Mood) -> Vec<Figure> {
        let mut parade = Parade { figures: Vec::new(), mood };
        match scene.field().read(unit) {
            Troops::Infantry => parade.pike_and_shot(),
            Troops::Swordsmen => {
                parade.rank_up(&[Picture::Swordsman1, Picture::Swordsman2], 0.0, [7, 3], [0.52, 0.5], 0.11, 1.25)
            }
            Troops::Dragoons => {
                parade.rank_up(&[Picture::Dragoon1, Picture::Dragoon2], 0.0, [8, 2], [0.46, 0.8], 0.08, 1.25)
            }
            Troops::Reiters => parade.rank_up(
                &[Picture::Reiter1, Picture::Reiter2, Picture::Reiter3],
                0.0,
                [8, 2],
                [0.46, 0.86],
                0.0,
                1.0,
            ),
            Troops::Cavalry => parade.rank_up(
                &[Picture::Cavalier1, Picture::Cavalier2, Picture::Cavalier3],
                0.0,
                [6, 2],
                [0.6, 0.82],
                0.04,
                1.12,
            ),
            Troops::LightHorse => parade.rank_up(
                &[Picture::LightHorseman1, Picture::LightHorseman2],
                0.0,
                [4, 2],
                [0.88, 0.76],
                0.14,
                1.1,
            ),
        }
        parade.figures
    }

    fn staging(&self, scene: &Scene, event: &Event) -> Option<Staging> {
        action::staging(scene, event)
    }

    fn remains(&self, scene: &Scene, event: &Event) -> Vec<Remains> {
        action::remains(scene, event).unwrap_or_default()
    }

    fn flourishes(&self, scene: &Scene, event: &Event) -> Vec<Flourish> {
        action::flourishes(scene, event).unwrap_or_default()
    }
}

struct Parade {
    figures: Vec<Figure>,
    mood: Mood,
}

impl Parade {
    /// A block of `files` by `ranks` centred at `x`. Losses empty it from the rear and loosen what is left.
    fn rank_up(
        &mut self,
        sprites: &[Picture],
        x: f32,
        [files, ranks]: [u32; 2],
        spacing: [f32; 2],
        looseness: f32,
        scale: f32,
    ) {
        let disorder = looseness + 0.012 + 0.07 * self.mood.losses + if self.mood.engaged { 0.03 } else { 0.0 };
        for (rank, file) in (0..ranks).flat_map(|rank| (0..files).map(move |file| (rank, file))) {
            let seed = self.figures.len() as u32 * 4;
            let stray = Vec2::new(scatter(seed), scatter(seed + 1)) * 2.0 - 1.0;
            let place = Vec2::new(file as f32 - (files - 1) as f32 / 2.0, (ranks - 1) as f32 / 2.0 - rank as f32)
                * Vec2::from(spacing);
            let press = if self.mood.engaged { 0.16 } else { 0.08 };
            let exposure = ((ranks - 1 - rank) as f32 + scatter(seed + 2)) / ranks as f32;
            self.figures.push(Figure {
                sprite: sprites[(scatter(seed + 3) * sprites.len() as f32) as usize],
                at: place + Vec2::new(x, press) + stray * disorder,
                angle: stray.y * disorder * 2.0,
                scale: Vec2::splat(scale),
                tier: Tier::Body,
                standing: exposure >= self.mood.losses * THINNING,
            });
        }
    }

    /// A pike block between two sleeves of muskets. The pikes come down as the enemy draws near.
    fn pike_and_shot(&mut self) {
        self.rank_up(&[Picture::Pikeman1, Picture::Pikeman2], 0.0, [4, 4], [0.34, 0.36], 0.0, 1.1);
        let is_levelled = self.mood.alert || self.mood.engaged;
        let (length, lean) = if is_levelled { (1.0, 0.0) } else { (0.62, -0.2) };
        let pike = |man: &Figure| {
            let angle = man.angle * 0.5 + lean;
            let at = man.at + Vec2::from_angle(angle).rotate(Vec2::new(0.1, 0.55 * length));
            Figure { sprite: Picture::Pike, at, angle, scale: Vec2::new(1.5, length), tier: Tier::Aloft, ..*man }
        };
        self.figures.extend(self.figures.iter().map(pike).collect::<Vec<_>>());
        for sleeve in [-1.32, 1.32] {
            self.rank_up(&[Picture::Musketeer1, Picture::Musketeer2], sleeve, [3, 3], [0.37, 0.52], 0.0, 1.1);
        }
        for (sprite, x) in [(Picture::Officer, -0.74), (Picture::Drummer, 0.74)] {
            self.figures.push(Figure {
                sprite,
                at: Vec2::new(x, -0.66),
                angle: 0.0,
                scale: Vec2::ONE,
                tier: Tier::Body,
                standing: true,
            });
        }
    }
}
