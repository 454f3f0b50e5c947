//! A pointer that the keys move. It makes the events that a mouse would, so every table obeys it.

use bevy_egui::egui::{Context, Event, Id, Key, Modifiers, Painter, PointerButton, Pos2, Rect, Stroke, Ui, Vec2};

use super::{key_pressed, key_presses};
use crate::ui::probe;
use crate::ui::theme::{BRIGHT_GOLD, NIGHT};

/// How far one press of an arrow takes it, in screen points. That is just far enough to be a drag.
const STEP: f32 = 10.0;
/// It pushes the camera once it is this near the edge of the view.
const MARGIN: f32 = 12.0;

pub const ARROWS: [(Key, Vec2); 4] = [
    (Key::ArrowLeft, Vec2::LEFT),
    (Key::ArrowRight, Vec2::RIGHT),
    (Key::ArrowUp, Vec2::UP),
    (Key::ArrowDown, Vec2::DOWN),
];

#[derive(Clone, Default)]
struct Cursor {
    /// None while a mouse or a finger has the pointer.
    at: Option<Pos2>,
    is_held: bool,
    /// For the next frame.
    events: Vec<Event>,
}

fn with_cursor<T>(context: &Context, act: impl FnOnce(&mut Cursor) -> T) -> T {
    context.data_mut(|data| act(data.get_temp_mut_or_default(Id::NULL)))
}

impl Cursor {
    fn move_to(&mut self, at: Pos2) {
        self.at = Some(at);
        self.events.push(Event::PointerMoved(at));
    }

    fn set_held(&mut self, pressed: bool, modifiers: Modifiers) {
        self.is_held = pressed;
        self.events.extend(self.at.map(|pos| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers,
        }));
    }
}

/// Adds its events to a frame's own, unless a real pointer has taken over.
pub(super) fn inject(context: &Context, events: &mut Vec<Event>) {
    let is_pointer =
        |event: &Event| matches!(event, Event::PointerMoved(_) | Event::PointerButton { .. } | Event::Touch { .. });
    with_cursor(context, |cursor| {
        if events.iter().any(is_pointer) {
            *cursor = Cursor::default();
        }
        events.append(&mut cursor.events);
    });
}

pub fn is_shown(context: &Context) -> bool {
    with_cursor(context, |cursor| cursor.at.is_some())
}

pub fn is_held(context: &Context) -> bool {
    with_cursor(context, |cursor| cursor.is_held)
}

/// Puts it somewhere, if it is in use and has hold of nothing.
pub fn lead(context: &Context, to: Pos2) {
    with_cursor(context, |cursor| {
        if cursor.at.is_some() && !cursor.is_held {
            cursor.move_to(to);
        }
    });
}

/// Reads its keys. It first appears at `home`, and Shift takes it to the next of `stops`.
///
/// Returns how far the picture must slide to keep it in `view`.
pub fn steer(ui: &Ui, view: Rect, home: Pos2, stops: impl Fn() -> Vec<Pos2>) -> Vec2 {
    let context = ui.ctx();
    let Cursor { at: before, is_held, .. } = with_cursor(context, |cursor| cursor.clone());
    let mut at = before;
    for (key, way) in ARROWS {
        for _ in 0..key_presses(ui, Modifiers::SHIFT, key) {
            at = Some(next_stop(at.unwrap_or(home), way, stops()));
        }
        for _ in 0..key_presses(ui, Modifiers::NONE, key) {
            at = Some(at.unwrap_or(home) + way * STEP);
        }
    }
    let Some(wanted) = at else { return Vec2::ZERO };
    let kept = view.shrink(MARGIN.min(view.size().min_elem() / 2.0)).clamp(wanted);
    let modifiers = ui.input(|input| input.modifiers);
    let clicks = key_pressed(ui, Key::Space) || is_held && key_pressed(ui, Key::Enter);
    let grabs = key_pressed(ui, Key::G);
    // Escape abandons the drag, and whoever reads that key next sees it too.
    let lets_go = is_held && ui.input(|input| input.key_pressed(Key::Escape));
    with_cursor(context, |cursor| {
        if before != Some(kept) {
            cursor.move_to(kept);
        }
        if clicks && !is_held {
            cursor.set_held(true, modifiers);
        }
        if clicks || grabs || lets_go {
            cursor.set_held(!cursor.is_held, modifiers);
        }
    });
    if before != Some(kept) || clicks || grabs || lets_go {
        context.request_repaint();
    }
    if at == before { Vec2::ZERO } else { kept - wanted }
}

/// The nearest that lies roughly that way.
fn next_stop(from: Pos2, way: Vec2, stops: Vec<Pos2>) -> Pos2 {
    let ahead = |stop: &Pos2| (*stop - from).dot(way);
    let cost = |stop: &Pos2| ahead(stop) + 2.0 * (*stop - from).dot(way.rot90()).abs();
    stops.into_iter().filter(|stop| ahead(stop) > STEP / 2.0).min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(from)
}

pub fn paint(painter: &Painter) {
    let Cursor { at: Some(at), is_held, .. } = with_cursor(painter.ctx(), |cursor| cursor.clone()) else { return };
    probe::mark(painter.ctx(), "cursor", at);
    let radius = if is_held { 4.0 } else { 8.0 };
    for stroke in [Stroke::new(4.5, NIGHT), Stroke::new(2.0, BRIGHT_GOLD)] {
        painter.circle_stroke(at, radius, stroke);
        for (_, way) in ARROWS {
            painter.line_segment([at + way * (radius + 2.0), at + way * (radius + 9.0)], stroke);
        }
    }
}
