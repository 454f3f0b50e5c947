//! Break points and generals.

use serried::battle::rules::morale::Strain;

use super::*;
use crate::formations;

const WING: &str = "[[command]]\nid = \"wing\"\nside = \"red\"\nname = \"The Wing\"\n";

/// `r1` and `r2` are a command, with these keys.
fn with_a_wing(side: &str, wing: &str) -> Table {
    let text = giving(&level_text("", &FOURS, &format!("{side}\n{WING}")), "wing", wing);
    Table::of(&giving(&giving(&text, "r1", "command = 'wing'"), "r2", "command = 'wing'"))
}

#[test]
fn an_army_breaks_as_the_turn_ends_at_its_break_point_and_not_a_point_before() {
    for (break_point, winner) in [(50, Some("blue")), (51, None)] {
        let mut t = table_with(&FOURS, &format!("break-point = {break_point}"));
        t.destroy("r1");
        t.destroy("r2");
        t.end_turn();
        assert_eq!(t.winner(), None);
        let events = t.end_turn();
        assert_eq!((t.winner(), cited(&events).contains(&"army.break")), (winner, winner.is_some()));
    }
}

#[test]
fn the_log_says_what_broke_an_army_and_how_well_the_other_won() {
    let mut t = table_with(&FOURS, "break-point = 25\nname = 'The Scots'");
    t.destroy("r1");
    let events = t.round(&[]);
    assert!(
        t.log(&events).contains(&"The army of the Scots breaks: 25% lost, against a break point of 25%".to_owned())
    );
    assert_eq!(t.verdict(), "A clear victory for Blue");
}

#[test]
fn reserves_count_toward_the_whole_of_an_army() {
    let text =
        level_text("", &[&FOURS[..], &["r5 cavalry 18 1 0 arrives = { turn = 9 }"]].concat(), "break-point = 50");
    let mut t = Table::of(&text);
    t.destroy("r1");
    t.destroy("r2");
    t.round(&[]);
    assert_eq!(t.winner(), None);
    assert_eq!(Strain::of_side(t.0.battle().field(), "red".into()), Some(Strain { whole: 5, lost: 2, limit: 3 }));
}

#[test]
fn when_both_armies_break_the_terms_decide_there_and_then() {
    let hill = area("hill", [2.0, 2.0, 10.0, 8.0]) + "[victory]\nkind = 'hold'\nplaces = ['hill']";
    for (terms, winner) in [("", "blue"), (hill.as_str(), "red")] {
        let text = level_text("", &FOURS, &format!("break-point = 25\n{terms}"));
        let mut t = Table::of(&giving(&text, "blue", "break-point = 25"));
        for unit in ["r3", "r4", "b1"] {
            t.destroy(unit);
        }
        t.round(&[]);
        assert_eq!((t.winner(), t.0.state().clock.turn), (Some(winner), 1));
        assert!(t.verdict().starts_with("A marginal victory"));
    }
}

#[test]
fn a_command_quits_at_its_break_point_and_the_battle_goes_on() {
    for (break_point, status) in [(50, Status::Eliminated), (51, Status::Active)] {
        let mut t = with_a_wing("", &format!("break-point = {break_point}"));
        t.destroy("r1");
        let events = t.round(&[]);
        assert_eq!((t.status("r2"), t.status("r3"), t.winner()), (status, Status::Active, None));
        assert_eq!(cited(&events).contains(&"army.command"), status == Status::Eliminated);
    }
}

#[test]
fn the_survivors_of_a_command_that_quits_count_against_its_army_that_turn() {
    let mut t = with_a_wing("break-point = 50", "break-point = 50");
    t.destroy("r1");
    t.round(&[]);
    assert_eq!((t.winner(), t.0.state().clock.turn), (Some("blue"), 1));
}

#[test]
fn a_generals_unit_counts_double_toward_both_break_points() {
    for (lost, has_broken) in [("r1", true), ("r2", false)] {
        let mut t = with_a_wing("break-point = 50", "general = 'r1'");
        t.destroy(lost);
        t.round(&[]);
        assert_eq!(t.winner().is_some(), has_broken);

        let mut t = with_a_wing("", "general = 'r1'; break-point = 100");
        t.destroy(lost);
        let events = t.round(&[]);
        assert_eq!(cited(&events).contains(&"army.command"), has_broken);
    }
}

#[test]
fn the_briefing_and_the_result_say_that_it_does() {
    let mut t = with_a_wing("break-point = 50", "general = 'r1'");
    assert!(brief::victory(t.0.level()).contains("A general's unit counts double."));
    assert!(!brief::victory(with_a_wing("", "general = 'r1'").0.level()).contains("double"));
    assert_eq!(account::ending(&t.0), "Destroy the most units by turn 15.");
    t.destroy("r1");
    t.round(&[]);
    let ending = account::ending(&t.0);
    assert_eq!(ending, "Red broke at 50% lost, counting each fallen general's unit double.");
}

#[test]
fn a_general_adds_one_to_his_own_units_melee_die() {
    let units = ["r1 cavalry 8 10 0 command='wing'", "r2 cavalry 28 10 0 command='wing'"];
    let units = [&units[..], &["b1 cavalry 8 18 180", "b2 cavalry 28 18 180"]].concat();
    let blow = |unit, target| table_with(&units, &format!("{WING}general = 'r1'")).blow(unit, target, 3);
    let [(led, rules), (unled, _)] = [blow("r1", "b1"), blow("r2", "b2")];
    assert_eq!((led, unled, rules.contains(&"army.general")), (6, 5, true));
}

#[test]
fn in_formations_he_steadies_his_whole_command_while_he_lives() {
    let morale = |is_alive: bool| {
        let units = [
            "r 200 200 0 figures=10; ranks=1; command='wing'",
            "r2 50 50 0 figures=10; command='wing'",
            "b 200 240 180 figures=10; ranks=1; level=9; weapon='two-handed-sword'",
        ];
        let mut t = formations::field_with(&units, &format!("{WING}general = 'r2'"));
        if !is_alive {
            t.destroy("r2");
        }
        t.give(charge("r", "b"));
        let events: Vec<_> = (0..6).flat_map(|_| t.end_turn()).collect();
        let roll = rolls(&events).into_iter().find(|roll| roll.unit.text() == "r" && roll.at_most.is_some()).unwrap();
        roll.factors.iter().find(|factor| factor.rule.text() == "army.general").map(|it| it.effect.value().abs())
    };
    assert_eq!([morale(true), morale(false)], [Some(2.0), None]);
}
