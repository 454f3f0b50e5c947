//! What the window opens on.

use std::sync::Arc;

use bevy::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::campaign::Bidding;
use super::club::Show;
use super::notes::Notes;
use crate::battle::{Game, Level, SideId};
use crate::online::Invitation;
use crate::players::Players;

#[cfg(target_arch = "wasm32")]
use {
    super::club::Listing,
    crate::battle::choose,
    crate::campaign,
    crate::files::{Shelf, bundle, link},
};

#[derive(Resource, Default)]
pub enum Launch {
    #[default]
    Title,
    Battle(Box<Game>, Players, Notes),
    /// A level or a battle that someone has sent, perhaps to one of its sides.
    Post(Box<Game>, Players, Option<SideId>),
    /// A battle on a server.
    Online(Invitation),
    Campaign(Bidding),
    /// On a level, with the path that it came from.
    Editor(Option<(Arc<Level>, Option<String>)>),
    /// The list of lessons.
    Club,
    Show(Box<Show>),
    /// The title screen, with what was wrong with the request.
    Complaint(String),
}

/// From the system's randomness, so that nobody can guess it, and small enough to survive JSON in any language.
pub fn fresh_seed() -> u64 {
    getrandom::u64().unwrap_or_default() >> SEED_SHIFT
}

const SEED_SHIFT: u32 = 11;

/// Where new battles get their seeds: the system, or for a test a generator.
#[derive(Resource, Default)]
pub struct Seeds(Option<Xoshiro256PlusPlus>);

impl Seeds {
    pub fn following(seed: u64) -> Self {
        Self(Some(Xoshiro256PlusPlus::seed_from_u64(seed)))
    }

    pub fn draw(&mut self) -> u64 {
        self.0.as_mut().map_or_else(fresh_seed, |generator| generator.next_u64() >> SEED_SHIFT)
    }
}

/// One parameter of the page's address.
#[cfg(target_arch = "wasm32")]
pub(super) fn parameter(name: &str) -> Option<String> {
    web_sys::UrlSearchParams::new_with_str(&web_sys::window()?.location().search().ok()?).ok()?.get(name)
}

#[cfg(target_arch = "wasm32")]
fn seed_of_the_address() -> Result<u64, String> {
    let read = |seed: String| seed.parse().map_err(|_| format!("the seed must be a whole number, not {seed:?}"));
    parameter("seed").map_or(Ok(fresh_seed()), read)
}

#[cfg(target_arch = "wasm32")]
impl Launch {
    pub fn from_address(shelf: Shelf) -> Self {
        let hash = web_sys::window().and_then(|window| window.location().hash().ok()).unwrap_or_default();
        let launch = match (parameter("level"), parameter("show")) {
            _ if let Some(invitation) = Invitation::read(&(super::host::site().unwrap_or_default() + &hash)) => {
                Ok(Self::Online(invitation))
            }
            _ if let Some(fragment) = link::fragment(&hash) => shelf
                .link(&fragment.replace("%20", ""), fresh_seed())
                .map(|post| Self::Post(post.game.into(), Players::recorded(&post.players), post.to)),
            _ if let Some(name) = parameter("campaign") => Self::campaign(shelf, &name),
            (Some(level), _) => Self::battle(shelf, &level),
            (None, Some(lesson)) if lesson.is_empty() => Ok(Self::Club),
            (None, Some(lesson)) => Self::lesson(shelf, &lesson),
            (None, None) => Ok(Self::Title),
        };
        launch.unwrap_or_else(|cause| Self::Complaint(format!("That link does not work: {cause}")))
    }

    /// `?level=NAME&seed=N&players=A,B` does what `serried play` does.
    fn battle(shelf: Shelf, name: &str) -> Result<Self, String> {
        let level = shelf.bundled(name).map_err(|error| error.cause)?;
        let seed = seed_of_the_address()?;
        let players = parameter("players").map_or(Ok(Players::SOLO), |players| players.parse())?;
        Ok(Self::Battle(
            Game::new(level.into(), seed).map_err(|error| error.to_string())?.into(),
            players,
            Notes::fresh(),
        ))
    }

    /// `?campaign=NAME&seed=N&players=A,B` does likewise.
    fn campaign(shelf: Shelf, name: &str) -> Result<Self, String> {
        let text = choose("campaign", name, bundle::CAMPAIGNS.iter().copied())?;
        let players = parameter("players").map(|players| players.parse()).transpose()?;
        let war = campaign::open(shelf, name, text, players.unwrap_or(Players::SOLO), seed_of_the_address()?);
        Ok(Self::Campaign(Bidding::of_file(war.map_err(|error| error.cause)?, false, players)))
    }

    /// `?show=NAME&slide=N` opens a lesson where it had got to.
    fn lesson(shelf: Shelf, name: &str) -> Result<Self, String> {
        let programme = Listing::all(&super::Store::usual());
        let first = choose("lesson", name, programme.iter().map(|listing| listing.name.as_str()).zip(0..))?;
        let mut show = Show::from_programme(shelf, &programme, first, false)?;
        let slide = parameter("slide").and_then(|slide| slide.parse().ok()).unwrap_or(1);
        show.place = slide.clamp(1, show.rehearsal.slides.len()) - 1;
        Ok(Self::Show(show.into()))
    }
}
