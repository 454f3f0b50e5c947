//! The keyboard alone.

use bevy_egui::egui::{Key, Modifiers, Pos2};
use rayon::prelude::*;
use serried::battle::Order;
use serried::ui::editor::Editor;
use serried::ui::{Launch, Screen};

use super::rig::*;
use crate::harness::*;
use crate::{battle_lines, shield_wall};

impl Rig {
    /// Tabs until the ring is round a widget, and presses Enter.
    #[track_caller]
    fn tab_to(&mut self, name: &str) {
        for _ in 0..80 {
            self.key(Key::Tab);
            if self.mark("focus").zip(self.mark(name)).is_some_and(|(ring, widget)| ring.distance(widget) < 2.0) {
                return self.key(Key::Enter);
            }
        }
        panic!("Tab never came to {name:?}");
    }

    fn arrow_to(&mut self, goal: Pos2) {
        if self.mark("cursor").is_none() {
            self.key(Key::ArrowUp);
        }
        let way = (goal - self.find("cursor")) / 10.0;
        for (presses, less, more) in [(way.x, Key::ArrowLeft, Key::ArrowRight), (way.y, Key::ArrowUp, Key::ArrowDown)] {
            for _ in 0..presses.abs().round() as usize {
                self.key(if presses < 0.0 { less } else { more });
            }
        }
    }
}

#[test]
fn tab_and_enter_reach_every_screen_and_come_back() {
    let ways = [
        (&["First battle"][..], Screen::Briefing, "Back"),
        (&["Play"], Screen::Picker, "Back"),
        (&["Quick battle"], Screen::Quick, "Back"),
        (&["Club night"], Screen::Club, "Back"),
        (&["Drill ground"], Screen::Drill, "Back"),
        (&["Lab"], Screen::Lab, "Back"),
        (&["Editor"], Screen::Editor, "Back"),
    ];
    ways.par_iter().for_each(|&(way_in, screen, way_out)| {
        let mut rig = Rig::title();
        for name in way_in {
            rig.tab_to(name);
        }
        assert_eq!(rig.screen(), screen);
        rig.tab_to(way_out);
        assert_eq!(rig.screen(), Screen::Title, "from {screen:?}");
    });
}

#[test]
fn a_show_is_begun_stepped_and_ended_by_keys() {
    let mut rig = Rig::open(Launch::Club, DESKTOP, fresh_memory(), 1);
    rig.tab_to("The Pike Wall");
    assert_eq!(rig.screen(), Screen::Show);
    for key in [Key::Space, Key::Escape, Key::Q] {
        rig.key(key);
    }
    assert_eq!(rig.screen(), Screen::Club);
}

#[test]
fn the_focus_scrolls_to_what_is_out_of_sight_and_stays_in_a_dialog() {
    let mut rig = Rig::open(launch_level("first-battle", "human,human", 1), [1024.0, 560.0], fresh_memory(), 1);
    rig.tab_to("Menu");
    rig.tab_to("Settings");
    assert_eq!((rig.dialog(), rig.mark("Back up everything")), (Some("settings"), None));
    rig.tab_to("Back up everything");
    assert!(rig.handed_out().contains("settings.json"));
}

#[test]
fn the_cursor_selects_moves_and_charges() {
    let mut rig = Rig::at(table(&["r swordsmen 10 5 0", "r2 cavalry 25 12 0", "b infantry 25 20 180"]));
    rig.key(Key::N);
    rig.key(Key::M);
    rig.arrow_to(rig.spot(10.0, 9.0));
    // While the cursor leads a ghost, Enter gives that order and does not end the phase.
    rig.key(Key::Enter);
    assert!(
        matches!(rig.orders()[..], [Order::Begin, Order::Move(march)] if (8500..9500).contains(&march.to.y)),
        "{:?}",
        rig.orders()
    );
    rig.chord(Modifiers::SHIFT, Key::ArrowRight);
    rig.key(Key::Space);
    assert_eq!(rig.hand().selected, ["r2".into()]);
    rig.chord(Modifiers::SHIFT, Key::ArrowUp);
    assert!(rig.writing().contains("Charge B in the front"));
    rig.key(Key::Space);
    assert_eq!(rig.orders().last(), Some(&charge("r2", "b")));
}

#[test]
fn g_drags_a_lines_end_and_escape_abandons_the_drag() {
    for (ending, orders) in [(Key::G, 2), (Key::Enter, 2), (Key::Escape, 1)] {
        let mut rig =
            Rig::at(battle_lines::field(&["r human 200 100 0 figures=10; ranks=1", "b orc 200 300 180 figures=6"]));
        rig.key(Key::N);
        let end = rig.find("right end");
        rig.arrow_to(end);
        rig.key(Key::G);
        for key in [Key::ArrowRight, Key::ArrowRight, Key::ArrowRight, ending] {
            rig.key(key);
        }
        assert_eq!(rig.orders().len(), orders, "{ending:?}: {:?}", rig.orders());
        assert!(!rig.orders().contains(&Order::EndPhase));
    }
}

#[test]
fn the_cursor_plays_on_squares() {
    let mut t = shield_wall::skirmish(&["r guard 5 5", "b orc 5 8"]);
    t.turn_of("r");
    let mut rig = Rig::at(t);
    rig.arrow_to(rig.spot(27.5, 37.5));
    rig.key(Key::Space);
    assert_eq!(rig.key_of("r", "at"), serde_json::json!([27.5, 37.5]));
    rig.chord(Modifiers::SHIFT, Key::ArrowUp);
    rig.key(Key::Space);
    assert_eq!(rig.orders().last().and_then(Order::target), Some("b".into()));
}

#[test]
fn a_formation_is_changed_by_keys() {
    let mut rig = Rig::level("under-the-shields", "human,idle");
    while rig.hand().selected != ["second".into()] {
        rig.key(Key::N);
    }
    rig.key(Key::O);
    rig.tab_to("Tortoise");
    rig.key(Key::Enter);
    assert!(rig.orders().last().unwrap().is_drill(), "{:?}", rig.orders());
}

#[test]
fn a_divisions_stands_are_swapped_by_keys() {
    let mut rig = Rig::level("massed-divisions", "human,idle");
    let is_deploying = rig.mark("End deployment").is_some();
    rig.key(Key::N);
    rig.tab_to("Front stand 1");
    rig.tab_to("Rear stand 1");
    assert!(is_deploying && rig.orders().last().unwrap().kind().name() == "arrange", "{:?}", rig.orders());
}

#[test]
fn the_editor_draws_by_keys() {
    let mut rig = Rig::open(Launch::Editor(None), DESKTOP, fresh_memory(), 1);
    rig.tab_to("Ground");
    rig.tab_to("Hill");
    for (x, y) in [(14.0, 12.0), (20.0, 12.0), (17.0, 17.0)] {
        rig.arrow_to(rig.spot(x, y));
        rig.key(Key::Space);
    }
    rig.key(Key::Enter);
    assert_eq!(rig.get::<Editor>().blueprint.level().table.features.len(), 1);
}

#[test]
fn space_on_open_ground_plans_the_selected_units_move_so_that_enter_does_not_end_the_turn() {
    let mut rig = Rig::at(table(&["r swordsmen 10 5 0", "r2 cavalry 25 5 0", "b infantry 25 30 180"]));
    rig.key(Key::N);
    rig.arrow_to(rig.spot(10.0, 10.0));
    rig.key(Key::Space);
    rig.key(Key::Enter);
    assert!(matches!(rig.orders().last(), Some(Order::Move(_))), "{:?}", rig.orders());
    rig.key(Key::F1);
    assert_eq!(rig.dialog(), Some("controls"));
}
