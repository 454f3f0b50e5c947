//! What every book's units are made of.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::UnitId;
use crate::table::{Bearing, Face, Length, Point};

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Status {
    Active,
    #[default]
    Reserve,
    Eliminated,
    Exited,
}

/// The centre of the base.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Position(pub Point);

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Facing(pub Bearing);

#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Footprint {
    pub width: Length,
    pub depth: Length,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ammo {
    pub shots: u16,
    /// How many of its side's turns must begin before it can shoot again.
    #[serde(default)]
    pub reloading: u8,
}

impl Ammo {
    /// For a book that only asks whether there is any.
    pub fn any(is_loaded: bool) -> Self {
        Self { shots: is_loaded.into(), reloading: 0 }
    }

    pub fn is_loaded(self) -> bool {
        self.shots > 0 && self.reloading == 0
    }
}

#[derive(
    Component,
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::EnumIter,
)]
#[serde(rename_all = "kebab-case")]
pub enum Formation {
    PikeWall,
    Phalanx,
    Tortoise,
    #[default]
    Loose,
    Skirmish,
}

impl Formation {
    /// Shoulder to shoulder, so that it turns only as one body.
    pub fn is_close(self) -> bool {
        matches!(self, Self::PikeWall | Self::Phalanx | Self::Tortoise)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::PikeWall => "Pike wall",
            Self::Phalanx => "Phalanx",
            Self::Tortoise => "Tortoise",
            Self::Loose => "Loose order",
            Self::Skirmish => "Skirmish order",
        }
    }
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cohesion {
    #[default]
    Formed,
    Apart,
    Routed,
}

/// What a unit has done since its side's turn last began.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Acted {
    pub moved: bool,
    pub shot: bool,
}

/// The melees that a unit is in.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contacts {
    pub engaged: SmallVec<[Contact; 2]>,
    /// The side of the base that counts as its front: another only after turning to face without room.
    pub front: Face,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contact {
    pub enemy: UnitId,
    /// Which of this unit's faces the enemy is on.
    pub face: Face,
}

impl Contacts {
    pub fn enemy_on(&self, face: Face) -> Option<UnitId> {
        self.engaged.iter().find(|contact| contact.face == face).map(|contact| contact.enemy)
    }

    /// The side of the base that counts as `face`.
    pub fn side_for(&self, face: Face) -> Face {
        face.seen_from(Face::Front.seen_from(self.front))
    }

    pub fn face_of(&self, enemy: UnitId) -> Option<Face> {
        self.engaged.iter().find(|contact| contact.enemy == enemy).map(|contact| contact.face)
    }
}
