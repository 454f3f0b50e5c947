//! The live channel: seats that keep in step whatever befalls them, talk, and rooms.

use proptest::prelude::*;
use serde_json::json;
use serried::battle::Order;
use serried::books::SHELF;
use serried::online::protocol::{Ask, Call, Created, GlanceState, Pass, Reply};
use serried::online::room::Pocket;
use serried::online::{FaultKind, Guest, Heard, Invitation, Receipt};
use serried::players::Computer;
use serried::referee::Referee;
use serried::server::Limits;
use tempfile::TempDir;

use super::{Api, Line, Running, pass};
use crate::harness::*;
use crate::online::rooms::slate;
use crate::online::wings;

/// A seat that reads only when it is made to, and so is often out of date.
struct Caller {
    line: Line,
    pass: Pass,
    guest: Guest,
    copy: Referee,
    taken: usize,
}

#[derive(Clone, Copy, Debug)]
enum Deed {
    /// Whatever the side should do next, as far as this seat knows, whether or not that is for it to say.
    Order,
    /// The same, with a second copy sent by HTTP.
    OrderTwice,
    End,
    Undo,
    CatchUp,
    /// It hangs up without waiting for any answer, and joins again.
    Drop,
}

impl Caller {
    fn new(api: &Api, battle: &Created, tokens: &[&str]) -> Self {
        let (line, welcome) = api.join(battle, tokens);
        let (guest, copy) = Guest::arrive(SHELF, welcome).unwrap();
        Self { line, pass: pass(battle, tokens), guest, copy, taken: 0 }
    }

    fn act(&mut self, deed: Deed, api: &Api, battle: &Created) {
        let ask = match deed {
            Deed::Order | Deed::OrderTwice => {
                let order = Computer::new("rush,rush".parse().unwrap(), 0).order(self.copy.previews());
                Ask::Order(order.unwrap_or(Order::EndPhase))
            }
            Deed::End => Ask::Order(Order::EndPhase),
            Deed::Undo => Ask::Undo,
            Deed::CatchUp => return self.catch_up(),
            Deed::Drop => {
                self.guest.note_line_dropped();
                self.line = api.call(self.guest.rejoin(self.pass.clone(), &self.copy));
                return;
            }
        };
        self.guest.post(ask, &self.copy);
        if let Some(call) = self.guest.next_call(&self.copy) {
            if let (Deed::OrderTwice, Call::Ask { step, ask }) = (deed, &call) {
                api.request(battle, &self.pass.tokens[0], *step, json!(ask));
            }
            self.line.send(call);
        }
    }

    /// Reads until all that it has asked is answered, and all that was sent before that has come.
    fn catch_up(&mut self) {
        loop {
            if let Some(call) = self.guest.next_call(&self.copy) {
                self.line.send(call);
            }
            self.line.send(Call::Glance(Vec::new()));
            self.line.until(|reply| {
                let is_the_last = matches!(reply, Reply::Glances(_));
                self.taken += usize::from(matches!(reply, Reply::Taken));
                assert_ne!(self.guest.hear(SHELF, reply, &mut self.copy), Heard::Lost);
                is_the_last.then_some(())
            });
            if self.guest.unanswered().next().is_none() {
                return;
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(24))]

    #[test]
    fn seats_that_send_late_twice_and_out_of_turn_end_with_one_hash(
        level in prop::sample::select(vec![json!("first-stand"), json!("raw-levy"), json!("horse-break-out"), wings(), wings()]),
        passing: bool,
        battles_awake in 0..2_usize,
        deeds in prop::collection::vec((0..4_usize, prop::sample::select(vec![
            Deed::Order, Deed::Order, Deed::OrderTwice, Deed::End, Deed::Undo, Deed::CatchUp, Deed::CatchUp, Deed::Drop,
        ])), 40..200),
    ) {
        let mut server = Running::limited(Limits { battles_awake, ..Limits::default() });
        let battle = server.create(json!({"level": level, "commands": true, "passing": passing}));
        let mut callers: Vec<_> = battle.seats.values().map(|token| Caller::new(&server, &battle, &[token])).collect();
        for (seat, deed) in deeds {
            callers[seat % battle.seats.len()].act(deed, &server, &battle);
        }
        callers.push(Caller::new(&server, &battle, &[]));
        for index in (0..callers.len()).chain(0..callers.len()) {
            callers[index].catch_up();
        }
        server.restart(Limits::default());
        let report = server.report(&battle);
        for caller in &callers {
            prop_assert_eq!(&json!(caller.copy.game().state().hash()), &report["hash"]);
        }
        let taken: usize = callers.iter().map(|caller| caller.taken).sum();
        prop_assert_eq!(&report["step"], &json!(1 + taken), "each order that was said to be taken made one entry");
    }
}

#[test]
fn an_order_queued_behind_the_end_of_a_phase_is_not_carried_into_the_next() {
    let server = Running::start();
    let battle = server.create(json!({"level": wings()}));
    let mut red = Caller::new(&server, &battle, &[&battle.seats["red"]]);
    red.act(Deed::End, &server, &battle);
    red.guest.post(Ask::Order(shoot("r1", "b1")), &red.copy);
    red.act(Deed::End, &server, &battle);
    red.catch_up();
    assert_eq!((red.taken, &server.report(&battle)["phase"]), (1, &json!("shoot")));
    assert!(matches!(red.guest.receipt, Some(Receipt::NotTaken(Ask::Order(Order::Shoot { .. }), _))));
}

#[test]
fn a_copy_that_has_gone_astray_is_sent_the_battle_whole() {
    let server = Running::start();
    let battle = server.create(json!({"level": wings()}));
    let mut watcher = Caller::new(&server, &battle, &[]);
    server.order(&battle, &battle.seats["red"], 1, march("r1", 10.0, 11.0));
    let mut update = watcher.line.until(|reply| if let Reply::Update(update) = reply { Some(update) } else { None });
    update.hash = "another".to_owned();
    assert_eq!(watcher.guest.hear(SHELF, Reply::Update(update), &mut watcher.copy), Heard::Lost);
    assert!(matches!(watcher.guest.rejoin(pass(&battle, &[]), &watcher.copy), Call::Join { since: None, .. }));
    watcher.act(Deed::Drop, &server, &battle);
    watcher.catch_up();
    assert_eq!(server.report(&battle)["hash"], watcher.copy.game().state().hash());
}

#[test]
fn a_caller_of_another_version_is_told_so() {
    let server = Running::start();
    let mut line = server.dial_as("0.0.1-0.0");
    line.send(Call::Glance(Vec::new()));
    assert!(matches!(line.next(), Reply::Farewell(words) if words.contains("another version")));
}

#[test]
fn players_see_who_is_there_and_their_talk_is_kept_and_a_list_says_whose_turn_it_is() {
    let server = Running::start();
    let battle = server.create(json!({"level": wings()}));
    let (red, blue) = (&*battle.seats["red"], &*battle.seats["blue"]);
    let (mut watcher, _) = server.join(&battle, &[]);
    let (mut ann, _) = server.join(&battle, &[red]);
    ann.send(Call::Name(" <Ann>\n".to_owned()));
    ann.send(Call::Say("=1+1 <script>".to_owned()));
    let said = watcher.until(|reply| if let Reply::Said(remark) = reply { Some(remark) } else { None });
    assert_eq!((&*said.name, &*said.text), ("<Ann>", "=1+1 <script>"));
    watcher.send(Call::Say("Boo".to_owned()));
    assert_eq!(watcher.fault().kind, FaultKind::Forbidden);
    let (_line, welcome) = server.join(&battle, &[blue]);
    assert_eq!((welcome.chat, welcome.company.present, welcome.company.watchers), (vec![said], vec![0, 1], 1));
    drop(ann);
    watcher.until(|reply| matches!(reply, Reply::Company(company) if company.present == [1]).then_some(()));

    let gone = Pass { battle: "gone".to_owned(), tokens: Vec::new() };
    let list = server.call(Call::Glance(vec![pass(&battle, &[red]), pass(&battle, &[blue]), gone])).next();
    let Reply::Glances(glances) = list else { panic!() };
    let states: Vec<_> = glances.into_iter().map(|glance| glance.state).collect();
    assert_eq!(states, [GlanceState::YourTurn, GlanceState::WaitingFor("<Ann>".to_owned()), GlanceState::Gone]);
}

pub fn pocket(line: &mut Line, is_wanted: impl Fn(&Pocket) -> bool) -> Pocket {
    line.until(|reply| if let Reply::Pocket(pocket) = reply { Some(pocket).filter(&is_wanted) } else { None })
}

pub fn enter(api: &Api, room: &str, token: Option<&str>, name: Option<&str>) -> Line {
    api.call(Call::Enter { room: room.to_owned(), token: token.map(str::to_owned), name: name.map(str::to_owned) })
}

#[test]
fn a_room_keeps_its_score_through_a_restart_and_only_its_presenter_runs_it() {
    let mut server = Running::start();
    let mut lectern = server.call(Call::Present(None));
    let Reply::RoomOpen(key) = lectern.next() else { panic!() };
    assert!(matches!(enter(&server, &key.code, Some("guess"), None).next(), Reply::Stranger));
    assert_eq!(enter(&server, "NONE", None, Some("Ann")).fault().kind, FaultKind::NotFound);
    let mut ann = enter(&server, &key.code.to_lowercase(), None, Some("Ann"));
    lectern.send(Call::Post(slate(true, None)));
    pocket(&mut ann, |pocket| pocket.slate.ballot.is_some());
    ann.send(Call::Vote { ballot: "one".to_owned(), option: 1 });
    let token = pocket(&mut ann, |pocket| pocket.voted == Some(1)).token;
    ann.send(Call::Post(slate(false, Some(vec![1]))));
    assert_eq!(ann.fault().kind, FaultKind::Malformed);
    lectern.send(Call::Deal(serde_json::from_value(json!({"level": wings()})).unwrap()));
    assert!(lectern.fault().message.contains("web build"));

    server.restart(Limits::default());
    let forged = serried::online::protocol::RoomKey { token: token.clone(), ..key.clone() };
    assert!(
        matches!(server.call(Call::Present(Some(forged))).next(), Reply::RoomOpen(other) if other.code != key.code)
    );
    let mut lectern = server.call(Call::Present(Some(key.clone())));
    let mut ann = enter(&server, &key.code, Some(&token), None);
    lectern.send(Call::Post(slate(false, Some(vec![1]))));
    assert_eq!(pocket(&mut ann, |pocket| pocket.score > 0).score, 2);
    lectern.send(Call::CloseRoom);
    assert!(ann.fault().message.contains("closed"));
}

#[test]
fn a_deal_gives_each_member_a_seat_of_their_own_and_the_computer_the_rest() {
    let folder = TempDir::new().unwrap();
    std::fs::create_dir(folder.path().join("site")).unwrap();
    let server = Running::in_folder(folder, Limits::default());
    let mut lectern = server.call(Call::Present(None));
    let Reply::RoomOpen(key) = lectern.next() else { panic!() };
    let mut phones = ["Ann", "Bob", "Cy"].map(|name| {
        let mut phone = enter(&server, &key.code, None, Some(name));
        pocket(&mut phone, |_| true);
        phone
    });
    lectern.send(Call::Deal(serde_json::from_value(json!({"level": wings(), "commands": true})).unwrap()));
    let battle = lectern.until(|reply| if let Reply::Created(created) = reply { Some(created) } else { None });
    assert!(battle.seats.is_empty());
    let seats = phones.each_mut().map(|phone| {
        let dealt = pocket(phone, |pocket| pocket.dealt.is_some()).dealt.unwrap();
        let token = Invitation::read(&format!("http://example.org/{}", dealt.fragment)).unwrap().tokens.remove(0);
        server.join(&battle, &[&token]).1.company.seat.unwrap()
    });
    assert_eq!(seats, [0, 2, 1]);
    let (_, host) = server.join(&battle, &[&battle.host]);
    let holders: Vec<_> = host.update.lineup.seats.iter().map(|seat| (seat.who(), seat.player.name())).collect();
    assert_eq!(holders, [("Ann", "human"), ("Cy", "human"), ("Bob", "human"), ("Wood", "normal")]);
    assert!(host.company.invitations.is_empty());
}

#[test]
fn a_clock_runs_on_through_a_restart_and_says_when_it_has_run_out() {
    let mut server = Running::start();
    let battle = server.create(json!({"level": wings(), "clock": 10, "passing": true}));
    for (token, name) in battle.seats.values().zip(["Ann", "Bob"]) {
        let (mut line, _) = server.join(&battle, &[token]);
        line.send(Call::Name(name.to_owned()));
        line.until(|reply| matches!(reply, Reply::Update(_)).then_some(()));
    }
    server.restart(Limits::default());
    let mut bob = Caller::new(&server, &battle, &[&battle.seats["blue"]]);
    while !bob.guest.is_awaited() || bob.guest.chat.is_empty() {
        bob.guest.hear(SHELF, bob.line.next(), &mut bob.copy);
    }
    assert!(bob.guest.chat[0].text.starts_with("Time ran out for Ann"));
}
