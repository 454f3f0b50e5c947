//! Two units and an angle, written out as a level: the question that the Drill ground asks.

use serde_json::{Value, json};

use crate::battle::{Battle, Book, Keys, Level, Stance};
use crate::files::Shelf;
use crate::table::{Base, Bearing, Face, Length, Point};

const TURNS: u16 = 40;

#[derive(Clone)]
pub struct Duel {
    pub book: &'static dyn Book,
    /// The attacker, then the defender.
    pub parties: [Party; 2],
    /// Degrees round from the defender's front to where the attack comes from.
    pub angle: i32,
    /// Between the two bases.
    pub distance: Length,
    pub defender_moves_first: bool,
}

#[derive(Clone, PartialEq)]
pub struct Party {
    /// Which of the book's recruits it began as.
    pub recruit: usize,
    pub name: String,
    /// In a book of single creatures, how many of it stand in a row.
    pub abreast: Option<u8>,
    pub keys: Keys,
    pub stance: Stance,
}

impl Party {
    pub fn of(book: &dyn Book, recruit: usize, stance: Stance) -> Self {
        let known = book.rulebook().recruits.get(recruit);
        let (name, keys) = known.map(|known| (known.name.clone(), known.keys.clone())).unwrap_or_default();
        let abreast = book.rulebook().single_creatures.then(|| known.and_then(|known| known.abreast).unwrap_or(1));
        Self { recruit, name, abreast, keys, stance }
    }
}

impl Duel {
    pub const IDS: [&str; 2] = ["attacker", "defender"];

    /// A book's first recruit attacking its second, head on.
    pub fn of(book: &'static dyn Book) -> Self {
        let parties = [Party::of(book, 0, Stance::Advance), Party::of(book, 1, Stance::Hold)];
        Self { book, parties, angle: 0, distance: book.rulebook().drill_distances[1], defender_moves_first: false }
    }

    pub fn name(&self, party: usize) -> String {
        let name = |party: usize| self.parties[party].name.as_str();
        if name(0) == name(1) {
            format!("{} {}", ["Attacking", "Defending"][party], name(party))
        } else {
            name(party).to_owned()
        }
    }

    /// Which side of the level a party is.
    pub fn seat(&self, party: usize) -> usize {
        party ^ usize::from(self.defender_moves_first)
    }

    /// The level on a table just big enough for it and for what may come of it, and the face that the attack is on; or why there can be none.
    pub fn level(&self, shelf: Shelf) -> Result<(Level, Face), String> {
        // Only the book knows how big the bases are, so the two are first stood far apart and measured.
        let apart = [250, 750].map(|north| vec![(Point::from_units(500.0, north.into()), Bearing::new(0))]);
        let unchecked = shelf.unchecked_level("Drill ground", &self.write(Point::from_units(1000.0, 1000.0), apart)?);
        let roomy =
            Battle::new(unchecked.map_err(|error| error.cause)?.into(), 0).map_err(|error| error.to_string())?;
        let [attacker, defender] = Self::IDS.map(|id| roomy.field().base(id.into()));

        let defender = defender.placed(Point::default(), Bearing::new(180));
        let from = Bearing::new(180 + self.angle);
        let defenders = self.row(1, defender);
        let extent = defenders
            .iter()
            .map(|base| Length(from.direction().measure(base.at)) + base.rect().extent(from.direction()))
            .max();
        let away = extent.unwrap_or_default() + self.distance + attacker.depth / 2;
        let attacker = attacker.placed(from.direction().times(away), from.turned(180));
        let rows = [self.row(0, attacker), defenders];

        let corners = || rows.iter().flatten().flat_map(|base| base.rect().corners());
        let margin = attacker.width.max(defender.width).0 / 3 + self.book.rulebook().drill_distances[1].0 / 2;
        let margin = margin.max(self.book.rulebook().drill_margin.0);
        let margin = self.book.surface().margin(Length(margin)).0;
        let extreme = |pick: fn(i64, i64) -> i64| {
            corners().fold(Point::default(), |a, b| Point::new(pick(a.x, b.x), pick(a.y, b.y)))
        };
        let low = extreme(i64::min) - Point::new(margin, margin);
        let high = extreme(i64::max) + Point::new(margin, margin);
        let text =
            self.write(high - low, rows.map(|row| row.iter().map(|base| (base.at - low, base.facing)).collect()))?;
        Ok((shelf.level("Drill ground", &text).map_err(|error| error.cause)?, defender.face_toward(attacker.at)))
    }

    /// A party's bases: its one unit, or on squares a row of them along the nearest line of the grid.
    fn row(&self, party: usize, middle: Base) -> Vec<Base> {
        let Some(count) = self.parties[party].abreast.map(i64::from) else { return vec![middle] };
        let facing = Bearing::new((middle.facing.degrees() + 45) / 90 * 90);
        let first = self.book.surface().snapped(middle.placed(middle.at, facing));
        let place =
            |index: i64| first.placed(first.rect().world(first.width * (index - count / 2), Length::ZERO), facing);
        (0..count).map(place).collect()
    }

    fn write(&self, size: Point, places: [Vec<(Point, Bearing)>; 2]) -> Result<String, String> {
        let unit = |party: usize, index: usize| {
            let side = Self::IDS[party];
            let (at, facing) = places[party][index];
            let stance = <&str>::from(self.parties[party].stance);
            let id = if index == 0 { side.to_owned() } else { format!("{side}-{}", index + 1) };
            let name = if places[party].len() > 1 {
                format!("{} {}", self.parties[party].name, index + 1)
            } else {
                self.name(party)
            };
            let mut unit = json!({"id": id, "side": side, "name": name, "at": at, "facing": facing, "stance": stance});
            for (key, value) in self.parties[party].keys.iter() {
                unit[key] = value.clone();
            }
            unit
        };
        let units: Value =
            (0..2).flat_map(|party| (0..places[party].len()).map(move |index| unit(party, index))).collect();
        let side = |seat| json!({"id": Self::IDS[self.seat(seat)], "name": self.name(self.seat(seat))});
        let level: Value = json!({
            "format": 1,
            "title": "Drill ground",
            "book": self.book.rulebook().id,
            "turns": TURNS,
            "table": {"width": Length(size.x), "depth": Length(size.y)},
            "side": [side(0), side(1)],
            "unit": units,
        });
        toml::to_string(&level).map_err(|error| error.to_string())
    }
}
