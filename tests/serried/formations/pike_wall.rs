//! The pike wall. A round's dice begin with each unit's initiative, red's first, and then the attackers' rush.

use super::*;

const CHAMPION: &str = "figures=1; level=10; weapon='two-handed-sword'";

fn charged(red: &str, blue: &str) -> Table {
    let mut t = duel(red, blue);
    t.give(charge("r", "b"));
    t
}

#[test]
fn a_lone_swordsman_meets_nine_heads_then_six_then_three_then_the_front_man_and_three() {
    let mut t = duel(CHAMPION, PIKES);
    assert_eq!(t.factor(charge("r", "b"), "pike-wall.heads", "b"), Some(9.0));
    assert_eq!(t.factor(charge("r", "b"), "pike-wall.hedge", "b"), Some(3.0));
    t.give(charge("r", "b"));
    let rounds = [(); 4].map(|()| t.round(&[]));
    assert_eq!(rounds.each_ref().map(|round| blows(round, "b")), [9, 6, 3, 4]);
    assert_eq!(rounds.each_ref().map(|round| blows(round, "r")), [0, 0, 0, 1], "he strikes the turn after the last");
    assert!(cited(&rounds[3]).contains(&"pike-wall.inside") && !cited(&rounds[2]).contains(&"pike-wall.inside"));
}

#[test]
fn no_pikeman_strikes_twice_however_many_foes_he_could_reach() {
    let events = charged("figures=40; ranks=2; formation='phalanx'; shield='medium'", PIKES).round(&[]);
    assert_eq!(blows(&events, "b"), 30);
}

#[test]
fn the_higher_initiative_passes_a_hedge_before_the_pikes_strike_and_a_tie_does_not() {
    let won = charged(CHAMPION, PIKES).round(&[1, 1, 5]);
    assert_eq!((deeds(&won, "r", Deed::Pass), blows(&won, "b")), (vec![("pike-wall.initiative", 1)], 6));
    let tied = charged(CHAMPION, PIKES).round(&[1, 1, 4]);
    assert_eq!((deeds(&tied, "r", Deed::Pass), blows(&tied, "b")), (vec![("pike-wall.all-miss", 1)], 9));
}

#[test]
fn a_house_rule_leaves_weapon_speed_out_of_the_rush() {
    let units = [&format!("r 200 200 0 {CHAMPION}"), &*format!("b 200 240 180 {PIKES}")];
    let mut t = field_with(&units, "[house-rules]\npike-weapon-speed = false");
    t.give(charge("r", "b"));
    assert_eq!(deeds(&t.round(&[1, 1, 2]), "r", Deed::Pass), [("pike-wall.initiative", 1)]);
}

#[test]
fn one_hit_holds_a_man_back() {
    assert_eq!(deeds(&charged(CHAMPION, PIKES).round(&[1, 1, 1, 20, 1]), "r", Deed::Pass), []);
}

#[test]
fn a_man_who_steps_up_starts_where_the_fallen_man_stood() {
    let mut t = charged("figures=2; ranks=2; morale=30", PIKES);
    t.round(&[]);
    assert_eq!(deeds(&t.round(&[1, 1, 1, 20, 6]), "r", Deed::Fall), [("fight.wounds", 1)]);
    assert_eq!(blows(&t.round(&[]), "b"), 6);
}

#[test]
fn cutting_the_last_pike_on_him_lets_a_man_through_and_its_owner_draws_a_sword() {
    let one_pike = "formation='pike-wall'; weapon='pike'; figures=1";
    // He is hit, and then at level 10 needs a 9 against armour class 2.
    let chop = |red, dice: [u8; 2]| charged(red, one_pike).round(&[&[1, 1, 1, 20, 1], &dice[..]].concat());
    let cut = chop(CHAMPION, [9, 12]);
    assert_eq!(deeds(&cut, "b", Deed::LoseWeapon), [("pike-wall.chop", 1)]);
    assert_eq!(deeds(&cut, "r", Deed::Pass), [("pike-wall.chop", 1)]);
    assert_eq!(rolled(&cut, "r", "pike-wall.chop")[0].needs, Some(9));
    for held in [chop(CHAMPION, [9, 13]), chop(CHAMPION, [8, 1]), chop("figures=1; level=10", [1, 1])] {
        assert_eq!((deeds(&held, "b", Deed::LoseWeapon), deeds(&held, "r", Deed::Pass)), (vec![], vec![]));
    }

    let mut t = charged(CHAMPION, PIKES);
    let events = t.round(&[1, 1, 1, 20, 1, 1, 1, 1, 1, 1, 1, 1, 1, 9, 1]);
    assert_eq!((deeds(&events, "b", Deed::LoseWeapon).len(), deeds(&events, "r", Deed::Pass)), (1, vec![]));
    assert_eq!(t.key("b", "disarmed").as_array().unwrap().len(), 1);
}

#[test]
fn a_wall_that_charges_has_two_ranks_and_its_foes_are_through_after_a_turn() {
    let mut t = duel(PIKES, CHAMPION);
    assert_eq!(t.factor(charge("r", "b"), "pike-wall.advancing", "r"), Some(2.0));
    t.give(charge("r", "b"));
    let rounds = [t.round(&[1, 1, 1, 20, 1]), t.round(&[])];
    assert_eq!(rounds.each_ref().map(|round| (blows(round, "r"), blows(round, "b"))), [(6, 0), (4, 1)]);
}

#[test]
fn a_wall_caught_moving_is_advancing_though_its_own_phase_comes_before_the_melee() {
    let mut t = duel(CHAMPION, PIKES);
    t.end_turn();
    t.give(march("b", 200.0, 235.0));
    t.end_turn();
    t.give(charge("r", "b"));
    assert_eq!(blows(&t.round(&[]), "b"), 6);
}

#[test]
fn two_walls_front_to_front_have_no_hedges() {
    let events = charged(PIKES, PIKES).round(&[]);
    assert_eq!((blows(&events, "r"), blows(&events, "b")), (20, 30));
    assert!(!cited(&events).contains(&"pike-wall.hedge"));
}

#[test]
fn a_wall_has_no_hedge_on_its_flank() {
    let mut t = field(&["r 150 240 90 figures=2", &format!("b 200 240 180 {PIKES}")]);
    t.give(charge("r", "b"));
    assert_eq!(blows(&t.round(&[]), "r"), 2);
}

#[test]
fn missiles_hit_a_wall_more_easily() {
    let archers = "figures=10; missile='long-bow'";
    assert_eq!(duel(archers, PIKES).factor(shoot("r", "b"), "pike-wall.packed", "b"), Some(1.0));
    assert_eq!([PIKES, "figures=30"].map(|blue| duel(archers, blue).needs(shoot("r", "b"))), [[9, 9], [10, 10]]);
}

#[test]
fn shot_beside_a_wall_fires_into_its_melee_until_the_attackers_are_through() {
    let shot = "figures=10; ranks=2; missile='light-crossbow'";
    let wall = format!("b 200 240 180 {PIKES}");
    let beside = format!("b2 235 240 180 {shot}");
    let apart = format!("b3 164 240 180 {shot}");
    let mut t = field(&["r 200 200 0 figures=4", &wall, &beside, &apart]);
    t.give(charge("r", "b"));
    assert_eq!(t.factor(shoot("b2", "r"), "pike-wall.support", "b2"), Some(1.0));
    t.end_turn();
    t.give(Order::EndPhase);
    assert_eq!(t.refusal(shoot("b3", "r")), "table.engaged");
    assert_eq!(rolls(&t.ones_after(&[]).give(shoot("b2", "r")))[0].men.len(), 10);
    for _ in 0..3 {
        t.round(&[]);
    }
    t.end_turn();
    t.give(Order::EndPhase);
    assert_eq!(t.refusal(shoot("b2", "r")), "table.engaged");
}

/// pike-wall.initiative
#[test]
fn the_rush_says_what_it_needs() {
    let events = charged(CHAMPION, PIKES).round(&[1, 1, 5]);
    assert_eq!(rolled(&events, "r", "pike-wall.initiative")[0].needs, Some(5));
}
