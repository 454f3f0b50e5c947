//! Playing together, without a socket: seats, clocks, rooms and links.

mod addresses;
mod bouts;
pub mod rooms;

use serde_json::{Value, json};

use crate::harness::level_text;

/// Two commands a side, of one unit each. `r1` can shoot at `b1`, and nobody else at anyone.
pub fn wings() -> Value {
    let units = [
        "r1 infantry 10 10 0 command = 'west'",
        "r2 infantry 30 4 0 command = 'east'",
        "b1 infantry 10 20 180 command = 'hill'",
        "b2 infantry 30 32 180 command = 'wood'",
    ];
    let commands = [("west", "red"), ("east", "red"), ("hill", "blue"), ("wood", "blue")];
    let commands = commands.map(|(id, side)| format!("[[command]]\nid = {id:?}\nside = {side:?}\n")).concat();
    json!({"text": level_text("", &units, "") + &commands})
}
