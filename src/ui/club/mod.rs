//! Club night: choosing lessons, and showing them to a room.

mod ballots;
mod bands;
mod clicker;
mod door;
mod evening;
mod framing;
mod lectern;
mod pointers;
mod presenter;
mod programme;
mod show;
mod take_over;

use bevy::prelude::*;

pub use evening::{Evening, Link, RoomPrompt};
pub use programme::Listing;
pub use show::{Prompt, Show};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((programme::plugin, show::plugin, presenter::plugin, take_over::plugin))
        .add_plugins((evening::plugin, lectern::plugin));
}
