//! What the window opens on.

use bevy::prelude::*;
use web_time::{SystemTime, UNIX_EPOCH};

use crate::battle::Game;
use crate::players::Players;

#[derive(Resource, Default)]
pub enum Launch {
    #[default]
    Title,
    Battle(Box<Game>, Players),
    /// The title screen, with what was wrong with the request.
    Complaint(String),
}

/// Small enough to read out, and to survive JSON in any language.
pub fn fresh_seed() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| (time.as_millis() % 1_000_000_000) as u64)
}

/// One parameter of the page's address.
#[cfg(target_arch = "wasm32")]
pub(super) fn parameter(name: &str) -> Option<String> {
    web_sys::UrlSearchParams::new_with_str(&web_sys::window()?.location().search().ok()?).ok()?.get(name)
}

#[cfg(target_arch = "wasm32")]
impl Launch {
    /// `?level=NAME&seed=N&players=A,B` does what `serried play` does.
    pub fn from_address(shelf: crate::files::Shelf) -> Self {
        let Some(name) = parameter("level") else { return Self::Title };
        let battle = || -> Result<Self, String> {
            let level = shelf.bundled(&name).map_err(|error| error.cause)?;
            let read_seed =
                |seed: String| seed.parse().map_err(|_| format!("the seed must be a whole number, not {seed:?}"));
            let seed = parameter("seed").map_or(Ok(fresh_seed()), read_seed)?;
            let players = parameter("players").map_or(Ok(Players::SOLO), |players| players.parse())?;
            Ok(Self::Battle(Game::new(level.into(), seed).map_err(|error| error.to_string())?.into(), players))
        };
        battle().unwrap_or_else(|cause| Self::Complaint(format!("That link does not work: {cause}")))
    }
}
