//! Windows that play each other through a real server, and a presenter with a room.

use std::time::{Duration, Instant};

use bevy_egui::egui::{Key, TouchPhase};
use serde_json::json;
use serried::battle::Order;
use serried::online::protocol::{Call, Created};
use serried::online::{Invitation, Site};
use serried::server::Limits;
use serried::ui::club::{Evening, Link, Show};
use serried::ui::host::{OwnServer, Platform, Serving, Surroundings};
use serried::ui::online::{Ticket, Visit};
use serried::ui::storage::{AUTOSAVE, Medium, Store};
use serried::ui::{Launch, Play, Postbox, Screen};

use super::campaigns::RETREAT;
use super::rig::*;
use crate::campaigns::THREE_FIELDS;
use crate::harness::*;
use crate::online::wings;
use crate::server::Running;
use crate::server::live::{enter, pocket};

/// A desktop that can be a server, on the loopback address alone.
struct Laptop(OwnServer);

impl Platform for Laptop {
    fn pick_file(&self, _: &Postbox) {}
    fn save_file(&self, _: &str, _: Option<&str>, _: String, _: &Postbox) {}
    fn copy(&self, _: &str, _: &Postbox) {}
    fn print(&self, _: &str, _: &str, _: &Postbox) {}

    fn own_server(&self) -> Option<&dyn Serving> {
        Some(&self.0)
    }
}

impl Rig {
    fn on_a_laptop(mut self, data: &std::path::Path) -> Self {
        let laptop = Laptop(OwnServer::at("127.0.0.1:0".parse().unwrap(), data.to_owned()));
        self.app.insert_resource(Surroundings(Box::new(laptop)));
        self
    }

    fn serving(&self) -> Option<Site> {
        self.get::<Surroundings>().serving()
    }

    /// The network keeps its own time.
    #[track_caller]
    fn until(&mut self, holds: impl Fn(&mut Self) -> bool) {
        let started = Instant::now();
        while !holds(self) {
            assert!(started.elapsed() < Duration::from_secs(120), "it never came to that:\n{}", self.writing());
            std::thread::sleep(Duration::from_millis(5));
            self.settle();
        }
    }

    #[track_caller]
    fn until_it_says(&mut self, words: &str) {
        self.until(|rig| rig.writing().contains(words));
    }

    fn visit(&self) -> &Visit {
        self.get::<Play>().online.as_ref().unwrap()
    }

    fn invited(link: &str, name: &str, size: [f32; 2]) -> Self {
        let mut rig = Self::open(Launch::Online(Invitation::read(link).unwrap()), size, fresh_memory(), 1);
        rig.until(|rig| rig.dialog() == Some("join"));
        rig.write(name);
        rig.press(&["Join"]);
        rig.until(|rig| rig.visit().guest.seat().unwrap().who() == name);
        rig
    }

    fn seated(server: &Running, battle: &Created, seat: &str) -> Self {
        let fragment = Invitation::fragment(&battle.id, Some(&battle.seats[seat]));
        Self::invited(&format!("http://{}/{fragment}", server.address), seat, DESKTOP)
    }
}

#[test]
fn a_host_makes_a_battle_a_friend_joins_by_phone_and_each_finds_it_again() {
    let server = Running::start();
    let mut ann = Rig::title();
    ann.press(&["Play online", "Server"]);
    ann.write(&server.address.to_string());
    ann.press(&["Connect"]);
    ann.until(|rig| rig.mark("New battle").is_some());
    ann.press(&["New battle", "First Battle", "Create the battle"]);
    ann.until(|rig| rig.dialog() == Some("join"));
    ann.write("Ann");
    ann.press(&["Join", "Copy link for blue", "Close"]);
    let mut bob = Rig::invited(&ann.handed_out(), "Bob", PHONE);
    bob.until_it_says("Waiting for Ann");
    assert_eq!(bob.mark("End moves"), None);

    ann.advance("greycoats", 3.0);
    ann.until_it_says("Taken");
    bob.until(|rig| rig.key_of("greycoats", "moved") == true);
    ann.press(&["Undo"]);
    bob.until(|rig| rig.key_of("greycoats", "moved") == false);
    ann.until(|rig| rig.mark("Redo").is_some());
    ann.press(&["Chat"]);
    ann.write("Your move");
    ann.press(&["Send", "Close", "Point", "greycoats", "End moves"]);
    bob.until_it_says("Your turn");
    ann.until(|rig| rig.hash() == bob.hash());
    assert_eq!(bob.visit().unread(), 1);
    assert_eq!(ann.memory.read(AUTOSAVE), Ok(None), "Continue is for the battle at this screen");

    let [mut ann, mut bob] = [ann, bob].map(|rig| rig.another(Launch::Title));
    for (rig, state) in [(&mut ann, "Waiting for Bob"), (&mut bob, "Your turn")] {
        rig.press(&["Play online"]);
        rig.until_it_says(state);
    }
    bob.press(&["First Battle"]);
    bob.until(|rig| rig.mark("End moves").is_some());
    ann.press(&["Forget", "Forget my seat for good"]);
    assert!(ann.writing().contains("None yet"));
}

#[test]
fn a_friends_order_does_not_knock_a_unit_out_of_the_hand_and_theirs_cannot_be_picked_up() {
    let server = Running::start();
    let battle = server.create(json!({"level": wings(), "commands": true, "passing": true}));
    let mut west = Rig::seated(&server, &battle, "west");
    west.advance("r2", 2.0);
    assert_eq!((west.visit().is_settled(), west.notice()), (true, ""));

    let (from, to) = (west.find("r1"), west.spot(10.0, 13.0));
    west.carry(from, to);
    server.order(&battle, &battle.seats["east"], 1, march("r2", 30.0, 6.0));
    while west.key_of("r2", "moved") == false {
        west.frame(Vec::new());
    }
    west.pointer(TouchPhase::End, to);
    west.until(|rig| rig.key_of("r1", "moved") == true);
    west.until(|rig| rig.mark("Undo").is_some());
    west.press(&["End moves"]);
    west.until_it_says("Waiting for East");
}

#[test]
fn an_order_given_as_the_line_dies_is_said_to_be_in_doubt_and_is_then_taken_once() {
    let mut server = Running::start();
    let battle = server.create(json!({"level": wings()}));
    let mut red = Rig::seated(&server, &battle, "red");
    let (from, to) = (red.find("r1"), red.spot(10.0, 13.0));
    red.carry(from, to);
    red.pointer(TouchPhase::End, to);
    server.stop();
    std::thread::sleep(Duration::from_millis(100));
    red.until_it_says("Your order is not confirmed");
    assert_eq!((red.key_of("r1", "moved"), red.mark("End moves")), (json!(false), None));
    server.restart(Limits::default());
    red.until(|rig| rig.visit().is_settled());
    assert_eq!((red.key_of("r1", "moved"), &server.report(&battle)["step"]), (json!(true), &json!(2)));
}

#[test]
fn a_refusal_and_the_loss_of_a_seat_are_both_told() {
    let server = Running::start();
    let battle = server.create(json!({"level": wings()}));
    let mut red = Rig::seated(&server, &battle, "red");
    red.post(march("r1", 10.0, 35.0).into());
    red.until(|rig| rig.notice().starts_with("Not taken."));
    server.request(&battle, &battle.host, 1, json!({"seat": {"seat": "red", "player": "human"}}));
    red.until(|rig| rig.notice().contains("handed your seat over"));
    assert_eq!(red.mark("End moves"), None);
}

#[test]
fn a_side_deploys_while_the_other_looks_on() {
    let server = Running::start();
    let battle = server.create(json!({"level": "three-farms", "passing": true}));
    let [mut red, mut blue] = ["red", "blue"].map(|seat| Rig::seated(&server, &battle, seat));
    assert_eq!(red.mark("End deployment"), None);
    blue.advance("black-shields", 15.0);
    red.until(|rig| rig.key_of("black-shields", "at") == json!([130, 175]));
    blue.until(|rig| rig.visit().is_settled());
    blue.press(&["End deployment"]);
    red.until_it_says("Your turn");
    assert_eq!(server.report(&battle)["phase"], "move");
}

#[test]
fn a_reaction_is_offered_only_to_the_side_that_is_asked() {
    let server = Running::start();
    let text = crate::shield_wall::text(&["r fighter 5 6", "b orc 5 5"], "");
    let battle = server.create(json!({"level": {"text": text}}));
    let give = |order: Order| {
        let report = server.report(&battle);
        let token = &battle.seats[report["side"].as_str().unwrap()];
        server.order(&battle, token, report["step"].as_u64().unwrap() as usize, order).0 == 200
    };
    while server.report(&battle)["side"] != "red" {
        give(Order::EndPhase);
    }
    assert!(give(crate::shield_wall::order(json!({"order": "react", "reaction": "opportunity", "when": "ask"}))));
    while !give(crate::shield_wall::walk("b", 5, 2)) {
        assert!(give(Order::EndPhase));
    }
    let [mut red, mut blue] = ["red", "blue"].map(|seat| Rig::seated(&server, &battle, seat));
    assert_eq!(blue.mark("No"), None);
    red.press(&["No"]);
    blue.until(|rig| rig.game().battle().pending().is_none());
}

#[test]
fn the_host_umpires_and_both_go_on_to_a_rematch_on_the_other_side() {
    let server = Running::start();
    let text = level_text("turns = 1", &["r infantry 18 5 0", "b infantry 18 30 180"], "");
    let battle = server.create(json!({"level": {"text": text}, "passing": true}));
    let link = format!("http://{}/{}", server.address, Invitation::fragment(&battle.id, Some(&battle.host)));
    let mut host = Rig::open(Launch::Online(Invitation::read(&link).unwrap()), DESKTOP, fresh_memory(), 1);
    host.change_settings(|settings| settings.name = "Ann".to_owned());
    host.until(|rig| rig.dialog() == Some("seats"));
    host.press(&["Sit at red"]);
    host.until(|rig| rig.dialog() == Some("seats") && rig.visit().guest.seat().is_some());
    let mut blue = Rig::seated(&server, &battle, "blue");
    host.until_it_says("blue, here");
    host.press(&["Use another device too", "Copy link", "Back to the seats", "Close"]);
    let mut phone = Rig::open(Launch::Online(Invitation::read(&host.handed_out()).unwrap()), PHONE, fresh_memory(), 1);
    phone.until(|rig| rig.screen() == Screen::Battle);
    assert_eq!((phone.visit().guest.company.is_host, phone.visit().guest.company.seat), (true, Some(0)));
    host.press(&["Menu", "Umpire", "b", "Facing more"]);
    blue.until(|rig| rig.key_of("b", "facing") == 195);
    host.press(&["Done"]);
    for rig in [&mut host, &mut blue] {
        rig.until(|rig| rig.mark("End moves").is_some() && rig.visit().is_settled());
        rig.press(&["End moves"]);
    }
    for (rig, label, side) in [(&mut blue, "Rematch, sides swapped", 0), (&mut host, "Go to the rematch", 1)] {
        rig.until(|rig| rig.mark(label).is_some());
        rig.press(&[label]);
        rig.until(|rig| rig.screen() == Screen::Battle);
        assert_eq!(rig.visit().guest.seat().unwrap().side, side);
    }
}

#[test]
fn a_link_that_leads_nowhere_says_why_and_has_a_way_back() {
    let server = Running::start();
    let link = format!("http://{}/#online=abc", server.address);
    let open = || Rig::open(Launch::Online(Invitation::read(&link).unwrap()), PHONE, fresh_memory(), 1);
    open().until_it_says("no such battle");
    let astray = Invitation::read(&link.replace('#', "elsewhere/#")).unwrap();
    Rig::open(Launch::Online(astray), DESKTOP, fresh_memory(), 1).until_it_says("elsewhere/ (404 Not Found)");
    drop(server);
    let mut rig = open();
    rig.until_it_says("No Serried server answers");
    rig.press(&["Back"]);
    assert_eq!(rig.screen(), Screen::Online);
}

#[test]
fn the_room_opens_only_when_agreed_to_and_its_choice_is_played_and_scored() {
    let data = tempfile::TempDir::new().unwrap();
    let mut rig = Rig::open(Launch::Club, DESKTOP, fresh_memory(), 1).on_a_laptop(data.path());
    rig.press(&["Open the room"]);
    assert_eq!((rig.dialog(), rig.serving()), (Some("hosting"), None));
    rig.press(&["Open to this network"]);
    rig.until(|rig| matches!(rig.get::<Evening>().link, Link::Open(_)));
    let site = rig.serving().unwrap().to_string();
    let api = crate::server::Api::at(site.trim_start_matches("http://").trim_end_matches('/').parse().unwrap());
    let code = rig.get::<Evening>().kept.key.clone().unwrap().code;
    let mut phone = enter(&api, &code, None, Some("Ann"));
    rig.until_it_says("In the room: 1");
    rig.press(&["Carry on", "The Pike Wall"]);
    rig.key(Key::V);
    for (option, news) in [(2, "It is C: Bows"), (0, "1 of 1 called it")] {
        let is_open = |pocket: &serried::online::room::Pocket| {
            pocket.voted.is_none() && pocket.slate.ballot.as_ref().is_some_and(|ballot| ballot.is_open)
        };
        let ballot = pocket(&mut phone, is_open).slate.ballot.unwrap().id;
        phone.send(Call::Vote { ballot, option });
        rig.until_it_says("1 vote");
        rig.key(Key::PageDown);
        assert!(rig.writing().contains(news), "{}", rig.writing());
    }
    rig.key(Key::PageDown);
    rig.until_it_says("The room chose C. The lab says C.");
    assert_eq!(pocket(&mut phone, |pocket| pocket.score > 1).score, 3);
    rig.key(Key::R);
    rig.press(&["Close the room", "Yes: end the evening"]);
    assert!(phone.fault().message.contains("closed"));
    rig.until(|rig| rig.serving().is_none());
}

#[test]
fn with_no_network_a_show_of_hands_is_counted_and_outlasts_a_reload() {
    let mut rig = Rig::open(Launch::Club, DESKTOP, fresh_memory(), 1);
    rig.press(&["The Pike Wall"]);
    rig.key(Key::V);
    for key in [Key::H, Key::Num1, Key::Num2, Key::Num2, Key::Num2] {
        rig.key(key);
    }
    rig.press(&["One hand fewer for B", "One hand fewer for C"]);
    assert_eq!(rig.get::<Evening>().votes(), [1, 2, 0]);
    rig.key(Key::PageDown);
    assert!(rig.get::<Show>().caption().starts_with("It is B"));
    for key in [Key::Num2, Key::PageDown, Key::PageDown] {
        rig.key(key);
    }
    assert!(rig.writing().contains("The room chose B. The lab says C."), "{}", rig.writing());
    let mut rig = rig.another(Launch::Club);
    assert!(rig.writing().contains("The room has got 1 of 2 right"));
    rig.press(&["Start a new evening"]);
    assert_eq!(rig.another(Launch::Club).get::<Evening>().score(), None);
}

#[test]
fn a_ticket_of_format_1_opens_whole_and_its_tokens_go_to_no_other_server() {
    let store = Store(fresh_memory());
    store.save("online/old.json", include_str!("../../samples/format-1/ticket.json")).unwrap();
    let ticket_at =
        |site| Ticket::of_link(&store, Invitation::read(&format!("{site}#online=2ffd29cf70e43cfb")).unwrap());
    let ticket = ticket_at("http://127.0.0.1:4650/");
    assert_eq!((ticket.pass.tokens.len(), &*ticket.part), (2, "Wilmot's Wing (The King)"));
    assert!(ticket_at("https://example.org/").pass.tokens.is_empty());
    let elsewhere = Store(fresh_memory());
    elsewhere.restore(&store.back_up().0);
    assert_eq!(Ticket::all(&elsewhere), [ticket]);
}

#[test]
fn a_host_who_restarts_is_offered_their_own_server_and_finds_the_battle_at_its_new_address() {
    let data = tempfile::TempDir::new().unwrap();
    let mut rig = Rig::title().on_a_laptop(data.path());
    rig.press(&["Play online", "Be the server", "Open to this network"]);
    rig.until(|rig| rig.mark("New battle").is_some());
    rig.press(&["New battle", "First Battle", "Create the battle"]);
    rig.until(|rig| rig.dialog() == Some("join"));
    rig.press(&["Close", "Menu", "My battles", "Stop the server"]);
    assert!(rig.serving().is_some());
    rig.press(&["Stop it now"]);

    let mut rig = rig.another(Launch::Title).on_a_laptop(data.path());
    rig.press(&["Play online"]);
    rig.until_it_says("This computer is its server");
    rig.press(&["First Battle", "Open to this network"]);
    rig.until_it_says("Your turn");
    rig.press(&["First Battle"]);
    rig.until(|rig| rig.screen() == Screen::Battle);
}

#[test]
fn two_windows_fight_a_campaign_and_each_makes_its_own_choices_in_camp() {
    let server = Running::start();
    let mut ann = Rig::title();
    ann.change_settings(|settings| settings.server = server.address.to_string());
    ann.receive(&THREE_FIELDS.replace("degree = [\"clear\", \"decisive\"]", "").replacen("won-by = \"red\"", "", 1));
    ann.press(&["Play it online", "Create the battle"]);
    ann.until(|rig| rig.dialog() == Some("join"));
    ann.write("Ann");
    ann.press(&["Join", "Copy link for blue", "Close"]);
    let mut bob = Rig::invited(&ann.handed_out(), "Bob", PHONE);
    ann.until(|rig| rig.mark("End moves").is_some());
    ann.press(&RETREAT);
    for rig in [&mut ann, &mut bob] {
        rig.until(|rig| rig.screen() == Screen::Result);
        rig.press(&["On with the campaign"]);
        rig.until(|rig| rig.screen() == Screen::Campaign);
    }
    assert!(ann.writing().contains("Waiting for Blue"));
    bob.press(&["Hill", "Take this road"]);
    ann.until(|rig| rig.mark("Muster your army").is_some());
    ann.press(&["Muster your army", "Duty of R2"]);

    bob.until(|rig| rig.mark("Muster your army").is_some());
    bob.press(&["Muster your army", "March"]);
    bob.until_it_says("Waiting for the other camp");
    ann.until(|rig| rig.war().orders(1) == bob.war().orders(1) && rig.visit().guest.lineup.awaited_in_camp() == [0]);
    ann.press(&["Battles", "Replay battle 1", "Menu", "To the campaign map"]);
    ann.until(|rig| rig.screen() == Screen::Campaign);
    ann.press(&["Muster your army", "March"]);
    for rig in [&mut ann, &mut bob] {
        rig.until(|rig| rig.screen() == Screen::Battle && rig.game().level().title == "The Slope");
    }
    assert_eq!((ann.key_of("r2", "side"), bob.key_of("ally", "side")), (json!(null), json!("blue")));
    assert_eq!(bob.visit().guest.seat().map(|seat| (seat.id.as_str(), seat.who())), Some(("blue", "Bob")));
}
