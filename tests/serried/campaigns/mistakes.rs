//! What is said of a campaign that is wrong.

use super::*;

/// Every complaint, each after the text of the line that it points at.
fn complaints(old: &str, new: &str) -> Vec<(String, String)> {
    assert!(THREE_FIELDS.contains(old), "{old}");
    let text = THREE_FIELDS.replacen(old, new, 1);
    let error = campaign::open(SHELF, "test", &text, "idle,idle".parse().unwrap(), 0).err().unwrap();
    let errors = std::iter::once(error.clone()).chain(error.others);
    errors.map(|error| (text.lines().nth(error.place.unwrap().0 - 1).unwrap().to_owned(), error.cause)).collect()
}

#[track_caller]
fn says(old: &str, new: &str, line: &str, cause: &str) {
    let complaints = complaints(old, new);
    assert!(matches!(&complaints[..], [(at, said)] if at == line && said.contains(cause)), "{complaints:?}");
}

#[test]
fn a_missing_battle_or_stage_is_named() {
    says(
        "battle = \"meadow\"",
        "battle = \"medow\"",
        "battle = \"medow\"",
        "unknown battle \"medow\"; did you mean \"meadow\"?",
    );
    says("to = \"hill\"", "to = \"moor\"", "to = \"moor\"", "unknown stage \"moor\"");
    says("battle = \"meadow\"\n", "", "[[stage]]", "the stage \"lane\" needs a \"battle\"");
}

#[test]
fn a_stage_that_cannot_be_reached_is_named() {
    says("to = \"hill\"", "to = \"mill\"", "[[stage]]", "the stage \"hill\" cannot be reached");
}

#[test]
fn a_loop_is_named_once_with_its_stages() {
    let back = "road = [{ to = \"mill\" }, { to = \"lane\" }]";
    says(
        "road = [{ to = \"mill\" }]",
        back,
        "[[stage]]",
        "loop, so the campaign might never end: \"lane\" to \"hill\" to \"lane\"",
    );
    says("road = [{ to = \"mill\" }]", "road = [{ to = \"hill\" }]", "[[stage]]", "\"hill\" to \"hill\"");
}

#[test]
fn a_result_with_no_road_is_named() {
    says("[\"blue\", \"draw\"]", "\"blue\"", "[[stage]]", "the stage \"mill\" has no road to take after a draw");
}

#[test]
fn a_roster_that_will_not_fit_its_table_is_named() {
    let far = "line = [[105, 5], [125, 5]]";
    says(
        "line = [[5, 5], [25, 5]]",
        far,
        far,
        "the roster of \"red\" will not fit the table of \"The Meadow\": there is no room for",
    );
    let crowd = (0..60).map(|number| format!("[[unit]]\nid = \"u{number}\"\nside = \"blue\"\ntype = \"infantry\"\n"));
    let complaints = complaints("[[stage]]", &(crowd.collect::<String>() + "[[stage]]"));
    assert!(
        complaints.len() == 2 && complaints.iter().all(|(_, cause)| cause.contains("\"blue\" will not fit")),
        "{complaints:?}"
    );
}

#[test]
fn a_mistake_in_a_unit_or_a_battle_is_told_once_and_where_it_was_written() {
    says("type = \"swordsmen\"", "type = \"swordmen\"", "type = \"swordmen\"", "did you mean \"swordsmen\"?");
    says("cost = 3", "at = [1, 1]", "at = [1, 1]", "a roster's unit has no \"at\"");
    says("cost = 3", "hits = 15", "[[unit]]", "starts with enough hits");
    says("width = 30", "width = -3", "table = { width = -3, depth = 24 }", "width must be a length above 0");
    says("units = 3", "unit = 3", "unit = 3", "did you mean \"units\"?");
    says("at = [20, 40]", "at = [20, 400]", "at = [20, 400]", "off the map");
    says("id = \"militia\"", "id = \"b1\"", "id = \"b1\"", "already a unit with the id \"b1\"");
    says("[[5, 5], [25, 5]]", "[[5, 5], [5, 5]]", "line = [[5, 5], [5, 5]]", "two different points");
    says("{ red = 2 }", "{ rde = 2 }", "supplies = { rde = 2 }", "unknown side \"rde\"");
    says(
        "joins = \"ally\"",
        "joins = [\"b1\", \"b2\", \"b3\", \"ally\"]",
        "[[side]]",
        "side \"blue\" starts with no unit",
    );
}

#[test]
fn a_campaign_as_people_save_it_is_fought_as_a_clean_one_is() {
    let fought = |text: &str| {
        let mut war = war_of(text, "rush,rush", 4);
        war.fight().unwrap();
        war.report()
    };
    let typed = THREE_FIELDS.replace("\"clear\"", "\"Clear\"").replace("won-by = \"red\"", "won-by = \"RED\"");
    assert_eq!(fought(&format!("\u{feff}{}", typed.replace('\n', "\r\n"))), fought(THREE_FIELDS));
}

#[test]
fn no_line_can_be_taken_out_to_cause_a_panic() {
    let lines: Vec<_> = THREE_FIELDS.lines().collect();
    let without = |gone: usize| [&lines[..gone], &lines[gone + 1..]].concat().join("\n");
    let opened =
        (0..lines.len()).map(|gone| campaign::open(SHELF, "test", &without(gone), "rush,rush".parse().unwrap(), 0));
    let (sound, unsound): (Vec<_>, Vec<_>) = opened.partition(Result::is_ok);
    assert!(unsound.len() > 50);
    assert!(sound.into_iter().all(|war| war.unwrap().level().is_ok()));
}

#[test]
fn the_manuals_example_is_sound() {
    let example =
        include_str!("../../../docs/campaigns.md").split("```toml").nth(1).unwrap().split("```").next().unwrap();
    assert_eq!(war_of(example, "rush,rush", 0).span(), [1, 2]);
}
