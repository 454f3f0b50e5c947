//! A campaign's battles: the one under way, and the records of those that are past.

use super::{Conduct, Dispatch, Engagement, Moment, War};
use crate::battle::{Game, Keys, UnitId};
use crate::files::campaign::BattleResult;
use crate::files::packing::{self, Effort};
use crate::files::{MAX_BYTES, Record};
use crate::players::Memory;
use crate::referee::{Author, Passing, Referee, Request, Work};

impl Engagement {
    pub fn has_a_record(&self) -> bool {
        self.record.is_some()
    }
}

impl War {
    /// Leaves camp, so that the orders are fixed.
    pub fn march(&mut self) -> Result<(), String> {
        if !matches!(self.moment(), Moment::Camp | Moment::Battle) {
            return Err("There is no battle to fight.".to_owned());
        }
        self.course.moment = Moment::Battle;
        Ok(())
    }

    /// Keeps the record of the stage's battle as it stands.
    pub fn keep(&mut self, record: &str) -> Result<(), String> {
        self.march()?;
        self.course.under_way = Some(packing::pack(record.as_bytes(), Effort::Least));
        Ok(())
    }

    pub(super) fn under_way(&self) -> Result<Option<Record>, String> {
        self.course.under_way.as_deref().map(|packed| self.unpack(packed)).transpose()
    }

    /// The battle under way, or else the stage's at its start.
    pub fn battle(&self) -> Result<Record, String> {
        if let Some(record) = self.under_way()? {
            return Ok(record);
        }
        let game = Game::new(self.level()?, self.seed_of_the_day()).map_err(|error| error.to_string())?;
        let players = self.players_in(game.level()).names();
        Ok(Record::of(game, players))
    }

    pub fn record_of(&self, battle: &Engagement) -> Result<Record, String> {
        self.unpack(battle.record.as_deref().ok_or("That battle was fought on a real table, so it has no replay.")?)
    }

    fn unpack(&self, packed: &str) -> Result<Record, String> {
        let bytes = packing::unpack(packed, MAX_BYTES).or(Err("The record of that battle is damaged."))?;
        self.shelf.record("Its record", &String::from_utf8_lossy(&bytes)).map_err(|error| error.to_string())
    }

    fn is_marching(&self, unit: UnitId) -> bool {
        (0..2).any(|seat| self.marching(seat, self.orders(seat)).iter().any(|&(marching, _)| marching == unit))
    }

    /// Ends the stage with a game that is over, and its record.
    pub fn end_battle(&mut self, game: &Game, record: &str) -> Result<(), String> {
        let dispatch = Dispatch::of(game, |unit| self.is_marching(unit))?;
        self.conclude(&dispatch, Some(packing::pack(record.as_bytes(), Effort::Most)))
    }

    /// How things would stand, were the stage to end with a game that is over.
    pub fn forecast(&self, game: &Game) -> Result<Self, String> {
        let mut after = self.clone();
        after.conclude(&Dispatch::of(game, |unit| self.is_marching(unit))?, None)?;
        Ok(after)
    }

    /// A draw in which everyone who marched fought and lost nothing, to be put right by whoever saw the battle.
    pub fn blank_dispatch(&self) -> Dispatch {
        let marching = (0..2).flat_map(|seat| self.marching(seat, self.orders(seat)));
        let unscathed = Conduct { has_fought: true, ..Conduct::default() };
        Dispatch { result: BattleResult::Draw, units: marching.map(|(unit, _)| (unit, unscathed)).collect() }
    }

    /// Ends the stage with a battle that was fought on a real table.
    pub fn enter_result(&mut self, dispatch: &Dispatch) -> Result<(), String> {
        (0..2).try_for_each(|seat| self.check_ready(seat))?;
        if !dispatch.units.keys().eq(self.blank_dispatch().units.keys()) {
            return Err("That result is not for the armies that marched.".to_owned());
        }
        self.conclude(dispatch, None)
    }

    /// It differs for each battle and each road of a campaign, and for each seed.
    pub(super) fn seed_of_the_day(&self) -> u64 {
        const SMALL_ENOUGH_FOR_JSON: u64 = 1 << 53;
        self.course.seed.wrapping_mul(1009).wrapping_add(self.battles().len() as u64) % SMALL_ENOUGH_FOR_JSON
    }

    /// Has the computer fight the stage's battle, or finish the one under way.
    pub fn fight(&mut self) -> Result<(), String> {
        let Record { game, notes, .. } = self.battle()?;
        let level = game.level().clone();
        let mut referee = Referee::new(game, self.players_in(&level), Passing::Never);
        referee.remember(Memory::read(&notes));
        // Nobody is here to throw a die by hand.
        let by_itself = Request::ThrowByHand { sides: Vec::new(), every_die: false };
        _ = referee.submit(Author::Umpire, &by_itself);
        while referee.work().map_err(|rejection| rejection.explain(&level))? != Work::Waiting {}
        let mut notes = Keys::new();
        referee.memory().write(&mut notes);
        self.end_battle(referee.game(), &Record::write_noted(referee.game(), referee.players().names(), &notes))
    }
}
