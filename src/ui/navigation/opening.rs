//! Opening what comes from outside: a link, a file, or a level for the editor.

use std::sync::Arc;

use super::{Navigator, Screen};
use crate::battle::{Game, Level};
use crate::files::{Document, Record, link};
use crate::lesson::Rehearsal;
use crate::players::{Player, Players};
use crate::ui::club::Show;
use crate::ui::editor::Editor;
use crate::ui::{Play, fresh_seed, widgets};
use crate::view::Scene;

impl Navigator<'_, '_> {
    /// A level opens at its briefing, and a battle by showing the other side's last turn.
    pub(super) fn open_post(&mut self, game: Game, players: Players) -> Result<(), String> {
        if game.steps().is_empty() {
            return self.brief(game.level());
        }
        let scene = Scene::new(&game, game.steps_before_last_turn());
        let mut play = Play::new(game, players);
        // So that it is autosaved, since a reload will not bring the link back.
        (play.revision, play.received) = (1, play.game.steps().len());
        let (level, clock) = (play.game.level().clone(), play.field().clock());
        let is_by_post = players == Players([Player::Human; 2]) && play.game.state().winner.is_none();
        self.take_up(play)?;
        if is_by_post {
            let side = widgets::side_label(&level, level.seat(clock.side));
            self.notice.say(format!("You play {side}. When your turn is over, send it back with Share, in the menu."));
        }
        scene.into_iter().for_each(|scene| self.commands.insert_resource(scene));
        Ok(())
    }

    pub(super) fn follow(&mut self, text: &str) -> Result<(), String> {
        let fragment = link::fragment(text).ok_or("What was copied is not a link to a battle, or is cut off.")?;
        let (game, players) =
            self.library.link(fragment, fresh_seed()).map_err(|cause| format!("That link does not work: {cause}."))?;
        self.open_post(game, Players::recorded(&players))
    }

    pub(super) fn receive(&mut self, name: &str, text: &str, screen: Screen) -> Result<(), String> {
        match self.library.document(name, text) {
            Ok(Document::Record(record)) => {
                let Record { game, players, .. } = *record;
                self.open_post(game, Players::recorded(&players))
            }
            // The editor is where a level that breaks the rules is mended.
            _ if screen == Screen::Editor
                && let Ok(level) = self.library.unchecked_level(name, text) =>
            {
                self.edit(Some((level.into(), Some(name.to_owned()))))
            }
            Ok(Document::Level(level)) => self.brief(&Arc::from(level)),
            Ok(Document::Lesson(lesson)) => {
                self.present(Show::of(self.library.0, Rehearsal::of(*lesson).map_err(|error| error.to_string())?))
            }
            Err(error) => Err(error.to_string()),
        }
    }

    pub(super) fn edit(&mut self, level: Option<(Arc<Level>, Option<String>)>) -> Result<(), String> {
        let mut fresh = self.editor.is_none().then(|| Editor::resume(self.library.0)).transpose()?;
        if let Some(editor) = self.editor.as_deref_mut().or(fresh.as_mut()) {
            level.into_iter().try_for_each(|(level, file)| editor.take_up(level, file))?;
            let game = Game::new(editor.blueprint.level().clone(), 0).map_err(|error| error.to_string())?;
            editor.look_again();
            self.set_table(&game, 0)?;
        }
        fresh.into_iter().for_each(|editor| self.commands.insert_resource(editor));
        self.go(Screen::Editor);
        Ok(())
    }
}
