//! Who sits where, and whom the battle waits for. Everyone may know all of it.

use serde::{Deserialize, Serialize};

use super::Seconds;
use crate::battle::{Grouping, Level, narrate};
use crate::players::{Player, Players};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Lineup {
    pub seats: Vec<Seat>,
    /// Seconds for a turn.
    pub clock: Option<u32>,
    /// When the computer will stand in for those who are awaited.
    pub deadline: Option<Seconds>,
    /// The id of the battle that follows this one.
    pub rematch: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub campaign: Option<CampaignNews>,
}

/// Of the campaign that a battle is part of.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct CampaignNews {
    pub title: String,
    /// The armies have gone to camp, so the battle's result is final.
    pub is_in_camp: bool,
    /// Whether each seat has given its orders for the next battle.
    pub ready: [bool; 2],
    pub is_over: bool,
}

/// A side, or one command of a side.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Seat {
    pub id: String,
    pub title: String,
    /// 0 for the side that moves first.
    pub side: usize,
    /// Its place in the side's order of battle, if the side is shared.
    pub command: Option<usize>,
    pub player: Player,
    /// Whoever has taken it. It is empty for one who has given orders and no name.
    pub name: Option<String>,
    pub has_ended: bool,
    /// Its time has run out, and the computer has it for the rest of the turn.
    pub is_late: bool,
    pub is_awaited: bool,
    pub may_undo: bool,
    pub may_redo: bool,
}

impl Lineup {
    /// Every seat of a level, each for a person. A book of single creatures has one initiative, so is never divided.
    pub fn of(level: &Level, by_commands: bool) -> Self {
        let mut lineup = Self::default();
        for (place, side) in level.sides.iter().enumerate() {
            let commands = level.order_of_battle(side.id);
            if !by_commands || level.book.rulebook().single_creatures {
                lineup.add(side.id.to_string(), &side.name, place, None);
                continue;
            }
            for (index, command) in commands.iter().enumerate() {
                let wing = command.units.first().and_then(|&unit| level.wing_of(level.unit(unit)?));
                let id = match wing {
                    Some(wing) => wing.id.clone(),
                    None if commands.len() == 1 => side.id.to_string(),
                    None => format!("{}-{}", side.id, command.name.to_lowercase().replace(' ', "-")),
                };
                lineup.add(id, &command.name, place, Some(index).filter(|_| commands.len() > 1));
            }
        }
        lineup
    }

    fn add(&mut self, mut id: String, title: &str, side: usize, command: Option<usize>) {
        while self.seats.iter().any(|seat| seat.id == id) {
            id += "-2";
        }
        self.seats.push(Seat {
            id,
            title: title.to_owned(),
            side,
            command,
            player: Player::Human,
            name: None,
            has_ended: false,
            is_late: false,
            is_awaited: false,
            may_undo: false,
            may_redo: false,
        });
    }

    /// A side is the computer's when no person leads any of it.
    pub(super) fn players(&self) -> Players {
        Players([0, 1].map(|side| {
            let mut seats = self.seats.iter().filter(|seat| seat.side == side);
            if seats.clone().any(Seat::is_a_persons) {
                return Player::Human;
            }
            seats.find(|seat| seat.player != Player::Human).map_or(Player::NORMAL, |seat| seat.player)
        }))
    }

    /// Whether a seat is the first of its side's that is for a person, and so speaks for the whole army.
    pub fn is_senior(&self, place: usize) -> bool {
        let side = self.seats.get(place).map(|seat| seat.side);
        self.seats.iter().position(|seat| Some(seat.side) == side && seat.player == Player::Human) == Some(place)
    }

    /// "Ann and Left wing", or nothing while the computer thinks.
    pub fn awaited(&self) -> Option<String> {
        let names: Vec<_> = self.seats.iter().filter(|seat| seat.is_awaited).map(Seat::who).collect();
        (!names.is_empty()).then(|| narrate::listed(names))
    }

    /// The same people for another battle, each on the other side unless commands make that impossible.
    /// With it comes the old place of each seat's holder.
    pub fn for_a_rematch(&self, level: &Level) -> (Self, Vec<usize>) {
        let is_shared = self.seats.iter().any(|seat| seat.command.is_some());
        let mut places: Vec<_> = (0..self.seats.len()).collect();
        if !is_shared {
            places.reverse();
        }
        let mut lineup = Self { clock: self.clock, ..Self::of(level, is_shared) };
        for ((seat, old), &place) in lineup.seats.iter_mut().zip(&self.seats).zip(&places) {
            seat.id.clone_from(&old.id);
            seat.player = self.seats[place].player;
            seat.name.clone_from(&self.seats[place].name);
        }
        (lineup, places)
    }

    /// The same people on the same sides of the `next` level, with the old place of each seat's holder. The computer
    /// takes any command that there was not before.
    pub fn on_the_same_sides(&self, last: &Level, next: &Level) -> (Self, Vec<Option<usize>>) {
        let is_shared = self.seats.iter().any(|seat| seat.command.is_some());
        let mut lineup = Self { clock: self.clock, ..Self::of(next, is_shared) };
        let part = |seat: &Seat, level: &Level| (level.sides[seat.side].id, seat.command.unwrap_or(0));
        let mut places = Vec::new();
        for seat in &mut lineup.seats {
            let place = self.seats.iter().position(|old| part(old, last) == part(seat, next));
            seat.player = place.map_or(Player::NORMAL, |place| self.seats[place].player);
            seat.name = place.and_then(|place| self.seats[place].name.clone());
            places.push(place);
        }
        (lineup, places)
    }

    /// The people whose orders a campaign's next battle waits for, once this one is over.
    pub fn awaited_in_camp(&self) -> Vec<usize> {
        let Some(news) = self.campaign.as_ref().filter(|news| !news.is_over && self.rematch.is_none()) else {
            return Vec::new();
        };
        let seats = self.seats.iter().zip(news.ready).enumerate();
        seats
            .filter(|(_, (seat, is_ready))| seat.player == Player::Human && !is_ready)
            .map(|(place, _)| place)
            .collect()
    }
}

impl Seat {
    /// Whether a person gives its orders at present.
    pub fn is_a_persons(&self) -> bool {
        self.player == Player::Human && !self.is_late
    }

    /// It is for a person, and nobody has come.
    pub fn is_open(&self) -> bool {
        self.player == Player::Human && self.name.is_none()
    }

    pub fn holders_name(&self) -> Option<&str> {
        self.name.as_deref().filter(|name| !name.is_empty())
    }

    /// Its holder's name, or else its own.
    pub fn who(&self) -> &str {
        self.holders_name().unwrap_or(&self.title)
    }

    /// "Left wing (Parliament)".
    pub fn full_title(&self, level: &Level) -> String {
        match level.sides.get(self.side).filter(|side| side.name != self.title) {
            Some(side) => format!("{} ({})", self.title, side.name),
            None => self.title.clone(),
        }
    }

    pub fn units(&self, level: &Level) -> Grouping {
        let commands = level.sides.get(self.side).map(|side| level.order_of_battle(side.id)).unwrap_or_default();
        let own = commands.into_iter().enumerate().filter(|(index, _)| self.command.is_none_or(|own| own == *index));
        Grouping { name: self.title.clone(), units: own.flat_map(|(_, command)| command.units).collect() }
    }
}
