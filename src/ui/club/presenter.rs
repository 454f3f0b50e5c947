//! The presenter's view: the table between a band of dice and a band of words.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Color32, Sense};

use super::show::{Prompt, Show};
use super::{Evening, bands, clicker, door, framing, pointers};
use crate::ui::battle::{paint_labels, paint_melee};
use crate::ui::canvas::{Canvas, Projector};
use crate::ui::{Intent, Screen, UiSystems, theme};
use crate::view::{Lens, Scene};

pub(super) fn plugin(app: &mut App) {
    let is_showing = in_state(Screen::Show).and_then(resource_exists::<Show>);
    app.add_systems(EguiPrimaryContextPass, draw.run_if(is_showing).in_set(UiSystems::Screen))
        .add_systems(OnExit(Screen::Show), |mut lens: ResMut<Lens>| lens.release());
}

fn draw(mut canvas: Canvas, show: Res<Show>, evening: Res<Evening>, scene: Res<Scene>, mut lens: ResMut<Lens>) {
    canvas.draw("show", |ui, intents| {
        if evening.shows_the_door {
            return door::door_ui(ui, &evening, intents);
        }
        clicker::read(ui, evening.is_counting_hands || show.is_calling(), intents);
        let screen = ui.max_rect();
        let pointer = ui.interact(screen, ui.id().with("table"), Sense::CLICK | Sense::DRAG);
        if show.tool.is_none() {
            if pointer.clicked() {
                intents.push(Intent::Direct(Prompt::Forward));
            }
            if pointer.secondary_clicked() {
                intents.push(Intent::Direct(Prompt::Back));
            }
        }
        if show.is_blank {
            ui.painter().rect_filled(screen, 0, Color32::BLACK);
            return;
        }

        let (top, rest) = screen.split_top_bottom_at_y(screen.top() + bands::TOP);
        let (table, bottom) = rest.split_top_bottom_at_y(screen.bottom() - bands::bottom_height(ui, &show));
        let (titles, table) = table.split_top_bottom_at_y(table.top() + pointers::titles_height(&show));
        lens.show_in(ui, table);
        if lens.direct(framing::subject(&show, &scene), &scene) {
            ui.ctx().request_repaint();
        }
        let painter = ui.painter_at(table);
        if show.is_light {
            let cloth = egui::Rect::from_two_pos(lens.pos(Vec2::ZERO), lens.pos(scene.size()));
            let surround = egui::Stroke::new(screen.size().length(), theme::palette(ui.ctx()).paper);
            painter.rect_stroke(cloth, 0, surround, egui::StrokeKind::Outside);
        }
        pointers::paint_divide(&ui.painter_at(titles | table), &lens, &show);
        pointers::paint_marks(&painter, &lens, &scene, &show);
        paint_labels(&painter, &lens, &scene, &framing::naming(&show));
        paint_melee(&painter, &lens, &scene);
        pointers::paint_arrows(&painter, &lens, &show);
        if show.has_notes {
            pointers::paint_notes(&painter, &show);
        }
        bands::paint_news(&painter, table, &evening);
        pointers::paint_tool(&painter, &lens, &scene, show.tool, &pointer);
        for band in [top, bottom] {
            ui.painter().rect_filled(band.expand2(egui::vec2(1.0, 0.0)), 0, theme::palette(ui.ctx()).paper);
        }
        bands::top_ui(ui, top, &show, &scene, intents);
        bands::bottom_ui(ui, bottom, &show, &evening, intents);
        if show.has_menu {
            clicker::menu_ui(ui, intents);
        }
    });
}
