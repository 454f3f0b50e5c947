//! The battle's menu, and the list of controls.

use bevy_egui::egui::{self, Ui};

use super::{Dialog, retreat};
use crate::lab::Study;
use crate::ui::campaign::{Bidding, Campaigning, Episode};
use crate::ui::widgets::{self, button};
use crate::ui::{Command, Intent, Intents, Play, Screen, input, theme};

const CONTROLS: [(&str, &str); 19] = [
    ("Move", "Drag a unit, or press M and pick its place. Shift keeps its facing."),
    ("Turn", "Drag the round handle ahead of it, before or after it moves. Q and E turn it 15°."),
    ("Charge or shoot", "Select a unit, point at an enemy for the odds, and click."),
    ("Move several", "Drag a box round them, Shift-click each, or press Whole line (L); then drag one."),
    (
        "A command",
        "Pick it in the panel, or by its digit; 0 is the whole army. A advances it, Q and E wheel it, L forms line and K column.",
    ),
    ("A long march", "W, then the spot. They go on each turn, and halt to ask when an enemy is near."),
    ("Stretch a line", "Where spacing counts, drag the knob at either end of a selected line."),
    ("On squares", "Click a lit square to move and a foe to attack. Drag the wall by its handle."),
    ("Hint", "I shows the order that Hard would give, and why. Enter gives it."),
    (
        "The cursor",
        "The arrows move it, and with Shift jump from unit to unit. Space clicks. G takes hold, to drag, and lets go.",
    ),
    (
        "Any button",
        "Tab and Shift+Tab go to it, and Enter presses it. Esc goes back to the table. Page Up and Page Down scroll.",
    ),
    ("Order of battle", "U turns between it and the dice."),
    ("Next unit", "N."),
    ("End the phase", "Enter."),
    ("Undo and redo", "Ctrl+Z, and Ctrl+Y or Ctrl+Shift+Z, back to the last die or ruling."),
    ("Pan", "Drag with the right or middle button, or push the cursor against the edge."),
    ("Zoom", "The wheel, or + and −. F shows the whole table."),
    ("Skip an animation", "Click the table, or press Enter."),
    ("Look back", "Click a line under Dice. In a replay, the arrow keys step."),
];

const TOUCH_CONTROLS: [(&str, &str); 12] = [
    ("Move", "Drag a unit. Or tap it, tap the ground, and tap the ghost."),
    ("Turn", "Drag the round handle ahead of it, before or after it moves."),
    ("Charge or shoot", "Select a unit, tap an enemy for the odds, and tap it again."),
    ("Move several", "Select one, press Whole line, and drag any of them."),
    ("A command", "Tap it in the panel, and then Advance, a wheel, Line or Column."),
    ("A long march", "March to, the spot, and Confirm. They go on each turn, and halt to ask when an enemy is near."),
    ("Stretch a line", "Where spacing counts, drag the knob at either end of a selected line."),
    ("On squares", "Tap a lit square twice to move, and a foe twice to attack. Drag the wall by its handle."),
    ("Hint", "It shows the order that Hard would give, and why. Confirm gives it."),
    ("Pan and zoom", "Drag the ground, and pinch. All shows the whole table."),
    ("Skip an animation", "Tap the table."),
    ("Look back", "Tap a line under Dice."),
];

/// What a battle online has no use for.
const AT_ONE_SCREEN: [&str; 5] = ["Share", "Edit this level", "Players", "Take it to the lab", "Real dice"];

pub fn menu_ui(ui: &mut Ui, play: &Play, campaign: Option<&Campaigning>, steps_shown: usize, intents: &mut Intents) {
    let study = || {
        let moment = Some(play.game().state_after(steps_shown)).filter(|it| steps_shown > 0 && it.winner.is_none());
        vec![Intent::Study(Study { level: play.game().level().clone(), moment })]
    };
    let items: [(&str, &dyn Fn() -> Vec<Intent>); 16] = [
        ("Save", &|| vec![Intent::Open(Dialog::save(play.game()))]),
        ("Share", &|| vec![Intent::Open(Dialog::share(play))]),
        ("Rules", &|| vec![Intent::Open(Dialog::Rules(None))]),
        ("Edit this level", &|| vec![Intent::Edit(play.game().level().clone(), None)]),
        ("Players", &|| vec![Intent::Open(Dialog::Players)]),
        ("Take it to the lab", &study),
        ("Briefing", &|| vec![Intent::Open(Dialog::Briefing)]),
        ("Replay it all", &|| vec![Intent::CloseDialog, Command::Review(0).into()]),
        ("Real dice", &|| vec![Intent::Open(Dialog::RealDice)]),
        ("Umpire", &|| vec![Intent::CloseDialog, Command::Umpire(true).into()]),
        ("Print", &|| vec![Intent::Open(Dialog::print(play.game()))]),
        ("Save as a lesson", &|| vec![Intent::Open(Dialog::lesson(play))]),
        ("Controls", &|| vec![Intent::Open(Dialog::Controls)]),
        ("Key to the table", &|| vec![Intent::Open(Dialog::Legend)]),
        ("Saved battles", &|| vec![Intent::Open(Dialog::load())]),
        ("Settings", &|| vec![Intent::Open(Dialog::Settings)]),
    ];
    let online: [(&str, &dyn Fn() -> Vec<Intent>); 2] =
        [("Seats", &|| vec![Intent::Open(Dialog::Seats(None))]), ("My battles", &|| vec![Intent::Go(Screen::Online)])];
    let is_offered = |label| match &play.online {
        Some(visit) if label == "Umpire" => visit.guest.company.is_host,
        Some(_) => !AT_ONE_SCREEN.contains(&label),
        None => true,
    };
    let items = online.into_iter().filter(|_| play.online.is_some()).chain(items);
    let half = widgets::share(ui, 2);
    ui.horizontal_wrapped(|ui| {
        for (label, chosen) in items.filter(|&(label, _)| is_offered(label)) {
            if button(label).width(half).pressed(ui) {
                intents.extend(chosen());
            }
        }
    });
    ui.horizontal(|ui| {
        if button("Sound the retreat").width(half).enabled(play.may_retreat()).pressed(ui) {
            intents.push(Intent::Open(Dialog::Retreat(retreat::consequences(play, campaign))));
        }
        intents.extend(button("Title screen").width(half).pressed(ui).then_some(Intent::Go(Screen::Title)));
    });
    if play.is_of_a_campaign() && button("To the campaign map").width(ui.available_width()).pressed(ui) {
        intents.push(Bidding::Return.into());
    }
    ui.label(theme::muted(match play.online {
        None if play.episode == Some(Episode::Past) => {
            "This is one of the campaign's past battles. Nothing here changes it."
        }
        Some(_) => "The server keeps the battle. It is under My battles, in Play online.",
        None => "The battle is saved after each of your orders; Continue brings it back.",
    }));
}

pub fn controls_ui(ui: &mut Ui) {
    let controls = if input::uses_touch(ui.ctx()) { &TOUCH_CONTROLS[..] } else { &CONTROLS };
    for &(action, how) in controls {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(if widgets::is_narrow(ui) { 90.0 } else { 140.0 });
                ui.label(theme::bold(action).color(theme::GOLD));
            });
            ui.add(egui::Label::new(how).wrap());
        });
    }
}
