//! Who may do what. A [`Referee`] holds a game, takes requests from its seats, plays the computer's turns, and
//! keeps a log that another copy can follow. It needs no window.

mod deputy;
mod follower;
mod grind;
mod log;
mod request;
mod seats;
mod undo;

pub use follower::Lost;
pub use log::Entry;
pub use request::{Author, Denial, Request};

use self::grind::Grind;
use crate::battle::{Battle, Game, Order, Phase, Rejection, Step};
use crate::players::{Computer, Memory, Players, Thought};

pub struct Referee {
    game: Game,
    players: Players,
    computer: Computer,
    log: Vec<Entry>,
    /// How many entries came before the first that the log still has.
    entries_before: usize,
    pub passing: Passing,
    /// How many of the first steps were played elsewhere, and cannot be undone here.
    pub sealed: usize,
    grind: Option<Grind>,
    /// A person has ended their phase, and the computer is giving the orders of the commands that they handed over.
    is_deputising: bool,
}

/// When a person's phase is ended for them, because there is nothing in it to decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Passing {
    Never,
    Always,
    /// A demonstration waits at every move phase.
    ExceptMoves,
}

/// What came of giving the referee a moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Work {
    GaveAnOrder,
    /// Ask again.
    Thinking,
    /// The battle is over, or waits for a person.
    Waiting,
}

impl Referee {
    pub fn new(game: Game, players: Players, passing: Passing) -> Self {
        Self {
            computer: Computer::resume(players, &game, Memory::default()),
            game,
            players,
            log: Vec::new(),
            entries_before: 0,
            passing,
            sealed: 0,
            grind: None,
            is_deputising: false,
        }
    }

    /// Takes up what the computer had in mind when the game was saved.
    pub fn remember(&mut self, memory: Memory) {
        self.computer = Computer::resume(self.players, &self.game, memory);
    }

    pub fn memory(&self) -> &Memory {
        self.computer.memory()
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn into_game(self) -> Game {
        self.game
    }

    pub fn players(&self) -> Players {
        self.players
    }

    /// All that has changed since it was handed the game, or the log was folded.
    pub fn log(&self) -> &[Entry] {
        &self.log
    }

    /// For asking what would happen, which leaves the battle as it was.
    pub fn previews(&mut self) -> &mut Battle {
        self.game.battle_mut()
    }

    /// Hands over the steps so far, to save memory. They can no longer be undone or taken back.
    pub fn take_steps(&mut self) -> Vec<Step> {
        self.game.take_steps()
    }

    /// Carries out a request and logs it, or else changes nothing.
    pub fn submit(&mut self, author: Author, request: &Request) -> Result<(), Denial> {
        self.check_authority(author, request)?;
        let before = self.game.steps().len();
        let kept = self.carry_out(author, request).map_err(|denial| self.blame(author, request, denial))?;
        self.note(Some(author), before, kept);
        Ok(())
    }

    /// Returns how many of the game's steps it has left as they were.
    fn carry_out(&mut self, author: Author, request: &Request) -> Result<usize, Denial> {
        let mut kept = self.game.steps().len();
        match *request {
            Request::Order(Order::EndPhase) if self.has_work_for_the_deputy() => self.is_deputising = true,
            Request::HandOver { side, command, task } => self.hand_over(side, command, task)?,
            Request::Order(ref order) => {
                self.game.apply(order)?;
            }
            Request::Throw(face) => {
                self.game.answer(face)?;
            }
            Request::TakeBackDie => {
                self.game.take_back_die(&self.computers())?;
            }
            Request::Reface(unit, facing) => {
                kept = self.game.move_of(unit).unwrap_or(kept);
                self.game.reface(unit, facing)?;
            }
            Request::Undo => {
                self.undo(author)?;
                kept = self.game.steps().len();
            }
            Request::Retract(index) => {
                self.game.retract(index)?;
                kept = index;
            }
            Request::Redo => self.redo()?,
            Request::FightOn => self.grind = Some(Grind::new(&self.game)),
            Request::Seat(players) => {
                self.players = players;
                self.grind = None;
            }
            Request::ThrowByHand { ref sides, every_die } => {
                self.game.battle_mut().set_by_hand(sides.clone());
                self.game.battle_mut().throw_every_die(every_die);
                self.game.ask_again()?;
            }
        }
        if request.rewrites_history() || matches!(request, Request::Seat(_)) {
            self.is_deputising = false;
            self.remember(self.memory().clone());
        }
        Ok(kept)
    }

    fn note(&mut self, author: Option<Author>, before: usize, kept: usize) {
        let entry = Entry::of(self, author, before - kept, &self.game.steps()[kept..]);
        self.log.push(entry);
    }

    /// Thinks for a moment about whatever needs no person, so that a window can draw in between.
    pub fn work(&mut self) -> Result<Work, Rejection> {
        let battle = self.game.battle_mut();
        let thought = if self.is_deputising { self.computer.deputise(battle) } else { self.computer.think(battle) };
        let (author, order) = match thought {
            Thought::Order(Order::Begin) => (None, Order::Begin),
            Thought::Order(order) => (Some(Author::Side(self.game.decider())), order),
            Thought::Unfinished => return Ok(Work::Thinking),
            Thought::Nothing if !self.passes() => return Ok(Work::Waiting),
            Thought::Nothing if self.has_work_for_the_deputy() => {
                self.is_deputising = true;
                return Ok(Work::Thinking);
            }
            Thought::Nothing => (None, Order::EndPhase),
        };
        self.is_deputising &= order != Order::EndPhase;
        let before = self.game.steps().len();
        self.game.apply(&order)?;
        self.note(author, before, before);
        self.grind.take_if(|grind| grind.has_news(&self.game));
        Ok(Work::GaveAnOrder)
    }

    fn is_open(&self) -> bool {
        self.game.battle().winner().is_none() && self.game.battle().pending().is_none()
    }

    /// Whether a person's phase is to be ended for them now.
    fn passes(&mut self) -> bool {
        let is_open = self.is_open();
        self.grind.take_if(|grind| !is_open || grind.has_opening(self.game.battle().field()));
        is_open && (self.is_fighting_on() || self.has_nothing_to_decide())
    }

    /// A person who might yet take their last order back has that to decide.
    fn has_nothing_to_decide(&self) -> bool {
        let field = self.game.battle().field();
        let is_passed = match self.passing {
            Passing::Never => false,
            Passing::Always => true,
            Passing::ExceptMoves => field.clock().phase != Phase::MOVE,
        };
        let may_think_again =
            self.undoable() > 0 && self.game.steps().last().is_some_and(|step| step.order != Order::EndPhase);
        is_passed && !may_think_again && !self.has_choices_of_their_own()
    }

    /// Whether a person has an order to give.
    pub fn awaits_order(&self) -> bool {
        let clock = self.game.battle().clock();
        let is_a_persons = clock.phase != Phase::MUSTER && self.is_human(clock.side);
        is_a_persons && self.is_open() && !self.is_deputising && !self.is_fighting_on() && !self.has_nothing_to_decide()
    }

    /// Whether a person's phases are being ended for them, until something changes.
    pub fn is_fighting_on(&self) -> bool {
        self.grind.is_some()
    }

    pub fn stop_fighting_on(&mut self) {
        self.grind = None;
    }
}
