//! Names that are as cheap as numbers to copy, and that read as themselves in every file.

use std::fmt;

use bevy_ecs::intern::{Interned, Interner};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

static NAMES: Interner<str> = Interner::new();

macro_rules! written_as_text {
    ($($name:ident),*) => {$(
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.pad(self.as_str())
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.as_str())
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer).map(|text| Self::from(text.as_str()))
            }
        }
    )*};
}

written_as_text!(UnitId, SideId, RuleId, Phase, Spell, Stand, Feat);

/// Text that lasts as long as the program, stored once however often it is asked for.
pub(super) fn lasting(text: &str) -> &'static str {
    NAMES.intern(text).0
}

/// Names that a level makes up, compared by address.
macro_rules! interned {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(Interned<str>);

        impl $name {
            pub fn as_str(self) -> &'static str {
                self.0.0
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self(NAMES.intern(text))
            }
        }
    )*};
}

interned!(
    /// A unit's `id` in its level. It outlives any `Entity`.
    UnitId,
    /// A side's `id` in its level.
    SideId
);

/// Names that a book declares as constants, and that a record may also hold.
macro_rules! declared {
    ($($(#[$attribute:meta])* $name:ident),*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub struct $name(pub &'static str);

        impl $name {
            pub fn as_str(self) -> &'static str {
                self.0
            }
        }

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self(lasting(text))
            }
        }
    )*};
}

declared!(
    /// What refusals, factors, events and the rule reference all call a rule, such as `table.arc`.
    RuleId,
    /// A spell's name in an order.
    Spell,
    /// A kind of stand in an order.
    Stand,
    /// Something that one creature does, or that befalls it.
    Feat,
    /// A phase of the turn, and the label of the schedule that plays it.
    #[derive(ScheduleLabel)]
    Phase
);

impl Phase {
    /// Before anything has happened. Only the `begin` order is taken.
    pub const MUSTER: Self = Self("muster");
    pub const DEPLOY: Self = Self("deploy");
    pub const MOVE: Self = Self("move");
    pub const SHOOT: Self = Self("shoot");
    pub const MELEE: Self = Self("melee");
    pub const COHESION: Self = Self("cohesion");
}
