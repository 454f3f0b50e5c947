//! The battle picker.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Color32, Key, Sense, Ui, UiBuilder, vec2};

use super::map::paint_map;
use crate::battle::{Game, Level, Muster, brief};
use crate::campaign::War;
use crate::files::bundle::LEVELS;
use crate::players::{Player, Players};
use crate::table::Base;
use crate::ui::campaign::{Bidding, Prospectus};
use crate::ui::canvas::Canvas;
use crate::ui::grades::{Grade, Medal, Suggestion};
use crate::ui::online::Wish;
use crate::ui::settings::Settings;
use crate::ui::widgets::{self, KeyedScroll, button};
use crate::ui::{Intent, Intents, Library, Screen, UiSystems, probe, theme};

const CARD_WIDTH: f32 = 280.0;
const WINS_BEFORE_A_CAMPAIGN: usize = 2;
/// The tab of the battles that really happened, whatever their books.
const REFIGHTS: &str = "History";

/// The bundled levels by name.
#[derive(Resource)]
pub struct Catalogue(pub Vec<(&'static str, Arc<Level>)>);

/// One for each level in the catalogue.
#[derive(Resource)]
struct Deployments(Vec<Deployment>);

#[derive(Default)]
struct Deployment {
    /// The side and base of every unit that starts on the table.
    bases: Vec<(usize, Base)>,
    /// Each side's men or units, whichever its book counts.
    sizes: [u32; 2],
}

impl Deployment {
    fn of(game: Game) -> Self {
        let field = game.battle().field();
        let level = game.level();
        let size = |unit: &Muster| {
            if level.book.rulebook().counts_figures() { level.book.strength(field, unit.id).left } else { 1 }
        };
        Self {
            bases: field.pieces.iter().map(|piece| (level.seat(piece.side), piece.base)).collect(),
            sizes: level
                .sides
                .each_ref()
                .map(|side| level.units.iter().filter(|unit| unit.side == side.id).map(size).sum()),
        }
    }
}

pub(super) fn plugin(app: &mut App) {
    let is_shown = in_state(Screen::Picker).or_else(in_state(Screen::OnlinePicker));
    app.add_systems(Startup, read_the_catalogue)
        .add_systems(EguiPrimaryContextPass, draw.run_if(is_shown).in_set(UiSystems::Screen));
}

fn read_the_catalogue(mut commands: Commands, library: Res<Library>) {
    let mut levels: Vec<_> =
        LEVELS.iter().filter_map(|&(name, text)| Some((name, Arc::new(library.level(name, text).ok()?)))).collect();
    // Book by book, and in each the battle that teaches it first and the great battles last.
    let shelved = |level: &Level| library.0.0.iter().position(|book| book.rulebook().id == level.book.rulebook().id);
    let intricacy = |level: &Level| if level.hints.is_empty() { usize::MAX } else { brief::lists(level).len() };
    levels.sort_by_cached_key(|(_, level)| (shelved(level), level.history.is_some(), intricacy(level)));
    commands.insert_resource(Deployments(
        levels.iter().map(|(_, level)| Game::new(level.clone(), 0).map(Deployment::of).unwrap_or_default()).collect(),
    ));
    commands.insert_resource(Catalogue(levels));
}

fn draw(
    mut canvas: Canvas,
    catalogue: Res<Catalogue>,
    deployments: Res<Deployments>,
    settings: Res<Settings>,
    (library, campaigns): (Res<Library>, Res<Prospectus>),
    screen: Res<State<Screen>>,
    mut tab: Local<Option<&'static str>>,
) {
    let is_for_online = **screen == Screen::OnlinePicker;
    canvas.draw("picker", |ui, intents| {
        let margin = egui::Margin::symmetric(if ui.available_width() < 500.0 { 14 } else { 32 }, 24);
        egui::CentralPanel::default().frame(widgets::panel(theme::NIGHT, margin)).show(ui, |ui| {
            let (_, back) = egui::Sides::new().height(theme::TOUCH).show(
                ui,
                |ui| ui.label(theme::heading("Choose a battle", 36.0)),
                |ui| button("Back").key(Key::Escape).pressed(ui),
            );
            if back {
                intents.push(Intent::Go(if is_for_online { Screen::Online } else { Screen::Title }));
            }
            ui.spacing_mut().item_spacing = vec2(14.0, 14.0);
            let titles = library.0.0.iter().map(|book| book.rulebook().title.as_str());
            let tabs: Vec<_> = titles.chain([REFIGHTS]).map(|title| (title, title)).collect();
            let tab = tab.get_or_insert(tabs[0].0);
            widgets::choice(ui, tab, &tabs);
            let mut entries: Vec<_> = catalogue.0.iter().zip(&deployments.0).collect();
            entries.retain(|((_, level), _)| {
                *tab == level.book.rulebook().title || *tab == REFIGHTS && level.history.is_some()
            });
            let columns = ((ui.available_width() / CARD_WIDTH) as usize).clamp(1, entries.len().max(1));
            let width = widgets::share(ui, columns);
            egui::ScrollArea::vertical().show_keyed(ui, |ui| {
                if !is_for_online {
                    let battles: Vec<_> = entries.iter().map(|&(entry, _)| entry).collect();
                    let campaign = campaigns.0.iter().find(|war| war.roll().book.rulebook().title == *tab);
                    suggestion_ui(ui, &battles, campaign, &settings, intents);
                }
                for row in entries.chunks(columns) {
                    ui.horizontal_top(|ui| {
                        for &((name, level), deployment) in row {
                            let has_hints = !is_for_online && !level.hints.is_empty();
                            if card_ui(ui, width, level, deployment, has_hints, grade_of(&settings, name)) {
                                let level = level.clone();
                                intents.push(if is_for_online {
                                    Wish::SetUp(level).into()
                                } else {
                                    Intent::Brief(level)
                                });
                            }
                        }
                    });
                }
            });
        });
    });
}

/// The next battle of a tab, and its campaign once a few have been won.
fn suggestion_ui(
    ui: &mut Ui,
    battles: &[&(&str, Arc<Level>)],
    campaign: Option<&War>,
    settings: &Settings,
    intents: &mut Intents,
) {
    let standing: Vec<_> = battles.iter().map(|&&(name, _)| (name, settings.won.contains(name))).collect();
    let won = standing.iter().filter(|(_, is_won)| *is_won).count();
    widgets::panel(theme::CARD, 10).corner_radius(8).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing = vec2(12.0, 6.0);
        let suggestion = settings.best.suggest(&standing);
        let reason = suggestion.as_ref().map_or("You have beaten Hard decisively in every one.", |it| &it.reason);
        ui.label(theme::muted(format!("{won} of {} won against the computer. {reason}", battles.len())).size(14.5));
        ui.horizontal_wrapped(|ui| {
            if let Some(Suggestion { place, opponent, .. }) = suggestion {
                let level = &battles[place].1;
                if button(&format!("Next: {}", level.title)).named("Play the next").primary(true).pressed(ui) {
                    intents.push(Intent::BriefFor(level.clone(), Players([Player::Human, opponent])));
                }
            }
            if let Some(war) = campaign.filter(|_| won >= WINS_BEFORE_A_CAMPAIGN)
                && button(&format!("Or a campaign: {}", war.roll().title)).named("Play the campaign").pressed(ui)
            {
                intents.push(Bidding::Consider(war.clone().into()).into());
            }
        });
    });
}

/// What a card says of a battle's best result, and in what colour.
fn grade_of(settings: &Settings, name: &str) -> Option<(String, Color32)> {
    let colour = |medal| match medal {
        Some(Medal::Gold) => theme::BRIGHT_GOLD,
        Some(Medal::Silver) => Color32::from_rgb(0xdc, 0xe4, 0xee),
        Some(Medal::Bronze) => Color32::from_rgb(0xe0, 0x9a, 0x62),
        Some(Medal::Tin) | None => theme::MUTED,
    };
    match settings.best.of(name) {
        // An older star does not say how, or against whom.
        grade if grade.and_then(Grade::medal).is_none() && settings.won.contains(name) => {
            Some(("★ Won".to_owned(), theme::GOLD))
        }
        grade => grade.map(|grade| (grade.describe(), colour(grade.medal()))),
    }
}

fn card_ui(
    ui: &mut Ui,
    width: f32,
    level: &Level,
    deployment: &Deployment,
    has_hints: bool,
    grade: Option<(String, Color32)>,
) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(width, width * 0.6 + 190.0), Sense::click());
    let response = response.on_hover_cursor(egui::CursorIcon::PointingHand);
    probe::mark(ui.ctx(), &level.title, rect.center());
    let border =
        egui::Stroke::new(1.5, if response.hovered() || response.has_focus() { theme::GOLD } else { theme::RAISED });
    ui.painter().rect(rect, 10, theme::PANEL, border, egui::StrokeKind::Inside);
    let (map, text) = rect.shrink(14.0).split_top_bottom_at_y(rect.top() + width * 0.6);
    paint_map(ui.painter(), map, level, &deployment.bases);
    if let Some((grade, colour)) = grade {
        widgets::paint_tag(ui.painter(), map.right_top() + vec2(-4.0, 4.0), Align2::RIGHT_TOP, &grade, colour);
    }
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(text).layout(egui::Layout::top_down(egui::Align::Min)));
    ui.spacing_mut().item_spacing.y = 5.0;
    ui.add_space(10.0);
    ui.label(theme::heading(&level.title, 23.0));

    let [first, second] = deployment.sizes;
    let teaches = match level.history {
        Some(_) => &format!(" · {}", level.book.rulebook().title),
        None if has_hints => " · hints",
        None => "",
    };
    ui.label(theme::muted(format!("{first} {} against {second}{teaches}", level.book.rulebook().counted())));
    ui.label(theme::bold(brief::objective(level)).size(13.5).color(theme::GOLD));
    widgets::blurb(ui, &level.briefing);
    response.clicked()
}
