//! A battle with its history: what a record stores, a replay shows and undo walks.

use std::sync::Arc;

use super::rules::UMPIRE;
use super::{Battle, Die, Edition, Event, Level, Order, Pending, Progress, Rejection, SideId, State, umpire};

/// One order and all that came of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub order: Order,
    pub dice: Vec<u8>,
    pub events: Vec<Event>,
    /// The position afterwards, with only the units that changed.
    pub changes: State,
    pub edition: Edition,
}

impl Step {
    /// Whether units moved in it, and nothing else happened.
    pub fn is_a_plain_march(&self) -> bool {
        !self.events.is_empty() && self.events.iter().all(|event| matches!(event, Event::Move { .. }))
    }
}

pub struct Game {
    battle: Battle,
    seed: u64,
    start: State,
    now: State,
    pub(super) steps: Vec<Step>,
    pub(super) undone: Vec<Step>,
    /// The last step that a person's die finished, and how it stood before that die.
    last_given: Option<(usize, Pending)>,
}

impl Game {
    /// A game that waits for [`Order::Begin`].
    pub fn new(level: Arc<Level>, seed: u64) -> serde_json::Result<Self> {
        let battle = Battle::new(level, seed)?;
        let start = battle.state();
        Ok(Self { now: start.clone(), start, battle, seed, steps: Vec::new(), undone: Vec::new(), last_given: None })
    }

    /// A stored game, taken up where it stopped without running a rule.
    pub fn resume(mut battle: Battle, seed: u64, start: State, steps: Vec<Step>) -> serde_json::Result<Self> {
        let now = start.after(&steps);
        battle.load(&now)?;
        let mut game = Self { battle, seed, start, now, steps, undone: Vec::new(), last_given: None };
        game.reseed(seed);
        Ok(game)
    }

    /// Takes the dice still to come from another seed.
    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
        self.battle.reseed(seed, self.steps.iter().map(|step| step.dice.len()).sum());
    }

    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// For previews and dice settings. An order applied through this is not remembered.
    pub fn battle_mut(&mut self) -> &mut Battle {
        &mut self.battle
    }

    pub fn level(&self) -> &Arc<Level> {
        self.battle.level()
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The position after the first `steps` steps.
    pub fn state_after(&self, steps: usize) -> State {
        self.start.after(&self.steps[..steps.min(self.steps.len())])
    }

    pub fn state(&self) -> &State {
        &self.now
    }

    /// Everything in the log, whether or not it was taken back.
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.steps.iter().flat_map(|step| &step.events)
    }

    /// Hands over the history, and goes on as if the battle had started here.
    pub fn take_steps(&mut self) -> Vec<Step> {
        for step in &self.steps {
            self.start.update(&step.changes);
        }
        self.last_given = None;
        std::mem::take(&mut self.steps)
    }

    /// The rules alone judge it. Whose order it is, is for a [`Referee`](crate::referee::Referee) to ask.
    pub fn apply(&mut self, order: &Order) -> Result<Progress, Rejection> {
        if order.is_ruling() {
            return self.rule(order);
        }
        self.play(order.clone(), |battle| battle.apply(order))
    }

    /// A ruling is a step like any other, so what it takes back stays in the record. An order that waits for a die
    /// goes on waiting, with the dice that it has.
    fn rule(&mut self, order: &Order) -> Result<Progress, Rejection> {
        let pending = self.battle.pending().cloned();
        let before = self.battle.snapshot();
        let interrupted = pending.clone().filter(|_| !matches!(order, Order::TakeBack { .. }));
        let outcome = umpire::rule(&mut self.battle, &self.start, &self.steps, order);
        let outcome = outcome.and_then(|()| self.check_resumable(interrupted.as_ref()));
        if let Err(rejection) = outcome {
            self.battle.restore(&before);
            if let Some(pending) = pending {
                self.battle.await_answer(pending);
            }
            return Err(rejection);
        }
        self.add_step(order.clone(), Vec::new(), vec![Event::Ruling { rule: UMPIRE, ruling: order.clone() }]);
        let Some(Pending { order, tape, given, .. }) = interrupted else { return Ok(Progress::Done) };
        // One that has thrown nothing is simply void, if the ruling has made it illegal.
        Ok(self.take_up(order, tape, given).unwrap_or(Progress::Done))
    }

    /// Whether the dice of an interrupted order still mean what they did.
    fn check_resumable(&mut self, pending: Option<&Pending>) -> Result<(), Rejection> {
        let Some(pending) = pending.filter(|pending| !pending.given.is_empty()) else { return Ok(()) };
        let ruled = self.battle.snapshot();
        let progress = self.battle.attempt(&pending.order, pending.tape.clone());
        let has_same_tape = self.battle.pending().is_some_and(|again| again.tape == pending.tape);
        self.battle.restore(&ruled);
        if progress == Ok(Progress::Waiting(pending.question)) && has_same_tape {
            return Ok(());
        }
        Err(umpire::overruled(
            "That would change the roll that is half thrown. Finish it, or take back its dice, first.",
        ))
    }

    /// The face that a person last gave, if all that has come since is the end of a phase, or the play of `computers`.
    pub fn last_given(&self, computers: &[SideId]) -> Option<u8> {
        if let Some(pending) = self.battle.pending()
            && let Some(&place) = pending.given.last()
        {
            return pending.tape.get(place).copied();
        }
        let (index, asked) = self.last_given.as_ref()?;
        let steps = self.steps.get(*index..)?;
        let needed_nobody = |[before, step]: &[Step; 2]| {
            let is_a_computers = computers.contains(&before.changes.clock.side) && !step.order.is_ruling();
            is_a_computers || step.order == Order::EndPhase && step.dice.is_empty()
        };
        let face = steps.first()?.dice.get(asked.tape.len())?;
        steps.array_windows().all(needed_nobody).then_some(*face)
    }

    /// Asks again for the face that [`Game::last_given`] is. If that finished its order, the log shows the take-back.
    pub fn take_back_die(&mut self, computers: &[SideId]) -> Result<Progress, Rejection> {
        let no_die = umpire::overruled("There is no die to take back.");
        if self.last_given(computers).is_none() {
            return Err(no_die);
        }
        if let Some(Pending { order, mut tape, mut given, .. }) = self.battle.pending().cloned()
            && let Some(place) = given.pop()
        {
            tape.truncate(place);
            return self.take_up(order, tape, given);
        }
        let (index, Pending { order, tape, given, .. }) = self.last_given.clone().ok_or(no_die)?;
        self.rule(&Order::TakeBack { steps: self.steps.len() - index })?;
        self.take_up(order, tape, given)
    }

    /// Runs the pending order again, as is needed when others are now to throw its dice.
    pub fn ask_again(&mut self) -> Result<Progress, Rejection> {
        let Some(Pending { order, tape, given, .. }) = self.battle.pending().cloned() else {
            return Ok(Progress::Done);
        };
        self.take_up(order, tape, given)
    }

    fn take_up(&mut self, order: Order, tape: Vec<u8>, given: Vec<usize>) -> Result<Progress, Rejection> {
        let progress = self.battle.take_up(&order, tape, given)?;
        self.remember(order, progress);
        Ok(progress)
    }

    /// A game of its own that has had the first `steps` steps of this one.
    pub fn fork(&self, steps: usize) -> serde_json::Result<Self> {
        let battle = Battle::new(self.level().clone(), self.seed)?;
        Self::resume(battle, self.seed, self.start.clone(), self.steps.iter().take(steps).cloned().collect())
    }

    /// The same game with another seed, for someone who must not learn this one's dice to come.
    pub fn resown(&self, seed: u64) -> serde_json::Result<Self> {
        let mut copy = self.fork(self.steps.len())?;
        copy.reseed(seed);
        copy.battle.set_by_hand(self.battle.by_hand().to_vec());
        copy.battle.throw_every_die(self.battle.throws_every_die());
        if let Some(pending) = self.battle.pending() {
            copy.battle.await_answer(pending.clone());
        }
        Ok(copy)
    }

    pub fn answer(&mut self, face: u8) -> Result<Progress, Rejection> {
        self.play(Order::EndPhase, |battle| battle.answer(face))
    }

    /// Plays an order or a ruling from another copy of the battle, with the faces that it threw there.
    pub fn repeat(&mut self, order: Order, dice: Vec<u8>) -> Result<Progress, Rejection> {
        if order.is_ruling() { self.rule(&order) } else { self.take_up(order, dice, Vec::new()) }
    }

    /// An answer is no step of its own, but one more face of the order that asked.
    fn play(
        &mut self,
        order: Order,
        act: impl FnOnce(&mut Battle) -> Result<Progress, Rejection>,
    ) -> Result<Progress, Rejection> {
        let asked = self.battle.pending().cloned();
        let progress = act(&mut self.battle)?;
        self.remember(asked.as_ref().map_or(order, |asked| asked.order.clone()), progress);
        if let Some(asked) = asked.filter(|asked| progress == Progress::Done && asked.question.die != Die::Choice) {
            self.last_given = Some((self.steps.len() - 1, asked));
        }
        Ok(progress)
    }

    fn remember(&mut self, order: Order, progress: Progress) {
        self.undone.clear();
        if progress == Progress::Done {
            self.add_step(order, self.battle.thrown().to_vec(), self.battle.events().to_vec());
        }
    }

    fn add_step(&mut self, order: Order, dice: Vec<u8>, events: Vec<Event>) {
        let touched = self.battle.read_changes();
        let changes = touched.since(&self.now);
        self.now.update(&touched);
        self.steps.push(Step { order, dice, events, changes, edition: self.battle.field().edition() });
        self.undone.clear();
    }

    /// How many steps can be taken back: all those since the last die or ruling.
    pub fn undoable(&self) -> usize {
        let is_free = |step: &&Step| step.dice.is_empty() && step.order != Order::Begin && !step.order.is_ruling();
        let free = self.steps.iter().rev().take_while(is_free);
        if self.battle.pending().is_some() { 0 } else { free.count() }
    }

    /// Whether there was a step to take back.
    pub fn undo(&mut self) -> bool {
        if self.undoable() == 0 {
            return false;
        }
        let step = self.steps.pop();
        self.undone.extend(step);
        self.catch_up();
        true
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// Whether there was a step to give again.
    pub fn redo(&mut self) -> bool {
        let Some(step) = self.undone.pop() else { return false };
        self.steps.push(step);
        self.catch_up();
        true
    }

    /// Sets the battle up as the steps leave it.
    fn catch_up(&mut self) {
        self.now = self.start.after(&self.steps);
        let loaded = self.battle.load(&self.now);
        debug_assert!(loaded.is_ok(), "every step's position was played or loaded before: {loaded:?}");
    }

    /// Keeps only the first `kept` steps, and goes on from there by `play`. If that fails, nothing changes.
    pub fn rewrite<E>(&mut self, kept: usize, play: impl FnOnce(&mut Self) -> Result<(), E>) -> Result<(), E> {
        let pending = self.battle.pending().cloned();
        let original = self.steps.split_off(kept);
        self.battle.withdraw();
        if !original.is_empty() {
            self.catch_up();
        }
        let outcome = play(self);
        if outcome.is_err() {
            self.steps.splice(kept.., original);
            self.reseed(self.seed);
            self.catch_up();
            if let Some(pending) = pending {
                self.battle.await_answer(pending);
            }
        }
        outcome
    }
}
