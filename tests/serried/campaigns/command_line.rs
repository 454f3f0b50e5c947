//! `serried campaign`, and a campaign given to the other commands.

use serde_json::json;

use super::THREE_FIELDS;
use crate::cli::Folder;

#[test]
fn the_bundled_campaigns_are_listed_and_are_no_levels() {
    let folder = Folder::with("");
    let listed = folder.run("campaign --json", "").json();
    assert_eq!(listed[0], json!({"name": "a-summer-in-arms", "title": "A Summer in Arms", "book": "pike-and-shot"}));
    assert!(!folder.run("levels", "").out.contains("a-summer-in-arms"));
    assert!(folder.run("check a-summer-in-arms", "").out.contains("sound; A Summer in Arms, a campaign of 5"));
    assert!(folder.run("run a-summer-in-arms", "").err.contains("this is a campaign"));
}

#[test]
fn a_campaign_fought_in_parts_ends_as_one_fought_whole_though_its_file_is_gone() {
    let folder = Folder::with(THREE_FIELDS);
    let whole = folder.run("campaign level.toml --players easy,normal --seed 3 --json", "").json();
    assert!(["red", "blue"].contains(&whole["winner"].as_str().unwrap()));
    assert_eq!(
        (&whole["battles"][0]["title"], &whole["roster"]["ally"]["side"]),
        (&json!("The Meadow"), &json!("blue"))
    );

    let part =
        folder.run("campaign level.toml --players easy,normal --seed 3 --battles 1 --save war.json --json", "").json();
    assert_eq!((&part["winner"], part["battles"].as_array().unwrap().len()), (&json!(null), 1));
    std::fs::remove_file(folder.0.path().join("level.toml")).unwrap();
    assert_eq!(folder.run("check war.json", "").status, 0);
    assert_eq!(folder.run("campaign war.json --players easy,normal --save war.json --json", "").json(), whole);
    assert_eq!(folder.run("campaign war.json --json", "").json(), whole);
    assert!(folder.run("campaign war.json", "").out.contains("The campaign is won by"));
    assert_eq!(folder.run("print war.json --out war.html", "").status, 0);
    assert!(std::fs::read_to_string(folder.0.path().join("war.html")).unwrap().contains("1. The Meadow"));
}

#[test]
fn what_cannot_be_fought_is_refused_with_its_cause() {
    let folder = Folder::with(&THREE_FIELDS.replace("battle = \"meadow\"", "battle = \"heath\""));
    for (arguments, status, cause) in [
        ("check level.toml", 1, "level.toml:65:10: unknown battle \"heath\""),
        ("campaign level.toml", 1, "unknown battle \"heath\""),
        ("campaign first-battle", 1, "this is not a campaign"),
        ("campaign five-shield", 1, "did you mean \"five-shields\"?"),
        ("campaign five-shields --players human,normal", 2, "two computers"),
        ("campaign five-shields --save nowhere/war.json", 1, "could not be saved"),
    ] {
        let ran = folder.run(arguments, "");
        assert!(ran.status == status && ran.err.contains(cause), "{arguments}: {} {}", ran.status, ran.err);
    }
}
