//! The battle on the table: a person's commands, the computer's turns, undo and the replay.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::adviser::Adviser;

use super::dialogs::{Notice, OpenDialog};
use super::grind::Grind;
use super::settings::Settings;
use super::{Command, Intent, Notes, Pace, Screen, UiSystems};
use crate::battle::{Die, Field, Game, Order, Phase, Rejection, SideId, Winner};
use crate::files::{Record, bundle};
use crate::players::{Computer, Player, Players, Thought};
use crate::view::{Scene, Showing};

/// How long the computer may go on giving orders before a frame is drawn.
const THINKING_TIME: Duration = Duration::from_millis(40);

#[derive(Resource)]
pub struct Play {
    pub game: Game,
    pub players: Players,
    computer: Computer,
    pub adviser: Adviser,
    pub review: Option<Review>,
    pub is_umpired: bool,
    /// Taken over from a lesson, so it waits at every move, even with nothing to decide.
    pub is_demonstration: bool,
    pub notes: Notes,
    /// Goes up whenever the position changes.
    pub revision: u64,
    /// The revision that a person last made.
    pub commanded_at: u64,
    /// Animations are skipped until a person next has to decide.
    hurried: bool,
    grind: Option<Grind>,
    result_shown: bool,
}

/// Looking back over the battle. The scene holds the place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Review {
    pub rolling: bool,
}

pub(super) fn plugin(app: &mut App) {
    let has_battle = resource_exists::<Play>.and_then(resource_exists::<Scene>);
    let is_unobstructed = in_state(Screen::Battle).and_then(|dialog: Res<OpenDialog>| dialog.0.is_none());
    app.add_systems(
        Update,
        (obey, (drive, announce_result).chain().run_if(is_unobstructed))
            .chain()
            .run_if(has_battle)
            .in_set(UiSystems::Drive),
    );
}

impl Play {
    pub fn new(game: Game, players: Players) -> Self {
        Self {
            computer: Computer::new(players, game.seed()),
            game,
            players,
            adviser: Adviser::default(),
            review: None,
            is_umpired: false,
            is_demonstration: false,
            notes: Notes::fresh(),
            revision: 0,
            commanded_at: 0,
            hurried: false,
            grind: None,
            result_shown: false,
        }
    }

    pub fn field(&self) -> Field<'_> {
        self.game.battle().field()
    }

    pub fn record(&self) -> String {
        Record::write_noted(&self.game, self.players.names(), &self.notes.write())
    }

    pub fn is_human(&self, side: SideId) -> bool {
        self.players.0[self.game.level().seat(side)] == Player::Human
    }

    fn computers(&self) -> Vec<SideId> {
        self.game.level().sides.iter().map(|side| side.id).filter(|&side| !self.is_human(side)).collect()
    }

    /// The die that may still be taken back.
    pub fn last_given(&self) -> Option<u8> {
        self.game.last_given(&self.computers())
    }

    /// The side of the one person who is playing the computer.
    pub fn lone_human(&self) -> Option<SideId> {
        let [first, second] =
            self.game.level().sides.each_ref().map(|side| Some(side.id).filter(|&side| self.is_human(side)));
        first.xor(second)
    }

    /// Whether a person has an order to give.
    pub fn awaits_order(&self) -> bool {
        let (battle, clock) = (self.game.battle(), self.game.battle().clock());
        let is_open = self.review.is_none() && battle.winner().is_none() && battle.pending().is_none();
        is_open
            && !self.is_umpired
            && self.grind.is_none()
            && clock.phase != Phase::MUSTER
            && self.is_human(clock.side)
            && !self.passes_by_itself()
    }

    /// A phase with nothing to decide is ended for the player, unless they might yet take their last order back.
    fn passes_by_itself(&self) -> bool {
        let may_think_again = self.game.steps().len() > self.notes.received
            && self.game.undoable() > 0
            && self.game.steps().last().is_some_and(|step| step.order != Order::EndPhase);
        let is_held = self.is_demonstration && self.game.battle().clock().phase == Phase::MOVE;
        !may_think_again && !is_held && !self.field().has_choices()
    }

    /// The next order that needs nobody.
    fn automatic_order(&mut self) -> Thought {
        let thought = self.computer.think(self.game.battle_mut());
        if thought != Thought::Nothing {
            return thought;
        }
        let battle = self.game.battle();
        let is_open = battle.winner().is_none() && battle.pending().is_none();
        self.grind.take_if(|grind| !is_open || grind.has_opening(battle.field()));
        if is_open && (self.grind.is_some() || self.passes_by_itself()) {
            Thought::Order(Order::EndPhase)
        } else {
            thought
        }
    }

    /// Whether a person's own order waits for its first die.
    pub fn can_withdraw(&self) -> bool {
        let Some(pending) = self.game.battle().pending() else { return false };
        let side = self.field().clock().side;
        let was_chosen = match pending.order {
            Order::Begin => false,
            Order::EndPhase => self.field().has_choices(),
            _ => true,
        };
        let is_own = self.is_human(side) && self.notes.side.is_none_or(|holder| holder == side);
        let is_unthrown = pending.tape.is_empty() && pending.question.die != Die::Choice;
        was_chosen && is_own && is_unthrown && self.review.is_none()
    }

    /// Whether a person has given an order since the last die.
    pub fn can_undo(&self) -> bool {
        let steps = self.game.steps();
        let was_chosen = |index: usize| {
            let (before, step) = (&steps[index - 1], &steps[index]);
            self.is_human(before.changes.clock.side)
                && (step.order != Order::EndPhase || before.changes.clock.phase != Phase::SHOOT)
        };
        self.awaits_order()
            && (steps.len() - self.game.undoable()..steps.len())
                .any(|index| index > 0 && index >= self.notes.received && was_chosen(index))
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
        let show = |play: &Self, scene: &mut Scene, steps| {
            Scene::new(&play.game, steps).into_iter().for_each(|new| *scene = new)
        };
        if !matches!(command, Command::Skip | Command::DismissHint(_) | Command::Caption(_)) {
            self.adviser.interrupt();
        }
        match *command {
            Command::Order(_) | Command::Reface(..) | Command::FightOn | Command::Advise if !self.awaits_order() => {}
            Command::Advise => self.adviser.ask(&mut self.game),
            Command::Seat(players) => {
                (self.players, self.grind, self.hurried) = (players, None, false);
                self.computer = Computer::new(players, self.game.seed());
                self.revision += 1;
            }
            Command::Order(ref order) => {
                self.game.apply(order)?;
                self.revision += 1;
            }
            Command::Answer(face) => {
                self.game.answer(face)?;
                self.revision += 1;
            }
            Command::TakeBackDie => {
                self.game.take_back_die(&self.computers())?;
                self.result_shown = false;
                self.rewritten(scene);
            }
            Command::Reface(unit, facing) => {
                self.game.reface(unit, facing)?;
                self.rewritten(scene);
            }
            Command::Umpire(is_umpired) => {
                (self.is_umpired, self.review, self.grind) = (is_umpired, None, None);
                show(self, scene, self.game.steps().len());
            }
            Command::Rule(ref ruling) => {
                self.game.apply(ruling)?;
                self.result_shown &= self.game.state().winner.is_some();
                self.rewritten(scene);
            }
            Command::ThrowByHand { seats, every_die } => {
                let sides = self.game.level().sides.iter().zip(seats).filter(|&(_, throws)| throws);
                let sides = sides.map(|(side, _)| side.id).collect();
                self.game.battle_mut().set_by_hand(sides);
                self.game.battle_mut().throw_every_die(every_die);
                self.game.ask_again()?;
                self.revision += 1;
            }
            Command::Undo if self.can_withdraw() => {
                self.game.battle_mut().withdraw();
                self.revision += 1;
            }
            Command::Undo if !self.can_undo() => {}
            Command::Undo => {
                while self.game.steps().len() > self.notes.received && self.game.undo() && !self.awaits_order() {}
                self.rewritten(scene);
            }
            Command::Redo if !self.awaits_order() => {}
            Command::Redo => {
                while self.game.redo() && !self.awaits_order() {}
                self.rewritten(scene);
            }
            Command::Skip => {
                scene.skip();
                self.hurried = self.review.is_none() && self.players.0.contains(&Player::Human);
            }
            Command::FightOn => {
                (self.grind, self.hurried) = (Some(Grind::new(&self.game)), true);
                self.revision += 1;
            }
            Command::DismissHint(index) => self.notes.hints_read.push(index),
            Command::Caption(ref draft) => {
                self.notes.captions = draft.captions();
                self.notes.is_spare = false;
            }
            Command::Review(steps) => {
                (self.review, self.is_umpired) = (Some(Review { rolling: false }), false);
                show(self, scene, steps);
            }
            Command::ReviewStep(index) => {
                (self.review, self.is_umpired) = (Some(Review { rolling: false }), false);
                show(self, scene, index);
                self.game.steps().get(index).into_iter().for_each(|step| scene.enqueue(step));
            }
            Command::Roll(rolling) => self.review = Some(Review { rolling }),
            Command::LeaveReview => {
                self.review = None;
                show(self, scene, self.game.steps().len());
            }
        }
        Ok(())
    }

    /// After history has changed, rather than grown.
    fn rewritten(&mut self, scene: &mut Scene) {
        (self.computer, self.adviser) = (Computer::new(self.players, self.game.seed()), Adviser::default());
        self.revision += 1;
        Scene::new(&self.game, self.game.steps().len()).into_iter().for_each(|new| *scene = new);
    }

    /// Takes the battle or its replay one step on, if the scene is ready and no person is needed.
    pub fn step(&mut self, scene: &mut Scene) -> Result<bool, Rejection> {
        let unseen = self.game.steps().get(scene.steps_queued);
        match (&mut self.review, unseen) {
            (None, Some(step)) => scene.enqueue(step),
            _ if scene.is_busy() || self.is_umpired => return Ok(false),
            (Some(Review { rolling: true }), Some(step)) => scene.enqueue(step),
            (Some(review), _) => return Ok(std::mem::take(&mut review.rolling)),
            (None, None) if self.adviser.is_thinking() => self.adviser.think(&mut self.game),
            (None, None) => {
                let order = match self.automatic_order() {
                    Thought::Order(order) => order,
                    Thought::Unfinished => return Ok(true),
                    Thought::Nothing => {
                        self.hurried = false;
                        return Ok(false);
                    }
                };
                self.game.apply(&order)?;
                self.revision += 1;
                // The step that ends the grind is worth watching.
                if self.grind.take_if(|grind| grind.has_news(&self.game)).is_some() {
                    self.hurried = false;
                }
            }
        }
        Ok(true)
    }
}

fn obey(
    mut intents: MessageReader<Intent>,
    mut play: ResMut<Play>,
    mut scene: ResMut<Scene>,
    mut notice: ResMut<Notice>,
) {
    for intent in intents.read() {
        let Intent::Play(command) = intent else { continue };
        match play.obey(command, &mut scene) {
            Ok(()) if matches!(command, Command::Skip | Command::Review(0) | Command::Caption(_)) => {}
            Ok(()) => notice.clear(),
            Err(rejection) => notice.reject(rejection, play.game.level()),
        }
    }
}

fn drive(
    mut play: ResMut<Play>,
    mut scene: ResMut<Scene>,
    showing: Res<Showing>,
    pace: Res<Pace>,
    mut notice: ResMut<Notice>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let mut slice = pace.slice(THINKING_TIME);
    while slice.allows_a_step() {
        if play.hurried || showing.speed == 0.0 {
            scene.skip();
        }
        match play.step(&mut scene) {
            Ok(true) => _ = redraw.write(RequestRedraw),
            Ok(false) => break,
            Err(rejection) => return notice.reject(rejection, play.game.level()),
        }
        // A replay shows every step, however fast.
        if play.review.is_some() {
            break;
        }
    }
}

fn announce_result(
    mut play: ResMut<Play>,
    scene: Res<Scene>,
    settings: Res<Settings>,
    mut intents: MessageWriter<Intent>,
) {
    let Some(winner) = scene.state.winner.filter(|_| !scene.is_busy() && play.review.is_none() && !play.result_shown)
    else {
        return;
    };
    play.result_shown = true;
    intents.write(Intent::Go(Screen::Result));
    if play.lone_human().map(Winner::Side) == Some(winner)
        && let Some(name) = bundle::name_of(play.game.level())
    {
        let mut settings = settings.clone();
        settings.won.insert(name.to_owned());
        intents.write(Intent::Settle(settings));
    }
}
