//! The chain, its fear and its banner.

use super::*;
use crate::cli::Folder;

#[test]
fn a_chain_is_three_linked_shield_bearers_on_their_feet() {
    let others =
        ["r4 guard 12 9", "r5 orc 8 8", "r6 guard 10 7 prone=true", "r7 guard 14 9", "r8 guard 15 9", "b orc 1 1"];
    let mut t = skirmish(&with_line(&others));
    for units in
        [&["r1", "r2"][..], &["r1", "r2", "r2"], &["r1", "r2", "r5"], &["r1", "r2", "r6"], &["r3", "r4", "r7", "r8"]]
    {
        assert_eq!(t.refusal(declare(units)), "wall.chain", "{units:?}");
    }
    assert_eq!(cited(&t.give(declare(&["r1", "r2", "r3", "r4"]))), ["wall.declare"]);
    assert_eq!(
        [t.key("r1", "chain"), t.key("r1", "shape"), t.key("r7", "chain")],
        [&json!(4), &json!("none"), &json!(0)]
    );
}

#[test]
fn a_formation_is_declared_as_a_round_starts_and_lasts_that_round() {
    assert_eq!(loose(&with_line(&["b orc 1 1"])).refusal(declare(&["r1", "r2", "r3"])), "table.turn");
    let mut t = formed(&with_line(&["b orc 1 1"]));
    t.until("declare");
    assert_eq!(t.key("r1", "chain"), 0);
    t.declare_all();
    assert_eq!(t.refusal(declare(&["r1", "r2", "r3"])), "wall.declare");
    let report = Folder::with(&text(&with_line(&["b orc 1 1"]), ""))
        .run("run level.toml --orders - --json", r#"{"order":"declare","units":["r1","r2","r3"]}"#);
    assert_eq!(report.json()["units"]["r2"]["shape"], "line");
}

#[test]
fn a_chain_holds_for_those_left_only_while_they_are_one_chain_of_three() {
    for (victim, chain) in [("r1", 4), ("r2", 0)] {
        let mut t = formed(&[&["b wolf 9 9"], &with_line(&["r4 guard 12 8", "r5 guard 13 8"])[..]].concat());
        assert!(cited(&t.dice(&[19, 1, 1, 1]).give(attack("b", victim))).contains(&"wall.broken"));
        assert_eq!([t.key(victim, "chain"), t.key("r4", "chain")], [0, chain]);
    }
    let mut t = formed(&[&["b wolf 9 9"], &LINE[..]].concat());
    t.dice(&[19, 1, 1, 6]).give(attack("b", "r2"));
    assert_eq!(t.key("r2", "chain"), 3, "a Strength save of 11 keeps him up");
}

#[test]
fn a_members_hit_frightens_a_foe_who_fails_a_save_of_two_plus_the_chain() {
    for (save, is_afraid) in [(5, false), (4, true)] {
        let mut t = formed(&with_line(&["b orc 9 9"]));
        assert_eq!(d20s(&t.dice(&[15, 1, save]).give(attack("r1", "b")), "wall.intimidate").len(), 1);
        assert_eq!(t.is("b", "frightened"), is_afraid);
    }
    assert!(
        d20s(&loose(&with_line(&["b orc 9 9"])).dice(&[15, 1]).give(attack("r1", "b")), "wall.intimidate").is_empty()
    );
}

#[test]
fn the_frightened_strike_badly_and_come_no_nearer_through_their_next_turn() {
    let mut t = formed(&with_line(&["b orc 9 9"]));
    t.dice(&[15, 1, 1]).give(attack("r1", "b"));
    t.turn_of("b");
    assert!(t.odds(attack("b", "r2")).factors().iter().any(|factor| factor.rule.text() == "hero.frightened"));
    t.give(act("b", "disengage"));
    t.give(walk("b", 9, 11));
    assert_eq!(t.refusal(walk("b", 9, 10)), "hero.frightened");
    t.give(Order::EndPhase);
    assert!(!t.is("b", "frightened"));
}

const PARTY: [&str; 3] = ["r1 paladin 9 8 banner=true", "r2 fighter 10 8", "r3 fighter 11 8"];

fn under_the_banner(foe: &str) -> Table {
    let mut t = formed(&[&PARTY[..], &[foe]].concat());
    assert!(cited(&t.give(act("r1", "hoist"))).contains(&"wall.hoist"));
    t
}

#[test]
fn one_member_carries_a_banner_instead_of_a_weapon() {
    let mut t = formed(&[&PARTY[..], &["b orc 9 9"]].concat());
    assert_eq!(t.refusal(attack("r1", "b")), "wall.banner");
    t.turn_of("r2");
    assert_eq!(t.refusal(act("r2", "hoist")), "wall.banner");
    let mut t = skirmish(&[&PARTY[..], &["r4 cleric 12 8 banner=true", "b orc 9 9"]].concat());
    assert_eq!(t.refusal(declare(&["r1", "r2", "r3", "r4"])), "wall.banner");
    assert_eq!(loose(&[&PARTY[..], &["b orc 9 9"]].concat()).refusal(act("r1", "hoist")), "wall.hoist");
}

#[test]
fn heroism_gives_temporary_hit_points_as_each_turn_starts_and_goes_with_the_chain() {
    let mut t = under_the_banner("b wolf 11 9");
    assert!(t.is("r2", "heroism") && t.is("r1", "concentrating"));
    t.turn_of("b");
    assert_eq!([t.key("r2", "temporary-hit-points"), t.key("r1", "temporary-hit-points")], [3, 0]);
    t.dice(&[19, 2, 2, 1]).give(attack("b", "r3"));
    assert_eq!((t.hit_points("r3"), t.key("r2", "temporary-hit-points")), (28 - 3, &json!(0)));
    assert!(!t.is("r2", "heroism"));
}

#[test]
fn the_banner_is_kept_up_with_a_bonus_action_and_falls_without_a_formation() {
    let mut t = under_the_banner("b orc 1 1");
    t.until("declare");
    t.declare_all();
    t.turn_of("r1");
    assert!(!t.is("r2", "heroism"));
    t.give(act("r1", "hoist"));
    assert_eq!([t.key("r1", "actions"), t.key("r1", "bonus-action")], [&json!(1), &json!(false)]);
    assert!(t.is("r2", "heroism"));
    t.until("declare");
    t.turn_of("r2");
    assert!(!t.is("r1", "concentrating"));
}

#[test]
fn heroism_is_proof_against_fear() {
    let foes = ["b hobgoblin 10 9", "b2 hobgoblin 11 10", "b3 hobgoblin 12 10"];
    let mut t = skirmish(&[&PARTY[..], &foes].concat());
    t.declare_all();
    t.give(Order::EndPhase);
    t.give(declare(&["b", "b2", "b3"]));
    t.turn_of("r1");
    t.give(act("r1", "hoist"));
    t.turn_of("b");
    assert!(d20s(&t.dice(&[19, 1]).give(attack("b", "r2")), "wall.intimidate").is_empty());
}

#[test]
fn a_hurt_bearer_saves_at_ten_or_half_the_damage_to_keep_concentrating() {
    for (damage, save, keeps) in [(4, 8, true), (4, 7, false), (26, 11, true), (26, 10, false)] {
        let mut t = under_the_banner(&format!("b orc 8 9 damage={damage}"));
        t.turn_of("b");
        assert_eq!(d20s(&t.dice(&[19, save]).give(attack("b", "r1")), "hero.concentration").len(), 1);
        assert_eq!(t.is("r2", "heroism"), keeps, "{damage} and {save}");
    }
}
