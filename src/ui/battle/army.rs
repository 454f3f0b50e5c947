//! The order of battle: each command and unit with its state, to be picked from.

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{Align2, Color32, FontId, Rect, Response, Sense, Ui, WidgetInfo, WidgetType, vec2};

use super::hand::Hand;
use super::{duties, wings};
use crate::battle::narrate::titled;
use crate::battle::rules::morale::Strain;
use crate::battle::rules::release;
use crate::battle::{Grouping, Status, UnitId};
use crate::players::can_march;
use crate::ui::theme::{self, CREAM, GOLD, MUTED};
use crate::ui::{Play, probe, widgets};
use crate::view::Scene;

const ROW: f32 = 26.0;
const BAR: f32 = 40.0;

pub fn army_ui(ui: &mut Ui, play: &Play, scene: &Scene, hand: &mut Hand) {
    let level = &scene.level;
    let first = level.seat(play.lone_human().unwrap_or(scene.state.clock.side));
    ui.spacing_mut().item_spacing.y = 1.0;
    for seat in [first, 1 - first] {
        let side = &level.sides[seat];
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            widgets::side_mark(ui, level, seat);
            ui.add(bevy_egui::egui::Label::new(theme::heading(&side.name, 19.0)).truncate());
        });
        let groupings = level.order_of_battle(side.id);
        for grouping in &groupings {
            let units: Vec<_> = scene.state.units.keys().copied().filter(|&unit| grouping.has(level, unit)).collect();
            if grouping.name != side.name {
                command_ui(ui, play, scene, hand, grouping, &units);
            }
            for unit in units {
                unit_ui(ui, play, scene, hand, unit);
            }
        }
    }
}

fn status_of(scene: &Scene, unit: UnitId) -> Status {
    scene.state.units.get(&unit).map_or(Status::Eliminated, |unit| unit.status)
}

fn command_ui(ui: &mut Ui, play: &Play, scene: &Scene, hand: &mut Hand, grouping: &Grouping, units: &[UnitId]) {
    let present: Vec<_> = units.iter().copied().filter(|&unit| status_of(scene, unit) == Status::Active).collect();
    let left = units.iter().filter(|&&unit| status_of(scene, unit) != Status::Eliminated).count();
    let wing = grouping.units.first().and_then(|&unit| scene.level.wing_of(scene.level.unit(unit)?));
    let strain = wing.and_then(|wing| Strain::of_wing(scene.field(), wing)).filter(|_| left > 0);
    let limit = strain.map(|strain| format!(" · quits if it loses {}", strain.margin())).unwrap_or_default();
    let task = grouping.units.first().and_then(|&unit| play.referee.task_handed_over(unit));
    let leader = play.online.as_ref().and_then(|visit| visit.leader_of(&scene.level, grouping));
    let state = match task {
        _ if let Some(leader) = leader => format!("{leader} · {left} of {}", units.len()),
        Some(task) => format!("{left} of {} · computer: {}", units.len(), task.title().to_lowercase()),
        None => format!("{left} of {} left{limit}", units.len()),
    };
    let row = Row { name: &grouping.name, state: &state, ink: GOLD, indent: 0.0 };
    let response = row.show(ui, !present.is_empty(), false);
    if response.hovered() {
        hand.pointed_at.clone_from(&present);
    }
    if response.clicked() {
        let movable = wings::movable(play, hand, grouping);
        hand.select(if movable.is_empty() { present } else { movable });
    }
}

fn unit_ui(ui: &mut Ui, play: &Play, scene: &Scene, hand: &mut Hand, unit: UnitId) {
    let status = status_of(scene, unit);
    let is_present = status == Status::Active;
    let card = scene.card(unit);
    let known = scene.state.units.get(&unit);
    let is_rooted = play.field().may_move(unit) && !can_march(play.field(), unit);

    let state = match status {
        _ if let Some(absence) = duties::absence(scene.field(), unit) => absence,
        Status::Reserve => "To come",
        Status::Eliminated => "Lost",
        Status::Exited => "Marched off",
        Status::Active if scene.is_engaged(unit) => "In melee",
        Status::Active if release::awaited(scene.field(), unit).is_some() => "Held back",
        Status::Active if hand.is_live && play.notes.marches.of(unit).is_some() => "Marching",
        Status::Active if hand.holding.contains(&unit) => "Holding",
        Status::Active if hand.ready.contains(&unit) && is_rooted => "Cannot march",
        Status::Active if hand.ready.contains(&unit) => "Ready",
        Status::Active if known.is_some_and(|it| it.acted.moved) => "Moved",
        Status::Active if card.loaded == Some(false) => "Empty",
        Status::Active => card.badge.unwrap_or_default(),
    };
    let star = if card.has_general { " ★" } else { "" };
    let name = format!("{}{star}", scene.level.name_of(unit));
    let row =
        Row { name: &name, state: &titled(state), ink: if is_present { CREAM } else { MUTED }, indent: BAR + 8.0 };
    let response = row.show(ui, is_present, hand.selected.contains(&unit));
    let bar = Rect::from_center_size(response.rect.left_center() + vec2(6.0 + BAR / 2.0, 0.0), vec2(BAR, 7.0));
    let share = if status == Status::Eliminated { 0.0 } else { card.share_left() };
    widgets::paint_strength(ui.painter(), bar, share, &scene.level, scene.seat_of(unit));
    if response.hovered() || response.has_focus() {
        hand.pointed_at = vec![unit];
    }
    if response.clicked() {
        hand.select([unit]);
    }
}

struct Row<'a> {
    name: &'a str,
    state: &'a str,
    ink: Color32,
    indent: f32,
}

impl Row<'_> {
    fn show(&self, ui: &mut Ui, can_be_picked: bool, is_picked: bool) -> Response {
        let height = if crate::ui::input::uses_touch(ui.ctx()) { theme::TOUCH } else { ROW };
        let sense = if can_be_picked { Sense::click() } else { Sense::hover() };
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), sense);
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, can_be_picked, self.name));
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let painter = ui.painter();
        if is_picked || can_be_picked && response.hovered() {
            painter.rect_filled(rect, 5, theme::RAISED);
        }
        let state = painter.text(
            rect.right_center() - vec2(8.0, 0.0),
            Align2::RIGHT_CENTER,
            self.state,
            FontId::proportional(12.0),
            MUTED,
        );
        let left = rect.left_center() + vec2(6.0 + self.indent, 0.0);
        let mut name = LayoutJob::simple_singleline(self.name.to_owned(), theme::bold_font(13.0), self.ink);
        name.wrap = TextWrapping::truncate_at_width(state.left() - left.x - 6.0);
        let name = painter.layout_job(name);
        painter.galley(left - vec2(0.0, name.size().y / 2.0), name, self.ink);
        if can_be_picked && ui.clip_rect().contains(rect.center()) {
            probe::mark(ui.ctx(), &format!("listed {}", self.name), rect.center());
        }
        response
    }
}
