//! What the window remembers about a battle, and keeps in its record beside the steps.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::standing::StandingOrders;
use crate::battle::{Keys, SideId, add_keys};
use crate::players::Memory;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct Notes {
    /// The level's hints that have been read.
    pub hints_read: Vec<usize>,
    /// How many steps were played elsewhere, and cannot be undone here.
    pub received: usize,
    /// In a battle by post, the side of whoever holds this copy.
    pub side: Option<SideId>,
    /// It is a file on its way to someone else, who must not know the dice to come.
    pub is_posted: bool,
    /// Nobody has given an order since it was begun, or saved under a name, so nothing is lost with it.
    pub is_spare: bool,
    /// What has been written toward a lesson, by the step that each moment ends on.
    pub captions: BTreeMap<String, String>,
    pub marches: StandingOrders,
    /// What the computer had in mind, until the referee takes it up.
    #[serde(skip)]
    pub memory: Box<Memory>,
}

impl Notes {
    /// Those of a battle that nobody has played in yet.
    pub fn fresh() -> Self {
        Self { is_spare: true, ..Self::default() }
    }

    /// Notes are no part of the battle, so any that cannot be read are done without.
    pub fn read(keys: &Keys) -> Self {
        Self { memory: Memory::read(keys).into(), ..Self::deserialize(keys).unwrap_or_default() }
    }

    /// Only those that say something.
    pub fn write(&self) -> Keys {
        let mut keys = Keys::new();
        let mut blank = Keys::new();
        add_keys(&mut keys, self);
        add_keys(&mut blank, &Self::default());
        keys.retain(|key, value| blank.get(key) != Some(value));
        keys
    }
}
