//! The command line, as a script would use it.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::harness::level_text;

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("not JSON: {}{}", self.out, self.err))
    }
}

/// An otherwise empty folder holding `level.toml`.
pub struct Folder(pub TempDir);

impl Folder {
    pub fn with(level: &str) -> Self {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("level.toml"), level).unwrap();
        Self(folder)
    }

    /// Arguments are parted by spaces.
    pub fn run(&self, arguments: &str, input: &str) -> Ran {
        let mut command = Command::new(env!("CARGO_BIN_EXE_serried"));
        command
            .args(arguments.split(' '))
            .current_dir(&self.0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }
}

const CHARGE: &str = r#"{"order":"charge","unit":"r","target":"b"}"#;
const END: &str = r#"{"order":"end-phase"}"#;

fn duel() -> Folder {
    Folder::with(&level_text("", &["r cavalry 18 10 0", "b infantry 18 18 180 name = \"Skippon's Regiment\""], ""))
}

#[test]
fn levels_and_rules_are_listed_from_an_empty_folder() {
    let folder = duel();
    let levels = folder.run("levels --json", "").json();
    assert_eq!(
        levels[0],
        json!({"name": "first-battle", "title": "First Battle", "book": "pike-and-shot", "kind": "battle"})
    );
    let rules = folder.run("rules pike-and-shot --json", "").json();
    let origin = |id: &str| rules.as_array().unwrap().iter().find(|rule| rule["id"] == id).unwrap()["origin"].clone();
    assert_eq!([origin("shot.pikes"), origin("shot.flank"), origin("table.dress")], ["source", "base", "ruling"]);
    assert_eq!(folder.run("rules pike", "").status, 2);
}

#[test]
fn run_reports_the_position_and_the_events() {
    let ran =
        duel().run("run level.toml --orders - --dice 4 --json", &format!("\u{feff}{CHARGE}\r\n\r\n{END}\r\n{END}"));
    let report = ran.json();
    assert_eq!(
        (ran.status, &report["side"], &report["phase"], &report["refused"]),
        (0, &json!("blue"), &json!("move"), &Value::Null)
    );
    assert_eq!((&report["units"]["b"]["hits"], &report["units"]["r"]["at"]), (&json!(3), &json!([18, 16])));
    let roll = report["events"].as_array().unwrap().iter().find(|event| event["event"] == "roll").unwrap();
    assert_eq!((&roll["rule"], &roll["unit"], &roll["dice"]), (&json!("shot.melee"), &json!("r"), &json!([4])));
}

#[test]
fn run_stops_at_a_refusal_and_names_its_line_and_rule() {
    let ran = duel().run(
        "run level.toml --orders - --json",
        &format!("{END}\n{END}\n\n{}\n{END}", r#"{"order":"charge","unit":"b","target":"r"}"#),
    );
    let message = "Skippon's Regiment may not charge while it has ammunition.";
    assert_eq!(
        (ran.status, &ran.json()["refused"]),
        (3, &json!({"line": 4, "rule": "shot.loaded", "message": message}))
    );
    assert_eq!(ran.json()["phase"], "move");
}

#[test]
fn each_kind_of_failure_has_its_exit_status() {
    let folder = duel();
    let orders = format!("{CHARGE}\n{END}\n{END}");
    for (arguments, input, status, says) in [
        ("run missing.toml", "", 1, "missing.toml"),
        ("run frist-battle", "", 1, "did you mean \"first-battle\"?"),
        ("run level.toml --orders -", "\n{\"order\":\"fly\"}", 1, "orders:2:"),
        ("run level.toml --orders - --dice 7", &orders, 2, "The d6 has no 7"),
        ("run level.toml --players rush", "", 2, "two players"),
        ("lab level.toml --players human,rush", "", 2, "computer players"),
        ("lab level.toml --vary r.tpye=cavalry", "", 2, "did you mean \"type\"?"),
        ("lab level.toml --vary r.at=[18,18]", "", 2, "overlap"),
        ("odds level.toml {\"order\":\"end-phase\"}", "", 2, "only a charge, an attack, a shot or a spell"),
        ("odds level.toml {\"order\":\"shoot\",\"unit\":\"r\",\"target\":\"b\"}", "", 3, "shot.volley"),
    ] {
        let ran = folder.run(arguments, input);
        assert!(ran.status == status && ran.err.contains(says), "{arguments}: {} {}", ran.status, ran.err);
    }
}

#[test]
fn a_saved_battle_checks_and_plays_on_as_if_never_stopped() {
    let folder = duel();
    folder.run("run level.toml --seed 5 --orders - --save half.json", &format!("{CHARGE}\n{END}\n{END}"));
    assert_eq!(folder.run("check half.json level.toml", "").status, 0);
    let resumed = folder.run("run half.json --players rush,rush --json", "").json();
    assert_eq!(resumed, folder.run("run level.toml --seed 5 --players rush,rush --json", "").json());
    assert!(resumed["winner"].is_string());
}

#[test]
fn check_reports_every_bad_file() {
    let folder = duel();
    fs::write(folder.0.path().join("latin.toml"), b"format = 1\ntitle = \"Caf\xe9\"").unwrap();
    fs::write(folder.0.path().join("cut.json"), "{\"format\": 1,\n\"seed\": 4").unwrap();
    let ran = folder.run("check latin.toml level.toml cut.json", "");
    assert_eq!(ran.status, 1);
    assert!(ran.out.contains("level.toml: sound"));
    assert!(
        ran.err.contains("latin.toml:2:13: this is not UTF-8") && ran.err.contains("cut.json:2:9: the text is cut off"),
        "{}",
        ran.err
    );
}

#[cfg(unix)]
#[test]
fn a_save_that_fails_part_way_leaves_the_earlier_one_whole() {
    let folder = duel();
    folder.run("run level.toml --save battle.json", "");
    let earlier = fs::read(folder.0.path().join("battle.json")).unwrap();
    // A limit on file size stands in for a full disk.
    let script = "trap '' XFSZ; ulimit -f 4; exec \"$0\" run pitched-battle --players rush,rush --save battle.json";
    let output =
        Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_serried")]).current_dir(&folder.0).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("battle.json: could not be saved"));
    assert_eq!(fs::read(folder.0.path().join("battle.json")).unwrap(), earlier);
    assert_eq!(fs::read_dir(&folder.0).unwrap().count(), 2, "no draft is left behind");
}

#[test]
fn the_lab_gives_the_same_figures_on_any_number_of_threads() {
    let rows = |threads| {
        duel().run(&format!("lab hold-the-hill --battles 24 --seed 3 --json --threads {threads}"), "").json()["rows"]
            .clone()
    };
    assert_eq!(rows(1), rows(3));
}

#[test]
fn the_lab_fights_each_variant_and_its_csv_keeps_names_as_text() {
    let level = level_text(
        "",
        &["r cavalry 18 10 0", "b infantry 18 18 180"],
        "[[variant]]\nname = \"=1+1\"\nset = { \"b.hits\" = 14 }",
    );
    let ran = Folder::with(&level).run("lab level.toml --battles 10 --vary b.type=Reiters,cavalry --csv", "");
    let rows: Vec<_> = ran.out.lines().skip(1).collect();
    assert_eq!(
        rows[0],
        r#""'=1+1; b.hits=14; b.type=reiters",10,0,1,10,0.7225,1,0,0,0,0.2775,1,"rush","rush",14,"reiters""#
    );
    assert!(ran.out.lines().next().unwrap().ends_with(",red-player,blue-player,b.hits,b.type"));
    assert_eq!(rows.len(), 2);
}

#[test]
fn no_part_of_a_csv_cell_is_a_formula_where_semicolons_divide_cells() {
    let ran = Folder::with(include_str!("../inputs/csv.toml")).run("lab level.toml --battles 1 --csv", "");
    assert!(ran.out.lines().nth(1).unwrap().starts_with("\"Pikes;'=1+1;\","), "{}", ran.out);
}

#[cfg(unix)]
#[test]
fn a_save_keeps_the_permissions_of_the_file_that_it_replaces() {
    use std::os::unix::fs::PermissionsExt;
    let folder = duel();
    let path = folder.0.path().join("private.json");
    fs::write(&path, "").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    assert_eq!(folder.run("run level.toml --save private.json", "").status, 0);
    assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o777, 0o600);
}
