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

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ammo {
    Loaded,
    #[default]
    Empty,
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

    pub fn face_of(&self, enemy: UnitId) -> Option<Face> {
        self.engaged.iter().find(|contact| contact.enemy == enemy).map(|contact| contact.face)
    }
}
