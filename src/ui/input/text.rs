//! The one kind of text field: egui's on a desktop, and a real one over it on a page.

use bevy_egui::egui::style::ScrollAnimation;
use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{self, FocusDirection, Id, Key, Sense, TextEdit, Ui};

use super::invite_repeat;
use super::overlay::{self, Role, Typing};
use crate::ui::probe;

const IS_A_PAGE: bool = cfg!(target_arch = "wasm32");

#[must_use]
pub struct TextField<'a> {
    name: &'a str,
    hint: &'a str,
    lines: usize,
    limit: usize,
    width: f32,
    is_numeric: bool,
    takes_focus: bool,
    keeps_focus: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Typed {
    pub changed: bool,
    pub entered: bool,
}

/// `name` is also what an empty one says.
pub fn text_field(name: &str) -> TextField<'_> {
    TextField {
        name,
        hint: name,
        lines: 1,
        limit: 4000,
        width: f32::INFINITY,
        is_numeric: false,
        takes_focus: false,
        keeps_focus: false,
    }
}

impl<'a> TextField<'a> {
    pub fn hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    pub fn lines(self, lines: usize) -> Self {
        Self { lines, ..self }
    }

    pub fn limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    pub fn width(self, width: f32) -> Self {
        Self { width, ..self }
    }

    pub fn numeric(self) -> Self {
        Self { is_numeric: true, ..self }
    }

    /// It has the focus as it appears, with its text selected.
    pub fn focused(self) -> Self {
        Self { takes_focus: true, ..self }
    }

    /// Enter leaves the focus in it, for the next line.
    pub fn stays_focused(self, keeps_focus: bool) -> Self {
        Self { keeps_focus, ..self }
    }

    pub fn edit(self, ui: &mut Ui, text: &mut String) -> Typed {
        let id = ui.id().with(self.name);
        let typing = overlay::typing(ui, id).unwrap_or_default();
        let mut typed = Typed { changed: false, entered: typing.entered };
        if let Some(new) = &typing.text {
            typed.changed = new != text;
            *text = new.chars().take(self.limit).collect();
        }
        if self.takes_focus && !IS_A_PAGE && has_just_appeared(ui, id) {
            select_all(ui, id, text);
        }
        let field = if self.lines > 1 { TextEdit::multiline(text) } else { TextEdit::singleline(text) };
        let field = field.id(id).desired_rows(self.lines).desired_width(self.width).char_limit(self.limit);
        let response = ui.add(field.hint_text(self.hint).margin(12).interactive(!IS_A_PAGE));
        if typed.changed {
            response.scroll_to_me_animation(None, ScrollAnimation::none());
        }
        if typing.scrolled != 0.0 {
            let points = typing.scrolled / ui.ctx().zoom_factor();
            ui.scroll_with_delta_animation(egui::vec2(0.0, points), ScrollAnimation::none());
        }
        if response.clicked() {
            invite_repeat(ui.ctx());
        }
        probe::mark(ui.ctx(), self.name, response.rect.center());
        let tabbed = IS_A_PAGE && is_tabbed_to(ui, id, response.rect, &typing);
        let Self { lines, limit, is_numeric: numeric, takes_focus: focus, keeps_focus: stays, .. } = self;
        let role =
            Role::Field { text: text.clone(), hint: self.hint.to_owned(), lines, limit, numeric, focus, stays, tabbed };
        overlay::request(ui, id, self.name, response.rect, role);
        typed.changed |= response.changed();
        // Taken, so that it does not go on to press a button.
        typed.entered |=
            response.lost_focus() && ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Enter));
        if typed.entered && self.keeps_focus && !IS_A_PAGE {
            response.request_focus();
        }
        typed
    }

    /// For a value that is kept elsewhere in a tidier form. While it is being typed, the field keeps it as it is typed.
    pub fn propose(self, ui: &mut Ui, current: &str) -> Option<String> {
        let id = ui.id().with(self.name);
        let in_hand = ui.data(|data| data.get_temp::<String>(id)).filter(|_| ui.memory(|memory| memory.has_focus(id)));
        let mut text = in_hand.unwrap_or_else(|| current.to_owned());
        let typed = self.edit(ui, &mut text);
        ui.data_mut(|data| _ = data.insert_temp(id, text.clone()));
        Some(text.trim().to_owned()).filter(|text| typed.changed && text != current)
    }
}

/// On a page, a blank widget holds the real field's place in the order that Tab follows.
fn is_tabbed_to(ui: &Ui, field: Id, rect: egui::Rect, typing: &Typing) -> bool {
    let id = field.with("stop");
    if typing.tabbed != 0 {
        let way = if typing.tabbed > 0 { FocusDirection::Next } else { FocusDirection::Previous };
        ui.memory_mut(|memory| {
            memory.request_focus(id);
            memory.move_focus(way);
        });
        ui.ctx().request_repaint();
    }
    ui.interact(rect, id, Sense::focusable_noninteractive());
    typing.tabbed == 0 && ui.memory(|memory| memory.has_focus(id))
}

fn has_just_appeared(ui: &Ui, id: Id) -> bool {
    // A new dialog spends its first pass measuring itself, out of sight.
    if ui.is_sizing_pass() {
        return false;
    }
    let frame = ui.ctx().cumulative_frame_nr();
    let last_seen = ui.data_mut(|data| data.get_temp_mut_or_default::<Option<u64>>(id.with("seen")).replace(frame));
    last_seen.is_none_or(|last| last + 1 < frame)
}

fn select_all(ui: &Ui, id: Id, text: &str) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()))));
    state.store(ui.ctx(), id);
    ui.memory_mut(|memory| memory.request_focus(id));
}
