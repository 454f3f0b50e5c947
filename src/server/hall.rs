//! Every battle: finding one, keeping it in memory while it is wanted, and giving the computer its turns.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use tokio::sync::Semaphore;

use super::database::Database;
use super::slot::Slot;
use super::tokens::{self, Tokens};
use super::venue::{Fittings, Stored, Venue};
use super::{Limits, apart, complain_of, locked, now};
use crate::battle::Game;
use crate::files::Shelf;
use crate::online::protocol::{Created, Glance, GlanceState, Pass};
use crate::online::{Fault, FaultKind, Standing, Terms};
use crate::players::Player;

/// How long a battle with nobody connected stays in memory.
const LINGER: Duration = Duration::from_secs(120);
const MOST_THINKERS: usize = 12;
const OVERRUN: Duration = Duration::from_millis(200);
const MOST_GLANCES: usize = 200;

type Lock = Arc<tokio::sync::Mutex<Slot>>;

pub struct Hall {
    fittings: Fittings,
    slots: Mutex<HashMap<String, Lock>>,
    /// In the order that they woke.
    awake: Mutex<VecDeque<Weak<tokio::sync::Mutex<Slot>>>>,
    /// The cores that the computer may think on, which leave one for orders. Battles take them in turn.
    cores: Semaphore,
    /// A thought that overruns gives up its turn at those, and goes on under this limit alone.
    thinkers: Semaphore,
}

impl Hall {
    pub fn new(shelf: Shelf, database: Arc<Database>, limits: Limits) -> Arc<Self> {
        let cores = (std::thread::available_parallelism().map_or(1, usize::from) - 1).clamp(1, MOST_THINKERS / 2);
        Arc::new(Self {
            fittings: Fittings { shelf, database, limits },
            slots: Mutex::default(),
            awake: Mutex::default(),
            cores: Semaphore::new(cores),
            thinkers: Semaphore::new(MOST_THINKERS),
        })
    }

    /// `seat` may change who is to sit where, before the battle begins.
    pub async fn create(
        self: &Arc<Self>,
        terms: Terms,
        seat: impl FnOnce(&Game, &mut Standing) + Send + 'static,
    ) -> Result<Created, Fault> {
        let hall = self.clone();
        let opened = apart(move || {
            let (game, mut war) = terms.level.opening(hall.fittings.shelf, tokens::draw()?)?;
            if let Some(war) = &mut war {
                // Small enough to survive JSON in any language.
                war.reseed(tokens::draw()? >> 11);
            }
            let mut standing = Standing::agreed(&game, &terms)?;
            seat(&game, &mut standing);
            let tokens = Tokens::fresh(standing.lineup.seats.len())?;
            Venue::open(&hall.fittings, game, standing, tokens, war.as_ref())
        });
        let venue = opened.await?;
        if venue.is_due() {
            self.wake(venue.id.clone());
        }
        let seats = venue.bout.lineup().seats.iter().zip(venue.tokens.seats);
        let seats =
            seats.filter(|(seat, _)| seat.player == Player::Human).map(|(seat, token)| (seat.id.clone(), token));
        Ok(Created { id: venue.id, host: venue.tokens.host, seats: seats.collect() })
    }

    /// Has a battle to itself for some work, and then sets the computer going if that has made it its turn.
    pub async fn visit<T: Send + 'static>(
        self: &Arc<Self>,
        id: &str,
        work: impl FnOnce(&mut Venue) -> Result<T, Fault> + Send + 'static,
    ) -> Result<T, Fault> {
        let lock = self.slot(id)?;
        let mut slot = lock.clone().lock_owned().await;
        let (hall, id) = (self.clone(), id.to_owned());
        let outcome = apart(move || {
            let was_awake = slot.is_awake();
            let outcome = slot.run(&hall.fittings, &id, work);
            if slot.is_awake() && !was_awake {
                locked(&hall.awake).push_back(Arc::downgrade(&lock));
            }
            if slot.needs_a_thinker() {
                slot.has_a_thinker = true;
                tokio::spawn(hall.clone().think(id, lock));
            }
            drop(slot);
            hall.park_the_oldest();
            outcome
        });
        outcome.await.inspect_err(|fault| complain_of::<()>(Err(fault.clone())))
    }

    /// A visit wakes one at most, so parking two works off any that were busy before.
    fn park_the_oldest(&self) {
        for _ in 0..2 {
            let mut awake = locked(&self.awake);
            let is_crowded = awake.len() > self.fittings.limits.battles_awake;
            let Some(oldest) = awake.pop_front_if(|_| is_crowded) else { return };
            drop(awake);
            if oldest.upgrade().is_some_and(|lock| !lock.try_lock().is_ok_and(|mut slot| slot.park())) {
                locked(&self.awake).push_back(oldest);
            }
        }
    }

    fn slot(&self, id: &str) -> Result<Lock, Fault> {
        let mut slots = locked(&self.slots);
        let is_full = |slots: &HashMap<_, _>| slots.len() >= self.fittings.limits.battles_in_memory;
        if !slots.contains_key(id) && is_full(&slots) {
            keep_the_wanted(&mut slots, Duration::ZERO);
            if is_full(&slots) {
                return Err(
                    FaultKind::TooOften.because("The server has as many battles going as it can. Try again soon.")
                );
            }
        }
        Ok(slots.entry(id.to_owned()).or_default().clone())
    }

    /// After a fault it stops, and the battle is woken again as one that is due.
    async fn think(self: Arc<Self>, id: String, slot: Lock) {
        loop {
            let core = self.cores.acquire().await;
            let _thinker = self.thinkers.acquire().await;
            let mut held = slot.clone().lock_owned().await;
            let (hall, id) = (self.clone(), id.clone());
            let outcome = apart(move || {
                held.has_a_thinker = false;
                held.has_a_thinker = held.run(&hall.fittings, &id, |venue| venue.go_on().map(|()| venue.is_due()))?;
                Ok(held.has_a_thinker)
            });
            let mut outcome = std::pin::pin!(outcome);
            let in_time = tokio::time::timeout(OVERRUN, &mut outcome).await;
            drop(core);
            let outcome = if let Ok(outcome) = in_time { outcome } else { outcome.await };
            match outcome {
                Ok(true) => {}
                outcome => return complain_of(outcome),
            }
        }
    }

    fn wake(self: &Arc<Self>, id: String) {
        let hall = self.clone();
        tokio::spawn(async move { hall.visit(&id, |_| Ok(())).await });
    }

    pub fn wake_those_due(self: &Arc<Self>) -> Result<(), Fault> {
        for id in self.fittings.database.due(now())? {
            self.wake(id);
        }
        Ok(())
    }

    pub async fn glance(self: &Arc<Self>, passes: Vec<Pass>) -> Result<Vec<Glance>, Fault> {
        if passes.len() > MOST_GLANCES {
            return Err(FaultKind::TooMuch.because(format!("A list may have {MOST_GLANCES} battles.")));
        }
        let database = self.fittings.database.clone();
        let look_up = move |pass: Pass| Ok(glance(Stored::read(&database, &pass.battle)?, pass));
        apart(move || passes.into_iter().map(look_up).collect()).await
    }

    pub fn tidy(&self) {
        keep_the_wanted(&mut locked(&self.slots), LINGER);
    }

    pub fn forget_idle(&self) -> Result<(), Fault> {
        self.fittings.database.forget_battles(now() - self.fittings.limits.idle_battle.as_secs().cast_signed())
    }
}

fn keep_the_wanted(slots: &mut HashMap<String, Lock>, linger: Duration) {
    slots.retain(|_, slot| Arc::strong_count(slot) > 1 || slot.try_lock().is_ok_and(|slot| slot.is_wanted(linger)));
}

fn glance(stored: Option<Stored>, pass: Pass) -> Glance {
    let Some(Stored { standing, tokens, moment, is_over }) = stored else {
        return Glance { pass, state: GlanceState::Gone, moment: String::new(), company: Vec::new() };
    };
    let seats = &standing.lineup.seats;
    let own = tokens.seat_among(&pass.tokens);
    let in_camp = if is_over { standing.lineup.awaited_in_camp() } else { Vec::new() };
    let state = match standing.lineup.awaited() {
        _ if own.is_some_and(|own| in_camp.contains(&own)) => GlanceState::YourTurn,
        _ if let Some(&place) = in_camp.first() => GlanceState::WaitingFor(seats[place].who().to_owned()),
        _ if is_over => GlanceState::Over,
        _ if own.is_some_and(|own| seats[own].is_awaited) => GlanceState::YourTurn,
        awaited => GlanceState::WaitingFor(awaited.unwrap_or_else(|| "the computer".to_owned())),
    };
    let others = seats.iter().enumerate().filter(|&(place, seat)| Some(place) != own && seat.name.is_some());
    Glance { pass, state, moment, company: others.map(|(_, seat)| seat.who().to_owned()).collect() }
}
