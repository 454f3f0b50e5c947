//! Sending a level or a battle to someone, as a link or as a file.

use bevy_egui::egui::{self, Ui};

use crate::battle::Game;
use crate::battle::narrate::grouped;
use crate::files::{Record, link};
use crate::players::Players;
use crate::ui::host::Host;
use crate::ui::printing::Printout;
use crate::ui::settings::Settings;
use crate::ui::widgets::{self, button};
use crate::ui::{Intent, Intents, probe, theme};

#[derive(Clone)]
pub struct Parcel {
    fragment: String,
    file: Printout,
    has_begun: bool,
    has_two_people: bool,
}

impl Parcel {
    pub fn of(game: &Game, players: Players) -> Self {
        let (has_begun, level) = (!game.steps().is_empty(), game.level());
        // The other player must not learn the dice to come, so the file has a seed of its own.
        let record = || {
            let mut copy = game.fork(game.steps().len()).ok()?;
            game.battle().pending().into_iter().for_each(|pending| copy.battle_mut().await_answer(pending.clone()));
            copy.reseed(crate::ui::fresh_seed());
            Some(Printout::Record(level.title.clone(), Record::write(&copy, players.names())))
        };
        Self {
            fragment: link::write(game, players.names()),
            file: has_begun.then(record).flatten().unwrap_or(Printout::Level(level.clone(), None)),
            has_begun,
            has_two_people: players == Players([crate::players::Player::Human; 2]),
        }
    }

    /// None until the site's address is known.
    pub fn link(&self, settings: &Settings) -> Option<String> {
        let site = Host::site().unwrap_or(settings.site.trim().to_owned());
        site.split('#').next().filter(|site| !site.is_empty()).map(|site| format!("{site}#{}", self.fragment))
    }
}

pub fn share_ui(ui: &mut Ui, parcel: &Parcel, settings: &Settings, intents: &mut Intents) {
    ui.label(match parcel {
        Parcel { has_begun: false, .. } => "The link holds the whole level. Whoever opens it can play it at once.",
        Parcel { has_two_people: true, .. } => {
            "Send this when your turn is over. Your opponent watches it, plays, and sends a new link back."
        }
        _ => "Whoever opens this takes your place against the computer. To play by post, first make both sides people, under Players.",
    });
    if Host::site().is_none() {
        site_ui(ui, settings, intents);
    }
    let link = parcel.link(settings);
    let length = link.as_ref().map_or(parcel.fragment.len(), String::len);
    let fits = length <= link::LONGEST;
    ui.label(theme::muted(match () {
        () if !fits => format!(
            "A link would run to {} characters, which is too long to send. Send the file instead.",
            grouped(length)
        ),
        () if link.is_none() => "A link needs that address.".to_owned(),
        () => format!("The link has {} characters. No server keeps anything.", grouped(length)),
    }));
    let half = widgets::share(ui, 2);
    ui.horizontal(|ui| {
        if button("Save the file").width(half).primary(!fits).pressed(ui) {
            intents.extend([Intent::CloseDialog, Intent::Print(parcel.file.clone())]);
        }
        if button("Copy link").width(half).primary(fits).enabled(fits && link.is_some()).pressed(ui) {
            intents.extend([Intent::CloseDialog, Intent::Print(Printout::Link(link.unwrap_or_default()))]);
        }
    });
}

pub fn site_ui(ui: &mut Ui, settings: &Settings, intents: &mut Intents) {
    ui.label(theme::bold("Where your club keeps Serried on the web").color(theme::GOLD));
    let mut site = settings.site.clone();
    let field = egui::TextEdit::singleline(&mut site).hint_text("https://example.org/serried/").char_limit(300);
    let field = ui.add(field.margin(12).desired_width(f32::INFINITY));
    probe::mark(ui.ctx(), "Site", field.rect.center());
    intents.extend(field.changed().then(|| Intent::Settle(Settings { site, ..settings.clone() })));
}
