//! The odds of an order, and each factor behind them, before it is given.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Align2, Pos2, Rect, RichText, Sense, Ui, vec2};

use super::hand::Hand;
use super::lettering::clearest;
use super::overlay::outline;
use super::plan::Plan;
use crate::battle::narrate::percent;
use crate::battle::{Field, Level, Odds, Order, Outcomes, Refusal, Sample, Strike, narrate};
use crate::ui::canvas::Projector;
use crate::ui::theme::{self, INK, OCHRE, RUST};
use crate::ui::widgets;
use crate::view::{Lens, Pose, Scene, vec};

const WIDTH: f32 = 244.0;

/// The attack whose odds are in view.
struct Weighed<'a> {
    order: Order,
    odds: Result<&'a Odds, &'a Refusal>,
    /// It is the shot that a unit would have after the move that is being planned.
    is_supposed: bool,
    /// Of the target, or of the spell.
    name: String,
    pose: Pose,
}

impl<'a> Weighed<'a> {
    fn of(scene: &Scene, hand: &'a Hand) -> Option<Self> {
        let (order, odds, is_supposed) = match hand.plan.as_ref()? {
            Plan::Attack(order, odds) => (order.clone(), odds.as_ref(), false),
            Plan::March(_, Some(shot)) => {
                let &Strike { unit, target, .. } = shot.strikes.first()?;
                (Order::Shoot { unit, target }, Ok(shot), true)
            }
            _ => return None,
        };
        let (name, pose) = if let Order::Cast { spell, at, .. } = order {
            let corners = odds.iter().flat_map(|odds| &odds.blast).flat_map(|blast| &blast.outline);
            let radius = corners.map(|&corner| corner.distance(at).units() as f32).fold(0.0, f32::max);
            (narrate::titled(spell.as_str()), Pose { at: vec(at), angle: 0.0, size: Vec2::splat(2.0 * radius) })
        } else {
            let target = order.target()?;
            (scene.level.name_of(target).into_owned(), scene.pose(target)?)
        };
        Some(Self { order, odds, is_supposed, name, pose })
    }

    fn title(&self, odds: &Odds) -> String {
        let Self { order, name, .. } = self;
        match (odds.melee, order) {
            (Some((face, _)), _) => format!("Charge {name} in the {}", face.name()),
            (None, Order::Cast { .. }) => name.clone(),
            (None, Order::Own(_)) => format!("{} {name}", narrate::titled(order.kind().name())),
            (None, Order::Charge { .. }) => format!("Close and attack {name}"),
            _ if self.is_supposed => format!("From here: shoot {name}"),
            _ => format!("Shoot {name}"),
        }
    }
}

/// In the panel, where there is no room for it over the table.
pub fn docked_ui(ui: &mut Ui, scene: &Scene, hand: &Hand) {
    if let Some(weighed) = Weighed::of(scene, hand) {
        widgets::panel(theme::CREAM, 10).corner_radius(9).show(ui, |ui| {
            ui.set_width(ui.available_width());
            card_ui(ui, &scene.level, &weighed, hand);
        });
    }
}

/// Beside the target, wherever it hides the fewest units and never the target itself.
pub fn float(ui: &Ui, lens: &Lens, scene: &Scene, field: Field, hand: &Hand) {
    let Some(weighed) = Weighed::of(scene, hand) else { return };
    let around = Rect::from_points(&outline(lens, weighed.pose, 30.0));
    let id = egui::Id::new("odds");
    let size = ui.memory(|memory| memory.area_rect(id)).map_or(vec2(WIDTH, 160.0), |rect| rect.size());
    let ghosts = hand.planned_bases(field).into_iter().map(|(_, base)| Pose::of(&base));
    let poses = scene.on_table().map(|(_, pose)| pose).chain(ghosts);
    let taken: Vec<_> = poses.map(|pose| Rect::from_points(&outline(lens, pose, 28.0))).collect();
    let ways = [(1.0, 0.0), (-1.0, 0.0), (1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (0.0, -1.0), (0.0, 1.0)];
    let spots = ways.map(|(right, down)| around.center() + vec2(right, down) * (around.size() + size) / 2.0);
    let table = lens.window_on_table().shrink(6.0);
    let spots = spots.map(|centre| widgets::kept_within(Rect::from_center_size(centre, size), table));
    let clear = spots.into_iter().filter(|spot| !spot.intersects(around.shrink(22.0)));
    // A target that fills the table leaves it only the panel to lie over.
    let window = ui.ctx().viewport_rect();
    let over_the_panel =
        if widgets::is_upright(ui) { Pos2::new(window.center().x, table.bottom()) } else { table.right_top() };
    let at = clearest(clear, &taken).map_or(over_the_panel + vec2(12.0, 12.0), |spot| spot.min);
    egui::Area::new(id).interactable(false).fixed_pos(at).show(ui.ctx(), |ui| {
        widgets::floating(theme::CREAM, 12).show(ui, |ui| {
            ui.set_width(WIDTH);
            card_ui(ui, &scene.level, &weighed, hand);
        });
    });
}

fn card_ui(ui: &mut Ui, level: &Level, weighed: &Weighed, hand: &Hand) {
    ui.spacing_mut().item_spacing.y = 5.0;
    let odds = match weighed.odds {
        Ok(odds) => odds,
        Err(refusal) => {
            ui.label(theme::bold(&weighed.name).color(INK));
            ui.label(small(refusal.explain(level)).color(RUST));
            return;
        }
    };
    ui.label(theme::bold(weighed.title(odds)).color(INK));
    for warning in &odds.warnings {
        let text = format!("{}: {}.", level.name_of(warning.unit), level.book.phrase(warning));
        ui.label(theme::bold(text).size(13.0).color(RUST));
    }
    match odds.melee {
        _ if let Some((gist, rest)) = odds.summary.split_first() => {
            ui.label(theme::bold(gist).size(17.0).color(INK));
            for line in rest.iter() {
                ui.label(small(line).size(12.5));
            }
        }
        Some(_) if odds.strikes.is_empty() && !odds.warnings.is_empty() => {}
        Some((_, outcomes)) if !odds.comparison.is_empty() => compared_ui(ui, level, odds, outcomes),
        _ if odds.exact => exact_ui(ui, level, odds),
        _ => sampled_ui(ui, level, odds),
    }
    if let Some(risk) = &odds.risk {
        ui.label(theme::bold(narrate::risk(risk)).size(13.5).color(RUST));
    }
    let is_tapped = !weighed.is_supposed && (odds.blast.is_none() || !odds.summary.is_empty());
    if hand.is_pinned && hand.uses_touch && is_tapped {
        ui.label(small("Tap it again to give the order."));
    }
}

fn small(text: impl Into<String>) -> RichText {
    RichText::new(text).size(13.5).color(INK)
}

/// Odds for many dice: what each needs, which is exact, and what they come to, which fills in as it is sampled.
fn sampled_ui(ui: &mut Ui, level: &Level, odds: &Odds) {
    let sample = &odds.sample;
    if sample.trials > 0 {
        match odds.melee {
            Some((_, outcomes)) => outcomes_ui(ui, level, outcomes),
            None => tolls_ui(ui, sample),
        }
        ui.label(small(narrate::toll(level, odds)));
    }
    for (index, strike) in odds.strikes.iter().enumerate() {
        let when = if odds.melee.is_some() && strike.handful.is_some() { ", first turn" } else { "" };
        ui.label(theme::bold(format!("{}{when}", narrate::striker(level, odds, index))).size(13.0).color(INK));
        ui.add_space(-4.0);
        let hits = match strike.handful {
            Some(handful) if handful.dice == 0 => String::new(),
            Some(handful) => format!(": {:.1} hits, of {:.1} damage each", strike.mean_hits, handful.damage),
            None => format!(": {:.1} hits on average", strike.mean_hits),
        };
        ui.label(small(narrate::workings(level, strike) + &hits).size(12.5));
    }
    for note in &odds.notes {
        ui.label(small(format!("{}: {}", level.name_of(note.unit), level.book.phrase(note))).size(12.5));
    }
    if odds.blast.as_ref().is_some_and(|blast| blast.men.is_empty()) {
        ui.label(small("It would catch nobody."));
    }
    if sample.trials > 0 {
        ui.label(small(narrate::sampling(odds)).size(12.0).color(RUST));
    }
}

/// The two units' arithmetic, side by side.
fn compared_ui(ui: &mut Ui, level: &Level, odds: &Odds, outcomes: Outcomes) {
    const COLUMN: f32 = 74.0;
    if odds.exact || odds.sample.trials > 0 {
        outcomes_ui(ui, level, outcomes);
    }
    let heads = ("", ["Ours", "Theirs"].map(str::to_owned));
    ui.spacing_mut().item_spacing.y = 0.0;
    for (index, (name, figures)) in std::iter::once(&heads).chain(&odds.comparison).enumerate() {
        let (row, _) = ui.allocate_exact_size(vec2(ui.available_width(), 19.0), Sense::hover());
        let painter = ui.painter();
        painter.rect_filled(row, 2, INK.gamma_multiply(if index % 2 == 1 { 0.08 } else { 0.0 }));
        painter.text(
            row.left_center() + vec2(3.0, 0.0),
            Align2::LEFT_CENTER,
            name,
            egui::FontId::proportional(12.5),
            INK,
        );
        for (figure, columns) in figures.iter().zip([1.5, 0.5]) {
            let at = row.right_center() - vec2(COLUMN * columns, 0.0);
            painter.text(at, Align2::CENTER_CENTER, figure, theme::bold_font(12.5), INK);
        }
    }
    ui.add_space(4.0);
    for note in &odds.notes {
        ui.label(small(format!("{}: {}", level.name_of(note.unit), level.book.phrase(note))).size(12.5));
    }
    if odds.sample.trials > 0 {
        ui.label(small(format!("{} {}", narrate::toll(level, odds), narrate::sampling(odds))).size(12.0));
    }
}

/// How often each number of men falls, in as many bands as fit.
fn tolls_ui(ui: &mut Ui, sample: &Sample) {
    const BARS: u32 = 9;
    let [fewest, most] = [sample.tolls.keys().next(), sample.tolls.keys().last()].map(|end| end.copied().unwrap_or(0));
    let band = (most - fewest) / BARS + 1;
    let bar =
        |from: u32| (from.to_string(), sample.tolls.range(from..from + band).map(|(_, &trials)| trials as f32).sum());
    if most > fewest {
        widgets::bar_chart(
            ui,
            &(fewest..=most).step_by(band as usize).map(bar).collect::<Vec<_>>(),
            0.0,
            vec2(ui.available_width(), 44.0),
            OCHRE,
            INK,
        );
    }
}

fn exact_ui(ui: &mut Ui, level: &Level, odds: &Odds) {
    if let Some((_, outcomes)) = odds.melee {
        outcomes_ui(ui, level, outcomes);
        for (index, strike) in odds.strikes.iter().enumerate() {
            ui.label(theme::bold(narrate::striker(level, odds, index)).size(13.0).color(INK));
            ui.add_space(-4.0);
            ui.label(small(format!("{}: {:.1} hits on average", narrate::workings(level, strike), strike.mean_hits)));
        }
    } else if let Some(strike) = odds.strikes.first() {
        ui.label(small(format!("{}: {}", narrate::workings(level, strike), narrate::spread(strike))));
        let bars: Vec<_> = strike.hits.iter().map(|&(hits, chance)| (hits.to_string(), chance as f32)).collect();
        widgets::bar_chart(ui, &bars, 0.0, vec2(ui.available_width(), 44.0), OCHRE, INK);
        if strike.eliminates > 0.0 {
            ui.label(theme::bold(format!("{} to finish them", percent(strike.eliminates))).size(13.5).color(INK));
        }
    }
}

fn outcomes_ui(ui: &mut Ui, level: &Level, outcomes: Outcomes) {
    let win = format!("Win {}", percent(outcomes.win));
    let lose = format!("Lose {}", percent(outcomes.lose));
    egui::Sides::new().show(ui, |ui| ui.label(theme::bold(win).size(17.0).color(INK)), |ui| ui.label(small(lose)));
    let (bar, _) = ui.allocate_exact_size(vec2(ui.available_width(), 10.0), Sense::hover());
    ui.painter().rect_filled(bar, 3, INK.gamma_multiply(0.25));
    ui.painter().rect_filled(bar.split_left_right_at_fraction(outcomes.win as f32).0, 3, OCHRE);
    let tie = if outcomes.tie >= 0.01 { format!(" Tie {}.", percent(outcomes.tie)) } else { String::new() };
    let horizon = narrate::titled(level.book.rulebook().horizon());
    ui.label(small(format!("{horizon}, by those in the melee and nobody else.{tie}")).size(12.0));
}
