//! The Road page: what has just happened, and what comes next.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, FontId, RichText, Sense, Stroke, StrokeKind, TextFormat, Ui};

use super::Campaigning;
use super::screen::{card_ui, side_heading_ui};
use crate::battle::brief;
use crate::campaign::{Engagement, Moment, War};
use crate::files::campaign::{Front, Road, Scenario};
use crate::table::{Base, Bearing};
use crate::ui::screens::paint_map;
use crate::ui::{probe, theme};

/// Of a campaign that has not begun, for one who is to lead a side.
pub(super) fn premise_ui(ui: &mut Ui, war: &War, seat: usize) {
    let roll = war.roll();
    ui.label(theme::muted(format!("{} · {}", roll.book.rulebook().title, war.length())));
    ui.label(&roll.briefing);
    if !roll.sides[seat].briefing.is_empty() {
        side_heading_ui(ui, war, seat);
        ui.label(RichText::new(&roll.sides[seat].briefing).size(14.0));
    }
}

fn ending_ui(ui: &mut Ui, campaign: &Campaigning) {
    let war = &campaign.war;
    if let Some((heading, story)) = war.ending() {
        let lone = (0..2).filter(|&seat| campaign.speaks_for(seat)).collect::<Vec<_>>();
        let verdict = match (&lone[..], war.victor()) {
            (_, None) => "Neither side has won",
            (&[own], Some(victor)) if own == victor => "You have won the campaign",
            (&[_], Some(_)) => "You have lost the campaign",
            _ => "The campaign is over",
        };
        ui.label(theme::heading(verdict, 30.0).color(theme::GOLD));
        ui.label(theme::heading(heading, 22.0));
        ui.label(story);
    }
}

pub(super) fn report_ui(ui: &mut Ui, war: &War, battle: &Engagement) {
    ui.label(theme::heading(war.title_of(battle), 20.0));
    ui.label(theme::bold(battle.result.describe(war.roll())).color(theme::GOLD));
    aftermath_ui(ui, war, battle);
}

/// What a battle did to each side.
pub fn aftermath_ui(ui: &mut Ui, war: &War, battle: &Engagement) {
    for seat in 0..2 {
        side_heading_ui(ui, war, seat);
        for (heading, names) in war.lists(battle, seat) {
            let mut line = LayoutJob::default();
            line.append(&format!("{heading}: "), 0.0, TextFormat::simple(FontId::proportional(13.5), theme::MUTED));
            line.append(&names, 0.0, TextFormat::simple(FontId::proportional(13.5), theme::CREAM));
            ui.label(line);
        }
    }
}

pub(super) fn next_ui(ui: &mut Ui, campaign: &mut Campaigning) {
    let war = &campaign.war;
    match war.moment() {
        Moment::Over(_) => ending_ui(ui, campaign),
        Moment::Crossroads => {
            let chooser = war.roll().sides[war.chooser()].in_prose();
            ui.label(theme::heading("Which road?", 24.0));
            ui.label(theme::muted(format!("The choice is for {chooser}. Pick one here, or on the map.")));
            for (place, road) in war.open_roads() {
                if road_ui(ui, war, road, campaign.road == Some(place)) {
                    campaign.road = Some(place);
                }
            }
        }
        Moment::Camp | Moment::Battle => {
            if let Some((last, road)) = war.battles().last().and_then(|last| Some((last, war.road_after(last)?))) {
                let roads = war.campaign.stages[last.stage].roads.iter();
                let why = match roads.filter(|road| road.is_open_after(last.result)).count() {
                    1 => "There was only one road".to_owned(),
                    _ => format!("{} chose the road", war.roll().sides[war.chooser()].name),
                };
                ui.label(theme::muted(format!("{}. {why}.", last.result.describe(war.roll()))));
                told_ui(ui, war, road);
            }
            ui.label(theme::heading(&war.stage().name, 24.0));
            ui.label(&war.stage().story);
            prospect_ui(ui, war, war.place(), 0.45 * ui.available_width());
        }
    }
}

fn told_ui(ui: &mut Ui, war: &War, road: &Road) {
    if !road.story.is_empty() {
        ui.label(RichText::new(&road.story).size(14.0));
    }
    let gains = war.road_gains(road);
    if !gains.is_empty() {
        ui.label(theme::bold(gains.join(" ")).size(13.5).color(theme::GOLD));
    }
}

/// The battle that is to be fought at a stage: its ground, its terms, and how many may come.
pub(super) fn prospect_ui(ui: &mut Ui, war: &War, stage: usize, map_width: f32) {
    let Some(Scenario { level, fronts, .. }) = war.scenario_at(stage) else { return };
    ui.horizontal_top(|ui| {
        let (room, _) = ui.allocate_exact_size(egui::vec2(map_width, 0.7 * map_width), Sense::hover());
        paint_map(ui.painter(), room, level, &fronts.map(|front| (level.seat(front.side), line_of(front))));
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.label(theme::bold(war.title_at(stage)));
            if war.decides(stage) {
                ui.label(theme::bold("It decides the campaign.").size(13.5).color(theme::GOLD));
            }
            ui.label(theme::muted(format!("{}.", brief::objective(level))));
            for front in fronts.iter().filter(|front| front.most < usize::MAX) {
                ui.label(theme::muted(format!("{} may bring {}.", level.side(front.side).name, front.most)));
            }
        });
    });
}

/// Where an army is to stand, as one long base.
fn line_of(Front { line, .. }: Front) -> Base {
    let facing = Bearing::between(line.from, line.to).unwrap_or_default().turned(-90);
    Base { at: line.middle(), facing, width: line.length(), depth: line.length() / 14 }
}

fn road_ui(ui: &mut Ui, war: &War, road: &Road, is_picked: bool) -> bool {
    let name = war.road_name(road);
    let card = card_ui(ui, |ui| {
        ui.label(theme::heading(&name, 20.0));
        told_ui(ui, war, road);
        prospect_ui(ui, war, road.to, 110.0);
    });
    let rect = card.response.rect;
    let response = ui.interact(rect, ui.next_auto_id().with(&name), Sense::click());
    let response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
    probe::mark(ui.ctx(), &name, rect.center_top() + egui::vec2(0.0, 20.0));
    let border = match is_picked {
        true => Stroke::new(2.5, theme::BRIGHT_GOLD),
        false if response.hovered() || response.has_focus() => Stroke::new(1.5, theme::GOLD),
        false => Stroke::new(1.5, theme::RAISED),
    };
    ui.painter().rect_stroke(rect, 8, border, StrokeKind::Inside);
    response.clicked()
}
