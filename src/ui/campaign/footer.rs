//! The buttons that take a campaign on.

use std::sync::Arc;

use bevy_egui::egui::{self, Key, Ui};

use super::screen::sides_ui;
use super::{Bidding, Campaigning, Entry, Page};
use crate::battle::Level;
use crate::campaign::Moment;
use crate::campaign::wording::supplies;
use crate::players::{Player, Players};
use crate::ui::dialogs::Dialog;
use crate::ui::online::{Visit, Wish};
use crate::ui::printing::Printout;
use crate::ui::widgets::{self, button};
use crate::ui::{Intent, Intents, Screen, Seeds, seats, theme};

const BACK_WIDTH: f32 = 84.0;

/// What the main button says, and what it does if it can be pressed.
struct Onward(String, Option<Step>);

enum Step {
    Ask(Box<Intent>),
    Muster(usize),
}

fn onward(label: &str, intent: impl Into<Intent>) -> Onward {
    Onward(label.to_owned(), Some(Step::Ask(Box::new(intent.into()))))
}

/// For a campaign that has not begun.
pub(super) fn opening_ui(
    ui: &mut Ui,
    campaign: &mut Campaigning,
    opponent: &mut Player,
    seeds: &mut Seeds,
    intents: &mut Intents,
) {
    ui.separator();
    ui.label(theme::bold("Your side").color(theme::GOLD));
    sides_ui(ui, campaign);
    ui.label(theme::bold("Your opponent").color(theme::GOLD));
    ui.scope(|ui| seats::opponent_ui(ui, campaign.war.roll(), 1 - campaign.seat, opponent));
    ui.horizontal(|ui| {
        if button("Back").width(64.0).key(Key::Escape).pressed(ui) {
            intents.push(Intent::Go(Screen::Campaigns));
        }
        if button("Play it online").width(112.0).pressed(ui) {
            intents.push(Wish::SetUpCampaign(campaign.war.clone().into(), campaign.seat).into());
        }
        if button("Begin the campaign").width(ui.available_width()).primary(true).key(Key::Enter).pressed(ui) {
            let mut players = [*opponent; 2];
            players[campaign.seat] = Player::Human;
            let war = campaign.war.afresh(Players(players), seeds.draw());
            intents.push(war.map_or_else(Intent::Say, |war| Bidding::TakeUp(war.into()).into()));
        }
    });
}

pub(super) fn footer_ui(ui: &mut Ui, campaign: &mut Campaigning, visit: Option<&Visit>, intents: &mut Intents) {
    ui.spacing_mut().item_spacing = egui::vec2(6.0, 6.0);
    ui.separator();
    if campaign.page == Page::Army && campaign.war.moment() == Moment::Camp && campaign.entry.is_none() {
        tally_ui(ui, campaign);
    }
    if visit.is_some_and(|visit| !visit.guest.is_joined()) {
        ui.label(theme::bold("No connection. Trying again…").color(theme::BRIGHT_GOLD));
    }
    let Onward(label, step) = next_step(campaign, visit);
    ui.horizontal(|ui| {
        if campaign.entry.is_some() {
            campaign.entry.take_if(|_| button("Cancel").width(BACK_WIDTH).pressed(ui));
        } else if button("Leave").width(BACK_WIDTH).key(Key::Escape).pressed(ui) {
            intents.push(Intent::Go(if campaign.is_online() { Screen::Online } else { Screen::Campaigns }));
        }
        let main = button(&label).width(ui.available_width()).primary(true).enabled(step.is_some());
        // No stray key gives a result.
        let main = if campaign.entry.is_some() { main } else { main.key(Key::Enter) };
        let is_pressed = main.pressed(ui);
        match step.filter(|_| is_pressed) {
            Some(Step::Ask(intent)) => intents.push(*intent),
            Some(Step::Muster(seat)) => {
                campaign.page = Page::Army;
                campaign.seat = seat;
            }
            None => {}
        }
    });
}

fn tally_ui(ui: &mut Ui, campaign: &Campaigning) {
    let (war, seat) = (&campaign.war, campaign.seat);
    let orders = war.orders(seat);
    let marching = war.marching(seat, orders).len();
    let places = war.places(seat).min(war.army(seat, orders).len());
    let (tally, ink) = match marching.checked_sub(places) {
        Some(0) => (format!("{marching} of {places} march"), theme::CREAM),
        Some(extra) => (format!("{marching} of {places} march: rest {extra} more"), theme::BRIGHT_GOLD),
        None => (format!("{marching} of {places} march: room for {}", places - marching), theme::BRIGHT_GOLD),
    };
    let purse = format!("{} left", supplies(war.supplies_left(seat, orders)));
    egui::Sides::new().show(
        ui,
        |ui| ui.label(theme::bold(tally).color(ink)),
        |ui| ui.label(theme::bold(purse).color(theme::GOLD)),
    );
}

fn next_step(campaign: &Campaigning, visit: Option<&Visit>) -> Onward {
    let war = &campaign.war;
    let name = |seat: usize| war.roll().sides[seat].in_prose();
    match war.moment() {
        _ if let Some(Entry { dispatch, has_a_result }) = &campaign.entry => {
            let label = format!("Enter {}", dispatch.result.in_prose(war.roll()));
            if *has_a_result {
                onward(&label, Bidding::Enter(dispatch.clone()))
            } else {
                Onward("Say who won".to_owned(), None)
            }
        }
        _ if visit.is_some_and(|visit| visit.guest.lineup.rematch.is_some()) => {
            onward("Go to the next battle", Wish::Rematch)
        }
        Moment::Over(_) => onward("Print the whole chronicle", Intent::Print(Printout::Chronicle(war.clone().into()))),
        Moment::Battle if visit.is_some() => onward("Back to the battle", Intent::Go(Screen::Battle)),
        Moment::Battle => onward("Go on with the battle", Bidding::Fight),
        Moment::Crossroads if !campaign.speaks_for(war.chooser()) => {
            Onward(format!("Waiting for {}", name(war.chooser())), None)
        }
        Moment::Crossroads => match campaign.road {
            Some(road) => onward("Take this road", Bidding::TakeRoad(road)),
            None => Onward("Pick a road to go on".to_owned(), None),
        },
        Moment::Camp => camp_step(campaign, visit),
    }
}

/// Each side that is led from this screen is mustered in turn.
fn camp_step(campaign: &Campaigning, visit: Option<&Visit>) -> Onward {
    let war = &campaign.war;
    let own: Vec<_> = (0..2).filter(|&seat| campaign.speaks_for(seat)).collect();
    let muster = |seat: usize| {
        let label = match own.len() {
            1 => "Muster your army".to_owned(),
            _ => format!("Muster {}", war.roll().sides[seat].in_prose()),
        };
        Onward(label, Some(Step::Muster(seat)))
    };
    let is_mustering = campaign.page == Page::Army && own.contains(&campaign.seat);
    let unready = own.iter().copied().find(|&seat| war.check_ready(seat).is_err());
    match own.first() {
        _ if visit.is_some_and(|visit| own.is_empty() || visit.has_marched()) => {
            Onward("Waiting for the other camp".to_owned(), None)
        }
        Some(&first) if !is_mustering => muster(first),
        _ if unready == Some(campaign.seat) => Onward("Choose who marches".to_owned(), None),
        _ if let Some(&next) = own.iter().find(|&&seat| seat > campaign.seat) => muster(next),
        _ if let Some(seat) = unready => muster(seat),
        _ if visit.is_some() => onward("March", Bidding::Fight),
        _ => onward("To the briefing", Bidding::Brief),
    }
}

/// In place of the choice of players, at the briefing of a campaign's battle.
pub fn briefing_ui(ui: &mut Ui, level: &Arc<Level>, intents: &mut Intents) {
    let third = widgets::share(ui, 3);
    ui.horizontal(|ui| {
        if button("Back to camp").width(third).key(Key::Escape).pressed(ui) {
            intents.push(Intent::Go(Screen::Campaign));
        }
        if button("Print").width(third).pressed(ui) {
            intents.push(Intent::Open(Dialog::Print { level: level.clone(), has_battle: false }));
        }
        intents.extend(button("Enter a result").width(third).pressed(ui).then(|| Bidding::BeginEntry.into()));
    });
    ui.label(theme::muted("To fight it on a real table, print the handout, and enter the result afterwards."));
    if button("Begin the battle").width(ui.available_width()).primary(true).key(Key::Enter).pressed(ui) {
        intents.push(Bidding::Fight.into());
    }
}
