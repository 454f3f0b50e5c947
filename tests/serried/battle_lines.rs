//! The Battle Lines book.

use serde_json::{Value, json};
use serried::battle::{Event, Order, Status, UnitId, Winner};
use serried::books::SHELF;
use serried::table::Length;

use crate::cli::Folder;
use crate::harness::*;
use serried::books::battle_lines::events::LineEvent;
use serried::books::battle_lines::orders::LineOrder;

fn text(units: &[&str], rest: &str) -> String {
    book_text("battle-lines", [400, 400], "turns = 40", units, rest)
}

pub fn field(units: &[&str]) -> Table {
    Table::of(&text(units, ""))
}

/// Red looks north at blue, about 25 feet away.
fn duel(red: &str, blue: &str) -> [String; 2] {
    [format!("r {}", red.replacen(' ', " 200 180 0 ", 1)), format!("b {}", blue.replacen(' ', " 200 210 180 ", 1))]
}

pub fn facing(red: &str, blue: &str) -> Table {
    field(&duel(red, blue).each_ref().map(String::as_str))
}

pub fn space(unit: &str, spacing: f64, ranks: Option<u16>) -> Order {
    LineOrder::Space { unit: unit.into(), spacing: Some(Length::from_units(spacing)), ranks, anchor: None }.into()
}

fn factor(odds: &Value, rule: &str, unit: &str) -> Value {
    let mut factors = odds["factors"].as_array().unwrap().iter();
    factors.find(|factor| factor["rule"] == rule && factor["unit"] == unit).unwrap()["value"].clone()
}

/// Charges, and returns each side's dice and what they need.
fn first_blows(t: &mut Table) -> Vec<(usize, u8)> {
    t.give(charge("r", "b"));
    let events = t.end_turn();
    rolls(&events)
        .iter()
        .filter(|roll| roll.rule.text() == "line.attack")
        .map(|roll| (roll.dice.len(), roll.needs.unwrap()))
        .collect()
}

fn active(t: &Table) -> Vec<(UnitId, u64)> {
    let units = t.0.state().units.iter().filter(|(_, unit)| unit.status == Status::Active);
    units.map(|(id, unit)| (*id, unit.keys["figures"].as_u64().unwrap())).collect()
}

fn foes(t: &Table, unit: &str) -> Vec<&'static str> {
    t.unit(unit).contacts.engaged.iter().map(|contact| contact.enemy.text()).collect()
}

#[test]
fn the_articles_three_examples_come_out_of_odds() {
    for (denser, other, in_span, multiplier, row) in [
        ("halfling figures=15; spacing=2", "human figures=10; spacing=3", [15, 10], json!(1.5), 3),
        ("human figures=20; spacing=3", "human figures=10", [20, 10], json!(2), 4),
        ("human figures=24; spacing=3", "hill-giant figures=6", [24, 6], json!(4), 8),
    ] {
        let level = text(&duel(&format!("{denser}; hit-dice=2"), other).each_ref().map(String::as_str), "");
        let odds =
            Folder::with(&level).run(r#"odds level.toml {"order":"charge","unit":"r","target":"b"} --json"#, "").json();
        assert_eq!(["r", "b"].map(|unit| factor(&odds, "line.span", unit)), in_span);
        assert_eq!(["r", "b"].map(|unit| factor(&odds, "line.multiplier", unit)), [multiplier, json!(1)]);
        assert_eq!(factor(&odds, "line.row", "r"), row);
    }
}

#[test]
fn men_beat_giants_about_half_the_time_in_close_order_and_seldom_in_open() {
    let wins = |spacing| {
        let mut t = facing(&format!("human figures=24; hit-dice=2; spacing={spacing}"), "hill-giant figures=6");
        t.odds(charge("r", "b")).melee.unwrap().1.win
    };
    assert!((0.35..0.7).contains(&wins(3)) && wins(6) < 0.2, "{} and {}", wins(3), wins(6));
}

/// `line.sequence`
#[test]
fn both_sides_strike_in_each_sides_melee_phase_and_the_fallen_strike_too() {
    let mut t = facing("human figures=1", "human figures=1");
    assert_eq!(t.refusal(shoot("r", "b")), "table.turn");
    t.give(charge("r", "b"));
    let events = t.dice(&[1, 1]).end_turn();
    let phases =
        events.iter().filter_map(|event| if let Event::Phase(clock) = event { Some(clock.phase.text()) } else { None });
    assert_eq!((phases.collect::<Vec<_>>(), rolls(&events).len()), (vec!["melee", "cohesion", "move"], 2));
    t.dice(&[20, 20]).end_turn();
    assert_eq!(t.winner(), Some("draw"));
}

/// `line.natural`
#[test]
fn frontage_is_files_times_spacing_and_ranks_are_a_height_apart() {
    let t = field(&["r hill-giant 100 100 0 figures=6", "b human 300 300 0 figures=21; ranks=2; spacing=3"]);
    assert_eq!([t.key("r", "spacing"), t.key("r", "frontage"), t.key("b", "frontage")], [12, 72, 33]);
    assert_eq!(t.0.battle().field().base("b".into()).depth, Length::whole(12));
}

#[test]
fn a_line_is_never_closer_than_its_creature_allows() {
    let mut t = facing("dwarf figures=10", "human figures=10");
    assert_eq!(t.refusal(space("r", 2.999, None)), "line.closest");
    t.give(space("r", 3.0, None));
    for (unit, complaint) in [
        ("r human 100 100 0 figures=9; spacing=2.5", "can stand no closer than 3 ft, not 2.5 ft. (line.closest)"),
        ("r human 100 100 0 figures=9; spacing=4; height=10", "no closer than 5 ft"),
        ("r troll 100 100 0 figures=9", "the choices are human, halfling, dwarf, goblin, orc, ogre, hill-giant"),
    ] {
        let error = SHELF.level("test", &text(&[unit, "b orc 300 300 0 figures=1"], "")).err().unwrap().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn a_line_past_twice_its_height_breaks_before_a_blow_even_if_untrained() {
    let mut t = facing("human figures=10", "human figures=10; spacing=12");
    assert_eq!(first_blows(&mut t).len(), 2);
    let mut t = facing("human figures=10", "human figures=10; spacing=12.001; training='untrained'");
    let odds = t.odds(charge("r", "b"));
    assert_eq!((odds.warnings[0].rule.text(), odds.melee.unwrap().1.win), ("line.stretch", 1.0));
    let events = t.give(charge("r", "b"));
    assert!(cited(&events).contains(&"line.stretch") && !cited(&events).contains(&"line.isolated"));
    assert_eq!((t.winner(), rolls(&events).len()), (Some("red"), 0));
}

#[test]
fn spacing_changes_about_the_middle_of_the_front_and_takes_the_move() {
    let units = ["r human 100 100 0 figures=12", "r2 human 170 100 0 figures=4", "b human 170 130 180 figures=4"];
    let mut t = field(&units);
    assert_eq!(t.refusal(space("r", 12.0, None)), "table.base");
    assert_eq!(t.refusal(space("r", 3.0, Some(4))), "line.space");
    assert_eq!(cited(&t.give(space("r", 3.0, Some(3)))), ["line.space"]);
    assert_eq!((t.place("r"), t.key("r", "frontage")), ((100.0, 94.0, 0), &json!(12)));
    assert_eq!(t.refusal(march("r", 100.0, 110.0)), "table.turn");
    t.give(charge("r2", "b"));
    t.dice(&[1; 8]).end_turn();
    assert_eq!(t.refusal(space("b", 3.0, None)), "line.space");
}

#[test]
fn spacing_is_free_in_deployment() {
    let zone = "deploy = [[0, 0], [400, 0], [400, 120], [0, 120]]";
    let mut t = Table::of(&text(&["r human 100 100 0 figures=12", "b human 170 300 180 figures=4"], zone));
    t.give(space("r", 3.0, None));
    t.give(space("r", 9.0, Some(2)));
    assert_eq!(t.key("r", "frontage"), 54);
}

#[test]
fn the_untrained_can_be_ordered_only_to_natural_spacing() {
    let mut t = facing("human figures=10; spacing=4; training='untrained'", "human figures=10");
    assert_eq!(t.refusal(space("r", 3.0, None)), "line.training");
    t.give(space("r", 6.0, None));
    let mut t = facing("human figures=20; spacing=3", "human figures=10; spacing=9; training='professional'");
    t.give(charge("r", "b"));
    assert_eq!(active(&t), [("r".into(), 20), ("b".into(), 10)]);
}

#[test]
fn twenty_crowded_untrained_men_become_two_lines_of_ten() {
    let mut t = facing("human figures=20; spacing=3; training='untrained'", "human figures=10");
    assert_eq!(t.odds(charge("r", "b")).warnings[0].rule.text(), "line.crowded");
    assert!(cited(&t.give(charge("r", "b"))).contains(&"line.crowded"));
    assert_eq!(active(&t), [("r".into(), 10), ("b".into(), 10), ("r-2".into(), 10)]);
    assert_eq!([t.place("r"), t.place("r-2")], [(200.0, 204.0, 0), (200.0, 198.0, 0)]);
    assert_eq!((t.key("r-2", "spacing"), foes(&t, "r"), foes(&t, "r-2")), (&json!(6), vec!["b"], vec![]));
}

#[test]
fn crowded_men_with_no_room_behind_stay_as_rear_ranks() {
    let levy = "b human 200 210 180 figures=20; spacing=3; training='untrained'";
    let mut t = field(&["r human 200 180 0 figures=10", levy, "b2 human 200 217 180 figures=10"]);
    t.give(charge("r", "b"));
    assert_eq!((active(&t).len(), t.key("b", "figures"), t.key("b", "ranks")), (3, &json!(20), &json!(2)));
    assert_eq!(first_blows_of_locked(&mut t), [10, 10]);
}

fn first_blows_of_locked(t: &mut Table) -> Vec<usize> {
    rolls(&t.end_turn()).iter().filter(|roll| roll.rule.text() == "line.attack").map(|roll| roll.dice.len()).collect()
}

#[test]
fn strung_out_untrained_men_bunch_and_an_enemy_facing_the_gap_is_free() {
    let levy = "human figures=10; spacing=12; training='untrained'";
    let mut t = facing("human figures=20", levy);
    assert!(cited(&t.give(charge("r", "b"))).contains(&"line.isolated"));
    assert_eq!([t.place("b"), t.place("b-2")], [(230.0, 210.0, 180), (170.0, 210.0, 180)]);
    assert_eq!(
        (active(&t), foes(&t, "r")),
        (vec![("r".into(), 20), ("b".into(), 5), ("b-2".into(), 5)], vec!["b", "b-2"])
    );

    let mut t = facing("human figures=4", levy);
    t.give(charge("r", "b"));
    assert!(foes(&t, "r").is_empty() && foes(&t, "b").is_empty());

    let mut t = facing("human figures=4", "human figures=31; spacing=7; training='untrained'");
    t.give(charge("r", "b"));
    assert_eq!(active(&t)[1..], [("b".into(), 11), ("b-2".into(), 10), ("b-3".into(), 10)]);
    assert_eq!(foes(&t, "r"), ["b-2"]);
}

/// `line.attack`
#[test]
fn up_to_ten_who_overhang_the_span_roll_too_and_need_twenty_four_less_row_and_armour() {
    assert_eq!(first_blows(&mut facing("human figures=30", "orc figures=5")), [(15, 17), (5, 18)]);
    let mut offset = field(&["r human 200 180 0 figures=10", "b human 240 210 180 figures=10; ranks=1"]);
    let odds = offset.odds(charge("r", "b"));
    assert_eq!(odds.comparison[0], ("In the span", ["3".to_owned(), "3".to_owned()]));
    assert_eq!(first_blows(&mut offset), [(10, 18), (10, 18)]);
}

#[test]
fn the_row_is_rounded_down_from_one_to_fifteen_and_a_one_misses_and_a_twenty_hits() {
    let needs = |red, blue| first_blows(&mut facing(red, blue))[0].1;
    assert_eq!(needs("human figures=4; hit-dice=2.9", "human figures=4"), 17);
    assert_eq!(needs("human figures=4; hit-dice=0.5", "human figures=4; armour-class=0"), 20);
    assert_eq!(needs("human figures=4; hit-dice=40", "human figures=4"), 4);
    assert_eq!(needs("human figures=4; hit-dice=40", "human figures=4; armour-class=10"), 2);
}

#[test]
fn hit_dice_carry_over_and_rear_ranks_fill_before_the_line_shortens() {
    let mut t = facing("human figures=6; ranks=2; training='professional'; hit-dice=2", "ogre figures=2; damage=3");
    t.give(charge("r", "b"));
    let events = t.dice(&[20, 20, 20, 20, 1]).end_turn();
    assert!(cited(&events).contains(&"line.casualties"));
    assert_eq!([t.key("r", "figures"), t.key("r", "wounds"), t.key("r", "frontage")], [5, 1, 18]);
    assert_eq!([t.key("b", "figures"), t.key("b", "wounds")], [2, 3]);
    t.dice(&[1, 1, 1, 20, 20, 1, 1, 1, 1]).end_turn();
    assert_eq!([t.key("r", "figures"), t.key("r", "frontage")], [2, 12]);
    assert_eq!(t.place("r").0, 200.0);
}

#[test]
fn on_a_flank_the_span_is_the_shorter_frontage_and_the_multiplier_doubles() {
    let mut t = field(&["r human 140 200 90 figures=10; spacing=3; hit-dice=2", "b human 200 200 0 figures=10"]);
    t.give(charge("r", "b"));
    let events = t.end_turn();
    let [ours, theirs, ..] = rolls(&events)[..] else { panic!() };
    assert!(ours.factors.iter().any(|factor| factor.rule.text() == "line.flank"));
    // Ten against five is ×2, and ×4 on the flank: row 8.
    assert_eq!([(ours.dice.len(), ours.needs), (theirs.dice.len(), theirs.needs)], [(10, Some(11)), (10, Some(18))]);
}

#[test]
fn morale_is_rolled_at_each_quarter_against_training() {
    for (training, limit) in [("untrained", 10), ("trained", 12), ("professional", 14)] {
        for (second_die, flees) in [(limit - 6, false), (limit - 5, true)] {
            let mut t = facing("human figures=4", &format!("human figures=4; training='{training}'"));
            t.give(charge("r", "b"));
            let events = t.dice(&[20, 1, 1, 1, 1, 1, 1, 1, 6, second_die]).end_turn();
            assert!(cited(&events).contains(&"line.morale"));
            assert_eq!(t.winner().is_some(), flees, "{training} on 6 + {second_die}");
        }
    }
    let mut t = facing("human figures=4", "human figures=4");
    t.give(charge("r", "b"));
    let events = t.dice(&[20, 20, 20, 1, 1, 1, 1, 1, 1, 1, 1, 1, 4, 4]).end_turn();
    assert_eq!(rolls(&events)[2..].iter().map(|roll| roll.at_most.unwrap()).collect::<Vec<_>>(), [12, 10, 8]);
    assert_eq!(rolls(&t.dice(&[1; 5]).end_turn()).len(), 2, "each is rolled only once");
}

#[test]
fn of_two_foes_who_would_flee_only_the_worse_hurt_does() {
    let mut t = facing("human figures=4", "human figures=4");
    t.give(charge("r", "b"));
    let events = t.dice(&[20, 20, 1, 1, 20, 1, 1, 1, 10, 10, 10, 10]).end_turn();
    assert!(
        events
            .iter()
            .any(|event| matches!(event.own(), Some(LineEvent::Rally { unit, .. }) if *unit == UnitId::from("r")))
    );
    assert_eq!(t.winner(), Some("red"));
}

#[test]
fn bad_ground_halves_a_move_and_cliffs_make_a_pass() {
    let units = ["r human 200 100 0 figures=10", "b human 200 380 180 figures=10"];
    for kind in ["woods", "town", "rough", "steep-hill"] {
        let mut t = Table::of(&text(&units, &area(kind, [150.0, 110.0, 250.0, 120.0])));
        assert_eq!(t.refusal(march("r", 200.0, 123.0)), "line.ground", "{kind}");
        t.give(march("r", 200.0, 122.5));
    }
    let pass = |west| area("cliff", [0.0, 120.0, west, 140.0]) + &area("cliff", [230.0, 120.0, 400.0, 140.0]);
    assert_eq!(Table::of(&text(&units, &pass(171.0))).refusal(march("r", 200.0, 140.0)), "table.terrain");
    Table::of(&text(&units, &pass(170.0))).give(march("r", 200.0, 140.0));
}

#[test]
fn fought_melees_agree_with_their_previews() {
    let mut t = facing("human figures=20; spacing=4", "orc figures=24; ranks=2; spacing=3");
    let previewed = t.odds(charge("r", "b")).melee.unwrap().1.win;
    t.give(charge("r", "b"));
    let battle = t.0.battle_mut();
    let trials = 2000;
    let start = battle.snapshot();
    let wins = (0..trials).filter(|&seed| {
        battle.restore(&start);
        battle.reseed(seed, 0);
        while battle.winner().is_none() {
            battle.apply(&Order::EndPhase).unwrap();
        }
        battle.winner() == Some(Winner::Side("red".into()))
    });
    let fought = wins.count() as f64 / trials as f64;
    assert!((fought - previewed).abs() < 0.05, "fought {fought}, previewed {previewed}");
}

#[test]
fn normal_closes_up_before_it_meets_giants() {
    let level = text(&["r human 200 100 0 figures=24; hit-dice=2", "b hill-giant 200 300 180 figures=6"], "");
    let game = play_out(&SHELF.level("test", &level).unwrap().into(), "normal,rush", 1, |_| {});
    assert!(matches!(game.steps()[1].order.own(), Some(LineOrder::Space { spacing: Some(Length(3000)), .. })));
}

#[test]
fn of_two_foes_who_would_flee_and_have_lost_alike_neither_does() {
    let mut t = facing("human figures=4", "human figures=4");
    t.give(charge("r", "b"));
    let events = t.dice(&[20, 1, 1, 1, 20, 1, 1, 1, 10, 10, 10, 10]).end_turn();
    assert_eq!(events.iter().filter(|event| matches!(event.own(), Some(LineEvent::Rally { .. }))).count(), 2);
    assert_eq!([t.unit("r").status, t.unit("b").status], [Status::Active; 2]);
}

/// line.attack
#[test]
fn the_odds_expect_the_hits_that_the_dice_need() {
    for blue in ["human figures=10", "dwarf figures=10", "ogre figures=4"] {
        let mut t = facing("human figures=10", blue);
        let expected = t.odds(charge("r", "b")).strikes[0].mean_hits;
        let (dice, needs) = first_blows(&mut t)[0];
        let faces = (1..=20).filter(|&face| face >= needs).count();
        assert!((expected - (dice * faces) as f64 / 20.0).abs() < 1e-9, "{blue}: {expected}");
    }
}
