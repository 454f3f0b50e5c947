//! On the way in: waiting for the server, giving a name, and agreeing to be a server.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Key, Ui};

use super::{Visit, Wish};
use crate::battle::Level;
use crate::online::{LONGEST_NAME, Site};
use crate::ui::canvas::Canvas;
use crate::ui::club::RoomPrompt;
use crate::ui::host::Host;
use crate::ui::input::text_field;
use crate::ui::screens::terms_ui;
use crate::ui::settings::Settings;
use crate::ui::widgets::{self, button};
use crate::ui::{Intent, Intents, Screen, UiSystems, theme};

#[derive(Resource)]
pub struct Joining {
    pub site: Site,
    pub trouble: Option<String>,
}

pub(super) fn plugin(app: &mut App) {
    let is_shown = in_state(Screen::Joining).and_then(resource_exists::<Joining>);
    app.add_systems(EguiPrimaryContextPass, draw.run_if(is_shown).in_set(UiSystems::Screen))
        .add_systems(OnEnter(Screen::Online), |host: Host| host.platform.mark_battle(None));
}

fn draw(mut canvas: Canvas, joining: Res<Joining>) {
    canvas.draw("joining", |ui, intents| {
        egui::CentralPanel::default().frame(widgets::panel(theme::NIGHT, 24)).show(ui, |ui| {
            ui.add_space(0.3 * ui.available_height());
            ui.vertical_centered(|ui| {
                ui.set_max_width(ui.available_width().min(520.0));
                ui.label(theme::heading("Joining the battle", 36.0));
                match &joining.trouble {
                    Some(trouble) => ui.label(theme::bold(trouble).color(theme::GOLD)),
                    None => ui.label(theme::muted(format!("Calling {}", joining.site))),
                };
                ui.add_space(8.0);
                if button("Back").width(160.0).key(Key::Escape).pressed(ui) {
                    intents.push(Intent::Go(Screen::Online));
                }
            });
        });
    });
}

pub fn name_ui(
    ui: &mut Ui,
    name: &mut String,
    visit: &Visit,
    level: &Level,
    settings: &Settings,
    intents: &mut Intents,
) {
    ui.label(theme::bold(format!("Your command: {}", visit.ticket.part)).color(theme::GOLD));
    let typed = text_field("Your name").limit(LONGEST_NAME).focused().edit(ui, name);
    let is_named = !name.trim().is_empty();
    let is_pressed = button("Join").width(ui.available_width()).primary(true).enabled(is_named).pressed(ui);
    if is_pressed || typed.entered && is_named {
        let name = name.trim().to_owned();
        intents.extend([Wish::Name(name.clone()).into(), Intent::Settle(Settings { name, ..settings.clone() })]);
    }
    terms_ui(ui, level, visit.side(level));
}

/// Nothing listens on the network until this has been agreed to.
pub fn hosting_ui(ui: &mut Ui, is_for_the_room: bool, settings: &Settings, intents: &mut Intents) {
    let until = if is_for_the_room { "close the room" } else { "stop it" };
    ui.label(format!(
        "Serried will start its server on this computer. Any device on the same network can reach it, until you \
         {until} or quit. It needs no internet."
    ));
    let width = ui.available_width();
    if button("Open to this network").width(width).primary(true).key(Key::Enter).pressed(ui) {
        let wish = if is_for_the_room { Intent::Room(RoomPrompt::Open(None)) } else { Wish::Serve(true).into() };
        intents.extend([Intent::CloseDialog, wish]);
    }
    if let Some(site) = Site::read(&settings.server).filter(|_| is_for_the_room)
        && button(&format!("Use {site} instead")).named("Use the server instead").width(width).pressed(ui)
    {
        intents.extend([Intent::CloseDialog, Intent::Room(RoomPrompt::Open(Some(site)))]);
    }
    ui.label(theme::muted("If your system asks whether to let it through the firewall, allow it."));
}
