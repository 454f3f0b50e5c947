//! One message at the foot of the window, until it is read or overtaken.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText, vec2};

use crate::battle::{Level, Rejection, RuleId};
use crate::ui::canvas::Canvas;
use crate::ui::widgets::{self, button};
use crate::ui::{Intent, Play, theme};

#[derive(Resource, Default)]
pub struct Notice(Option<(String, Option<RuleId>)>);

impl Notice {
    pub fn say(&mut self, text: String) {
        const MOST_LINES: usize = 4;
        let shown = text.lines().take(MOST_LINES).collect::<Vec<_>>().join("\n");
        let text = match text.lines().count().saturating_sub(MOST_LINES) {
            0 => text,
            more => format!("{shown}\nAnd {more} more."),
        };
        self.0 = Some((text, None));
    }

    /// After whatever is being said already.
    pub fn add(&mut self, news: &str) {
        match &mut self.0 {
            Some((text, _)) if text.contains(news) => {}
            Some((text, _)) => *text += &format!(" {news}"),
            None => self.say(news.to_owned()),
        }
    }

    pub fn reject(&mut self, rejection: Rejection, level: &Level) {
        self.0 = Some((rejection.explain(level), rejection.rule()));
    }

    pub fn cite(&mut self, text: String, rule: Option<RuleId>) {
        self.0 = Some((text, rule));
    }

    pub fn clear(&mut self) {
        self.0 = None;
    }

    pub fn text(&self) -> Option<&str> {
        self.0.as_ref().map(|(text, _)| text.as_str())
    }
}

pub(super) fn draw(mut canvas: Canvas, notice: Res<Notice>, play: Option<Res<Play>>) {
    let Some((text, rule)) = &notice.0 else { return };
    canvas.draw("notice", |ui, intents| {
        let area = egui::Area::new("notice".into()).order(egui::Order::Tooltip).anchor(
            Align2::CENTER_BOTTOM,
            if widgets::is_upright(ui) { vec2(0.0, -76.0) } else { vec2(-120.0, -16.0) },
        );
        let width = (ui.available_width() - 104.0).min(360.0);
        area.show(ui.ctx(), |ui| {
            widgets::floating(theme::CREAM, 10).show(ui, |ui| {
                ui.horizontal(|ui| {
                    ui.vertical(|ui| {
                        ui.set_width(width);
                        ui.spacing_mut().item_spacing.y = 3.0;
                        ui.label(RichText::new(text).color(theme::INK));
                        if let (Some(rule), Some(play)) = (rule, &play) {
                            widgets::rule_link(ui, play.game().level(), *rule, theme::RUST, intents);
                        }
                    });
                    if button("OK").pressed(ui) {
                        intents.push(Intent::DismissNotice);
                    }
                });
            });
        });
    });
}
