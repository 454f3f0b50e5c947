//! The odds of an order, and each factor behind them, before it is given.

use bevy::math::Vec2;
use bevy_egui::egui::{self, Align2, Rect, RichText, Sense, Ui, vec2};

use super::hand::{Hand, Plan};
use super::labels::clearest;
use super::overlay::outline;
use crate::battle::narrate::percent;
use crate::battle::{Field, Level, Odds, Order, Outcomes, Sample, Strike, narrate};
use crate::ui::theme::{self, INK, OCHRE, RUST};
use crate::ui::widgets;
use crate::view::{Lens, Pose, Scene, vec};

const WIDTH: f32 = 244.0;

pub fn show(ui: &Ui, table: Rect, lens: &Lens, scene: &Scene, field: Field, hand: &Hand) {
    let (order, odds, is_supposed) = match &hand.plan {
        Some(Plan::Attack(order, odds)) => (order.clone(), odds.as_ref(), false),
        Some(Plan::March(_, Some(shot @ Odds { strikes, .. })))
            if let Some(&Strike { unit, target, .. }) = strikes.first() =>
        {
            (Order::Shoot { unit, target }, Ok(shot), true)
        }
        _ => return,
    };
    let level = &scene.level;
    let (name, pose) = match (&order, order.target()) {
        (&Order::Cast { spell, at, .. }, _) => {
            let corners = odds.iter().flat_map(|odds| &odds.blast).flat_map(|blast| &blast.outline);
            let radius = corners.map(|&corner| corner.distance(at).units() as f32).fold(0.0, f32::max);
            (narrate::titled(spell.as_str()), Pose { at: vec(at), angle: 0.0, size: Vec2::splat(2.0 * radius) })
        }
        (_, Some(target)) if let Some(pose) = scene.pose(target) => (level.name_of(target).into_owned(), pose),
        _ => return,
    };
    let around = Rect::from_points(&outline(lens, pose, 30.0));
    // Beside the target, wherever it hides the fewest units and never the target itself.
    let id = egui::Id::new("odds");
    let size = ui.memory(|memory| memory.area_rect(id)).map_or(vec2(WIDTH, 160.0), |rect| rect.size());
    let ghosts = hand.planned_bases(field).into_iter().map(|(_, base)| Pose::of(&base));
    let poses = scene.on_table().map(|(_, pose)| pose).chain(ghosts).chain([pose; 4]);
    let taken: Vec<_> = poses.map(|pose| Rect::from_points(&outline(lens, pose, 28.0))).collect();
    let ways = [(1.0, 0.0), (-1.0, 0.0), (1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (0.0, -1.0), (0.0, 1.0)];
    let spots = ways.map(|(right, down)| around.center() + vec2(right, down) * (around.size() + size) / 2.0);
    let spots = spots.map(|centre| widgets::kept_within(Rect::from_center_size(centre, size), table.shrink(6.0)));
    let at = clearest(spots, &taken).unwrap_or(around).min;
    egui::Area::new(id).interactable(false).fixed_pos(at).show(ui.ctx(), |ui| {
        widgets::floating(theme::CREAM, 12).show(ui, |ui| {
            ui.set_width(WIDTH);
            ui.spacing_mut().item_spacing.y = 5.0;
            match odds {
                Ok(odds) => {
                    let title = match odds.melee {
                        Some((face, _)) => format!("Charge {name} in the {}", face.name()),
                        None if matches!(order, Order::Cast { .. }) => name,
                        None if let Order::Own(_) = order => format!("{} {name}", narrate::titled(order.kind().name())),
                        None if matches!(order, Order::Charge { .. }) => format!("Close and attack {name}"),
                        None if is_supposed => format!("From here: shoot {name}"),
                        None => format!("Shoot {name}"),
                    };
                    ui.label(theme::bold(title).color(INK));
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
                    if hand.is_pinned
                        && hand.uses_touch
                        && !is_supposed
                        && (odds.blast.is_none() || !odds.summary.is_empty())
                    {
                        ui.label(small("Tap it again to give the order."));
                    }
                }
                Err(refusal) => {
                    ui.label(theme::bold(name).color(INK));
                    ui.label(small(refusal.explain(level)).color(RUST));
                }
            }
        });
    });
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
        let (row, _) = ui.allocate_exact_size(vec2(WIDTH, 19.0), Sense::hover());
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
            vec2(WIDTH, 44.0),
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
        widgets::bar_chart(ui, &bars, 0.0, vec2(WIDTH, 44.0), OCHRE, INK);
        if strike.eliminates > 0.0 {
            ui.label(theme::bold(format!("{} to finish them", percent(strike.eliminates))).size(13.5).color(INK));
        }
    }
}

fn outcomes_ui(ui: &mut Ui, level: &Level, outcomes: Outcomes) {
    let win = format!("Win {}", percent(outcomes.win));
    let lose = format!("Lose {}", percent(outcomes.lose));
    egui::Sides::new().show(ui, |ui| ui.label(theme::bold(win).size(17.0).color(INK)), |ui| ui.label(small(lose)));
    let (bar, _) = ui.allocate_exact_size(vec2(WIDTH, 10.0), Sense::hover());
    ui.painter().rect_filled(bar, 3, INK.gamma_multiply(0.25));
    ui.painter().rect_filled(bar.split_left_right_at_fraction(outcomes.win as f32).0, 3, OCHRE);
    let tie = if outcomes.tie >= 0.01 { format!(" Tie {}.", percent(outcomes.tie)) } else { String::new() };
    let horizon = narrate::titled(level.book.rulebook().horizon());
    ui.label(small(format!("{horizon}, by those in the melee and nobody else.{tie}")).size(12.0));
}
