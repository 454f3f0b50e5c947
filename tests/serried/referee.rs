//! Who may do what, and a second copy that follows the log.

use proptest::prelude::*;
use serde_json::json;
use serried::battle::{Choice, Game, Order, Phase};
use serried::books::SHELF;
use serried::players::{Computer, Players};
use serried::referee::{Author, Denial, Entry, Lost, Passing, Referee, Request, Work};
use serried::table::Bearing;

use crate::harness::*;
use crate::shield_wall;

fn seated(game: Game, players: &str) -> Referee {
    Referee::new(game, players.parse().unwrap(), Passing::Always)
}

fn duel(players: &str) -> Referee {
    seated(table(&["r infantry 18 10 0", "r2 infantry 5 5 0", "b infantry 18 20 180"]).0, players)
}

fn side(id: &str) -> Author {
    Author::Side(id.into())
}

fn catch_up(referee: &mut Referee) {
    while referee.work().unwrap() != Work::Waiting {}
}

#[track_caller]
fn grant(referee: &mut Referee, author: Author, request: Request) {
    assert_eq!(referee.submit(author, &request), Ok(()));
}

/// Whether a request that is denied was not its author's to make. It must change nothing.
#[track_caller]
fn is_forbidden(referee: &mut Referee, author: Author, request: Request) -> bool {
    let seen = |referee: &Referee| (referee.game().battle().state(), referee.game().steps().len(), referee.log().len());
    let before = seen(referee);
    let denial = referee.submit(author, &request).unwrap_err();
    assert_eq!(seen(referee), before);
    matches!(denial, Denial::Forbidden(_))
}

#[test]
fn a_seat_orders_only_its_own_units_in_its_own_turn() {
    let referee = &mut duel("human,human");
    assert!(is_forbidden(referee, side("blue"), Request::Order(march("r", 18.0, 12.0))));
    assert!(is_forbidden(referee, side("blue"), Request::Order(Order::EndPhase)));
    assert!(is_forbidden(referee, side("green"), Request::Order(Order::EndPhase)));
    assert!(is_forbidden(referee, side("red"), Request::Order(march("b", 18.0, 22.0))));
    assert!(is_forbidden(referee, side("red"), Request::Reface("b".into(), Bearing::new(90))));
    assert!(!is_forbidden(referee, side("red"), Request::Order(march("r", 18.0, 35.0))), "it is the rules that refuse");
    grant(referee, side("red"), Request::Order(march("r", 18.0, 12.0)));
    grant(referee, Author::Umpire, Request::Order(march("r2", 5.0, 6.0)));
    let authors: Vec<_> = referee.log().iter().map(|entry| entry.author).collect();
    assert_eq!(authors, [Some(side("red")), Some(Author::Umpire)]);
}

#[test]
fn only_the_umpire_rules_and_seats_and_nobody_orders_for_the_computer() {
    let referee = &mut duel("human,human");
    let ruling = || Request::Order(Order::Set { unit: "b".into(), key: "hits".to_owned(), value: 1.into() });
    let seating = || Request::Seat("rush,human".parse().unwrap());
    for request in [ruling(), seating(), Request::ThrowByHand { sides: vec![], every_die: true }] {
        assert!(is_forbidden(referee, side("red"), request));
    }
    grant(referee, Author::Umpire, ruling());
    grant(referee, Author::Umpire, seating());
    for author in [side("red"), Author::Umpire] {
        assert!(is_forbidden(referee, author, Request::Order(Order::EndPhase)));
    }
    catch_up(referee);
    assert_eq!(referee.game().decider().text(), "blue");
    assert_eq!(referee.log()[2].author, Some(side("red")));
}

#[test]
fn a_question_is_answered_by_the_side_that_is_asked() {
    let mut t = shield_wall::loose(&["b orc 5 5", "r fighter 5 6"]);
    t.turn_of("r");
    t.give(shield_wall::order(json!({"order": "react", "reaction": "opportunity", "when": "ask"})));
    t.turn_of("b");
    let referee = &mut seated(t.0, "human,human");
    grant(referee, side("blue"), Request::Order(shield_wall::walk("b", 5, 2)));
    let no = || Request::Order(Order::Answer { choice: Choice::No });
    assert!(is_forbidden(referee, side("blue"), no()));
    assert!(is_forbidden(referee, side("blue"), Request::Throw(Choice::No.face())));
    grant(referee, side("red"), no());
    assert!(referee.game().battle().pending().is_none());
}

#[test]
fn a_die_is_thrown_by_its_own_side_or_by_any_person_for_the_computer() {
    let referee = &mut duel("human,human");
    grant(referee, Author::Umpire, Request::ThrowByHand { sides: vec!["red".into(), "blue".into()], every_die: false });
    grant(referee, side("red"), Request::Order(Order::EndPhase));
    grant(referee, side("red"), Request::Order(shoot("r", "b")));
    assert!(is_forbidden(referee, side("blue"), Request::Throw(1)));
    grant(referee, side("red"), Request::Throw(6));
    grant(referee, Author::Umpire, Request::Seat("idle,human".parse().unwrap()));
    grant(referee, side("blue"), Request::Throw(6));
    assert_eq!(referee.game().steps().last().unwrap().dice, [6, 6]);
}

#[test]
fn a_seat_undoes_its_own_orders_and_never_the_others() {
    let referee = &mut duel("human,human");
    let start = referee.game().state().hash();
    grant(referee, side("red"), Request::Order(march("r", 18.0, 12.0)));
    assert!(is_forbidden(referee, side("blue"), Request::Undo));
    grant(referee, side("red"), Request::Undo);
    assert_eq!(referee.game().state().hash(), start);
    assert!(!is_forbidden(referee, side("red"), Request::Undo), "there is nothing more to undo");
    assert!(is_forbidden(referee, side("blue"), Request::Redo));
    grant(referee, side("red"), Request::Redo);
    let log: Vec<_> = referee.log().iter().map(|entry| (entry.number, entry.undone, entry.steps.len())).collect();
    assert_eq!(log, [(0, 0, 1), (1, 1, 0), (2, 0, 1)]);
    referee.sealed = referee.game().steps().len();
    assert!(!referee.can_undo());
}

#[test]
fn a_phase_with_nothing_to_decide_is_passed_only_if_that_is_wanted() {
    for (passing, phase) in [(Passing::Never, Phase::SHOOT), (Passing::Always, Phase::MOVE)] {
        let referee = &mut seated(table(&["r cavalry 18 3 0", "b cavalry 18 33 180"]).0, "human,idle");
        referee.passing = passing;
        grant(referee, side("red"), Request::Order(Order::EndPhase));
        catch_up(referee);
        assert_eq!(referee.game().state().clock.phase, phase);
        assert!(referee.awaits_order());
    }
}

#[test]
fn a_follower_ignores_a_repeat_and_is_unchanged_by_a_gap_or_a_false_entry() {
    let referee = &mut duel("human,human");
    let mut follower = seated(referee.game().fork(usize::MAX).unwrap(), "human,human");
    for request in [Request::Order(march("r", 18.0, 12.0)), Request::Undo] {
        grant(referee, side("red"), request);
    }
    let [moved, undone] = referee.log() else { panic!() };
    assert_eq!(follower.follow(undone), Err(Lost::Missed(0)));
    assert_eq!([follower.follow(moved), follower.follow(moved)], [Ok(()); 2]);
    let before = follower.game().steps().to_vec();
    for steps in [vec![(march("r", 18.0, 35.0), vec![])], vec![(march("r", 18.0, 11.0), vec![6])]] {
        assert_eq!(follower.follow(&Entry { steps, ..undone.clone() }), Err(Lost::Differs(1)));
    }
    assert_eq!(follower.follow(&Entry { undone: 99, ..undone.clone() }), Err(Lost::Differs(1)));
    assert_eq!(follower.game().steps(), before);
    assert_eq!(follower.follow(undone), Ok(()));
    assert_eq!(follower.game().battle().state(), referee.game().battle().state());
}

#[derive(Clone, Debug)]
enum Deed {
    Play(u8),
    Ask(Request),
    Reface(usize, i32),
    ByHand(Vec<usize>),
}

fn deeds() -> impl Strategy<Value = Deed> {
    let hands = prop::sample::select(vec![vec![], vec![0], vec![0, 1]]);
    prop_oneof![
        6 => (1..12_u8).prop_map(Deed::Play),
        5 => prop::sample::select(vec![Request::Undo, Request::Redo, Request::TakeBackDie, Request::FightOn]).prop_map(Deed::Ask),
        1 => (1..4_usize).prop_map(|steps| Deed::Ask(Request::Order(Order::TakeBack { steps }))),
        2 => (0..40_usize, 0..360).prop_map(|(unit, facing)| Deed::Reface(unit, facing)),
        1 => hands.prop_map(Deed::ByHand),
    ]
}

/// A request that is refused is part of the test, as it must leave no trace.
fn enact(referee: &mut Referee, deed: Deed, seed: u64) {
    let level = referee.game().level().clone();
    let request = match deed {
        Deed::Ask(request) => request,
        Deed::Reface(unit, facing) => Request::Reface(level.units[unit % level.units.len()].id, Bearing::new(facing)),
        Deed::ByHand(seats) => {
            Request::ThrowByHand { sides: seats.iter().map(|&seat| level.sides[seat].id).collect(), every_die: false }
        }
        Deed::Play(orders) => {
            let mut person = Computer::new("random,random".parse().unwrap(), seed);
            for _ in 0..orders {
                if referee.work().unwrap() == Work::Waiting {
                    let request = person.order(referee.previews()).map_or(Request::Throw(3), Request::Order);
                    _ = referee.submit(Author::Umpire, &request);
                }
            }
            return;
        }
    };
    _ = referee.submit(Author::Umpire, &request);
}

proptest! {
    #![proptest_config(cases(150))]

    #[test]
    fn a_copy_with_other_dice_follows_any_log_and_the_log_only_grows(
        name in any_level(),
        seed in 0..1000_u64,
        deeds in prop::collection::vec(deeds(), 1..30),
    ) {
        let level = bundled(name);
        let players: Players = "human,rush".parse().unwrap();
        let mut referee = Referee::new(Game::new(level.clone(), seed).unwrap(), players, Passing::Always);
        let mut follower = seated(Game::new(level.clone(), !seed).unwrap(), "human,human");
        for deed in deeds {
            let earlier = referee.log().to_vec();
            enact(&mut referee, deed, seed);
            prop_assert!(referee.log().starts_with(&earlier));
            for entry in &referee.log()[follower.entries()..] {
                let sent = serde_json::to_string(entry).unwrap();
                prop_assert_eq!(follower.follow(&Entry::read(SHELF, level.book, &sent).unwrap()), Ok(()));
            }
            prop_assert_eq!(follower.game().steps(), referee.game().steps());
            prop_assert_eq!(follower.game().battle().pending(), referee.game().battle().pending());
            prop_assert_eq!(follower.game().battle().state().hash(), referee.game().state().hash());
        }
    }
}
