//! Sending a level or a battle to someone, as a link or as a file.

use std::sync::Arc;

use bevy_egui::egui::Ui;

use crate::battle::narrate::grouped;
use crate::battle::{Game, Level, SideId};
use crate::files::{Record, link};
use crate::players::{Player, Players};
use crate::ui::input::text_field;
use crate::ui::printing::Printout;
use crate::ui::settings::Settings;
use crate::ui::widgets::{self, button};
use crate::ui::{Intent, Intents, Notes, Play, fresh_seed, host, theme};

#[derive(Clone)]
pub struct Parcel {
    about: &'static str,
    /// One, or by post one for each side.
    copies: Vec<Packet>,
    chosen: usize,
}

#[derive(Clone)]
struct Packet {
    addressee: String,
    /// Or why there can be no link.
    fragment: Result<String, String>,
    file: Printout,
}

impl Parcel {
    pub fn of_level(level: &Arc<Level>) -> Self {
        let game = Game::new(level.clone(), 0).map_err(|error| error.to_string());
        let fragment = game.map(|game| link::write(&game, Players::SOLO.names(), None));
        Self {
            about: "The link holds the whole level. Whoever opens it can play it at once.",
            copies: vec![Packet { addressee: String::new(), fragment, file: Printout::Level(level.clone(), None) }],
            chosen: 0,
        }
    }

    pub fn of_battle(play: &Play) -> Self {
        let game = play.game();
        let level = play.game().level();
        if play.players() != Players([Player::Human; 2]) || game.state().winner.is_some() {
            let about = match game.state().winner {
                Some(_) => "Whoever opens this can watch the whole battle.",
                None => {
                    "Whoever opens this takes your place against the computer. To play by post, first make both sides people, under Players."
                }
            };
            return Self { about, copies: vec![Packet::of(play, None)], chosen: 0 };
        }
        let sender = play.notes.side.or(game.is_mid_turn().then(|| game.decider()));
        let to = sender.map_or(game.decider(), |sender| level.enemy_of(sender).id);
        let about = if to == game.decider() {
            "Your opponent watches your turn, plays, and sends a new link back."
        } else {
            "Your turn is not over. Your opponent can look at this, but has nothing to play yet."
        };
        Self {
            about,
            copies: level.sides.iter().map(|side| Packet::of(play, Some(side.id))).collect(),
            chosen: level.seat(to),
        }
    }
}

impl Packet {
    fn of(play: &Play, to: Option<SideId>) -> Self {
        let game = play.game();
        let level = play.game().level();
        let notes = Notes { side: to, is_posted: true, ..Notes::default() };
        let record =
            game.resown(fresh_seed()).map(|copy| Record::write_noted(&copy, play.players().names(), &notes.write()));
        Self {
            addressee: to.map_or(String::new(), |side| widgets::side_label(level, level.seat(side))),
            fragment: link::check(game).map(|()| link::write(game, play.players().names(), to)),
            file: record
                .map_or(Printout::Level(level.clone(), None), |text| Printout::Record(level.title.clone(), text)),
        }
    }
}

/// What to say of a link's length, and whether anything will carry it.
fn verdict(length: usize) -> (String, bool) {
    let too_short: Vec<_> = link::CARRIERS.iter().filter(|(_, most)| length > *most).map(|(name, _)| *name).collect();
    let advice = match too_short.len() {
        0 => ". No server keeps anything.".to_owned(),
        all if all == link::CARRIERS.len() => ", which is too long to send. Send the file instead.".to_owned(),
        _ => format!(", which is too long for {}. Send it by mail, or send the file.", too_short.join(" or ")),
    };
    (format!("The link has {} characters{advice}", grouped(length)), too_short.len() < link::CARRIERS.len())
}

pub fn share_ui(ui: &mut Ui, parcel: &mut Parcel, settings: &Settings, intents: &mut Intents) {
    ui.label(parcel.about);
    if let [first, second] = &parcel.copies[..] {
        ui.label(theme::bold("Your opponent plays").color(theme::GOLD));
        widgets::choice(ui, &mut parcel.chosen, &[(&first.addressee, 0), (&second.addressee, 1)]);
    }
    if host::site().is_none() {
        site_ui(ui, settings, intents);
    }
    let copy = &parcel.copies[parcel.chosen];
    let site = host::site().unwrap_or(settings.site.trim().to_owned());
    let (news, link) = match (&copy.fragment, site.split('#').next().unwrap_or_default()) {
        (Err(cause), _) => (format!("A link cannot hold this, as {cause}. Send the file instead."), None),
        (Ok(_), "") => ("A link needs that address.".to_owned(), None),
        (Ok(fragment), site) => {
            let link = format!("{site}#{fragment}");
            let (news, can_be_sent) = verdict(link.len());
            (news, can_be_sent.then_some(link))
        }
    };
    ui.label(theme::muted(news));
    let half = widgets::share(ui, 2);
    ui.horizontal(|ui| {
        if button("Save the file").width(half).primary(link.is_none()).pressed(ui) {
            intents.extend([Intent::CloseDialog, Intent::Print(copy.file.clone())]);
        }
        let link = link.unwrap_or_default();
        if button("Copy link").width(half).primary(true).enabled(!link.is_empty()).copies(&link).pressed(ui) {
            intents.push(Intent::Print(Printout::Link(link)));
        }
    });
}

pub fn site_ui(ui: &mut Ui, settings: &Settings, intents: &mut Intents) {
    ui.label(theme::bold("Where your club keeps Serried on the web").color(theme::GOLD));
    let site = text_field("Site").hint("https://example.org/serried/").limit(300).propose(ui, &settings.site);
    intents.extend(site.map(|site| Intent::Settle(Settings { site, ..settings.clone() })));
}

#[cfg(test)]
mod tests {
    use super::verdict;

    #[test]
    fn a_link_is_held_to_what_each_carrier_takes() {
        assert_eq!(verdict(2000), ("The link has 2,000 characters. No server keeps anything.".to_owned(), true));
        assert!(verdict(2001).0.contains("too long for Discord. "));
        assert!(verdict(4097).0.contains("too long for Discord or Telegram") && verdict(8000).1);
        assert!(!verdict(8001).1);
    }
}
