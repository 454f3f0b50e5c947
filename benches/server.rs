//! How much one server holds: `cargo bench --no-default-features --features server --bench server`.
//!
//! It starts the real program on the loopback address, and shares the machine with it. Memory is read from `/proc`.

use std::error::Error;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use futures_util::stream::SplitSink;
use futures_util::{SinkExt, StreamExt};
use serde_json::json;
use serried::books::SHELF;
use serried::online::Guest;
use serried::online::protocol::{self, Ask, Call, Created, Pass, Reply};
use serried::online::room::{Ballot, Slate};
use serried::players::{Computer, Player, Players};
use serried::referee::Referee;
use tokio::net::TcpStream;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};

type Outcome<T = ()> = Result<T, Box<dyn Error + Send + Sync>>;

const BATTLES: usize = 1000;
const BETWEEN_ORDERS: Duration = Duration::from_millis(5);
const VOTERS: usize = 200;
/// Each book, and one in ten of thirty units; with about how many orders bring one to its middle.
const LEVELS: [(&str, usize); 10] = [
    ("edgehill", 100),
    ("pitched-battle", 30),
    ("river-crossing", 30),
    ("pitched-battle", 30),
    ("hammer-and-anvil", 10),
    ("hold-the-hill", 10),
    ("raw-levy", 5),
    ("massed-divisions", 20),
    ("bridge-of-shields", 40),
    ("massed-divisions", 20),
];

struct Program {
    process: Child,
    address: String,
}

impl Program {
    fn start(data: &std::path::Path) -> Outcome<Self> {
        let mut command = Command::new(env!("CARGO_BIN_EXE_serried"));
        command.args(["serve", "--listen", "127.0.0.1:0", "--data"]).arg(data);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut greeting = String::new();
        BufReader::new(process.stdout.as_mut().ok_or("no output")?).read_line(&mut greeting)?;
        let (_, site) = greeting.trim().split_once("http://").ok_or("no address")?;
        Ok(Self { process, address: format!("ws://{site}api/live/{}", protocol::version()) })
    }

    fn peak_megabytes(&self) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let kibibytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
        Some(kibibytes * 1024.0 / 1e6)
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

/// A connection whose messages are stamped as they come.
struct Line {
    sink: SplitSink<WebSocketStream<MaybeTlsStream<TcpStream>>, Message>,
    replies: mpsc::UnboundedReceiver<(Instant, Message)>,
}

impl Line {
    async fn call(address: &str, call: Call) -> Outcome<Self> {
        let config = WebSocketConfig::default().read_buffer_size(4096);
        let (socket, _) = tokio_tungstenite::connect_async_with_config(address, Some(config), true).await?;
        let (sink, mut stream) = socket.split();
        let (stamped, replies) = mpsc::unbounded_channel();
        tokio::spawn(async move {
            while let Some(Ok(message)) = stream.next().await
                && stamped.send((Instant::now(), message)).is_ok()
            {}
        });
        let mut line = Self { sink, replies };
        line.send(call).await?;
        Ok(line)
    }

    async fn send(&mut self, call: Call) -> Outcome {
        Ok(self.sink.send(Message::text(json!(call).to_string())).await?)
    }

    async fn until<T>(&mut self, wanted: impl Fn(Reply) -> Option<T>) -> Outcome<(Instant, T)> {
        loop {
            let (time, message) = self.replies.recv().await.ok_or("the server hung up")?;
            let Message::Text(text) = message else { continue };
            match serde_json::from_str(&text)? {
                Reply::Failed(fault) | Reply::NotTaken(fault) => return Err(fault.into()),
                reply if let Some(found) = wanted(reply.clone()) => return Ok((time, found)),
                _ => {}
            }
        }
    }
}

async fn create(address: &str, level: &str, player: &str) -> Outcome<Created> {
    let terms = serde_json::from_value(json!({"level": level, "players": [player, player], "passing": true}))?;
    let mut line = Line::call(address, Call::Create(terms)).await?;
    Ok(line.until(|reply| if let Reply::Created(created) = reply { Some(created) } else { None }).await?.1)
}

/// Two seats and a watcher.
struct Battle {
    level: &'static str,
    lines: Vec<Line>,
    guest: Guest,
    copy: Referee,
}

impl Battle {
    async fn open(address: &str, level: &'static str) -> Outcome<Self> {
        let created = create(address, level, "human").await?;
        let mut lines = Vec::new();
        let mut last_welcome = None;
        for token in created.seats.into_values().map(Some).chain([None]) {
            let pass = Pass { battle: created.id.clone(), tokens: token.into_iter().collect() };
            let mut line = Line::call(address, Call::Join { pass, since: None }).await?;
            last_welcome =
                Some(line.until(|reply| if let Reply::Welcome(it) = reply { Some(it) } else { None }).await?.1);
            lines.push(line);
        }
        let (guest, copy) = Guest::arrive(SHELF, last_welcome.ok_or("nobody came")?)?;
        Ok(Self { level, lines, guest, copy })
    }

    /// How long the order took to reach the last of the three. A battle that is over makes way for another.
    async fn give_an_order(&mut self, address: &str) -> Outcome<Duration> {
        if self.copy.game().state().winner.is_some() {
            *self = Self::open(address, self.level).await?;
        }
        let order = Computer::new(Players([Player::Rush; 2]), 0).order(self.copy.previews()).ok_or("no order")?;
        let seat = self.copy.game().level().seat(self.copy.game().decider());
        let sent = Instant::now();
        self.lines[seat].send(Call::Ask { step: self.copy.entries(), ask: Ask::Order(order).written() }).await?;
        let mut slowest = Duration::ZERO;
        let mut last_update = None;
        for index in (0..3).cycle().skip(seat).take(3) {
            let (time, update) = self.lines[index].until(|it| matches!(it, Reply::Update(_)).then_some(it)).await?;
            slowest = slowest.max(time - sent);
            last_update = Some(update);
        }
        self.guest.hear(SHELF, last_update.ok_or("no update")?, &mut self.copy);
        Ok(slowest)
    }
}

/// Each battle gives so many orders, at its own moments of a steady beat, whether or not the others are keeping up.
async fn load(battles: Vec<Battle>, address: &str, rounds: u32, title: &str) -> Outcome<Vec<Battle>> {
    let start = Instant::now();
    let play = |(mut battle, number): (Battle, u32)| {
        let address = address.to_owned();
        tokio::spawn(async move {
            let mut times = Vec::new();
            for round in 0..rounds {
                sleep_until(start + BETWEEN_ORDERS * (round * BATTLES as u32 + number)).await;
                times.push(battle.give_an_order(&address).await?);
            }
            Outcome::Ok((battle, times))
        })
    };
    let (mut battles, mut times, tasks) =
        (Vec::new(), Vec::new(), Vec::from_iter(battles.into_iter().zip(0..).map(play)));
    for task in tasks {
        let (battle, own_times) = task.await??;
        battles.push(battle);
        times.extend(own_times);
    }
    times.sort();
    let rate = times.len() as f64 / start.elapsed().as_secs_f64();
    let [median, most, worst] = [50, 99, 100].map(|share| times[(times.len() - 1) * share / 100]);
    println!(
        "{title}: {rate:.0} orders a second reach all three in {median:.1?}; 99% in {most:.1?}; all in {worst:.1?}"
    );
    Ok(battles)
}

async fn room(address: &str) -> Outcome {
    let mut lectern = Line::call(address, Call::Present(None)).await?;
    let (_, key) = lectern.until(|reply| if let Reply::RoomOpen(key) = reply { Some(key) } else { None }).await?;
    let options = vec!["A".to_owned(), "B".to_owned(), "C".to_owned()];
    let ballot = Ballot { id: "one".to_owned(), options, is_open: true, right: None, notes: Vec::new(), points: 2 };
    lectern.send(Call::Post(Slate { ballot: Some(ballot), ..Slate::default() })).await?;
    let mut phones = Vec::new();
    for number in 0..VOTERS {
        let entry = Call::Enter { room: key.code.clone(), token: None, name: Some(format!("Member {number}")) };
        let mut phone = Line::call(address, entry).await?;
        phone
            .until(|reply| matches!(reply, Reply::Pocket(pocket) if pocket.slate.ballot.is_some()).then_some(()))
            .await?;
        phones.push(phone);
    }
    let start = Instant::now();
    for (number, phone) in phones.iter_mut().enumerate() {
        phone.send(Call::Vote { ballot: "one".to_owned(), option: number % 3 }).await?;
    }
    let counted = |reply| if let Reply::Count(count) = reply { Some(count.votes?.1.iter().sum::<u32>()) } else { None };
    let (mut last, _) = lectern.until(|reply| counted(reply).filter(|&votes| votes as usize == VOTERS)).await?;
    for phone in &mut phones {
        let (time, _) =
            phone.until(|reply| if let Reply::Pocket(pocket) = reply { pocket.voted } else { None }).await?;
        last = last.max(time);
    }
    println!("{VOTERS} votes at once are all counted and acknowledged in {:.1?}", last - start);
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Outcome {
    rlimit::increase_nofile_limit(8000)?;
    let data = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let program = Program::start(data.path())?;
    let address = &program.address;
    let mut battles = Vec::new();
    for (number, &(level, middle)) in LEVELS.iter().cycle().take(BATTLES).enumerate() {
        let mut battle = Battle::open(address, level).await?;
        // They are of every age, as on a real evening.
        for _ in 0..2 * middle * number / BATTLES {
            battle.give_an_order(address).await?;
        }
        battles.push(battle);
    }
    println!("{BATTLES} battles are live, on {} connections", 3 * BATTLES);
    let (battles, ()) = tokio::try_join!(load(battles, address, 12, "For a minute"), room(address))?;
    for _ in 0..8 {
        create(address, "edgehill", "hard").await?;
    }
    load(battles, address, 4, "While hard fights itself at eight Edgehills").await?;
    println!("The server's memory came to {:.0} MB", program.peak_megabytes().ok_or("there is no /proc")?);
    Ok(())
}
