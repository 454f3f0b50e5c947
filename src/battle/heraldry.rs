//! How a level says that it should look: colours, flags and the cloth. No rule reads any of it.

use std::fmt;
use std::str::FromStr;

use super::choose;

/// Red, green and blue, as a web page gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const RED: Self = Self([0xc4, 0x34, 0x2b]);
    pub const BLUE: Self = Self([0x33, 0x68, 0xc6]);

    /// Those that a level may give by name, and that the editor offers.
    pub const NAMED: [(&str, Self); 12] = [
        ("red", Self::RED),
        ("crimson", Self([0x8e, 0x1b, 0x2e])),
        ("orange", Self([0xe8, 0x8a, 0x24])),
        ("yellow", Self([0xec, 0xc8, 0x3c])),
        ("green", Self([0x1c, 0x5e, 0x38])),
        ("teal", Self([0x1c, 0x8c, 0x94])),
        ("blue", Self::BLUE),
        ("navy", Self([0x20, 0x34, 0x74])),
        ("purple", Self([0x6c, 0x34, 0x94])),
        ("brown", Self([0x6e, 0x46, 0x28])),
        ("black", Self([0x2a, 0x28, 0x2c])),
        ("white", Self([0xec, 0xe6, 0xd6])),
    ];

    /// The name of the nearest named colour.
    pub fn name(self) -> &'static str {
        let nearest = Self::NAMED.into_iter().min_by_key(|&(_, named)| self.difference(named));
        nearest.map_or("", |(name, _)| name)
    }

    fn difference(self, other: Self) -> u32 {
        self.0.into_iter().zip(other.0).map(|(ours, theirs)| u32::from(ours.abs_diff(theirs)).pow(2)).sum()
    }

    /// What two sides wear. One that has not chosen takes red or blue, whichever is less like the other's choice.
    pub fn of_sides(chosen: [Option<Self>; 2]) -> [Self; 2] {
        let against = |other: Self| {
            if other.difference(Self::RED) <= other.difference(Self::BLUE) { Self::BLUE } else { Self::RED }
        };
        match chosen {
            [Some(first), Some(second)] => [first, second],
            [Some(first), None] => [first, against(first)],
            [None, Some(second)] => [against(second), second],
            [None, None] => [Self::RED, Self::BLUE],
        }
    }
}

impl FromStr for Colour {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let text = text.trim();
        let digits: Option<Vec<_>> = text.trim_start_matches('#').chars().map(|digit| digit.to_digit(16)).collect();
        let channels = match digits.as_deref() {
            Some(&[r, g, b]) => [r, g, b].map(|digit| digit * 17),
            Some(&[r1, r2, g1, g2, b1, b2]) => [r1 * 16 + r2, g1 * 16 + g2, b1 * 16 + b2],
            _ if text.starts_with('#') => {
                let shown: String = text.chars().take(80).collect();
                return Err(format!("unknown colour {shown:?}; after the # go six hex digits, as in \"#b0202a\""));
            }
            _ => return choose("colour", text, Self::NAMED),
        };
        Ok(Self(channels.map(|channel| channel as u8)))
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some((name, _)) = Self::NAMED.iter().find(|(_, named)| named == self) {
            return f.write_str(name);
        }
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Flag {
    Cross,
    Saltire,
    Stripes,
    Chevron,
    Quarters,
    Crown,
    Lion,
    Dragon,
    Raven,
    Lily,
    Crescent,
    Eagle,
    Vexillum,
    Sun,
    Boar,
    Horsetail,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Cloth {
    #[default]
    Meadow,
    Dry,
    Desert,
    Moor,
    Snow,
}

/// Which names are written on the table. A unit that is pointed at, selected or spoken of always has its own.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::EnumIter,
    strum::IntoStaticStr,
    serde::Serialize,
    serde::Deserialize,
)]
#[strum(serialize_all = "kebab-case")]
#[serde(rename_all = "kebab-case")]
pub enum Labels {
    /// Wherever there is room.
    #[default]
    Automatic,
    All,
    None,
}
