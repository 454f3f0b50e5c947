//! Deployment, reserves and victory.

use serried::battle::{Order, Status};

use crate::harness::*;

fn lasting(turns: u8, units: &[&str], rest: &str) -> Table {
    Table::of(&level_text(&format!("turns = {turns}"), units, rest))
}

fn to_the_end(t: &mut Table) -> &'static str {
    while t.winner().is_none() {
        t.end_turn();
    }
    assert_eq!(cited(t.0.battle().events()).last(), Some(&"table.victory"));
    t.winner().unwrap()
}

#[test]
fn a_side_with_a_zone_deploys_in_it_before_the_first_turn() {
    let mut t = table_with(
        &["r infantry 5 3 0", "r2 infantry 15 3 0", "b infantry 18 33 180"],
        "deploy = [[0, 0], [36, 0], [36, 8], [0, 8]]",
    );
    assert_eq!(t.0.state().clock.phase.text(), "deploy");
    assert_eq!(cited(&t.give(march("r", 30.0, 7.0))), ["table.deploy"]);
    assert_eq!(t.refusal(march("r", 30.0, 7.01)), "table.deploy");
    assert_eq!(t.refusal(march("r", 12.0, 3.0)), "table.base");
    assert_eq!(t.refusal(charge("r", "b")), "table.turn");
    t.give(march("r", 25.0, 4.0));
    t.give(Order::EndPhase);
    assert_eq!((t.0.state().clock.turn, t.0.state().clock.phase.text()), (1, "move"));
    t.give(march("r", 25.0, 10.0));
}

#[test]
fn a_reserve_comes_on_from_its_turn_when_it_makes_its_roll() {
    let mut t =
        table(&["r infantry 5 3 0", "b infantry 5 33 180", "b2 cavalry 18 36 180 arrives = { turn = 2, roll = 4 }"]);
    assert!(rolls(&t.end_turn()).is_empty());
    assert_eq!(t.refusal(march("b2", 18.0, 30.0)), "table.turn");
    t.end_turn();
    assert_eq!(cited(&t.dice(&[3]).end_turn()), ["table.reserves"]);
    assert_eq!(t.unit("b2").status, Status::Reserve);
    t.end_turn();
    t.dice(&[4]).end_turn();
    assert_eq!(t.place("b2"), (18.0, 35.0, 180));
    t.give(march("b2", 18.0, 25.0));
}

#[test]
fn a_reserve_whose_place_is_taken_takes_the_nearest_or_waits() {
    let units = ["r infantry 5 3 0", "b infantry 17 35 180", "b2 cavalry 18 35 180 arrives = { edge = \"north\" }"];
    let mut t = table(&units);
    t.end_turn();
    assert_eq!(t.place("b2"), (21.0, 35.0, 180));

    let mut t = table_with(&units, &(area("lake", [0.0, 33.0, 14.0, 36.0]) + &area("marsh", [20.0, 33.0, 36.0, 36.0])));
    assert_eq!(cited(&t.end_turn()), ["table.reserves"]);
    assert_eq!(t.unit("b2").status, Status::Reserve);
}

#[test]
fn a_side_that_is_wiped_out_loses_at_once_unless_it_has_reserves() {
    let units = ["r cavalry 18 10 0", "b cavalry 18 18 180 hits = 14", "b2 cavalry 5 35 180 arrives = { turn = 9 }"];
    for (army, winner) in [(&units[..2], Some("red")), (&units[..], None)] {
        let mut t = table(army);
        t.blow("r", "b", 1);
        assert_eq!(t.winner(), winner);
    }
    let mut t = table(&units[..2]);
    t.blow("r", "b", 1);
    assert_eq!(t.refusal(Order::EndPhase), "table.turn");
}

#[test]
fn most_kills_compares_shares_and_equal_shares_draw() {
    let units = [
        "r cavalry 18 10 0",
        "r2 cavalry 5 10 0 hits = 14",
        "b cavalry 18 18 180 hits = 14",
        "b2 cavalry 5 18 180",
        "b3 cavalry 30 30 180",
    ];
    for (army, winner) in [(&units[..4], "draw"), (&units[..], "blue")] {
        let mut t = lasting(1, army, "");
        t.blow("r", "b", 1);
        t.blow("b2", "r2", 1);
        assert_eq!(to_the_end(&mut t), winner);
    }
}

#[test]
fn a_place_is_held_by_the_last_side_to_be_alone_in_it() {
    let rest = area("hill", [10.0, 12.0, 26.0, 20.0]) + "[victory]\nkind = \"hold\"\nplaces = [\"hill\"]";
    let start = || lasting(2, &["r infantry 13 8 0", "b infantry 23 24 180"], &rest);
    assert_eq!(to_the_end(&mut start()), "draw");
    for (red_leaves, winner) in [(false, "red"), (true, "blue")] {
        let mut t = start();
        assert_eq!(cited(&t.give(march("r", 13.0, 13.0))), ["table.move", "table.victory"]);
        t.end_turn();
        t.give(march("b", 23.0, 19.0));
        t.end_turn();
        if red_leaves {
            t.give(march("r", 13.0, 11.9));
        }
        assert_eq!(to_the_end(&mut t), winner);
    }
}

#[test]
fn passing_through_a_place_while_deploying_does_not_take_it() {
    let rest = "deploy = [[0, 0], [36, 0], [36, 20], [0, 20]]\n[victory]\nkind = \"hold\"\nplaces = [\"hill\"]\n";
    let mut t = lasting(
        1,
        &["r infantry 5 5 0", "b infantry 23 30 180"],
        &(rest.to_owned() + &area("hill", [10.0, 12.0, 26.0, 20.0])),
    );
    t.give(march("r", 15.0, 15.0));
    t.give(march("r", 5.0, 5.0));
    assert_eq!(to_the_end(&mut t), "draw");
}

#[test]
fn an_exit_wins_at_once_and_otherwise_loses() {
    let rest = "[victory]\nkind = \"exit\"\nside = \"red\"\nedge = \"north\"\ncount = 2";
    let start = || lasting(1, &["r1 infantry 5 31 0", "r2 infantry 12 31 0", "b infantry 30 33 0"], rest);
    let mut t = start();
    assert_eq!(t.refusal(march("r1", 5.0, 35.9)), "table.base");
    t.give(march("r1", 5.0, 36.0));
    assert_eq!((t.unit("r1").status, t.winner()), (Status::Exited, None));
    t.give(march("r2", 12.0, 37.0));
    assert_eq!(t.winner(), Some("red"));

    let mut t = start();
    t.give(march("r1", 5.0, 36.0));
    t.end_turn();
    assert_eq!(t.refusal(march("b", 30.0, 37.0)), "table.base");
    assert_eq!(to_the_end(&mut t), "blue");
}

#[test]
fn a_survivor_wins_however_much_it_has_lost() {
    let mut t = lasting(
        1,
        &["r cavalry 18 10 0", "b cavalry 18 18 180 hits = 14", "b2 cavalry 5 30 180"],
        "[victory]\nkind = \"survive\"\nside = \"blue\"",
    );
    t.blow("r", "b", 1);
    assert_eq!(to_the_end(&mut t), "blue");
}
