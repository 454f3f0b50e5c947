//! Going from screen to screen.

mod keeping;
mod opening;

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::autosave::Autosave;
use super::battle::Hand;
use super::club::{Prompt, Show};
use super::dialogs::{Dialog, Notice, OpenDialog};
use super::editor::Editor;
use super::lab::Lab;
use super::online::Wish;
use super::screens::Briefing;
use super::settings::Settings;
use super::storage::Store;
use super::{Intent, Launch, Library, Notes, Play, Seeds, UiSystems};
use crate::battle::narrate::sentence;
use crate::battle::{Game, Level};
use crate::campaign;
use crate::lab::Study;
use crate::players::{Player, Players};
use crate::referee::Passing;
use crate::view::{Lens, Loading, Scene};

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    #[default]
    Loading,
    Title,
    Picker,
    Briefing,
    Battle,
    Result,
    Drill,
    Lab,
    Quick,
    Editor,
    Club,
    Show,
    Online,
    /// The picker, for a battle that is to be played online.
    OnlinePicker,
    Seating,
    Joining,
    /// The list of them, and then one.
    Campaigns,
    Campaign,
}

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .add_message::<Intent>()
        .add_systems(OnEnter(Loading::Done), follow_launch)
        .add_systems(Update, navigate.in_set(UiSystems::Obey))
        .add_systems(Update, change_screens.after(UiSystems::Obey).before(UiSystems::Drive));
}

/// At once, so that the screen being left never drives the table that has been set for the next.
fn change_screens(world: &mut World) {
    world.run_schedule(StateTransition);
}

#[derive(SystemParam)]
pub(super) struct Navigator<'w, 's> {
    pub commands: Commands<'w, 's>,
    pub screen: Res<'w, State<Screen>>,
    next: ResMut<'w, NextState<Screen>>,
    pub dialog: ResMut<'w, OpenDialog>,
    pub notice: ResMut<'w, Notice>,
    lens: ResMut<'w, Lens>,
    pub library: Res<'w, Library>,
    pub store: Res<'w, Store>,
    pub settings: Res<'w, Settings>,
    seeds: ResMut<'w, Seeds>,
    autosave: ResMut<'w, Autosave>,
    briefing: Option<Res<'w, Briefing>>,
    lab: Option<ResMut<'w, Lab>>,
    editor: Option<ResMut<'w, Editor>>,
}

impl Navigator<'_, '_> {
    pub fn go(&mut self, screen: Screen) {
        (*self.next).set_if_neq(screen);
        self.dialog.0 = None;
    }

    pub fn open(&mut self, mut dialog: Dialog) {
        dialog.take_stock(&self.store);
        self.dialog.0 = Some(dialog);
    }

    pub fn set_table(&mut self, game: &Game, steps: usize) -> Result<(), String> {
        self.commands.insert_resource(Scene::new(game, steps).ok_or("This rule book cannot be shown on the table.")?);
        self.lens.show_all();
        self.notice.clear();
        Ok(())
    }

    fn brief(&mut self, level: &Arc<Level>) -> Result<(), String> {
        self.show_briefing(level, Players::SOLO, false)
    }

    /// For the next battle of the campaign in hand.
    pub fn brief_for(&mut self, level: &Arc<Level>, players: Players) -> Result<(), String> {
        self.show_briefing(level, players, true)
    }

    fn show_briefing(&mut self, level: &Arc<Level>, players: Players, is_a_campaigns: bool) -> Result<(), String> {
        self.set_table(&Game::new(level.clone(), 0).map_err(|error| error.to_string())?, 0)?;
        let origin = match **self.screen {
            Screen::Briefing => self.briefing.as_ref().map_or(Screen::Title, |briefing| briefing.origin),
            screen @ (Screen::Picker | Screen::Quick | Screen::Editor | Screen::Campaign) => screen,
            _ => Screen::Title,
        };
        self.commands.insert_resource(Briefing::of(level.clone(), players, origin, is_a_campaigns));
        self.go(Screen::Briefing);
        Ok(())
    }

    fn play(&mut self, game: Game, players: Players, notes: Notes) -> Result<(), String> {
        self.take_up(Play::new(game, players).noted(notes))
    }

    pub fn take_up(&mut self, play: Play) -> Result<(), String> {
        self.set_table(play.game(), play.game().steps().len())?;
        self.autosave.take_up(None);
        self.commands.insert_resource(play);
        self.commands.insert_resource(Hand::default());
        self.go(Screen::Battle);
        Ok(())
    }

    /// Once something else has all that there is of it.
    pub fn put_the_battle_away(&mut self) {
        self.commands.remove_resource::<Play>();
        self.autosave.take_up(None);
    }

    fn fight_on(&mut self, play: &Play) -> Result<(), String> {
        let level = campaign::fight_on(self.library.0, play.game(), self.seeds.draw());
        let level = level.map_err(|cause| format!("The survivors cannot fight on: {}", sentence(cause)))?;
        self.show_briefing(&level, play.players(), false)
    }

    /// Whether it may be left. If it could not be stored, the player is being asked.
    pub fn may_leave_the_battle(&self) -> bool {
        !self.autosave.has_failed
    }

    fn start(&mut self, level: &Arc<Level>, players: Players) -> Result<(), String> {
        let game = Game::new(level.clone(), self.seeds.draw()).map_err(|error| error.to_string())?;
        self.play(game, players, Notes::fresh())
    }

    fn study(&mut self, study: &Study) -> Result<(), String> {
        let as_it_stands = study.cases(&[], &[])?.into_iter().next().ok_or("There is nothing to fight.")?;
        self.set_table(&as_it_stands.game(0).map_err(|error| error.to_string())?, 0)?;
        match self.lab.as_deref_mut() {
            Some(lab) if **self.screen == Screen::Lab => lab.take_up(study, lab.origin),
            Some(lab) => lab.take_up(study, **self.screen),
            None => self.commands.insert_resource(Lab::new(study.clone(), **self.screen)),
        }
        self.go(Screen::Lab);
        Ok(())
    }

    /// Puts back the table that the lab was opened from.
    fn leave_lab(&mut self, play: Option<&Play>) -> Result<(), String> {
        let Some((origin, level)) = self.lab.as_ref().map(|lab| (lab.origin, lab.study.level.clone())) else {
            return Ok(());
        };
        match play.filter(|_| origin == Screen::Battle) {
            Some(play) => self.set_table(play.game(), play.game().steps().len())?,
            None => self.set_table(&Game::new(level, 0).map_err(|error| error.to_string())?, 0)?,
        }
        self.go(origin);
        Ok(())
    }

    fn present(&mut self, show: Show) -> Result<(), String> {
        self.set_table(show.game(), 0)?;
        self.commands.insert_resource(show);
        self.go(Screen::Show);
        Ok(())
    }

    /// The demonstrator commands both sides, with dice that the lesson has not fixed.
    fn take_over(&mut self, show: &Show) -> Result<(), String> {
        let mut game = show.rehearsal.take_over(show.place).ok_or("This step cannot be played on.")?;
        game.reseed(self.seeds.draw());
        let mut play = Play::new(game, Players([Player::Human; 2]));
        play.referee.passing = Passing::ExceptMoves;
        self.take_up(play)
    }
}

fn follow_launch(mut launch: ResMut<Launch>, mut navigator: Navigator) {
    // Setting a table clears the notice, and this one is about the settings.
    let earlier = navigator.notice.text().map(str::to_owned);
    navigator.go(Screen::Title);
    let outcome = match std::mem::take(&mut *launch) {
        Launch::Title => Ok(()),
        Launch::Battle(game, players, notes) => navigator.play(*game, players, notes),
        Launch::Post(game, players, to) => navigator.open_post(*game, players, to),
        Launch::Online(invitation) => {
            navigator.commands.write_message(Intent::from(Wish::Accept(invitation)));
            Ok(())
        }
        Launch::Campaign(bidding) => {
            navigator.commands.write_message(Intent::from(bidding));
            Ok(())
        }
        Launch::Editor(level) => navigator.edit(level),
        Launch::Club => {
            navigator.go(Screen::Club);
            Ok(())
        }
        Launch::Show(show) => navigator.present(*show),
        Launch::Complaint(complaint) => Err(complaint),
    };
    for news in earlier.into_iter().chain(outcome.err()) {
        navigator.notice.add(&news);
    }
}

fn navigate(
    mut intents: MessageReader<Intent>,
    mut navigator: Navigator,
    mut play: Option<ResMut<Play>>,
    show: Option<Res<Show>>,
) {
    for intent in intents.read() {
        if let Err(complaint) = navigator.obey(intent, play.as_deref_mut(), show.as_deref()) {
            navigator.notice.say(complaint);
        }
    }
}

impl Navigator<'_, '_> {
    fn obey(&mut self, intent: &Intent, play: Option<&mut Play>, show: Option<&Show>) -> Result<(), String> {
        match intent {
            _ if self.autosave.has_failed && intent.ends_the_battle() => {
                self.open(Dialog::Unsaved(intent.clone().into()))
            }
            Intent::Abandon => self.autosave.has_failed = false,
            Intent::Go(Screen::Title) if show.is_some() && **self.screen == Screen::Drill => self.go(Screen::Show),
            Intent::Go(Screen::Editor) => self.edit(None)?,
            Intent::Go(screen) => {
                self.notice.clear();
                self.go(*screen);
            }
            Intent::Brief(level) => self.brief(level)?,
            Intent::BriefFor(level, players) => self.show_briefing(level, *players, false)?,
            Intent::FightOnWithSurvivors if let Some(play) = play => self.fight_on(play)?,
            Intent::Start(level, players) => self.start(level, *players)?,
            Intent::Present { programme, first, is_looping } => {
                self.present(Show::from_programme(self.library.0, programme, *first, *is_looping)?)?;
            }
            Intent::Direct(Prompt::TakeOver) if let Some(show) = show => self.take_over(show)?,
            Intent::Edit(level, file) => self.edit(Some((level.clone(), file.clone())))?,
            Intent::Receive { name, text } => self.receive(name, text)?,
            Intent::Follow(link) => self.follow(link)?,
            Intent::Study(study) => self.study(study)?,
            Intent::ResumeLab(usual) => {
                let left = self.lab.as_ref().filter(|lab| lab.sitting.is_some()).map(|lab| lab.study.clone());
                self.study(left.as_ref().unwrap_or(usual))?;
            }
            Intent::LeaveLab => self.leave_lab(play.as_deref())?,
            Intent::Load { key, replay } => self.load(key, *replay)?,
            Intent::Save { name, replace } if let Some(play) = play => self.save(play, name, *replace)?,
            Intent::SaveLesson { draft, replace } if let Some(play) = play => {
                self.save_lesson(play, draft, *replace)?
            }
            Intent::Delete(key) => self.delete(key)?,
            Intent::Say(news) => self.notice.say(news.clone()),
            Intent::Copied => {
                // A host has several links to copy.
                self.dialog.0.take_if(|dialog| !matches!(dialog, Dialog::Seats(_)));
                self.notice.say("The link is copied. Paste it into a message.".to_owned());
            }
            Intent::Open(dialog) => {
                self.open(dialog.clone());
                self.notice.clear();
            }
            Intent::CloseDialog => self.dialog.0 = None,
            Intent::DismissNotice => self.notice.clear(),
            Intent::Quit => _ = self.commands.write_message(AppExit::Success),
            Intent::Save { .. }
            | Intent::SaveLesson { .. }
            | Intent::FightOnWithSurvivors
            | Intent::Campaign(_)
            | Intent::Settle(_)
            | Intent::Play(_)
            | Intent::Direct(_)
            | Intent::Room(_)
            | Intent::Online(_)
            | Intent::Print(_)
            | Intent::Trace { .. }
            | Intent::Type(_)
            | Intent::PickFile
            | Intent::Paste => {}
        }
        Ok(())
    }
}
