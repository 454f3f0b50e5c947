use proptest::prelude::*;
use serde_json::{Value, json};
use serried::battle::{Choice, Game, Order, Phase};
use serried::books::SHELF;
use serried::files::bundle::LEVELS;
use serried::online::protocol::Ask;
use serried::online::{Asker, Bout, FaultKind, Lineup, Seconds, Source, Standing, Terms};
use serried::players::{Computer, Player};
use serried::referee::Entry;

use super::wings;
use crate::harness::*;
use crate::shield_wall;

const END: Ask = Ask::Order(Order::EndPhase);

/// A bout with its log, and a clock that stands still.
struct Sitting {
    bout: Bout,
    start: Game,
    entries: Vec<Entry>,
    now: Seconds,
}

impl Sitting {
    fn of(terms: Value) -> Self {
        let terms: Terms = serde_json::from_value(terms).unwrap();
        let game = terms.level.game(SHELF, 3).unwrap();
        Self::at(Standing::agreed(&game, &terms).unwrap(), game)
    }

    fn at(standing: Standing, game: Game) -> Self {
        let start = game.fork(usize::MAX).unwrap();
        let (bout, first) = Bout::open(game, standing, || None, 0).unwrap();
        Self { bout, start, entries: vec![first], now: 0 }
    }

    fn shared() -> Self {
        Self::of(json!({"level": wings(), "commands": true}))
    }

    fn ask_at(&mut self, who: &str, step: usize, ask: Ask) -> Result<(), FaultKind> {
        let asker = if who == "host" { Asker::Host } else { Asker::Seat(self.bout.place_of(who).unwrap()) };
        let seen = |bout: &Bout| (bout.step(), bout.game().state().clone(), bout.lineup().clone());
        let before = seen(&self.bout);
        match self.bout.ask(asker, step, &ask, self.now) {
            Ok(entry) => self.entries.push(entry),
            Err(fault) => {
                assert_eq!(seen(&self.bout), before);
                return Err(fault.kind);
            }
        }
        Ok(())
    }

    fn ask(&mut self, who: &str, ask: Ask) -> Result<(), FaultKind> {
        self.ask_at(who, self.bout.step(), ask)
    }

    fn wait(&mut self, seconds: Seconds) {
        self.now += seconds;
        while self.bout.due().is_some_and(|due| due <= self.now) {
            self.entries.extend(self.bout.go_on(self.now, || true).unwrap());
        }
    }

    fn awaited(&self) -> Vec<&str> {
        self.bout.lineup().seats.iter().filter(|seat| seat.is_awaited).map(|seat| seat.id.as_str()).collect()
    }

    fn restart(&mut self) {
        let standing = serde_json::from_value(json!(self.bout.standing())).unwrap();
        let resumed = Bout::resume(self.start.fork(usize::MAX).unwrap(), standing, &self.entries, || None).unwrap();
        assert_eq!(resumed.game().steps(), self.bout.game().steps());
        self.bout = resumed;
    }

    fn has_moved(&self, unit: &str) -> bool {
        let field = self.bout.game().battle().field();
        field.base(unit.into()).at != field.muster(unit.into()).unwrap().at
    }

    fn phase(&self) -> Phase {
        self.bout.game().state().clock.phase
    }
}

fn walk(unit: &str, x: f64, y: f64) -> Ask {
    Ask::Order(march(unit, x, y))
}

fn hand(seat: &str, player: Player) -> Ask {
    Ask::Seat { seat: seat.to_owned(), player }
}

#[test]
fn every_unit_of_every_level_has_one_seat() {
    for (name, _) in LEVELS {
        let level = Source::Bundled((*name).to_owned()).game(SHELF, 0).unwrap().level().clone();
        for by_commands in [false, true] {
            let seats = Lineup::of(&level, by_commands).seats;
            for unit in &level.units {
                assert_eq!(seats.iter().filter(|seat| seat.units(&level).has(&level, unit.id)).count(), 1, "{name}");
            }
        }
    }
}

#[test]
fn no_seat_acts_for_another_and_the_host_only_rules() {
    let sitting = &mut Sitting::shared();
    let ruling = || Ask::Order(Order::Set { unit: "b1".into(), key: "hits".to_owned(), value: 1.into() });
    for (who, ask) in [
        ("east", walk("r1", 10.0, 12.0)),
        ("hill", walk("r1", 10.0, 12.0)),
        ("hill", walk("b1", 10.0, 22.0)),
        ("hill", END),
        ("host", walk("r1", 10.0, 12.0)),
        ("host", END),
        ("west", ruling()),
        ("west", hand("east", Player::NORMAL)),
        ("west", Ask::Clock(Some(60))),
    ] {
        assert_eq!(sitting.ask(who, ask.clone()), Err(FaultKind::Forbidden), "{who} {ask:?}");
    }
    assert_eq!(sitting.ask("west", walk("r1", 10.0, 35.0)), Err(FaultKind::Refused));
    assert_eq!(sitting.ask("west", walk("nobody", 10.0, 12.0)), Err(FaultKind::Refused));
    assert_eq!(sitting.ask("host", ruling()), Ok(()));
}

#[test]
fn a_friends_move_leaves_an_order_fresh_but_its_own_or_a_new_phase_does_not() {
    let sitting = &mut Sitting::shared();
    assert_eq!(sitting.ask_at("west", 1, walk("r1", 10.0, 11.0)), Ok(()));
    assert_eq!(sitting.ask_at("west", 1, END), Err(FaultKind::Stale));
    assert_eq!(sitting.ask_at("east", 9, walk("r2", 30.0, 5.0)), Err(FaultKind::Stale));
    assert_eq!(sitting.ask_at("east", 1, walk("r2", 30.0, 5.0)), Ok(()));
    assert_eq!(sitting.ask_at("west", 2, END), Ok(()));
    assert_eq!(sitting.ask_at("east", 3, END), Ok(()));
    assert_eq!(sitting.phase(), Phase::SHOOT);
    assert_eq!(sitting.ask_at("west", 4, END), Err(FaultKind::Stale));
}

#[test]
fn a_phase_ends_when_every_seat_has_ended_it() {
    let sitting = &mut Sitting::shared();
    sitting.ask("west", END).unwrap();
    sitting.restart();
    assert_eq!((sitting.awaited(), sitting.phase()), (vec!["east"], Phase::MOVE));
    assert_eq!(sitting.ask("west", walk("r1", 10.0, 11.0)), Err(FaultKind::Forbidden));
    sitting.ask("west", Ask::Undo).unwrap();
    assert_eq!(sitting.awaited(), ["west", "east"]);
    for seat in ["east", "west"] {
        sitting.ask(seat, END).unwrap();
    }
    assert_eq!((sitting.awaited(), sitting.phase()), (vec!["west", "east"], Phase::SHOOT));
}

#[test]
fn with_passing_a_seat_that_has_nothing_to_decide_is_not_waited_for() {
    let sitting = &mut Sitting::of(json!({"level": wings(), "commands": true, "passing": true}));
    for seat in ["east", "west"] {
        sitting.ask(seat, END).unwrap();
    }
    assert_eq!(sitting.awaited(), ["west"]);
    sitting.ask("west", Ask::Order(shoot("r1", "b1"))).unwrap();
    assert_eq!(sitting.awaited(), ["hill", "wood"]);
}

#[test]
fn a_command_undoes_its_own_order_from_under_a_friends_as_far_as_the_last_die() {
    let sitting = &mut Sitting::shared();
    sitting.ask("west", walk("r1", 10.0, 11.0)).unwrap();
    sitting.ask("east", walk("r2", 30.0, 5.0)).unwrap();
    sitting.ask("west", Ask::Undo).unwrap();
    assert_eq!([sitting.has_moved("r1"), sitting.has_moved("r2")], [false, true]);
    assert_eq!(sitting.ask("west", Ask::Undo), Err(FaultKind::Refused));
    assert_eq!(sitting.ask("hill", Ask::Undo), Err(FaultKind::Refused));
    for seat in ["east", "west"] {
        sitting.ask(seat, END).unwrap();
    }
    sitting.ask("west", Ask::Order(shoot("r1", "b1"))).unwrap();
    assert_eq!(sitting.ask("west", Ask::Undo), Err(FaultKind::Refused));
    sitting.restart();
}

#[test]
fn an_order_that_a_friends_depends_on_cannot_be_undone() {
    let level = wings()["text"].as_str().unwrap().replace("[30, 4]", "[10, 5]");
    let sitting = &mut Sitting::of(json!({"level": {"text": level}, "commands": true}));
    sitting.ask("west", walk("r1", 10.0, 15.0)).unwrap();
    sitting.ask("east", walk("r2", 10.0, 10.0)).unwrap();
    assert_eq!(sitting.ask("west", Ask::Undo), Err(FaultKind::Refused));
}

#[test]
fn the_computer_leads_the_seats_that_it_is_handed_and_gives_them_back() {
    let sitting = &mut Sitting::shared();
    for seat in ["east", "hill", "wood"] {
        sitting.ask("host", hand(seat, Player::NORMAL)).unwrap();
    }
    assert_eq!(sitting.ask("east", walk("r2", 30.0, 5.0)), Err(FaultKind::Forbidden));
    sitting.ask("west", END).unwrap();
    sitting.restart();
    sitting.wait(0);
    assert_eq!([sitting.has_moved("r1"), sitting.has_moved("r2")], [false, true]);
    sitting.ask("west", END).unwrap();
    sitting.wait(0);
    assert_eq!((sitting.bout.game().state().clock.turn, sitting.awaited()), (2, vec!["west"]));
    sitting.ask("host", hand("east", Player::Human)).unwrap();
    assert_eq!(sitting.awaited(), ["west", "east"]);
    assert_eq!(sitting.bout.referee().task_handed_over("r2".into()), None);
}

#[test]
fn when_time_runs_out_the_computer_has_that_turn_and_two_absentees_stop_the_clock() {
    let sitting = &mut Sitting::of(json!({"level": "pitched-battle", "clock": 60, "passing": true}));
    sitting.bout.name(0, "Ann".to_owned(), 0);
    sitting.wait(600);
    assert_eq!(sitting.awaited(), ["red"], "nobody else has come");
    sitting.bout.name(1, "Bob".to_owned(), 600);
    sitting.wait(59);
    assert_eq!(sitting.awaited(), ["red"]);
    sitting.wait(1);
    assert_eq!(sitting.awaited(), ["blue"]);
    assert!(sitting.bout.game().steps().iter().any(|step| !step.order.marches().is_empty()));
    sitting.wait(6000);
    assert_eq!((sitting.awaited(), sitting.bout.lineup().deadline), (vec!["blue"], None));
    sitting.ask("red", Ask::Return).unwrap();
    assert_eq!(sitting.bout.lineup().deadline, Some(sitting.now + 60));
    sitting.wait(60);
    assert_eq!((sitting.bout.game().state().clock.turn, sitting.awaited()), (2, vec!["red"]));
    assert!(sitting.bout.lineup().seats.iter().all(|seat| !seat.is_late));
    assert_eq!(sitting.ask("host", Ask::Clock(Some(1))), Err(FaultKind::Malformed));
}

#[test]
fn a_reaction_waits_for_the_seat_that_is_asked_even_through_a_restart() {
    let mut table = shield_wall::loose(&["b orc 5 5", "r fighter 5 6"]);
    table.turn_of("r");
    table.give(shield_wall::order(json!({"order": "react", "reaction": "opportunity", "when": "ask"})));
    table.turn_of("b");
    let sitting = &mut Sitting::at(Standing::new(Lineup::of(table.0.level(), false), true), table.0);
    sitting.ask("blue", Ask::Order(shield_wall::walk("b", 5, 2))).unwrap();
    sitting.restart();
    assert_eq!(sitting.awaited(), ["red"]);
    let yes = || Ask::Order(Order::Answer { choice: Choice::Yes });
    assert_eq!(sitting.ask("blue", yes()), Err(FaultKind::Forbidden));
    assert_eq!(sitting.ask("red", END), Err(FaultKind::Refused));
    sitting.ask("red", yes()).unwrap();
    assert!(sitting.bout.game().battle().pending().is_none());
    sitting.restart();
}

#[test]
fn every_book_is_played_to_its_result_by_seats_and_the_computer_together() {
    for name in
        ["horse-break-out", "hammer-and-anvil", "men-and-giants", "massed-divisions", "barrow-night", "edgehill"]
    {
        let sitting = &mut Sitting::of(json!({"level": name, "commands": true, "passing": true}));
        let last = sitting.bout.lineup().seats.last().unwrap().id.clone();
        sitting.ask("host", hand(&last, Player::Rush)).unwrap();
        while sitting.bout.game().state().winner.is_none() {
            let seats = &sitting.bout.lineup().seats;
            let seat = seats.iter().find(|seat| seat.is_awaited).unwrap().clone();
            let mut copy = sitting.bout.game().resown(0).unwrap();
            let order = Computer::new("rush,rush".parse().unwrap(), 0).order(copy.battle_mut()).unwrap();
            let is_its_own = order.units().all(|unit| seat.units(copy.level()).has(copy.level(), unit));
            sitting.ask(&seat.id, if is_its_own { Ask::Order(order) } else { END }).unwrap();
            sitting.wait(0);
        }
        sitting.restart();
        assert_eq!((sitting.bout.due(), sitting.awaited()), (None, vec![]), "{name}");
    }
}

#[test]
fn dice_left_to_chance_owe_nothing_to_the_seed() {
    let mut table = table(&["r infantry 18 10 0", "b infantry 18 20 180"]).shooting();
    table.0.battle_mut().leave_dice_to(|| Some(u64::MAX));
    table.give(shoot("r", "b"));
    assert_eq!(table.0.steps().last().unwrap().dice, [6, 6]);
}

proptest! {
    #![proptest_config(cases(40))]

    #[test]
    fn parking_a_bout_between_any_two_asks_changes_nothing(
        level in prop::sample::select(vec![json!("first-stand"), json!("by-squads"), json!("horse-break-out"), wings()]),
        passing: bool,
        asks in prop::collection::vec((0..4_usize, 0..8), 1..120),
    ) {
        let terms: Terms = serde_json::from_value(json!({"level": level, "commands": true, "passing": passing})).unwrap();
        let loaded_dice = || Some(u64::MAX / 3 * 2);
        let [mut kept, mut parked] = [(); 2].map(|()| {
            let game = terms.level.game(SHELF, 3).unwrap();
            let standing = Standing::agreed(&game, &terms).unwrap();
            Bout::open(game, standing, loaded_dice, 0).unwrap().0
        });
        for (seat, kind) in asks {
            let mut copy = kept.game().resown(0).unwrap();
            let order = Computer::new("rush,rush".parse().unwrap(), 0).order(copy.battle_mut());
            let ask = [Ask::Undo, Ask::Redo, END].get(kind as usize).cloned().or(order.map(Ask::Order)).unwrap_or(END);
            let asker = Asker::Seat(seat % kept.lineup().seats.len());
            let own = &kept.lineup().seats[seat % kept.lineup().seats.len()];
            let is_offered = (ask == Ask::Undo && own.command.is_none()).then_some(own.may_undo);
            let step = kept.step();
            parked = parked.park().wake(loaded_dice).unwrap();
            prop_assert_eq!(parked.ask(asker, kept.step(), &ask, 0), kept.ask(asker, kept.step(), &ask, 0));
            prop_assert!(is_offered != Some(true) || kept.step() > step, "an undo that was offered was refused");
            prop_assert_eq!(json!(parked.standing()), json!(kept.standing()));
            prop_assert_eq!(parked.game().state(), kept.game().state());
        }
    }
}
