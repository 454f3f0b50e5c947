//! What only the desktop or the page can do for the game. The page's half is `web/host.js`.

pub use platform::Host;

#[cfg(not(target_arch = "wasm32"))]
mod platform {
    use bevy::ecs::system::SystemParam;
    use bevy::prelude::*;
    use bevy::window::WindowMode;

    use crate::ui::storage::{self, Folder};

    #[derive(SystemParam)]
    pub struct Host<'w, 's> {
        windows: Query<'w, 's, &'static mut Window>,
    }

    impl Host<'_, '_> {
        pub fn fill_screen(&mut self, fill: bool) {
            for mut window in &mut self.windows {
                window.mode = if fill {
                    WindowMode::BorderlessFullscreen(MonitorSelection::Current)
                } else {
                    WindowMode::Windowed
                };
            }
        }

        /// A window cannot be reloaded, so it has no place to lose.
        pub fn bookmark(&self, _: Option<(&str, usize)>) {}

        /// Saves a spreadsheet beside any earlier ones. Returns what to tell the player.
        pub fn export(&self, name: &str, csv: &str) -> Result<Option<String>, String> {
            let (name, taken) = (name.chars().take(50).collect::<String>(), Folder::FIGURES.keys());
            let mut keys = (1..).map(|number| Folder::FIGURES.key(&format!("{name} {number}")));
            let key = keys.find(|key| !taken.contains(key)).unwrap_or_default();
            storage::write(&key, csv)?;
            Ok(Some(format!("The figures are saved as {}.", storage::path(&key)?.display())))
        }

        /// Hands the page to the browser, which knows the printers. Returns what to tell the player.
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
}

#[cfg(target_arch = "wasm32")]
mod platform {
    use bevy::ecs::system::SystemParam;
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen(js_namespace = serriedHost)]
    extern "C" {
        #[wasm_bindgen(js_name = fillScreen)]
        fn fill_screen(fill: bool);
        fn bookmark(lesson: Option<&str>, slide: usize);
        fn print(page: &str);
        fn download(name: &str, text: &str);
    }

    #[derive(SystemParam)]
    pub struct Host;

    impl Host {
        pub fn fill_screen(&mut self, fill: bool) {
            fill_screen(fill);
        }

        /// Keeps a lesson's name and slide in the address, where a reload finds them.
        pub fn bookmark(&self, place: Option<(&str, usize)>) {
            bookmark(place.map(|(lesson, _)| lesson), place.map_or(0, |(_, slide)| slide + 1));
        }

        pub fn export(&self, name: &str, csv: &str) -> Result<Option<String>, String> {
            download(&format!("{name}.csv"), csv);
            Ok(None)
        }

        pub fn print(&self, _: &str, page: &str) -> Result<Option<String>, String> {
            print(page);
            Ok(None)
        }
    }
}
