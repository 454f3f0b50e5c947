//! Quick battle: a random table and objective, and two armies that the player may choose.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Key, Ui};

use crate::battle::{Game, Level, brief, narrate};
use crate::files::Shelf;
use crate::ui::battle::{Naming, paint_labels};
use crate::ui::canvas::{Canvas, Projector};
use crate::ui::input::text_field;
use crate::ui::widgets::{self, KeyedScroll, Side, button};
use crate::ui::{Intent, Intents, Library, Screen, Seeds, UiSystems, theme};
use crate::view::{Lens, Scene};
use crate::workshop::{Army, Wish, generate};

type Made = Result<(Arc<Level>, [Army; 2]), String>;

#[derive(Resource)]
struct Quick {
    order: Commission,
    /// What was last drawn up, and for which order.
    made: Option<(Commission, Made)>,
    /// The side whose army is on show.
    seat: usize,
}

#[derive(Clone, PartialEq)]
struct Commission {
    book: usize,
    wish: Wish,
}

pub(super) fn plugin(app: &mut App) {
    let open = |mut commands: Commands, mut seeds: ResMut<Seeds>| {
        let order = Commission { book: 0, wish: Wish::of(seeds.draw() % 100_000) };
        commands.insert_resource(Quick { order, made: None, seat: 0 });
    };
    app.add_systems(Startup, open)
        .add_systems(OnEnter(Screen::Quick), |mut quick: ResMut<Quick>| quick.made = None)
        .add_systems(Update, draw_up.run_if(in_state(Screen::Quick)).in_set(UiSystems::Drive))
        .add_systems(EguiPrimaryContextPass, draw.run_if(in_state(Screen::Quick)).in_set(UiSystems::Screen));
}

fn draw_up(mut quick: ResMut<Quick>, library: Res<Library>, mut scene: ResMut<Scene>, mut lens: ResMut<Lens>) {
    let order = quick.order.clone();
    let is_stale = quick.made.as_ref().is_none_or(|made| made.0 != order);
    let Some(&book) = library.0.0.get(order.book).filter(|_| is_stale) else { return };
    let made = generate(library.0, book, &order.wish).map(|(level, armies)| (Arc::new(level), armies));
    let game = made.as_ref().ok().and_then(|(level, _)| Game::new(level.clone(), 0).ok());
    if let Some(new) = game.and_then(|game| Scene::new(&game, 0)) {
        *scene = new;
    }
    lens.show_all();
    quick.made = Some((order, made));
}

fn draw(
    mut canvas: Canvas,
    mut quick: ResMut<Quick>,
    library: Res<Library>,
    mut lens: ResMut<Lens>,
    scene: Res<Scene>,
) {
    canvas.draw("quick", |ui, intents| {
        let Quick { order, seat, made: Some((before, made)) } = &mut *quick else { return ui.ctx().request_repaint() };
        widgets::side_panel(ui, "quick", Side::Right, 400.0).frame(widgets::panel(theme::PANEL, 16)).show(ui, |ui| {
            ui.spacing_mut().item_spacing = egui::vec2(6.0, 5.0);
            widgets::footer(ui, "onward", |ui| onward_ui(ui, made.as_ref().ok().map(|made| &made.0), intents));
            egui::ScrollArea::vertical().auto_shrink(false).show_keyed(ui, |ui| {
                field_ui(ui, library.0, order, made);
                if let Some((level, armies)) = made.as_ref().ok().filter(|_| order.book == before.book) {
                    armies_ui(ui, level, armies, &mut order.wish, seat);
                }
            });
        });
        if order != before {
            ui.ctx().request_repaint();
        }
        let table = ui.available_rect_before_wrap();
        lens.show_in(ui, table);
        paint_labels(&ui.painter_at(table), &lens, &scene, &Naming::default());
    });
}

fn field_ui(ui: &mut Ui, shelf: Shelf, order: &mut Commission, made: &Made) {
    let wish = &mut order.wish;
    ui.label(theme::heading(made.as_ref().map_or("Quick battle", |(level, _)| &level.title), 28.0));
    ui.label(match made {
        Ok((level, _)) => theme::bold(brief::objective(level)).color(theme::GOLD),
        Err(cause) => theme::bold(format!("That army cannot be drawn up: {cause}")).color(theme::BRIGHT_GOLD),
    });
    let mut book = None;
    ui.columns(2, |columns| {
        book =
            widgets::dropdown(&mut columns[0], "Book", shelf.0.iter().map(|book| &book.rulebook().title), order.book);
        let ui = &mut columns[1];
        wish.seed +=
            u64::from(button("Another field").width(ui.available_width()).key(Key::N).repeatable().pressed(ui));
    });
    ui.horizontal(|ui| {
        ui.add_sized([90.0, theme::TOUCH], egui::Label::new(theme::muted("Field number").size(14.5)));
        let typed = text_field("Field number").numeric().limit(15).propose(ui, &wish.seed.to_string());
        wish.seed = typed.and_then(|digits| digits.parse().ok()).unwrap_or(wish.seed);
    });
    if let Some(book) = book {
        *order = Commission { book, wish: Wish::of(wish.seed) };
    } else if made.is_err() && button("Draw both armies afresh").width(ui.available_width()).pressed(ui) {
        *wish = Wish::of(wish.seed);
    }
}

fn armies_ui(ui: &mut Ui, level: &Level, armies: &[Army; 2], wish: &mut Wish, seat: &mut usize) {
    let book = level.book;
    let size = match armies.each_ref().map(Army::units) {
        [first, second] if first == second => format!("{} a side", narrate::counted(first, "unit")),
        [first, second] => format!("{} against {second}", narrate::counted(first, "unit")),
    };
    if let Some(step) = widgets::stepper(ui, "Size", &size) {
        wish.resize(book, step as isize);
        return;
    }
    let [first, second] = [0, 1]
        .map(|seat| format!("{}: {}", level.sides[seat].name, narrate::counted(armies[seat].cost(book, seat), "pt")));
    widgets::choice(ui, seat, &[(&first, 0), (&second, 1)]);
    ui.label(theme::muted("Change either army as you like. Armies of about the same points make an even battle."));
    let mut army = wish.armies[*seat].clone().unwrap_or_else(|| armies[*seat].clone());
    for (index, (recruit, price)) in Army::list(book, *seat).into_iter().enumerate() {
        let count = army.0[index];
        ui.horizontal(|ui| {
            let step = |ui: &mut Ui, sign, way, is_allowed| {
                let name = format!("{} {way}", recruit.name);
                button(sign).named(&name).width(0.0).repeatable().enabled(is_allowed).pressed(ui)
            };
            let fewer = step(ui, "−", "less", count > 0 && army.units() > 1);
            ui.add_sized([24.0, theme::TOUCH], egui::Label::new(theme::bold(count.to_string())));
            let more = step(ui, "+", "more", army.units() < Army::MOST_UNITS);
            ui.label(theme::bold(&recruit.name));
            ui.label(theme::muted(narrate::counted(price.cost, "point")));
            if fewer || more {
                army.0[index] = count + u8::from(more) - u8::from(fewer);
                wish.armies[*seat] = Some(army.clone());
            }
        });
    }
}

fn onward_ui(ui: &mut Ui, level: Option<&Arc<Level>>, intents: &mut Intents) {
    ui.separator();
    ui.horizontal(|ui| {
        if button("Back").width(72.0).key(Key::Escape).pressed(ui) {
            intents.push(Intent::Go(Screen::Title));
        }
        let is_edited = button("Edit").width(72.0).enabled(level.is_some()).pressed(ui);
        intents.extend(level.filter(|_| is_edited).map(|level| Intent::Edit(level.clone(), None)));
        let onward = button("To the briefing").width(ui.available_width()).primary(true).enabled(level.is_some());
        let is_chosen = onward.key(Key::Enter).pressed(ui);
        intents.extend(level.filter(|_| is_chosen).map(|level| Intent::Brief(level.clone())));
    });
}
