//! Above the table, the dice; below it, the caption and the room's choices.

use std::sync::Arc;

use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{self, Align2, Galley, Painter, Rect, Sense, Stroke, Ui, vec2};

use super::evening::{Evening, RoomPrompt};
use super::show::{Prompt, Show};
use crate::battle::{Event, Level, Roll, narrate};
use crate::lesson::{CHOICE_LETTERS, Poll, SlideKind};
use crate::ui::theme::{self, PRESENTER_TYPE};
use crate::ui::{Intent, Intents, input, probe, widgets};
use crate::view::Scene;

pub const TOP: f32 = 42.0;
const MARGIN: f32 = 12.0;
const CHOICE: f32 = 24.0;
const DIE: f32 = 2.0 * PRESENTER_TYPE;
/// Room for the usual caption, so that the table keeps still from one to the next.
const CAPTION: f32 = 66.0;

fn paint_line(painter: &Painter, room: Rect, text: &str, size: f32, ink: egui::Color32) {
    let mut line = LayoutJob::simple_singleline(text.to_owned(), theme::bold_font(size), ink);
    line.wrap = TextWrapping::truncate_at_width(room.width());
    let line = painter.layout_job(line);
    painter.galley(room.left_center() - vec2(0.0, line.size().y / 2.0), line, ink);
}

pub fn top_ui(ui: &mut Ui, band: Rect, show: &Show, scene: &Scene, intents: &mut Intents) {
    let palette = theme::palette(ui.ctx());
    let painter = ui.painter();
    let (room, corner) = band.shrink2(vec2(MARGIN, 2.0)).split_left_right_at_x(band.right() - MARGIN - 44.0);
    let place = if show.place + 1 == show.rehearsal.slides.len() {
        "The end\nMenu".to_owned()
    } else {
        format!("{} of {}\nMenu", show.slide().step + 1, show.rehearsal.lesson.steps.len())
    };
    let mut place = LayoutJob::simple(place, egui::FontId::proportional(PRESENTER_TYPE), palette.accent, f32::INFINITY);
    place.halign = egui::Align::Max;
    painter.galley(corner.right_center() - vec2(0.0, 12.0), painter.layout_job(place), palette.accent);
    probe::mark(ui.ctx(), "Menu", corner.center());
    if ui.interact(corner, ui.id().with("menu"), Sense::CLICK).clicked() {
        intents.push(Intent::Direct(Prompt::Menu));
    }

    let in_view = scene.roll_in_view().map(|(roll, tumble, _)| (roll, tumble));
    match in_view.or_else(|| roll_to_leave_up(show, scene).map(|roll| (roll, 1.0))) {
        Some((roll, tumble)) => paint_dice(painter, room, scene, roll, tumble),
        None => {
            let title = &show.rehearsal.lesson.level.title;
            let font = theme::display_font(24.0);
            painter.with_clip_rect(room).text(room.left_center(), Align2::LEFT_CENTER, title, font, palette.accent);
        }
    }
}

/// The latest roll, while more are coming or if it may have ended a unit. Otherwise the slide's biggest handful.
fn roll_to_leave_up<'a>(show: &'a Show, scene: &Scene) -> Option<&'a Roll> {
    let earlier = show.game().steps()[..show.slide().plays.start].iter().map(|step| step.events.len()).sum();
    let seen = || show.game().events().take(scene.events_seen).skip(earlier);
    let is_latest_best = scene.is_busy() || seen().any(|event| matches!(event, Event::Eliminate { .. }));
    let rolls = seen().filter_map(|event| if let Event::Roll(roll) = event { Some(roll) } else { None });
    rolls.max_by_key(|roll| if is_latest_best || roll.is_hopeless() { 0 } else { roll.dice.len() })
}

/// As many dice as fit in a row, with those that told first once they have landed.
fn paint_dice(painter: &Painter, room: Rect, scene: &Scene, roll: &Roll, tumble: f32) {
    let palette = theme::palette(painter.ctx());
    let (row, words) = room.split_top_bottom_at_y(room.top() + DIE + 3.0);
    let mut dice: Vec<_> = (0..roll.dice.len()).map(|index| widgets::Thrown::of(scene, roll, index, tumble)).collect();
    dice.sort_by_key(|die| die.is_dull);
    let fits = (row.width() / (DIE + 1.0)) as usize;
    let shown = if dice.len() > fits { fits.saturating_sub(2) } else { dice.len() };
    let at = |index: usize| row.left_center() + vec2((DIE + 1.0) * (index as f32 + 0.5), 0.0);
    for (index, die) in dice.iter().take(shown).enumerate() {
        die.paint(painter, at(index), DIE, 6.0 * (1.0 - tumble).powi(2));
    }
    if shown < dice.len() {
        let more = format!("+{}", dice.len() - shown);
        painter.text(at(shown) - vec2(6.0, 0.0), Align2::LEFT_CENTER, more, theme::bold_font(12.0), palette.ink);
    }
    if let Some(line) = narrate::event(&scene.level, &Event::Roll(roll.clone())).filter(|_| tumble >= 1.0) {
        let full = format!("{} ({})", line.headline, line.detail);
        let fits = painter.layout_no_wrap(full.clone(), theme::bold_font(12.0), palette.ink).size().x <= words.width();
        paint_line(
            painter,
            words,
            if fits && !line.detail.is_empty() { &full } else { &line.headline },
            12.0,
            palette.ink,
        );
    }
}

/// In the largest type in which it fits its usual room.
fn caption(ui: &Ui, show: &Show) -> Arc<Galley> {
    let text = show.caption();
    let width = ui.max_rect().width() - 2.0 * MARGIN;
    let set = |size| {
        let mut job = LayoutJob::simple(text.clone(), theme::bold_font(size), theme::palette(ui.ctx()).ink, width);
        job.wrap.max_rows = 12;
        ui.painter().layout_job(job)
    };
    [18.0, 16.0, 14.0].into_iter().map(set).find(|text| text.size().y <= CAPTION - 6.0).unwrap_or_else(|| set(13.0))
}

fn rows(show: &Show) -> usize {
    show.options().len()
}

pub fn bottom_height(ui: &Ui, show: &Show) -> f32 {
    CAPTION.max(caption(ui, show).size().y + MARGIN + list_height(show))
}

fn list_height(show: &Show) -> f32 {
    (CHOICE + 3.0) * rows(show) as f32 + if rows(show) > 0 { 6.0 } else { 0.0 }
}

pub fn bottom_ui(ui: &mut Ui, band: Rect, show: &Show, evening: &Evening, intents: &mut Intents) {
    let palette = theme::palette(ui.ctx());
    let (words, list) = band.shrink2(vec2(MARGIN, 0.0)).split_top_bottom_at_y(band.bottom() - list_height(show));
    let text = caption(ui, show);
    ui.painter().galley(words.left_center() - vec2(0.0, text.size().y / 2.0), text, palette.ink);
    for (index, label) in show.options().iter().enumerate() {
        let row = Rect::from_min_size(list.min + vec2(0.0, (CHOICE + 3.0) * index as f32), vec2(list.width(), CHOICE));
        option_ui(ui, row, (index, label), show, evening, intents);
    }
}

fn option_ui(ui: &Ui, row: Rect, (index, label): (usize, &str), show: &Show, evening: &Evening, intents: &mut Intents) {
    let palette = theme::palette(ui.ctx());
    let painter = ui.painter();
    let letter = if show.is_calling() { ["1", "2", "3"][index] } else { CHOICE_LETTERS[index] };
    let response = ui.interact(row, ui.id().with(letter), Sense::CLICK);
    let is_the_labs =
        evening.ballot().and_then(|ballot| ballot.right.as_ref()).is_some_and(|best| best.contains(&index));
    let is_ringed = response.hovered() || is_the_labs && evening.favourite().is_some();
    painter.rect(
        row,
        5,
        palette.track,
        Stroke::new(if is_ringed { 1.5 } else { 0.0 }, palette.accent),
        egui::StrokeKind::Inside,
    );
    painter.text(
        row.left_center() + vec2(14.0, 0.0),
        Align2::CENTER_CENTER,
        letter,
        theme::bold_font(16.0),
        palette.accent,
    );
    probe::mark(ui.ctx(), letter, row.center());

    let mut room = row.with_min_x(row.left() + 28.0);
    let is_counting = evening.is_counting_hands || show.is_calling();
    if evening.is_counting_hands {
        let fewer = take_from_the_right(&mut room, CHOICE + 4.0);
        painter.text(fewer.center(), Align2::CENTER_CENTER, "−", theme::bold_font(16.0), palette.accent);
        probe::mark(ui.ctx(), &format!("One hand fewer for {letter}"), fewer.center());
        if ui.interact(fewer, ui.id().with((letter, "fewer")), Sense::CLICK).clicked() {
            input::invite_repeat(ui.ctx());
            intents.push(Intent::Room(RoomPrompt::Hand(index, -1)));
        }
    }
    let has_votes = evening.favourite().is_some() || evening.is_counting_hands;
    if has_votes {
        paint_votes(painter, take_from_the_right(&mut room, 0.14 * row.width()).shrink(3.0), &evening.votes(), index);
    }
    let poll = show.poll.as_ref().filter(|_| show.slide().kind == SlideKind::Odds);
    if let Some(poll) = poll {
        let bar = take_from_the_right(&mut room, if has_votes { 0.4 } else { 0.52 } * row.width());
        paint_odds(painter, bar.shrink(3.0), &show.rehearsal.lesson.level, poll, index);
    } else if !has_votes && !is_counting && !input::uses_touch(ui.ctx()) {
        let font = egui::FontId::proportional(PRESENTER_TYPE);
        painter.text(
            row.right_center() - vec2(8.0, 0.0),
            Align2::RIGHT_CENTER,
            format!("press {}", index + 1),
            font,
            palette.accent,
        );
    }
    paint_line(painter, room, label, if poll.is_some() { 13.0 } else { 15.0 }, palette.ink);
    if response.clicked() && is_counting {
        input::invite_repeat(ui.ctx());
        intents.push(Intent::Room(RoomPrompt::Hand(index, 1)));
    } else if response.clicked() {
        intents.push(Intent::Direct(Prompt::Choose(index)));
    }
}

fn take_from_the_right(room: &mut Rect, width: f32) -> Rect {
    let (rest, taken) = room.split_left_right_at_x(room.right() - width);
    *room = rest;
    taken
}

fn paint_votes(painter: &Painter, bar: Rect, votes: &[u32], option: usize) {
    let palette = theme::palette(painter.ctx());
    let count = votes.get(option).copied().unwrap_or(0);
    let share = count as f32 / votes.iter().sum::<u32>().max(1) as f32;
    painter.rect_filled(bar, 3, palette.paper);
    painter.rect_filled(bar.split_left_right_at_fraction(share).0, 3, palette.accent.lerp_to_gamma(palette.paper, 0.5));
    paint_line(painter, bar.shrink2(vec2(5.0, 0.0)), &narrate::counted(count, "vote"), 13.0, palette.ink);
}

/// How the voting stands, in a corner of the table.
pub fn paint_news(painter: &Painter, table: Rect, evening: &Evening) {
    let Some(news) = evening.news() else { return };
    let palette = theme::palette(painter.ctx());
    let text = painter.layout(news, theme::bold_font(14.0), palette.ink, table.width() - 4.0 * MARGIN);
    let card =
        Align2::RIGHT_BOTTOM.anchor_size(table.right_bottom() - vec2(MARGIN, 4.0), text.size() + vec2(14.0, 8.0));
    painter.rect(card, 5, palette.paper, Stroke::new(1.0, palette.accent), egui::StrokeKind::Inside);
    painter.galley(card.min + vec2(7.0, 4.0), text, palette.ink);
}

fn paint_odds(painter: &Painter, bar: Rect, level: &Level, poll: &Poll, choice: usize) {
    let Some(tally) = poll.tallies.get(choice) else { return };
    let seat = poll.seat;
    let share = tally.mean(tally.wins[seat]) as f32;
    let palette = theme::palette(painter.ctx());
    painter.rect_filled(bar, 3, palette.paper);
    let colour = theme::side_tone(level, seat).lerp_to_gamma(palette.paper, 0.55);
    painter.rect_filled(bar.split_left_right_at_fraction(share).0, 3, colour);
    paint_line(painter, bar.shrink2(vec2(5.0, 0.0)), &poll.describe(choice), 13.0, palette.ink);
}
