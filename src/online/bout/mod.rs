//! A battle as a server holds it: a referee, and the seats that share its two sides.

mod asking;
mod parked;
mod turns;

use serde::{Deserialize, Serialize};

pub use self::parked::Parked;
use super::{CampaignNews, Fault, FaultKind, Lineup, Seconds, Source, Terms};
use crate::battle::{Chance, Game, Grouping, Keys, Phase, Rejection, choose};
use crate::players::{Memory, Player};
use crate::referee::{Entry, Passing, Referee};

pub struct Bout {
    referee: Referee,
    standing: Standing,
    /// Each seat's units.
    commands: Vec<Grouping>,
    /// How many of its game's first steps were forgotten when it was [parked](Bout::park).
    forgotten: usize,
}

/// All of a bout that its entries do not tell.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Standing {
    pub lineup: Lineup,
    pub passing: bool,
    /// For each seat, the earliest step at which an order of its own is not stale.
    fresh_from: Vec<usize>,
    /// How many of the game's steps came before this phase.
    phase_began: usize,
    /// The turn, and the side that has to decide in it.
    turn: (u16, usize),
    /// What the computer has in mind.
    memory: Keys,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Asker {
    Seat(usize),
    Host,
}

impl Standing {
    pub fn new(lineup: Lineup, passing: bool) -> Self {
        Self { fresh_from: vec![0; lineup.seats.len()], lineup, passing, ..Self::default() }
    }

    pub fn agreed(game: &Game, terms: &Terms) -> Result<Self, Fault> {
        if terms.commands && matches!(terms.level, Source::Campaign { .. }) {
            return Err(FaultKind::Malformed.because("A campaign has a seat for each side, and not for each command."));
        }
        let mut lineup = Lineup::of(game.level(), terms.commands);
        lineup.clock = turns::checked_clock(terms.clock)?;
        for seat in &mut lineup.seats {
            seat.player = terms.players[seat.side];
        }
        for (id, &player) in &terms.seats {
            let place = place_of(&lineup, id)?;
            lineup.seats[place].player = player;
        }
        Ok(Self::new(lineup, terms.passing))
    }
}

fn place_of(lineup: &Lineup, id: &str) -> Result<usize, Fault> {
    let ids = lineup.seats.iter().map(|seat| seat.id.as_str());
    choose("seat", id, ids.zip(0..)).map_err(|cause| FaultKind::Malformed.because(cause))
}

impl Bout {
    fn new(game: Game, standing: Standing) -> Self {
        let commands = standing.lineup.seats.iter().map(|seat| seat.units(game.level())).collect();
        let passing = if standing.passing { Passing::Always } else { Passing::Never };
        Self { referee: Referee::new(game, standing.lineup.players(), passing), standing, commands, forgotten: 0 }
    }

    /// Begins a game. With it comes its first entry.
    pub fn open(game: Game, standing: Standing, chance: Chance, now: Seconds) -> Result<(Self, Entry), Fault> {
        let mut bout = Self::new(game, standing);
        bout.referee.previews().leave_dice_to(chance);
        while bout.game().state().clock.phase == Phase::MUSTER && bout.game().battle().pending().is_none() {
            bout.referee.work().map_err(|rejection| bout.broken(&rejection))?;
        }
        bout.reseat()?;
        let entry = bout.conclude(None, now)?;
        Ok((bout, entry))
    }

    /// Takes up a stored one, given its game as that was before it began.
    pub fn resume(start: Game, standing: Standing, entries: &[Entry], chance: Chance) -> Result<Self, Fault> {
        let mut bout = Self::new(start, standing);
        for entry in entries {
            bout.referee.follow(entry).map_err(|lost| FaultKind::Broken.because(lost))?;
        }
        Ok(bout.taken_up(chance))
    }

    fn taken_up(mut self, chance: Chance) -> Self {
        self.referee.remember(Memory::read(&self.standing.memory));
        self.referee.previews().leave_dice_to(chance);
        self
    }

    pub fn game(&self) -> &Game {
        self.referee.game()
    }

    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    /// How many entries it has had.
    pub fn step(&self) -> usize {
        self.referee.entries()
    }

    pub fn standing(&self) -> &Standing {
        &self.standing
    }

    pub fn lineup(&self) -> &Lineup {
        &self.standing.lineup
    }

    pub fn place_of(&self, seat: &str) -> Result<usize, Fault> {
        place_of(self.lineup(), seat)
    }

    pub fn name(&mut self, seat: usize, name: String, now: Seconds) {
        self.standing.lineup.seats[seat].name = Some(name);
        self.wind_the_clock(now);
    }

    pub fn note_rematch(&mut self, battle: String) {
        self.standing.lineup.rematch = Some(battle);
    }

    /// The armies are in camp, where a seat may just have marched. Returns whether that is news.
    pub fn note_camp(&mut self, has_marched: Option<usize>, is_over: bool) -> bool {
        let Some(news) = &mut self.standing.lineup.campaign else { return false };
        let ready = [0, 1].map(|place| news.ready[place] || has_marched == Some(place));
        let now = CampaignNews { is_in_camp: true, ready, is_over, ..news.clone() };
        std::mem::replace(news, now) != *news
    }

    /// Does whatever follows with no thought, and makes one entry of all that has happened since the last.
    fn conclude(&mut self, asker: Option<Asker>, now: Seconds) -> Result<Entry, Fault> {
        self.settle()?;
        self.note_who_is_awaited();
        self.wind_the_clock(now);
        self.referee.memory().write(&mut self.standing.memory);
        let entry = self.referee.fold_log();
        self.outdate_orders(asker, &entry);
        Ok(entry)
    }

    /// The rules have refused something that needed no person.
    fn broken(&self, rejection: &Rejection) -> Fault {
        FaultKind::Broken.because(format!("The battle cannot go on. {}", rejection.explain(self.game().level())))
    }

    fn give_to(&mut self, place: usize, player: Player) -> Result<(), Fault> {
        let seat = &mut self.standing.lineup.seats[place];
        seat.player = player;
        seat.name = None;
        seat.is_late = false;
        seat.has_ended = false;
        self.reseat()
    }
}
