//! The one kind of button.

use bevy_egui::egui::{self, Color32, FontId, Key, Sense, Ui, WidgetInfo, WidgetType, vec2};

use crate::ui::input::overlay::{self, Role};
use crate::ui::input::{self, key_pressed};
use crate::ui::probe;
use crate::ui::theme::{self, CREAM, GOLD, INK, MUTED, RAISED, TOUCH};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Weight {
    Bare,
    Plain,
    Primary,
}

/// A button that is big enough to touch, and that a key may press.
#[must_use]
pub struct Button<'a> {
    label: &'a str,
    weight: Weight,
    width: Option<f32>,
    enabled: bool,
    key: Option<Key>,
    /// What it is called where its label is only a sign.
    name: Option<&'a str>,
    is_repeatable: bool,
    /// What a page must do from inside the click itself.
    errand: Option<Role>,
}

pub fn button(label: &str) -> Button<'_> {
    Button {
        label,
        weight: Weight::Plain,
        width: None,
        enabled: true,
        key: None,
        name: None,
        is_repeatable: false,
        errand: None,
    }
}

impl<'a> Button<'a> {
    pub fn named(self, name: &'a str) -> Self {
        Self { name: Some(name), ..self }
    }

    pub fn primary(self, is_primary: bool) -> Self {
        Self { weight: if is_primary { Weight::Primary } else { self.weight }, ..self }
    }

    pub fn bare(self) -> Self {
        Self { weight: Weight::Bare, ..self }
    }

    pub fn width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    pub fn key(self, key: Key) -> Self {
        Self { key: Some(key), ..self }
    }

    /// Each half of a double click presses it.
    pub fn repeatable(self) -> Self {
        Self { is_repeatable: true, ..self }
    }

    pub fn picks_a_file(self) -> Self {
        Self { errand: Some(Role::PickFile), ..self }
    }

    pub fn copies(self, link: &str) -> Self {
        Self { errand: Some(Role::Copy { link: link.to_owned() }), ..self }
    }

    pub fn pressed(self, ui: &mut Ui) -> bool {
        self.show(ui).inner
    }

    /// Whether it was pressed, and its response.
    pub fn show(self, ui: &mut Ui) -> egui::InnerResponse<bool> {
        let (fill, ink) = match self.weight {
            _ if !self.enabled => (RAISED.gamma_multiply(0.45), MUTED.gamma_multiply(0.6)),
            Weight::Bare => (Color32::TRANSPARENT, CREAM),
            Weight::Plain => (RAISED, CREAM),
            Weight::Primary => (GOLD, INK),
        };
        let mut text = egui::text::LayoutJob::default();
        // A label that is too long for its button is set smaller.
        let natural = ui.painter().layout_no_wrap(self.label.to_owned(), theme::bold_font(15.0), ink).size().x;
        let room = self.width.map_or(natural, |width| width.max(TOUCH) - 6.0);
        let letter = self.key.map(Key::name).filter(|name| name.len() == 1 && !input::uses_touch(ui.ctx()));
        let letter_room = if letter.is_some() && self.width.is_some() { 7.0 } else { 0.0 };
        let type_size = (15.0 * (room - letter_room) / natural).floor().clamp(11.0, 15.0);
        text.append(self.label, 0.0, egui::TextFormat::simple(theme::bold_font(type_size), ink));
        if natural * type_size / 15.0 > room + 2.0 {
            text.wrap = egui::text::TextWrapping { max_width: room, max_rows: 2, ..Default::default() };
        }
        let label_width = ui.painter().layout_job(text.clone()).size().x;
        let has_room = self.width.is_none_or(|width| label_width + 13.0 <= width.max(TOUCH));
        if let Some(letter) = letter.filter(|_| has_room) {
            text.append(
                letter,
                5.0,
                egui::TextFormat {
                    valign: egui::Align::Center,
                    ..egui::TextFormat::simple(FontId::proportional(11.5), ink.gamma_multiply(0.7))
                },
            );
        }
        let text = ui.painter().layout_job(text);
        let size = vec2(self.width.unwrap_or(text.size().x + 26.0).max(TOUCH), TOUCH);
        let (rect, response) = ui.allocate_exact_size(size, if self.enabled { Sense::click() } else { Sense::hover() });
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, self.enabled, self.name.unwrap_or(self.label)));
        let is_lit = self.enabled && (response.hovered() || response.has_focus());
        ui.painter().rect_filled(rect, 7, if is_lit { fill.lerp_to_gamma(CREAM, 0.14) } else { fill });
        ui.painter().galley(rect.center() - text.size() / 2.0, text, ink);
        if self.enabled && ui.clip_rect().contains(rect.center()) {
            probe::mark(ui.ctx(), self.name.unwrap_or(self.label), rect.center());
        }
        if let Some(errand) = self.errand.filter(|_| self.enabled) {
            overlay::request(ui, response.id, self.label, rect, errand);
        }
        if self.is_repeatable && response.clicked() {
            input::invite_repeat(ui.ctx());
        }
        let is_pressed = self.enabled && (response.clicked() || self.key.is_some_and(|key| key_pressed(ui, key)));
        egui::InnerResponse::new(is_pressed, response)
    }
}
