//! What only the desktop or the page can do for the game.

#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
mod own_server;
#[cfg_attr(target_arch = "wasm32", path = "page.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
mod platform;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
pub use own_server::OwnServer;
pub use platform::site;

use super::inbox::Postbox;
use super::input::overlay::Overlay;
use crate::files::Shelf;
use crate::online::Site;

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
    /// The same for a battle online: its server, and what follows that in its address.
    fn mark_battle(&self, _place: Option<(&Site, &str)>) {}
    fn may_call(&self, _: &Site) -> bool {
        true
    }
    /// None where there can be no server inside the program.
    fn own_server(&self) -> Option<&dyn Serving> {
        None
    }
    /// There is work to keep, and perhaps some that could not be stored.
    fn guard_work(&self, _is_unsaved: bool) {}
    /// Lays controls of its own over the canvas, in place of the last.
    fn overlay(&self, _: &[Overlay]) {}
    /// Whether a finger is likelier than a mouse, until either has been seen.
    fn has_touch_screen(&self) -> bool {
        false
    }
}

/// A server for the local network, inside this program.
pub trait Serving {
    /// One that is running already is left so.
    fn start(&self, shelf: Shelf) -> Result<Site, String>;
    /// Where it is, while it runs.
    fn site(&self) -> Option<Site>;
    fn stop(&self);
}

#[derive(Resource, Deref)]
pub struct Surroundings(pub Box<dyn Platform>);

impl Surroundings {
    /// The desktop, or the page.
    pub fn usual() -> Self {
        Self(Box::new(platform::usual()))
    }

    pub fn can_serve(&self) -> bool {
        self.own_server().is_some()
    }

    pub fn serve(&self, shelf: Shelf) -> Result<Site, String> {
        self.own_server().ok_or("This build cannot be a server.")?.start(shelf)
    }

    pub fn serving(&self) -> Option<Site> {
        self.own_server()?.site()
    }

    pub fn stop_serving(&self) {
        if let Some(server) = self.own_server() {
            server.stop();
        }
    }
}

#[derive(SystemParam)]
pub struct Host<'w> {
    pub platform: Res<'w, Surroundings>,
    pub postbox: Res<'w, Postbox>,
}
