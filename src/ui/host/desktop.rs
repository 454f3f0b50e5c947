use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use arboard::Clipboard;
use bevy::prelude::*;
use bevy::tasks::block_on;
use bevy::window::WindowMode;
use rfd::AsyncFileDialog;

use super::Platform;
use crate::files::disk;
use crate::ui::Intent;
use crate::ui::inbox::Postbox;
use crate::ui::storage::file_name;

/// On Linux a dialog that could not be shown looks like one that was cancelled.
const NO_DIALOG: &str =
    if cfg!(target_os = "linux") { " If no dialog appeared, install xdg-desktop-portal or zenity." } else { "" };

#[derive(Default)]
pub struct Desktop {
    /// On X11, what was copied lasts only as long as this does.
    clipboard: Mutex<Option<Clipboard>>,
    #[cfg(feature = "server")]
    server: super::OwnServer,
}

pub fn usual() -> Desktop {
    Desktop::default()
}

/// A window has no address of its own.
pub fn site() -> Option<String> {
    None
}

fn opened(path: &Path) -> Intent {
    let name = path.display().to_string();
    match std::fs::File::open(path) {
        Ok(file) => Intent::of_file(name, file),
        Err(error) => Intent::Say(format!("{name}: {error}")),
    }
}

fn saved(path: &Path, text: &str) -> Intent {
    Intent::Say(
        disk::write(path, text).map_or_else(|error| error.to_string(), |()| format!("Saved as {}.", path.display())),
    )
}

/// Not among the saves, since a browser in a sandbox, as Ubuntu's is, can read no hidden folder.
fn print_folder(chosen_home: Option<OsString>) -> Option<PathBuf> {
    if let Some(home) = chosen_home {
        return Some(Path::new(&home).join("print"));
    }
    let folders = directories::UserDirs::new()?;
    Some(folders.download_dir().unwrap_or(folders.home_dir()).join("Serried"))
}

/// Hands the page to the browser, which knows the printers.
fn printed(name: &str, page: &str) -> Result<String, String> {
    let folder = print_folder(std::env::var_os("SERRIED_HOME")).ok_or("There is no home folder; set SERRIED_HOME.")?;
    std::fs::create_dir_all(&folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let path = folder.join(file_name(name, ".html"));
    disk::write(&path, page).map_err(|error| error.to_string())?;
    let advice = if open::that_detached(&path).is_ok() {
        "Print it from your browser"
    } else {
        "Open it in a browser to print it"
    };
    Ok(format!("The page is saved as {}. {advice}.", path.display()))
}

impl Desktop {
    fn with_clipboard<T>(
        &self,
        act: impl FnOnce(&mut Clipboard) -> Result<T, arboard::Error>,
    ) -> Result<T, arboard::Error> {
        let mut kept = self.clipboard.lock().or(Err(arboard::Error::ClipboardOccupied))?;
        let clipboard = kept.take().map_or_else(Clipboard::new, Ok)?;
        act(kept.insert(clipboard))
    }
}

impl Platform for Desktop {
    fn take(&self, drop: &FileDragAndDrop, postbox: &Postbox) {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            postbox.post(opened(path_buf));
        }
    }

    fn pick_file(&self, postbox: &Postbox) {
        let kinds = ["toml", "json", "png", "jpg", "jpeg"];
        let dialog =
            AsyncFileDialog::new().add_filter("Levels, lessons, battles, backups and pictures", &kinds).pick_file();
        let postbox = postbox.clone();
        std::thread::spawn(move || match block_on(dialog) {
            Some(file) => postbox.post(opened(file.path())),
            None => postbox.post(Intent::Say(format!("Nothing was opened.{NO_DIALOG}"))),
        });
    }

    fn save_file(&self, name: &str, path: Option<&str>, text: String, postbox: &Postbox) {
        if let Some(path) = path {
            return postbox.post(saved(path.as_ref(), &text));
        }
        let dialog = AsyncFileDialog::new().set_file_name(name).save_file();
        let postbox = postbox.clone();
        std::thread::spawn(move || match block_on(dialog) {
            Some(file) => postbox.post(saved(file.path(), &text)),
            None => postbox.post(Intent::Say(format!("Nothing was saved.{NO_DIALOG}"))),
        });
    }

    fn copy(&self, link: &str, postbox: &Postbox) {
        match self.with_clipboard(|clipboard| clipboard.set_text(link)) {
            Ok(()) => postbox.post(Intent::Copied),
            Err(error) => postbox.post(Intent::Say(format!("The link could not be copied: {error}"))),
        }
    }

    fn paste(&self, postbox: &Postbox) {
        let text = self.with_clipboard(Clipboard::get_text);
        postbox.post(text.map_or_else(|error| Intent::Say(format!("Copy a link first. {error}")), Intent::Follow));
    }

    fn print(&self, name: &str, page: &str, postbox: &Postbox) {
        postbox.post(Intent::Say(printed(name, page).unwrap_or_else(|complaint| complaint)));
    }

    #[cfg(feature = "server")]
    fn own_server(&self) -> Option<&dyn super::Serving> {
        Some(&self.server)
    }

    fn fill_screen(&self, window: &mut Window, fill: bool) {
        window.mode =
            if fill { WindowMode::BorderlessFullscreen(MonitorSelection::Current) } else { WindowMode::Windowed };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_printout_goes_where_a_browser_in_a_sandbox_can_read_it() {
        let folder = print_folder(None).unwrap();
        assert!(folder.ends_with("Serried") && !folder.starts_with(directories::BaseDirs::new().unwrap().data_dir()));
        assert_eq!(print_folder(Some("club".into())), Some(Path::new("club").join("print")));
    }
}
