//! Rounds, turns, attacks, conditions and spells.

use serried::battle::{Effect, Status};

use super::*;
use crate::cli::Folder;
use serried::books::shield_wall::events::WallEvent;

#[test]
fn initiative_is_rolled_once_and_a_round_is_declare_each_turn_and_regroup() {
    let level =
        SHELF.level("test", &text(&["r paladin 1 1", "r2 guard 3 1", "b ogre 9 9", "b2 wolf 20 9"], "")).unwrap();
    let mut t = Table(Game::new(level.into(), 1).unwrap());
    assert_eq!(
        cited(&t.dice(&[10, 9, 12, 7]).give(Order::Begin)).iter().filter(|rule| **rule == "hero.round").count(),
        8
    );
    let mut phases = Vec::new();
    for _ in 0..16 {
        phases.push(t.acting().unwrap_or(t.0.state().clock.phase.text()).to_owned());
        assert!(rolls(&t.give(Order::EndPhase)).is_empty());
    }
    let round = ["declare", "declare", "b", "r", "r2", "b2", "regroup", "regroup"];
    assert_eq!(phases, [round, round].concat());
}

#[test]
fn a_turn_is_one_action_and_nobody_acts_out_of_turn() {
    let mut t = loose(&["r guard 5 5", "r2 guard 6 5", "b orc 5 6"]);
    assert_eq!([t.refusal(attack("r2", "b")), t.refusal(attack("b", "r"))], ["table.turn"; 2]);
    t.dice(&[1]).give(attack("r", "b"));
    assert_eq!(
        [t.refusal(attack("r", "b")), t.refusal(act("r", "dodge")), t.refusal(act("r", "juggle"))],
        ["hero.turn"; 3]
    );
}

#[test]
fn a_dodge_gives_disadvantage_until_its_next_turn() {
    let mut t = loose(&["r guard 5 5", "b orc 5 6"]);
    t.give(act("r", "dodge"));
    t.turn_of("b");
    assert_eq!(rolls(&t.dice(&[20, 2]).give(attack("b", "r")))[0].hits, Some(0));
    t.turn_of("b");
    assert_eq!(rolls(&t.dice(&[2]).give(attack("b", "r")))[0].dice.len(), 1);
}

#[test]
fn a_fighter_has_one_second_action_and_one_second_wind() {
    let mut t = loose(&["b orc 5 6", "r fighter 5 5"]);
    t.dice(&[19, 12]).give(attack("b", "r"));
    t.turn_of("r");
    for order in [attack("r", "b"), act("r", "second-action"), attack("r", "b"), act("r", "second-wind")] {
        t.dice(&[4]).give(order);
    }
    assert_eq!(t.hit_points("r"), 28 - 15 + 7);
    t.turn_of("r");
    t.give(act("r", "dodge"));
    assert_eq!([t.refusal(act("r", "second-action")), t.refusal(act("r", "second-wind"))], ["hero.turn"; 2]);
}

#[test]
fn an_attack_hits_on_the_armour_class_a_one_misses_and_a_twenty_doubles_the_dice() {
    for (keys, dice, damage) in
        [("", &[7][..], 0), ("", &[8, 4], 7), ("attack=30", &[1], 0), ("attack=-10", &[20, 4, 5], 12)]
    {
        let mut t = loose(&[&format!("r fighter 5 5 {keys}"), "b orc 5 6"]);
        assert!(cited(&t.dice(dice).give(attack("r", "b"))).contains(&"hero.attack"));
        assert_eq!(t.hit_points("b"), 15 - damage, "{keys} {dice:?}");
    }
    assert_eq!(loose(&["r fighter 5 5", "b orc 5 7"]).refusal(attack("r", "b")), "hero.attack");
}

#[test]
fn the_prone_are_easy_from_near_and_hard_from_far_and_any_of_each_cancel() {
    let leanings = |units: &[&str], order| {
        let factors = loose(units).odds(order).factors();
        factors.iter().filter(|it| it.rule.text() == "hero.prone").map(|it| it.effect).collect::<Vec<_>>()
    };
    assert_eq!(leanings(&["b orc 5 6", "r guard 5 5 prone=true"], attack("b", "r")), [Effect::Advantage]);
    assert_eq!(leanings(&["b goblin 5 7", "r guard 5 5 prone=true"], shoot("b", "r")), [Effect::Disadvantage]);
    let mut t = loose(&["b orc 5 6 prone=true", "r guard 5 5 prone=true"]);
    assert_eq!(rolls(&t.dice(&[2]).give(attack("b", "r")))[0].dice.len(), 1);

    let mut t = loose(&["r guard 5 5 prone=true", "b orc 20 6"]);
    assert_eq!(t.refusal(walk("r", 9, 5)), "hero.move");
    t.give(walk("r", 8, 5));
    assert!(!t.is("r", "prone"));
}

#[test]
fn a_hero_lies_down_until_healed_and_others_are_removed() {
    let mut t = loose(&["b orc 5 6 damage=40", "r fighter 5 5", "r2 cleric 4 4", "r3 guard 6 5"]);
    assert!(cited(&t.dice(&[19]).give(attack("b", "r"))).contains(&"hero.down"));
    assert!(t.is("r", "incapacitated") && t.unit("r").status == Status::Active);
    t.give(Order::EndPhase);
    assert_eq!(t.acting(), Some("r2"));
    assert_eq!(t.refusal(cast("r2", "heal", 6, 5)), "hero.spells");
    t.dice(&[4]).give(cast("r2", "heal", 5, 5));
    assert!(t.hit_points("r") == 7 && t.is("r", "prone"));
    t.turn_of("b");
    t.dice(&[19]).give(attack("b", "r3"));
    assert_eq!(t.unit("r3").status, Status::Eliminated);
}

#[test]
fn a_side_with_nobody_standing_or_to_come_is_beaten() {
    for (reserve, winner) in [(&[][..], Some("blue")), (&["r2 guard 0 0 arrives={turn=3}"], None)] {
        let mut t = loose(&[&["b orc 5 6 damage=40", "r fighter 5 5"], reserve].concat());
        t.dice(&[19]).give(attack("b", "r"));
        assert_eq!(t.winner(), winner);
    }
}

#[test]
fn a_wave_comes_on_to_free_squares_and_rolls_initiative() {
    let mut t = loose(&["r guard 5 5", "b orc 0 9", "b2 ogre 0 9 arrives={turn=2}"]);
    t.until("regroup");
    t.turn_of("b2");
    assert!(matches!(t.place("b2"), (5.0, 40.0 | 55.0, _)), "{:?}", t.place("b2"));
}

#[test]
fn fire_catches_whoever_is_inside_and_a_save_halves_it() {
    let mut t = loose(&["b shaman 5 5", "r ogre 3 8", "r2 fighter 6 7", "r3 fighter 5 9", "r4 fighter 7 6"]);
    let events = t.dice(&[3, 4, 4, 13, 12]).give(cast("b", "cone", 5, 9));
    assert!(cited(&events).contains(&"hero.spells"));
    assert_eq!(["r", "r2", "r3", "r4"].map(|unit| t.hit_points(unit)), [59 - 5, 28 - 11, 28, 28]);
    t.turn_of("b");
    assert_eq!(t.odds(cast("b", "ball", 9, 9)).strikes.len(), 3);
    t.give(cast("b", "ball", 20, 2));
    t.turn_of("b");
    assert_eq!(t.refusal(cast("b", "ball", 9, 9)), "hero.spells");
}

#[test]
fn a_bow_needs_sight_and_is_worse_far_off() {
    let mut t = loose(&["b goblin 1 5", "r guard 17 5", "r2 guard 19 5", "r3 guard 18 9"]);
    assert_eq!(t.refusal(shoot("b", "r2")), "table.sight");
    let mut is_long = |target| t.odds(shoot("b", target)).factors().iter().any(|it| it.effect == Effect::Disadvantage);
    assert_eq!([is_long("r"), is_long("r3")], [false, true]);
}

#[test]
fn a_hobgoblin_adds_dice_beside_an_ally() {
    for (ally, damage) in [("b2 orc 6 5", 3 + 1 + 10), ("b2 orc 7 5", 3 + 1)] {
        let mut t = loose(&["b hobgoblin 5 6", "r fighter 5 5", ally]);
        t.dice(&[19, 3, 5, 5]).give(attack("b", "r"));
        assert_eq!(t.hit_points("r"), 28 - damage);
    }
}

#[test]
fn fought_attacks_agree_with_their_previews() {
    let mut t = loose(&[
        "b orc 5 6",
        "r guard 5 5",
        "r2 fighter 6 5 style='protection'",
        "r3 paladin 4 5 style='interception'",
    ]);
    let previewed = t.odds(attack("b", "r")).strikes.remove(0);
    let battle = t.0.battle_mut();
    let trials = 20_000;
    let start = battle.snapshot();
    let mut kills = 0.0;
    let mut damage = 0.0;
    for seed in 0..trials {
        battle.restore(&start);
        battle.reseed(seed, 0);
        battle.apply(&attack("b", "r")).unwrap();
        for event in battle.events() {
            if let Some(&WallEvent::Health { change, hit_points, .. }) = event.own() {
                damage -= f64::from(change);
                kills += f64::from(hit_points == 0);
            }
        }
    }
    assert!((damage / trials as f64 - previewed.mean_hits).abs() < 0.05, "{damage} against {previewed:?}");
    assert!((kills / trials as f64 - previewed.eliminates).abs() < 0.003);
}

#[test]
fn a_level_is_told_where_creatures_stand_and_how_dice_are_written() {
    let level = text(&["r fighter 5 5 damage=' 2D6 + 3'", "b orc 9 9"], "");
    assert_eq!(Folder::with(&level).run("run level.toml --json", "").json()["units"]["r"]["damage"], "2d6+3");
    for (old, new, complaint) in [
        ("27.5, 27.5", "27, 27.5", "must stand in the middle of a square"),
        ("2D6", "2d7", "damage must be up to 40 of a d4"),
        ("width = 120", "width = 1200", "the limit for a table of squares is 1000"),
    ] {
        let error = SHELF.level("test", &level.replace(old, new)).err().unwrap().to_string();
        assert!(error.contains(complaint), "{error}");
    }
}

#[test]
fn a_bow_is_worse_with_a_foe_beside_the_archer_unless_that_foe_is_down() {
    for (neighbour, is_down, is_hampered) in [
        ("r2 fighter 5 6", false, true),
        ("r2 fighter 5 7", false, false),
        ("r2 fighter 5 6", true, false),
        ("b2 orc 5 6", false, false),
    ] {
        let mut t = loose(&["b goblin 5 5", "r guard 12 5", neighbour]);
        if is_down {
            t.give(Order::Set { unit: "r2".into(), key: "hit-points".to_owned(), value: 1.into() });
            t.dice(&[19, 6]).give(attack("b", "r2"));
            t.turn_of("b");
        }
        let events = t.dice(&[1, 1]).give(shoot("b", "r"));
        assert_eq!(d20s(&events, "hero.attack")[0].dice.len(), 1 + usize::from(is_hampered), "{neighbour}");
    }
}

/// hero.attack
#[test]
fn only_a_hobgoblins_extra_dice_are_spent_and_they_come_back_with_the_next_turn() {
    for (striker, ally, is_spent) in
        [("hobgoblin", "b2 orc 6 5", true), ("hobgoblin", "b2 orc 7 5", false), ("orc", "b2 orc 6 5", false)]
    {
        let mut t = loose(&[&format!("b {striker} 5 6"), "r fighter 5 5", ally]);
        t.dice(&[19, 1, 1, 1]).give(attack("b", "r"));
        assert_eq!(t.key("b", "has-mobbed"), is_spent, "{striker}, {ally}");
        t.turn_of("r");
        assert_eq!(t.key("b", "has-mobbed"), false);
    }
}

/// hero.turn
#[test]
fn what_lasts_for_a_turn_ends_with_it() {
    let mut t = loose(&["b goblin 5 6", "r fighter 20 5"]);
    let spent = |t: &Table| ["disengaged", "bonus-action", "walked", "dashed"].map(|key| t.key("b", key).clone());
    t.give(act("b", "disengage"));
    t.give(act("b", "dash"));
    t.give(walk("b", 5, 8));
    assert_eq!(spent(&t), [json!(true), json!(false), json!(10), json!(30)]);
    t.turn_of("r");
    assert_eq!(spent(&t), [json!(false), json!(true), json!(0), json!(0)]);
}

/// table.sight
#[test]
fn woods_hide_a_large_creature_as_they_do_a_small_one() {
    for target in ["b ogre 5 10", "b orc 5 10"] {
        let mut t = skirmish_with(&["r goblin 5 2", target], &area("woods", [0.0, 25.0, 60.0, 35.0]));
        t.turn_of("r");
        assert_eq!(t.refusal(shoot("r", "b")), "table.sight", "{target}");
    }
}
