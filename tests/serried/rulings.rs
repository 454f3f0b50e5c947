//! The umpire among real dice, and records that have rulings in them.

use proptest::prelude::*;
use serde_json::{Value, json};
use serried::battle::narrate::Line;
use serried::battle::{Event, Game, Key, Kind, Order, Progress, Status, UnitId};
use serried::books::SHELF;
use serried::files::{Record, link};
use serried::players::Computer;
use serried::print;
use serried::table::{Bearing, Point};

use crate::cli::Folder;
use crate::harness::*;
use crate::records::reloaded;

fn set(unit: &str, key: &str, value: impl Into<Value>) -> Order {
    Order::Set { unit: unit.into(), key: key.to_owned(), value: value.into() }
}

/// Red's shot waits for its first die.
fn throwing() -> Table {
    let mut t = table(&["r infantry 18 10 0", "b infantry 18 18 180", "b2 infantry 30 30 180"]).shooting();
    t.0.battle_mut().set_by_hand(vec!["red".into()]);
    t.0.apply(&shoot("r", "b")).unwrap();
    t
}

#[test]
fn a_misspelt_key_is_answered_with_a_question() {
    let mut t = table(&["r infantry 18 10 0", "b infantry 18 18 180"]);
    let complaint = t.0.apply(&set("r", "hitz", 3)).unwrap_err().explain(t.0.level());
    assert!(complaint.ends_with("did you mean \"hits\"?"), "{complaint}");
}

#[test]
fn a_line_with_no_arithmetic_has_no_colon() {
    assert_eq!(Line::new("R hits B".into(), "12 on 1d20".into()).to_string(), "R hits B: 12 on 1d20");
    assert_eq!(Line::aside("Damage: 14".into()).to_string(), "Damage: 14");
}

#[test]
fn a_mistyped_die_is_asked_for_again_and_nothing_else_goes() {
    let mut t = throwing();
    let steps = t.0.steps().len();
    assert_eq!(t.0.last_given(&[]), None);
    t.0.answer(2).unwrap();
    let mut t = Table(reloaded(&t.0));
    assert_eq!(t.0.last_given(&[]), Some(2));
    assert!(matches!(t.0.take_back_die(&[]), Ok(Progress::Waiting(question)) if question.rule.text() == "shot.volley"));
    assert_eq!(t.0.steps().len(), steps);
    for face in [5, 1] {
        t.0.answer(face).unwrap();
    }
    assert_eq!((t.key("b", "hits"), t.key("r", "ammo")), (&json!(5), &json!(false)));

    assert!(matches!(t.0.take_back_die(&[]), Ok(Progress::Waiting(question)) if question.rule.text() == "shot.ammo"));
    t.0.answer(6).unwrap();
    assert_eq!((t.key("b", "hits"), t.key("r", "ammo")), (&json!(5), &json!(true)));
    assert_whole(&t.0);
}

/// table.umpire
#[test]
fn a_ruling_keeps_the_dice_typed_so_far_or_else_is_refused() {
    let mut t = throwing();
    t.0.answer(4).unwrap();
    assert!(matches!(t.0.apply(&set("b2", "hits", 3)), Ok(Progress::Waiting(_))));
    assert_eq!(t.refusal(set("b", "status", "eliminated")), "table.umpire");
    assert_eq!(t.0.battle().pending().unwrap().tape, [4]);
    t.0.answer(6).unwrap();
    assert_eq!((t.key("b", "hits"), t.key("b2", "hits")), (&json!(4), &json!(3)));
    assert_whole(&t.0);
}

#[test]
fn undo_stops_at_a_ruling() {
    let mut t = table(&["r infantry 18 5 0", "b infantry 18 30 180"]);
    t.give(set("b", "hits", 3));
    t.give(march("r", 18.0, 8.0));
    assert!(t.0.undo() && !t.0.undo());
    assert_eq!(t.key("b", "hits"), 3);
}

#[test]
fn a_unit_comes_back_with_the_last_strength_that_it_had_in_every_book() {
    for name in ["first-battle", "first-stand", "three-farms", "massed-divisions", "bridge-of-shields"] {
        let whole = play_out(&bundled(name), "rush,rush", 6, |_| {});
        let loss = |event: &Event| if let Event::Eliminate { unit, .. } = *event { Some(unit) } else { None };
        let (index, unit) = (0..)
            .zip(whole.steps())
            .find_map(|(index, step)| Some((index, step.events.iter().find_map(loss)?)))
            .unwrap();
        let mut game = whole.fork(index + 1).unwrap();
        game.apply(&set(unit.text(), "status", "active")).unwrap();
        let field = game.battle().field();
        assert!(field.read::<Status>(unit) == Status::Active && field.book().boxes(field, unit) > 0, "{name}");
        assert_whole(&game);
    }
}

#[test]
fn a_roll_that_was_taken_back_is_marked_and_not_counted() {
    let mut t = table(&["r infantry 18 10 0", "b infantry 18 18 180"]).shooting();
    t.dice(&[6, 6]).give(shoot("r", "b"));
    t.give(Order::TakeBack { steps: 1 });
    t.dice(&[2, 5]).give(shoot("r", "b"));
    let standing: Vec<_> = t.0.standing_events().cloned().collect();
    assert_eq!(rolls(&standing).iter().map(|roll| roll.dice[0]).collect::<Vec<_>>(), [2, 5]);
    assert_eq!(print::report(&t.0).unwrap().matches("Taken back: ").count(), 2);
    let folder = Folder::with(&Record::write(&t.0, ["human"; 2]));
    assert_eq!(folder.run("run level.toml", "").out.matches("Taken back: ").count(), 2);
    assert_eq!(folder.run("run level.toml --json", "").out.matches("\"taken-back\":true").count(), 2);

    t.give(Order::TakeBack { steps: 2 });
    assert_eq!(t.0.standing(), [true, true, true, false, false, true]);
}

#[test]
fn a_ruling_that_changes_which_keys_a_unit_has_is_saved_whole() {
    let mut game = Game::new(bundled("riders-on-the-heath"), 0).unwrap();
    for order in [Order::Begin, set("scouts", "type", "foot"), Order::TakeBack { steps: 1 }] {
        game.apply(&order).unwrap();
        assert_whole(&game);
    }
}

#[test]
fn a_record_checks_when_a_ruling_on_a_chain_is_followed_by_a_load() {
    let folder = Folder::with(include_str!("../inputs/chain.toml"));
    let orders = [
        json!({"order": "declare", "units": ["g0", "g1", "g2", "g3"]}),
        json!(Order::EndPhase),
        json!(set("g3", "status", "eliminated")),
    ];
    folder.run("run level.toml --orders - --save one.json", &orders.map(|order| order.to_string()).join("\n"));
    folder.run("run one.json --orders - --save two.json", &json!(Order::EndPhase).to_string());
    assert_eq!(folder.run("check two.json", "").err, "");
}

/// Its record opens as the same battle and passes `check`, and so does its link.
#[track_caller]
fn assert_whole(game: &Game) {
    let text = Record::write(game, ["human"; 2]);
    let record = SHELF.record("test", &text).unwrap();
    assert_eq!((record.game.state().hash(), record.game.steps()), (game.state().hash(), game.steps()));
    assert_eq!(record.game.battle().state().hash(), game.battle().state().hash());
    assert_eq!(record.verify("test", &text), Ok(()));
    let posted = SHELF.link(&link::write(game, ["human"; 2], None), 0).unwrap();
    assert_eq!(posted.game.state().hash(), game.state().hash());
}

#[derive(Clone, Debug)]
enum Deed {
    /// So many of the computer's orders.
    Play(u8),
    Set {
        unit: usize,
        key: usize,
        value: usize,
    },
    Status {
        unit: usize,
        is_active: bool,
    },
    Place {
        unit: usize,
        by: [i8; 2],
        facing: i32,
    },
    TakeBack(usize),
    Reload,
}

fn deeds() -> impl Strategy<Value = Deed> {
    prop_oneof![
        4 => (1..25_u8).prop_map(Deed::Play),
        5 => any::<[u8; 3]>().prop_map(|[unit, key, value]| Deed::Set { unit: unit.into(), key: key.into(), value: value.into() }),
        2 => (0..40_usize, any::<bool>()).prop_map(|(unit, is_active)| Deed::Status { unit, is_active }),
        1 => (0..40_usize, any::<[i8; 2]>(), 0..360).prop_map(|(unit, by, facing)| Deed::Place { unit, by, facing }),
        2 => (1..6_usize).prop_map(Deed::TakeBack),
        2 => Just(Deed::Reload),
    ]
}

fn value_for(key: &Key, pick: usize) -> Value {
    match &key.takes {
        Kind::Flag => pick.is_multiple_of(2).into(),
        Kind::Whole([least, most]) => (least + pick as i64 % 24).min(*most).into(),
        Kind::Length(_) | Kind::Number(_) => (1 + pick % 12).into(),
        Kind::Dice => format!("{}d6", 1 + pick % 3).into(),
        Kind::OneOf(words) => words[pick % words.len()].as_str().into(),
        Kind::ListOf(words) => words.iter().cycle().skip(pick).take(pick % 4).cloned().collect(),
    }
}

proptest! {
    #![proptest_config(cases(240))]

    #[test]
    fn whatever_is_saved_after_any_orders_and_rulings_opens_whole_and_checks(
        name in any_level(),
        seed in 0..1000_u64,
        deeds in prop::collection::vec(deeds(), 1..24),
    ) {
        let mut game = Game::new(bundled(name), seed).unwrap();
        game.apply(&Order::Begin).unwrap();
        for deed in deeds {
            let units: Vec<UnitId> = game.state().units.keys().copied().collect();
            let pick = |index: usize| units[index % units.len()];
            let keys = &game.level().book.rulebook().unit_keys;
            // A ruling may be refused, which must change nothing.
            match deed {
                Deed::Play(orders) => {
                    let mut computer = Computer::new("rush,random".parse().unwrap(), seed);
                    for _ in 0..orders {
                        let Some(order) = computer.order(game.battle_mut()) else { break };
                        game.apply(&order).unwrap();
                    }
                }
                Deed::Set { unit, key, value } => {
                    let key = &keys[key % keys.len()];
                    _ = game.apply(&set(pick(unit).text(), &key.name, value_for(key, value)));
                }
                Deed::Status { unit, is_active } => {
                    _ = game.apply(&set(pick(unit).text(), "status", if is_active { "active" } else { "eliminated" }));
                }
                Deed::Place { unit, by, facing } => {
                    let base = game.battle().field().base(pick(unit));
                    let to = base.at + Point::new(base.width.0 * i64::from(by[0]) / 40, base.width.0 * i64::from(by[1]) / 40);
                    _ = game.apply(&Order::Place { unit: pick(unit), to, facing: Some(Bearing::new(facing)) });
                }
                Deed::TakeBack(steps) => _ = game.apply(&Order::TakeBack { steps }),
                Deed::Reload => game = reloaded(&game),
            }
        }
        assert_whole(&game);
    }
}
