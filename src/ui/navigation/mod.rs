//! Going from screen to screen, and opening and storing battles.

mod opening;

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::autosave::Autosave;
use super::battle::Hand;
use super::club::{Direction, Show};
use super::dialogs::{Dialog, Notice, OpenDialog};
use super::editor::Editor;
use super::lab::Lab;
use super::screens::Briefing;
use super::storage::Folder;
use super::{Command, Intent, Launch, Library, Play, UiSystems, fresh_seed, storage};
use crate::battle::{Game, Level};
use crate::files::Record;
use crate::lab::Study;
use crate::lesson::{Draft, Rehearsal};
use crate::players::{Player, Players};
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
}

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .add_message::<Intent>()
        .add_systems(OnEnter(Loading::Done), follow_launch)
        .add_systems(Update, navigate.in_set(UiSystems::Obey));
}

#[derive(SystemParam)]
struct Navigator<'w, 's> {
    commands: Commands<'w, 's>,
    screen: ResMut<'w, NextState<Screen>>,
    dialog: ResMut<'w, OpenDialog>,
    notice: ResMut<'w, Notice>,
    lens: ResMut<'w, Lens>,
    library: Res<'w, Library>,
    autosave: ResMut<'w, Autosave>,
    editor: Option<ResMut<'w, Editor>>,
}

impl Navigator<'_, '_> {
    fn go(&mut self, screen: Screen) {
        (*self.screen).set_if_neq(screen);
        self.dialog.0 = None;
    }

    fn set_table(&mut self, game: &Game, steps: usize) -> Result<(), String> {
        self.commands.insert_resource(Scene::new(game, steps).ok_or("This rule book cannot be shown on the table.")?);
        self.lens.show_all();
        self.notice.clear();
        Ok(())
    }

    fn brief(&mut self, level: &Arc<Level>) -> Result<(), String> {
        self.set_table(&Game::new(level.clone(), 0).map_err(|error| error.to_string())?, 0)?;
        self.commands.insert_resource(Briefing::of(level.clone()));
        self.go(Screen::Briefing);
        Ok(())
    }

    fn play(&mut self, game: Game, players: Players) -> Result<(), String> {
        self.take_up(Play::new(game, players))
    }

    fn take_up(&mut self, play: Play) -> Result<(), String> {
        self.set_table(&play.game, play.game.steps().len())?;
        self.commands.insert_resource(play);
        self.commands.insert_resource(Hand::default());
        self.go(Screen::Battle);
        Ok(())
    }

    fn resume(&mut self, Record { game, players, .. }: Record) -> Result<(), String> {
        self.play(game, Players::recorded(&players))
    }

    fn load(&mut self, key: &str, replay: bool) -> Result<(), String> {
        let text = storage::read(key)?.ok_or("That battle is no longer stored.")?;
        self.resume(self.library.record(key, &text).map_err(|error| error.to_string())?)?;
        if key == storage::AUTOSAVE {
            self.autosave.adopt(&text);
        }
        if replay {
            self.commands.write_message(Intent::Play(Command::Review(0)));
        }
        Ok(())
    }

    fn save(&mut self, play: &Play, name: &str) -> Result<(), String> {
        storage::write(&Folder::SAVES.key(name), &play.record())?;
        self.notice.say(format!("Saved as “{}”.", name.trim()));
        self.dialog.0 = None;
        Ok(())
    }

    fn save_lesson(&mut self, play: &Play, draft: &Draft) -> Result<(), String> {
        let (key, text) = (Folder::LESSONS.key(&draft.title), draft.write(&play.game)?);
        self.library
            .lesson(&key, &text)
            .and_then(Rehearsal::of)
            .map_err(|error| format!("Not saved: {}", error.cause))?;
        storage::write(&key, &text)?;
        self.notice.say(format!("“{}” is now under Club night. {}", draft.title.trim(), Folder::LESSONS.whereabouts()));
        self.dialog.0 = None;
        Ok(())
    }

    fn study(&mut self, study: &Study, origin: Screen) -> Result<(), String> {
        let as_it_stands = study.cases(&[], &[])?.into_iter().next().ok_or("There is nothing to fight.")?;
        self.set_table(&as_it_stands.game(0).map_err(|error| error.to_string())?, 0)?;
        self.commands.insert_resource(Lab::new(study.clone(), origin));
        self.go(Screen::Lab);
        Ok(())
    }

    /// Puts back the table that the lab was opened from.
    fn leave_lab(&mut self, lab: &Lab, play: Option<&Play>) -> Result<(), String> {
        match play.filter(|_| lab.origin == Screen::Battle) {
            Some(play) => self.set_table(&play.game, play.game.steps().len())?,
            None => self.set_table(&Game::new(lab.study.level.clone(), 0).map_err(|error| error.to_string())?, 0)?,
        }
        self.go(lab.origin);
        self.commands.queue(|world: &mut World| world.resource_mut::<Lab>().sitting = None);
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
        game.reseed(fresh_seed());
        let mut play = Play::new(game, Players([Player::Human; 2]));
        play.is_demonstration = true;
        self.take_up(play)
    }
}

fn follow_launch(mut launch: ResMut<Launch>, mut navigator: Navigator) {
    navigator.go(Screen::Title);
    let outcome = match std::mem::take(&mut *launch) {
        Launch::Title => Ok(()),
        Launch::Battle(game, players) => navigator.play(*game, players),
        Launch::Post(game, players) => navigator.open_post(*game, players),
        Launch::Editor(level) => navigator.edit(level),
        Launch::Club => {
            navigator.go(Screen::Club);
            Ok(())
        }
        Launch::Show(show) => navigator.present(*show),
        Launch::Complaint(complaint) => Err(complaint),
    };
    outcome.unwrap_or_else(|complaint| navigator.notice.say(complaint));
}

fn navigate(
    mut intents: MessageReader<Intent>,
    mut navigator: Navigator,
    play: Option<Res<Play>>,
    (show, lab): (Option<Res<Show>>, Option<Res<Lab>>),
    screen: Res<State<Screen>>,
    mut exit: MessageWriter<AppExit>,
) {
    for intent in intents.read() {
        let mut outcome = Ok(());
        match intent {
            Intent::Go(Screen::Title) if show.is_some() && **screen == Screen::Drill => navigator.go(Screen::Show),
            Intent::Present { programme, first, is_looping } => {
                let show = Show::from_programme(navigator.library.0, programme, *first, *is_looping);
                outcome = show.and_then(|show| navigator.present(show));
            }
            Intent::Direct(Direction::TakeOver) => {
                outcome = show.as_ref().map_or(Ok(()), |show| navigator.take_over(show))
            }
            Intent::SaveLesson(draft) => {
                outcome = play.as_ref().map_or(Ok(()), |play| navigator.save_lesson(play, draft))
            }
            Intent::Go(Screen::Editor) => outcome = navigator.edit(None),
            Intent::Edit(level, file) => outcome = navigator.edit(Some((level.clone(), file.clone()))),
            Intent::Receive { name, text } => outcome = navigator.receive(name, text, **screen),
            Intent::Follow(link) => outcome = navigator.follow(link),
            Intent::Say(news) => navigator.notice.say(news.clone()),
            Intent::Study(study) => {
                let origin = lab.as_ref().filter(|_| **screen == Screen::Lab).map_or(**screen, |lab| lab.origin);
                outcome = navigator.study(study, origin);
            }
            Intent::LeaveLab => outcome = lab.as_ref().map_or(Ok(()), |lab| navigator.leave_lab(lab, play.as_deref())),
            Intent::Go(screen) => {
                navigator.notice.clear();
                navigator.go(*screen);
            }
            Intent::Brief(level) => outcome = navigator.brief(level),
            Intent::Start(level, players) => {
                let game = Game::new(level.clone(), fresh_seed()).map_err(|error| error.to_string());
                outcome = game.and_then(|game| navigator.play(game, *players));
            }
            Intent::Load { key, replay } => outcome = navigator.load(key, *replay),
            Intent::Save(name) => outcome = play.as_ref().map_or(Ok(()), |play| navigator.save(play, name)),
            Intent::Delete(key) => {
                outcome = storage::delete(key);
                let is_a_level = **screen == Screen::Editor;
                navigator.dialog.0 = Some(if is_a_level { Dialog::new_level() } else { Dialog::load() });
            }
            Intent::Open(dialog) => {
                navigator.dialog.0 = Some(dialog.clone());
                navigator.notice.clear();
            }
            Intent::CloseDialog => navigator.dialog.0 = None,
            Intent::DismissNotice => navigator.notice.clear(),
            Intent::Quit => _ = exit.write(AppExit::Success),
            Intent::Settle(_)
            | Intent::Play(_)
            | Intent::Direct(_)
            | Intent::Print(_)
            | Intent::PickFile
            | Intent::Paste => {}
        }
        outcome.unwrap_or_else(|complaint| navigator.notice.say(complaint));
    }
}
