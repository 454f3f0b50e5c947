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
    pub keys: Keys,
    pub stance: Stance,
}

impl Party {
    pub fn of(book: &dyn Book, recruit: usize, stance: Stance) -> Self {
        let known = book.rulebook().recruits.get(recruit);
        let (name, keys) = known.map(|known| (known.name.clone(), known.keys.clone())).unwrap_or_default();
        Self { recruit, name, keys, stance }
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

    /// The level on a table just big enough for it, and the face that the attack is on; or why there can be none.
    pub fn level(&self, shelf: Shelf) -> Result<(Level, Face), String> {
        // Only the book knows how big the bases are, so the two are first stood far apart and measured.
        let apart = [2500, 7500].map(|north| (Point::from_units(5000.0, north.into()), Bearing::new(0)));
        let roomy = Battle::new(self.read(shelf, Point::from_units(10_000.0, 10_000.0), apart)?.into(), 0)
            .map_err(|error| error.to_string())?;
        let [attacker, defender] = Self::IDS.map(|id| roomy.field().base(id.into()));

        let (defender, from) = (defender.placed(Point::default(), Bearing::new(180)), Bearing::new(180 + self.angle));
        let away = defender.rect().extent(from.direction()) + self.distance + attacker.depth / 2;
        let bases = [attacker.placed(from.direction().times(away), from.turned(180)), defender];
        let corners = || bases.iter().flat_map(|base| base.rect().corners());
        let margin = attacker.width.max(defender.width).0 / 3 + self.book.rulebook().drill_distances[1].0 / 2;
        let extreme = |pick: fn(i64, i64) -> i64| {
            corners().fold(Point::default(), |a, b| Point::new(pick(a.x, b.x), pick(a.y, b.y)))
        };
        let (low, high) =
            (extreme(i64::min) - Point::new(margin, margin), extreme(i64::max) + Point::new(margin, margin));
        let level = self.read(shelf, high - low, bases.map(|Base { at, facing, .. }| (at - low, facing)))?;
        Ok((level, defender.face_toward(bases[0].at)))
    }

    fn read(&self, shelf: Shelf, size: Point, places: [(Point, Bearing); 2]) -> Result<Level, String> {
        let unit = |party: usize| {
            let (id, (at, facing), stance) =
                (Self::IDS[party], places[party], <&str>::from(self.parties[party].stance));
            let mut unit =
                json!({"id": id, "side": id, "name": self.name(party), "at": at, "facing": facing, "stance": stance});
            self.parties[party].keys.iter().for_each(|(key, value)| unit[key] = value.clone());
            unit
        };
        let side = |seat| json!({"id": Self::IDS[self.seat(seat)], "name": self.name(self.seat(seat))});
        let level: Value = json!({
            "format": 1,
            "title": "Drill ground",
            "book": self.book.rulebook().id,
            "turns": TURNS,
            "table": {"width": Length(size.x), "depth": Length(size.y)},
            "side": [side(0), side(1)],
            "unit": [unit(0), unit(1)],
        });
        let text = toml::to_string(&level).map_err(|error| error.to_string())?;
        shelf.level("Drill ground", &text).map_err(|error| error.cause)
    }
}
