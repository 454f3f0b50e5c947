//! The computer as a general, on the screen: its temperament, its plans, and handing it a command.

use serried::battle::{Order, Task};
use serried::ui::Play;

use super::rig::*;

#[test]
fn a_command_is_handed_over_and_taken_back_by_mouse_or_by_finger() {
    for size in [DESKTOP, PHONE] {
        let mut rig = Rig::open(launch_level("edgehill", "human,idle", 1), size, fresh_memory(), 1);
        rig.press(&["Hand over", "Who leads Wilmot's Wing", "Computer: flank"]);
        assert!(rig.writing().contains(Task::Flank.meaning()));
        rig.press(&["Done", "End moves"]);
        assert_eq!(rig.orders().iter().filter(|order| !order.marches().is_empty()).count(), 4);
        rig.press(&["End shooting", "Hold fire"]);
        rig.press(&["Hand over", "Who leads Wilmot's Wing", "You lead it"]);
        assert_eq!(rig.get::<Play>().referee.task_handed_over("wilmot".into()), None);
    }
}

#[test]
fn what_has_been_handed_over_is_still_so_after_a_reload() {
    let mut rig = Rig::level("edgehill", "human,idle");
    rig.press(&["Hand over", "Who leads Rupert's Wing", "Computer: hold"]);
    let mut again = rig.another(serried::ui::Launch::Title);
    again.press(&["Continue"]);
    assert_eq!(again.get::<Play>().referee.task_handed_over("rupert".into()), Some(Task::Hold));
}

#[test]
fn a_hint_gives_the_risk_and_the_plan() {
    let mut rig = Rig::level("first-battle", "human,idle");
    rig.press(&["Hint"]);
    let writing = rig.writing();
    assert!(writing.contains("Risk. ") && writing.contains("Plan. "), "{writing}");
}

#[test]
fn the_plan_is_told_with_the_result_and_in_the_replay_but_not_before() {
    let mut rig = Rig::level("pitched-battle", "human,normal-bold");
    rig.press(&["End moves"]);
    assert!(rig.orders().iter().any(|order| matches!(order, Order::Move(_))));
    assert!(!rig.writing().contains("a general advance"));
    let mut rig = Rig::level("pitched-battle", "idle,normal-bold");
    assert!(rig.writing().contains("a general advance"));
    rig.press(&["Watch the replay"]);
    assert!(rig.writing().contains(", bold"));
}

#[test]
fn a_temperament_is_explained_and_so_is_a_battle_that_overrules_it() {
    for (level, is_bound) in [("rocroi", true), ("pitched-battle", false)] {
        let mut rig = Rig::level(level, "human,normal-wily");
        rig.press(&["Menu", "Players"]);
        assert!(rig.writing().contains("It looks for a flank"));
        assert_eq!(rig.writing().contains("This battle fixes the tasks"), is_bound);
    }
}
