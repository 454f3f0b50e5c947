//! Dice and a bonus, written as `2d8+4`.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::IntoEnumIterator;

use super::Die;

const MOST_DICE: u8 = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Pool {
    pub count: u8,
    pub die: Die,
    pub plus: i8,
}

impl Pool {
    pub const fn new(count: u8, die: Die, plus: i8) -> Self {
        Self { count, die, plus }
    }

    pub fn mean(self) -> f64 {
        f64::from(self.count) * self.die.mean() + f64::from(self.plus)
    }
}

impl Default for Pool {
    fn default() -> Self {
        Self::new(1, Die::D6, 0)
    }
}

impl FromStr for Pool {
    type Err = String;

    /// A bare number is that much, with no dice.
    fn from_str(text: &str) -> Result<Self, String> {
        let plain: String = text.to_lowercase().split_whitespace().collect();
        let read = || {
            let Some((count, rest)) = plain.split_once('d') else {
                return Some(Self::new(0, Die::D6, plain.parse().ok()?));
            };
            let (sides, plus) = rest.find(['+', '-']).map_or((rest, "0"), |sign| rest.split_at(sign));
            let count = if count.is_empty() { 1 } else { count.parse().ok().filter(|&count| count <= MOST_DICE)? };
            Some(Self::new(count, Die::iter().find(|die| die.to_string() == format!("d{sides}"))?, plus.parse().ok()?))
        };
        read().ok_or_else(|| format!("up to {MOST_DICE} of a d4, d6, d8, d10, d12 or d20, such as \"2d8+4\""))
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self { count: 0, plus, .. } => return write!(f, "{plus}"),
            Self { count: 1, die, .. } => write!(f, "{die}"),
            Self { count, die, .. } => write!(f, "{count}{die}"),
        }?;
        if self.plus == 0 { Ok(()) } else { write!(f, "{:+}", self.plus) }
    }
}

impl TryFrom<String> for Pool {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Pool> for String {
    fn from(pool: Pool) -> Self {
        pool.to_string()
    }
}
