//! The campaign screen: its map, and its pages.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Label, RichText, Sense, Ui, vec2};
use strum::IntoEnumIterator;

use super::{Bidding, Campaigning, Home, Page, army, battles, footer, honours, map, real_table, road};
use crate::campaign::War;
use crate::players::Player;
use crate::ui::canvas::Canvas;
use crate::ui::online::Visit;
use crate::ui::printing::Printout;
use crate::ui::screens::section_ui;
use crate::ui::widgets::{self, KeyedScroll, button};
use crate::ui::{Intent, Intents, Play, Screen, Seeds, UiSystems, theme};

const PANEL_WIDTH: f32 = 470.0;
const HEADING_HEIGHT: f32 = 64.0;
const CARD_WIDTH: f32 = 380.0;

pub(super) fn plugin(app: &mut App) {
    let is_shown = in_state(Screen::Campaign).and_then(resource_exists::<Campaigning>);
    app.add_systems(EguiPrimaryContextPass, draw.run_if(is_shown).in_set(UiSystems::Screen));
}

fn draw(
    mut canvas: Canvas,
    mut campaign: ResMut<Campaigning>,
    play: Option<Res<Play>>,
    mut seeds: ResMut<Seeds>,
    mut opponent: Local<Option<Player>>,
) {
    let campaign = &mut *campaign;
    let visit = play.as_ref().and_then(|play| play.online.as_ref()).filter(|_| campaign.is_online());
    canvas.draw("campaign", |ui, intents| {
        let before = (campaign.page, campaign.seat, campaign.road, campaign.entry.is_some());
        let is_a_list = campaign.entry.is_some() || matches!(campaign.page, Page::Army | Page::Honours);
        let is_upright = widgets::is_upright(ui);
        let margin = if is_upright { 12 } else { 18 };
        let frame = widgets::panel(theme::PANEL, egui::Margin { top: 8, ..egui::Margin::same(margin) });
        let panel_width = PANEL_WIDTH.min(0.55 * ui.available_width());
        widgets::panel(theme::PANEL, egui::Margin { bottom: 0, top: 10, ..egui::Margin::same(margin) }).show(
            ui,
            |ui| {
                heading_ui(ui, campaign, panel_width - 2.0 * f32::from(margin));
            },
        );
        ui.add_space(-ui.spacing().item_spacing.y);
        let panel = |ui: &mut Ui| {
            widgets::footer(ui, "onward", |ui| match campaign.home {
                Home::Nowhere => {
                    footer::opening_ui(ui, campaign, opponent.get_or_insert(Player::NORMAL), &mut seeds, intents)
                }
                _ => footer::footer_ui(ui, campaign, visit, intents),
            });
            pages_ui(ui, campaign, visit, intents);
        };
        if is_upright || is_a_list {
            egui::CentralPanel::default().frame(frame).show(ui, panel);
        } else {
            widgets::tall_panel(ui, "campaign", panel_width).frame(frame).show(ui, panel);
            egui::CentralPanel::default().frame(widgets::panel(theme::NIGHT, 18)).show(ui, |ui| {
                let pressed = map::map_ui(ui, ui.available_rect_before_wrap(), &campaign.war, campaign.road);
                if pressed.is_some() {
                    campaign.road = pressed;
                    campaign.page = Page::Road;
                }
            });
        }
        if before != (campaign.page, campaign.seat, campaign.road, campaign.entry.is_some()) {
            ui.ctx().request_repaint();
        }
    });
}

/// It spans the window, so that the tabs stay where they are whether or not the page has the map beside it.
fn heading_ui(ui: &mut Ui, campaign: &mut Campaigning, tabs_width: f32) {
    ui.set_width(ui.available_width());
    ui.spacing_mut().item_spacing = vec2(6.0, 2.0);
    let has_tabs = campaign.home != Home::Nowhere && campaign.entry.is_none();
    let Campaigning { war, page, .. } = campaign;
    let title_ui = |ui: &mut Ui| {
        ui.add(Label::new(theme::heading(&war.roll().title, 30.0)).truncate());
        if has_tabs {
            ui.add(Label::new(theme::muted(war.standing())).truncate());
        }
    };
    let mut tabs_ui = |ui: &mut Ui| {
        if has_tabs {
            widgets::choice(ui, page, &Page::iter().map(|page| (page.into(), page)).collect::<Vec<_>>());
        }
    };
    if widgets::is_upright(ui) {
        title_ui(ui);
        ui.add_space(4.0);
        return tabs_ui(ui);
    }
    let downward = egui::Layout::top_down(egui::Align::Min);
    ui.horizontal(|ui| {
        let room = vec2(ui.available_width() - tabs_width - 6.0, HEADING_HEIGHT);
        ui.allocate_ui_with_layout(room, downward, |ui| {
            ui.set_min_size(room);
            title_ui(ui);
        });
        ui.allocate_ui_with_layout(vec2(tabs_width, theme::TOUCH), downward, tabs_ui);
    });
}

fn pages_ui(ui: &mut Ui, campaign: &mut Campaigning, visit: Option<&Visit>, intents: &mut Intents) {
    ui.spacing_mut().item_spacing = vec2(6.0, 6.0);
    let war = &campaign.war;
    if campaign.is_unsaved() {
        ui.label(
            theme::bold("This campaign could not be stored, and is only in this window.").color(theme::BRIGHT_GOLD),
        );
        if button("Save it as a file").width(ui.available_width()).pressed(ui) {
            intents.push(Intent::Print(Printout::Record(war.roll().title.clone(), war.write())));
        }
    }
    let is_begun = campaign.home != Home::Nowhere;
    // Each page of each stage starts at its top.
    let which =
        (&war.roll().title, campaign.page as u8, campaign.seat, war.standing(), campaign.entry.is_some(), is_begun);
    egui::ScrollArea::vertical().id_salt(which).auto_shrink(false).show_keyed(ui, |ui| match campaign.page {
        _ if let Some(entry) = &mut campaign.entry => real_table::entry_ui(ui, &campaign.war, entry),
        _ if !is_begun => {
            inset_map_ui(ui, campaign);
            road::premise_ui(ui, &campaign.war, campaign.seat);
        }
        Page::Road => {
            if campaign.mistakable.is_some() && button("Correct the result").width(ui.available_width()).pressed(ui) {
                intents.push(Bidding::Correct.into());
            }
            road::next_ui(ui, campaign);
            inset_map_ui(ui, campaign);
            if let Some(last) = campaign.war.battles().last() {
                section_ui(ui, "The last battle");
                card_ui(ui, |ui| road::report_ui(ui, &campaign.war, last));
            }
        }
        Page::Army => army::army_ui(ui, campaign, visit, intents),
        Page::Honours => honours::honours_ui(ui, campaign),
        Page::Battles => battles::battles_ui(ui, campaign, intents),
        Page::Rules => rules_ui(ui, &campaign.war),
    });
}

fn rules_ui(ui: &mut Ui, war: &War) {
    for (title, rule) in war.rules() {
        section_ui(ui, title);
        ui.label(RichText::new(rule).size(14.0));
    }
}

/// An upright window has no room for the map beside the pages.
fn inset_map_ui(ui: &mut Ui, campaign: &mut Campaigning) {
    if widgets::is_upright(ui) {
        let height = (0.8 * ui.available_width()).min(0.4 * ui.ctx().viewport_rect().height());
        let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        campaign.road = map::map_ui(ui, room, &campaign.war, campaign.road).or(campaign.road);
    }
}

/// A button for each side, of which one is lit.
pub(super) fn sides_ui(ui: &mut Ui, campaign: &mut Campaigning) {
    let [first, second] = campaign.war.roll().sides.each_ref().map(|side| side.name.clone());
    widgets::choice(ui, &mut campaign.seat, &[(&first, 0), (&second, 1)]);
}

pub(super) fn card_ui<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> egui::InnerResponse<R> {
    widgets::panel(theme::CARD, 10).corner_radius(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing.y = 3.0;
        contents(ui)
    })
}

/// A card for each, in as many columns as there is room for.
pub(super) fn cards_ui<T>(ui: &mut Ui, items: &[T], mut contents: impl FnMut(&mut Ui, &T)) {
    let columns = ((ui.available_width() / CARD_WIDTH) as usize).max(1);
    let width = widgets::share(ui, columns);
    for row in items.chunks(columns) {
        ui.horizontal_top(|ui| {
            for item in row {
                let downward = egui::Layout::top_down(egui::Align::Min);
                ui.allocate_ui_with_layout(vec2(width, 0.0), downward, |ui| card_ui(ui, |ui| contents(ui, item)));
            }
        });
    }
}

/// A side's pennant and name, over what is told of it.
pub(super) fn side_heading_ui(ui: &mut Ui, war: &War, seat: usize) {
    ui.horizontal(|ui| {
        // A square or a disc tells who moves first, and that changes from battle to battle.
        let (room, _) = ui.allocate_exact_size(vec2(14.0, 16.0), Sense::hover());
        widgets::paint_flag(ui.painter(), room.left_bottom(), 16.0, theme::side_colour(war.roll(), seat));
        ui.label(theme::bold(&war.roll().sides[seat].name));
    });
}
