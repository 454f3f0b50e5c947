//! One battle in memory. Whatever happens to it is stored before anyone is told.

mod camp;
mod company;
mod sequel;

use std::sync::Arc;
use std::time::{Duration, Instant};

use governor::{DefaultKeyedRateLimiter, RateLimiter};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::{RawValue, to_raw_value};

use super::audience::Audience;
use super::database::{Change, Database, StoredEntry};
use super::limits::MOST_ORDER_BYTES;
use super::tokens::{self, Tokens};
use super::{Limits, now};
use crate::battle::{Game, Keys, narrate};
use crate::campaign::War;
use crate::files::{Record, Shelf, report};
use crate::online::protocol::{Ask, Remark, Reply, Update};
use crate::online::{Asker, Bout, CampaignNews, Fault, FaultKind, Parked, Standing};
use crate::referee::Entry;

/// How long the computer keeps a battle to itself, before orders and other battles have their turn.
const THINKING_TIME: Duration = Duration::from_millis(25);

/// What every battle needs.
#[derive(Clone)]
pub struct Fittings {
    pub shelf: Shelf,
    pub database: Arc<Database>,
    pub limits: Limits,
}

pub struct Venue<B = Bout> {
    pub id: String,
    pub bout: B,
    pub tokens: Tokens,
    pub audience: Audience,
    fittings: Fittings,
    orders: DefaultKeyedRateLimiter<Asker>,
}

/// What is written beside each entry. It is enough for a list of battles, without playing any through.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Stored {
    pub standing: Standing,
    pub tokens: Tokens,
    pub moment: String,
    pub is_over: bool,
}

pub fn damaged(cause: impl std::fmt::Display) -> Fault {
    FaultKind::Broken.because(format!("A stored battle cannot be read: {cause}"))
}

pub fn no_such_battle() -> Fault {
    FaultKind::NotFound.because("This server has no such battle. The link may be cut short, or the battle long idle.")
}

impl Stored {
    pub fn read(database: &Database, id: &str) -> Result<Option<Self>, Fault> {
        database.standing(id)?.map(|json| serde_json::from_str(&json).map_err(damaged)).transpose()
    }
}

impl Venue<Parked> {
    pub fn wake(self) -> Result<Venue, Fault> {
        let Self { id, bout, tokens, audience, fittings, orders } = self;
        Ok(Venue { id, bout: bout.wake(tokens::chance)?, tokens, audience, fittings, orders })
    }
}

impl Venue {
    pub fn park(self) -> Venue<Parked> {
        let Self { id, bout, tokens, audience, fittings, orders } = self;
        Venue { id, bout: bout.park(), tokens, audience, fittings, orders }
    }

    fn new(id: String, bout: Bout, tokens: Tokens, fittings: Fittings) -> Self {
        let orders = RateLimiter::keyed(fittings.limits.orders_a_seat.quota());
        Self { id, bout, tokens, audience: Audience::default(), fittings, orders }
    }

    /// Begins a battle, and stores it with any campaign that it is part of.
    pub fn open(
        fittings: &Fittings,
        game: Game,
        mut standing: Standing,
        tokens: Tokens,
        war: Option<&War>,
    ) -> Result<Self, Fault> {
        if fittings.database.count_battles()? >= fittings.limits.battles {
            return Err(FaultKind::TooOften.because("The server holds as many battles as it can."));
        }
        standing.lineup.campaign =
            war.map(|war| CampaignNews { title: war.roll().title.clone(), ..Default::default() });
        let start = Record::write(&game, ["human"; 2]);
        let (bout, entry) = Bout::open(game, standing, tokens::chance, now())?;
        let venue = Self::new(tokens::fresh_id()?, bout, tokens, fittings.clone());
        venue.commit(Some(&start), Some(&entry), None)?;
        war.map(|war| fittings.database.store_campaign(&venue.id, &war.write())).transpose()?;
        Ok(venue)
    }

    pub fn load(fittings: &Fittings, id: &str) -> Result<Self, Fault> {
        let Fittings { shelf, database, .. } = fittings;
        let Stored { standing, tokens, .. } = Stored::read(database, id)?.ok_or_else(no_such_battle)?;
        let start = shelf.record("its start", &database.start(id)?.ok_or_else(no_such_battle)?).map_err(damaged)?.game;
        let read = |json: &String| Entry::read(*shelf, start.level().book, json).map_err(|it| damaged(it.cause));
        let entries = database.entries(id, 0)?.iter().map(read).collect::<Result<Vec<_>, _>>()?;
        let bout = Bout::resume(start, standing, &entries, tokens::chance).map_err(damaged)?;
        Ok(Self::new(id.to_owned(), bout, tokens, fittings.clone()))
    }

    /// Goes back to what is stored.
    pub fn reload(&mut self) -> Result<(), Fault> {
        Self { bout: self.bout, tokens: self.tokens, .. } = Self::load(&self.fittings, &self.id)?;
        Ok(())
    }

    fn make_whole(&mut self) -> Result<(), Fault> {
        if self.bout.is_whole() { Ok(()) } else { self.reload() }
    }

    /// Returns the step that the battle has come to by it, now or when the same was asked before.
    pub fn ask(&mut self, offered: &[String], step: usize, ask: Ask<Value>) -> Result<usize, Fault> {
        self.tokens.asker(offered, false)?;
        if serde_json::json!(ask).to_string().len() > MOST_ORDER_BYTES {
            return Err(FaultKind::TooMuch.because(format!("An order may have {MOST_ORDER_BYTES} bytes.")));
        }
        let ask = ask.read(self.fittings.shelf, self.bout.game().level().book)?;
        let asker = self.tokens.asker(offered, ask.is_for_the_host())?;
        let place = if let Asker::Seat(place) = asker { Some(place) } else { None };
        let request = serde_json::json!([place, step, ask]).to_string();
        if step < self.bout.step()
            && let Some(number) = self.fittings.database.entry_made_by(&self.id, step, &request)?
        {
            return Ok(number + 1);
        }
        let too_often = |_| FaultKind::TooOften.because("Those orders came too fast. Wait a moment.");
        self.orders.check_key(&asker).map_err(too_often)?;
        let most = self.fittings.limits.entries_a_battle;
        if self.bout.step() >= most {
            return Err(FaultKind::TooMuch.because(format!("A battle on this server may have {most} entries.")));
        }
        if matches!(&ask, Ask::Order(order) if order.is_ruling()) {
            self.make_whole()?;
        }
        let invitations = self.invitations();
        let entry = self.bout.ask(asker, step, &ask, now())?;
        if let Ask::Seat { seat, .. } = &ask {
            self.tokens.seats[self.bout.place_of(seat)?] = tokens::fresh_token()?;
        }
        self.commit(None, Some(&entry), Some(&request))?;
        if matches!(ask, Ask::Seat { .. }) || invitations != self.invitations() {
            self.introduce();
        }
        Ok(self.bout.step())
    }

    pub fn is_due(&self) -> bool {
        self.bout.due().is_some_and(|due| due <= now())
    }

    /// Gives the computer and the clock a moment.
    pub fn go_on(&mut self) -> Result<(), Fault> {
        let (now, until) = (now(), Instant::now() + THINKING_TIME);
        let lineup = self.bout.lineup();
        let late = lineup.awaited().filter(|_| lineup.deadline.is_some_and(|deadline| deadline <= now));
        if let Some(entry) = self.bout.go_on(now, || Instant::now() < until)? {
            self.commit(None, Some(&entry), None)?;
        }
        let Some(late) = late else { return Ok(()) };
        let text = format!("Time ran out for {late}, so the computer plays the rest of this turn.");
        self.announce(Remark { name: "The clock".to_owned(), side: None, text })
    }

    fn commit(&self, start: Option<&str>, entry: Option<&Entry>, request: Option<&str>) -> Result<(), Fault> {
        let field = self.bout.game().battle().field();
        let verdict = narrate::verdict(field);
        let stored = Stored {
            standing: self.bout.standing().clone(),
            tokens: self.tokens.clone(),
            is_over: verdict.is_some(),
            moment: verdict.unwrap_or_else(|| narrate::moment(field.level, field.clock())),
        };
        let json = entry.map(to_raw_value).transpose().map_err(damaged)?;
        let entry = entry.zip(json.as_deref());
        self.fittings.database.store(&Change {
            battle: &self.id,
            start,
            standing: serde_json::to_string(&stored).map_err(damaged)?,
            due: self.bout.due(),
            entry: entry.map(|(entry, json)| StoredEntry { number: entry.number, json: json.get(), request }),
        })?;
        self.audience.tell(&Reply::Update(self.update(json.into_iter().collect())));
        Ok(())
    }

    fn update(&self, entries: Vec<Box<RawValue>>) -> Update {
        let hash = self.bout.game().state().hash();
        Update { entries, step: self.bout.step(), hash, lineup: self.bout.lineup().clone(), now: now() }
    }

    /// The token of each seat that nobody has taken, by its id.
    pub fn invitations(&self) -> IndexMap<String, String> {
        let seats = self.bout.lineup().seats.iter().zip(&self.tokens.seats);
        seats.filter(|(seat, _)| seat.is_open()).map(|(seat, token)| (seat.id.clone(), token.clone())).collect()
    }

    pub fn report(&mut self) -> Result<Value, Fault> {
        self.make_whole()?;
        let game = self.bout.game();
        let steps = game.steps().iter().zip(game.standing());
        let events = steps.flat_map(|(step, stands)| step.events.iter().map(move |event| (event, stands)));
        let mut report = report::of(game, events);
        report["step"] = self.bout.step().into();
        Ok(report)
    }

    /// The seed is a new one, and the computer's plans are kept back until the battle is over.
    pub fn record(&mut self) -> Result<String, Fault> {
        self.make_whole()?;
        // Small enough to survive JSON in any language.
        let game = self.bout.game().resown(tokens::draw()? >> 11).map_err(damaged)?;
        let mut notes = Keys::new();
        if game.state().winner.is_some() {
            self.bout.referee().memory().write(&mut notes);
        }
        Ok(Record::write_noted(&game, self.bout.referee().players().names(), &notes))
    }
}
