//! One live connection: a player's, a presenter's or a phone's.

use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::ws::{Message, Utf8Bytes, WebSocket, WebSocketUpgrade};
use axum::extract::{Path, State};
use axum::response::Response;
use governor::{DefaultDirectRateLimiter, RateLimiter};
use tokio::sync::mpsc;
use tokio::time::{Instant, timeout};

use super::audience::{Listener, Outlet, written};
use super::gate::Caller;
use super::limits::{MOST_BYTES, PATIENCE};
use super::venue::Venue;
use super::{Shared, now};
use crate::online::protocol::{self, Call, CampAsk, HEARTBEAT, Pass, Reply};
use crate::online::{Fault, FaultKind};

/// The usual buffers would be a quarter of a megabyte for each connection.
const BUFFER: usize = 2048;
/// How many heartbeats may go unanswered.
const MISSED_BEATS: u32 = 3;

struct Connection {
    shared: Arc<Shared>,
    caller: Caller,
    outlet: Outlet,
    place: Place,
    remarks: DefaultDirectRateLimiter,
}

/// A connection is for one thing.
#[derive(Clone)]
enum Place {
    Nowhere,
    Battle(Pass),
    Lectern(String),
    Floor { room: String, member: usize },
}

pub async fn open(
    State(shared): State<Arc<Shared>>,
    Extension(caller): Extension<Caller>,
    Path(version): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = upgrade.read_buffer_size(BUFFER).write_buffer_size(0);
    upgrade.max_message_size(MOST_BYTES).max_frame_size(MOST_BYTES).on_upgrade(async move |mut socket| {
        // A page is never shown why an upgrade was refused, so it is told over the channel.
        let last_word = match shared.gate.live_connections.take(caller) {
            _ if version != protocol::version() => Reply::Farewell(format!(
                "This server has another version of Serried ({}). Reload its page, or get the same version.",
                protocol::version()
            )),
            Err(fault) => Reply::Failed(fault),
            Ok(_place) => return Connection::serve(shared, caller, socket).await,
        };
        if send(&mut socket, Message::Text(written(&last_word))).await {
            // Closing over a call that is unread would reset the line, and the last word with it.
            _ = timeout(Duration::from_secs(2), async { while let Some(Ok(_)) = socket.recv().await {} }).await;
        }
    })
}

async fn send(socket: &mut WebSocket, message: Message) -> bool {
    matches!(timeout(PATIENCE, socket.send(message)).await, Ok(Ok(())))
}

impl Connection {
    async fn serve(shared: Arc<Shared>, caller: Caller, socket: WebSocket) {
        let (outlet, outgoing) = Outlet::new();
        let remarks = RateLimiter::direct(shared.gate.limits.remarks_a_connection.quota());
        let mut connection = Self { shared, caller, outlet, place: Place::Nowhere, remarks };
        let overflow = connection.outlet.overflow.clone();
        tokio::select! {
            () = connection.converse(socket, outgoing) => {}
            () = overflow.notified() => {}
        }
        let Self { shared, outlet, place, .. } = connection;
        match place {
            Place::Nowhere => {}
            Place::Battle(pass) => {
                let left = shared.hall.visit(&pass.battle, move |venue| {
                    venue.leave(&outlet);
                    Ok(())
                });
                _ = left.await;
            }
            Place::Lectern(room) | Place::Floor { room, .. } => shared.rooms.leave(&room, &outlet),
        }
    }

    /// Returns when the other end has gone, fallen silent or said too much.
    async fn converse(&mut self, mut socket: WebSocket, mut outgoing: mpsc::Receiver<Utf8Bytes>) {
        let period = Duration::from_secs(HEARTBEAT);
        let mut heart = tokio::time::interval_at(Instant::now() + period, period);
        let mut heard = Instant::now();
        let messages = RateLimiter::direct(self.shared.gate.limits.messages_a_connection.quota());
        loop {
            let is_alive = tokio::select! {
                biased;
                Some(message) = outgoing.recv() => send(&mut socket, Message::Text(message)).await,
                incoming = socket.recv() => match incoming {
                    Some(Ok(message)) if messages.check().is_ok() => {
                        heard = Instant::now();
                        if let Message::Text(text) = message {
                            self.take(&text).await;
                        }
                        true
                    }
                    _ => false,
                },
                _ = heart.tick() => {
                    self.outlet.send(&Reply::Beat(now()));
                    // A browser answers this even for a page that is asleep.
                    heard.elapsed() < period * MISSED_BEATS && send(&mut socket, Message::Ping(Default::default())).await
                }
            };
            if !is_alive {
                return;
            }
        }
    }

    async fn take(&mut self, text: &str) {
        let outcome = match serde_json::from_str(text) {
            Ok(call) => self.answer(call).await,
            Err(error) => Err(FaultKind::Malformed.because(format!("That cannot be read: {error}"))),
        };
        if let Err(fault) = outcome {
            self.outlet.send(&Reply::Failed(fault));
        }
    }

    async fn answer(&mut self, call: Call) -> Result<(), Fault> {
        let Shared { hall, rooms, gate, .. } = &*self.shared;
        let outlet = self.outlet.clone();
        match (call, self.place.clone()) {
            (Call::Create(terms), _) => {
                gate.check_opening(self.caller)?;
                outlet.send(&Reply::Created(hall.create(terms, |_, _| {}).await?));
            }
            (Call::Glance(passes), _) => outlet.send(&Reply::Glances(hall.glance(passes).await?)),
            (Call::Join { mut pass, since }, Place::Nowhere) => {
                // The host's, and a seat's.
                pass.tokens.truncate(2);
                let listener = Listener { outlet, tokens: pass.tokens.clone() };
                hall.visit(&pass.battle, move |venue| venue.join(listener, since)).await?;
                self.place = Place::Battle(pass);
            }
            (call, Place::Battle(pass)) => self.answer_at_the_table(call, pass).await?,
            (Call::Present(key), Place::Nowhere) => {
                let code = rooms.present(key, outlet, || gate.check_opening(self.caller))?;
                self.place = Place::Lectern(code);
            }
            (Call::Post(slate), Place::Lectern(room)) => rooms.post(&room, slate)?,
            (Call::Deal(terms), Place::Lectern(room)) => {
                gate.check_opening(self.caller)?;
                outlet.send(&Reply::Created(super::rooms::deal(&self.shared, room, terms).await?));
            }
            (Call::CloseRoom, Place::Lectern(room)) => rooms.close(&room),
            (Call::Enter { room, token, name }, Place::Nowhere) => {
                gate.check_request(self.caller)?;
                let room = room.to_uppercase();
                match rooms.enter(&room, token.as_deref(), name.as_deref(), outlet.clone())? {
                    Some(member) => self.place = Place::Floor { room, member },
                    None => outlet.send(&Reply::Stranger),
                }
            }
            (Call::Vote { ballot, option }, Place::Floor { room, member }) => {
                rooms.vote(&room, member, &ballot, option)?
            }
            _ => return Err(out_of_place()),
        }
        Ok(())
    }

    async fn answer_at_the_table(&self, call: Call, Pass { battle, tokens }: Pass) -> Result<(), Fault> {
        let hall = &self.shared.hall;
        match call {
            Call::Say(_) | Call::Point(_) | Call::Name(_) if self.remarks.check().is_err() => {
                Err(FaultKind::TooOften.because("That was too much at once. Wait a moment."))
            }
            Call::Ask { step, ask } => {
                let asked = hall.visit(&battle, move |venue| venue.ask(&tokens, step, ask)).await;
                self.outlet.send(&asked.map_or_else(Reply::NotTaken, |_| Reply::Taken));
                Ok(())
            }
            Call::Name(name) => hall.visit(&battle, move |venue| venue.name(&tokens, &name)).await,
            Call::Say(text) => hall.visit(&battle, move |venue| venue.say(&tokens, &text)).await,
            Call::Point(at) => hall.visit(&battle, move |venue| venue.point(&tokens, at)).await,
            Call::Rematch => {
                self.shared.gate.check_opening(self.caller)?;
                hall.visit(&battle, move |venue: &mut Venue| venue.rematch(&tokens).map(drop)).await
            }
            Call::FightOn => {
                self.shared.gate.check_opening(self.caller)?;
                hall.visit(&battle, move |venue| venue.fight_on(&tokens).map(drop)).await
            }
            Call::Camp(ask) => {
                match ask {
                    CampAsk::March(_) => self.shared.gate.check_opening(self.caller)?,
                    CampAsk::Look | CampAsk::Road(_) => self.shared.gate.check_request(self.caller)?,
                }
                let is_a_look = ask == CampAsk::Look;
                let outlet = self.outlet.clone();
                // From inside the visit, so that it cannot overtake a later save.
                let visit = move |venue: &mut Venue| {
                    let save = venue.camp(&tokens, ask)?;
                    if is_a_look {
                        outlet.send(&Reply::Campaign(save));
                    }
                    Ok(())
                };
                hall.visit(&battle, visit).await
            }
            _ => Err(out_of_place()),
        }
    }
}

fn out_of_place() -> Fault {
    FaultKind::Malformed.because("That is not for this connection to ask.")
}
