//! Monsters that play to type, and what the formation is worth.

use serried::battle::Spell;
use serried::lab::{Case, Study};
use serried::players::Computer;

use super::*;
use serried::books::shield_wall::events::WallEvent;

/// What `normal` does with the turn.
fn turn(t: &mut Table) -> Vec<Order> {
    let mut computer = Computer::new("normal,normal".parse().unwrap(), 0);
    let next = || {
        computer
            .order(t.0.battle_mut())
            .filter(|order| *order != Order::EndPhase)
            .inspect(|order| _ = t.0.apply(order).unwrap())
    };
    std::iter::from_fn(next).collect()
}

const FIVE: [&str; 5] = ["r1 fighter 8 8", "r2 fighter 9 8", "r3 fighter 10 8", "r4 fighter 11 8", "r5 fighter 12 8"];

#[test]
fn a_wolf_goes_for_a_man_whose_fall_breaks_the_chain() {
    let mut t = formed(&[
        "b wolf 10 13",
        "r1 fighter 8 8",
        "r2 fighter 9 8",
        "r3 fighter 10 9",
        "r4 fighter 11 8",
        "r5 fighter 12 8",
    ]);
    let victim = turn(&mut t).iter().find_map(Order::target).unwrap();
    assert!(["r2", "r3", "r4"].contains(&victim.text()), "{victim}");
}

#[test]
fn an_orc_goes_round_the_end_of_a_line_where_no_riposte_reaches() {
    let mut t = formed(&[&["b orc 10 13"], &FIVE[..]].concat());
    turn(&mut t);
    assert!([7, 13].contains(&t.square("b").0), "{:?}", t.square("b"));
}

#[test]
fn the_shaman_aims_for_the_most_members() {
    let mut t = formed(&[&["b shaman 23 15"], &FIVE[..]].concat());
    assert!(matches!(turn(&mut t)[0], Order::Cast { spell, .. } if spell == Spell::new("ball")));
    assert_eq!(t.0.events().filter(|event| matches!(event.own(), Some(WallEvent::Health { .. }))).count(), 5);
}

#[test]
fn the_same_party_wins_clearly_more_often_in_formation() {
    let level = bundled("bridge-of-shields");
    let cases = Study { level: level.clone(), moment: None }.cases(&level.variants, &[]).unwrap();
    let wins = |case: &Case| fight(&case.level, "rush,rush", 300).interval(0);
    assert!(wins(&cases[0])[0] > wins(&cases[1])[1]);
}
