//! Each side's luck, because players doubt computer dice.

use bevy_egui::egui::{self, Ui, vec2};
use strum::IntoEnumIterator;

use crate::battle::{Die, Event, Game, Roll, Side};
use crate::ui::{theme, widgets};

pub fn luck_ui(ui: &mut Ui, game: &Game) {
    ui.columns(2, |columns| {
        for (ui, side) in columns.iter_mut().zip(&game.level().sides) {
            let left = egui::Layout::top_down(egui::Align::Min);
            widgets::panel(theme::CARD, 12)
                .corner_radius(9)
                .show(ui, |ui| ui.with_layout(left, |ui| side_ui(ui, game, side)));
        }
    });
}

/// A battle's rolls of the die that it threw most, leaving out any that were hoped to fall the other way.
fn commonest(game: &Game) -> Vec<&Roll> {
    let rolls =
        game.standing_events().filter_map(|event| if let Event::Roll(roll) = event { Some(roll) } else { None });
    let mut rolls: Vec<_> = rolls.collect();
    let kind = |roll: &Roll| (roll.die, roll.at_most.is_some());
    let thrown = |wanted| rolls.iter().filter(|roll| kind(roll) == wanted).map(|roll| roll.dice.len()).sum::<usize>();
    let most = Die::iter().flat_map(|die| [(die, true), (die, false)]).max_by_key(|&kind| thrown(kind));
    rolls.retain(|roll| Some(kind(roll)) == most);
    rolls
}

fn side_ui(ui: &mut Ui, game: &Game, side: &Side) {
    let seat = game.level().seat(side.id);
    let units = &game.state().units;
    let everyones = commonest(game);
    let rolls: Vec<_> = everyones
        .iter()
        .copied()
        .filter(|roll| units.get(&roll.unit).is_some_and(|unit| unit.side == side.id))
        .collect();
    let luck = Luck::of(&rolls);
    ui.horizontal(|ui| {
        widgets::side_mark(ui, game.level(), seat);
        ui.add(egui::Label::new(theme::heading(&side.name, 22.0)).truncate());
    });
    widgets::fact(
        ui,
        "Dice thrown",
        &rolls.first().map_or("0".to_owned(), |roll| format!("{} {}", luck.dice, roll.die)),
    );
    if luck.dice > 0 {
        widgets::fact(ui, "Their average", &format!("{:.2}", luck.total / f64::from(luck.dice)));
        widgets::fact(ui, "Fair average", &format!("{:.2}", luck.expected / f64::from(luck.dice)));
        let highest = rolls.first().map_or(1, |roll| roll.die.highest());
        let band = highest.div_ceil(6);
        let count = |rolls: &[&Roll], from: u8| {
            rolls.iter().flat_map(|roll| &roll.dice).filter(|face| (from..from + band).contains(face)).count() as f32
        };
        let bands = || (1..=highest).step_by(band.into());
        let label = |from: u8| if band == 1 { from.to_string() } else { format!("≤{}", from + band - 1) };
        let bars: Vec<_> = bands().map(|from| (label(from), count(&rolls, from))).collect();
        // The commonest face over both sides sets the scale, so that the two charts can be compared.
        let top = bands().map(|from| count(&everyones, from)).fold(0.0, f32::max);
        widgets::bar_chart(
            ui,
            &bars,
            top,
            vec2(ui.available_width(), 72.0),
            theme::side_tone(game.level(), seat),
            theme::MUTED,
        );
        let is_low_good = rolls.iter().any(|roll| roll.at_most.is_some());
        ui.label(theme::bold(luck.verdict(is_low_good)).color(theme::GOLD));
        if is_low_good {
            ui.label(theme::muted("Here a low roll is a good one."));
        }
    }
}

/// How a side's dice compare with fair ones.
#[derive(Default)]
struct Luck {
    dice: u32,
    total: f64,
    expected: f64,
    variance: f64,
}

impl Luck {
    fn of(rolls: &[&Roll]) -> Self {
        let mut luck = Self::default();
        for (die, &face) in rolls.iter().flat_map(|roll| roll.dice.iter().map(|face| (roll.die, face))) {
            luck.dice += 1;
            luck.total += f64::from(face);
            luck.expected += die.mean();
            luck.variance += die.variance();
        }
        luck
    }

    /// Two battles in three fall within one standard deviation, and nineteen in twenty within two.
    fn verdict(&self, is_low_good: bool) -> &'static str {
        let sign = if is_low_good { -1.0 } else { 1.0 };
        match sign * (self.total - self.expected) / self.variance.sqrt() {
            ..-2.0 => "Wretched luck",
            -2.0..-1.0 => "A little unlucky",
            -1.0..1.0 => "Ordinary luck",
            1.0..2.0 => "A little lucky",
            _ => "Remarkable luck",
        }
    }
}
