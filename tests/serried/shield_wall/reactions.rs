//! Reactions, and the questions that they put.

use serried::battle::{Choice, Progress};

use super::*;
use crate::cli::Folder;
use crate::records::reloaded;

fn habit(reaction: &str, when: &str) -> Order {
    order(json!({"order": "react", "reaction": reaction, "when": when}))
}

#[test]
fn leaving_reach_provokes_one_attack_a_reaction_unless_disengaging() {
    let units = ["b orc 5 6", "b2 orc 4 6", "b3 goblin 6 6", "r guard 5 5"];
    let mut t = loose(&units);
    assert!(rolls(&t.give(walk("b", 6, 5))).is_empty(), "still in reach");
    assert_eq!(d20s(&t.dice(&[1]).give(walk("b", 9, 5)), "hero.opportunity").len(), 1);
    t.turn_of("b2");
    assert!(rolls(&t.give(walk("b2", 4, 9))).is_empty(), "its reaction is spent");
    t.turn_of("r");
    assert_eq!(t.key("r", "reaction"), true);
    t.turn_of("b3");
    t.give(act("b3", "disengage"));
    assert!(rolls(&t.give(walk("b3", 6, 9))).is_empty());
    assert_eq!(t.key("b3", "actions"), 1, "a goblin's is a bonus action");
}

#[test]
fn protection_gives_disadvantage_to_an_attack_on_a_neighbour() {
    for (protector, dice) in [("r2 fighter 6 5 style='protection'", 2), ("r2 fighter 7 5 style='protection'", 1)] {
        let events =
            loose(&["b orc 5 6", "r guard 5 5 style='protection'", protector]).dice(&[1, 1]).give(attack("b", "r"));
        assert_eq!((rolls(&events)[0].dice.len(), cited(&events).contains(&"hero.protection")), (dice, dice == 2));
    }
}

#[test]
fn interception_takes_d10_and_two_off_a_hit_on_a_neighbour() {
    let mut t = loose(&["b orc 5 6", "r guard 5 5", "r2 paladin 6 5 style='interception'"]);
    assert!(cited(&t.dice(&[19, 6, 3]).give(attack("b", "r"))).contains(&"hero.interception"));
    assert_eq!(t.hit_points("r"), 11 - (9 - 5));
}

#[test]
fn a_member_has_a_second_reaction_for_his_style_alone() {
    let party = ["r1 guard 9 8", "r2 fighter 10 8 style='protection'", "r3 guard 10 7"];
    let units = [&["b orc 8 9", "b2 orc 9 9", "b3 orc 8 8"], &party[..]].concat();
    for (mut t, protected) in [(formed(&units), [true, true, false]), (loose(&units), [true, false, false])] {
        let seen = ["b", "b2", "b3"].map(|orc| {
            let events = t.dice(&[1, 1]).give(attack(orc, "r1"));
            t.give(Order::EndPhase);
            cited(&events).contains(&"hero.protection")
        });
        assert_eq!(seen, protected);
    }
    let mut t = formed(&units);
    assert!(cited(&t.dice(&[1, 1]).give(attack("b", "r1"))).contains(&"wall.second-reaction"));
    assert_eq!([t.key("r2", "reaction"), t.key("r2", "second-reaction")], [true, false]);
}

#[test]
fn a_line_ripostes_once_to_a_miss_if_a_neighbour_can_reach() {
    let ripostes = |units: &[&str], target, roll| {
        d20s(&formed(units).dice(&[roll, 1]).give(attack("b", target)), "wall.line").len()
    };
    let with = |foe| [&[foe], &LINE[..]].concat();
    assert_eq!(ripostes(&with("b orc 10 9"), "r2", 2), 1);
    assert_eq!(ripostes(&with("b orc 10 9"), "r2", 19), 0);
    assert_eq!(ripostes(&with("b orc 8 9"), "r1", 2), 0, "round the end, nobody else reaches");
    assert_eq!(ripostes(&["b orc 10 9", "r1 fighter 9 8", "r2 fighter 10 8", "r3 fighter 11 7"], "r2", 2), 0);
}

fn asked() -> Table {
    let mut t = skirmish(&["b orc 5 6", "r guard 5 5"]);
    assert_eq!(cited(&t.give(habit("opportunity", "ask"))), ["hero.reactions"]);
    t.turn_of("b");
    let before = t.0.battle().state();
    let Ok(Progress::Waiting(question)) = t.0.apply(&walk("b", 5, 9)) else { panic!() };
    assert_eq!((question.rule.text(), question.unit.text(), t.0.battle().state()), ("hero.opportunity", "r", before));
    t
}

#[test]
fn ask_stops_the_order_for_an_answer_which_survives_a_save() {
    for (choice, attacks, habit) in
        [(Choice::Yes, 1, "ask"), (Choice::No, 0, "ask"), (Choice::Always, 1, "always"), (Choice::Never, 0, "never")]
    {
        let mut t = Table(reloaded(&asked().0));
        assert_eq!(t.refusal(Order::EndPhase), "table.turn");
        assert_eq!(d20s(&t.give(Order::Answer { choice }), "hero.opportunity").len(), attacks);
        assert_eq!(
            (&t.0.steps().last().unwrap().order, &t.0.state().situation["opportunity"][0]),
            (&walk("b", 5, 9), &json!(habit))
        );
    }
}

#[test]
fn an_answer_is_an_order_on_the_command_line_and_its_record_checks() {
    let folder = Folder::with(&text(&["b orc 5 6", "r guard 5 5"], ""));
    let mut orders = [habit("opportunity", "ask"), Order::EndPhase, Order::EndPhase, walk("b", 5, 9)]
        .map(|it| json!(it).to_string())
        .join("\n");
    let run = |orders: &str| folder.run("run level.toml --orders - --dice 20,1 --save out.json --json", orders).json();
    assert_eq!(run(&orders)["question"]["rule"], "hero.opportunity");
    orders += "\n{\"order\": \"answer\", \"choice\": \"no\"}";
    assert_eq!(run(&orders)["units"]["b"]["at"], json!([27.5, 47.5]));
    assert_eq!(folder.run("check out.json", "").status, 0);
}

/// hero.opportunity
#[test]
fn a_charger_who_is_stopped_on_the_way_strikes_no_blow_and_keeps_his_action() {
    let bitten = |dice: &[u8]| {
        let mut t = loose(&["r guard 5 5", "b wolf 4 5", "b2 orc 9 5"]);
        let events = t.dice(dice).give(charge("r", "b2"));
        let blows = d20s(&events, "hero.attack").into_iter().filter(|roll| roll.unit.text() == "r").count();
        (blows, t.key("r", "actions").clone())
    };
    assert_eq!(bitten(&[19, 1, 1, 1]), (0, json!(1)), "pulled down");
    assert_eq!(bitten(&[19, 1, 1, 20, 1]), (1, json!(0)), "he keeps his feet");
}
