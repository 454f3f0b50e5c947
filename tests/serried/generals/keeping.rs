use serried::battle::Keys;
use serried::books::SHELF;
use serried::files::Record;
use serried::players::Memory;
use serried::referee::{Passing, Referee, Work};

use super::{referee, work_through};
use crate::harness::*;

fn saved(referee: &Referee) -> String {
    let mut notes = Keys::new();
    referee.memory().write(&mut notes);
    Record::write_noted(referee.game(), referee.players().names(), &notes)
}

fn loaded(text: &str) -> Referee {
    let record = SHELF.record("saved", text).unwrap();
    let mut referee = Referee::new(record.game, record.players.join(",").parse().unwrap(), Passing::Always);
    referee.remember(Memory::read(&record.notes));
    referee
}

/// Plays some turns straight through, saving after every few orders, and then plays on from each save.
fn plays_the_same_from_any_save(name: &str, players: &str, turns: u16, every: usize) {
    let mut whole = referee(&bundled(name), players, 5);
    let mut saves = Vec::new();
    while whole.game().state().clock.turn <= turns {
        match whole.work().unwrap() {
            Work::GaveAnOrder if whole.game().steps().len().is_multiple_of(every) => saves.push(saved(&whole)),
            Work::Waiting => break,
            _ => {}
        }
    }
    assert!(saves.len() >= 3, "{name}");
    for (cut, save) in saves.iter().enumerate() {
        let mut resumed = loaded(save);
        work_through(&mut resumed, turns);
        assert_eq!(resumed.game().state().hash(), whole.game().state().hash(), "{name}, cut {cut}");
        assert_eq!(resumed.memory(), whole.memory(), "{name}, cut {cut}");
    }
}

#[test]
fn normal_plays_the_same_after_a_save_and_a_load_in_every_book() {
    plays_the_same_from_any_save("edgehill", "normal,normal-wily", 4, 17);
    plays_the_same_from_any_save("hammer-and-anvil", "normal,easy", 4, 5);
    plays_the_same_from_any_save("three-farms", "swarm,normal-cautious", 4, 5);
    plays_the_same_from_any_save("massed-divisions", "normal-bold,rush", 4, 5);
    plays_the_same_from_any_save("wall-against-wall", "normal,normal-bold", 3, 19);
}

#[test]
fn hard_plays_the_same_after_a_save_and_a_load() {
    plays_the_same_from_any_save("pitched-battle", "hard,rush", 3, 7);
    plays_the_same_from_any_save("jaws-for-an-ogre", "hard,normal", 3, 13);
}

#[test]
fn a_record_whose_plans_are_nonsense_is_played_on_with_fresh_ones() {
    let mut first = referee(&bundled("pitched-battle"), "normal,normal", 1);
    work_through(&mut first, 1);
    let record: serde_json::Value = serde_json::from_str(&saved(&first)).unwrap();
    let nonsense = [
        ("/plans", serde_json::json!("none")),
        ("/plans/0/briefs", serde_json::json!([])),
        ("/plans/0/briefs/0/units", serde_json::json!(["nobody"])),
        ("/plans/0/briefs/0/since", serde_json::json!(65535)),
        ("/plans/0/briefs/0/via", serde_json::json!([99999, -99999])),
        ("/plans/0/briefs/0/set-by", serde_json::json!("person")),
    ];
    for (place, value) in nonsense {
        let mut record = record.clone();
        *record["notes"]["computer"].pointer_mut(place).unwrap() = value;
        let mut resumed = loaded(&record.to_string());
        work_through(&mut resumed, u16::MAX - 1);
        assert!(resumed.game().state().winner.is_some(), "{place}");
    }
}
