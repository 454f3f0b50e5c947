//! Choosing the seats of a new battle, and asking the server for it.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Key, Ui};

use super::seats::{clock_ui, computers, side_heading_ui};
use super::wire::Errand;
use super::{Dialler, Ticket, Wish, usual_server, wishes};
use crate::battle::{Level, SideId, brief};
use crate::online::protocol::{Call, Reply};
use crate::online::{Lineup, Source, Terms};
use crate::players::Player;
use crate::ui::battle::{Naming, paint_labels};
use crate::ui::canvas::{Canvas, Projector};
use crate::ui::navigation::Navigator;
use crate::ui::widgets::{self, KeyedScroll, button};
use crate::ui::{Intent, Intents, Screen, UiSystems, theme};
use crate::view::{Lens, Scene};

#[derive(Resource)]
struct Setup {
    level: Arc<Level>,
    source: Source,
    is_shared: bool,
    lineup: Lineup,
    /// The host's own seat.
    own: Option<usize>,
    origin: Screen,
}

/// The call that is under way, with the id of the host's own seat.
#[derive(Default)]
struct Creation(Option<(Errand, Option<String>)>);

pub(super) fn plugin(app: &mut App) {
    let is_shown = in_state(Screen::Seating).and_then(resource_exists::<Setup>);
    app.init_non_send::<Creation>()
        .add_systems(OnExit(Screen::Seating), |mut creation: NonSendMut<Creation>| creation.0 = None)
        .add_systems(Update, (obey, create).chain().in_set(UiSystems::Obey))
        .add_systems(EguiPrimaryContextPass, draw.run_if(is_shown).in_set(UiSystems::Screen));
}

fn obey(
    mut intents: MessageReader<Intent>,
    mut navigator: Navigator,
    mut creation: NonSendMut<Creation>,
    dialler: Dialler,
) {
    for wish in wishes(&mut intents) {
        match (wish, usual_server(&navigator.settings, &dialler.host)) {
            (Wish::SetUp(_) | Wish::SetUpCampaign(..) | Wish::Create(..), None) => {
                navigator.go(Screen::Online);
                navigator.notice.say("First choose a server. The battle can then be played online.".to_owned());
            }
            (Wish::SetUp(level), Some(_)) => set_up(&mut navigator, Terms::usual(level, false).level, None),
            (Wish::SetUpCampaign(war, seat), Some(_)) => set_up(
                &mut navigator,
                Source::Campaign { campaign: war.campaign.source.clone() },
                Some(war.side(*seat)),
            ),
            (Wish::Create(terms, own), Some(site)) if creation.0.is_none() => {
                creation.0 = Some((Errand::new(site, Call::Create(terms.clone())), own.clone()));
            }
            _ => {}
        }
    }
}

/// What the server would refuse is refused before any seat is chosen.
fn set_up(navigator: &mut Navigator, source: Source, own: Option<SideId>) {
    let game = source.game(navigator.library.0, 0).map_err(|fault| fault.message);
    let level = match game.and_then(|game| navigator.set_table(&game, 0).map(|()| game.level().clone())) {
        Ok(level) => level,
        Err(complaint) => return navigator.notice.say(complaint),
    };
    let lineup = Lineup::of(&level, false);
    let own = Some(own.map_or(0, |side| level.seat(side)));
    let origin = **navigator.screen;
    navigator.commands.insert_resource(Setup { level, source, is_shared: false, lineup, own, origin });
    navigator.go(Screen::Seating);
}

fn create(mut creation: NonSendMut<Creation>, mut dialler: Dialler, mut intents: MessageWriter<Intent>) {
    let Some((errand, own)) = &mut creation.0 else { return };
    let Some(answer) = errand.poll(&mut dialler) else { return };
    match answer {
        Ok(Reply::Created(created)) => {
            intents.write(Wish::Open(Ticket::of_host(errand.wire.site.clone(), created, own.as_deref())).into());
        }
        Ok(_) => return,
        Err(trouble) => _ = intents.write(Intent::Say(trouble)),
    }
    creation.0 = None;
}

fn draw(
    mut canvas: Canvas,
    mut setup: ResMut<Setup>,
    creation: NonSend<Creation>,
    mut lens: ResMut<Lens>,
    scene: Res<Scene>,
) {
    canvas.draw("seating", |ui, intents| {
        widgets::tall_panel(ui, "seating", 440.0).frame(widgets::panel(theme::PANEL, 18)).show(ui, |ui| {
            widgets::footer(ui, "create", |ui| create_ui(ui, &setup, creation.0.is_some(), intents));
            egui::ScrollArea::vertical().auto_shrink(false).show_keyed(ui, |ui| seats_ui(ui, &mut setup));
        });
        let table = ui.available_rect_before_wrap();
        lens.show_in(ui, table);
        paint_labels(&ui.painter_at(table), &lens, &scene, &Naming::default());
    });
}

fn seats_ui(ui: &mut Ui, setup: &mut Setup) {
    let level = setup.level.clone();
    ui.spacing_mut().item_spacing.y = 5.0;
    ui.label(theme::heading(&level.title, 32.0));
    let mut is_shared = setup.is_shared;
    if matches!(setup.source, Source::Campaign { .. }) {
        ui.label(theme::muted("This is the campaign's first battle. The seats, and their links, are for all of it."));
    } else if Lineup::of(&level, true).seats.len() > 2 {
        widgets::choice(ui, &mut is_shared, &[("A seat a side", false), ("A seat a command", true)]);
    }
    if is_shared != setup.is_shared {
        setup.is_shared = is_shared;
        setup.lineup = Lineup { clock: setup.lineup.clock, ..Lineup::of(&level, is_shared) };
        setup.own = Some(0);
    }
    for place in 0..setup.lineup.seats.len() {
        if setup.lineup.seats[place].command == Some(0) {
            side_heading_ui(ui, &level, setup.lineup.seats[place].side);
        }
        seat_ui(ui, setup, place);
    }
    ui.add_space(4.0);
    if let Some(clock) = clock_ui(ui, setup.lineup.clock) {
        setup.lineup.clock = clock;
    }
    ui.add_space(4.0);
    ui.label(&level.briefing);
    ui.label(theme::bold(brief::objective(&level)).color(theme::GOLD));
}

fn seat_ui(ui: &mut Ui, setup: &mut Setup, place: usize) {
    let seat = &mut setup.lineup.seats[place];
    let people = [("You", Player::Human), ("A friend, by a link", Player::Human)];
    let options: Vec<_> = people.iter().chain(computers(seat)).collect();
    let current = match options.iter().rposition(|(_, player)| *player == seat.player) {
        _ if setup.own == Some(place) => 0,
        found => found.unwrap_or(1),
    };
    ui.horizontal(|ui| {
        widgets::row_mark(ui, &setup.level, seat.side);
        widgets::row_name(ui, &seat.title, 0.42);
        let name = format!("Who plays {}", seat.id);
        if let Some(chosen) = widgets::dropdown(ui, &name, options.iter().map(|(label, _)| *label), current) {
            seat.player = options[chosen].1;
            setup.own = if chosen == 0 { Some(place) } else { setup.own.filter(|&own| own != place) };
        }
    });
}

fn create_ui(ui: &mut Ui, setup: &Setup, is_creating: bool, intents: &mut Intents) {
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        if button("Back").width(90.0).key(Key::Escape).pressed(ui) {
            intents.push(Intent::Go(setup.origin));
        }
        let label = if is_creating { "Asking the server…" } else { "Create the battle" };
        if button(label).width(ui.available_width()).primary(true).enabled(!is_creating).key(Key::Enter).pressed(ui) {
            let Lineup { seats, clock, .. } = &setup.lineup;
            let terms = Terms {
                seats: seats.iter().map(|seat| (seat.id.clone(), seat.player)).collect(),
                clock: *clock,
                level: setup.source.clone(),
                ..Terms::usual(&setup.level, setup.is_shared)
            };
            intents.push(Wish::Create(terms, setup.own.map(|own| seats[own].id.clone())).into());
        }
    });
}
