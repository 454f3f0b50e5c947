//! The result, and each side's luck, because players doubt computer dice.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Ui, vec2};
use strum::IntoEnumIterator;

use crate::battle::narrate::{self, counted};
use crate::battle::{Die, Event, Game, Roll, Side, Winner};
use crate::players::Players;
use crate::ui::battle::{paint_labels, retype_ui};
use crate::ui::canvas::{Canvas, Projector};
use crate::ui::dialogs::Dialog;
use crate::ui::widgets::{self, button};
use crate::ui::{Command, Intent, Intents, Play, Screen, UiSystems, theme};
use crate::view::{Lens, Scene};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.run_if(in_state(Screen::Result)).in_set(UiSystems::Screen));
}

fn draw(mut canvas: Canvas, play: Res<Play>, mut lens: ResMut<Lens>, scene: Res<Scene>) {
    canvas.draw("result", |ui, intents| {
        widgets::tall_panel(ui, "result", 480.0).frame(widgets::panel(theme::PANEL, 18)).show(ui, |ui| {
            egui::Panel::bottom("onward")
                .frame(egui::Frame::NONE)
                .show_separator_line(false)
                .show(ui, |ui| onward_ui(ui, &play, intents));
            egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| result_ui(ui, &play, &scene));
        });
        let table = ui.available_rect_before_wrap();
        lens.show_all();
        lens.show_in(ui, table);
        paint_labels(&ui.painter_at(table), &lens, &scene, None);
    });
}

pub fn result_ui(ui: &mut Ui, play: &Play, scene: &Scene) {
    let level = play.game().level();
    let state = play.game().state();
    let Some(winner) = state.winner else { return };
    let verdict = match (winner, play.lone_human()) {
        (Winner::Draw, _) => "A drawn battle",
        (Winner::Side(side), Some(human)) if side != human => "Defeat",
        (Winner::Side(_), Some(_)) => "Victory",
        (Winner::Side(_), None) => "The day is won",
    };
    ui.label(theme::heading(verdict, 54.0).color(theme::GOLD));
    ui.label(theme::heading(
        format!("{}, after {}", narrate::result(level, winner), counted(state.clock.turn, "turn")),
        21.0,
    ));
    let holders = state.places.iter().map(|(place, holder)| {
        format!(" {place}: held by {}.", holder.map_or("nobody", |side| &level.side(side).name))
    });
    ui.label(theme::muted(format!("{}. {}.{}", level.title, narrate::objective(level), holders.collect::<String>())));
    ui.add_space(6.0);
    ui.columns(2, |columns| {
        for (ui, side) in columns.iter_mut().zip(&level.sides) {
            let left = egui::Layout::top_down(egui::Align::Min);
            widgets::panel(theme::CARD, 14)
                .corner_radius(9)
                .show(ui, |ui| ui.with_layout(left, |ui| side_ui(ui, play.game(), scene, side)));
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

fn side_ui(ui: &mut Ui, game: &Game, scene: &Scene, side: &Side) {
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
        widgets::side_mark(ui, seat);
        ui.add(egui::Label::new(theme::heading(&side.name, 22.0)).truncate());
    });
    widgets::fact(ui, "Lost", &scene.losses(side.id));
    widgets::fact(ui, "Hits dealt", &rolls.iter().filter_map(|roll| roll.hits.map(u64::from)).sum::<u64>().to_string());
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
        widgets::bar_chart(ui, &bars, top, vec2(ui.available_width(), 72.0), theme::side_colour(seat), theme::MUTED);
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

pub fn onward_ui(ui: &mut Ui, play: &Play, intents: &mut Intents) {
    retype_ui(ui, play, intents);
    let [first, second] = play.players().0;
    let half = widgets::share(ui, 2);
    let rematch = if first == second { "Fight it again" } else { "Rematch, sides swapped" };
    if button(rematch).width(ui.available_width()).primary(true).pressed(ui) {
        intents.push(Intent::Start(play.game().level().clone(), Players([second, first])));
    }
    ui.horizontal(|ui| {
        if button("Watch the replay").width(half).pressed(ui) {
            intents.extend([Intent::Go(Screen::Battle), Command::Review(0).into(), Command::Roll(true).into()]);
        }
        if button("Save").width(half).pressed(ui) {
            intents.push(Intent::Open(Dialog::save(play.game())));
        }
    });
    let third = widgets::share(ui, 3);
    ui.horizontal(|ui| {
        if button("Print").width(third).pressed(ui) {
            intents.push(Intent::Open(Dialog::print(play.game())));
        }
        let share = || Intent::Open(Dialog::share(play));
        intents.extend(button("Share").width(third).pressed(ui).then(share));
        let lesson = button("As a lesson").named("Save as a lesson").width(third);
        if lesson.pressed(ui) {
            intents.push(Intent::Open(Dialog::lesson(play)));
        }
    });
    ui.horizontal(|ui| {
        if button("Another battle").width(half).pressed(ui) {
            intents.push(Intent::Go(Screen::Picker));
        }
        if button("Title screen").width(half).pressed(ui) {
            intents.push(Intent::Go(Screen::Title));
        }
    });
}
