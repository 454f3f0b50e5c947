//! Serried, a miniatures wargame about formations.
//!
//! This library exists for the `serried` binary and its tests. It is not an API, and any item may change in any
//! release: what is promised is the command line and the file formats in `docs/`.
#![doc(hidden)]

// Each module imports only from those above it.
pub mod table;

pub mod battle;

pub mod files;

pub mod workshop;

pub mod players;

pub mod referee;

pub mod lab;

pub mod lesson;

pub mod campaign;

pub mod print;

pub mod online;

#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
pub mod server;

#[cfg(feature = "gui")]
pub mod view;

#[cfg(feature = "gui")]
pub mod ui;

pub mod books;

#[cfg(not(target_arch = "wasm32"))]
pub mod cli;
