//! Leaving a lesson for a live battle or the Drill ground, and coming back to it.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Key, vec2};

use super::{Direction, Show};
use crate::battle::{Level, Muster, Order, Stance};
use crate::lab::{Duel, Party};
use crate::ui::canvas::Canvas;
use crate::ui::drill::Drill;
use crate::ui::host::Host;
use crate::ui::widgets::{button, key_pressed};
use crate::ui::{Intent, Library, Screen, UiSystems};
use crate::view::Scene;

pub(super) fn plugin(app: &mut App) {
    let is_away = resource_exists::<Show>.and_then(not(in_state(Screen::Show)));
    app.add_systems(Update, open_in_the_drill_ground.run_if(resource_exists::<Show>).in_set(UiSystems::Obey))
        .add_systems(EguiPrimaryContextPass, offer_the_way_back.run_if(is_away).in_set(UiSystems::Dialog))
        .add_systems(OnEnter(Screen::Club), leave_the_show)
        .add_systems(OnEnter(Screen::Title), leave_the_show.run_if(resource_exists::<Show>));
}

fn leave_the_show(mut commands: Commands, mut host: Host) {
    commands.remove_resource::<Show>();
    host.bookmark(None);
    host.fill_screen(false);
}

fn open_in_the_drill_ground(
    mut intents: MessageReader<Intent>,
    mut commands: Commands,
    mut screen: ResMut<NextState<Screen>>,
    show: Res<Show>,
    library: Res<Library>,
) {
    if intents.read().any(|intent| matches!(intent, Intent::Direct(Direction::Drill)))
        && let Some((mut drill, duel)) = Drill::new(library.0).zip(duel_in(&show))
    {
        drill.duel = duel;
        commands.insert_resource(drill);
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
    let (attacker, defender) = (start.pose(pair[0].id)?, start.pose(pair[1].id)?);
    let angle = defender.ahead().angle_to(attacker.at - defender.at).abs().to_degrees();
    let parties = pair.map(|unit| Party {
        recruit: 0,
        abreast: level.book.rulebook().square.map(|_| 1),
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
        let is_asked = [Key::PageUp, Key::PageDown, Key::Backspace].into_iter().any(|key| key_pressed(ui, key));
        let area = egui::Area::new("way back".into()).anchor(Align2::CENTER_BOTTOM, vec2(0.0, -8.0));
        let pressed = area.show(ui.ctx(), |ui| {
            button("Both sides are yours · Page Up returns to the lesson").named("Back to the lesson").pressed(ui)
        });
        intents.extend((is_asked || pressed.inner).then_some(Intent::Go(Screen::Show)));
    });
}
