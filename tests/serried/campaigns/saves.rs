//! A save, at every moment and when it is damaged; and the chronicle.

use serde_json::{Value, json};
use serried::battle::rules::points::Degree::Clear;
use serried::campaign::Moment;
use serried::files::Record;
use serried::players::Computer;

use super::*;

fn reopened(war: &War) -> War {
    War::read(SHELF, "save", &war.write()).unwrap()
}

#[test]
fn a_campaign_that_is_reopened_after_every_battle_ends_as_one_that_is_not() {
    for seed in 0..6 {
        let mut straight = war_of(THREE_FIELDS, "normal,easy", seed);
        let mut broken_off = straight.clone();
        while straight.winner().is_none() {
            straight.fight().unwrap();
            broken_off = reopened(&broken_off);
            broken_off.fight().unwrap();
        }
        assert_eq!(broken_off.write(), straight.write());
    }
}

#[test]
fn a_save_holds_orders_half_made_a_battle_half_fought_and_a_road_not_yet_chosen() {
    let mut war = three_fields();
    war.order(0, orders(json!({"rest": ["r2"]}))).unwrap();
    assert_eq!(reopened(&war).orders(0), war.orders(0));

    let mut game = war.battle().unwrap().game;
    let mut computer = Computer::new("rush,rush".parse().unwrap(), 0);
    for _ in 0..12 {
        let order = computer.order(game.battle_mut()).unwrap();
        game.apply(&order).unwrap();
    }
    let mut fighting = war.clone();
    fighting.keep(&Record::write(&game, ["human"; 2])).unwrap();
    let mut fighting = reopened(&fighting);
    assert_eq!((fighting.moment(), fighting.battle().unwrap().game.state()), (Moment::Battle, game.state()));
    fighting.seat("rush,rush".parse().unwrap());
    fighting.fight().unwrap();
    assert_eq!(fighting.record_of(&fighting.battles()[0]).unwrap().game.steps()[..12], *game.steps());

    enter(&mut war, won("red", Clear), &[]);
    assert_eq!(reopened(&war).open_roads().len(), 2);
}

#[test]
fn a_save_of_format_1_opens_whole_and_can_be_fought_to_its_end() {
    let mut war = War::read(SHELF, "save", include_str!("../../samples/format-1/campaign-save.json")).unwrap();
    let report: Value = serde_json::from_str(include_str!("../../samples/format-1/campaign-report.json")).unwrap();
    for key in ["battles", "roster", "supplies", "stage", "winner"] {
        assert_eq!(war.report()[key], report[key]);
    }
    war.check_records().unwrap();
    while war.winner().is_none() {
        war.fight().unwrap();
    }
    assert!(war_of(include_str!("../../samples/format-1/campaign.toml"), "idle,idle", 0).level().is_ok());
}

#[test]
fn a_damaged_save_is_refused_with_its_cause() {
    let mut war = war_of(THREE_FIELDS, "rush,rush", 2);
    enter(&mut war, BattleResult::Draw, &[]);
    let text = war.write();
    let cause = |text: &str| War::read(SHELF, "save", text).err().unwrap().cause;
    assert_eq!(cause(&text[..text.len() / 2]), "the text is cut off before its end");
    for (path, value, wanted) in [
        ("/serried-campaign", json!(2), "reads campaign save format 1, not 2"),
        ("/campaign", json!("format = 1"), "its campaign:1:1: this is not a campaign"),
        ("/course/stage", json!(99), "do not lead to its \"stage\""),
        ("/course/battles/0/stage", json!(99), "battle 1 does not follow"),
        ("/course/battles/0/road", json!(7), "battle 1 does not follow"),
        ("/course/regiments/r1/left", json!(16), "\"r1\" cannot have 16 left of 15"),
        ("/course/regiments", json!({}), "lacks the unit \"r1\""),
        ("/course/moment", json!({"over": "green"}), "could not have come to"),
        ("/course/moment", json!("crossroads"), "could not have come to"),
        ("/course/orders/0/recruit", json!(["b1"]), "B1 cannot be recruited"),
    ] {
        let mut save: Value = serde_json::from_str(&text).unwrap();
        *save.pointer_mut(path).unwrap() = value;
        assert!(cause(&save.to_string()).contains(wanted), "{path}: {}", cause(&save.to_string()));
    }
}

#[test]
fn a_damaged_record_costs_only_its_replay() {
    let mut war = war_of(THREE_FIELDS, "rush,rush", 2);
    war.fight().unwrap();
    let mut save: Value = serde_json::from_str(&war.write()).unwrap();
    save["course"]["battles"][0]["record"] = json!("eNoDAAA");
    let war = War::read(SHELF, "save", &save.to_string()).unwrap();
    assert_eq!(war.check_records().unwrap_err(), "The record of that battle is damaged.");
    assert!(serried::print::chronicle(&war).contains("The record of that battle is damaged."));
}

#[test]
fn the_chronicle_tells_each_battle_and_keeps_text_as_text() {
    let text = THREE_FIELDS
        .replace("Redcoats", "<b>Red</b> & Co")
        .replace("id = \"lane\"", "id = \"lane\"\nname = \"<i>\"\nstory = \"<script>\"");
    let mut war = war_of(&text, "rush,rush", 2);
    enter(&mut war, BattleResult::Draw, &[("r1", hurt(9))]);
    war.fight().unwrap();
    let page = serried::print::chronicle(&war);
    for wanted in [
        "1. The Meadow",
        "It was fought on a real table.",
        "2. The Slope",
        "The roll of Blue",
        "&lt;b&gt;Red",
        "Stood fast at &lt;i&gt;",
    ] {
        assert!(page.contains(wanted), "{wanted}");
    }
    assert!(!page.contains("<script>") && !page.contains("<b>Red</b>"));
}
