//! The battle screen's panels and handling, with no window.

use bevy_egui::egui::{self, Ui};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use serried::battle::{Order, UnitId};
use serried::table::Point;
use serried::ui::battle::steering::{line_of, steer};
use serried::ui::battle::{Hand, Plan, footer_ui, log::tray_ui, orders::orders_ui, picker::picker_ui};
use serried::ui::dialogs::Dialog;
use serried::ui::drill::{Drill, Request, answers_ui, setup_ui};
use serried::ui::{Command, Intent, Intents, Pace, Play, theme};
use serried::view::Scene;

use crate::formations::{PHALANX, PIKES, duel};
use crate::harness::*;

/// The battle screen's state, driven as its systems drive it.
struct Desk {
    play: Play,
    scene: Scene,
    hand: Hand,
    /// What was asked of anything but the battle.
    elsewhere: Intents,
    has_fonts: bool,
}

impl Desk {
    fn settle(&mut self) {
        while self.play.step(&mut self.scene).unwrap() {
            self.scene.skip();
        }
    }

    fn obey(&mut self, command: Command) {
        self.play.obey(&command, &mut self.scene).unwrap();
        self.settle();
    }

    fn draw(&mut self, ui: &mut Ui) {
        if !std::mem::replace(&mut self.has_fonts, true) {
            return theme::install(ui.ctx());
        }
        let mut intents = Intents::new();
        self.hand.keep_up(&mut self.play, &self.scene);
        self.hand.sharpen_odds(&mut self.play, Pace::default());
        footer_ui(ui, &self.play, &self.scene, &mut self.hand, &mut intents);
        if self.hand.picker.is_some() {
            picker_ui(ui, self.play.field(), &self.scene, &mut self.hand, &mut intents);
        } else {
            orders_ui(ui, &self.play, &self.scene, &mut self.hand, &mut intents);
            tray_ui(ui, self.play.game(), self.scene.events_seen, &mut intents);
        }
        for intent in intents {
            if let Intent::Play(command) = intent { self.obey(command) } else { self.elsewhere.push(intent) }
        }
    }
}

fn desk(Table(game): Table, selected: &str) -> Harness<'static, Desk> {
    let scene = Scene::new(&game, game.steps().len()).unwrap();
    let desk = Desk {
        play: Play::new(game, "human,idle".parse().unwrap()),
        scene,
        hand: Hand::default(),
        elsewhere: vec![],
        has_fonts: false,
    };
    let mut harness = Harness::builder()
        .with_size(egui::vec2(330.0, 900.0))
        .build_ui_state(|ui, desk: &mut Desk| desk.draw(ui), desk);
    harness.run_steps(2);
    harness.state_mut().hand.select([selected.into()]);
    harness.run_steps(2);
    harness
}

fn press(harness: &mut Harness<Desk>, label: &str) {
    harness.get_by_label(label).click();
    harness.run_steps(3);
}

#[test]
fn an_order_that_is_not_allowed_is_greyed_and_says_why() {
    let mut harness = desk(table(&["r infantry 18 10 0", "b infantry 18 16 180"]), "r");
    assert!(harness.get_by_label("Charge").accesskit_node().is_disabled());
    assert!(harness.query_by_label("R may not charge while it has ammunition.").is_some());
    assert!(harness.query_by_label("Reload").is_none());
    press(&mut harness, "Shoot before you charge ›");
    assert!(
        matches!(harness.state().elsewhere[..], [Intent::Open(Dialog::Rules(Some(rule)))] if rule.text() == "shot.loaded")
    );
}

#[test]
fn a_charge_is_confirmed_undone_redone_and_its_dice_explained() {
    let mut harness = desk(table(&["r cavalry 18 10 0", "b infantry 18 18 180", "r2 cavalry 4 2 0"]), "r");
    let is_engaged = |harness: &Harness<Desk>| harness.state().play.field().pieces[0].engaged;
    for (label, engaged) in [("Charge", false), ("Confirm", true), ("Undo", false), ("Redo", true)] {
        press(&mut harness, label);
        assert_eq!(is_engaged(&harness), engaged, "after {label}");
    }
    harness.state_mut().play.referee.previews().script_dice(&[4, 1]);
    press(&mut harness, "End moves");
    assert!(harness.query_by_label("4, +2 in melee, halved by pikes = 3 hits").is_some());
}

#[test]
fn ending_the_shooting_with_a_shot_unused_asks_first() {
    let mut harness = desk(table(&["r infantry 18 10 0", "b infantry 18 18 180"]).shooting(), "r");
    press(&mut harness, "End shooting");
    assert!(matches!(&harness.state().elsewhere[..], [Intent::Open(Dialog::HoldFire(names))] if names == &["R"]));
    assert_eq!(harness.state().play.field().clock().phase.text(), "shoot");
}

#[test]
fn a_phase_with_nothing_to_decide_passes_and_undo_passes_back_over_it() {
    let mut harness = desk(table(&["r infantry 18 3 0", "b infantry 18 33 180"]), "r");
    let turn = |harness: &Harness<Desk>| harness.state().play.field().clock().turn;
    press(&mut harness, "End moves");
    assert_eq!(turn(&harness), 2);
    press(&mut harness, "Undo");
    assert_eq!((turn(&harness), harness.state().play.game().steps().len()), (1, 1));
}

#[test]
fn a_replay_steps_through_the_battle_without_changing_it() {
    let mut t = table(&["r infantry 18 3 0", "b infantry 18 33 180"]);
    t.give(march("r", 18.0, 8.0));
    let mut harness = desk(t, "r");
    let shown_y = |harness: &Harness<Desk>| harness.state().scene.pose("r".into()).unwrap().at.y;
    harness.state_mut().obey(Command::Review(0));
    harness.state_mut().obey(Command::Order(Order::EndPhase));
    harness.run_steps(2);
    assert_eq!(shown_y(&harness), 3.0);
    press(&mut harness, "Forward");
    harness.state_mut().scene.skip();
    assert_eq!(shown_y(&harness), 8.0);
    press(&mut harness, "Back");
    assert_eq!(shown_y(&harness), 3.0);
    press(&mut harness, "Back to the battle");
    assert_eq!((shown_y(&harness), harness.state().play.game().steps().len()), (8.0, 2));
}

#[test]
fn a_drag_stops_at_its_limit_or_at_the_last_legal_spot_and_snaps_to_a_flank() {
    let t = table_with(
        &["r infantry 10 5 0", "r2 infantry 18 8 10", "b infantry 30 33 180"],
        &area("woods", [0.0, 0.0, 5.0, 20.0]),
    );
    let drag = |x, y| steer(t.0.battle().field(), &["r".into()], Point::from_units(x, y), false);
    assert_eq!((drag(10.0, 30.0).marches[0].to, drag(10.0, 30.0).obstacle), (Point::from_units(10.0, 11.0), None));
    let into_woods = drag(2.0, 5.0);
    assert_eq!(
        (into_woods.marches[0].to, into_woods.obstacle.unwrap().rule.text()),
        (Point::from_units(6.0, 5.0), "shot.woods")
    );

    let t = table(&["r infantry 14 4 0", "r2 infantry 18 9 0", "b infantry 30 33 180"]);
    let snapped = steer(t.0.battle().field(), &["r".into()], Point::from_units(13.7, 9.3), false);
    assert_eq!(snapped.order(), Some(march_facing("r", 14.0, 9.0, 0)));
}

#[test]
fn a_drag_takes_a_road_as_far_as_it_goes_and_slides_along_a_neighbour() {
    let t = table_with(
        &["r infantry 10 5 0", "r2 infantry 24 5 0", "r3 infantry 28 5 0", "b infantry 30 33 180"],
        &path("road", [10.0, 0.0, 10.0, 15.0], 2.0),
    );
    let drag = |unit: &str, x, y| steer(t.0.battle().field(), &[unit.into()], Point::from_units(x, y), false);
    assert_eq!(drag("r", 10.0, 30.0).marches[0].to, Point::from_units(10.0, 14.0));
    let slid = drag("r2", 25.5, 10.0);
    assert_eq!(
        (slid.marches[0].to, slid.obstacle.unwrap().rule.text()),
        (Point::from_units(24.0, 10.0), "table.blocked")
    );
}

#[test]
fn a_line_is_dragged_together_at_its_slowest_pace() {
    let t = table(&["r1 cavalry 10 5 0", "r2 infantry 15 5 0", "r3 infantry 30 5 0", "b infantry 30 33 180"]);
    let line = line_of(t.0.battle().field(), "r1".into());
    assert_eq!(line, ["r1", "r2"].map(UnitId::from));
    let course = steer(t.0.battle().field(), &line, Point::from_units(10.0, 30.0), false);
    assert_eq!(
        course.marches.iter().map(|march| march.to).collect::<Vec<_>>(),
        [Point::from_units(10.0, 11.0), Point::from_units(15.0, 11.0)]
    );
}

#[test]
fn the_picker_shows_each_formations_figures_says_why_not_and_gives_the_order() {
    let mut harness = desk(duel("figures=20; ranks=4; shield='body'", "figures=1"), "r");
    press(&mut harness, "Formation");
    for text in ["R needs pikes for a pike wall.", "15 × 12 ft · pace 42 · takes its move", "60% to form"] {
        assert!(harness.query_by_label(text).is_some(), "{text}");
    }
    press(&mut harness, "Ranks less");
    harness.get_by_role_and_label(egui::accesskit::Role::Button, "Phalanx").click();
    harness.run_steps(3);
    press(&mut harness, "Confirm");
    let keys = &harness.state().play.game().state().units[0].keys;
    assert_eq!((&keys["formation"], &keys["ranks"]), (&"phalanx".into(), &3.into()));
}

#[test]
fn odds_are_shown_at_once_and_sampled_over_later_frames() {
    let mut harness = desk(duel("figures=30; ranks=3", PIKES), "r");
    let trials = |harness: &Harness<Desk>| match &harness.state().hand.plan {
        Some(Plan::Attack(_, Ok(odds))) => odds.sample.trials,
        _ => panic!("there is no attack in view"),
    };
    press(&mut harness, "Charge");
    assert!(trials(&harness) > 0);
    while trials(&harness) < 1000 {
        harness.step();
    }
    assert_eq!((trials(&harness), harness.state().play.game().steps().len()), (1000, 1));
}

#[test]
fn a_handful_is_one_line_that_opens_to_each_die() {
    let mut t = duel("figures=3; missile='light-crossbow'", "figures=3").shooting();
    t.dice(&[9, 10, 4, 20, 2]).give(shoot("r", "b"));
    let mut harness = desk(t, "r");
    assert!(harness.query_all_by_label("R shoot B: 2 hits, 0 down").next().is_some());
    assert!(harness.query_by_label("Man 1 needs 10: misses").is_none());
    press(&mut harness, "Each die");
    assert!(harness.query_by_label("Man 1 needs 10: misses").is_some());
}

#[test]
fn fighting_on_passes_the_turns_until_something_changes() {
    let steady = format!("{PHALANX}; morale=30");
    let units = [
        format!("r 200 200 0 {steady}; figures=32; ranks=2"),
        format!("b 200 240 180 {steady}; figures=50; ranks=5"),
        "r2 20 20 0 figures=1".to_owned(),
    ];
    let mut t = crate::formations::field(&units.each_ref().map(String::as_str));
    t.give(charge("r", "b"));
    t.ones_after(&[]);
    let mut harness = desk(t, "nobody");
    press(&mut harness, "Fight on until something changes");
    let play = &harness.state().play;
    assert_eq!((play.field().clock().turn, play.awaits_order()), (6, true), "the ends curl round in turn 5");
}

#[test]
fn the_drill_ground_compares_a_change_of_armour_and_explains_an_impossible_one() {
    let mut drill = Drill::new(serried::books::SHELF, 1).unwrap();
    let mut scene = Scene::new(&duel("figures=1", "figures=1").0, 0).unwrap();
    drill.obey(Request::Arrange(drill.duel.clone()), &mut scene);
    let draw = |ui: &mut Ui, (drill, scene, has_fonts): &mut (Drill, Scene, bool)| {
        if !std::mem::replace(has_fonts, true) {
            return theme::install(ui.ctx());
        }
        let mut requests = Vec::new();
        let mut intents = Intents::new();
        ui.columns(2, |columns| {
            setup_ui(&mut columns[0], drill, &mut requests, &mut intents);
            answers_ui(&mut columns[1], drill, scene, &mut requests, &mut intents);
        });
        for request in requests {
            drill.obey(request, scene);
        }
        while drill.work(scene, true, Pace::default()) {}
    };
    let mut harness =
        Harness::builder().with_size(egui::vec2(700.0, 900.0)).build_ui_state(draw, (drill, scene, false));
    harness.run_steps(2);
    for label in ["× 1,000", "Armour more", "Armour more", "× 1,000", "Fight"] {
        harness.get_by_label(label).click();
        harness.run_steps(3);
    }
    let (drill, scene, _) = harness.state();
    let [plate, chain] = &drill.findings[..] else { panic!("there should be two findings") };
    assert_eq!((plate.title.as_str(), plate.tally.battles), ("Swordsmen: armour plate", 1000));
    assert!(plate.tally.wins[0] > 3 * chain.tally.wins[0] && scene.state.winner.is_some());

    harness.get_by_label("Formation less").click();
    harness.run_steps(3);
    assert!(harness.get_by_label("Fight").accesskit_node().is_disabled());
}

#[test]
fn a_hint_says_why_and_is_given_by_confirming_it() {
    let mut harness = desk(table(&["r cavalry 18 10 0", "b reiters 18 18 90"]), "r");
    harness.state_mut().obey(Command::Advise);
    harness.run_steps(3);
    assert!(harness.query_by_label_contains("R: charge B in the").is_some());
    assert_eq!(harness.state().play.game().steps().len(), 1);
    press(&mut harness, "Confirm");
    assert_eq!(harness.state().play.game().steps()[1].order, charge("r", "b"));
}

#[test]
fn a_side_passes_to_the_computer_in_the_middle_of_a_battle() {
    let mut harness = desk(table(&["r cavalry 18 10 0", "b reiters 18 30 180"]), "r");
    harness.state_mut().obey(Command::Order(march("r", 18.0, 15.0)));
    harness.state_mut().obey(Command::Seat("easy,idle".parse().unwrap()));
    assert!(harness.state().play.game().state().winner.is_some());
    assert!(harness.state().play.record().contains(r#""players": ["easy","idle"]"#));
}

#[test]
fn a_lines_spacing_and_ranks_are_pencilled_together_and_then_confirmed() {
    let mut harness = desk(crate::battle_lines::facing("human figures=12", "orc figures=6"), "r");
    for label in ["Closest", "Ranks more"] {
        press(&mut harness, label);
    }
    assert_eq!(harness.state().play.game().steps().len(), 1);
    press(&mut harness, "Confirm");
    assert_eq!(harness.state().play.game().steps()[1].order, crate::battle_lines::space("r", 3.0, Some(2)));
}

#[test]
fn two_stands_are_swapped_by_tapping_them_and_the_activation_dice_count_down() {
    let mut harness = desk(crate::divisions::deploying(), "r");
    for label in ["Front stand 2", "Rear stand 3"] {
        press(&mut harness, label);
    }
    assert_eq!(crate::divisions::ranks(harness.state().play.game().state(), "r"), "mhm/hhm");

    let mut harness = desk(crate::divisions::field(&["r foot 30 5 0", "b foot 30 30 180"]), "r");
    press(&mut harness, "Exchange");
    assert!(harness.query_by_label("Divisions: 3 of 4 left").is_some());
}
