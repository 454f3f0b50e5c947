//! The whole window, driven by pointer and keys with no renderer.

mod dice;
mod gestures;
mod keeping;
mod making;
mod monkey;
mod repeats;
mod rig;
mod screens;
