//! Nothing that was acknowledged is lost: to a kill, to a full disk, or to a new version.

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use serde_json::{Value, json};
use serried::battle::Order;
use serried::online::protocol::{Call, Created, Reply};
use serried::players::Computer;
use serried::server::Limits;
use tempfile::TempDir;

use super::live::{enter, pocket};
use super::{Api, Running, serve};
use crate::cli::Folder;
use crate::harness::*;
use crate::online::wings;

/// The program itself, which is killed when this is dropped.
struct Process(Child, Api);

impl Process {
    fn start(data: &Path) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_serried"));
        command.args(["serve", "--listen", "127.0.0.1:0", "--data"]).arg(data);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut greeting = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut greeting).unwrap();
        let address = greeting.trim().trim_end_matches('/').rsplit('/').next().unwrap();
        Self(child, Api::at(address.parse().unwrap()))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Plays both sides of one battle after another, and holds the server to all that it has ever said.
struct Bot {
    level: &'static str,
    battle: Option<Created>,
    step: usize,
    /// Every order and its dice, as they were first seen.
    seen: Vec<(Order, Vec<u8>)>,
    /// The last request with its token, and whether it has been answered.
    last: Option<(String, Value, bool)>,
    acknowledged: usize,
    /// How many it had to send again, not knowing whether they had been taken.
    in_doubt: usize,
}

impl Bot {
    fn play_until_it_dies(&mut self, api: &Api, progress: &mpsc::Sender<()>) {
        self.in_doubt += usize::from(matches!(self.last, Some((.., false))));
        if self.send_the_last(api).is_some() {
            while self.give_an_order(api).is_some() && progress.send(()).is_ok() {}
        }
    }

    /// None when the server has gone.
    fn give_an_order(&mut self, api: &Api) -> Option<()> {
        let Some(battle) = self.battle.clone() else {
            let (_, created) = api.try_post("/api/battles", "", &json!({"level": self.level}))?;
            self.battle = Some(serde_json::from_value(created).unwrap());
            (self.step, self.seen, self.last) = (1, Vec::new(), None);
            return Some(());
        };
        let (_, seats) = api.try_text(&format!("/api/battles/{}/seats", battle.id), "", None)?;
        assert_eq!(serde_json::from_str::<Value>(&seats).unwrap()["step"], self.step, "lost or doubled");
        let mut game = api.try_game(&battle.id)?;
        let steps: Vec<_> = game.steps().iter().map(|step| (step.order.clone(), step.dice.clone())).collect();
        assert!(steps.starts_with(&self.seen), "thrown again");
        self.seen = steps;
        let Some(order) = Computer::new("rush,rush".parse().unwrap(), 0).order(game.battle_mut()) else {
            self.battle = None;
            return Some(());
        };
        let token = battle.seats[game.decider().text()].clone();
        self.last = Some((token, json!({"step": self.step, "order": order}), false));
        self.send_the_last(api)
    }

    fn send_the_last(&mut self, api: &Api) -> Option<()> {
        let Some((battle, (token, request, is_answered))) = self.battle.as_ref().zip(self.last.as_mut()) else {
            return Some(());
        };
        let answer = api.try_post(&format!("/api/battles/{}/orders", battle.id), token, request)?;
        if !std::mem::replace(is_answered, true) {
            self.step += 1;
            self.acknowledged += 1;
        }
        assert_eq!(answer, (200, json!({"step": self.step})));
        Some(())
    }
}

#[test]
fn a_hundred_kills_lose_double_and_throw_again_no_acknowledged_order() {
    let data = TempDir::new().unwrap();
    let bot = |level| Bot { level, battle: None, step: 0, seen: Vec::new(), last: None, acknowledged: 0, in_doubt: 0 };
    let mut bots = ["pitched-battle", "first-battle", "raw-levy", "first-stand"].map(bot);
    for kill in 0..100 {
        let process = Process::start(data.path());
        let api = &process.1.clone();
        let (progress, orders) = mpsc::channel();
        std::thread::scope(|scope| {
            for bot in &mut bots {
                let progress = progress.clone();
                scope.spawn(move || bot.play_until_it_dies(api, &progress));
            }
            drop(progress);
            assert_eq!(orders.iter().take(3 + kill % 5).count(), 3 + kill % 5);
            std::thread::sleep(Duration::from_micros(137 * (kill as u64 % 31)));
            drop(process);
        });
    }
    let process = Process::start(data.path());
    for bot in &mut bots {
        bot.send_the_last(&process.1).and_then(|()| bot.give_an_order(&process.1)).unwrap();
    }
    assert!(bots.iter().map(|bot| bot.acknowledged).sum::<usize>() > 400);
    assert!(bots.iter().any(|bot| bot.in_doubt > 0), "no kill fell amid an order");
}

#[test]
fn a_full_disk_refuses_the_order_and_loses_nothing() {
    let mut server = Running::start();
    let battle = server.create(json!({"level": wings()}));
    server.restart(Limits { database_bytes: 1, ..Limits::default() });
    let (mut watcher, _) = server.join(&battle, &[]);
    let request = |step| if step % 2 == 1 { json!({"order": march("r1", 10.0, 11.0)}) } else { json!("undo") };
    let mut before = server.report(&battle);
    let mut step = 1;
    let (status, body) = loop {
        match server.request(&battle, &battle.seats["red"], step, request(step)) {
            (200, _) => (step, before) = (step + 1, server.report(&battle)),
            refusal => break refusal,
        }
    };
    assert_eq!((status, body["error"].as_str().unwrap().contains("disk is full")), (507, true));
    assert_eq!(server.report(&battle), before);
    watcher.send(Call::Glance(Vec::new()));
    watcher.until(|reply| match reply {
        Reply::Update(update) if update.step > step => panic!("it was shown what was not stored"),
        reply => matches!(reply, Reply::Glances(_)).then_some(()),
    });
    server.restart(Limits::default());
    assert_eq!(server.report(&battle), before);
    assert_eq!(server.request(&battle, &battle.seats["red"], step, request(step)).0, 200);
}

#[test]
fn a_database_of_format_1_opens_whole() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("serried.db"), include_bytes!("../../samples/format-1/serried.db")).unwrap();
    let server = Running::in_folder(folder, Limits { idle_battle: CENTURY, idle_room: CENTURY, ..Limits::default() });
    let sample: Value = serde_json::from_str(include_str!("../../samples/format-1/serried.db.json")).unwrap();
    for known in sample["battles"].as_array().unwrap() {
        let battle: Created = serde_json::from_value(known["created"].clone()).unwrap();
        let report = server.report(&battle);
        assert_eq!([&report["hash"], &report["step"]], [&known["hash"], &known["step"]]);
        let (_line, welcome) = server.join(&battle, &[&battle.seats[0]]);
        assert_eq!((welcome.update.lineup.seats[0].who(), &*welcome.chat[0].text), ("Ann", "Good luck"));
        let awaited = welcome.update.lineup.seats.iter().find(|seat| seat.is_awaited).unwrap();
        assert_eq!(server.order(&battle, &battle.seats[&awaited.id], welcome.update.step, Order::EndPhase).0, 200);
    }
    let mut phone = enter(&server, sample["room"].as_str().unwrap(), sample["member"].as_str(), None);
    assert_eq!(pocket(&mut phone, |_| true).score, 2);
}

const CENTURY: Duration = Duration::from_secs(100 * 365 * 24 * 60 * 60);

#[test]
fn a_file_that_is_no_database_of_this_version_is_named_and_left_alone() {
    let mut later = include_bytes!("../../samples/format-1/serried.db").to_vec();
    // The last byte of SQLite's user version, and then the first of its application id.
    later[63] = 2;
    let mut anothers = later.clone();
    anothers[68] = 0;
    for (bytes, cause) in
        [(later, "format 1, not 2"), (anothers, "not a database of"), (vec![7; 999], "not a database")]
    {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("serried.db"), &bytes).unwrap();
        let complaint = serve(folder.path(), &super::free_port(), Limits::default()).err().unwrap();
        assert!(complaint.contains("serried.db") && complaint.contains(cause), "{complaint}");
        assert!(fs::read(folder.path().join("serried.db")).unwrap() == bytes);
    }
}

#[test]
fn a_backup_taken_while_it_runs_is_a_whole_server() {
    let server = Running::start();
    let battle = server.create(json!({"level": wings()}));
    server.order(&battle, &battle.seats["red"], 1, march("r1", 10.0, 11.0));
    let folder = Folder::with("");
    let command = format!("serve --data {} --back-up serried.db", server.folder.path().display());
    assert_eq!(folder.run(&command, "").status, 0);
    assert_eq!(folder.run(&command, "").status, 1, "it writes over nothing");
    assert_eq!(folder.run("serve --data nowhere --back-up other.db", "").status, 1);
    assert_eq!(Running::in_folder(folder.0, Limits::default()).report(&battle), server.report(&battle));
}

#[test]
fn a_battle_left_idle_is_forgotten() {
    let mut server = Running::start();
    let battle = server.create(json!({"level": wings()}));
    let is_kept = |server: &Running| {
        let Reply::Glances(glances) = server.call(Call::Glance(vec![super::pass(&battle, &[])])).next() else {
            panic!()
        };
        !glances[0].moment.is_empty()
    };
    assert!(is_kept(&server));
    let is_forgotten = (0..100).any(|_| {
        server.restart(Limits { idle_battle: Duration::ZERO, ..Limits::default() });
        std::thread::sleep(Duration::from_millis(200));
        !is_kept(&server)
    });
    assert!(is_forgotten);
}

#[test]
fn a_server_that_cannot_start_says_why() {
    let taken = Running::start();
    let folder = Folder::with("");
    for (arguments, status, cause) in [
        (format!("--listen {}", taken.address), 1, "cannot listen"),
        ("--listen 4650".to_owned(), 2, "127.0.0.1:4650"),
        ("--listen 127.0.0.1:0 --site nowhere".to_owned(), 2, "index.html"),
    ] {
        let ran = folder.run(&format!("serve --data data {arguments}"), "");
        assert!(ran.status == status && ran.err.contains(cause), "{}", ran.err);
    }
}
