//! The things that one creature does, or that befall it, as orders and events name them.

use crate::battle::Word;
use crate::word;

word! { const Feat }

impl Feat {
    /// Those that an `act` order may name.
    pub const ACTIONS: [Word; 7] = [
        Self::STAND.0,
        Self::RAISE.0,
        Self::SECOND_ACTION.0,
        Self::SECOND_WIND.0,
        Self::DODGE.0,
        Self::DISENGAGE.0,
        Self::DASH.0,
    ];

    pub const DASH: Self = Self::new("dash");
    pub const DISENGAGE: Self = Self::new("disengage");
    pub const DODGE: Self = Self::new("dodge");
    pub const STAND: Self = Self::new("stand");
    pub const SECOND_WIND: Self = Self::new("second-wind");
    pub const SECOND_ACTION: Self = Self::new("second-action");
    pub const RAISE: Self = Self::new("hoist");
    pub const BEGIN_TURN: Self = Self::new("begin-turn");
    pub const RUSH: Self = Self::new("rush");
    pub const LEAVE: Self = Self::new("leave");
    pub const LEAD_DASH: Self = Self::new("lead-dash");
    pub const KEEP_UP: Self = Self::new("keep-up");
    pub const LOWER: Self = Self::new("lower");
    pub const PROTECT: Self = Self::new("protection");
    pub const INTERCEPT: Self = Self::new("interception");
    pub const FALL: Self = Self::new("fall");
    pub const FEAR: Self = Self::new("fear");
    pub const COLLAPSE: Self = Self::new("collapse");
}
