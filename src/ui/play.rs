//! The battle on the table: what the person at the screen asks of its referee, and keeping the scene in step.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::adviser::Adviser;

use super::dialogs::{Notice, OpenDialog};

use super::settings::Settings;
use super::{Command, Intent, Notes, Pace, Screen, UiSystems};
use crate::battle::{Field, Game, Rejection, SideId, Winner};
use crate::files::{Record, bundle};
use crate::players::{Player, Players};
use crate::referee::{Author, Passing, Referee, Request, Work};
use crate::view::{Scene, Showing};

/// How long the computer may go on giving orders before a frame is drawn.
const THINKING_TIME: Duration = Duration::from_millis(40);

#[derive(Resource)]
pub struct Play {
    pub referee: Referee,
    pub adviser: Adviser,
    pub review: Option<Review>,
    pub is_umpired: bool,

    pub notes: Notes,
    /// Goes up whenever the position changes.
    pub revision: u64,
    /// The revision that a person last made.
    pub commanded_at: u64,
    /// Animations are skipped until a person next has to decide.
    hurried: bool,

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
            referee: Referee::new(game, players, Passing::Always),
            adviser: Adviser::default(),
            review: None,
            is_umpired: false,

            notes: Notes::fresh(),
            revision: 0,
            commanded_at: 0,
            hurried: false,

            result_shown: false,
        }
    }

    /// Takes up what was remembered of the battle.
    pub fn noted(mut self, notes: Notes) -> Self {
        self.referee.sealed = notes.received;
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
        Record::write_noted(self.game(), self.players().names(), &self.notes.write())
    }

    /// The side of the one person who is playing the computer.
    pub fn lone_human(&self) -> Option<SideId> {
        let sides = self.game().level().sides.each_ref();
        let [first, second] = sides.map(|side| Some(side.id).filter(|&side| self.referee.is_human(side)));
        first.xor(second)
    }

    /// Whether the screen is showing the battle as it goes on, rather than a replay or the umpire's panel.
    fn is_live(&self) -> bool {
        self.review.is_none() && !self.is_umpired
    }

    pub fn awaits_order(&self) -> bool {
        self.is_live() && self.referee.awaits_order()
    }

    /// In a battle by post, the order that waits may be the other player's.
    pub fn can_withdraw(&self) -> bool {
        let is_own = self.notes.side.is_none_or(|holder| holder == self.field().clock().side);
        is_own && self.review.is_none() && self.referee.can_withdraw()
    }

    pub fn can_undo(&self) -> bool {
        self.is_live() && self.referee.can_undo()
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
            Command::Order(_) | Command::Reface(..) | Command::FightOn | Command::Advise | Command::Redo
                if !self.awaits_order() => {}
            Command::Undo if !self.can_withdraw() && !self.can_undo() => {}
            Command::Redo if !self.game().can_redo() => {}
            Command::Order(ref order) => self.submit(decider, &Request::Order(order.clone()), scene)?,
            Command::Reface(unit, facing) => self.submit(decider, &Request::Reface(unit, facing), scene)?,
            Command::Redo => self.submit(decider, &Request::Redo, scene)?,
            Command::FightOn => {
                self.submit(decider, &Request::FightOn, scene)?;
                self.hurried = true;
            }
            Command::Undo => self.submit(Author::Umpire, &Request::Undo, scene)?,
            Command::Answer(face) => self.submit(Author::Umpire, &Request::Throw(face), scene)?,
            Command::TakeBackDie => self.submit(Author::Umpire, &Request::TakeBackDie, scene)?,
            Command::Rule(ref ruling) => self.submit(Author::Umpire, &Request::Order(ruling.clone()), scene)?,
            Command::Seat(players) => {
                self.submit(Author::Umpire, &Request::Seat(players), scene)?;
                self.hurried = false;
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

    fn submit(&mut self, author: Author, request: &Request, scene: &mut Scene) -> Result<(), Rejection> {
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
        let unseen = self.referee.game().steps().get(scene.steps_queued);
        match (&mut self.review, unseen) {
            (None, Some(step)) => scene.enqueue(step),
            _ if scene.is_busy() || self.is_umpired => return Ok(false),
            (Some(Review { rolling: true }), Some(step)) => scene.enqueue(step),
            (Some(review), _) => return Ok(std::mem::take(&mut review.rolling)),
            (None, None) if self.adviser.is_thinking() => self.adviser.think(&mut self.referee),
            (None, None) => return self.let_the_referee_work(),
        }
        Ok(true)
    }

    fn let_the_referee_work(&mut self) -> Result<bool, Rejection> {
        let was_fighting_on = self.referee.is_fighting_on();
        let work = self.referee.work()?;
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
            Err(rejection) => notice.reject(rejection, play.game().level()),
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
            Err(rejection) => return notice.reject(rejection, play.game().level()),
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
        && let Some(name) = bundle::name_of(play.game().level())
    {
        let mut settings = settings.clone();
        settings.won.insert(name.to_owned());
        intents.write(Intent::Settle(settings));
    }
}
