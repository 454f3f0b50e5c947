use std::sync::Arc;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use serde::{Deserialize, Serialize};

use super::dice::{Interruption, Occasion};
use super::rules::victory::Verdict;
use super::rules::{self, Dusk, Reckon, SideTurn, Survey, TURN, TurnEnd, march, reserves};
use super::schedules::Schedules;
use super::snapshot::Columns;
use super::{
    Action, Chance, Checked, Clock, Closing, Dice, Die, Edition, Event, Events, Field, Keys, Level, Muster, Opening,
    Order, Ordered, Phase, Question, Reason, Refusal, RuleId, RuleSet, Setting, SideId, Snapshot, State, UnitId,
    Winner, sequence,
};

pub struct Battle {
    pub(super) world: World,
    schedules: Schedules,
    columns: Columns,
    level: Arc<Level>,
    pending: Option<Pending>,
    /// The book's common keys, as they were when changes were last read.
    common_keys: Keys,
    /// What [`Battle::choose`] last chose, until anything changes.
    chosen: Option<Checked>,
}

/// An order that waits for a person's die.
///
/// A file is read with its order and events still as text, since only a book can read those.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pending<O = Order, E = Event> {
    pub order: O,
    /// The faces that it has thrown so far.
    pub tape: Vec<u8>,
    pub question: Question,
    /// The places on the tape of the dice that a person threw.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub given: Vec<usize>,
    /// For a choice: what the order has caused up to it.
    #[serde(default = "Vec::new", skip_serializing_if = "Vec::is_empty")]
    pub events: Vec<E>,
    /// For a choice: the friend on whose behalf it is made.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ward: Option<UnitId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Done,
    /// Nothing has changed yet, and [`Battle::answer`] goes on.
    Waiting(Question),
}

/// Why nothing happened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rejection {
    Refused(Refusal),
    /// `table.umpire`: why a ruling cannot stand.
    Overruled(String),
    NoSuchFace(Die, u8),
}

impl From<Refusal> for Rejection {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl Rejection {
    /// The rule that is against it, unless the fault is in the dice.
    pub fn rule(&self) -> Option<RuleId> {
        match self {
            Self::Refused(refusal) => Some(refusal.rule),
            Self::Overruled(_) => Some(rules::UMPIRE),
            Self::NoSuchFace(..) => None,
        }
    }

    pub fn explain(&self, level: &Level) -> String {
        match self {
            Self::Refused(refusal) => refusal.explain(level),
            Self::Overruled(cause) => cause.clone(),
            Self::NoSuchFace(die, face) => format!("The {die} has no {face}."),
        }
    }
}

fn out_of_turn(sentence: &'static str) -> Rejection {
    Refusal { rule: TURN, reason: Reason::Battle(sentence) }.into()
}

impl Battle {
    /// A level's units on the table, waiting for [`Order::Begin`].
    pub fn new(level: Arc<Level>, seed: u64) -> serde_json::Result<Self> {
        let start = State::mustered(&level);
        let mut set = RuleSet::default();
        set.insert(Setting(level.clone())).insert(Edition::default());
        set.track_resource(start.clock).track_resource(Dice::new(seed));
        rules::install(&mut set, &level);
        level.book.install(&mut set, &level)?;
        let RuleSet { mut world, columns, schedules } = set;
        let schedules = schedules.finish();
        world.insert_resource(schedules.clone());
        let mut battle =
            Self { world, schedules, columns, level, pending: None, common_keys: Keys::new(), chosen: None };
        battle.load(&start)?;
        Ok(battle)
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn field(&self) -> Field<'_> {
        Field::of(&self.level, &self.world)
    }

    pub fn clock(&self) -> Clock {
        *self.world.resource()
    }

    pub fn winner(&self) -> Option<Winner> {
        self.world.resource::<Verdict>().0
    }

    pub fn pending(&self) -> Option<&Pending> {
        self.pending.as_ref()
    }

    /// What the last order caused.
    pub fn events(&self) -> &[Event] {
        &self.world.resource::<Events>().0
    }

    /// The faces that the last order threw.
    pub fn thrown(&self) -> &[u8] {
        &self.world.resource::<Dice>().thrown
    }

    /// Every reason why the level's units may not start as they do.
    pub fn setup_faults(&self) -> impl Iterator<Item = Refusal> {
        let field = self.field();
        let musters = self.level.units.iter().map(move |unit| field.book().check_muster(field, unit.id));
        // Last first, so that of two overlapping bases the later is blamed.
        let places = field.pieces.iter().rev().map(move |piece| march::check_room(field, piece.id, &piece.base));
        musters.chain(places).filter_map(Result::err)
    }

    /// Lets a player find an order by checking some. If it is the next to be applied, it is not checked again.
    pub fn choose(&mut self, player: impl FnOnce(Field) -> Option<Checked>) -> Option<Order> {
        self.chosen = player(self.field());
        self.chosen.as_ref().map(|chosen| chosen.order.clone())
    }

    /// Carries out an order, then every phase that runs by itself. A rejected order changes nothing.
    pub fn apply(&mut self, order: &Order) -> Result<Progress, Rejection> {
        match (order, self.pending.as_ref().map(|pending| pending.question.die)) {
            (_, None) => self.attempt(order, Vec::new()),
            (Order::Answer { choice }, Some(Die::Choice)) => self.answer(choice.face()),
            (_, Some(Die::Choice)) => Err(out_of_turn("A question has to be answered first.")),
            _ => Err(out_of_turn("A die has to be thrown first.")),
        }
    }

    /// Gives the face that a person threw, and runs the pending order again from its start.
    pub fn answer(&mut self, face: u8) -> Result<Progress, Rejection> {
        let Pending { order, mut tape, mut given, question, .. } =
            self.pending.clone().ok_or(out_of_turn("No die is wanted."))?;
        if question.die != Die::Choice {
            given.push(tape.len());
        }
        tape.push(face);
        self.take_up(&order, tape, given)
    }

    /// Runs an order again with a tape, of which a person gave the faces at the places `given`.
    pub(super) fn take_up(&mut self, order: &Order, tape: Vec<u8>, given: Vec<usize>) -> Result<Progress, Rejection> {
        let progress = self.attempt(order, tape)?;
        if let Some(pending) = &mut self.pending {
            pending.given = given;
        }
        Ok(progress)
    }

    /// Waits on a stored decision, without running its order.
    pub fn await_answer(&mut self, pending: Pending) {
        self.pending = Some(pending);
    }

    /// Forgets the order that waits. It has changed nothing yet.
    pub fn withdraw(&mut self) {
        self.pending = None;
    }

    /// Takes up an order with the faces that it had already thrown.
    pub fn attempt(&mut self, order: &Order, tape: Vec<u8>) -> Result<Progress, Rejection> {
        let chosen = self.chosen.take();
        let field = self.field();
        let action = match chosen {
            Some(chosen) if chosen.order == *order => chosen.action,
            _ => field.check(order)?,
        };
        let may_stop = field.resource::<Dice>().may_interrupt() || self.level.book.may_ask(field);
        let before = (may_stop || !tape.is_empty()).then(|| self.snapshot());
        let mut dice = self.world.resource_mut::<Dice>();
        dice.thrown.clear();
        dice.tape = tape.into();
        self.world.resource_mut::<Events>().0.clear();
        self.carry_out(action);

        let Some((before, interruption)) =
            before.and_then(|it| Some((it, self.world.resource::<Dice>().interruption?)))
        else {
            self.pending = None;
            return Ok(Progress::Done);
        };
        let tape = self.thrown().to_vec();
        let Occasion { events_so_far, ward } = self.world.resource::<Dice>().occasion;
        self.put_back(&before);
        let mut events = std::mem::take(&mut self.world.resource_mut::<Events>().0);
        events.truncate(events_so_far);
        match interruption {
            Interruption::NoSuchFace(die, face) => Err(Rejection::NoSuchFace(die, face)),
            Interruption::Asked(question) => {
                // Whatever was left of the script is now on the tape.
                self.script_dice(&[]);
                self.pending = Some(Pending { order: order.clone(), tape, question, given: Vec::new(), events, ward });
                Ok(Progress::Waiting(question))
            }
        }
    }

    fn carry_out(&mut self, action: Action) {
        if action == Action::Retreat {
            return super::rules::retreat::sound(&mut self.world);
        }
        if action != Action::Advance {
            self.perform(self.clock().phase, action);
            self.run(Reckon);
            return;
        }
        if self.run(Closing(self.clock().phase)) {
            self.reckon();
        }
        while self.winner().is_none() {
            let field = self.field();
            let usual = sequence::following(&self.level, field.clock());
            let turn = field.clock().turn;
            let Some(clock) = self.level.book.following(field, usual) else {
                self.run(TurnEnd);
                if self.winner().is_none() {
                    self.run(Dusk);
                }
                return;
            };
            if turn > 0 && clock.turn > turn && self.run(TurnEnd) && self.winner().is_some() {
                return;
            }
            *self.world.resource_mut() = clock;
            self.world.resource_mut::<Events>().push(Event::Phase(clock));
            if sequence::opens_side_turn(&self.level, clock) {
                self.run(SideTurn);
                self.reckon();
            }
            self.run(Opening(clock.phase));
            if sequence::takes_orders(&self.level, clock) {
                return;
            }
            self.run(clock.phase);
            self.reckon();
        }
    }

    fn reckon(&mut self) {
        self.run(Survey);
        self.run(Reckon);
    }

    /// Runs a phase's systems on a checked action. Outside the engine this is for a book's odds.
    pub fn perform(&mut self, phase: Phase, action: Action) {
        self.world.resource_mut::<Ordered>().0 = action;
        self.run(phase);
        self.run(Survey);
    }

    pub fn snapshot(&self) -> Snapshot {
        self.columns.save(&self.world, |_| true)
    }

    /// The position as if the battle had no other units, for a scratch battle that is to try one corner of it.
    pub fn snapshot_of(&self, units: &[UnitId]) -> Snapshot {
        self.columns.save(&self.world, |unit| units.contains(&unit))
    }

    pub fn restore(&mut self, snapshot: &Snapshot) {
        self.pending = None;
        self.put_back(snapshot);
    }

    pub(super) fn put_back(&mut self, snapshot: &Snapshot) {
        snapshot.restore(&mut self.world);
        self.run(Survey);
    }

    pub fn state(&self) -> State {
        State::read(self.field(), self.field().ids())
    }

    /// The position, with only the units that may have changed since this was last called.
    pub(super) fn read_changes(&mut self) -> State {
        let touched = self.columns.touched(&mut self.world);
        let common_keys = self.level.book.read_common_keys(self.field());
        if common_keys == self.common_keys {
            return State::read(self.field(), touched);
        }
        self.common_keys = common_keys;
        self.state()
    }

    /// The reserves that have no ground to come on at, even on an empty table.
    pub fn stranded_reserves(&self) -> impl Iterator<Item = UnitId> {
        let empty = self.field().with_pieces(&[]);
        let is_stranded = move |unit: &&Muster| {
            let mut edges = unit.arrives.iter().flat_map(|arrival| &arrival.edges);
            edges.any(|&edge| reserves::entry(empty, unit, edge).is_none())
        };
        self.level.units.iter().filter(is_stranded).map(|unit| unit.id)
    }

    /// Sets up a stored position without running any rule. The dice are left as they are.
    pub fn load(&mut self, state: &State) -> serde_json::Result<()> {
        self.load_changes(state, state)
    }

    /// The same, for a position that differs from the present one only in the units of `changes`.
    pub fn load_changes(&mut self, state: &State, changes: &State) -> serde_json::Result<()> {
        self.pending = None;
        state.write(changes, &mut self.world)?;
        self.run(Survey);
        Ok(())
    }

    /// Goes to a position that the battle is known to have had, given only the units that differ from the present one.
    pub fn revisit(&mut self, changes: &State) -> serde_json::Result<()> {
        self.pending = None;
        changes.write_over(&mut self.world)?;
        self.run(Survey);
        Ok(())
    }

    /// Shows one event's change, on a copy of the battle that is only looked at. Returns the unit that it changed.
    pub fn enact(&mut self, event: &Event) -> Option<UnitId> {
        self.chosen = None;
        self.level.book.enact(&mut self.world, event)
    }

    /// Puts the generator where it is after `thrown` dice from `seed`.
    pub fn reseed(&mut self, seed: u64, thrown: usize) {
        self.world.resource_mut::<Dice>().reseed(seed, thrown);
    }

    /// Throws each die by `chance`, so that the seed tells nothing of any.
    pub fn leave_dice_to(&mut self, chance: Chance) {
        self.world.resource_mut::<Dice>().chance = Some(chance);
    }

    /// For a scratch battle: dice of its own, none of them scripted or thrown by hand.
    pub fn take_fresh_dice(&mut self, seed: u64) {
        *self.world.resource_mut() = Dice::new(seed);
    }

    /// The same, but each unit has the same luck for a `seed` whatever the others do, so that plans can be compared.
    pub fn take_dice_for_each_unit(&mut self, seed: u64) {
        *self.world.resource_mut() = Dice::for_each_unit(seed);
    }

    /// Plays by an earlier edition, to replay what was played by it.
    pub fn set_edition(&mut self, edition: Edition) {
        if self.world.resource_mut::<Edition>().set_if_neq(edition) {
            self.chosen = None;
        }
    }

    /// Fixes the next dice, in place of any fixed before.
    pub fn script_dice(&mut self, faces: &[u8]) {
        self.world.resource_mut::<Dice>().script = faces.iter().copied().collect();
    }

    /// The sides whose dice become pending decisions.
    pub fn by_hand(&self) -> &[SideId] {
        &self.world.resource::<Dice>().by_hand
    }

    pub fn set_by_hand(&mut self, sides: Vec<SideId>) {
        self.world.resource_mut::<Dice>().by_hand = sides;
    }

    /// Whether those sides throw even a large handful.
    pub fn throws_every_die(&self) -> bool {
        self.world.resource::<Dice>().every_die
    }

    pub fn throw_every_die(&mut self, every_die: bool) {
        self.world.resource_mut::<Dice>().every_die = every_die;
    }

    /// Returns whether the book has such a schedule.
    pub(super) fn run(&mut self, schedule: impl ScheduleLabel + PartialEq) -> bool {
        self.chosen = None;
        self.schedules.run(schedule, &mut self.world)
    }
}
