//! A campaign through the server, and fighting on with the survivors.

use serde_json::{Value, json};
use serried::battle::Order;
use serried::online::protocol::Created;
use serried::server::Limits;

use super::{Answer, Running};
use crate::campaigns::THREE_FIELDS;

fn camp(server: &Running, battle: &Created, seat: &str, ask: Value) -> Answer {
    server.post(&format!("/api/battles/{}/campaign", battle.id), &battle.seats[seat], ask)
}

fn seats(server: &Running, battle: &Created) -> Value {
    server.get(&format!("/api/battles/{}/seats", battle.id), "").1
}

#[track_caller]
fn give(server: &Running, battle: &Created, token: &str, order: Order) {
    let step = seats(server, battle)["step"].as_u64().unwrap() as usize;
    let (status, answer) = server.order(battle, token, step, order);
    assert_eq!(status, 200, "{answer}");
}

fn next(server: &Running, battle: &Created) -> Option<Created> {
    Some(Created { id: seats(server, battle)["rematch"].as_str()?.to_owned(), ..battle.clone() })
}

fn hits(unit: &str, hits: u8) -> Order {
    Order::Set { unit: unit.into(), key: "hits".to_owned(), value: hits.into() }
}

#[test]
fn two_people_fight_a_campaign_to_its_end_through_a_restart() {
    let mut server = Running::start();
    let first = server.create(json!({"level": {"campaign": THREE_FIELDS}}));
    assert_eq!(camp(&server, &first, "red", json!({"march": {}})).0, 409);
    give(&server, &first, &first.host, hits("r1", 8));
    give(&server, &first, &first.seats["red"], Order::Retreat);
    assert_eq!(server.post(&format!("/api/battles/{}/rematch", first.id), &first.host, json!({})).0, 409);

    let (_, save) = camp(&server, &first, "blue", json!("look"));
    assert_eq!((&save["course"]["moment"], &save["course"]["regiments"]["r1"]["left"]), (&json!("camp"), &json!(11)));
    let step = seats(&server, &first)["step"].as_u64().unwrap() as usize;
    assert_eq!(server.order(&first, &first.host, step, Order::TakeBack { steps: 1 }).0, 403);
    let (status, refusal) = camp(&server, &first, "red", json!({"march": {"rest": ["b1"]}}));
    assert_eq!((status, &refusal["error"]), (422, &json!("B1 is not with this army.")));
    assert_eq!(camp(&server, &first, "red", json!({"march": {"rest": ["r2"], "recruit": ["hired"]}})).0, 200);
    assert_eq!(next(&server, &first), None);

    server.restart(Limits::default());
    assert_eq!(camp(&server, &first, "blue", json!({"march": {}})).0, 200);
    let second = next(&server, &first).unwrap();
    let units = server.report(&second)["units"].clone();
    assert_eq!((&units["r1"]["hits"], units.get("r2"), &units["hired"]["side"]), (&json!(4), None, &json!("red")));
    assert_eq!(camp(&server, &first, "blue", json!({"march": {}})).0, 409);

    // Blue moves first in this one, and everyone's token is still for the same side.
    give(&server, &second, &second.seats["blue"], Order::Retreat);
    let (_, save) = camp(&server, &second, "red", json!("look"));
    assert_eq!(save["course"]["moment"], json!({"over": "red"}));
    let war = serried::campaign::War::read(serried::books::SHELF, "save", &save.to_string()).unwrap();
    assert!(war.battles().iter().all(|battle| war.record_of(battle).is_ok()));
}

#[test]
fn only_the_winner_chooses_the_road_and_the_computer_needs_no_asking() {
    let server = Running::start();
    let text = THREE_FIELDS.replace("degree = [\"clear\", \"decisive\"]", "").replacen("won-by = \"red\"", "", 1);
    let battle = server.create(json!({"level": {"campaign": text}}));
    give(&server, &battle, &battle.seats["red"], Order::Retreat);
    assert_eq!(camp(&server, &battle, "red", json!({"road": 1})).0, 403);
    assert_eq!(camp(&server, &battle, "blue", json!({"road": 9})).0, 422);
    assert_eq!(camp(&server, &battle, "blue", json!({"road": 1})).1["course"]["stage"], 1);
    assert_eq!(server.post(&format!("/api/battles/{}/campaign", battle.id), "", json!({"march": {}})).0, 401);

    let solo = server.create(json!({"level": {"campaign": text}, "players": ["human", "idle"]}));
    give(&server, &solo, &solo.seats["red"], Order::Retreat);
    assert_eq!(camp(&server, &solo, "red", json!({"march": {}})).0, 200);
    assert!(next(&server, &solo).is_some());
}

#[test]
fn a_campaign_is_made_by_name_and_one_that_is_unsound_is_refused() {
    let server = Running::start();
    let battle = server.create(json!({"level": {"campaign": "five-shields"}}));
    assert_eq!(seats(&server, &battle)["campaign"]["title"], "Five Shields");
    let refusal = |terms| server.post("/api/battles", "", terms).1["error"].as_str().unwrap().to_owned();
    assert!(
        refusal(json!({"level": {"campaign": THREE_FIELDS.replace("to = \"hill\"", "to = \"x\"")}}))
            .contains("unknown stage")
    );
    assert!(refusal(json!({"level": {"campaign": "five-shields"}, "commands": true})).contains("a seat for each side"));
    assert!(refusal(json!({"level": "five-shields"})).starts_with("That is a campaign"));
    assert!(
        refusal(json!({"level": {"campaign": "edgehill"}})).ends_with("this is not a campaign: it has no [[stage]]")
    );
    let plain = server.create(json!({"level": "first-battle"}));
    assert_eq!(server.get(&format!("/api/battles/{}/campaign", plain.id), "").0, 404);
}

#[test]
fn the_survivors_fight_on_with_everyone_on_the_same_side() {
    let server = Running::start();
    let first = server.create(json!({"level": "first-battle"}));
    let fight_on =
        |seat: &str| server.post(&format!("/api/battles/{}/survivors", first.id), &first.seats[seat], json!({}));
    assert_eq!(fight_on("red").0, 409);
    give(&server, &first, &first.host, hits("greycoats", 6));
    give(&server, &first, &first.seats["red"], Order::Retreat);
    assert_eq!(fight_on("red"), fight_on("blue"));
    let second = next(&server, &first).unwrap();
    assert_eq!(server.report(&second)["units"]["greycoats"]["hits"], 3);
    give(&server, &second, &second.seats["red"], Order::Retreat);
}
