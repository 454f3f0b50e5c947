//! The other half is `web/host.js`.

use bevy::prelude::*;
use serde::Deserialize;
use wasm_bindgen::prelude::{Closure, JsValue, wasm_bindgen};

use super::Platform;
use crate::online::Site;
use crate::ui::Intent;
use crate::ui::inbox::Postbox;
use crate::ui::input::overlay::{Overlay, Typing};

#[wasm_bindgen(js_namespace = serriedHost)]
extern "C" {
    /// The page's own address, unless it was opened from a file.
    pub fn site() -> Option<String>;
    #[wasm_bindgen(js_name = fillScreen)]
    fn fill_screen(fill: bool);
    fn bookmark(lesson: Option<&str>, slide: usize);
    #[wasm_bindgen(js_name = markBattle)]
    fn mark_battle(fragment: &str);
    fn listen(receive: JsValue, hear: JsValue);
    #[wasm_bindgen(js_name = pickFile)]
    fn pick_file();
    fn download(name: &str, text: &str);
    fn copy(link: &str);
    fn print(page: &str);
    #[wasm_bindgen(js_name = guardWork)]
    fn guard_work(is_unsaved: bool);
    fn overlay(controls: &str);
    #[wasm_bindgen(js_name = hasTouchScreen)]
    fn has_touch_screen() -> bool;
}

/// What the page has to report.
#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
enum News {
    Say(String),
    Typed(Typing),
    Copied,
}

pub struct Page;

pub fn usual() -> Page {
    Page
}

impl Platform for Page {
    fn listen(&self, postbox: &Postbox) {
        let files = postbox.clone();
        let news = postbox.clone();
        let receive = move |name: String, bytes: Vec<u8>| files.post(Intent::of_file(name, &bytes[..]));
        let hear = move |report: String| match serde_json::from_str(&report) {
            Ok(News::Say(words)) => news.post(Intent::Say(words)),
            Ok(News::Typed(typing)) => news.post(Intent::Type(typing)),
            Ok(News::Copied) => news.post(Intent::Copied),
            Err(error) => news.post(Intent::Say(format!("That could not be taken in: {error}"))),
        };
        listen(
            Closure::<dyn Fn(String, Vec<u8>)>::new(receive).into_js_value(),
            Closure::<dyn Fn(String)>::new(hear).into_js_value(),
        );
    }

    fn pick_file(&self, _: &Postbox) {
        pick_file();
    }

    fn save_file(&self, name: &str, path: Option<&str>, text: String, _: &Postbox) {
        download(path.unwrap_or(name), &text);
    }

    fn copy(&self, link: &str, _: &Postbox) {
        copy(link);
    }

    fn print(&self, _: &str, page: &str, _: &Postbox) {
        print(page);
    }

    fn fill_screen(&self, _: &mut Window, fill: bool) {
        fill_screen(fill);
    }

    fn bookmark(&self, place: Option<(&str, usize)>) {
        bookmark(place.map(|(lesson, _)| lesson), place.map_or(0, |(_, slide)| slide + 1));
    }

    /// A battle on another server than the page's is found again under My battles.
    fn mark_battle(&self, place: Option<(&Site, &str)>) {
        let own = site().and_then(|site| Site::read(&site));
        mark_battle(place.filter(|(site, _)| own.as_ref() == Some(site)).map_or("", |(_, fragment)| fragment));
    }

    fn guard_work(&self, is_unsaved: bool) {
        guard_work(is_unsaved);
    }

    fn overlay(&self, controls: &[Overlay]) {
        overlay(&serde_json::json!(controls).to_string());
    }

    fn has_touch_screen(&self) -> bool {
        has_touch_screen()
    }
}
