//! Orders given on the table and in the panel, in every book.

use bevy_egui::egui::{Key, TouchPhase, vec2};
use serde_json::json;
use serried::battle::{Choice, Order};
use serried::books::battle_lines::orders::{End, LineOrder};
use serried::ui::Projector;
use serried::ui::battle::Armed;
use serried::view::Lens;

use super::rig::*;
use crate::harness::*;
use crate::shield_wall::{self, attack, formed, loose, with_line};
use crate::{battle_lines, divisions, formations};
use serried::books::shield_wall::orders::WallOrder;

/// In each book, `r` with room to move north by the length given.
fn every_book() -> [(Table, f64); 5] {
    [
        (table(&["r cavalry 18 10 0", "b infantry 18 30 180"]), 6.0),
        (formations::field(&["r 200 100 0 figures=40; ranks=4", "b 200 300 180 figures=10"]), 35.0),
        (battle_lines::field(&["r human 200 100 0 figures=30; ranks=3", "b orc 200 300 180 figures=6"]), 35.0),
        (divisions::field(&["r foot 30 5 0", "b foot 30 30 180"]), 4.0),
        (loose(&["r fighter 10 3", "b orc 20 14"]), 15.0),
    ]
}

/// Picks `r` up and carries it north. Returns where the pointer is.
fn lift(rig: &mut Rig, length: f64) -> bevy_egui::egui::Pos2 {
    let from = rig.find("r");
    let to = from - vec2(0.0, length as f32 * rig.get::<Lens>().scale());
    rig.carry(from, to);
    to
}

#[test]
fn a_drag_moves_a_unit_by_mouse_and_by_touch_in_every_book() {
    for uses_touch in [false, true] {
        for (table, length) in every_book() {
            let north = table.place("r").1 + length;
            let mut rig = Rig::at(table);
            rig.uses_touch = uses_touch;
            rig.advance("r", length);
            assert!(
                (rig.key_of("r", "at")[1].as_f64().unwrap() - north).abs() < 0.05 * length,
                "{}",
                rig.game().level().book.rulebook().id
            );
        }
    }
}

#[test]
fn a_cancelled_touch_gives_no_order_then_or_at_the_next_tap_in_every_book() {
    for (table, length) in every_book() {
        let mut rig = Rig::at(table).by_touch();
        let before = rig.orders();
        let at = lift(&mut rig, length);
        rig.pointer(TouchPhase::Cancel, at);
        rig.settle();
        assert!(rig.hand().plan.is_none());
        rig.click(at);
        assert_eq!(rig.orders(), before);
    }
}

#[test]
fn a_pinch_that_starts_on_a_unit_only_zooms_in_every_book() {
    for (table, length) in every_book() {
        let mut rig = Rig::at(table).by_touch();
        let before = rig.orders();
        let scale = rig.get::<Lens>().scale();
        let at = lift(&mut rig, length);
        rig.second_finger(TouchPhase::Start, at + vec2(40.0, 0.0));
        for spread in [60.0, 90.0, 120.0] {
            rig.second_finger(TouchPhase::Move, at + vec2(spread, 0.0));
        }
        rig.second_finger(TouchPhase::End, at + vec2(120.0, 0.0));
        rig.pointer(TouchPhase::End, at);
        rig.settle();
        assert_eq!(rig.orders(), before);
        assert!(rig.hand().plan.is_none() && rig.get::<Lens>().scale() > 1.5 * scale);
    }
}

#[test]
fn escape_abandons_a_drag_in_every_book() {
    for (table, length) in every_book() {
        let mut rig = Rig::at(table);
        let before = rig.orders();
        let at = lift(&mut rig, length);
        rig.key(Key::Escape);
        rig.pointer(TouchPhase::End, at);
        rig.settle();
        assert_eq!((rig.orders(), rig.dialog()), (before, None));
    }
}

#[test]
fn a_slip_on_a_zoom_button_leaves_the_unit_under_it() {
    let text = book_text("pike-and-shot", [52, 36], "", &["r cavalry 2 2.5 0", "b infantry 18 30 180"], "");
    let mut rig = Rig::at(Table::of(&text));
    let button = rig.find("All");
    assert!(rig.find("r").distance(button) > 40.0, "on the whole table, the buttons keep off the troops");
    // Closer in, the table runs on under them.
    rig.app.world_mut().resource_mut::<Lens>().look_at(bevy::math::Vec2::new(26.0, 18.0), 40.0);
    rig.settle();
    let there = rig.get::<Lens>().under(button);
    let text = text.replace("at = [2, 2.5]", &format!("at = {}", serde_json::json!(there)));
    let mut rig = Rig::at(Table::of(&text));
    rig.app.world_mut().resource_mut::<Lens>().look_at(bevy::math::Vec2::new(26.0, 18.0), 40.0);
    rig.settle();
    let unit = rig.find("r");
    let on_both = unit.clamp(button - vec2(20.0, 20.0), button + vec2(20.0, 20.0));
    assert!(on_both.distance(unit) < 2.0 * rig.get::<Lens>().scale(), "the unit is under the button");
    rig.carry(on_both, on_both + vec2(90.0, -40.0));
    rig.pointer(TouchPhase::End, on_both + vec2(90.0, -40.0));
    rig.settle();
    assert_eq!(rig.orders(), [Order::Begin]);
}

#[test]
fn a_lines_end_handle_does_nothing_when_clicked_and_moves_only_its_own_end() {
    let mut rig =
        Rig::at(battle_lines::field(&["r human 200 100 0 figures=10; ranks=1", "b orc 200 300 180 figures=6"]));
    rig.press(&["r", "right end", "left end"]);
    assert_eq!(rig.orders(), [Order::Begin]);
    let to = rig.find("right end") + (rig.spot(290.0, 100.0) - rig.spot(230.0, 100.0));
    rig.drag("right end", to);
    assert!(matches!(rig.orders()[1].own(), Some(LineOrder::Space { anchor: Some(End::Left), .. })));
    assert_eq!(
        (rig.key_of("r", "frontage"), rig.key_of("r", "at")),
        (json!(120), json!([230, 100])),
        "its left is still at 170"
    );
}

fn two_divisions() -> Table {
    let zone = "deploy = [[0, 0], [60, 0], [60, 12], [0, 12]]";
    Table::of(&book_text("divisions", [60, 40], "", &["r foot 20 5 0", "r2 foot 40 5 0", "b foot 30 30 180"], zone))
}

#[test]
fn a_stand_picked_in_one_division_is_forgotten_in_the_next() {
    let mut rig = Rig::at(two_divisions());
    rig.press(&["r", "Front stand 1", "r2", "Rear stand 2"]);
    assert_eq!((rig.orders().len(), rig.hand().armed), (1, Some(Armed::Place(1, 1))));
    rig.press(&["Front stand 3"]);
    assert_eq!(divisions::ranks(rig.game().state(), "r2"), "mmh/hmh");
}

#[test]
fn a_mouse_drags_a_stand_and_a_finger_scrolls_over_it() {
    for (uses_touch, ranks) in [(false, "hmm/mhh"), (true, "mmm/hhh")] {
        let mut rig = Rig::at(two_divisions());
        rig.uses_touch = uses_touch;
        rig.press(&["r"]);
        let to = rig.find("Front stand 1");
        rig.drag("Rear stand 1", to);
        assert_eq!(divisions::ranks(rig.game().state(), "r"), ranks);
    }
}

fn square(rig: &Rig, x: i32, y: i32) -> bevy_egui::egui::Pos2 {
    rig.spot(5.0 * f64::from(x) + 2.5, 5.0 * f64::from(y) + 2.5)
}

#[test]
fn on_squares_a_click_moves_or_attacks_and_the_panel_gives_the_rest() {
    let mut rig = Rig::at(loose(&["r fighter 10 3", "r2 fighter 2 2", "b ogre 10 6"]));
    let before = rig.orders().len();
    rig.click(square(&rig, 10, 5));
    rig.press(&["b", "2nd action", "Dodge", "End turn"]);
    let given = [
        shield_wall::walk("r", 10, 5),
        attack("r", "b"),
        shield_wall::act("r", "second-action"),
        shield_wall::act("r", "dodge"),
        Order::EndPhase,
    ];
    assert_eq!(rig.orders()[before..], given);
}

#[test]
fn a_formation_is_declared_and_the_whole_wall_is_dragged_by_its_handle() {
    let mut rig = Rig::at(shield_wall::skirmish(&with_line(&["b orc 20 14"])));
    rig.press(&["Battle Formation"]);
    let to = rig.find("Whole wall") + (square(&rig, 2, 0) - square(&rig, 0, 0));
    rig.drag("Whole wall", to);
    assert_eq!(["r1", "r2", "r3"].map(|unit| rig.key_of(unit, "at")[0].clone()), [57.5, 62.5, 67.5].map(|x| json!(x)));
}

#[test]
fn heal_is_put_down_by_cancel_by_escape_and_by_the_end_of_the_turn() {
    let mut rig = Rig::at(loose(&["r cleric 10 3", "r2 fighter 11 3", "b orc 20 14"])).by_touch();
    let heal = rig.marks().into_iter().find(|(name, _)| name.starts_with("Heal")).unwrap().0;
    let ways: [fn(&mut Rig); 3] =
        [|rig| rig.press(&["r2", "Cancel"]), |rig| rig.key(Key::Escape), |rig| rig.press(&["End turn"])];
    for put_down in ways {
        rig.press(&[&heal]);
        assert_eq!(rig.hand().armed, Some(Armed::Spell("heal".into())));
        put_down(&mut rig);
        assert_eq!((rig.hand().armed, rig.dialog()), (None, None));
    }
}

#[test]
fn with_wall_dash_armed_a_click_pencils_the_whole_wall() {
    let mut rig = Rig::at(formed(&with_line(&["b orc 20 14"])));
    rig.press(&["Wall dash"]);
    rig.click(square(&rig, 9, 10));
    rig.press(&["Confirm"]);
    assert!(matches!(rig.orders().last().unwrap().own(), Some(WallOrder::Dash { moves, .. }) if moves.len() == 3));
    assert_eq!(["r1", "r2", "r3"].map(|unit| rig.key_of(unit, "at")[1].clone()), [52.5; 3].map(|y| json!(y)));
}

#[test]
fn the_walls_handle_hides_no_foe() {
    let mut rig = Rig::at(formed(&with_line(&["b orc 9 7", "b2 orc 10 7", "b3 orc 11 7"])));
    rig.press(&["b2"]);
    assert_eq!(rig.orders().last(), Some(&attack("r1", "b2")));
}

#[test]
fn a_protection_names_the_victim_of_the_riposte_and_shows_the_miss_that_drew_it() {
    let mut t = shield_wall::skirmish(&[
        "b orc 10 9",
        "b2 guard 11 9 style='protection'",
        "r1 fighter 9 8",
        "r2 guard 10 8",
        "r3 guard 11 8",
    ]);
    t.declare_all();
    t.turn_of("b");
    t.give(shield_wall::order(json!({"order": "react", "reaction": "protection", "when": "ask"})));
    t.dice(&[2]).0.apply(&attack("b", "r2")).unwrap();
    let mut rig = Rig::at(t);
    let writing = rig.writing();
    assert!(writing.contains("is attacking B. B2 can spend") && writing.contains("So far\nB misses R2"), "{writing}");
    rig.press(&["Yes"]);
    assert!(rig.game().steps().last().unwrap().dice.starts_with(&[2, Choice::Yes.face()]));
}

#[test]
fn a_round_ends_by_regrouping_into_an_offered_shape() {
    let mut rig = Rig::at(formed(&with_line(&["b orc 20 14"])));
    while rig.mark("Charge!").is_none() {
        rig.press(&["End turn"]);
    }
    let wedge = rig.marks().into_iter().find(|(name, _)| name.starts_with("Wedge")).unwrap().1;
    rig.click(wedge);
    assert!(rig.orders().iter().any(|order| matches!(order.own(), Some(WallOrder::Regroup { .. }))));
    assert_eq!(rig.game().state().clock.turn, 2);
}
