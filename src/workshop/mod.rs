//! Making levels: changing the text of one, and drawing one up at random.

mod armies;
mod array;
mod blueprint;
mod commands;
mod consequences;
mod edit;
mod generate;
mod landscape;
mod room;
pub mod rows;
mod terms;

pub use armies::Army;
pub use blueprint::Blueprint;
pub use commands::divide;
pub use edit::{Edit, Part};
pub use generate::{Wish, another_field, blank, generate};
