//! What only the desktop or the page can do for the game. Each method that can has something to tell the player.

#[cfg_attr(target_arch = "wasm32", path = "page.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
mod platform;

pub use platform::Host;
