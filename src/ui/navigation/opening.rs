//! Opening what comes from outside: a link, a file, or a level for the editor.

use std::sync::Arc;

use super::{Navigator, Screen};
use crate::battle::narrate::sentence;
use crate::battle::{Game, Level, SideId};
use crate::campaign;
use crate::files::{self, Document, Record, backup, link};
use crate::lesson::Rehearsal;
use crate::online::Invitation;
use crate::players::{Player, Players};
use crate::ui::campaign::Bidding;
use crate::ui::club::Show;
use crate::ui::editor::Editor;
use crate::ui::online::Wish;
use crate::ui::{Intent, Notes, widgets};
use crate::view::Scene;

/// Which side a battle by post has been sent to, and what that side is to do.
fn greeting(game: &Game, to: SideId) -> String {
    let label = |side| widgets::side_label(game.level(), game.level().seat(side));
    let task = match game.battle().pending() {
        _ if game.decider() != to => {
            format!("This was sent before the turn of {} was over, so wait for their next link.", label(game.decider()))
        }
        Some(_) if game.state().clock.side != to => "Answer, and then send it back with Share, in the menu.".to_owned(),
        _ => "When your turn is over, send it back with Share, in the menu.".to_owned(),
    };
    format!("You play {}. {task}", label(to))
}

impl Navigator<'_, '_> {
    /// A level opens at its briefing, and a battle by showing the other side's last turn.
    pub(super) fn open_post(&mut self, game: Game, players: Players, to: Option<SideId>) -> Result<(), String> {
        if game.steps().is_empty() && game.battle().pending().is_none() {
            return self.brief(game.level());
        }

        let scene = Scene::new(&game, game.steps_before_last_turn());
        let is_by_post = players == Players([Player::Human; 2]) && game.state().winner.is_none();
        let side = is_by_post.then(|| to.unwrap_or(game.decider()));
        let news = side.map(|side| greeting(&game, side));
        let notes = Notes { received: game.steps().len(), side, ..Notes::default() };
        self.play(game, players, notes)?;
        if let Some(news) = news {
            self.notice.say(news);
        }
        if let Some(scene) = scene {
            self.commands.insert_resource(scene);
        }
        Ok(())
    }

    pub(super) fn follow(&mut self, text: &str) -> Result<(), String> {
        if let Some(invitation) = Invitation::read(text) {
            self.commands.write_message(Intent::from(Wish::Accept(invitation)));
            return Ok(());
        }
        let fragment = link::fragment(text).ok_or("What was copied is not a link to a battle, or is cut off.")?;
        let post = self
            .library
            .link(fragment, self.seeds.draw())
            .map_err(|cause| format!("That link does not work: {}", sentence(cause)))?;
        self.open_post(post.game, Players::recorded(&post.players), post.to)
    }

    pub(super) fn receive(&mut self, name: &str, text: &str) -> Result<(), String> {
        if backup::is_one(text) {
            return self.restore(name, text);
        }
        if files::campaign::is_one(text) || files::campaign::is_a_save(text) {
            let war =
                campaign::open(self.library.0, name, text, Players::SOLO, 0).map_err(|error| error.to_string())?;
            self.commands.write_message(Intent::from(Bidding::of_file(war, files::campaign::is_a_save(text), None)));
            return Ok(());
        }
        let draft = || self.library.unchecked_level(name, text).ok().map(Arc::new);
        match self.library.document(name, text) {
            Ok(Document::Record(record)) => {
                let Record { mut game, players, notes, .. } = *record;
                // The sender must not know the dice to come.
                game.reseed(self.seeds.draw());
                self.open_post(game, Players::recorded(&players), Notes::read(&notes).side)
            }
            _ if **self.screen == Screen::Editor
                && let Some(level) = draft() =>
            {
                self.edit(Some((level, Some(name.to_owned()))))
            }
            Ok(Document::Level(level)) => self.brief(&Arc::from(level)),
            Ok(Document::Lesson(lesson)) => {
                self.present(Show::of(self.library.0, Rehearsal::of(*lesson).map_err(|error| error.to_string())?))
            }
            // The editor is where a level that breaks the rules is mended.
            Err(error) if let Some(level) = draft().filter(|_| self.library.level(name, text).is_err()) => {
                self.edit(Some((level, Some(name.to_owned()))))?;
                Err(format!("That level is not ready to play, so it is open in the editor. {}", error.cause))
            }
            Err(error) => Err(error.to_string()),
        }
    }

    pub(super) fn edit(&mut self, level: Option<(Arc<Level>, Option<String>)>) -> Result<(), String> {
        let mut fresh = self.editor.is_none().then(|| Editor::resume(self.library.0, &self.store)).transpose()?;
        if let Some(editor) = self.editor.as_deref_mut().or(fresh.as_mut()) {
            if let Some((level, file)) = level {
                editor.take_up(level, file);
            }
            let game = Game::new(editor.blueprint.level().clone(), 0).map_err(|error| error.to_string())?;
            editor.look_again();
            self.set_table(&game, 0)?;
        }
        if let Some(editor) = fresh {
            self.commands.insert_resource(editor);
        }
        self.go(Screen::Editor);
        Ok(())
    }
}
