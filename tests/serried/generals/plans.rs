use serried::battle::rules::victory::holder;
use serried::battle::{Order, Task, UnitId};
use serried::players::plan::{Authority, Brief, Cause};
use serried::players::{Computer, explain, risk};
use serried::referee::Referee;

use super::{read, referee, work_through};
use crate::harness::*;

/// Three commands of four, abreast, against twelve units that stand 40″ off. `plans` are the left's, centre's and right's.
fn three_commands(plans: [&str; 3]) -> String {
    let mut units = Vec::new();
    let mut commands = String::new();
    for (place, (name, plan)) in ["left", "centre", "right"].into_iter().zip(plans).enumerate() {
        let plan = if plan.is_empty() { String::new() } else { format!("plan = {plan:?}") };
        commands += &format!("[[command]]\nid = {name:?}\nname = {name:?}\nside = \"red\"\n{plan}\n");
        for file in 0..4 {
            let x = 20 + 21 * place + 5 * file;
            units.push(format!("r{place}{file} swordsmen {x} 10 0 command = {name:?}"));
            units.push(format!("b{place}{file} swordsmen {x} 50 180"));
        }
    }
    book_text("pike-and-shot", [100, 60], "", &units.iter().map(String::as_str).collect::<Vec<_>>(), &commands)
}

fn briefs(referee: &Referee) -> Vec<Brief> {
    referee.memory().plan("red".into()).unwrap().briefs.clone()
}

fn tasks(referee: &Referee) -> Vec<Task> {
    briefs(referee).iter().map(|brief| brief.task).collect()
}

/// How far north each unit of a command is.
fn northings(referee: &Referee, place: usize) -> Vec<f64> {
    let field = referee.game().battle().field();
    (0..4).map(|file| field.base(UnitId::from(format!("r{place}{file}").as_str())).at.y as f64 / 1000.0).collect()
}

fn after(turn: u16, text: &str, players: &str) -> Referee {
    let mut referee = referee(&read(text), players, 1);
    work_through(&mut referee, turn);
    referee
}

#[test]
fn a_command_advances_dressed_at_the_pace_of_its_slowest() {
    let units = ["r1 infantry 10 6 0", "r2 cavalry 15 5 0", "r3 swordsmen 20 6 0", "b infantry 15 56 180"];
    let referee = after(2, &book_text("pike-and-shot", [36, 60], "", &units, ""), "normal,idle");
    let bases = ["r1", "r2", "r3"].map(|unit| referee.game().battle().field().base(unit.into()));
    assert!(
        bases.iter().all(|base| base.facing.degrees() == 0 && (base.at.y - bases[0].at.y).abs() < 400),
        "{bases:?}"
    );
    assert!((17_000..=18_000).contains(&bases[0].at.y), "{bases:?}");
}

#[test]
fn each_command_does_as_its_levels_plan_says() {
    let referee = after(2, &three_commands(["attack", "refuse", "hold"]), "normal,idle");
    assert_eq!(tasks(&referee), [Task::Attack, Task::Refuse, Task::Hold]);
    assert!(briefs(&referee).iter().all(|brief| brief.set_by == Authority::Level));
    let [attacking, refused, holding] = [0, 1, 2].map(|place| northings(&referee, place));
    assert!(attacking.iter().all(|&north| north > 25.0), "{attacking:?}");
    assert!(refused.iter().all(|&north| north > 10.0 && north < attacking[0] - 7.0), "{refused:?}");
    assert_eq!(holding, [10.0; 4]);
}

#[test]
fn a_wing_that_turns_a_flank_goes_outside_the_enemys_line() {
    let referee = after(4, &three_commands(["flank", "attack", "attack"]), "normal,idle");
    let outermost = referee.game().battle().field().base("r00".into()).at;
    assert!(outermost.x < 14_000 && outermost.y > 30_000, "{outermost:?}");
}

#[test]
fn a_unit_whose_stance_is_hold_keeps_its_ground_while_the_rest_advance() {
    let units = ["r1 swordsmen 10 6 0", "r2 swordsmen 15 6 0 stance = \"hold\"", "b infantry 15 56 180"];
    let referee = after(3, &book_text("pike-and-shot", [36, 60], "", &units, ""), "normal,idle");
    let field = referee.game().battle().field();
    assert!(field.base("r1".into()).at.y > 25_000);
    assert_eq!(field.base("r2".into()).at.y, 6_000);
}

#[test]
fn a_plan_lasts_while_nothing_happens_and_a_reserve_goes_in_once_something_does() {
    let text = three_commands(["attack", "reserve", "attack"]);
    let early = after(3, &text, "normal,idle");
    assert_eq!(early.memory().plan("red".into()).unwrap().turn, 1);
    assert!(northings(&early, 1)[0] < northings(&early, 0)[0] - 4.0);
    let late = after(7, &text, "normal,rush");
    let sent_in = (2..=7).filter_map(|turn| late.memory().plan_on("red".into(), turn)).map(|plan| &plan.briefs[1]);
    let sent_in = sent_in.filter(|brief| brief.task == Task::Attack).map(|brief| brief.cause).next();
    let causes =
        [Cause::OurLineIsFailing, Cause::TheirLineIsFailing, Cause::TheEnemyIsUponIt, Cause::TheDayIsGoingBadly];
    assert!(sent_in.is_some_and(|cause| causes.contains(&cause)), "{sent_in:?}");
}

#[test]
fn an_army_with_no_commands_is_sorted_into_some() {
    let text = three_commands([""; 3]);
    let referee = after(1, &text, "idle,normal-bold");
    let names: Vec<_> = referee.memory().plan("blue".into()).unwrap().briefs.iter().map(|it| it.name.clone()).collect();
    assert_eq!(names, ["Left wing", "Centre", "Right wing"]);
}

#[test]
fn each_temperament_has_a_plan_of_its_own() {
    let plan = |player: &str| tasks(&after(1, &three_commands([""; 3]), &format!("{player},idle")));
    assert_eq!(plan("normal-bold"), [Task::Attack; 3]);
    assert_eq!(plan("normal-cautious"), [Task::Hold; 3]);
    let wily = plan("normal-wily");
    assert!(
        [Task::Flank, Task::Attack, Task::Refuse, Task::Reserve].iter().all(|task| wily.contains(task)),
        "{wily:?}"
    );
}

#[test]
fn a_cautious_general_does_not_wait_all_day_for_an_enemy_who_will_not_come() {
    let referee = after(8, &three_commands([""; 3]), "normal-cautious,idle");
    assert_eq!(tasks(&referee), [Task::Attack; 3]);
}

#[test]
fn edgehill_is_in_order_after_two_turns() {
    let level = bundled("edgehill");
    let mut counts = [0; 2];
    for seed in 0..4 {
        let mut referee = referee(&level, "normal,normal", seed);
        work_through(&mut referee, 2);
        for piece in referee.game().battle().field().pieces.iter().filter(|piece| !piece.engaged) {
            counts[usize::from(level.origin(piece.id).unwrap().facing.turn_to(piece.base.facing).abs() > 25)] += 1;
        }
    }
    assert!(counts[1] * 100 <= 15 * (counts[0] + counts[1]), "{counts:?}");
}

#[test]
fn a_hint_names_the_worst_that_could_come_of_a_move() {
    let mut t = table(&["r infantry 18 10 0", "b cavalry 30 16 270"]);
    let mut risk_of = |order: Order| risk(t.0.battle_mut(), &order).unwrap();
    assert!(risk_of(march_facing("r", 18.0, 16.0, 0)).starts_with("B could then charge its right flank, and win"));
    assert!(risk_of(march_facing("r", 14.0, 6.0, 0)).starts_with("No enemy can charge it there"));
    assert!(explain(t.0.battle_mut(), &Order::EndPhase).starts_with("End the phase"));
}

#[test]
fn a_wing_is_no_second_line_to_a_command_that_has_nobody_before_it() {
    let referee = after(1, include_str!("../../../levels/pavia.toml"), "idle,normal");
    let briefs = &referee.memory().plan("empire".into()).unwrap().briefs;
    assert_ne!(briefs.iter().find(|brief| brief.name == "Lannoy's Horse").unwrap().task, Task::Reserve);
}

#[test]
fn fire_is_massed_on_the_enemy_whom_everyone_can_reach() {
    let units = [
        "r1 infantry 14 10 0",
        "r2 infantry 20 10 0",
        "r3 infantry 26 10 0",
        "b1 swordsmen 10 19 180",
        "b2 swordsmen 20 19 180",
        "b3 swordsmen 30 19 180",
    ];
    let mut t = table(&units).shooting();
    let mut computer = Computer::new("normal,human".parse().unwrap(), 1);
    let first = computer.order(t.0.battle_mut()).unwrap();
    assert_eq!(first.target(), Some("b2".into()));
}

#[test]
fn a_large_army_of_divisions_makes_for_a_hill_that_decides_the_battle_before_the_enemy_can() {
    let rest = area("hill", [20.0, 14.0, 30.0, 22.0]) + "[victory]\nkind = 'hold'\nplaces = ['hill']";
    let line: Vec<_> = (0..9).map(|file| format!("r{file} foot {} 5 0", 4 + 7 * file)).collect();
    let units: Vec<_> = line.iter().map(String::as_str).chain(["b foot 65 37 180"]).collect();
    let text = book_text("divisions", [70, 40], "turns = 20", &units, &rest);
    let referee = after(5, &text, "normal,idle");
    assert_eq!(holder(referee.game().battle().field(), "hill"), Some("red".into()));
}
