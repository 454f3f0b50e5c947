//! The other half is `web/host.js`.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use wasm_bindgen::prelude::{Closure, JsValue, wasm_bindgen};

use crate::files::read_text;
use crate::ui::Intent;
use crate::ui::inbox::Postbox;

#[wasm_bindgen(js_namespace = serriedHost)]
extern "C" {
    fn site() -> Option<String>;
    #[wasm_bindgen(js_name = fillScreen)]
    fn fill_screen(fill: bool);
    fn bookmark(lesson: Option<&str>, slide: usize);
    fn listen(receive: JsValue);
    #[wasm_bindgen(js_name = pickFile)]
    fn pick_file();
    fn download(name: &str, text: &str);
    fn copy(link: &str);
    fn print(page: &str);
}

#[derive(SystemParam)]
pub struct Host<'w> {
    postbox: Res<'w, Postbox>,
}

impl Host<'_> {
    /// The page's own address, unless it was opened from a file.
    pub fn site() -> Option<String> {
        site()
    }

    pub fn fill_screen(&mut self, fill: bool) {
        fill_screen(fill);
    }

    /// Keeps a lesson's name and slide in the address, where a reload finds them.
    pub fn bookmark(&self, place: Option<(&str, usize)>) {
        bookmark(place.map(|(lesson, _)| lesson), place.map_or(0, |(_, slide)| slide + 1));
    }

    /// For files that are picked or dropped.
    pub fn listen(&self) {
        let postbox = self.postbox.clone();
        let receive = move |name: String, bytes: Vec<u8>| {
            let text = read_text(&name, &bytes[..]);
            postbox
                .post(text.map_or_else(|error| Intent::Say(error.to_string()), |text| Intent::Receive { name, text }));
        };
        listen(Closure::<dyn Fn(String, Vec<u8>)>::new(receive).into_js_value());
    }

    /// Dropped files come through the page.
    pub fn take(&self, _: &FileDragAndDrop) {}

    pub fn pick_file(&self) {
        pick_file();
    }

    pub fn save_file(&self, name: &str, path: Option<&str>, text: String) {
        download(path.unwrap_or(name), &text);
    }

    pub fn copy(&mut self, link: &str) -> Result<(), String> {
        copy(link);
        Ok(())
    }

    pub fn print(&self, _: &str, page: &str) -> Result<Option<String>, String> {
        print(page);
        Ok(None)
    }
}
