//! What only the desktop or the page can do for the game.

#[cfg_attr(target_arch = "wasm32", path = "page.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
mod platform;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
pub use platform::site;

use super::inbox::Postbox;
use super::input::overlay::Overlay;

/// What comes of each errand is posted, since it may take a while, and the player is told only what is so.
pub trait Platform: Send + Sync {
    /// Starts posting what comes unasked.
    fn listen(&self, _: &Postbox) {}
    fn take(&self, _: &FileDragAndDrop, _: &Postbox) {}
    fn pick_file(&self, postbox: &Postbox);
    /// Over `path`, or else wherever the player says.
    fn save_file(&self, name: &str, path: Option<&str>, text: String, postbox: &Postbox);
    fn copy(&self, link: &str, postbox: &Postbox);
    /// Follows the link on the clipboard.
    fn paste(&self, _: &Postbox) {}
    fn print(&self, name: &str, page: &str, postbox: &Postbox);
    fn fill_screen(&self, _: &mut Window, _fill: bool) {}
    /// Keeps a lesson's name and slide where a reload finds them.
    fn bookmark(&self, _place: Option<(&str, usize)>) {}
    /// There is work to keep, and perhaps some that could not be stored.
    fn guard_work(&self, _is_unsaved: bool) {}
    /// Lays controls of its own over the canvas, in place of the last.
    fn overlay(&self, _: &[Overlay]) {}
    /// Whether a finger is likelier than a mouse, until either has been seen.
    fn has_touch_screen(&self) -> bool {
        false
    }
}

#[derive(Resource, Deref)]
pub struct Surroundings(pub Box<dyn Platform>);

impl Surroundings {
    /// The desktop, or the page.
    pub fn usual() -> Self {
        Self(Box::new(platform::usual()))
    }
}

#[derive(SystemParam)]
pub struct Host<'w> {
    pub platform: Res<'w, Surroundings>,
    pub postbox: Res<'w, Postbox>,
}

const COPIED: &str = "The link is copied. Paste it into a message.";
