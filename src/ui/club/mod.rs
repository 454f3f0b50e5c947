//! Club night: choosing lessons, and showing them to a room.

mod bands;
mod clicker;
mod framing;
mod pointers;
mod presenter;
mod programme;
mod show;
mod take_over;

use bevy::prelude::*;

pub use programme::Listing;
pub use show::{Prompt, Show};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((programme::plugin, show::plugin, presenter::plugin, take_over::plugin));
}
