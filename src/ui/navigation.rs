//! Going from screen to screen, and opening and storing battles.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::battle::Hand;
use super::dialogs::{Notice, OpenDialog};
use super::screens::Briefing;
use super::{Command, Intent, Launch, Library, Play, UiSystems, fresh_seed, storage};
use crate::battle::{Game, Level};
use crate::files::Record;
use crate::players::Players;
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
        self.set_table(&game, game.steps().len())?;
        self.commands.insert_resource(Play::new(game, players));
        self.commands.insert_resource(Hand::default());
        self.go(Screen::Battle);
        Ok(())
    }

    fn load(&mut self, key: &str, replay: bool) -> Result<(), String> {
        let text = storage::read(key)?.ok_or("That battle is no longer stored.")?;
        let Record { game, players, .. } = self.library.record(key, &text).map_err(|error| error.to_string())?;
        self.play(game, players.join(",").parse().unwrap_or(Players::SOLO))?;
        if replay {
            self.commands.write_message(Intent::Play(Command::Review(0)));
        }
        Ok(())
    }

    fn save(&mut self, play: &Play, name: &str) -> Result<(), String> {
        storage::write(&storage::save_key(name), &play.record())?;
        self.notice.say(format!("Saved as “{}”.", name.trim()));
        self.dialog.0 = None;
        Ok(())
    }
}

fn follow_launch(mut launch: ResMut<Launch>, mut navigator: Navigator) {
    navigator.go(Screen::Title);
    let outcome = match std::mem::take(&mut *launch) {
        Launch::Title => Ok(()),
        Launch::Battle(game, players) => navigator.play(*game, players),
        Launch::Complaint(complaint) => Err(complaint),
    };
    outcome.unwrap_or_else(|complaint| navigator.notice.say(complaint));
}

fn navigate(
    mut intents: MessageReader<Intent>,
    mut navigator: Navigator,
    play: Option<Res<Play>>,
    mut exit: MessageWriter<AppExit>,
) {
    for intent in intents.read() {
        let mut outcome = Ok(());
        match intent {
            Intent::Go(screen) => navigator.go(*screen),
            Intent::Brief(level) => outcome = navigator.brief(level),
            Intent::Start(level, players) => {
                let game = Game::new(level.clone(), fresh_seed()).map_err(|error| error.to_string());
                outcome = game.and_then(|game| navigator.play(game, *players));
            }
            Intent::Load { key, replay } => outcome = navigator.load(key, *replay),
            Intent::Save(name) => outcome = play.as_ref().map_or(Ok(()), |play| navigator.save(play, name)),
            Intent::Delete(key) => {
                outcome = storage::delete(key);
                navigator.dialog.0 = Some(super::dialogs::Dialog::load());
            }
            Intent::Open(dialog) => {
                navigator.dialog.0 = Some(dialog.clone());
                navigator.notice.clear();
            }
            Intent::CloseDialog => navigator.dialog.0 = None,
            Intent::DismissNotice => navigator.notice.clear(),
            Intent::Quit => _ = exit.write(AppExit::Success),
            Intent::Settle(_) | Intent::Play(_) => {}
        }
        outcome.unwrap_or_else(|complaint| navigator.notice.say(complaint));
    }
}
