//! Who is at the table; their links; and what the host may change.

use bevy_egui::egui::{self, Ui};

use super::{Visit, Wish};
use crate::battle::{Level, narrate};
use crate::online::Seat;
use crate::online::protocol::Ask;
use crate::players::Player;
use crate::ui::printing::Printout;
use crate::ui::widgets::{self, button};
use crate::ui::{Intent, Intents, theme};

const MINUTE: u32 = 60;
const DAY: u32 = 24 * 60 * MINUTE;
const CLOCKS: [(&str, Option<u32>); 8] = [
    ("None", None),
    ("1 minute a turn", Some(MINUTE)),
    ("3 minutes a turn", Some(3 * MINUTE)),
    ("5 minutes a turn", Some(5 * MINUTE)),
    ("10 minutes a turn", Some(10 * MINUTE)),
    ("1 day a turn", Some(DAY)),
    ("3 days a turn", Some(3 * DAY)),
    ("1 week a turn", Some(7 * DAY)),
];

/// One command among people's is always led as `normal` would lead it.
pub(super) fn computers(seat: &Seat) -> &'static [(&'static str, Player)] {
    match seat.command {
        Some(_) => &[("The computer", Player::NORMAL)],
        None => {
            &[("Computer: easy", Player::Easy), ("Computer: normal", Player::NORMAL), ("Computer: hard", Player::HARD)]
        }
    }
}

pub(super) fn side_heading_ui(ui: &mut Ui, level: &Level, side: usize) {
    ui.add(egui::Label::new(theme::heading(&level.sides[side].name, 20.0)).truncate());
}

/// Returns the clock that is chosen, if another is.
pub(super) fn clock_ui(ui: &mut Ui, clock: Option<u32>) -> Option<Option<u32>> {
    let mut options: Vec<_> = CLOCKS.iter().map(|&(label, seconds)| (label.to_owned(), seconds)).collect();
    if let Some(seconds) = clock.filter(|_| CLOCKS.iter().all(|known| known.1 != clock)) {
        options.push((format!("{seconds} seconds a turn"), clock));
    }
    let current = options.iter().position(|option| option.1 == clock).unwrap_or(0);
    let row = ui.horizontal(|ui| {
        widgets::row_name(ui, "Clock", 0.2);
        widgets::dropdown(ui, "Clock", options.iter().map(|(label, _)| label), current)
    });
    if clock.is_some() {
        ui.label(theme::muted("When someone's time runs out, the computer plays the rest of that turn for them."));
    }
    row.inner.map(|chosen| options[chosen].1)
}

/// `code` is the link whose QR code is on show, with what it is for.
pub fn seats_ui(ui: &mut Ui, code: &mut Option<(String, String)>, visit: &Visit, level: &Level, intents: &mut Intents) {
    // A seat's code has done its work when someone has taken the seat.
    let invitations = visit.guest.company.invitations.values().map(|token| visit.ticket.link([token]));
    let links: Vec<_> = invitations.chain([visit.ticket.own_link(), visit.ticket.link(None)]).collect();
    code.take_if(|(_, link)| !links.contains(link));
    if let Some((purpose, link)) = code.clone() {
        return code_ui(ui, &purpose, &link, code, intents);
    }
    let guest = &visit.guest;
    ui.spacing_mut().item_spacing = egui::vec2(6.0, 6.0);
    if guest.company.is_host && !guest.company.invitations.is_empty() {
        ui.label("Send each player their seat's link, or let them scan its code.");
    }
    if guest.company.is_host && visit.ticket.site.is_loopback() {
        let advice = "These links work only on this computer. For others, connect by its address on the network.";
        ui.label(theme::muted(advice));
    }
    for (place, seat) in guest.lineup.seats.iter().enumerate() {
        if seat.command == Some(0) {
            side_heading_ui(ui, level, seat.side);
        }
        card_ui(ui, &seat.id, |ui| seat_ui(ui, code, visit, level, place, intents));
    }
    card_ui(ui, "", |ui| {
        let watchers = guest.company.watchers;
        widgets::fact(ui, "Anyone may watch", &format!("{} now", narrate::counted(watchers, "watcher")));
        let width = widgets::share(ui, 2);
        ui.horizontal(|ui| link_ui(ui, code, ("watchers", "To watch"), &visit.ticket.link(None), width, intents));
    });
    if guest.company.is_host {
        intents.extend(clock_ui(ui, guest.lineup.clock).map(|clock| Wish::Ask(Ask::Clock(clock)).into()));
    }
    if visit.may_speak() && button("Use another device too").bare().width(ui.available_width()).pressed(ui) {
        *code = Some(("Your own link. Show it to nobody else".to_owned(), visit.ticket.own_link()));
    }
}

fn card_ui(ui: &mut Ui, id: &str, contents: impl FnOnce(&mut Ui)) {
    ui.push_id(id, |ui| widgets::panel(theme::CARD, 8).corner_radius(8).show(ui, contents));
}

fn holder(visit: &Visit, place: usize) -> String {
    let seat = &visit.guest.lineup.seats[place];
    let name = seat.holders_name().unwrap_or("Someone");
    let is_here = visit.guest.company.present.contains(&place);
    match seat.player {
        Player::Human if visit.guest.company.seat == Some(place) => "You".to_owned(),
        Player::Human if seat.is_open() && !is_here => "Empty".to_owned(),
        Player::Human if seat.is_late => format!("{name}, out of time"),
        Player::Human => format!("{name}, {}", if is_here { "here" } else { "away" }),
        _ if seat.command.is_some() => "The computer".to_owned(),
        computer => format!("Computer: {computer}"),
    }
}

fn seat_ui(
    ui: &mut Ui,
    code: &mut Option<(String, String)>,
    visit: &Visit,
    level: &Level,
    place: usize,
    intents: &mut Intents,
) {
    let company = &visit.guest.company;
    let seat = &visit.guest.lineup.seats[place];
    ui.set_width(ui.available_width());
    ui.horizontal(|ui| {
        widgets::row_mark(ui, level, seat.side);
        widgets::row_name(ui, &seat.title, 0.42);
        if !company.is_host {
            ui.add(egui::Label::new(theme::bold(holder(visit, place))).truncate());
            return;
        }
        let options: Vec<_> = [("Someone new, by a link", Player::Human)].iter().chain(computers(seat)).collect();
        let labels = [holder(visit, place)].into_iter().chain(options.iter().map(|(label, _)| (*label).to_owned()));
        if let Some(chosen) = widgets::dropdown(ui, &format!("Who plays {}", seat.id), labels, 0) {
            intents.push(Wish::Ask(Ask::Seat { seat: seat.id.clone(), player: options[chosen - 1].1 }).into());
        }
    });
    if let Some(token) = company.invitations.get(&seat.id) {
        let width = widgets::share(ui, if company.seat.is_none() { 3 } else { 2 });
        let purpose = format!("To command {}", seat.full_title(level));
        ui.horizontal(|ui| {
            link_ui(ui, code, (&seat.id, &purpose), &visit.ticket.link([token]), width, intents);
            if company.seat.is_none()
                && button("Sit here").named(&format!("Sit at {}", seat.id)).width(width).pressed(ui)
            {
                intents.push(Wish::Sit(token.clone()).into());
            }
        });
    }
}

fn link_ui(
    ui: &mut Ui,
    code: &mut Option<(String, String)>,
    (id, purpose): (&str, &str),
    link: &str,
    width: f32,
    intents: &mut Intents,
) {
    copy_ui(ui, &format!("Copy link for {id}"), link, width, intents);
    if button("QR code").named(&format!("QR code for {id}")).width(width).pressed(ui) {
        *code = Some((purpose.to_owned(), link.to_owned()));
    }
}

fn copy_ui(ui: &mut Ui, name: &str, link: &str, width: f32, intents: &mut Intents) {
    if button("Copy link").named(name).width(width).copies(link).pressed(ui) {
        intents.push(Intent::Print(Printout::Link(link.to_owned())));
    }
}

fn code_ui(ui: &mut Ui, purpose: &str, link: &str, code: &mut Option<(String, String)>, intents: &mut Intents) {
    ui.vertical_centered(|ui| {
        ui.label(theme::bold(purpose));
        let side = ui.available_width().min(ui.ctx().viewport_rect().height() - 300.0).clamp(160.0, 340.0);
        let (rect, _) = ui.allocate_exact_size(egui::Vec2::splat(side), egui::Sense::hover());
        widgets::paint_qr_code(ui.painter(), rect, link);
        ui.label(theme::muted(link).size(11.5));
    });
    let half = widgets::share(ui, 2);
    ui.horizontal(|ui| {
        copy_ui(ui, "Copy link", link, half, intents);
        if button("Back to the seats").width(half).pressed(ui) {
            *code = None;
        }
    });
}
