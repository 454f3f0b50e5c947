//! The battle on the table: what the person at the screen asks of its referee, and keeping the scene in step.

mod rights;

use bevy::prelude::*;

use super::adviser::Adviser;
use super::campaign::Episode;
use super::online::Visit;
use super::standing::Upshot;
use super::{Command, Notes};
use crate::battle::{Field, Game, Order, Rejection, Step};
use crate::files::Record;
use crate::players::{Journey, Leg, Player, Players};
use crate::referee::{Author, Passing, Referee, Request, Work};
use crate::view::Scene;

#[derive(Resource)]
pub struct Play {
    pub referee: Referee,
    /// With it, the referee only follows a server's.
    pub online: Option<Visit>,
    /// With it, the campaign in hand keeps it in place of the autosave.
    pub episode: Option<Episode>,
    pub adviser: Adviser,
    pub review: Option<Review>,
    pub is_umpired: bool,

    pub notes: Notes,
    /// Goes up whenever the position changes.
    pub revision: u64,
    /// The revision that a person last made.
    pub commanded_at: u64,
    /// Something to tell the player, which is no refusal.
    pub(super) news: Option<String>,
    /// Animations are skipped until a person next has to decide.
    pub(super) hurried: bool,
    pub(super) result_shown: bool,
}

/// Looking back over the battle. The scene holds the place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Review {
    pub rolling: bool,
}

impl Play {
    pub fn new(game: Game, players: Players) -> Self {
        Self::of(Referee::new(game, players, Passing::Always))
    }

    pub fn online(referee: Referee, visit: Visit, notes: Notes) -> Self {
        Self { online: Some(visit), notes, ..Self::of(referee) }
    }

    fn of(referee: Referee) -> Self {
        Self {
            referee,
            online: None,
            episode: None,
            adviser: Adviser::default(),
            review: None,
            is_umpired: false,

            notes: Notes::fresh(),
            revision: 0,
            commanded_at: 0,
            news: None,
            hurried: false,

            result_shown: false,
        }
    }

    /// Takes up what was remembered of the battle.
    pub fn noted(mut self, mut notes: Notes) -> Self {
        self.referee.sealed = notes.received;
        self.referee.remember(std::mem::take(&mut *notes.memory));
        Self { notes, ..self }
    }

    pub fn game(&self) -> &Game {
        self.referee.game()
    }

    pub fn players(&self) -> Players {
        self.referee.players()
    }

    pub fn field(&self) -> Field<'_> {
        self.game().battle().field()
    }

    pub fn record(&self) -> String {
        let mut notes = self.notes.write();
        self.referee.memory().write(&mut notes);
        Record::write_noted(self.game(), self.players().names(), &notes)
    }

    /// Carries out a command, keeping the scene in step.
    pub fn obey(&mut self, command: &Command, scene: &mut Scene) -> Result<(), Rejection> {
        let before = self.revision;
        self.carry_out(command, scene)?;
        if self.revision != before {
            self.commanded_at = self.revision;
            self.notes.is_spare = false;
        }
        Ok(())
    }

    fn carry_out(&mut self, command: &Command, scene: &mut Scene) -> Result<(), Rejection> {
        if !matches!(command, Command::Skip | Command::DismissHint(_) | Command::Caption(_)) {
            self.adviser.interrupt();
        }
        let decider = Author::Side(self.game().decider());
        match *command {
            Command::Order(_)
            | Command::Reface(..)
            | Command::March(..)
            | Command::FightOn
            | Command::Advise
            | Command::Redo
                if !self.awaits_order() => {}
            Command::Undo if !self.can_withdraw() && !self.can_undo() => {}
            Command::Redo if !self.can_redo() => {}
            Command::Order(ref order) => self.give(order, scene)?,
            Command::March(ref leg, ref journey) => self.march(leg, journey.clone(), scene)?,
            Command::MarchOn(unit) => self.notes.marches.press_on(unit),
            Command::Halt(ref units) => {
                self.notes.marches.release(units.iter().copied());
                self.revision += 1;
            }
            Command::Reface(unit, facing) => self.submit(decider, &Request::Reface(unit, facing), scene)?,
            Command::Redo => self.submit(decider, &Request::Redo, scene)?,
            Command::FightOn => {
                self.submit(decider, &Request::FightOn, scene)?;
                self.hurried = true;
            }
            Command::Undo => {
                let last = self.game().steps().iter().rfind(|step| step.order != Order::EndPhase);
                let recalled: Vec<_> = last.into_iter().flat_map(|step| step.order.units()).collect();
                self.submit(Author::Umpire, &Request::Undo, scene)?;
                let was_marching = recalled.iter().any(|&unit| self.notes.marches.of(unit).is_some());
                self.news = was_marching.then(|| "The rest of that march is called off too.".to_owned());
                self.notes.marches.release(recalled);
            }
            Command::Answer(face) => self.submit(Author::Umpire, &Request::Throw(face), scene)?,
            Command::TakeBackDie => self.submit(Author::Umpire, &Request::TakeBackDie, scene)?,
            Command::Rule(ref ruling) => self.submit(Author::Umpire, &Request::Order(ruling.clone()), scene)?,
            Command::Seat(players) => {
                self.submit(Author::Umpire, &Request::Seat(players), scene)?;
                self.hurried = false;
            }
            Command::HandOver(side, command, task) => {
                self.submit(Author::Side(side), &Request::HandOver { side, command, task }, scene)?;
                let commands = self.game().level().order_of_battle(side);
                self.notes.marches.release(commands.into_iter().nth(command).into_iter().flat_map(|it| it.units));
                self.adviser = Adviser::default();
            }
            Command::ThrowByHand { seats, every_die } => {
                let throwers = self.game().level().sides.iter().zip(seats).filter(|&(_, throws)| throws);
                let sides = throwers.map(|(side, _)| side.id).collect();
                self.submit(Author::Umpire, &Request::ThrowByHand { sides, every_die }, scene)?;
            }
            Command::Advise => self.adviser.ask(&mut self.referee),
            Command::Umpire(is_umpired) => {
                self.is_umpired = is_umpired;
                self.review = None;
                self.referee.stop_fighting_on();
                self.show_the_present(scene);
            }
            Command::Skip => {
                scene.skip();
                self.hurried = self.review.is_none() && self.players().0.contains(&Player::Human);
            }
            Command::SkipToTheEnd => {
                scene.skip();
                self.hurried = self.review.is_none();
            }
            Command::DismissHint(index) => self.notes.hints_read.push(index),
            Command::Caption(ref draft) => {
                self.notes.captions = draft.captions();
                self.notes.is_spare = false;
            }
            Command::Review(steps) => self.look_back(steps, scene),
            Command::ReviewStep(index) => {
                self.look_back(index, scene);
                if let Some(step) = self.game().steps().get(index) {
                    scene.enqueue(step);
                }
            }
            Command::Roll(rolling) => self.review = Some(Review { rolling }),
            Command::LeaveReview => {
                self.review = None;
                self.show_the_present(scene);
            }
        }
        Ok(())
    }

    /// A new order for a unit takes the place of any standing one.
    fn give(&mut self, order: &Order, scene: &mut Scene) -> Result<(), Rejection> {
        self.submit(Author::Side(self.game().decider()), &Request::Order(order.clone()), scene)?;
        if !matches!(order, Order::Shoot { .. }) {
            self.notes.marches.release(order.units());
        }
        Ok(())
    }

    fn march(&mut self, leg: &Leg, journey: Option<Journey>, scene: &mut Scene) -> Result<(), Rejection> {
        let Some(order) = leg.order() else {
            self.news = Some("There is no move to make.".to_owned()).filter(|_| leg.hindrance.is_none());
            return leg.hindrance.map_or(Ok(()), |refusal| Err(refusal.into()));
        };
        self.give(&order, scene)?;
        let level = self.game().level();
        self.news = leg.hindrance.map(|refusal| format!("Not all of them could move. {}", refusal.explain(level)));
        if let Some(journey) = journey {
            self.notes.marches.release(journey.goals.iter().map(|goal| goal.unit));
            self.notes.marches.add(self.referee.game().battle().field(), journey);
        }
        Ok(())
    }

    /// Gives the next standing order that is due its turn. False if there is none.
    fn carry_on_marching(&mut self, scene: &mut Scene) -> Result<bool, Rejection> {
        let is_settled = self.online.as_ref().is_none_or(Visit::is_settled);
        if self.notes.marches.iter().next().is_none() || !is_settled || !self.awaits_order() {
            return Ok(false);
        }
        let Some(upshot) = self.notes.marches.next(self.referee.game().battle().field()) else { return Ok(false) };
        match upshot {
            Upshot::Marches(order) => {
                self.submit(Author::Side(self.game().decider()), &Request::Order(order), scene)?
            }
            Upshot::Halts => {}
            Upshot::Ends(reason) => self.news = reason,
        }
        self.notes.marches.tidy(self.referee.game().battle().field());
        self.revision += 1;
        self.commanded_at = self.revision;
        Ok(true)
    }

    /// The computer's plain marches are held back until its next order of another kind, to be shown together.
    fn is_gathering_marches(&self, unseen: &[Step]) -> bool {
        let is_the_computers = !self.referee.is_human(self.game().decider()) || self.referee.is_deputising();
        let is_thinking = is_the_computers && self.game().state().winner.is_none();
        is_thinking
            && self.is_live()
            && self.game().battle().pending().is_none()
            && unseen.iter().all(Step::is_a_plain_march)
    }

    fn submit(&mut self, author: Author, request: &Request, scene: &mut Scene) -> Result<(), Rejection> {
        if let Some(visit) = &mut self.online {
            if let Some(ask) = Visit::ask_for(request) {
                visit.guest.post(ask, &self.referee);
                self.revision += 1;
            }
            return Ok(());
        }
        self.referee.submit(author, request)?;
        self.revision += 1;
        if request.rewrites_history() {
            self.adviser = Adviser::default();
            self.result_shown &= self.game().state().winner.is_some() && *request != Request::TakeBackDie;
            self.show_the_present(scene);
        }
        Ok(())
    }

    fn look_back(&mut self, steps: usize, scene: &mut Scene) {
        self.review = Some(Review { rolling: false });
        self.is_umpired = false;
        scene.show(self.game(), steps);
    }

    fn show_the_present(&self, scene: &mut Scene) {
        scene.show(self.game(), self.game().steps().len());
    }

    /// Takes the battle or its replay one step on, if the scene is ready and no person is needed.
    pub fn step(&mut self, scene: &mut Scene) -> Result<bool, Rejection> {
        let unseen = self.referee.game().steps().get(scene.steps_queued..).unwrap_or_default();
        if !unseen.is_empty() && self.is_gathering_marches(unseen) && self.let_the_referee_work()? {
            return Ok(true);
        }
        let unseen = self.referee.game().steps().get(scene.steps_queued..).unwrap_or_default();
        match (&mut self.review, unseen.first()) {
            (None, Some(_)) => scene.enqueue_from(unseen),
            _ if scene.is_busy() || self.is_umpired => return Ok(false),
            (Some(Review { rolling: true }), Some(_)) => scene.enqueue_from(unseen),
            (Some(review), _) => return Ok(std::mem::take(&mut review.rolling)),
            (None, None) if self.adviser.is_thinking() => self.adviser.think(&mut self.referee),
            (None, None) => return Ok(self.carry_on_marching(scene)? || self.let_the_referee_work()?),
        }
        Ok(true)
    }

    fn let_the_referee_work(&mut self) -> Result<bool, Rejection> {
        let was_fighting_on = self.referee.is_fighting_on();
        let work = if self.online.is_some() { Work::Waiting } else { self.referee.work()? };
        if work == Work::GaveAnOrder {
            self.revision += 1;
        }
        // The step that ends the fighting on is worth watching.
        if work == Work::Waiting || was_fighting_on && !self.referee.is_fighting_on() {
            self.hurried = false;
        }
        Ok(work != Work::Waiting)
    }
}
