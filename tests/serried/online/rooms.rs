use serried::books::SHELF;
use serried::files::bundle::LESSONS;
use serried::lesson::{Rehearsal, SlideKind, Upshot};
use serried::online::room::{Ballot, Room, Slate};
use serried::online::{FaultKind, Lineup};

use crate::harness::bundled;

pub fn slate(is_open: bool, right: Option<Vec<usize>>) -> Slate {
    let options = vec!["Charge".to_owned(), "Hold".to_owned()];
    let ballot = Ballot { id: "one".to_owned(), options, is_open, right, notes: Vec::new(), points: 2 };
    Slate { ballot: Some(ballot), ..Slate::default() }
}

fn room_of(names: &[&str]) -> Room {
    let mut room = Room::default();
    for (name, number) in names.iter().zip(0..) {
        room.admit(name, format!("token {number}")).unwrap();
    }
    room
}

#[test]
fn a_member_has_one_vote_and_a_ballot_scores_once() {
    let mut room = room_of(&["Ann", "Bob", "Ann"]);
    room.post(slate(true, None)).unwrap();
    for (member, option) in [(0, 0), (0, 1), (1, 0), (2, 1)] {
        room.vote(member, "one", option).unwrap();
    }
    assert_eq!(room.vote(0, "one", 2).unwrap_err().kind, FaultKind::Malformed);
    assert_eq!(room.vote(0, "another", 0).unwrap_err().kind, FaultKind::Stale);
    assert_eq!(room.count(3).votes.unwrap().1, [1, 2]);
    for _ in 0..2 {
        room.post(slate(false, Some(vec![1]))).unwrap();
        room.post(slate(true, None)).unwrap();
        assert_eq!(room.vote(1, "one", 1).unwrap_err().kind, FaultKind::Stale, "the answer has been seen");
    }
    assert_eq!(room.count(3).leaders, [("Ann".into(), 2), ("Ann 2".into(), 2), ("Bob".into(), 0)]);
    assert_eq!([0, 1, 2].map(|member| room.pocket(member).place), [1, 3, 1]);
}

#[test]
fn commands_are_dealt_to_each_side_in_turn() {
    let lineup = Lineup::of(&bundled("edgehill"), true);
    let holders = room_of(&["Ann", "Bob", "Cy", "Di"]).draft(&[0, 1, 3], &lineup);
    let dealt = lineup.seats.iter().zip(holders).filter_map(|(seat, holder)| Some((holder?, seat.side)));
    assert_eq!(dealt.collect::<Vec<_>>(), [(0, 0), (3, 0), (1, 1)]);
}

#[test]
fn every_lesson_asks_the_room_a_question_and_one_with_dice_has_a_result_to_call() {
    for (name, text) in LESSONS {
        let rehearsal = Rehearsal::of(SHELF.lesson(name, text).unwrap()).unwrap();
        let answers: Vec<_> = rehearsal.slides.iter().filter(|it| matches!(it.kind, SlideKind::Answer(_))).collect();
        let upshots: Vec<_> = answers.iter().map(|slide| rehearsal.upshot(slide)).collect();
        match *name {
            "pike-wall" => assert_eq!(upshots[1..], [Some(Upshot::Better(1)), Some(Upshot::Better(0))]),
            "line-wedge-and-v" => assert_eq!(upshots, [None; 2]),
            _ => assert!(upshots.len() >= 2, "{name}"),
        }
    }
}
