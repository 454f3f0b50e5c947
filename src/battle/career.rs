//! How a book's units carry their losses and their experience from one battle to the next.

use super::{Field, Keys, UnitId};

/// Each method is given a battle that has not begun, in which `unit` stands as it was before these ranks and losses.
pub trait Career: Sync {
    fn ladder(&self) -> &'static Ladder;

    /// Its [boxes](super::Book::boxes) once it has risen by so many ranks.
    fn whole(&self, field: Field, unit: UnitId, _ranks: u8) -> u32 {
        field.book().boxes(field, unit)
    }

    /// What it is and how it fights, in a line, for one who has to choose between units.
    fn summary(&self, _: Field, _: UnitId) -> String {
        String::new()
    }

    /// The keys that are to take the place of its own.
    fn seasoned(&self, field: Field, unit: UnitId, seasoning: Seasoning) -> Keys;
}

pub struct Ladder {
    /// Each rank's name, and the experience that earns it. The first needs none.
    pub ranks: &'static [(&'static str, u16)],
    /// What each rank after the first gives.
    pub reward: &'static str,
    /// What a unit's boxes stand for.
    pub boxes: &'static str,
    /// What a supply does for it, as a button would say.
    pub remedy: &'static str,
}

/// What service has done to a unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seasoning {
    pub ranks: u8,
    /// In boxes. It always has one left.
    pub losses: u32,
}

impl Ladder {
    /// How many ranks above the first.
    pub fn rank(&self, experience: u16) -> u8 {
        self.ranks.iter().rposition(|&(_, needed)| experience >= needed).unwrap_or(0) as u8
    }

    pub fn title(&self, experience: u16) -> &'static str {
        self.ranks.get(usize::from(self.rank(experience))).map_or("", |&(name, _)| name)
    }

    /// The next rank, and the experience that earns it.
    pub fn next(&self, experience: u16) -> Option<(&'static str, u16)> {
        self.ranks.iter().copied().find(|&(_, needed)| needed > experience)
    }
}

/// For a book whose units come to every battle as they came to the first.
pub struct Unchanging;

impl Career for Unchanging {
    fn ladder(&self) -> &'static Ladder {
        &Ladder { ranks: &[("Serving", 0)], reward: "nothing", boxes: "strength", remedy: "Rebuild" }
    }

    fn seasoned(&self, _: Field, _: UnitId, _: Seasoning) -> Keys {
        Keys::new()
    }
}
