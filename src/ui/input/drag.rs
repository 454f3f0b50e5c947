//! A drag, from the same reading wherever one can give an order.

use bevy_egui::egui::{PointerButton, Pos2, Response};

use super::circumstances;

/// The primary button or one finger, once it has moved too far to be a click.
#[derive(Clone, Copy, Debug)]
pub struct Drag {
    /// Where it was pressed.
    pub from: Pos2,
    pub to: Pos2,
    pub stage: DragStage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DragStage {
    Began,
    Moving,
    /// Let go on purpose. Only this may give an order.
    Dropped,
    /// Ended by Escape, another button, a second finger or the system.
    Abandoned,
}

impl Drag {
    /// Of a widget that senses both clicks and drags.
    pub fn of(widget: &Response) -> Option<Self> {
        let context = &widget.ctx;
        let memory = widget.id.with("drag");
        let (origin, pointer, is_released) = context.input(|input| {
            (
                input.pointer.press_origin(),
                input.pointer.interact_pos(),
                input.pointer.button_released(PointerButton::Primary),
            )
        });
        if let Some(from) = origin.filter(|_| widget.drag_started_by(PointerButton::Primary)) {
            context.data_mut(|data| _ = data.insert_temp(memory, from));
            return Some(Self { from, to: pointer.unwrap_or(from), stage: DragStage::Began });
        }
        let from: Pos2 = context.data(|data| data.get_temp(memory))?;
        let stage = if circumstances(context).is_abandoned {
            DragStage::Abandoned
        } else if widget.dragged() {
            DragStage::Moving
        } else if widget.drag_stopped() && is_released {
            DragStage::Dropped
        } else {
            DragStage::Abandoned
        };
        if stage != DragStage::Moving {
            context.data_mut(|data| data.remove::<Pos2>(memory));
            context.request_repaint();
        }
        Some(Self { from, to: pointer.unwrap_or(from), stage })
    }
}
