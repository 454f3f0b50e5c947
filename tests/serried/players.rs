//! The computer players.

use serried::battle::{Event, Game, Order, OrderKind, Winner};
use serried::books::SHELF;
use serried::players::Computer;

use crate::harness::*;

fn played(text: &str, players: &str) -> Game {
    play_out(&SHELF.level("test", text).unwrap().into(), players, 1, |_| {})
}

fn red_won(game: &Game) -> bool {
    game.state().winner == Some(Winner::Side("red".into()))
}

#[test]
fn idle_gives_no_orders() {
    let game = play_out(&bundled("first-battle"), "idle,idle", 0, |_| {});
    assert!(game.steps().iter().all(|step| matches!(step.order, Order::Begin | Order::EndPhase)));
    assert_eq!(game.state().winner, Some(Winner::Draw));
}

#[test]
fn rush_closes_and_charges_the_nearest_enemy_and_turns_to_face() {
    let game = played(
        &level_text(
            "",
            &["r cavalry 3 18 90", "b infantry 25 18 0 stance = \"hold\"", "b2 infantry 33 33 0 stance = \"hold\""],
            "",
        ),
        "rush,rush",
    );
    let orders: Vec<_> =
        game.steps().iter().map(|step| &step.order).filter(|order| order.units().next().is_some()).collect();
    assert_eq!((orders[0].kind(), orders[1], orders[2]), (OrderKind::Move, &charge("r", "b"), &turn_to_face("b")));
}

#[test]
fn baselines_keep_a_holding_unit_in_place_but_let_it_shoot() {
    for player in ["rush", "random"] {
        let game = played(
            &level_text("", &["r dragoons 18 10 0 stance = \"hold\"", "b cavalry 18 18 180"], ""),
            &format!("{player},idle"),
        );
        let kinds: Vec<_> = game.steps().iter().map(|step| step.order.kind()).collect();
        assert!(
            kinds.contains(&OrderKind::Shoot)
                && !kinds.contains(&OrderKind::Move)
                && !kinds.contains(&OrderKind::Charge)
        );
    }
}

#[test]
fn normal_finds_the_bridge_to_a_place_that_it_must_hold() {
    let ground = path("river", [0.0, 15.0, 36.0, 15.0], 2.0)
        + &path("bridge", [29.0, 13.5, 29.0, 16.5], 2.0)
        + &area("hill", [4.0, 22.0, 12.0, 28.0]);
    let text = level_text(
        "",
        &["r infantry 6 5 0", "b swordsmen 33 34 0 arrives = { turn = 15 }"],
        &(ground + "[victory]\nkind = \"hold\"\nplaces = [\"hill\"]"),
    );
    assert!(played(&text, "normal,idle").events().any(|event| matches!(event, Event::Capture { .. })));
}

#[test]
fn normal_leaves_by_the_edge_that_wins() {
    let text = level_text(
        "turns = 6",
        &["r infantry 18 10 0", "b infantry 33 5 90"],
        "[victory]\nkind = \"exit\"\nside = \"red\"\nedge = \"west\"",
    );
    assert!(red_won(&played(&text, "normal,idle")));
}

#[test]
fn normal_keeps_away_when_it_has_only_to_survive() {
    let text = level_text(
        "turns = 4",
        &["r light-horse 18 18 0 hits = 14", "b swordsmen 18 26 180"],
        "[victory]\nkind = \"survive\"\nside = \"red\"",
    );
    assert!(red_won(&played(&text, "normal,rush")));
    assert!(!red_won(&played(&text, "idle,rush")));
}

#[test]
fn no_opponent_sees_the_dice_to_come() {
    for player in ["easy", "normal", "hard"] {
        let first_order = |dice: &[u8], seed| {
            let mut t = table(&["r cavalry 18 10 0", "b cavalry 18 18 180"]);
            t.0.reseed(seed);
            let before = t.dice(dice).0.state().clone();
            let order = Computer::new(format!("{player},idle").parse().unwrap(), 1).order(t.0.battle_mut());
            assert_eq!(t.0.battle().state(), before);
            order
        };
        assert_eq!(first_order(&[6, 1, 6, 1, 6, 1], 1), first_order(&[1, 6, 1, 6, 1, 6], 2), "{player}");
    }
}

#[test]
fn easy_and_hard_give_only_legal_orders_in_every_book() {
    for name in ["first-battle", "broken-ground", "raw-levy", "heavies-in-front", "jaws-for-an-ogre"] {
        let short = serried::battle::Level { turns: 3, ..SHELF.bundled(name).unwrap() };
        assert!(play_out(&short.into(), "hard,easy", 0, |_| {}).state().winner.is_some(), "{name}");
    }
}

#[test]
fn normal_beats_rush_from_either_side() {
    let level = bundled("pitched-battle");
    let wins = (0..12).filter(|seed| {
        red_won(&play_out(&level, ["normal,rush", "rush,normal"][*seed as usize % 2], *seed, |_| {})) == (seed % 2 == 0)
    });
    assert!(wins.count() >= 9);
}
