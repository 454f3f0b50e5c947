//! Resting, rebuilding and recruiting.

use serde_json::json;
use serried::battle::rules::points::Degree::Marginal;
use serried::campaign::Posting;

use super::*;

/// Red has 4 supplies, `r1` is down to 5 and `r2` to 10.
fn after_a_hard_day() -> War {
    let mut war = three_fields();
    enter(&mut war, won("blue", Marginal), &[("r1", broken(2)), ("r2", hurt(10))]);
    war
}

#[test]
fn a_unit_that_sits_out_a_battle_is_still_there_and_is_the_better_for_it() {
    let mut war = after_a_hard_day();
    assert_eq!(regiment(&war, "r4").posting, Posting::Serving);
    war.order(0, orders(json!({"rest": ["r1"]}))).unwrap();
    let level = war.level().unwrap();
    assert!(level.unit("r1".into()).is_none() && level.unit("r4".into()).is_some());
    enter(&mut war, won("red", Marginal), &[]);
    assert_eq!([regiment(&war, "r1").left, regiment(&war, "r2").left], [13, 10]);
}

#[test]
fn supplies_rebuild_and_recruit_and_are_spent_only_with_the_battle() {
    let mut war = after_a_hard_day();
    war.order(0, orders(json!({"rebuild": {"r1": 1}, "recruit": ["hired"], "rest": ["r2"]}))).unwrap();
    let level = war.level().unwrap();
    assert_eq!(level.unit("r1".into()).unwrap().keys["hits"], 5);
    assert!(level.unit("hired".into()).is_some());
    assert_eq!((war.supplies(0), regiment(&war, "hired").posting), (4, Posting::ForHire));
    enter(&mut war, won("red", Marginal), &[]);
    assert_eq!((war.supplies(0), regiment(&war, "hired").posting), (3, Posting::Serving));
}

#[test]
fn orders_that_cannot_be_carried_out_are_refused_and_change_nothing() {
    let mut war = after_a_hard_day();
    let before = war.write();
    for (wish, complaint) in [
        (json!({"recruit": ["hired"], "rebuild": {"r1": 2}}), "That takes 5 in supplies, and there are 4."),
        (json!({"rebuild": {"r2": 2}}), "R2 would be at full strength without that."),
        (json!({"recruit": ["r1"]}), "Redcoats cannot be recruited."),
        (json!({"rest": ["b1"]}), "B1 is not with this army."),
        (json!({"rebuild": {"nobody": 1}}), "nobody is not with this army."),
    ] {
        assert_eq!(war.order(0, orders(wish)).unwrap_err(), complaint);
    }
    assert_eq!(war.write(), before);
    war.march().unwrap();
    assert_eq!(war.order(0, CampOrders::default()).unwrap_err(), "The armies are not in camp.");
}

#[test]
fn an_army_marches_with_somebody_and_with_no_more_than_the_battle_takes() {
    let mut war = three_fields();
    war.order(0, CampOrders::default()).unwrap();
    assert_eq!(war.level().err().unwrap(), "This battle takes 3 units of Red, so 1 more must rest.");
    war.order(0, orders(json!({"rest": ["r1", "r2", "r3", "r4"]}))).unwrap();
    assert_eq!(war.level().err().unwrap(), "Somebody has to march for Red.");
    assert!(war.enter_result(&war.blank_dispatch()).is_err());
}

#[test]
fn the_computer_spends_where_it_does_most_good_and_rests_its_weakest() {
    let mut war = after_a_hard_day();
    assert_eq!(war.advice(0), orders(json!({"rebuild": {"r1": 2, "r2": 1}})));
    let mut fresh = war_of(&THREE_FIELDS.replace("supplies = 1", "supplies = 3"), "human,human", 1);
    enter(&mut fresh, BattleResult::Draw, &[("r1", broken(1))]);
    let advice = fresh.advice(0);
    assert!(advice.recruit.contains(&serried::battle::UnitId::from("hired")) && advice.rest.len() == 1, "{advice:?}");
    war.seat("normal,human".parse().unwrap());
    assert_eq!(*war.orders(0), war.advice(0));
}

#[test]
fn terms_that_count_units_ask_no_more_than_have_marched() {
    let terms = "victory = { kind = \"exit\", side = \"red\", edge = \"north\", count = 3 }\ntitle = \"The Meadow\"";
    let mut war = war_of(&THREE_FIELDS.replace("title = \"The Meadow\"", terms), "human,human", 1);
    war.order(0, orders(json!({"rest": ["r1", "r2"]}))).unwrap();
    assert!(matches!(war.level().unwrap().victory, serried::battle::Victory::Exit { count: 2, .. }));

    let terms = "objective = [{ kind = \"exit\", side = \"red\", edge = \"north\", count = 3, required = true }, \
                 { kind = \"destroy\", unit = \"r1\" }]\ntitle = \"The Meadow\"";
    let mut war = war_of(&THREE_FIELDS.replace("title = \"The Meadow\"", terms), "human,human", 1);
    war.order(0, orders(json!({"rest": ["r1", "r2"]}))).unwrap();
    assert_eq!(war.level().unwrap().objectives.iter().map(|it| it.count).collect::<Vec<_>>(), [2]);
}

#[test]
fn thirty_a_side_are_drawn_up_in_commands_and_round_a_lake() {
    let units = (0..60).map(|number| {
        format!("[[unit]]\nid = \"u{number}\"\nside = \"{}\"\ntype = \"infantry\"\n", ["red", "blue"][number % 2])
    });
    let field = "table = { width = 72, depth = 48 }\n\
                 terrain = [{ kind = \"lake\", points = [[34, 8], [38, 8], [38, 12], [34, 12]] }]";
    let text = THREE_FIELDS.replace("table = { width = 30, depth = 24 }", field).replace("units = 3\n", "");
    let text =
        text.replace("[[5, 5], [25, 5]]", "[[4, 12], [68, 12]]").replace("[[25, 19], [5, 19]]", "[[68, 36], [4, 36]]");
    let text =
        text.replace("[[5, 22], [5, 2]]", "[[16, 46], [16, 2]]").replace("[[25, 2], [25, 22]]", "[[56, 2], [56, 46]]");
    let text = text.replace("at = [15, 22]", "at = [30, 24]") + &units.collect::<String>();
    let mut war = war_of(&text, "rush,rush", 1);
    let level = war.level().unwrap();
    assert_eq!((level.units.len(), level.wings.len()), (67, 6));
    war.fight().unwrap();
    assert_eq!(war.battles()[0].fates.len(), 67);
}
