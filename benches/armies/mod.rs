//! A level of any size for each book: two even lines, face to face, on a table as wide as they need.

use std::fmt::Write;

/// Any more form a second line, since a table has a limit.
const MOST_ABREAST: u32 = 150;

pub struct Lines {
    pub book: &'static str,
    /// From one unit to the next, and from one line to the other.
    pitch: u32,
    gap: u32,
    /// Added to every place, to put it in the middle of a square.
    nudge: f64,
    /// The keys of the three kinds of unit, which alternate.
    kinds: [&'static str; 3],
}

pub const LINES: [Lines; 5] = [
    Lines {
        book: "pike-and-shot",
        pitch: 5,
        gap: 14,
        nudge: 0.0,
        kinds: ["type = 'infantry'", "type = 'cavalry'", "type = 'reiters'"],
    },
    Lines {
        book: "formations",
        pitch: 50,
        gap: 150,
        nudge: 0.0,
        kinds: [
            "figures = 20\nranks = 4\narmour = 'chain'\nweapon = 'long-sword'",
            "figures = 20\nranks = 2\nformation = 'phalanx'\nshield = 'medium'",
            "figures = 12\nranks = 2\nmissile = 'long-bow'",
        ],
    },
    Lines {
        book: "battle-lines",
        pitch: 60,
        gap: 150,
        nudge: 0.0,
        kinds: [
            "type = 'human'\nfigures = 16\nranks = 2",
            "type = 'orc'\nfigures = 16\nranks = 2",
            "type = 'dwarf'\nfigures = 16\nranks = 2",
        ],
    },
    Lines {
        book: "divisions",
        pitch: 8,
        gap: 14,
        nudge: 0.0,
        kinds: ["type = 'foot'", "type = 'horse'", "type = 'archers'"],
    },
    Lines {
        book: "shield-wall",
        pitch: 5,
        gap: 30,
        nudge: 2.5,
        kinds: ["type = 'guard'", "type = 'hobgoblin'", "type = 'orc'"],
    },
];

impl Lines {
    /// The level's text, with so many units in all.
    pub fn level(&self, units: u32) -> String {
        let Self { book, pitch, gap, nudge, kinds } = *self;
        let margin = 4 * pitch;
        let width = (units / 2).min(MOST_ABREAST) * pitch + 2 * margin;
        let depth = gap + 2 * margin;
        let mut text = format!("format = 1\ntitle = 'Two lines'\nbook = '{book}'\nturns = 6\n");
        _ = writeln!(
            text,
            "table = {{ width = {width}, depth = {depth} }}\nside = [{{ id = 'red' }}, {{ id = 'blue' }}]"
        );
        for (side, north, facing) in [("red", margin, 0), ("blue", margin + gap, 180)] {
            for (number, keys) in (0..units / 2).zip(kinds.iter().cycle()) {
                let behind = number / MOST_ABREAST * pitch;
                let north = if facing == 0 { north - behind } else { north + behind };
                let at = [margin + number % MOST_ABREAST * pitch, north].map(|length| f64::from(length) + nudge);
                _ = writeln!(
                    text,
                    "[[unit]]\nid = '{side}{number}'\nside = '{side}'\nat = {at:?}\nfacing = {facing}\n{keys}"
                );
            }
        }
        text
    }
}
