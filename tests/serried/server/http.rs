//! The routes that bots rely on.

use std::fs;

use serde_json::{Value, json};
use serried::battle::Order;
use serried::books::SHELF;
use serried::online::protocol::Reply;
use serried::server::Limits;
use tempfile::TempDir;

use super::Running;
use crate::cli::Folder;
use crate::harness::*;
use crate::online::wings;

#[test]
fn a_battle_has_a_token_for_each_person_by_side_or_by_command() {
    let server = Running::start();
    let battle = server.create(json!({"level": "pitched-battle", "players": ["human", "normal"]}));
    assert_eq!(battle.seats.keys().collect::<Vec<_>>(), ["red"]);
    assert!(battle.host.len() >= 32 && battle.seats["red"].len() >= 32 && battle.host != battle.seats["red"]);
    let shared = server.create(json!({"level": wings(), "players": ["human", "human"], "commands": true}));
    assert_eq!(shared.seats.keys().collect::<Vec<_>>(), ["west", "east", "hill", "wood"]);
}

#[test]
fn the_report_is_what_run_prints_for_the_record() {
    let server = Running::start();
    let battle = server.create(json!({"level": wings()}));
    assert_eq!(server.order(&battle, &battle.seats["red"], 1, Order::EndPhase), (200, json!({"step": 2})));
    assert_eq!(server.order(&battle, &battle.seats["red"], 2, shoot("r1", "b1")), (200, json!({"step": 3})));
    let (_, record) = server.try_text(&format!("/api/battles/{}/record", battle.id), "", None).unwrap();
    SHELF.record("record", &record).unwrap().verify("record", &record).unwrap();
    let folder = Folder::with("");
    fs::write(folder.0.path().join("record.json"), &record).unwrap();
    let mut printed = folder.run("run record.json --json", "").json();
    printed["step"] = 3.into();
    assert_eq!(server.report(&battle), printed);
}

#[test]
fn each_refusal_has_its_status_and_changes_nothing() {
    let server = Running::start();
    let battle = server.create(json!({"level": wings()}));
    let (red, blue) = (&battle.seats["red"], &battle.seats["blue"]);
    let good = || march("r1", 10.0, 11.0);
    let before = server.report(&battle);
    assert_eq!(server.order(&battle, "", 1, good()).0, 401);
    assert_eq!(server.order(&battle, &server.create(json!({"level": wings()})).seats["red"], 1, good()).0, 401);
    assert_eq!(server.order(&battle, blue, 1, good()).0, 403);
    assert_eq!(server.order(&battle, &battle.host, 1, good()).0, 403);
    assert_eq!(server.order(&battle, red, 0, good()).0, 409);
    assert_eq!(server.order(&battle, red, usize::MAX, good()).0, 409);
    assert_eq!(server.order(&battle, red, 1, json!({"order": "dance"})).0, 400);
    assert_eq!(server.order(&battle, red, 1, json!({"order": "x".repeat(40_000)})).0, 413);
    let (status, body) = server.order(&battle, red, 1, march("r1", 3.0, 1.5));
    assert_eq!(
        (status, body["refused"]["rule"].is_string(), body["refused"]["message"].is_string()),
        (422, true, true)
    );
    assert_eq!(server.get("/api/battles/nothing", "").0, 404);
    assert_eq!(server.post("/api/battles/nothing/orders", red, json!({})).0, 404);
    assert_eq!(server.report(&battle), before);
}

#[test]
fn the_same_request_is_applied_once_and_answered_alike_even_after_a_restart() {
    let mut server = Running::start();
    let battle = server.create(json!({"level": wings()}));
    let end = |server: &Running| server.order(&battle, &battle.seats["red"], 1, Order::EndPhase);
    let answers: Vec<_> = std::thread::scope(|scope| {
        let senders: Vec<_> = (0..6).map(|_| scope.spawn(|| end(&server))).collect();
        senders.into_iter().map(|sender| sender.join().unwrap()).collect()
    });
    assert_eq!(answers, vec![(200, json!({"step": 2})); 6]);
    server.order(&battle, &battle.seats["red"], 2, shoot("r1", "b1"));
    let report = server.report(&battle);
    server.restart(Limits::default());
    assert_eq!(end(&server), (200, json!({"step": 2})));
    assert_eq!(server.order(&battle, &battle.seats["blue"], 1, Order::EndPhase).0, 409);
    assert_eq!(server.report(&battle), report);
}

#[test]
fn a_level_is_a_bundled_name_or_its_text_and_never_a_path() {
    let server = Running::start();
    let path = server.folder.path().join("level.toml");
    fs::write(&path, wings()["text"].as_str().unwrap()).unwrap();
    for level in [json!(path), json!("levels/first-battle.toml"), json!({"text": "title = 3"}), json!(7), Value::Null] {
        assert_eq!(server.post("/api/battles", "", json!({"level": level})).0, 400, "{level}");
    }
    let (status, body) =
        server.post("/api/battles", "", json!({"level": "pitched-battle", "players": ["human", "hrad"]}));
    assert!(status == 400 && body["error"].as_str().unwrap().contains("hard"), "{body}");
    let notepads = wings()["text"].as_str().unwrap().replace('\n', "\r\n");
    server.create(json!({"level": {"text": format!("\u{feff}{notepads}")}}));
}

#[test]
fn nothing_that_can_be_read_tells_of_a_token_or_of_dice_to_come() {
    let server = Running::start();
    let battle = server.create(json!({"level": wings()}));
    let (_line, welcome) = server.join(&battle, &[&battle.seats["blue"]]);
    let mut seen = json!(Reply::Welcome(welcome)).to_string();
    for route in ["", "/record", "/seats"] {
        seen += &server.try_text(&format!("/api/battles/{}{route}", battle.id), &battle.seats["blue"], None).unwrap().1;
    }
    assert!(!seen.contains(&battle.host) && !seen.contains(&battle.seats["red"]));

    // Each record's seed foretells a shot, and is wrong as often as any guess.
    let is_foretold = |_: &u8| {
        let battle = server.create(json!({"level": wings()}));
        server.order(&battle, &battle.seats["red"], 1, Order::EndPhase);
        let mut foretold = server.try_game(&battle.id).unwrap();
        foretold.apply(&shoot("r1", "b1")).unwrap();
        server.order(&battle, &battle.seats["red"], 2, shoot("r1", "b1"));
        foretold.steps() == server.try_game(&battle.id).unwrap().steps()
    };
    assert!((0..20).filter(is_foretold).count() < 10);
}

#[test]
fn a_seat_that_changes_hands_has_a_new_token_which_only_the_host_sees() {
    let server = Running::start();
    let battle = server.create(json!({"level": wings()}));
    let old = &battle.seats["red"];
    let seats = |token| server.get(&format!("/api/battles/{}/seats", battle.id), token).1;
    server.order(&battle, old, 1, march("r1", 10.0, 11.0));
    assert_eq!(seats(&battle.host)["invitations"], json!({"blue": battle.seats["blue"]}));
    let handing = || json!({"seat": {"seat": "red", "player": "human"}});
    assert_eq!(server.request(&battle, &battle.seats["blue"], 2, handing()).0, 403);
    assert_eq!(server.request(&battle, &battle.host, 2, handing()).0, 200);
    assert_eq!(server.order(&battle, old, 3, Order::EndPhase).0, 401);
    assert_eq!(seats(old)["invitations"], Value::Null);
    let new = seats(&battle.host)["invitations"]["red"].as_str().unwrap().to_owned();
    assert_eq!(server.request(&battle, &new, 3, json!("undo")), (200, json!({"step": 4})));
}

#[test]
fn the_computer_plays_to_the_end_through_a_restart_and_a_rematch_swaps_the_sides() {
    let mut server = Running::start();
    let battle = server.create(json!({"level": "pitched-battle", "players": ["rush", "normal"]}));
    server.restart(Limits::default());
    let (mut line, _) = server.join(&battle, &[]);
    while server.report(&battle)["winner"].is_null() {
        line.next();
    }
    let rematch = |token| server.post(&format!("/api/battles/{}/rematch", battle.id), token, json!({}));
    assert_eq!(rematch("").0, 401);
    let (_, next) = rematch(&battle.host);
    assert_eq!(rematch(&battle.host), (200, next.clone()));
    let (_, lineup) = server.get(&format!("/api/battles/{}/seats", next["id"].as_str().unwrap()), "");
    assert_eq!([&lineup["seats"][0]["player"], &lineup["seats"][1]["player"]], ["normal", "rush"]);
}

#[test]
fn the_site_is_served_or_said_to_be_missing_and_the_pocket_page_is_small() {
    let bare = Running::start();
    let page = |server: &Running, path| server.try_text(path, "", None).unwrap();
    assert!(page(&bare, "/").1.contains("no web build"));
    let pocket = [page(&bare, "/room/CDFGHJ"), page(&bare, "/room/pocket.js")];
    assert!(pocket.iter().all(|(status, _)| *status == 200));
    assert!(pocket.iter().map(|(_, text)| text.len()).sum::<usize>() < 50_000);

    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("site")).unwrap();
    fs::write(folder.path().join("site/index.html"), "The game").unwrap();
    let server = Running::in_folder(folder, Limits::default());
    assert_eq!(page(&server, "/"), (200, "The game".to_owned()));
    assert_eq!(page(&server, "/%2e%2e/serried.db").0, 404);
}

#[test]
fn a_battle_that_is_parked_after_every_request_still_has_its_whole_past() {
    let server = Running::limited(Limits { battles_awake: 0, ..Limits::default() });
    let battle = server.create(json!({"level": wings()}));
    let (red, blue) = (&battle.seats["red"], &battle.seats["blue"]);
    let start = server.report(&battle)["hash"].clone();
    let requests = [
        (red, json!({"order": Order::EndPhase})),
        (red, json!({"order": shoot("r1", "b1")})),
        (red, json!({"order": Order::EndPhase})),
        (blue, json!({"order": march("b2", 30.0, 30.0)})),
        (blue, json!({"order": Order::EndPhase})),
        (blue, json!("undo")),
        (blue, json!("undo")),
        (blue, json!("redo")),
        (&battle.host, json!({"order": Order::TakeBack { steps: 4 }})),
    ];
    for ((token, request), step) in requests.into_iter().zip(1..) {
        assert_eq!(server.request(&battle, token, step, request), (200, json!({"step": step + 1})));
    }
    assert_eq!(server.report(&battle)["hash"], start);
    assert_eq!(server.try_game(&battle.id).unwrap().steps().len(), 6);
}
