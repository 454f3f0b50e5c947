//! What is refused for being too much, and that it harms nobody else.

use std::net::TcpStream;

use serde_json::json;
use serried::battle::Order;
use serried::online::FaultKind;
use serried::online::protocol::{Call, Reply};
use serried::server::{Limits, Rate};

use super::{Api, Running, pass};
use crate::harness::*;
use crate::online::wings;

const TWICE: Rate = Rate { at_once: 2, a_minute: 1 };

fn from(server: &Running, address: &'static str) -> Api {
    Api { caller: Some(address), ..server.api.clone() }
}

#[test]
fn a_level_that_would_cost_too_much_is_refused_by_name() {
    let server = Running::start();
    let small = wings()["text"].as_str().unwrap().to_owned();
    let host = (0..6).map(|number| format!("r{number} troops {} 100 0 figures = 900", 200 + 300 * number));
    let host: Vec<_> = host.chain(["b troops 900 900 180 figures = 10".to_owned()]).collect();
    let line = (1..=120).map(|number| format!("r{number} infantry {} 5 0", 5 * number));
    let line: Vec<_> = line.chain(["b infantry 18 30 180".to_owned()]).collect();
    for (text, cause) in [
        (format!("{small}#{}", "x".repeat(270_000)), "262144 bytes"),
        (format!("{small}#{}", "x".repeat(330_000)), "327680 bytes"),
        (format!("turns = 101\n{small}"), "100 turns"),
        (small.clone() + &area("woods", [0.0, 0.0, 1.0, 1.0]).replace("name = \"woods\"\n", "").repeat(101), "terrain"),
        (
            book_text("pike-and-shot", [700, 36], "", &line.iter().map(String::as_str).collect::<Vec<_>>(), ""),
            "120 units",
        ),
        (
            book_text("formations", [2000, 1000], "", &host.iter().map(String::as_str).collect::<Vec<_>>(), ""),
            "figures",
        ),
    ] {
        let (status, body) = server.post("/api/battles", "", json!({"level": {"text": text}}));
        assert!(status == 413 && body["error"].as_str().unwrap().contains(cause), "{cause}: {status} {body}");
    }
}

#[test]
fn an_address_or_a_seat_that_asks_too_often_is_refused_alone() {
    let limits = Limits { openings_an_address: TWICE, orders_a_seat: TWICE, ..Limits::default() };
    let server = Running::limited(Limits { requests_an_address: Rate { at_once: 4, a_minute: 1 }, ..limits });
    let create = |address| from(&server, address).post("/api/battles", "", json!({"level": wings()})).0;
    assert_eq!(["192.0.2.1", "192.0.2.9, 192.0.2.1", "192.0.2.1", "192.0.2.2"].map(create), [201, 201, 429, 201]);
    assert_eq!([(); 2].map(|()| from(&server, "192.0.2.1").get("/api/battles/none", "").0), [404, 429]);

    let battle = server.create(json!({"level": wings(), "commands": true}));
    let ask = |seat: &str, step, order| server.order(&battle, &battle.seats[seat], step, order).0;
    assert_eq!([ask("west", 1, march("r1", 10.0, 11.0)), ask("west", 0, Order::EndPhase)], [200, 409]);
    assert_eq!(ask("west", 2, Order::EndPhase), 429);
    assert_eq!(ask("west", 1, march("r1", 10.0, 11.0)), 200, "what was taken is never said not to be");
    assert_eq!(ask("east", 2, Order::EndPhase), 200);
}

#[test]
fn a_full_server_refuses_more_battles_rooms_and_connections() {
    let limits = Limits { battles: 2, battles_in_memory: 1, entries_a_battle: 1, rooms: 1, ..Limits::default() };
    let server = Running::limited(Limits { connections_an_address: 1, connections_a_battle: 1, ..limits });
    let [first, second] = [(); 2].map(|()| server.create(json!({"level": wings()})));
    assert_eq!(server.post("/api/battles", "", json!({"level": wings()})).0, 429);
    assert_eq!(server.order(&second, &second.seats["red"], 1, Order::EndPhase).0, 413);

    let neighbour = from(&server, "192.0.2.1");
    let _watching = neighbour.join(&first, &[]);
    assert!(neighbour.call(Call::Glance(Vec::new())).fault().message.contains("Your address"));
    assert!(server.call(Call::Join { pass: pass(&first, &[]), since: None }).fault().message.contains("watching"));
    let _playing = server.join(&first, &[&first.seats["red"]]);
    assert_eq!(server.get(&format!("/api/battles/{}", second.id), "").0, 429);

    assert!(matches!(server.call(Call::Present(None)).next(), Reply::RoomOpen(_)));
    assert_eq!(server.call(Call::Present(None)).fault().kind, FaultKind::TooOften);
}

#[test]
fn a_connection_past_the_limit_is_refused_before_it_has_said_anything() {
    let server = Running::limited(Limits { connections: 2, ..Limits::default() });
    let [_first, _second, mut third] = [(); 3].map(|()| TcpStream::connect(server.address).unwrap());
    assert!(std::io::read_to_string(&mut third).unwrap().starts_with("HTTP/1.1 429"));
}

#[test]
fn a_chatterer_is_told_to_wait_and_a_flood_is_cut_off() {
    let messages_a_connection = Rate { at_once: 10, a_minute: 1 };
    let server = Running::limited(Limits { remarks_a_connection: TWICE, messages_a_connection, ..Limits::default() });
    let battle = server.create(json!({"level": wings()}));
    let (mut line, _) = server.join(&battle, &[&battle.host]);
    for _ in 0..3 {
        line.send(Call::Say("Hello".to_owned()));
    }
    assert_eq!(line.fault().kind, FaultKind::TooOften);
    for _ in 0..7 {
        line.send(Call::Say("Hello".to_owned()));
    }
    assert!(std::iter::from_fn(|| line.try_next()).take(8).count() < 8);
    assert_eq!(server.join(&battle, &[]).1.chat.len(), 2);
}

#[test]
fn a_reader_who_never_reads_is_dropped_and_holds_nobody_up() {
    let plenty = Rate { at_once: u32::MAX, a_minute: 60_000_000 };
    let server =
        Running::limited(Limits { remarks_a_connection: plenty, messages_a_connection: plenty, ..Limits::default() });
    let battle = server.create(json!({"level": wings()}));
    let _deaf = server.join(&battle, &[]);
    let (mut line, welcome) = server.join(&battle, &[&battle.seats["red"]]);
    assert_eq!(welcome.company.watchers, 1);
    let mut watchers = 1;
    for _ in 0..1000 {
        for _ in 0..200 {
            line.send(Call::Point(Default::default()));
        }
        for _ in 0..200 {
            line.until(|reply| {
                if let Reply::Company(company) = &reply {
                    watchers = company.watchers;
                }
                matches!(reply, Reply::Pointed(..)).then_some(())
            });
        }
        if watchers == 0 {
            return assert_eq!(server.order(&battle, &battle.seats["red"], 1, Order::EndPhase).0, 200);
        }
    }
    panic!("the reader was never dropped");
}

#[test]
fn a_light_battle_goes_on_while_heavy_ones_are_being_thought_about() {
    let server = Running::start();
    let heavy = [(); 3].map(|()| server.create(json!({"level": "edgehill", "players": ["hard", "hard"]})));
    let light = server.create(json!({"level": wings(), "players": ["human", "idle"], "passing": true}));
    let (mut line, _) = server.join(&light, &[]);
    server.order(&light, &light.seats["red"], 1, Order::EndPhase);
    server.order(&light, &light.seats["red"], 2, shoot("r1", "b1"));
    while server.report(&light)["turn"] == 1 {
        line.next();
    }
    assert!(heavy.iter().all(|battle| server.report(battle)["winner"].is_null()));
}
