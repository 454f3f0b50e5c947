//! What a battle does to the armies, and where it leads.

use serried::battle::rules::points::Degree::{self, *};
use serried::battle::{Order, Winner};
use serried::campaign::{Moment, Posting};
use serried::files::Record;

use super::*;
use crate::harness::{charge, table};

#[test]
fn half_of_a_units_losses_come_back_and_the_rest_are_in_its_next_battle() {
    let mut war = three_fields();
    enter(&mut war, won("blue", Marginal), &[("r1", hurt(7)), ("b2", broken(3))]);
    assert_eq!([regiment(&war, "r1").left, regiment(&war, "b2").left], [12, 5]);
    let level = war.level().unwrap();
    let hits = |unit: &str| level.unit(unit.into()).unwrap().keys["hits"].clone();
    assert_eq!([hits("r1"), hits("b2"), hits("r2")], [3, 10, 0]);
    assert_eq!(level.name_of("r1".into()), "Redcoats");
}

#[test]
fn the_worse_a_defeat_the_more_of_the_broken_are_lost_and_the_first_to_break_go_first() {
    let lost = |result| {
        let mut war = three_fields();
        enter(&mut war, result, &[("r1", broken(6)), ("r2", broken(2)), ("r3", broken(4))]);
        ["r1", "r2", "r3"].into_iter().filter(|unit| regiment(&war, unit).posting == Posting::Lost).collect::<Vec<_>>()
    };
    let defeats = [Marginal, Clear, Decisive].map(|degree: Degree| lost(won("blue", degree)));
    assert_eq!(defeats, [vec![], vec!["r2"], vec!["r2", "r3"]]);
    assert!(lost(won("red", Decisive)).is_empty() && lost(BattleResult::Draw).is_empty());
}

#[test]
fn an_army_with_nobody_unbroken_is_wiped_out_and_loses_the_campaign() {
    let mut war = three_fields();
    enter(&mut war, won("red", Marginal), &["b1", "b2", "b3"].map(|unit| (unit, broken(5))));
    assert_eq!(war.winner(), Some(Winner::Side("red".into())));
    assert_eq!(war.ending().unwrap().0, "Wiped out");
    assert!(war.fight().is_err() && war.open_roads().is_empty());
    assert_eq!(War::read(SHELF, "save", &war.write()).unwrap().report(), war.report());
}

#[test]
fn a_wipe_out_in_the_last_battle_still_has_its_written_ending() {
    let mut war = three_fields();
    enter(&mut war, BattleResult::Draw, &[]);
    enter(&mut war, won("red", Decisive), &["b1", "b2", "b3"].map(|unit| (unit, broken(5))));
    assert_eq!((war.is_wiped_out(1), war.ending().unwrap().0.as_str()), (true, "Red Peace"));
}

#[test]
fn honours_are_named_for_their_place_and_bring_a_rank_sooner() {
    let mut war = three_fields();
    let hero = Conduct { is_foremost: true, enemies_broken: 2, ..hurt(8) };
    enter(&mut war, won("red", Clear), &[("r1", hero), ("r2", Conduct::default())]);
    assert_eq!(war.honours("r1".into()), ["Foremost at Lane", "Stood fast at Lane", "Finished 2 enemies at Lane"]);
    assert_eq!(["r1", "r2", "r3", "r4"].map(|unit| regiment(&war, unit).experience), [2, 0, 1, 0]);
    war.take_road(1).unwrap();
    enter(&mut war, BattleResult::Draw, &[]);
    assert!(war.aftermath(&war.battles()[1], 0).contains("Promoted: Redcoats (Veteran)."));
    let level = war.level().unwrap();
    assert_eq!(
        (&level.unit("r1".into()).unwrap().keys["bonus"], &*level.name_of("r1".into())),
        (&1.into(), "Redcoats ★")
    );
    assert_eq!(war.summaries().unwrap()[0], "Infantry: moves 6″, shoots d6+1, fights d6+1");
}

#[test]
fn the_result_opens_the_roads_and_the_winner_chooses() {
    let mut narrow = three_fields();
    enter(&mut narrow, won("red", Marginal), &[]);
    assert_eq!((narrow.moment(), narrow.stage().id.as_str()), (Moment::Camp, "mill"));
    assert_eq!(regiment(&narrow, "ally").posting, Posting::Awaited);

    let mut wide = three_fields();
    enter(&mut wide, won("red", Clear), &[]);
    assert_eq!((wide.moment(), wide.chooser(), wide.open_roads().len()), (Moment::Crossroads, 0, 2));
    assert!(wide.take_road(2).is_err());
    wide.take_road(1).unwrap();
    assert_eq!((wide.stage().id.as_str(), [wide.supplies(0), wide.supplies(1)]), ("hill", [7, 4]));
    assert_eq!(regiment(&wide, "ally").posting, Posting::Serving);
    assert!(wide.take_road(0).is_err());
}

#[test]
fn each_side_keeps_its_player_whichever_moves_first() {
    let mut war = war_of(THREE_FIELDS, "human,easy", 1);
    enter(&mut war, BattleResult::Draw, &[]);
    let level = war.level().unwrap();
    assert_eq!((level.sides[0].id, war.players_in(&level).names()), ("blue".into(), ["easy", "human"]));
    assert_eq!(level.sides.each_ref().map(|side| side.colour), [1, 0].map(|seat| war.roll().sides[seat].colour));
    assert_eq!(level.unit("b1".into()).unwrap().facing.degrees(), 90);
}

#[test]
fn a_retreat_gives_up_the_day_and_the_units_in_melee() {
    let mut t = table(&["r1 cavalry 18 10 0", "r2 infantry 6 4 0", "b1 infantry 18 18 180", "b2 infantry 30 30 180"]);
    t.give(charge("r1", "b1"));
    t.give(Order::Retreat);
    assert_eq!(t.winner(), Some("blue"));
    assert_eq!(["r1", "r2", "b1"].map(|unit| t.unit(unit).status.to_string()), ["eliminated", "active", "active"]);
    assert!(t.unit("b1").contacts.engaged.is_empty());
    assert_eq!(serried::battle::account::ending(&t.0), "Red sounded the retreat.");
    assert_eq!(t.refusal(Order::Retreat), "table.turn");
    let text = Record::write(&t.0, ["human"; 2]);
    SHELF.record("record", &text).unwrap().verify("record", &text).unwrap();
}

#[test]
fn an_early_retreat_saves_the_army_for_the_next_battle() {
    let mut war = three_fields();
    let mut game = war.battle().unwrap().game;
    for order in [Order::Begin, Order::Retreat] {
        game.apply(&order).unwrap();
    }
    war.end_battle(&game, &Record::write(&game, ["human"; 2])).unwrap();
    assert_eq!(war.battles()[0].result, won("blue", Marginal));
    assert!(war.regiments(0).all(|(_, regiment)| regiment.losses() == 0 && regiment.experience == 0));
    assert_eq!((war.moment(), war.battles()[0].pay), (Moment::Camp, [0, 3]));
}

#[test]
fn both_sides_are_paid_and_the_winner_takes_spoils_by_his_degree() {
    let pay = |result| {
        let mut war = three_fields();
        enter(&mut war, result, &[]);
        war.battles()[0].pay
    };
    let results = [BattleResult::Draw, won("blue", Marginal), won("blue", Clear), won("red", Decisive)];
    assert_eq!(results.map(pay), [[3, 3], [3, 3], [3, 4], [5, 3]]);
}

#[test]
fn a_stage_may_have_its_own_words_for_a_battle_that_it_shares() {
    let text = THREE_FIELDS.replace("id = \"mill\"", "id = \"mill\"\ntitle = \"Again\"\nbriefing = \"Uphill.\"");
    let mut war = war_of(&text, "rush,rush", 1);
    enter(&mut war, BattleResult::Draw, &[]);
    assert_eq!(war.level().unwrap().briefing, "Uphill.");
    war.fight().unwrap();
    assert_eq!(war.report()["battles"][1]["title"], "Again");
}
