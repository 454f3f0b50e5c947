//! The whole window, driven by pointer and keys with no renderer.

mod campaigns;
mod command;
mod dice;
mod generals;
mod gestures;
mod keeping;
mod keyboard;
mod labels;
mod making;
mod monkey;
#[cfg(feature = "server")]
mod online;
mod organising;
mod phone;
mod repeats;
mod rig;
mod screens;
