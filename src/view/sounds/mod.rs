//! Sounds, which are made as they are first wanted rather than downloaded.

#[cfg(sound)]
mod playing;
mod recipes;
mod synth;

#[cfg(sound)]
pub(super) use playing::plugin;
pub use recipes::Sound;
