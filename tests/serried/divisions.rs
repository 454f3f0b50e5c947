//! The Divisions book.

use serde_json::{Value, json};
use serried::battle::{BookEvent, Event, Game, Order, Status};
use serried::books::SHELF;
use serried::files::bundle;
use serried::lesson::{Poll, Rehearsal};

use crate::cli::Folder;
use crate::harness::*;
use serried::books::divisions::events::DivisionEvent;
use serried::books::divisions::orders::DivisionOrder;

const HEAVIES: &str = "in-front='heavy'";
/// The dice of a full division that hits nothing, in the first round and in the second.
const MISS: [&[u8]; 2] = [&[10; 3], &[10; 6]];

fn text(units: &[&str], rest: &str) -> String {
    book_text("divisions", [60, 40], "", units, rest)
}

/// Red's first activation dice are `dice`.
fn opened(units: &[&str], rest: &str, dice: [u8; 2]) -> Table {
    let mut t = Table(Game::new(SHELF.level("test", &text(units, rest)).unwrap().into(), 1).unwrap());
    t.dice(&dice).give(Order::Begin);
    t
}

pub fn field(units: &[&str]) -> Table {
    opened(units, "", [6, 6])
}

/// Red's heavies in front, within a charge of blue's mediums in front, and `others`.
fn facing_with(others: &[&str], rest: &str) -> Table {
    opened(&[&[&format!("r foot 30 15 0 {HEAVIES}"), "b foot 30 20 180"], others].concat(), rest, [6, 6])
}

pub fn deploying() -> Table {
    Table::of(&text(&["r foot 30 5 0", "b foot 30 30 180"], "deploy = [[0, 0], [60, 0], [60, 12], [0, 12]]"))
}

/// Charges, and ends the bound with these dice.
fn melee(t: &mut Table, dice: &[&[u8]]) -> Vec<Event> {
    t.give(charge("r", "b"));
    t.dice(&dice.concat()).end_turn()
}

/// Red wins by one hit to none, and nobody loses a stand.
fn narrow_win(t: &mut Table) -> Vec<Event> {
    melee(t, &[&[1, 10, 10], MISS[0], MISS[1], MISS[1]])
}

/// What each die of each roll under `rule` needed.
fn needs(events: &[Event], rule: &str) -> Vec<(&'static str, Vec<u8>)> {
    let rolls = rolls(events).into_iter().filter(|roll| roll.rule.text() == rule);
    rolls.map(|roll| (roll.unit.text(), roll.men.iter().map(|throw| throw.needs).collect())).collect()
}

/// "hhm/m".
pub fn ranks(state: &serried::battle::State, unit: &str) -> String {
    let keys = &state.units[&serried::battle::UnitId::from(unit)].keys;
    let letters =
        |rank: &Value| rank.as_array().unwrap().iter().map(|it| &it.as_str().unwrap()[..1]).collect::<String>();
    format!("{}/{}", letters(&keys["front"]), letters(&keys["rear"]))
}

fn order(order: Value) -> Order {
    SHELF.order(&serried::books::divisions::Divisions, &order.to_string()).unwrap()
}

fn exchange(unit: &str) -> Order {
    DivisionOrder::Exchange { unit: unit.into() }.into()
}

#[test]
fn heavies_in_front_against_mediums_in_front_come_out_of_odds_exactly() {
    let charge = r#"odds heavies-in-front {"order":"charge","unit":"heavies","target":"mediums"} --json"#;
    let odds = Folder::with("").run(charge, "").json();
    let percent = |outcome: &str| format!("{:.2}", 100.0 * odds["outcomes"][outcome].as_f64().unwrap());
    assert_eq!(
        (&odds["exact"], ["win", "tie", "lose"].map(percent)),
        (&json!(true), ["46.98", "19.05", "33.97"].map(String::from))
    );
    assert_eq!([0, 1].map(|party| odds["strikes"][party]["mean-hits"].clone()), [3.5352, 3.2]);
}

#[test]
fn the_lessons_ten_thousand_melees_agree_with_the_odds() {
    let lesson = Rehearsal::of(SHELF.lesson("lesson", bundle::text("front-or-behind").unwrap()).unwrap()).unwrap();
    let mut poll = Poll::of(&lesson, lesson.lesson.steps.len() - 1).unwrap();
    while !poll.is_done() {
        poll.count_one();
    }
    let tally = poll.tallies[0];
    let [won, lost] = [poll.seat, 1 - poll.seat].map(|seat| tally.mean(tally.wins[seat]));
    assert!(tally.battles == 10_000 && (won - 0.4698).abs() < 0.015 && (lost - 0.3397).abs() < 0.015, "{won}, {lost}");
}

/// `division.sequence`
#[test]
fn a_bound_has_five_phases_of_which_two_take_orders() {
    let mut t = facing_with(&[], "");
    let mut phases = || {
        let events = t.give(Order::EndPhase);
        events
            .iter()
            .filter_map(|event| if let Event::Phase(clock) = event { Some(clock.phase.text()) } else { None })
            .collect::<Vec<_>>()
    };
    assert_eq!([phases(), phases()], [vec!["shoot"], vec!["melee", "reinforce", "activate", "move"]]);
}

#[test]
fn a_rank_holds_three_stands_of_two_kinds_and_horse_fight_as_foot_do() {
    for (unit, complaint) in [
        ("r foot 9 9 0 front=['heavy', 'heavy', 'heavy', 'heavy']", "front must be a list of up to 3"),
        ("r foot 9 9 0 front=['light']", "the choices are heavy, medium"),
        ("r foot 9 9 0 rear=['heavy']", "division.stands"),
        ("r archers 9 9 0 front=['heavy']", "division.lights"),
    ] {
        let error = SHELF.level("test", &text(&[unit, "b foot 30 30 0"], "")).err().unwrap().to_string();
        assert!(error.contains(complaint), "{error}");
    }
    let [foot, horse] =
        ["foot", "horse"].map(|kind| field(&[&format!("r {kind} 30 15 0"), "b foot 30 20 180"]).odds(charge("r", "b")));
    assert_eq!(foot, horse);
}

#[test]
fn stands_are_arranged_in_deployment_only() {
    let arrange =
        |front: Value, rear: Value| order(json!({"order": "arrange", "unit": "r", "front": front, "rear": rear}));
    let mixed = || arrange(json!(["heavy", "medium", "Heavy"]), json!(["medium", "heavy", "medium"]));
    let mut t = deploying();
    assert_eq!(
        t.refusal(arrange(json!(["heavy", "heavy", "heavy", "medium"]), json!(["medium", "medium"]))),
        "division.stands"
    );
    assert_eq!(
        t.refusal(arrange(json!(["heavy", "heavy", "heavy"]), json!(["heavy", "medium", "medium"]))),
        "division.deploy"
    );
    assert_eq!(cited(&t.give(mixed())), ["division.deploy"]);
    assert_eq!(ranks(t.0.state(), "r"), "hmh/mhm");
    t.give(Order::EndPhase);
    assert_eq!(t.refusal(mixed()), "division.deploy");
}

#[test]
fn the_activation_dice_limit_divisions_and_lights_apart() {
    let divisions = (0..5).map(|index| format!("r{index} foot {} 5 0", 5 + 8 * index));
    let lights = (0..5).map(|index| format!("rl{index} archers {} 20 0", 20 + 3 * index));
    let units: Vec<_> = divisions.chain(lights).chain(["b foot 26 28 180".to_owned()]).collect();
    for (dice, allowed) in [([1, 6], [2, 4]), ([2, 5], [2, 4]), ([3, 2], [3, 2]), ([4, 3], [3, 3]), ([5, 4], [4, 3])] {
        let mut t = opened(&units.iter().map(String::as_str).collect::<Vec<_>>(), "", dice);
        let step = |index: usize| march(&format!("r{index}"), 5.0 + 8.0 * index as f64, 6.0);
        let together = (0..=allowed[0]).flat_map(|index| step(index).marches().to_vec()).collect();
        assert_eq!(t.refusal(Order::MoveGroup { moves: together }), "division.activation");
        for index in 0..allowed[0] {
            t.give(step(index));
        }
        assert_eq!([t.refusal(step(4)), t.refusal(exchange("r4"))], ["division.activation"; 2]);
        // One light moves and shoots on a single activation, and the rest only shoot.
        t.give(march("rl0", 20.0, 21.0));
        let mut t = t.shooting();
        for index in 0..allowed[1] {
            t.dice(&[10]).give(shoot(&format!("rl{index}"), "b"));
        }
        assert_eq!(t.refusal(shoot("rl4", "b")), "division.activation");
    }
}

#[test]
fn moves_are_by_type_and_divisions_shun_woods_and_towns_and_are_slowed_by_rough() {
    for (kind, pace) in [("foot", 6.0), ("horse", 10.0), ("archers", 8.0), ("javelineers", 12.0)] {
        let units = [&format!("r {kind} 30 5 0"), "b foot 5 35 180"];
        let is_division = matches!(kind, "foot" | "horse");
        for (ground, most) in [("hill", pace), ("rough", if is_division { pace / 2.0 } else { pace })] {
            let mut t = opened(&units, &area(ground, [20.0, 7.0, 40.0, 8.0]), [1, 1]);
            assert_eq!(t.refusal(march("r", 30.0, 5.01 + most)), "division.allowance");
            t.give(march("r", 30.0, 5.0 + most));
        }
        for ground in ["woods", "town"] {
            let t = opened(&units, &area(ground, [20.0, 7.0, 40.0, 8.0]), [1, 1]);
            let verdict = t.0.battle().field().check(&march("r", 30.0, 6.0 + 1.0));
            assert_eq!(verdict.err().map(|refusal| refusal.rule.text()), is_division.then_some("division.allowance"));
        }
    }
}

#[test]
fn ranks_are_exchanged_instead_of_moving_and_never_in_melee() {
    let mut t = facing_with(&["r2 foot 10 5 0"], "");
    assert_eq!(cited(&t.give(exchange("r2"))), ["division.exchange"]);
    assert_eq!((ranks(t.0.state(), "r2").as_str(), t.refusal(march("r2", 10.0, 6.0))), ("hhh/mmm", "table.turn"));
    melee(&mut t, &[&[10; 18]]);
    assert_eq!(t.refusal(exchange("b")), "division.exchange");
}

/// `division.together`
#[test]
fn each_round_is_rolled_by_both_sides_before_losses_and_the_bounds_side_rolls_first() {
    let mut t = facing_with(&[], "");
    let events = melee(&mut t, &[&[5, 5, 6], &[3, 4, 4], &[4, 4, 4, 5, 5, 5], &[3, 3, 6, 7, 7]]);
    assert_eq!(needs(&events, "division.first-round"), [("r", vec![5, 5, 5]), ("b", vec![3, 3, 3])]);
    assert_eq!(needs(&events, "division.second-round"), [("r", vec![3, 3, 3, 4, 4, 4]), ("b", vec![2, 2, 6, 6, 6])]);
    assert!(
        events
            .iter()
            .any(|event| matches!(event.own(), Some(DivisionEvent::Decide { hits: [2, 2], winner: None, .. })))
    );

    // The tie is fought again, in blue's bound.
    assert_eq!(needs(&t.end_turn(), "division.first-round"), [("b", vec![3, 3, 5]), ("r", vec![5, 5, 3])]);
}

#[test]
fn two_hits_take_a_front_stand_heavies_first_and_then_the_rear_steps_up() {
    let blue = "b foot 30 20 180 front=['medium', 'heavy', 'medium']; rear=['medium', 'medium', 'heavy']";
    let mut t = field(&["r foot 30 15 0", blue]);
    let events = melee(&mut t, &[&[1, 1, 1], MISS[0], MISS[1], &[10; 5]]);
    assert!(cited(&events).contains(&"division.casualties"));
    assert_eq!(needs(&events, "division.second-round")[1].1, [2, 2, 4, 4, 6]);
    assert_eq!((ranks(t.0.state(), "b").as_str(), t.key("b", "hits")), ("mmh/mm", &json!(1)));

    let mut t = field(&["r foot 30 15 0", blue]);
    melee(&mut t, &[&[1, 1, 1], MISS[0], &[1; 6], &[10; 5]]);
    assert_eq!((ranks(t.0.state(), "b").as_str(), t.key("b", "hits")), ("mm/", &json!(1)));
}

#[test]
fn a_division_with_no_stands_left_has_lost_whatever_the_count() {
    let mut t = field(&["r foot 30 15 0", "b foot 30 20 180 front=['heavy']; hits=1", "b2 foot 5 35 180"]);
    let events = melee(&mut t, &[&[10; 3], &[1], &[1, 10, 10, 10, 10, 10], &[1]]);
    let won_by_red = |event: &Event| matches!(event.own(), Some(DivisionEvent::Decide { hits: [1, 2], winner: Some(unit), .. }) if unit.text() == "r");
    assert!(events.iter().any(won_by_red) && cited(&events).contains(&"division.result"));
    assert_eq!((t.unit("b").status, t.place("r").1), (Status::Eliminated, 17.75));
}

#[test]
fn the_loser_falls_back_ten_from_the_face_struck_keeping_its_facing() {
    let mut t = facing_with(&[], "");
    assert!(cited(&narrow_win(&mut t)).contains(&"division.retreat"));
    assert_eq!(t.place("b"), (30.0, 30.0, 180));
    assert!(t.unit("r").contacts.engaged.is_empty() && t.unit("b").contacts.engaged.is_empty());

    let mut t = field(&["r foot 22 20 90", "b foot 30 20 180"]);
    melee(&mut t, &[&[1, 10, 10], MISS[1], MISS[1]]);
    assert_eq!(t.place("b"), (40.0, 20.0, 180));

    let mut t = facing_with(&[], "");
    melee(&mut t, &[MISS[0], &[1, 10, 10], MISS[1], MISS[1]]);
    assert_eq!(t.place("r"), (30.0, 7.0, 0));
}

#[test]
fn a_loser_is_lost_off_the_table_or_with_less_than_an_inch_and_otherwise_stops_short() {
    for (north, status) in [(28.5, Status::Active), (28.6, Status::Eliminated)] {
        let mut t = field(&["r foot 30 23 0", &format!("b foot 30 {north} 180")]);
        assert_eq!(t.odds(charge("r", "b")).warnings.len(), usize::from(status == Status::Eliminated));
        narrow_win(&mut t);
        assert_eq!(t.unit("b").status, status);
    }
    for (north, status) in [(24.0, Status::Active), (23.9, Status::Eliminated)] {
        let mut t = facing_with(&[&format!("b2 foot 30 {north} 180")], "");
        narrow_win(&mut t);
        assert_eq!(t.unit("b").status, status);
    }
    let mut t = facing_with(&[], &area("woods", [20.0, 25.5, 40.0, 30.0]));
    narrow_win(&mut t);
    assert!((23.978..23.985).contains(&t.place("b").1), "a fiftieth of an inch short: {:?}", t.place("b"));
}

#[test]
fn its_own_lights_step_aside_for_a_loser_and_the_enemys_do_not() {
    let mut t = facing_with(&["b2 archers 31 26 180"], "");
    narrow_win(&mut t);
    assert_eq!([t.place("b"), t.place("b2")], [(30.0, 30.0, 180), (34.25, 26.0, 180)]);
    let mut t = facing_with(&["r2 archers 31 26 180"], "");
    narrow_win(&mut t);
    assert!(t.place("b").1 < 23.75 && t.place("r2") == (31.0, 26.0, 180));
}

#[test]
fn melees_go_in_the_order_of_the_charges_and_a_flanked_division_sits_out_the_first_round() {
    let mut t = facing_with(&["r2 foot 22 20 90"], "");
    let previewed = t.odds(charge("r2", "b"));
    assert!(previewed.factors().iter().any(|factor| factor.rule.text() == "division.flank"));
    t.give(charge("r2", "b"));
    let events = melee(&mut t, &[&[10; 33]]);
    assert_eq!(needs(&events, "division.first-round").iter().map(|roll| roll.0).collect::<Vec<_>>(), ["r2", "r", "b"]);

    // Falling back from the first ends the second unfought.
    let events = t.dice(&[&[1, 10, 10], MISS[1], MISS[1]].concat()).end_turn();
    assert_eq!(events.iter().filter(|event| matches!(event.own(), Some(DivisionEvent::Decide { .. }))).count(), 1);
    assert!(t.unit("r").contacts.engaged.is_empty());
}

#[test]
fn a_short_division_out_of_melee_gains_a_medium_on_a_one_or_two() {
    let short = "front=['heavy', 'heavy', 'heavy']; rear=['heavy']";
    let mut t = field(&[
        &format!("r foot 10 9 0 {short}"),
        &format!("r2 foot 30 9 0 {short}"),
        "r3 foot 50 9 0",
        "b foot 9 30 0",
    ]);
    let events = t.dice(&[2, 3]).end_turn();
    assert_eq!(rolls(&events).iter().filter(|roll| roll.rule.text() == "division.reinforce").count(), 2);
    assert_eq!(["r", "r2"].map(|unit| ranks(t.0.state(), unit)), ["hhh/hm", "hhh/h"]);

    let mut t = field(&[&format!("r foot 30 15 0 {short}"), "b foot 30 20 180"]);
    assert!(!cited(&melee(&mut t, &[&[10; 16]])).contains(&"division.reinforce"));
}

#[test]
fn lights_shoot_all_round_hit_on_two_and_never_charge() {
    let units = [
        "r archers 30 20 0",
        "r2 javelineers 40 12 0",
        "b archers 30 8 0 hits=1",
        "b2 foot 40 3.8 0",
        "b3 foot 30 25 180",
    ];
    let mut t = field(&units);
    assert_eq!(t.refusal(charge("r", "b3")), "division.lights");
    let mut t = t.shooting();
    assert_eq!(t.refusal(shoot("r2", "b")), "division.lights");
    t.dice(&[3]).give(shoot("r2", "b2"));
    t.dice(&[2]).give(shoot("r", "b"));
    assert_eq!((t.key("b2", "hits"), t.unit("b").status), (&json!(0), Status::Eliminated));
}

#[test]
fn a_charged_light_runs_its_whole_move_or_is_lost() {
    let units = ["r foot 30 15 0", "b archers 30 20 180", "b2 foot 5 35 180"];
    let mut t = field(&units);
    assert!(cited(&t.give(charge("r", "b"))).contains(&"division.evade"));
    assert_eq!([t.place("r"), t.place("b")], [(30.0, 17.75, 0), (30.0, 28.0, 180)]);
    assert!(t.unit("r").contacts.engaged.is_empty());

    let mut t = opened(&units, &area("lake", [20.0, 28.0, 40.0, 32.0]), [1, 1]);
    assert_eq!(t.odds(charge("r", "b")).melee.unwrap().1.win, 1.0);
    t.give(charge("r", "b"));
    assert_eq!(t.unit("b").status, Status::Eliminated);
}

#[test]
fn victory_counts_stands() {
    let mut t = Table::of(&book_text("divisions", [60, 40], "turns = 1", &["r foot 30 15 0", "b foot 30 20 180"], ""));
    melee(&mut t, &[&[1, 1, 10], MISS[0], MISS[1], &[10; 5]]);
    t.dice(&[10]).end_turn();
    assert_eq!(t.winner(), Some("red"));
}

#[test]
fn a_charge_at_light_troops_is_the_chargers_move_though_they_evade() {
    let mut t = field(&["r foot 30 15 0", "b archers 30 20 180"]);
    assert!(cited(&t.give(charge("r", "b"))).contains(&"division.evade"));
    assert!(t.unit("r").acted.moved);
    assert_eq!(t.refusal(march("r", 30.0, 16.0)), "table.turn");
}

/// division.casualties
#[test]
fn a_division_closes_up_once_after_a_melee_and_only_if_it_has_lost_a_stand() {
    let closings = |events: Vec<Event>| {
        let is_closing =
            |event: &&Event| event.own().is_some_and(|own: &DivisionEvent| own.rule().text() == "division.casualties");
        events.iter().filter(is_closing).count()
    };
    assert_eq!(closings(narrow_win(&mut facing_with(&[], ""))), 0);
    let in_both_rounds = melee(&mut facing_with(&[], ""), &[&[1, 1, 10], MISS[0], &[1, 1, 10, 10, 10, 10], &[10; 5]]);
    assert_eq!(closings(in_both_rounds), 1);
}

/// division.casualties
#[test]
fn a_narrow_division_with_no_room_to_spread_steps_up_to_its_old_width() {
    let narrow = "b foot 30 20 180 front=['medium', 'medium']; rear=['medium', 'medium']";
    for (neighbours, expected) in [(&[][..], "mmm/"), (&["b2 foot 35 20.2 180"][..], "mm/m")] {
        let mut t = field(&[&["r foot 30 15 0", narrow], neighbours].concat());
        melee(&mut t, &[&[1, 1, 10], &[10; 2], MISS[1], &[10; 3]]);
        assert_eq!(ranks(t.0.state(), "b"), expected);
    }
}

/// division.retreat
#[test]
fn a_loser_stops_short_of_its_own_lights_if_they_have_nowhere_to_step() {
    let defile = area("cliff", [5.0, 24.0, 26.9, 28.0]) + &area("cliff", [33.1, 24.0, 55.0, 28.0]);
    let mut t = facing_with(&["b2 archers 30 26 180"], &defile);
    narrow_win(&mut t);
    assert_eq!((t.unit("b").status, t.place("b2")), (Status::Active, (30.0, 26.0, 180)));
    assert!((23.5..23.75).contains(&t.place("b").1), "{:?}", t.place("b"));
}
