use serried::battle::{Order, Phase, Task, UnitId};
use serried::referee::{Author, Denial, Referee, Request};
use serried::table::Length;

use super::{referee, work_through};
use crate::harness::*;

fn hand_over(referee: &mut Referee, command: usize, task: Option<Task>) {
    let side = referee.game().level().sides[0].id;
    referee.submit(Author::Side(side), &Request::HandOver { side, command, task }).unwrap();
}

/// Ends the person's phase, and returns who was then given an order in it.
fn end_the_phase(referee: &mut Referee) -> Vec<UnitId> {
    let before = referee.game().steps().len();
    referee.submit(Author::Umpire, &Request::Order(Order::EndPhase)).unwrap();
    work_through(referee, u16::MAX - 1);
    let steps = referee.game().steps()[before..].iter().take_while(|step| step.order != Order::EndPhase);
    steps.flat_map(|step| step.order.units()).collect()
}

fn at_edgehill() -> Referee {
    let mut referee = referee(&bundled("edgehill"), "human,idle", 1);
    work_through(&mut referee, 1);
    referee
}

#[test]
fn a_command_that_is_handed_over_moves_when_the_person_ends_the_phase_and_no_other_does() {
    let mut referee = at_edgehill();
    hand_over(&mut referee, 0, Some(Task::Attack));
    assert!(referee.awaits_order());
    assert_eq!(referee.game().steps().len(), 1);
    let mut moved = end_the_phase(&mut referee);
    let mut wing = referee.game().level().order_of_battle("king".into()).remove(0).units;
    moved.sort_by_key(UnitId::to_string);
    wing.sort_by_key(UnitId::to_string);
    assert_eq!(moved, wing);
}

#[test]
fn a_command_that_is_to_hold_stands_and_one_that_is_taken_back_waits_for_orders() {
    let mut referee = at_edgehill();
    hand_over(&mut referee, 0, Some(Task::Hold));
    hand_over(&mut referee, 1, Some(Task::Attack));
    hand_over(&mut referee, 1, None);
    assert_eq!(referee.task_handed_over("wilmot".into()), Some(Task::Hold));
    assert_eq!(referee.task_handed_over("gerard".into()), None);
    assert_eq!(end_the_phase(&mut referee), []);
}

#[test]
fn with_everything_handed_over_a_person_has_only_to_end_each_move_phase() {
    let mut referee = at_edgehill();
    for command in 0..3 {
        hand_over(&mut referee, command, Some(Task::Attack));
    }
    while referee.game().state().winner.is_none() {
        assert_eq!(referee.game().state().clock.phase, Phase::MOVE);
        end_the_phase(&mut referee);
    }
    assert_eq!(referee.game().state().winner, Some(serried::battle::Winner::Side("king".into())));
}

#[test]
fn a_handing_over_outlasts_an_undo() {
    let mut referee = at_edgehill();
    referee.submit(Author::Umpire, &Request::Order(march("gerard", 46.0, 18.0))).unwrap();
    hand_over(&mut referee, 0, Some(Task::Flank));
    referee.submit(Author::Umpire, &Request::Undo).unwrap();
    assert_eq!(referee.task_handed_over("wilmot".into()), Some(Task::Flank));
}

#[test]
fn nobody_hands_over_the_other_sides_command_or_one_that_there_is_not() {
    let mut referee = at_edgehill();
    for (side, command) in [("parliament", 0), ("king", 9)] {
        let request = Request::HandOver { side: side.into(), command, task: Some(Task::Attack) };
        assert!(matches!(referee.submit(Author::Side("king".into()), &request), Err(Denial::Forbidden(_))));
    }
}

#[test]
fn in_shield_wall_the_computer_plays_each_creature_of_its_command_in_its_turn() {
    let mut referee = referee(&bundled("jaws-for-an-ogre"), "human,rush", 1);
    work_through(&mut referee, 1);
    hand_over(&mut referee, 0, Some(Task::Attack));
    work_through(&mut referee, u16::MAX - 1);
    while referee.game().state().winner.is_none() {
        end_the_phase(&mut referee);
    }
    let level = referee.game().level();
    let is_own = |unit| level.origin(unit).is_some_and(|muster| muster.side == level.sides[0].id);
    assert!(referee.game().steps().iter().any(|step| step.order.is_attack() && step.order.units().any(is_own)));
}

#[test]
fn one_undo_takes_back_all_that_the_deputy_did_and_none_of_the_persons_own_orders() {
    let mut referee = at_edgehill();
    hand_over(&mut referee, 0, Some(Task::Attack));
    let from = referee.game().battle().field().base("rupert".into());
    let own = Order::march("rupert".into(), from.at + from.facing.direction().times(Length::whole(2)), from.facing);
    referee.submit(Author::Umpire, &Request::Order(own.clone())).unwrap();
    assert_eq!(end_the_phase(&mut referee).len(), 4);
    referee.submit(Author::Umpire, &Request::Undo).unwrap();
    assert_eq!(referee.game().steps().last().unwrap().order, own);
}
