//! The umpire's panel, and the dragging of any unit to anywhere.

use bevy_egui::egui::{self, Key, Painter, Response, Shape, Stroke, Ui};
use serde_json::Value;

use super::overlay::outline;
use crate::battle::{Order, Status, UnitId};
use crate::ui::canvas::Projector;
use crate::ui::drill::key_ui;
use crate::ui::widgets::{self, button, stepper};
use crate::ui::{Command, Intents, Play, theme};
use crate::view::{self, Lens, Pose, Scene};

pub fn umpire_ui(ui: &mut Ui, play: &Play, chosen: Option<UnitId>, intents: &mut Intents) {
    ui.spacing_mut().item_spacing = egui::vec2(6.0, 4.0);
    let (_, done) = egui::Sides::new().height(theme::TOUCH).show(
        ui,
        |ui| ui.label(theme::heading("Umpire", 26.0)),
        |ui| button("Done").primary(true).key(Key::Escape).pressed(ui),
    );
    intents.extend(done.then(|| Command::Umpire(false).into()));
    let rolled = play.game.steps_past_roll().filter(|&steps| steps > 0);
    let mut rulings = Vec::new();
    if button("Take back the last roll").width(ui.available_width()).enabled(rolled.is_some()).pressed(ui) {
        rulings.extend(rolled.map(|steps| Order::TakeBack { steps }));
    }
    let height = ui.available_height() - 110.0;
    egui::ScrollArea::vertical().id_salt("umpire").max_height(height).show(ui, |ui| match chosen {
        Some(unit) => rulings.extend(unit_ui(ui, play, unit)),
        None => {
            ui.label(theme::muted("Drag any unit to move it, or click it to set its state. Every ruling is logged."));
            for (&unit, _) in play.game.state().units.iter().filter(|(_, unit)| unit.status == Status::Eliminated) {
                let label = format!("Bring back {}", play.game.level().name_of(unit));
                rulings.extend(
                    button(&label).width(ui.available_width()).pressed(ui).then(|| set(unit, "status", "active")),
                );
            }
        }
    });
    intents.extend(rulings.into_iter().map(|ruling| Command::Rule(ruling).into()));
}

fn set(unit: UnitId, key: &str, value: impl Into<Value>) -> Order {
    Order::Set { unit, key: key.to_owned(), value: value.into() }
}

fn unit_ui(ui: &mut Ui, play: &Play, unit: UnitId) -> Option<Order> {
    let (level, state) = (play.game.level(), play.game.state().units.get(&unit)?);
    ui.label(theme::bold(level.name_of(unit)).color(theme::GOLD));
    let mut ruling = stepper(ui, "Facing", &format!("{}°", state.facing.degrees())).map(|step| Order::Place {
        unit,
        to: state.at,
        facing: Some(state.facing.turned(15 * step as i32)),
    });
    for key in level.book.rulebook().unit_keys.iter().filter(|key| key.drilled) {
        ruling = key_ui(ui, key, state.keys.get(&key.name)).map(|value| set(unit, &key.name, value)).or(ruling);
    }
    let half = widgets::share(ui, 2);
    ui.horizontal(|ui| {
        for (label, key, has) in [("Has moved", "moved", state.acted.moved), ("Has shot", "shot", state.acted.shot)] {
            ruling = button(label).width(half).primary(has).pressed(ui).then(|| set(unit, key, !has)).or(ruling.take());
        }
    });
    button("Take it off the table")
        .width(ui.available_width())
        .pressed(ui)
        .then(|| set(unit, "status", "eliminated"))
        .or(ruling)
}

pub fn table_ui(
    painter: &Painter,
    table: &Response,
    lens: &Lens,
    scene: &Scene,
    chosen: &mut Option<UnitId>,
) -> Option<Command> {
    let under = |pointer| view::vec(lens.under(pointer));
    let pressed_at =
        table.ctx.input(|input| input.pointer.press_origin()).filter(|_| table.is_pointer_button_down_on());
    if let Some(pointer) = pressed_at.or(table.interact_pointer_pos().filter(|_| table.clicked())) {
        *chosen = scene.on_table().find(|(_, pose)| pose.gap_to(under(pointer)) <= 0.0).map(|(unit, _)| unit);
        table.ctx.data_mut(|data| _ = data.insert_temp(table.id, pointer));
    }
    *chosen = chosen.filter(|&unit| scene.on_table().any(|(shown, _)| shown == unit));
    let (unit, pose) = chosen.and_then(|unit| Some((unit, scene.pose(unit)?)))?;
    let is_carried =
        table.dragged_by(egui::PointerButton::Primary) || table.drag_stopped_by(egui::PointerButton::Primary);
    let carry = table.ctx.data(|data| data.get_temp(table.id)).zip(table.interact_pointer_pos()).filter(|_| is_carried);
    let pose = Pose { at: carry.map_or(pose.at, |(from, to)| pose.at + under(to) - under(from)), ..pose };
    painter.add(Shape::closed_line(outline(lens, pose, 3.0), Stroke::new(2.5, theme::BRIGHT_GOLD)));
    (is_carried && table.drag_stopped())
        .then(|| Command::Rule(Order::Place { unit, to: view::point((pose.at * 10.0).round() / 10.0), facing: None }))
}
