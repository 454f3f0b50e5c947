//! The odds on the card, held to what happens when the same position is played out.

use proptest::prelude::*;
use serried::battle::{Battle, Contacts, Event, Odds, Order, Status, UnitId};
use serried::books::SHELF;
use serried::lab::Range;
use serried::lesson::{Poll, Rehearsal};

use crate::harness::*;
use crate::{battle_lines, divisions, formations, shield_wall};

const BATTLES: u64 = 400;
/// Four standard errors of the difference between 400 battles and 1,000 trials, at an even chance.
const TOLERANCE: f64 = 0.12;

fn config() -> ProptestConfig {
    ProptestConfig {
        cases: 10,
        rng_seed: proptest::test_runner::RngSeed::Fixed(14),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Each of `friends` charges `b`, and then `r` does. Returns the odds that `r` was given.
fn pile_in(t: &mut Table, friends: &[&str]) -> Odds {
    for friend in friends {
        t.give(charge(friend, "b"));
    }
    let odds = t.odds(charge("r", "b"));
    t.give(charge("r", "b"));
    odds
}

/// The share of the lab's battles in which red destroys `b`, which is all of blue's army.
fn lab_wins(t: &Table) -> f64 {
    let mut range = Range::from(t.0.level().clone(), Some(t.0.state())).unwrap();
    let tallies = (0..BATTLES).map(|seed| range.fight("rush,rush".parse().unwrap(), seed).unwrap());
    tallies.filter(|tally| tally.wins[0] == 1 && tally.units_lost[1] == 1).count() as f64 / BATTLES as f64
}

fn holds_to_the_lab(mut t: Table, friends: &[&str]) -> Result<(), TestCaseError> {
    let odds = pile_in(&mut t, friends);
    let card = odds.melee.unwrap().1.win;
    let lab = lab_wins(&t);
    prop_assert!(!odds.exact && (card - lab).abs() < TOLERANCE, "the card says {card}, and the lab {lab}");
    Ok(())
}

/// The share of playings of an order in which something comes about.
fn share(t: &mut Table, orders: &[Order], happens: impl Fn(&Battle, &[Event]) -> bool) -> f64 {
    let battle = t.0.battle_mut();
    let start = battle.snapshot();
    let playings = (0..BATTLES).filter(|&seed| {
        battle.restore(&start);
        battle.take_fresh_dice(seed);
        let mut events = Vec::new();
        for order in orders {
            battle.apply(order).unwrap();
            events.extend_from_slice(battle.events());
        }
        happens(battle, &events)
    });
    playings.count() as f64 / BATTLES as f64
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn pike_and_shot(
        kinds in [prop::sample::select(&["cavalry", "swordsmen", "light-horse"][..]), prop::sample::select(&["cavalry", "light-horse"][..])],
        hits in [9..15_u8, 11..15, 12..15],
        bonus in 0..5_u8,
        friends in 1..3_usize,
    ) {
        let units = [
            format!("r {} 18 24 180 hits={}; bonus=-2", kinds[0], hits[0]),
            format!("r2 {} 18 12 0 hits={}; bonus=-2", kinds[1], hits[1]),
            format!("b infantry 18 18 180 ammo=false; bonus={bonus}"),
            format!("r3 light-horse 26 18 270 hits={}; bonus=-4", hits[2]),
        ];
        let units: Vec<_> = units.iter().take(2 + friends).map(String::as_str).collect();
        holds_to_the_lab(Table::of(&level_text("turns = 60", &units, "")), &["r2", "r3"][..friends])?;
    }

    #[test]
    fn formations(ours in [4..14_u8, 4..14], theirs in 12..26_u8, friends in 1..3_usize) {
        let units = [
            format!("r 200 165 0 figures={}; ranks=2", ours[0]),
            format!("r2 200 235 180 figures={}; ranks=2", ours[1]),
            format!("b 200 200 180 figures={theirs}; ranks=3; level=2"),
            "r3 250 200 270 figures=2".to_owned(),
        ];
        let units: Vec<_> = units.iter().take(2 + friends).map(String::as_str).collect();
        holds_to_the_lab(formations::field(&units), &["r2", "r3"][..friends])?;
    }

    #[test]
    fn battle_lines(ours in [4..12_u8, 4..12], theirs in 12..24_u8) {
        let units = [
            format!("r human 200 170 0 figures={}; ranks=1", ours[0]),
            format!("r2 human 200 230 180 figures={}; ranks=1", ours[1]),
            format!("b orc 200 200 180 figures={theirs}; ranks=2"),
        ];
        holds_to_the_lab(battle_lines::field(&units.each_ref().map(String::as_str)), &["r2"])?;
    }

    /// Its odds are of this bound's melees, which the target loses by falling back or by being destroyed.
    #[test]
    fn divisions(in_front in [prop::sample::select(&["heavy", "medium"][..]), prop::sample::select(&["heavy", "medium"][..])], is_frontal: bool) {
        let [ahead, beside] = ["30 15 0", "37 20 270"];
        let [charger, friend] = if is_frontal { [ahead, beside] } else { [beside, ahead] };
        let units = [
            format!("r foot {charger} front=['medium']; rear=[]"),
            format!("r2 foot {friend} in-front='{}'", in_front[0]),
            format!("b foot 30 20 180 in-front='{}'", in_front[1]),
        ];
        let mut t = divisions::field(&units.each_ref().map(String::as_str));
        let card = pile_in(&mut t, &["r2"]).melee.unwrap().1.win;
        let played = share(&mut t, &[Order::EndPhase, Order::EndPhase], |_, events| {
            events.iter().any(|event| event.movement().is_some_and(|moved| moved.unit == "b".into() && cited(std::slice::from_ref(event)) == ["division.retreat"]) || matches!(event, Event::Eliminate { unit, .. } if *unit == UnitId::from("b")))
        });
        prop_assert!((card - played).abs() < TOLERANCE, "the card says {card}, and play {played}");
    }

    /// A creature's attack in a press, where its target's neighbours may protect him.
    #[test]
    fn shield_wall(kind in prop::sample::select(&["orc", "hobgoblin", "wolf"][..]), style in prop::sample::select(&["protection", "interception", "none"][..]), hit_points in 1..12_u8) {
        let units = [
            format!("b {kind} 10 9"),
            "b2 orc 9 9".to_owned(),
            format!("r1 fighter 9 8 style='{style}'"),
            format!("r2 guard 10 8 hit-points={hit_points}"),
            format!("r3 fighter 11 8 style='{style}'"),
        ];
        let mut t = shield_wall::formed(&units.each_ref().map(String::as_str));
        let attack = shield_wall::attack("b", "r2");
        let card = t.odds(attack.clone()).strikes[0].eliminates;
        let played = share(&mut t, &[attack], |battle, _| battle.state().units[&UnitId::from("r2")].keys["hit-points"] == 0);
        prop_assert!((card - played).abs() < TOLERANCE * 0.75, "the card says {card}, and play {played}");
    }
}

#[test]
fn a_charge_on_an_enemy_who_is_taken_in_the_flank_is_all_but_won() {
    let mut t = Table::of(include_str!("../inputs/ally-in-melee.toml"));
    let alone = t.odds(charge("a", "b"));
    t.give(charge("c", "b"));
    let helped = t.odds(charge("a", "b"));
    assert!(alone.exact && (alone.melee.unwrap().1.win - 0.4395).abs() < 1e-4);
    assert!(!helped.exact && helped.melee.unwrap().1.win > 0.99);
    let field = t.0.battle().field();
    assert_eq!(
        (field.read::<Status>("b".into()), field.read::<Contacts>("b".into()).engaged.len()),
        (Status::Active, 1)
    );
}

#[test]
fn a_lessons_odds_count_its_rulings() {
    let lesson = SHELF.lesson("edgehill", include_str!("../inputs/edgehill-lesson.toml")).unwrap();
    let mut poll = Poll::of(&Rehearsal::of(lesson).unwrap(), 4).unwrap();
    for _ in 0..150 {
        poll.count_one();
    }
    let won: Vec<_> = poll.tallies.iter().map(|tally| tally.mean(tally.wins[poll.seat])).collect();
    assert!((0.26..0.5).contains(&won[0]) && won[1] > 0.9, "{won:?}");
}

#[test]
fn the_drill_grounds_table_leaves_a_beaten_division_room_to_fall_back() {
    let book = bundled("heavies-in-front").book;
    let (level, _) = serried::lab::Duel::of(book).level(SHELF).unwrap();
    let mut range = Range::new(level.into()).unwrap().called_at(Some(1));
    for seed in 0..100 {
        assert_eq!(range.fight("rush,rush".parse().unwrap(), seed).unwrap().units_lost, [0, 0]);
    }
}
