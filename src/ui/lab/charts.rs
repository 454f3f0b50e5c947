//! Wins, losses and length, with a row for each case.

use bevy_egui::egui::{self, Align2, Color32, RichText, Ui, Vec2, vec2};
use egui_plot::{Bar, BarChart, GridMark, Line, Plot, PlotPoint, PlotUi, Text};

use crate::battle::Level;
use crate::battle::narrate::{grouped, titled};
use crate::lab::{Case, Sitting, Tally};
use crate::ui::widgets::KeyedScroll;
use crate::ui::{theme, widgets};

/// The heights between which a case's row is drawn.
const ROW: [f32; 2] = [46.0, 96.0];
/// Of a row, the share that its bars fill. Its name has the rest.
const THICKNESS: f64 = 0.5;

pub fn charts_ui(ui: &mut Ui, level: &Level, sitting: &Sitting) {
    let cases = &sitting.cases[..];
    let [first, second] = sitting.players.0;
    let each = if cases.len() > 1 { " each" } else { "" };
    let of = if sitting.is_finished() { String::new() } else { format!(" of {}", grouped(sitting.battles)) };
    ui.label(theme::heading(format!("{}{of} battles{each}", grouped(sitting.done())), 30.0));
    ui.horizontal_wrapped(|ui| {
        for (seat, player) in [first, second].into_iter().enumerate() {
            widgets::side_mark(ui, level, seat);
            ui.label(format!("{} ({player})", level.sides[seat].name));
        }
        ui.label(theme::muted("Grey is drawn. A whisker is a 95% interval."));
    });
    let book = level.book.rulebook();
    let lost =
        |tally: &Tally| if book.counts_figures() { tally.fallen } else { tally.units_lost }.map(|it| tally.mean(it));
    let row = ((ui.available_height() - 60.0) / cases.len() as f32).clamp(ROW[0], ROW[1]);
    egui::ScrollArea::vertical().auto_shrink(false).show_keyed(ui, |ui| {
        let room = ui.available_width() - 2.0 * 16.0;
        let size = |share: f32| vec2(room * share, row * cases.len() as f32 + 24.0);
        ui.spacing_mut().item_spacing.x = 16.0;
        ui.horizontal_top(|ui| {
            chart(ui, "Battles won, %", size(0.56), cases, 100.0, wins);
            let most = cases.iter().flat_map(|case| lost(&case.tally)).fold(1.0, f64::max);
            let title = format!("{} {}", titled(book.counted()), if book.counts_figures() { "fallen" } else { "lost" });
            chart(ui, &title, size(0.24), cases, 1.4 * most, |plot, case, y| {
                for (seat, mean) in lost(&case.tally).into_iter().enumerate() {
                    let y = y + THICKNESS * (0.25 - 0.5 * seat as f64);
                    measure(plot, y, THICKNESS / 2.2, mean, theme::side_tone(level, seat));
                }
            });
            let length = |case: &Case| case.tally.mean(case.tally.turns);
            let most = cases.iter().map(length).fold(1.0, f64::max);
            chart(ui, &format!("{}s", titled(book.turn())), size(0.2), cases, 1.5 * most, |plot, case, y| {
                measure(plot, y, THICKNESS, length(case), theme::OCHRE);
            });
        });
    });
}

/// `row` draws one case at a height.
fn chart(ui: &mut Ui, title: &str, size: Vec2, cases: &[Case], most: f64, row: impl Fn(&mut PlotUi, &Case, f64)) {
    let step = [1.0, 2.0, 5.0, 10.0, 25.0, 50.0, 100.0, 250.0, 1000.0].into_iter().find(|step| most / step <= 4.0);
    let step = step.unwrap_or(most);
    let marks = move |_| {
        (0..=(most / step) as u32).map(|it| GridMark { value: f64::from(it) * step, step_size: most }).collect()
    };
    let plot = Plot::new(title)
        .width(size.x)
        .height(size.y)
        .sense(egui::Sense::empty())
        .allow_scroll(false)
        .allow_zoom(false)
        .show_x(false)
        .show_y(false)
        .show_background(false)
        .show_axes([true, false])
        .show_grid([true, false])
        .grid_color(theme::RAISED)
        .x_grid_spacer(marks);
    ui.vertical(|ui| {
        ui.label(theme::bold(title).color(theme::GOLD));
        plot.show(ui, |plot| {
            plot.set_plot_bounds_x(-0.03 * most..=1.04 * most);
            plot.set_plot_bounds_y(0.65 - cases.len() as f64..=0.65);
            for (index, case) in cases.iter().enumerate() {
                row(plot, case, -(index as f64));
            }
        });
    });
}

fn wins(plot: &mut PlotUi, case @ Case { tally, .. }: &Case, y: f64) {
    let tones = [0, 1].map(|seat| theme::side_tone(&case.level, seat));
    let [first, second] = tally.wins.map(|wins| 100.0 * tally.mean(wins));
    write(plot, [0.0, y + THICKNESS / 2.0 + 0.02], Align2::LEFT_BOTTOM, theme::bold(case.title()).size(13.5));
    bar(plot, y, THICKNESS, [0.0, 100.0], theme::RAISED);
    bar(plot, y, THICKNESS, [0.0, first], tones[0]);
    bar(plot, y, THICKNESS, [100.0 - second, 100.0], tones[1]);
    for (seat, share, edge, align) in [(0, first, 1.5, Align2::LEFT_CENTER), (1, second, 98.5, Align2::RIGHT_CENTER)] {
        let [low, high] = tally.interval(seat).map(|end| 100.0 * if seat == 0 { end } else { 1.0 - end });
        let middle = y - THICKNESS * 0.32;
        let cap = THICKNESS * 0.12;
        let upright = |x| [[x, middle], [x, middle + cap], [x, middle - cap], [x, middle]];
        plot.line(Line::new("", [upright(low), upright(high)].concat()).color(theme::CREAM).width(1.5));
        // A short bar leaves its figure on the track.
        let ink = if share > 12.0 { theme::ink_on(tones[seat]) } else { Color32::WHITE };
        write(plot, [edge, y + 0.03], align, theme::bold(format!("{share:.1}")).color(ink));
    }
}

/// A bar from nought, with its figure after it.
fn measure(plot: &mut PlotUi, y: f64, thickness: f64, mean: f64, fill: Color32) {
    bar(plot, y, thickness, [0.0, mean], fill);
    write(plot, [mean, y], Align2::LEFT_CENTER, RichText::new(format!(" {mean:.1}")).size(12.0));
}

fn bar(plot: &mut PlotUi, y: f64, thickness: f64, [from, to]: [f64; 2], fill: Color32) {
    let bar = Bar::new(y, to - from).base_offset(from).width(thickness).fill(fill).stroke((0.0, fill));
    plot.bar_chart(BarChart::new("", vec![bar]).horizontal().allow_hover(false));
}

fn write(plot: &mut PlotUi, [x, y]: [f64; 2], align: Align2, text: RichText) {
    plot.text(Text::new("", PlotPoint::new(x, y), text).color(theme::CREAM).anchor(align));
}
