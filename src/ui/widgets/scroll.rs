//! Scrolling by the keyboard.

use bevy_egui::egui::style::ScrollAnimation;
use bevy_egui::egui::{Id, Key, ScrollArea, Ui, vec2};

use crate::ui::input::has_keyboard;

pub trait KeyedScroll {
    /// Shows an area that follows the focus, and turns by Page Up and Page Down.
    fn show_keyed<R>(self, ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R;
}

impl KeyedScroll for ScrollArea {
    fn show_keyed<R>(self, ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let shown = self.show(ui, |ui| {
            let inner = contents(ui);
            follow_the_focus(ui);
            for (key, way) in [(Key::PageUp, 1.0), (Key::PageDown, -1.0)] {
                if has_keyboard(ui) && ui.input(|input| input.key_pressed(key)) {
                    ui.scroll_with_delta_animation(
                        vec2(0.0, way * 0.8 * ui.clip_rect().height()),
                        ScrollAnimation::none(),
                    );
                }
            }
            inner
        });
        shown.inner
    }
}

fn follow_the_focus(ui: &Ui) {
    let focused = ui.memory(|memory| memory.focused());
    let memory = ui.id().with("followed");
    let followed = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default::<Option<Id>>(memory), focused));
    let Some(widget) = focused.filter(|_| focused != followed).and_then(|id| ui.ctx().read_response(id)) else {
        return;
    };
    let is_inside = widget.layer_id == ui.layer_id() && ui.min_rect().contains(widget.rect.center());
    if is_inside && !widget.interact_rect.contains_rect(widget.rect) {
        ui.scroll_to_rect_animation(widget.rect.expand(6.0), None, ScrollAnimation::none());
    }
}
