//! Every mistake in one run, each named for its cause.

use serried::books::SHELF;
use serried::files::orders;

use crate::cli::Folder;
use crate::harness::*;

const SAMPLE: &str = include_str!("../samples/format-1/level.toml");

fn complaints(text: &str) -> Vec<String> {
    let ran = Folder::with(text).run("check level.toml", "");
    assert_eq!(ran.status, 1, "{}", ran.out);
    ran.err.lines().filter(|line| line.starts_with("level.toml")).map(str::to_owned).collect()
}

fn line_of(text: &str, part: &str) -> usize {
    text[..text.find(part).unwrap()].matches('\n').count() + 1
}

#[test]
fn check_reports_each_mistake_once_and_in_order() {
    let slips = [
        ("turns = 9", "turns = 900", "limit of 500"),
        ("reload = true", "relaod = true", "did you mean \"reload\"?"),
        ("\"hill\"", "\"hil\"", "did you mean \"hill\"?"),
        ("type = \"cavalry\"", "tpye = \"cavalry\"", "did you mean \"type\"?"),
        ("hits = 2", "hits = 2.5", "whole number"),
        ("edge = \"east\"", "edge = \"up\"", "the choices are north"),
    ];
    let text = slips.iter().fold(SAMPLE.to_owned(), |text, (from, to, _)| text.replacen(from, to, 1));
    let mut wanted = slips.map(|(_, to, says)| (line_of(&text, to), says));
    wanted.sort();
    let found = complaints(&text);
    assert_eq!(found.len(), wanted.len(), "{found:#?}");
    for (complaint, (line, says)) in found.iter().zip(wanted) {
        assert!(complaint.starts_with(&format!("level.toml:{line}:")) && complaint.contains(says), "{complaint}");
    }
}

#[test]
fn the_rules_are_asked_about_the_units_that_can_be_read() {
    let units = ["r cavalary 5 5 0", "r2 cavalry 20 5 0", "r3 cavalry 21 5 0", "b cavalry 36 30 0"];
    let found = complaints(&level_text("", &units, "[[step]]\ncaption = \"\"\npoint = [\"r\", \"q\"]"));
    let causes = ["caption is empty", "unknown unit \"q\"", "unknown type", "would overlap", "hang off the table"];
    assert_eq!(found.len(), causes.len(), "{found:#?}");
    assert!(found.iter().zip(causes).all(|(complaint, cause)| complaint.contains(cause)), "{found:#?}");
}

#[test]
fn curly_quotes_are_named_on_each_line_that_has_them() {
    let text = SAMPLE.replacen("\"Öland Ford\"", "“Öland Ford”", 1).replacen("\"cavalry\"", "\"cavalry”", 1);
    let found = complaints(&text);
    assert!(found.len() == 2 && found.iter().all(|complaint| complaint.contains("curly quote")), "{found:#?}");
    assert!(SHELF.level("test", &SAMPLE.replacen("Öland Ford", "The “King’s” Ford", 1)).is_ok());
}

#[test]
fn a_list_of_orders_gets_the_cause_of_each_bad_line() {
    let complaint = |text: &str| orders::read(SHELF, SHELF.0[0], "orders", text).unwrap_err().to_string();
    assert!(complaint("\n[{\"order\": \"end-phase\"}]").starts_with("orders:2:1: this is one JSON list"));
    let lines = ["# Red", "{\"order\": \"end-phase\"} // now", "{\"order\": \"end-phase\"},", "{“order”: “begin”}"];
    let found = complaint(&lines.join("\n"));
    let causes = ["comment", "comment", "no comma", "curly quote"];
    assert!(
        found.lines().count() == 4 && found.lines().zip(causes).all(|(line, cause)| line.contains(cause)),
        "{found}"
    );
}

#[test]
fn holding_places_with_no_terrain_says_that_terrain_is_needed() {
    let text =
        level_text("", &["r cavalry 5 5 0", "b cavalry 5 30 0"], "[victory]\nkind = \"hold\"\nplaces = [\"Hill\"]");
    assert!(SHELF.level("test", &text).err().unwrap().cause.contains("first add a hill"));
}

/// table.reserves
#[test]
fn a_flaw_that_can_be_played_past_fails_check_but_still_opens() {
    let bow_tie = "[[terrain]]\nkind = \"hill\"\npoints = [[10, 10], [20, 20], [20, 10], [10, 20]]";
    let crossed = level_text("", &["r cavalry 5 5 0", "b cavalry 5 30 0"], bow_tie);
    for (text, cause) in
        [(include_str!("../inputs/reserve-no-ground.toml"), "can never come on"), (&crossed, "crosses itself")]
    {
        assert!(complaints(text)[0].contains(cause));
        assert!(SHELF.level("test", text).is_ok());
    }
}

#[test]
fn a_table_of_squares_over_its_limit_is_blamed_by_its_line() {
    let text = crate::shield_wall::text(&["r guard 1 1", "b orc 5 5"], "").replace("width = 120", "width = 1005");
    let complaint = &complaints(&text)[0];
    assert!(complaint.starts_with("level.toml:5:") && complaint.contains("1000 a side"), "{complaint}");
}

#[test]
fn the_usual_slips_are_named() {
    let sound = level_text("", &["r cavalry 5 5 0", "b cavalry 5 30 0"], "");
    for (text, cause) in [
        (format!("```toml\n{sound}```"), "test:1:1: ``` only marks off code in a message; delete this line"),
        (sound.replacen("= ", "=\u{a0}", 1), "test:1:9: this is a no-break space; type an ordinary one"),
        (sound.replacen('1', "\"1\"", 1), "test:1:10: format must be a"),
        ("\n".to_owned(), "test: the file is empty"),
        (sound.replacen("36", "36\"", 1), "test:6:11: a length is a bare number"),
        (
            sound.replace("[[side]]", "[side]"),
            "test:11:1: there is already such a table; each of several needs double brackets, [[side]]",
        ),
    ] {
        let complaint = SHELF.level("test", &text).err().unwrap().to_string();
        assert!(complaint.starts_with(cause), "{complaint}");
    }
}

#[test]
fn bad_terrain_and_a_bad_unit_hide_no_other_units_mistake() {
    let units = ["r pikemen 5 5 0", "r cavalry 15 5 0", "b cavalry 50 30 0", "b2 cavalry 5 30 0", "b3 cavalry 6 30 0"];
    let text = level_text("", &units, &area("forest", [1.0, 1.0, 2.0, 2.0])).replace("pike-and-shot", "Pike and Shot");
    let found = complaints(&(text + "[house-rules]\nturns = 12"));
    let causes =
        ["unknown kind", "unknown type", "already a unit", "off the table", "would overlap", "belongs at the top"];
    assert_eq!(found.len(), causes.len(), "{found:#?}");
    assert!(found.iter().zip(causes).all(|(complaint, cause)| complaint.contains(cause)), "{found:#?}");
}
