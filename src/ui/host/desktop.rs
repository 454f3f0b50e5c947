use std::path::Path;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::tasks::block_on;
use bevy::window::WindowMode;
use rfd::AsyncFileDialog;

use crate::files::disk;
use crate::ui::Intent;
use crate::ui::inbox::Postbox;
use crate::ui::storage::{self, Folder};

/// On Linux a dialog that could not be shown looks like one that was cancelled.
const NO_DIALOG: &str =
    if cfg!(target_os = "linux") { " If no dialog appeared, install xdg-desktop-portal or zenity." } else { "" };

#[derive(SystemParam)]
pub struct Host<'w, 's> {
    windows: Query<'w, 's, &'static mut Window>,
    postbox: Res<'w, Postbox>,
    /// On X11, what was copied lasts only as long as this does.
    clipboard: Local<'s, Option<arboard::Clipboard>>,
}

fn opened(path: &Path) -> Intent {
    let name = path.display().to_string();
    disk::read(path).map_or_else(|error| Intent::Say(error.to_string()), |text| Intent::Receive { name, text })
}

fn saved(path: &Path, text: &str) -> Intent {
    Intent::Say(
        disk::write(path, text).map_or_else(|error| error.to_string(), |()| format!("Saved as {}.", path.display())),
    )
}

impl Host<'_, '_> {
    /// A window has no address of its own.
    pub fn site() -> Option<String> {
        None
    }

    pub fn fill_screen(&mut self, fill: bool) {
        for mut window in &mut self.windows {
            window.mode =
                if fill { WindowMode::BorderlessFullscreen(MonitorSelection::Current) } else { WindowMode::Windowed };
        }
    }

    /// A window cannot be reloaded, so it has no place to lose.
    pub fn bookmark(&self, _: Option<(&str, usize)>) {}

    /// Dropped files come through Bevy.
    pub fn listen(&self) {}

    pub fn take(&self, drop: &FileDragAndDrop) {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            self.postbox.post(opened(path_buf));
        }
    }

    pub fn pick_file(&self) {
        let dialog = AsyncFileDialog::new().add_filter("Levels, lessons and battles", &["toml", "json"]).pick_file();
        let postbox = self.postbox.clone();
        std::thread::spawn(move || {
            postbox.post(
                block_on(dialog)
                    .map_or(Intent::Say(format!("Nothing was opened.{NO_DIALOG}")), |file| opened(file.path())),
            );
        });
    }

    /// Over `path`, or else wherever the player says.
    pub fn save_file(&self, name: &str, path: Option<&str>, text: String) {
        if let Some(path) = path {
            return self.postbox.post(saved(path.as_ref(), &text));
        }
        let (dialog, postbox) = (AsyncFileDialog::new().set_file_name(name).save_file(), self.postbox.clone());
        std::thread::spawn(move || {
            postbox.post(
                block_on(dialog)
                    .map_or(Intent::Say(format!("Nothing was saved.{NO_DIALOG}")), |file| saved(file.path(), &text)),
            );
        });
    }

    fn clipboard(&mut self) -> Result<&mut arboard::Clipboard, arboard::Error> {
        let clipboard = self.clipboard.take().map_or_else(arboard::Clipboard::new, Ok)?;
        Ok(self.clipboard.insert(clipboard))
    }

    pub fn copy(&mut self, link: &str) -> Result<(), String> {
        let copied = self.clipboard().and_then(|clipboard| clipboard.set_text(link));
        copied.map_err(|error| format!("The link could not be copied: {error}"))
    }

    pub fn paste(&mut self) {
        let text = self.clipboard().and_then(arboard::Clipboard::get_text);
        self.postbox.post(text.map_or_else(|error| Intent::Say(format!("Copy a link first. {error}")), Intent::Follow));
    }

    /// Hands the page to the browser, which knows the printers.
    pub fn print(&self, name: &str, page: &str) -> Result<Option<String>, String> {
        let key = Folder::PRINTS.key(name);
        storage::write(&key, page)?;
        let path = storage::path(&key)?;
        let advice = if open::that_detached(&path).is_ok() {
            "Print it from your browser"
        } else {
            "Open it in a browser to print it"
        };
        Ok(Some(format!("The page is saved as {}. {advice}.", path.display())))
    }
}
