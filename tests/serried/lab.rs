//! The lab's studies, on the command line and a moment at a time.

use serde_json::json;

use serried::lab::{Sitting, Study};

use crate::cli::Folder;
use crate::harness::*;

fn duel() -> Folder {
    Folder::with(&level_text("", &["r cavalry 18 10 0", "b infantry 18 18 180"], ""))
}

#[test]
fn a_bad_variation_is_named_before_any_battle_is_fought() {
    for (vary, cause) in [
        ("rr.type=cavalry", "unknown unit \"rr\""),
        ("r.tpye=cavalry", "did you mean \"type\"?"),
        ("r.type=cavalry,elephants", "unknown type \"elephants\""),
        ("r.at=[18,10],[18,18]", "overlap"),
        ("house-rules.relod=true", "did you mean \"reload\"?"),
    ] {
        let ran = duel().run(&format!("lab level.toml --battles 1000000000 --vary {vary}"), "");
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains(cause), "{vary}: {}", ran.err);
    }
}

#[test]
fn any_moment_of_a_record_can_be_fought_on_from() {
    let folder = duel();
    folder.run("run level.toml --players rush,rush --seed 1 --save fought.json", "");
    assert!(folder.run("lab fought.json", "").err.contains("pick a moment with --step"));
    let red_wins = |more: &str| {
        let report =
            folder.run(&format!("lab fought.json --step 2 --battles 200 --json --vary b.hits={more}"), "").json();
        report["rows"][0]["wins"]["red"].as_u64().unwrap()
    };
    assert!(red_wins("0") < 100 && red_wins("14") == 200);
}

#[test]
fn a_varied_key_overrules_the_variants_that_set_it() {
    let report = duel().run("lab men-and-giants --battles 1 --json --vary Veterans.spacing=3,4", "").json();
    let rows: Vec<_> =
        report["rows"].as_array().unwrap().iter().map(|row| json!([row["name"], row["variant"]])).collect();
    assert_eq!(rows, [3, 4].map(|spacing| json!([null, {"veterans.spacing": spacing}])));
}

#[test]
fn a_unit_that_has_left_the_battle_cannot_be_varied() {
    let units = ["r cavalry 18 10 0", "b infantry 18 18 180 hits = 14", "b2 infantry 4 34 180"];
    let folder = Folder::with(&level_text("", &units, ""));
    folder.run("run level.toml --players rush,idle --seed 1 --save fought.json", "");
    let ran = folder.run("lab fought.json --step 4 --vary b.hits=0,5", "");
    assert!(ran.status == 2 && ran.err.contains("B has left the battle"), "{}", ran.err);
}

#[cfg(unix)]
#[test]
fn an_interrupt_prints_the_figures_so_far() {
    use std::process::{Command, Stdio};

    // Until it is ready for the signal, the signal kills it, so it is given longer each time.
    let stopped = (0..8).find_map(|doublings| {
        let mut lab = Command::new(env!("CARGO_BIN_EXE_serried"));
        let lab = lab.args(["lab", "pitched-battle", "--battles", "1000000000", "--json"]);
        let child = lab.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(200 << doublings));
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
        let report: serde_json::Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).ok()?;
        report["rows"][0]["battles"].as_u64().filter(|&battles| battles > 0)
    });
    assert!(stopped.unwrap() < 1_000_000_000);
}

#[test]
fn a_sitting_gives_the_command_lines_figures_and_each_battle_can_be_fought_again() {
    let level = bundled("first-battle");
    let cases = Study { level: level.clone(), moment: None }.cases(&[], &[]).unwrap();
    let mut sitting = Sitting::new(cases, "rush,normal".parse().unwrap(), 12).unwrap();
    while !sitting.is_finished() {
        let mut thoughts = 0..50;
        sitting.work(move || thoughts.next().is_some()).unwrap();
    }
    assert_eq!(sitting.cases[0].tally, fight(&level, "rush,normal", 12));
    for (seed, ending) in (0..).zip(&sitting.endings[0]) {
        assert_eq!(play_out(&level, "rush,normal", seed, |_| {}).state().clock.turn, ending.turns);
    }
}

#[test]
fn a_hero_who_is_down_counts_as_lost() {
    let units = ["r fighter 12.5 12.5 0 hit-points = 1; armour-class = 0", "b ogre 20 15 180"];
    let level = serried::books::SHELF.level("test", &book_text("shield-wall", [50, 50], "", &units, "")).unwrap();
    assert_eq!(fight(&level.into(), "idle,rush", 10).units_lost, [10, 0]);
}
