//! What every screen's system draws on.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::egui::{self, LayerId, Pos2, Ui, UiBuilder};
use bevy_egui::{EguiContext, PrimaryEguiContext};

use super::{Intent, Intents};
use crate::table::Point;
use crate::view::{self, Lens};

/// The window's egui.
pub type Egui<'w, 's> = Single<'w, 's, &'static mut EguiContext, With<PrimaryEguiContext>>;

/// The height of a strip along the top of the window, which screens keep clear of.
#[derive(Resource, Default)]
pub struct Headroom(pub f32);

#[derive(SystemParam)]
pub struct Canvas<'w, 's> {
    egui: Egui<'w, 's>,
    headroom: Res<'w, Headroom>,
    intents: MessageWriter<'w, Intent>,
}

impl Canvas<'_, '_> {
    /// Runs `draw` on the window, and posts what it asks for.
    pub fn draw(&mut self, id: &str, draw: impl FnOnce(&mut Ui, &mut Intents)) {
        let context = self.egui.get_mut();
        let window = context.viewport_rect();
        let whole = UiBuilder::new().layer_id(LayerId::background()).max_rect(window.with_min_y(self.headroom.0));
        let mut intents = Intents::new();
        draw(&mut Ui::new(context.clone(), egui::Id::new(("canvas", id)), whole), &mut intents);
        if !intents.is_empty() {
            context.request_repaint();
        }
        self.intents.write_batch(intents);
    }
}

/// The [`Lens`] in egui's own types.
pub trait Projector {
    fn pos(&self, at: Vec2) -> Pos2;
    fn under(&self, pointer: Pos2) -> Point;
    fn show_in(&mut self, ui: &Ui, viewport: egui::Rect);
    /// The part of the window that the table has to itself.
    fn window_on_table(&self) -> egui::Rect;

    fn pos_of(&self, at: Point) -> Pos2 {
        self.pos(view::vec(at))
    }
}

impl Projector for Lens {
    fn pos(&self, at: Vec2) -> Pos2 {
        self.screen_from_table(at).to_array().into()
    }

    fn under(&self, pointer: Pos2) -> Point {
        view::point(self.table_from_screen(plain(pointer.to_vec2())))
    }

    fn window_on_table(&self) -> egui::Rect {
        let Rect { min, max } = self.viewport();
        egui::Rect::from_min_max(min.to_array().into(), max.to_array().into())
    }

    fn show_in(&mut self, ui: &Ui, viewport: egui::Rect) {
        let viewport = Rect::from_corners(plain(viewport.min.to_vec2()), plain(viewport.max.to_vec2()));
        if self.frame(plain(ui.ctx().viewport_rect().size()), viewport, ui.ctx().zoom_factor()) {
            ui.ctx().request_repaint();
        }
    }
}

pub fn plain(vector: egui::Vec2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}
