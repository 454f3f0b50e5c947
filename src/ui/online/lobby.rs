//! Play online: the server, a new battle, and My battles.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Key, Ui};

use super::wire::Errand;
use super::{Alarm, Dialler, Ticket, Wish, milliseconds, wishes};
use crate::battle::narrate;
use crate::online::Site;
use crate::online::protocol::{Call, Glance, GlanceState, Reply};
use crate::ui::canvas::Canvas;
use crate::ui::dialogs::{Dialog, Notice};
use crate::ui::host::{self, Host};
use crate::ui::input::text_field;
use crate::ui::settings::Settings;
use crate::ui::storage::Store;
use crate::ui::widgets::{self, KeyedScroll, button};
use crate::ui::{Intent, Intents, Library, Screen, UiSystems, theme};

const WIDTH: f32 = 720.0;
/// In milliseconds.
const REFRESH: i64 = 10_000;
/// As many as a server will tell of at once.
const MOST_LISTED: usize = 200;

#[derive(Resource, Default)]
struct Lobby {
    tickets: Vec<Ticket>,
    /// What each server last said.
    answers: BTreeMap<Site, Result<Vec<Glance>, String>>,
    asked_at: Option<i64>,
    /// The server inside this program, as it was when they were asked.
    served: Option<Site>,
    /// There is such a server, and it is not running.
    could_serve: bool,
    is_stopping: bool,
    /// The server's address, as it is being typed.
    address: String,
    /// The key of a ticket that is to be forgotten, if that is confirmed.
    doomed: Option<String>,
}

#[derive(Default)]
struct Enquiries(Vec<Errand>);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Lobby>()
        .init_non_send::<Enquiries>()
        .add_systems(OnEnter(Screen::Online), enter)
        .add_systems(OnExit(Screen::Online), |mut enquiries: NonSendMut<Enquiries>| enquiries.0.clear())
        .add_systems(Update, serve.in_set(UiSystems::Obey))
        .add_systems(Update, enquire.run_if(in_state(Screen::Online)).in_set(UiSystems::Keep))
        .add_systems(EguiPrimaryContextPass, draw.run_if(in_state(Screen::Online)).in_set(UiSystems::Screen));
}

/// This program's own, or the one that the player has named, or the one that sent this page.
pub fn usual_server(settings: &Settings, host: &Host) -> Option<Site> {
    host.platform.serving().or_else(|| Site::read(&settings.server)).or_else(|| Site::read(&host::site()?))
}

fn enter(mut lobby: ResMut<Lobby>, settings: Res<Settings>) {
    let address = Some(settings.server.clone()).filter(|server| !server.is_empty()).or_else(host::site);
    *lobby = Lobby { address: address.unwrap_or_default(), ..default() };
}

fn serve(mut intents: MessageReader<Intent>, host: Host, library: Res<Library>, mut notice: ResMut<Notice>) {
    for wish in wishes(&mut intents) {
        match wish {
            Wish::Serve(true) if let Err(complaint) = host.platform.serve(library.0) => notice.say(complaint),
            Wish::Serve(false) => host.platform.stop_serving(),
            _ => {}
        }
    }
}

fn enquire(
    mut lobby: ResMut<Lobby>,
    mut enquiries: NonSendMut<Enquiries>,
    mut dialler: Dialler,
    (store, settings): (Res<Store>, Res<Settings>),
) {
    let server = usual_server(&settings, &dialler.host);
    let served = dialler.host.platform.serving();
    lobby.could_serve = served.is_none() && dialler.host.platform.can_serve();
    if lobby.served != served {
        enquiries.0.clear();
        lobby.answers.clear();
        lobby.asked_at = None;
        lobby.served = served;
    }
    let is_a_new_server = server.as_ref().is_some_and(|site| !lobby.answers.contains_key(site));
    let is_due = is_a_new_server || lobby.asked_at.is_none_or(|then| milliseconds() - then > REFRESH);
    if is_due && enquiries.0.is_empty() {
        lobby.asked_at = Some(milliseconds());
        lobby.read_the_tickets(&store);
        let mut passes: BTreeMap<_, Vec<_>> = server.into_iter().map(|site| (site, Vec::new())).collect();
        for ticket in lobby.tickets.iter().take(MOST_LISTED) {
            passes.entry(ticket.site.clone()).or_default().push(ticket.pass.clone());
        }
        enquiries.0 = passes.into_iter().map(|(site, passes)| Errand::new(site, Call::Glance(passes))).collect();
    }
    enquiries.0.retain_mut(|errand| {
        let Some(answer) = errand.poll(&mut dialler) else { return true };
        let glances = answer.map(|reply| if let Reply::Glances(glances) = reply { glances } else { Vec::new() });
        lobby.answers.insert(errand.wire.site.clone(), glances);
        false
    });
    if !lobby.tickets.is_empty() {
        dialler.alarm.at_least(Alarm::Seldom);
    }
}

impl Lobby {
    fn read_the_tickets(&mut self, store: &Store) {
        self.tickets = Ticket::all(store).into_iter().map(|ticket| ticket.minding(self.served.as_ref())).collect();
    }

    fn glance(&self, ticket: &Ticket) -> Option<&Glance> {
        self.answers.get(&ticket.site)?.as_ref().ok()?.iter().find(|glance| glance.pass == ticket.pass)
    }
}

fn draw(mut canvas: Canvas, mut lobby: ResMut<Lobby>, settings: Res<Settings>, store: Res<Store>, host: Host) {
    canvas.draw("online", |ui, intents| {
        let side = ((ui.available_width() - WIDTH) / 2.0).max(12.0);
        egui::CentralPanel::default().frame(widgets::panel(theme::NIGHT, 0)).show(ui, |ui| {
            let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(ui.max_rect().shrink2(egui::vec2(side, 20.0))));
            let (_, back) = egui::Sides::new().height(theme::TOUCH).show(
                ui,
                |ui| ui.label(theme::heading("Play online", 36.0)),
                |ui| button("Back").key(Key::Escape).pressed(ui),
            );
            intents.extend(back.then_some(Intent::Go(Screen::Title)));
            egui::ScrollArea::vertical().auto_shrink(false).show_keyed(ui, |ui| {
                let card = widgets::panel(theme::PANEL, 12).corner_radius(10);
                card.show(ui, |ui| server_ui(ui, &mut lobby, &settings, &host, intents));
                ui.add_space(8.0);
                battles_ui(ui, &mut lobby, &store, intents);
            });
        });
    });
}

fn server_ui(ui: &mut Ui, lobby: &mut Lobby, settings: &Settings, host: &Host, intents: &mut Intents) {
    let server = usual_server(settings, host);
    let answer = server.as_ref().and_then(|site| lobby.answers.get(site));
    let is_ready = matches!(answer, Some(Ok(_)));
    let news = match (&server, answer) {
        (Some(site), _) if host.platform.serving().is_some() => format!("This computer is the server, at {site}"),
        (None, _) => "Give your club's server, or be the server for those on this network.".to_owned(),
        (Some(site), None) => format!("Calling {site}"),
        (Some(_), Some(Ok(_))) => "✓ The server answers.".to_owned(),
        (Some(_), Some(Err(trouble))) => trouble.clone(),
    };
    if host.platform.serving().is_none() {
        ui.horizontal(|ui| address_ui(ui, lobby, settings, intents));
    }
    ui.label(theme::muted(news).color(if is_ready { theme::MUTED } else { theme::GOLD }));
    let is_a_desktop = host::site().is_none() && host.platform.can_serve();
    let width = widgets::share(ui, if is_a_desktop { 3 } else { 1 });
    ui.horizontal(|ui| {
        if button("New battle").width(width).primary(true).enabled(is_ready).pressed(ui) {
            intents.push(Intent::Go(Screen::OnlinePicker));
        }
        if !is_a_desktop {
            return;
        }
        intents.extend(button("Open a copied link").width(width).pressed(ui).then_some(Intent::Paste));
        if host.platform.serving().is_none() {
            let asking = Intent::Open(Dialog::Hosting { is_for_the_room: false });
            intents.extend(button("Be the server").width(width).pressed(ui).then_some(asking));
        } else if button(if lobby.is_stopping { "Keep it running" } else { "Stop the server" }).width(width).pressed(ui)
        {
            lobby.is_stopping ^= true;
        }
    });
    if lobby.is_stopping {
        ui.label("Its battles and its room are kept, but nobody can play or vote until it runs again.");
        if button("Stop it now").width(ui.available_width()).pressed(ui) {
            intents.push(Wish::Serve(false).into());
            lobby.is_stopping = false;
        }
    }
}

/// It is called only when the player says, and not at each letter.
fn address_ui(ui: &mut Ui, lobby: &mut Lobby, settings: &Settings, intents: &mut Intents) {
    let field = text_field("Server").hint("A server's address, or a battle's link").limit(300);
    let typed = field.width(ui.available_width() - 132.0).edit(ui, &mut lobby.address);
    if !button("Connect").width(ui.available_width()).pressed(ui) && !typed.entered {
        return;
    }
    let address = lobby.address.trim();
    if let Some(invitation) = crate::online::Invitation::read(address) {
        intents.push(Wish::Accept(invitation).into());
    } else if address.is_empty() || Site::read(address).is_some() {
        intents.push(Intent::Settle(Settings { server: address.to_owned(), ..settings.clone() }));
        lobby.answers.clear();
        lobby.asked_at = None;
    } else {
        intents.push(Intent::Say("An address is like https://example.org/ or 192.168.1.5:4650.".to_owned()));
    }
}

fn battles_ui(ui: &mut Ui, lobby: &mut Lobby, store: &Store, intents: &mut Intents) {
    ui.label(theme::heading("My battles", 26.0));
    if lobby.tickets.is_empty() {
        ui.label(theme::muted("None yet. Begin one, or open a link that a friend has sent you."));
    }
    // Whose turn it is comes first. Otherwise they keep their places, so that none moves from under the pointer.
    let rank = |ticket: &Ticket| match lobby.glance(ticket).map(|glance| &glance.state) {
        Some(GlanceState::YourTurn) => 0,
        Some(GlanceState::WaitingFor(_)) | None => 1,
        Some(GlanceState::Over | GlanceState::Gone) => 2,
    };
    let mut tickets = lobby.tickets.clone();
    tickets.sort_by_key(rank);
    for ticket in &tickets {
        ui.push_id(ticket.key(), |ui| {
            widgets::panel(theme::PANEL, 12)
                .corner_radius(10)
                .show(ui, |ui| battle_ui(ui, lobby, ticket, store, intents));
        });
    }
}

fn battle_ui(ui: &mut Ui, lobby: &mut Lobby, ticket: &Ticket, store: &Store, intents: &mut Intents) {
    let glance = lobby.glance(ticket);
    let needs_starting = glance.is_none() && ticket.is_served_here && lobby.could_serve;
    let is_my_turn = glance.is_some_and(|glance| glance.state == GlanceState::YourTurn);
    let state = match glance {
        Some(Glance { state: GlanceState::YourTurn, moment, .. }) => format!("Your turn · {moment}"),
        Some(Glance { state: GlanceState::WaitingFor(whom), moment, .. }) => format!("Waiting for {whom} · {moment}"),
        Some(Glance { state: GlanceState::Over, moment, .. }) => format!("Over · {moment}"),
        Some(Glance { state: GlanceState::Gone, .. }) => "Its server no longer has it".to_owned(),
        None if needs_starting => "This computer is its server, and that is not running".to_owned(),
        None if let Some(Err(trouble)) = lobby.answers.get(&ticket.site) => trouble.clone(),
        None => "Asking its server…".to_owned(),
    };
    let company = glance.filter(|glance| !glance.company.is_empty());
    let company = company.map_or(String::new(), |glance| format!(", with {}", narrate::listed(&glance.company)));
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.label(theme::heading(&ticket.title, 23.0));
    ui.label(theme::bold(state).color(if is_my_turn { theme::BRIGHT_GOLD } else { theme::CREAM }));
    ui.label(theme::muted(format!("{}{company}", ticket.part)));
    let half = widgets::share(ui, 2);
    ui.horizontal(|ui| {
        if lobby.doomed != Some(ticket.key()) {
            let (label, intent) = match needs_starting {
                true => ("Start the server", Intent::Open(Dialog::Hosting { is_for_the_room: false })),
                false => ("Open", Wish::Open(ticket.clone()).into()),
            };
            intents.extend(
                button(label).named(&ticket.title).width(half).primary(is_my_turn).pressed(ui).then_some(intent),
            );
            if button("Forget").width(half).pressed(ui) {
                lobby.doomed = Some(ticket.key());
            }
            return;
        }
        if button("Forget my seat for good").width(half).pressed(ui) {
            intents.extend(ticket.forget(store).err().map(Intent::Say));
            lobby.read_the_tickets(store);
        }
        if button("Keep").width(half).primary(true).pressed(ui) {
            lobby.doomed = None;
        }
    });
}
