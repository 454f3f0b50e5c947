use std::collections::HashSet;

use serried::referee::Referee;
use serried::table::Point;

use super::{read, referee, work_through};
use crate::harness::*;

fn places(referee: &Referee, side: &str) -> Vec<Point> {
    referee.game().battle().field().army(side.into()).map(|piece| piece.base.at).collect()
}

fn deployed(text: &str, seed: u64) -> Referee {
    let mut referee = referee(&read(text), "normal,idle", seed);
    work_through(&mut referee, 0);
    referee
}

const ZONE: &str = "deploy = [[0, 0], [60, 0], [60, 10], [0, 10]]\n";
const ARMY: [&str; 4] = ["r1 infantry 5 2 0", "r2 infantry 10 2 0", "r3 cavalry 15 2 0", "b infantry 50 38 180"];

#[test]
fn it_draws_up_in_line_opposite_the_enemy_and_not_always_alike() {
    let text = book_text("pike-and-shot", [60, 40], "", &ARMY, ZONE);
    let deployments: HashSet<_> = (0..6).map(|seed| places(&deployed(&text, seed), "red")).collect();
    assert!(deployments.len() >= 4, "{deployments:?}");
    for line in deployments {
        assert!(line.iter().all(|at| at.x > 30_000 && at.y > 2_000), "{line:?}");
    }
}

#[test]
fn it_draws_up_by_the_only_bridge_to_the_place_that_it_must_take() {
    let ground = path("river", [0.0, 18.0, 60.0, 18.0], 2.0) + &path("bridge", [52.0, 16.0, 52.0, 20.0], 3.0);
    let terms = area("hill", [6.0, 24.0, 14.0, 30.0]) + "[victory]\nkind = \"hold\"\nplaces = [\"hill\"]";
    let units = [ARMY[0], ARMY[1], ARMY[2], "b infantry 10 38 180"];
    let text = book_text("pike-and-shot", [60, 40], "turns = 25", &units, &format!("{ZONE}{ground}{terms}"));
    assert!(places(&deployed(&text, 1), "red").iter().all(|at| at.x > 30_000));
}

#[test]
fn it_leaves_a_unit_that_the_level_has_posted() {
    let units = ["r0 infantry 30 2 0 stance = \"hold\"", ARMY[0], ARMY[1], ARMY[3]];
    let referee = deployed(&book_text("pike-and-shot", [60, 40], "", &units, ZONE), 1);
    assert_eq!(places(&referee, "red")[0], Point::from_units(30.0, 2.0));
}
