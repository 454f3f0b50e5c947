//! Ids are held in place, and abridged if they are long. Nobody may be able to tell.

use serried::battle::Order;
use serried::books::SHELF;
use serried::books::formations::orders::FightOrder;
use serried::files::{Record, link, orders};

use crate::formations::{SQUAD, field};
use crate::harness::*;

const LONG: &str = "royal-company-of-crossbowmen-of-the-left-wing";

#[test]
fn a_long_id_and_its_squads_are_written_in_full_and_told_from_their_like() {
    let alike = format!("{LONG}s");
    let mut t = field(&[
        &format!("{LONG} 200 200 0 {SQUAD}; figures=10"),
        &format!("{alike} 200 100 0 figures=4"),
        "b 390 390 180 figures=1",
    ]);
    t.give(FightOrder::Split { unit: LONG.into() }.into());
    let squad = format!("{LONG}-2");
    t.give(march(&squad, 250.0, 230.0));
    let record = Record::write(&t.0, ["human"; 2]);
    let fragment = link::write(&t.0, ["human"; 2], None);
    let hash = t.0.state().hash();
    drop(t);

    for game in [SHELF.record("test", &record).unwrap().game, SHELF.link(&fragment, 0).unwrap().game] {
        let ids: Vec<_> = game.state().units.keys().map(ToString::to_string).collect();
        assert_eq!(ids, [LONG, &alike, "b", &squad]);
        assert_eq!(game.level().name_of(squad.as_str().into()), "Royal Company Of Crossbowmen Of The Left Wing 2");
        assert_eq!(game.state().hash(), hash);
    }
}

#[test]
fn an_order_of_another_book_is_read_and_refused_and_one_of_no_book_is_a_mistake() {
    let mut t = table(&["r infantry 18 10 0", "b infantry 18 30 180"]);
    let read = |text| orders::read(SHELF, SHELF.0[0], "orders", text);
    let (_, split): (_, Order) = read(r#"{"order": "split", "unit": "r"}"#).unwrap().remove(0);
    assert_eq!(t.refusal(split), "table.turn");
    let complaint = |text| read(text).unwrap_err().to_string();
    assert!(
        complaint(r#"{"order": "relod", "unit": "r"}"#).contains(r#"unknown order "relod"; did you mean "reload"?"#)
    );
    assert!(complaint(r#"{"order": "reload"}"#).contains("missing field `unit`"));
}
