//! Positions with a right answer, which `normal` and `hard` must both find as red.

use std::collections::BTreeSet;

use serried::battle::{Battle, Event, Formation, Game, Order, OrderKind, Spell};
use serried::books::SHELF;
use serried::players::{Computer, explain};
use serried::table::{Face, Length};

use crate::formations::{self, PHALANX, PIKES};
use crate::harness::*;
use crate::{battle_lines, divisions, shield_wall};
use serried::books::battle_lines::orders::LineOrder;
use serried::books::shield_wall::orders::WallOrder;

/// Plays red's turns up to `turns` against `blue`, and hands each opponent's game to `judge` with its orders.
#[track_caller]
fn solve(position: impl Fn() -> Table, turns: u16, blue: &str, judge: impl Fn(&Table, &[Order]) -> bool) {
    for player in ["normal", "hard"] {
        let mut t = position();
        let mut orders = Vec::new();
        let mut computer = Computer::new(format!("{player},{blue}").parse().unwrap(), 1);
        while t.0.state().clock.turn <= turns
            && let Some(order) = computer.order(t.0.battle_mut())
        {
            if t.0.state().clock.side.text() == "red" && order.units().next().is_some() {
                assert!(explain(t.0.battle_mut(), &order).len() > 20, "{order:?} has a reason");
                orders.push(order.clone());
            }
            t.0.apply(&order).unwrap();
        }
        assert!(judge(&t, &orders), "{player} gave {orders:#?}");
    }
}

fn faces_struck(game: &Game) -> Vec<Face> {
    let face = |event: &Event| match *event {
        Event::Charge { unit, face, .. } if unit.text().starts_with('r') => Some(face),
        _ => None,
    };
    game.events().filter_map(face).collect()
}

fn kinds(orders: &[Order]) -> Vec<OrderKind> {
    orders.iter().map(Order::kind).collect()
}

#[test]
fn cavalry_take_an_open_flank_rather_than_charge_pikes() {
    let position = || table(&["r cavalry 18 10 0", "b infantry 12 19 180", "b2 reiters 23 20 90"]);
    solve(position, 1, "idle", |_, orders| orders == [charge("r", "b2")]);
}

#[test]
fn muskets_are_emptied_before_the_charge() {
    let position = || table(&["r reiters 18 10 0", "b light-horse 18 19 180 hits = 6"]);
    solve(position, 3, "idle", |_, orders| orders.iter().find(|order| order.is_attack()) == Some(&shoot("r", "b")));
}

#[test]
fn fire_is_massed_on_the_unit_that_it_can_finish() {
    let position =
        || table(&["r infantry 18 10 0", "b swordsmen 15 20 180", "b2 swordsmen 21 20 180 hits = 13"]).shooting();
    solve(position, 1, "idle", |_, orders| orders == [shoot("r", "b2")]);
}

#[test]
fn a_unit_turns_its_flank_away_from_cavalry() {
    let position = || table(&["r infantry 18 18 0", "b cavalry 30 18 270"]);
    solve(position, 1, "rush", |t, _| {
        t.0.events().all(|event| !matches!(event, Event::Charge { face, .. } if *face != Face::Front))
            && (45..=135).contains(&t.place("r").2)
    });
}

#[test]
fn a_line_advances_as_a_line() {
    let army = ["r1 swordsmen 13 4 0", "r2 swordsmen 18 4 0", "r3 swordsmen 23 4 0", "b swordsmen 18 33 180"];
    solve(
        || table(&army),
        1,
        "idle",
        |t, _| {
            let depths = ["r1", "r2", "r3"].map(|unit| t.place(unit).1);
            depths.iter().all(|depth| *depth > 7.0 && (depth - depths[1]).abs() <= 4.0)
        },
    );
}

#[test]
fn the_ford_is_found() {
    let ground = path("river", [0.0, 15.0, 36.0, 15.0], 2.0) + &path("ford", [29.0, 13.5, 29.0, 16.5], 5.0);
    let position = || table_with(&["r cavalry 6 5 0", "b light-horse 6 30 180"], &ground);
    solve(position, 6, "idle", |t, _| t.place("r").1 > 16.0);
}

#[test]
fn nobody_sits_behind_a_wood() {
    let position =
        || table_with(&["r cavalry 18 8 0", "b light-horse 18 28 180"], &area("woods", [9.0, 12.0, 27.0, 22.0]));
    solve(position, 6, "idle", |_, orders| orders.contains(&charge("r", "b")));
}

#[test]
fn a_place_is_kept_rather_than_an_enemy_chased() {
    let terms = area("hill", [12.0, 6.0, 24.0, 14.0]) + "[victory]\nkind = \"hold\"\nplaces = [\"hill\"]";
    let position = || Table::of(&level_text("turns = 4", &["r swordsmen 18 10 0", "b light-horse 4 32 180"], &terms));
    solve(position, 4, "idle", |t, orders| t.winner() == Some("red") && orders.len() <= 2);
}

#[test]
fn a_pike_wall_is_held_still_before_horse() {
    let lancers = "b 200 290 180 type='horse'; figures=16; ranks=2; weapon='lance'; armour='chain'";
    let position = || formations::field(&[&format!("r 200 200 0 {PIKES}"), lancers]);
    solve(position, 1, "rush", |t, _| t.place("r") == (200.0, 200.0, 0));
}

#[test]
fn a_tortoise_is_formed_under_arrows() {
    let cohort = "r 200 100 0 formation='phalanx'; shield='body'; armour='scale'; figures=30; ranks=5; weeks=16";
    let position = || formations::field(&[cohort, "b 200 300 180 figures=40; ranks=2; missile='long-bow'"]);
    solve(position, 1, "idle", |_, orders| orders.contains(&formations::form("r", Formation::Tortoise)));
}

#[test]
fn no_tortoise_is_formed_against_ten_archers() {
    let cohort = "r 200 100 0 formation='phalanx'; shield='body'; armour='scale'; figures=30; ranks=5; weeks=16";
    let position = || formations::field(&[cohort, "b 200 300 180 figures=10; ranks=2; missile='long-bow'"]);
    solve(position, 3, "idle", |_, orders| !orders.contains(&formations::form("r", Formation::Tortoise)));
}

#[test]
fn a_phalanx_is_not_drawn_aside_after_archers_who_can_run() {
    let phalanx = format!("r 200 40 0 {PHALANX}; figures=32; ranks=4");
    let archers = "b 150 260 180 ranks=2; formation='skirmish'; missile='short-bow'; figures=10";
    let position = || formations::field(&[&phalanx, archers, "b2 290 270 180 figures=30; ranks=3"]);
    solve(position, 3, "idle", |t, _| t.place("r").0 >= 200.0 && t.place("r").1 > 120.0);
}

#[test]
fn a_fireball_goes_to_the_crowd() {
    let wizard = "r 200 100 0 type='wizard'; figures=1; level=9; spells=['fireball']";
    let position =
        || formations::field(&[wizard, "b 130 220 180 figures=2", "b2 260 220 180 figures=60; ranks=6"]).shooting();
    solve(
        position,
        1,
        "idle",
        |_, orders| matches!(orders, [Order::Cast { spell, at, .. }] if *spell == Spell::new("fireball") && at.x > 230_000),
    );
}

#[test]
fn men_close_up_to_face_giants() {
    let men = "r human 200 100 0 figures=24; hit-dice=2; training='professional'";
    let position = || battle_lines::field(&[men, "b hill-giant 200 260 180 figures=6"]);
    solve(position, 3, "rush", |_, orders| {
        orders.iter().any(
            |order| matches!(order.own(), Some(LineOrder::Space { spacing, .. }) if *spacing == Some(Length::whole(3))),
        )
    });
}

#[test]
fn a_crowded_levy_opens_out_before_it_fights() {
    let levy = "r human 200 100 0 figures=20; spacing=3; training='untrained'";
    let position = || battle_lines::field(&[levy, "b orc 200 300 180 figures=20"]);
    solve(position, 2, "idle", |t, _| t.key("r", "spacing") == 6);
}

#[test]
fn a_pinned_line_is_taken_in_the_flank() {
    let position = || {
        let mut t = battle_lines::field(&[
            "r human 200 180 0 figures=10",
            "r2 human 265 210 270 figures=6; ranks=2",
            "b orc 200 210 180 figures=10",
        ]);
        t.give(charge("r", "b"));
        t
    };
    solve(position, 1, "idle", |t, _| faces_struck(&t.0).iter().any(|face| face.is_flank()));
}

#[test]
fn a_column_on_its_way_out_stays_in_column_behind_its_vanguard() {
    let company = |id, y| format!("{id} human 200 {y} 0 figures=24; ranks=3; spacing=3; training='professional'");
    let units = [&company("r", 150), &company("r2", 40), "b orc 200 330 180 figures=32; spacing=3"];
    let terms = "[victory]\nkind = \"exit\"\nside = \"red\"\nedge = \"north\"\ncount = 2";
    let position = || Table::of(&book_text("battle-lines", [400, 400], "turns = 10", &units, terms));
    solve(position, 2, "idle", |t, _| t.key("r2", "ranks") == 3 && t.place("r2").1 > 60.0);
}

#[test]
fn a_horde_that_must_force_a_pass_never_stands_idle_before_it() {
    let mut battle = Battle::new(SHELF.bundled("hold-the-pass").unwrap().into(), 4).unwrap();
    let mut computer = Computer::new("idle,hard".parse().unwrap(), 4);
    let mut busy = BTreeSet::new();
    while battle.clock().turn <= 6
        && let Some(order) = computer.order(&mut battle)
    {
        if order != Order::EndPhase || battle.field().pieces.iter().any(|piece| piece.engaged) {
            busy.insert(battle.clock().turn);
        }
        battle.apply(&order).unwrap();
    }
    assert!((1..=6).all(|turn| busy.contains(&turn)), "{busy:?}");
}

#[test]
fn the_heavies_are_put_in_front() {
    solve(divisions::deploying, 0, "idle", |t, _| {
        *t.key("r", "front") == serde_json::json!(["heavy", "heavy", "heavy"])
    });
}

#[test]
fn a_division_with_its_back_to_the_edge_is_charged_against_the_odds() {
    let position = || divisions::field(&["r foot 30 33 0", "b foot 30 38.5 180 in-front='heavy'"]);
    solve(position, 1, "idle", |_, orders| orders.first() == Some(&charge("r", "b")));
}

#[test]
fn a_party_declares_its_chain_and_keeps_it() {
    let orcs = ["b orc 8 11", "b2 orc 9 11", "b3 orc 10 11", "b4 orc 11 11", "b5 orc 12 11"];
    let party = [
        "r1 fighter 9 8 style='protection'",
        "r2 paladin 10 8 style='interception'",
        "r3 fighter 11 8 style='protection'",
    ];
    let position = || shield_wall::skirmish(&[&orcs[..], &party].concat());
    solve(position, 1, "idle", |_, orders| {
        kinds(orders).first() == Some(&serried::books::shield_wall::orders::DECLARE)
            && !orders.contains(&WallOrder::BreakRanks.into())
    });
}

#[test]
fn a_cleric_heals_the_friend_who_is_about_to_fall() {
    let party = ["r1 cleric 9 8", "r2 fighter 10 8 hit-points=28", "b ogre 10 9"];
    let position = || {
        let mut t = shield_wall::loose(&party);
        t.give(shield_wall::order(serde_json::json!({"order": "set", "unit": "r2", "key": "hit-points", "value": 3})));
        t
    };
    solve(
        position,
        1,
        "idle",
        |_, orders| matches!(orders.first(), Some(Order::Cast { spell, .. }) if *spell == Spell::new("heal")),
    );
}
