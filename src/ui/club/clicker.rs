//! The presenter's keys, and the menu that lists them.

use bevy_egui::egui::{self, Align2, Key, Rect, Sense, Ui, vec2};

use super::evening::RoomPrompt;
use super::show::{Prompt, Tool};
use crate::ui::input::{self, key_pressed};
use crate::ui::{Intent, Intents, Screen, probe, theme};

/// Clickers send the paging keys, a full stop or B, and F5 and Esc by turns.
const STEPPING: [(&[Key], Prompt); 6] = [
    (&[Key::PageDown, Key::ArrowRight, Key::ArrowDown, Key::Space, Key::Enter], Prompt::Forward),
    (&[Key::PageUp, Key::ArrowLeft, Key::ArrowUp, Key::Backspace], Prompt::Back),
    (&[Key::Num1], Prompt::Choose(0)),
    (&[Key::Num2], Prompt::Choose(1)),
    (&[Key::Num3], Prompt::Choose(2)),
    (&[Key::Escape], Prompt::Menu),
];

const MENU: [(&str, &[Key], Prompt); 10] = [
    ("Go to the vote", &[Key::V], Prompt::Question),
    ("Take over the battle", &[Key::T], Prompt::TakeOver),
    ("Open in the Drill ground", &[Key::D], Prompt::Drill),
    ("Spotlight", &[Key::S], Prompt::Use(Tool::Spotlight)),
    ("Tape measure", &[Key::M], Prompt::Use(Tool::Tape)),
    ("Speaker's notes", &[Key::N], Prompt::Notes),
    ("Light or dark", &[Key::L], Prompt::Light),
    ("Blank the screen", &[Key::B, Key::Period], Prompt::Blank),
    ("Full screen", &[Key::F5], Prompt::FullScreen(true)),
    ("In a window", &[Key::W], Prompt::FullScreen(false)),
];

const ROOM_MENU: [(&str, Key, RoomPrompt); 3] = [
    ("The room, and its score", Key::R, RoomPrompt::Door),
    ("Count a show of hands", Key::H, RoomPrompt::Hands),
    ("Deal the commands out", Key::C, RoomPrompt::Deal),
];

const ROW: f32 = 22.0;

/// While hands are being counted, the digits count them.
pub fn read(ui: &Ui, is_counting: bool, intents: &mut Intents) {
    for (option, key) in [Key::Num1, Key::Num2, Key::Num3].into_iter().enumerate().filter(|_| is_counting) {
        let hands = input::key_presses(ui, egui::Modifiers::NONE, key) as i32;
        intents.extend((hands > 0).then_some(Intent::Room(RoomPrompt::Hand(option, hands))));
    }
    for (_, key, prompt) in ROOM_MENU {
        intents.extend(key_pressed(ui, key).then_some(Intent::Room(prompt)));
    }
    for (keys, direction) in STEPPING.into_iter().chain(MENU.map(|(_, keys, direction)| (keys, direction))) {
        if keys.iter().any(|&key| key_pressed(ui, key)) {
            intents.push(Intent::Direct(direction));
        }
    }
}

pub fn menu_ui(ui: &mut Ui, intents: &mut Intents) {
    let palette = theme::palette(ui.ctx());
    let screen = ui.max_rect();
    let has_keys = !input::uses_touch(ui.ctx());
    let items = [("Carry on", "Esc", Intent::Direct(Prompt::Menu))]
        .into_iter()
        .chain(ROOM_MENU.map(|(label, key, prompt)| (label, key.name(), Intent::Room(prompt))))
        .chain(MENU.map(|(label, keys, direction)| (label, keys[0].name(), Intent::Direct(direction))))
        .chain([("End the show", "Q", Intent::Go(Screen::Club))]);
    let card =
        Rect::from_center_size(screen.center(), vec2(250.0, ROW * (MENU.len() + ROOM_MENU.len() + 2) as f32 + 50.0));
    if key_pressed(ui, Key::Q) {
        intents.push(Intent::Go(Screen::Club));
    }
    let backdrop = ui.interact(screen, ui.id().with("backdrop"), Sense::CLICK);
    if backdrop.clicked() {
        intents.push(Intent::Direct(Prompt::Menu));
    }
    ui.painter().rect_filled(screen, 0, egui::Color32::from_black_alpha(170));
    ui.painter().rect_filled(card, 8, palette.paper);
    for (index, (label, key, intent)) in items.enumerate() {
        let row = Rect::from_min_size(card.min + vec2(8.0, 8.0 + ROW * index as f32), vec2(card.width() - 16.0, ROW));
        let response = ui.interact(row, ui.id().with(label), Sense::CLICK);
        if response.hovered() {
            ui.painter().rect_filled(row, 5, palette.track);
        }
        let font = theme::bold_font(12.0);
        let inset = vec2(8.0, 0.0);
        ui.painter().text(row.left_center() + inset, Align2::LEFT_CENTER, label, font.clone(), palette.ink);
        if has_keys {
            ui.painter().text(row.right_center() - inset, Align2::RIGHT_CENTER, key, font, palette.accent);
        }
        probe::mark(ui.ctx(), label, row.center());
        if response.clicked() {
            intents.push(intent);
        }
    }
    let help = if has_keys {
        "Page Down and Page Up step.\n1, 2 and 3 play choices A, B and C."
    } else {
        "Tap the table to step on,\nand a choice to play it."
    };
    let font = egui::FontId::proportional(theme::PRESENTER_TYPE);
    ui.painter().text(card.left_bottom() + vec2(16.0, -9.0), Align2::LEFT_BOTTOM, help, font, palette.accent);
}
