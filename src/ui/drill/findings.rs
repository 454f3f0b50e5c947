//! What a thousand fights came to, kept beside the last few so that a change can be seen to matter.

use bevy_egui::egui::{self, Sense, Ui, vec2};

use crate::battle::Colour;
use crate::battle::narrate;
use crate::lab::{Duel, Tally};
use crate::ui::widgets::KeyedScroll;
use crate::ui::{theme, widgets};
use crate::view::dye;

pub const KEPT: usize = 8;

pub struct Finding {
    pub duel: Duel,
    /// What sets it apart from the finding before.
    pub title: String,
    pub tally: Tally,
    pub seed: u64,
}

impl Finding {
    pub fn new(duel: Duel, before: Option<&Self>, seed: u64) -> Self {
        let is_same_pair = |before: &&Self| {
            before.duel.book.rulebook().id == duel.book.rulebook().id
                && (0..2).all(|party| before.duel.parties[party].name == duel.parties[party].name)
        };
        let title = match before.filter(is_same_pair).map(|before| differences(&before.duel, &duel)) {
            None => format!("{}: {} against {}", duel.book.rulebook().title, duel.name(0), duel.name(1)),
            Some(changes) if changes.is_empty() => "The same again".to_owned(),
            Some(changes) => changes.join("; "),
        };
        Self { duel, title, tally: Tally::default(), seed }
    }
}

fn differences(before: &Duel, after: &Duel) -> Vec<String> {
    let mut changes = Vec::new();
    for (party, (old, new)) in before.parties.iter().zip(&after.parties).enumerate() {
        let keys = new.keys.iter().filter(|&(key, value)| old.keys.get(key) != Some(value));
        let mut words: Vec<_> =
            keys.map(|(key, value)| format!("{} {}", narrate::key_name(key), narrate::value(value))).collect();
        words.extend(new.abreast.filter(|_| old.abreast != new.abreast).map(|count| format!("{count} of them")));
        if old.stance != new.stance {
            words.push(format!("now {}", <&str>::from(new.stance)));
        }
        if !words.is_empty() {
            changes.push(format!("{}: {}", after.name(party), words.join(", ")));
        }
    }
    if before.angle != after.angle {
        changes.push(format!("From {}°", after.angle));
    }
    if before.distance != after.distance {
        changes.push(format!("From {}{}", after.distance, after.book.rulebook().length_mark));
    }
    changes
        .extend((before.defender_moves_first != after.defender_moves_first).then(|| "The other goes first".to_owned()));
    changes
}

/// While a fight's dice need the room, only the newest is shown.
pub fn findings_ui(ui: &mut Ui, findings: &[Finding], is_cramped: bool) {
    if findings.is_empty() && !is_cramped {
        ui.label(theme::muted("Fight shows one battle, die by die. × 1,000 counts who wins; change something and press it again to compare."));
    }
    egui::ScrollArea::vertical().id_salt("findings").show_keyed(ui, |ui| {
        for finding in findings.iter().take(if is_cramped { 1 } else { KEPT }) {
            widgets::panel(theme::CARD, 10).corner_radius(8).show(ui, |ui| finding_ui(ui, finding));
        }
    });
}

fn finding_ui(ui: &mut Ui, Finding { duel, title, tally, .. }: &Finding) {
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.label(theme::bold(title).size(13.5).color(theme::GOLD));
    let [attacker, defender] = [0, 1].map(|party| duel.seat(party));
    let share = |seat: usize| tally.mean(tally.wins[seat]) as f32;
    let names = [duel.name(0), duel.name(1), "Drawn".to_owned()];
    let shares = [tally.wins[attacker], tally.wins[defender], tally.draws()].map(|count| tally.mean(count));
    for (name, share) in names.iter().zip(shares).take(if tally.draws() > 0 { 3 } else { 2 }) {
        egui::Sides::new().shrink_left().truncate().show(
            ui,
            |ui| ui.label(theme::bold(name).size(13.0)),
            |ui| ui.label(theme::bold(narrate::percent(share)).size(13.0)),
        );
    }
    let colours = Colour::of_sides([None; 2]);
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 10.0), Sense::hover());
    ui.painter().rect_filled(bar, 2, theme::RAISED);
    ui.painter().rect_filled(
        bar.split_left_right_at_fraction(share(attacker)).0,
        2,
        theme::from_bevy(dye(colours[attacker])),
    );
    ui.painter().rect_filled(
        bar.split_left_right_at_fraction(1.0 - share(defender)).1,
        2,
        theme::from_bevy(dye(colours[defender])),
    );
    let [low, high] = tally.interval(attacker);
    let fallen = if duel.book.rulebook().counts_figures() {
        let [ours, theirs] = [attacker, defender].map(|seat| tally.mean(tally.fallen[seat]));
        format!(" {ours:.1} and {theirs:.1} {} fall.", duel.book.rulebook().counted())
    } else {
        String::new()
    };
    let summary = format!(
        "{} fights, so true to within {:.0}%. They last {:.1} turns.{fallen}",
        narrate::grouped(tally.battles as usize),
        (50.0 * (high - low)).ceil(),
        tally.mean(tally.turns)
    );
    ui.label(theme::muted(summary).size(12.0));
}
