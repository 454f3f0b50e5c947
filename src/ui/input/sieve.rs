//! Takes out of each frame's input what nobody meant, before any widget sees it.

use std::collections::HashSet;

use bevy_egui::egui::{self, Context, Event, Id, Key, PointerButton, Pos2, RawInput, TouchPhase, vec2};

use super::{Circumstances, DOUBLE_CLICK, circumstances};

/// How far apart the two halves of a double click may be, by mouse and by touch.
const SAME_SPOT: [f32; 2] = [8.0, 28.0];
/// However slow they are, nobody has seen what a click did until so many frames have been drawn.
const FRAMES_TO_SEE: u64 = 2;
/// Those that it makes sense to hold down.
const HELD_KEYS: [Key; 8] =
    [Key::Tab, Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown, Key::Plus, Key::Equals, Key::Minus];

#[derive(Default)]
pub struct Sieve {
    /// A press is dated by the frame before it, since a slow frame says nothing of how soon it came.
    last_frame: Moment,
    keys_down: HashSet<Key>,
    last_enter: Option<Moment>,
    last_click: Option<(Moment, Pos2)>,
    press: Option<Press>,
    fingers: HashSet<u64>,
    now: Circumstances,
}

#[derive(Clone, Copy, Default)]
struct Moment {
    seconds: f64,
    frame: u64,
}

/// The primary button, or the first finger, while it is down.
struct Press {
    at: Pos2,
    /// It may become a drag, but not a click.
    is_echo: bool,
}

impl Sieve {
    pub fn new(uses_touch: bool) -> Self {
        Self { now: Circumstances { uses_touch, ..Circumstances::default() }, ..Self::default() }
    }

    pub fn sift(&mut self, context: &Context, input: &mut RawInput) {
        let time = Moment { seconds: input.time.unwrap_or_default(), frame: self.last_frame.frame + 1 };
        if circumstances(context).invites_repeat {
            self.last_click = None;
        }
        self.now.is_abandoned = false;
        self.now.is_keyboard_taken = egui::Popup::is_any_open(context) || context.text_edit_focused();
        self.now.had_focus = context.memory(|memory| memory.focused().is_some());
        let has_touch = input.events.iter().any(|event| matches!(event, Event::Touch { .. }));
        if has_touch || !self.fingers.is_empty() {
            self.now.uses_touch = true;
        } else if input.events.iter().any(|event| matches!(event, Event::PointerMoved(_))) {
            self.now.uses_touch = false;
        }

        let is_typing = context.text_edit_focused();
        for event in std::mem::take(&mut input.events) {
            let passes = match event {
                Event::Key { key, pressed, modifiers, .. } => {
                    self.passes_key(key, pressed, time) || is_typing && key != Key::Enter || modifiers.command
                }
                Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. } => {
                    self.passes_button(pos, pressed, time, &mut input.events)
                }
                _ => {
                    self.watch(&event, &mut input.events);
                    true
                }
            };
            if passes {
                input.events.push(event);
            }
        }

        self.last_frame = time;
        // The window stays awake for as long as an echo could come, so that the last frame is never long ago.
        if self.is_recent(self.last_enter) || self.is_recent(self.last_click.map(|(time, _)| time)) {
            context.request_repaint();
        }
        context.data_mut(|data| _ = data.insert_temp(Id::NULL, self.now));
    }

    fn is_recent(&self, time: Option<Moment>) -> bool {
        let now = self.last_frame;
        time.is_some_and(|time| now.seconds - time.seconds < DOUBLE_CLICK || now.frame < time.frame + FRAMES_TO_SEE)
    }

    /// Enter does something else on each screen, so one that is held or bounces would run through them all.
    fn passes_key(&mut self, key: Key, is_down: bool, time: Moment) -> bool {
        if !is_down {
            self.keys_down.remove(&key);
            return true;
        }
        let is_held = !self.keys_down.insert(key);
        if key != Key::Enter {
            return !is_held || HELD_KEYS.contains(&key);
        }
        let is_meant = !is_held && !self.is_recent(self.last_enter);
        if is_meant {
            self.last_enter = Some(time);
        }
        is_meant
    }

    fn passes_button(&mut self, at: Pos2, is_down: bool, time: Moment, events: &mut Vec<Event>) -> bool {
        let same_spot = SAME_SPOT[usize::from(self.now.uses_touch)];
        if is_down {
            self.abandon(events);
            let is_echo = self
                .last_click
                .is_some_and(|(time, spot)| self.is_recent(Some(time)) && spot.distance(at) <= same_spot);
            self.press = Some(Press { at, is_echo });
            return true;
        }
        let Some(press) = self.press.take() else { return false };
        if press.is_echo {
            spoil_the_click(at, events);
        } else if press.at.distance(at) <= same_spot {
            self.last_click = Some((time, at));
        }
        true
    }

    /// A second finger, a touch that the system takes away, and a window that is left each end the press.
    fn watch(&mut self, event: &Event, events: &mut Vec<Event>) {
        match *event {
            Event::Touch { id, phase: TouchPhase::Start, .. } => {
                self.fingers.insert(id.0);
                if self.fingers.len() > 1 {
                    self.abandon(events);
                }
            }
            Event::Touch { id, phase: TouchPhase::End, .. } => _ = self.fingers.remove(&id.0),
            Event::Touch { id, phase: TouchPhase::Cancel, .. } => {
                self.fingers.remove(&id.0);
                self.abandon(events);
            }
            Event::WindowFocused(false) => {
                self.keys_down.clear();
                self.fingers.clear();
                self.abandon(events);
            }
            _ => {}
        }
    }

    fn abandon(&mut self, events: &mut Vec<Event>) {
        let Some(Press { at, .. }) = self.press.take() else { return };
        spoil_the_click(at, events);
        events.push(Event::PointerButton {
            pos: at,
            button: PointerButton::Primary,
            pressed: false,
            modifiers: egui::Modifiers::NONE,
        });
        self.now.is_abandoned = true;
    }
}

/// egui takes a release for a click unless the pointer has strayed since the press.
fn spoil_the_click(at: Pos2, events: &mut Vec<Event>) {
    events.push(Event::PointerMoved(at + vec2(1000.0, 0.0)));
}
