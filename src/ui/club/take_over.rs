//! Leaving a lesson for a live battle or the Drill ground, and coming back to it.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Key};

use super::{Prompt, Show};
use crate::battle::{Level, Muster, Order, Stance};
use crate::lab::{Duel, Party};
use crate::ui::canvas::{Canvas, Headroom};
use crate::ui::drill::Drill;
use crate::ui::host::Host;
use crate::ui::input::{self, key_pressed};
use crate::ui::widgets::button;
use crate::ui::{Intent, Library, Screen, Seeds, UiSystems, theme};
use crate::view::Scene;

pub(super) fn plugin(app: &mut App) {
    let is_away = resource_exists::<Show>.and_then(not(in_state(Screen::Show)));
    app.add_systems(Update, open_in_the_drill_ground.run_if(resource_exists::<Show>).in_set(UiSystems::Obey))
        .add_systems(Update, make_room.in_set(UiSystems::Keep))
        .add_systems(EguiPrimaryContextPass, offer_the_way_back.run_if(is_away).in_set(UiSystems::Screen));
    // Any screen but a battle's, its lab's and the Drill ground is the end of the excursion.
    for screen in [
        Screen::Club,
        Screen::Title,
        Screen::Picker,
        Screen::Briefing,
        Screen::Editor,
        Screen::Online,
        Screen::Campaign,
    ] {
        app.add_systems(OnEnter(screen), leave_the_show.run_if(resource_exists::<Show>));
    }
}

fn leave_the_show(mut commands: Commands, host: Host, mut window: Single<&mut Window>) {
    commands.remove_resource::<Show>();
    host.platform.bookmark(None);
    host.platform.fill_screen(&mut window, false);
}

fn make_room(show: Option<Res<Show>>, screen: Res<State<Screen>>, mut headroom: ResMut<Headroom>) {
    headroom.0 = if show.is_some() && **screen != Screen::Show { theme::TOUCH } else { 0.0 };
}

fn open_in_the_drill_ground(
    mut intents: MessageReader<Intent>,
    mut commands: Commands,
    mut screen: ResMut<NextState<Screen>>,
    show: Res<Show>,
    library: Res<Library>,
    mut seeds: ResMut<Seeds>,
    drill: Option<ResMut<Drill>>,
) {
    if intents.read().any(|intent| matches!(intent, Intent::Direct(Prompt::Drill)))
        && let Some(duel) = duel_in(&show)
    {
        match drill {
            Some(mut drill) => drill.duel = duel,
            None => commands.insert_resource(Drill::on(library.0, duel, seeds.draw())),
        }
        screen.set(Screen::Drill);
    }
}

/// The two units of the latest charge, at its angle; or else the two enemies that start closest. Both are as mustered.
fn duel_in(show: &Show) -> Option<Duel> {
    let game = show.rehearsal.take_over(show.place)?;
    let level = game.level();
    let charge = game.steps().iter().enumerate().rev().find_map(|(index, step)| match step.order {
        Order::Charge { unit, target } => Some((index, [level.origin(unit)?, level.origin(target)?])),
        _ => None,
    });
    let (steps, pair) = charge.or_else(|| Some((0, closest_enemies(level)?)))?;
    let start = Scene::new(&game, steps)?;
    let attacker = start.pose(pair[0].id)?;
    let defender = start.pose(pair[1].id)?;
    let angle = defender.ahead().angle_to(attacker.at - defender.at).abs().to_degrees();
    let parties = pair.map(|unit| Party {
        recruit: 0,
        abreast: level.book.rulebook().single_creatures.then_some(1),
        name: unit.name.clone(),
        keys: unit.keys.clone(),
        stance: unit.stance,
    });
    Some(Duel { parties, angle: (angle / 5.0).round() as i32 * 5, ..Duel::of(level.book) })
}

/// One that holds its ground comes second, to defend.
fn closest_enemies(level: &Level) -> Option<[&Muster; 2]> {
    let [first, second] = level.sides.each_ref().map(|side| level.units.iter().filter(|unit| unit.side == side.id));
    let pairs = first.flat_map(|unit| second.clone().map(move |enemy| [unit, enemy]));
    let mut pair = pairs.min_by_key(|[unit, enemy]| unit.at.distance(enemy.at))?;
    pair.sort_by_key(|unit| unit.stance == Stance::Hold);
    Some(pair)
}

fn offer_the_way_back(mut canvas: Canvas) {
    canvas.draw("way back", |ui, intents| {
        let is_asked = [Key::PageUp, Key::PageDown].into_iter().any(|key| key_pressed(ui, key));
        let strip = ui.max_rect().with_min_y(0.0).with_max_y(theme::TOUCH);
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(strip));
        ui.set_clip_rect(strip);
        ui.painter().rect_filled(strip, 0, theme::RAISED);
        let label =
            if input::uses_touch(ui.ctx()) { "‹ Back to the lesson" } else { "‹ Back to the lesson (Page Up)" };
        let is_pressed = button(label).named("Back to the lesson").width(strip.width()).pressed(ui);
        if is_asked || is_pressed {
            intents.push(Intent::Go(Screen::Show));
        }
    });
}
