//! The corrections of the second edition, each beside what the first did.

use std::sync::Arc;

use serried::battle::rules::march::check_footing;
use serried::battle::{Contacts, Edition, Game, Level, Order, Phase};
use serried::books::SHELF;
use serried::players::Computer;

use crate::formations::{self, PHALANX};
use crate::harness::*;
use crate::shield_wall;

/// How many of a battle's positions are `at_fault`.
fn faults(level: &Arc<Level>, players: &str, seed: u64, edition: Edition, at_fault: fn(&Game) -> bool) -> usize {
    let mut game = Game::new(level.clone(), seed).unwrap();
    game.battle_mut().set_edition(edition);
    let mut computer = Computer::new(players.parse().unwrap(), seed);
    let mut count = 0;
    while let Some(order) = computer.order(game.battle_mut()) {
        game.apply(&order).unwrap();
        count += usize::from(game.state().winner.is_none() && at_fault(&game));
    }
    count
}

fn has_a_gap(game: &Game) -> bool {
    let field = game.battle().field();
    field.pieces.iter().any(|piece| {
        let contacts: Contacts = field.read(piece.id);
        contacts.engaged.iter().any(|contact| !field.piece(contact.enemy).unwrap().rect.touches(&piece.rect))
    })
}

fn has_a_unit_astray(game: &Game) -> bool {
    let field = game.battle().field();
    misplaced(field).is_some() || field.pieces.iter().any(|piece| check_footing(field, piece.id, &piece.base).is_err())
}

/// table.melee
#[test]
fn engaged_units_always_touch() {
    for (name, players, seed) in [("grand-battle", "rush,rush", 6), ("raw-levy", "rush,random", 3)] {
        assert!(faults(&bundled(name), players, seed, Edition::First, has_a_gap) > 0, "{name}");
        assert_eq!(faults(&bundled(name), players, seed, Edition::Second, has_a_gap), 0, "{name}");
    }
    let seeds = |level: &Level| if level.history.is_some() { 0..1 } else { 0..4 };
    for (level, seed) in every_level().flat_map(|level| seeds(&level).map(move |seed| (level.clone(), seed))) {
        let players = ["rush,rush", "rush,random"][seed as usize % 2];
        assert_eq!(faults(&level, players, seed, Edition::Second, has_a_gap), 0, "{}, seed {seed}", level.title);
    }
}

/// table.dress
#[test]
fn a_charge_that_touched_by_a_corner_squares_up_once_there_is_room() {
    let facing_after_a_turn = |edition| {
        let mut t = formations::field(&[
            "r 200 185 30 figures=20; ranks=2",
            "r2 175 218 0 figures=1",
            "r3 230 218 0 figures=1",
            "b 200 235 180 figures=20; ranks=4",
        ]);
        t.0.battle_mut().set_edition(edition);
        t.give(charge("r", "b"));
        assert_ne!(t.place("r").2, 0, "its friends are in the way");
        t.give(Order::Place { unit: "r3".into(), to: serried::table::Point::from_units(50.0, 50.0), facing: None });
        t.round(&[]);
        (t.place("r").2 + 180 - t.place("b").2).rem_euclid(360)
    };
    assert_ne!(facing_after_a_turn(Edition::First), 0);
    assert_eq!(facing_after_a_turn(Edition::Second), 0);
}

/// table.terrain
#[test]
fn a_division_that_shrinks_beside_a_bridge_keeps_out_of_the_river() {
    let level = Arc::new(SHELF.level("river", include_str!("../inputs/river.toml")).unwrap());
    assert!(faults(&level, "rush,rush", 8, Edition::First, has_a_unit_astray) > 0);
    for seed in 0..40 {
        assert_eq!(faults(&level, "rush,rush", seed, Edition::Second, has_a_unit_astray), 0, "seed {seed}");
    }
}

/// table.sight
#[test]
fn sight_past_a_corner_is_the_same_both_ways() {
    let sees = |edition| {
        let mut t = Table::of(include_str!("../inputs/one-way-sight.toml"));
        t.0.battle_mut().set_edition(edition);
        [("a", "b"), ("b", "a")].map(|(unit, target)| t.0.battle().field().judge(&shoot(unit, target)).is_ok())
    };
    assert_eq!((sees(Edition::First), sees(Edition::Second)), ([true, false], [true, true]));
}

/// table.sight
#[test]
fn any_two_archers_see_each_other_or_neither_does() {
    let woods = area("woods", [25.0, 25.0, 35.0, 30.0]);
    let mut verdicts = [0, 0];
    for (x, y) in (0..12).flat_map(|x| (0..4).map(move |y| (x, y))) {
        for other in ["b goblin 3 9", "b goblin 7 7", "b goblin 10 8"] {
            let t = shield_wall::skirmish_with(&[&format!("r goblin {x} {y}"), other], &woods);
            let [there, back] =
                [shoot("r", "b"), shoot("b", "r")].map(|shot| t.0.battle().field().judge(&shot).is_ok());
            assert_eq!(there, back, "{x}, {y} and {other}");
            verdicts[usize::from(there)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 10), "{verdicts:?}");
}

/// phalanx.unravel
#[test]
fn men_killed_by_a_spell_unravel_a_flanked_phalanx() {
    let counted = |edition| {
        let mut t = formations::field(&[
            "r 250 200 270 figures=6; ranks=2",
            "r2 185 120 0 type='wizard'; level=5; spells=['fireball']",
            &format!("b 200 200 0 {PHALANX}; figures=40; ranks=2"),
        ]);
        t.0.battle_mut().set_edition(edition);
        t.give(charge("r", "b"));
        let mut t = t.shooting();
        t.dice(&[6; 5]).give(formations::cast("r2", "fireball", 172.0, 190.0));
        (40 - t.key("b", "figures").as_u64().unwrap(), t.key("b", "lost-flanked").as_u64().unwrap())
    };
    let (fallen, lost_flanked) = counted(Edition::Second);
    assert!(fallen > 0 && lost_flanked == fallen);
    assert_eq!(counted(Edition::First), (fallen, 0));
}

/// fight.cloudkill
#[test]
fn a_wizard_who_could_lay_a_cloud_ahead_of_the_enemy_keeps_the_shoot_phase_open() {
    for (spells, has_choices) in [("['cloudkill']", true), ("[]", false)] {
        let wizard = format!("r 200 100 0 type='wizard'; level=9; spells={spells}");
        let t = formations::field(&[&wizard, "b 200 200 180 figures=10"]).shooting();
        let field = t.0.battle().field();
        assert_eq!((field.clock().phase, field.offers("r".into()).len()), (Phase::SHOOT, 0));
        assert_eq!(field.has_choices(), has_choices);
    }
}

/// line.space
#[test]
fn a_line_may_change_its_spacing_about_either_end() {
    for (anchor, east) in [("left", 185.0), ("right", 215.0)] {
        let mut t = crate::battle_lines::facing("human figures=10; ranks=1", "orc figures=6");
        t.give(shield_wall::order(serde_json::json!({"order": "space", "unit": "r", "spacing": 3, "anchor": anchor})));
        assert_eq!(t.place("r"), (east, 180.0, 0));
    }
}

/// wall.line
#[test]
fn the_bar_on_a_members_own_riposte_is_marked_as_our_ruling() {
    let rule = bundled("wall-against-wall").book.rulebook().rule("wall.line".into()).unwrap();
    assert!(rule.text.split_once("our ruling").unwrap().1.contains("may not make it himself"));
}
