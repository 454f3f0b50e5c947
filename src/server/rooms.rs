//! The rooms that are open. A vote is counted in memory at once, and is on the disk within a second.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};

use super::audience::Outlet;
use super::database::Database;
use super::{Limits, Shared, locked, now, tokens};
use crate::battle::Game;
use crate::online::protocol::{Created, Reply, RoomKey};
use crate::online::room::{Dealt, Room, Slate};
use crate::online::{Fault, FaultKind, Invitation, LONGEST_NAME, Seconds, Standing, Terms, one_line};
use crate::players::Player;

/// With no vowels a code spells nothing, and none of these is taken for a digit.
const CODE_LETTERS: &[u8] = b"CDFGHJKMNPRTVWXY";
const CODE_LENGTH: usize = 6;

pub struct Rooms {
    database: Arc<Database>,
    limits: Limits,
    open: Mutex<HashMap<String, OpenRoom>>,
    /// The codes of those that differ from what is stored.
    unsaved: Mutex<HashSet<String>>,
}

#[derive(Serialize, Deserialize)]
struct OpenRoom {
    token: String,
    touched: Seconds,
    room: Room,
    #[serde(skip)]
    presenters: Vec<Outlet>,
    #[serde(skip)]
    phones: Vec<(usize, Outlet)>,
}

fn no_such_room() -> Fault {
    FaultKind::NotFound.because("This room is not open. Scan the code on the screen again.")
}

impl OpenRoom {
    fn present(&self) -> Vec<usize> {
        let mut members: Vec<_> = self.phones.iter().map(|&(member, _)| member).collect();
        members.sort_unstable();
        members.dedup();
        members
    }

    fn tell_presenters(&self) {
        let count = Reply::Count(self.room.count(self.present().len()));
        for presenter in &self.presenters {
            presenter.send(&count);
        }
    }

    /// One member's phones, or else everyone's, and the presenter.
    fn tell(&self, whom: Option<usize>) {
        for (member, phone) in self.phones.iter().filter(|(member, _)| whom.is_none_or(|whom| whom == *member)) {
            phone.send(&Reply::Pocket(self.room.pocket(*member)));
        }
        self.tell_presenters();
    }
}

impl Rooms {
    pub fn load(database: Arc<Database>, limits: Limits) -> Result<Self, Fault> {
        let mut open = HashMap::new();
        for (code, json) in database.rooms()? {
            let damaged = |error| FaultKind::Broken.because(format!("the stored room {code} cannot be read: {error}"));
            open.insert(code.clone(), serde_json::from_str(&json).map_err(damaged)?);
        }
        Ok(Self { database, limits, open: open.into(), unsaved: Mutex::default() })
    }

    fn change<T>(&self, code: &str, change: impl FnOnce(&mut OpenRoom) -> Result<T, Fault>) -> Result<T, Fault> {
        let mut open = locked(&self.open);
        let room = open.get_mut(code).ok_or_else(no_such_room)?;
        room.touched = now();
        locked(&self.unsaved).insert(code.to_owned());
        change(room)
    }

    /// Goes back to the room of a `key`, or if there is none opens another. Returns its code.
    pub fn present(
        &self,
        key: Option<RoomKey>,
        outlet: Outlet,
        may_open: impl FnOnce() -> Result<(), Fault>,
    ) -> Result<String, Fault> {
        let is_good = |key: &RoomKey| {
            locked(&self.open).get(&key.code).is_some_and(|room| tokens::matches(&room.token, &key.token))
        };
        let key = match key.filter(is_good) {
            Some(key) => key,
            None => may_open().and_then(|()| self.open_another())?,
        };
        self.change(&key.code, |room| {
            outlet.send(&Reply::RoomOpen(key.clone()));
            room.presenters.push(outlet);
            room.tell_presenters();
            Ok(())
        })?;
        Ok(key.code)
    }

    fn open_another(&self) -> Result<RoomKey, Fault> {
        let mut open = locked(&self.open);
        if open.len() >= self.limits.rooms {
            return Err(FaultKind::TooOften.because("The server has as many rooms open as it can."));
        }
        let letter = |byte: &u8| char::from(CODE_LETTERS[usize::from(*byte) % CODE_LETTERS.len()]);
        let code = loop {
            let code: String = tokens::draw()?.to_le_bytes().iter().take(CODE_LENGTH).map(letter).collect();
            if !open.contains_key(&code) {
                break code;
            }
        };
        let token = tokens::fresh_token()?;
        let (room, presenters, phones) = Default::default();
        open.insert(code.clone(), OpenRoom { token: token.clone(), touched: now(), room, presenters, phones });
        Ok(RoomKey { code, token })
    }

    /// Returns the member, unless the phone is a stranger's and has given no name.
    pub fn enter(
        &self,
        code: &str,
        token: Option<&str>,
        name: Option<&str>,
        phone: Outlet,
    ) -> Result<Option<usize>, Fault> {
        self.change(code, |open| {
            let known = token.and_then(|offered| open.room.member(|token| tokens::matches(token, offered)));
            let member = match (known, name) {
                (Some(member), _) => member,
                (None, Some(name)) => {
                    open.room.admit(&one_line("A name", name, LONGEST_NAME)?, tokens::fresh_token()?)?
                }
                (None, None) => return Ok(None),
            };
            open.phones.push((member, phone));
            open.tell(Some(member));
            Ok(Some(member))
        })
    }

    pub fn post(&self, code: &str, slate: Slate) -> Result<(), Fault> {
        self.change(code, |open| open.room.post(slate).map(|()| open.tell(None)))
    }

    pub fn vote(&self, code: &str, member: usize, ballot: &str, option: usize) -> Result<(), Fault> {
        self.change(code, |open| open.room.vote(member, ballot, option).map(|()| open.tell(Some(member))))
    }

    pub fn leave(&self, code: &str, outlet: &Outlet) {
        if let Some(open) = locked(&self.open).get_mut(code) {
            open.presenters.retain(|presenter| !presenter.is(outlet));
            open.phones.retain(|(_, phone)| !phone.is(outlet));
            open.tell_presenters();
        }
    }

    pub fn close(&self, code: &str) {
        let Some(closed) = locked(&self.open).remove(code) else { return };
        locked(&self.unsaved).insert(code.to_owned());
        for (_, phone) in closed.phones {
            phone.send(&Reply::Failed(FaultKind::NotFound.because("The room has closed. Thank you for coming.")));
        }
    }

    pub fn forget_idle(&self) {
        let since = now() - self.limits.idle_room.as_secs().cast_signed();
        let is_idle = |open: &OpenRoom| open.touched < since && open.presenters.is_empty();
        let idle: Vec<_> =
            locked(&self.open).iter().filter(|(_, it)| is_idle(it)).map(|(code, _)| code.clone()).collect();
        for code in idle {
            self.close(&code);
        }
    }

    /// What cannot be stored is tried again next time.
    pub fn save(&self) -> Result<(), Fault> {
        let codes: Vec<_> = locked(&self.unsaved).iter().cloned().collect();
        for code in codes {
            locked(&self.unsaved).remove(&code);
            let json = locked(&self.open).get(&code).map(|room| serde_json::json!(room).to_string());
            self.database.store_room(&code, json.as_deref()).inspect_err(|_| _ = locked(&self.unsaved).insert(code))?;
        }
        Ok(())
    }
}

/// Makes a battle whose seats go to those who are in the room, and to the computer where they run out.
pub async fn deal(shared: &Arc<Shared>, code: String, terms: Terms) -> Result<Created, Fault> {
    if !shared.has_site {
        let cause = "Phones need the web build to play, and this server has none. Run web/build, or use a release.";
        return Err(FaultKind::NotFound.because(cause));
    }
    let (room, present) = shared.rooms.change(&code, |open| Ok((open.room.clone(), open.present())))?;
    if present.is_empty() {
        return Err(FaultKind::Stale.because("Nobody has joined the room yet."));
    }
    // Each holder, with their seat's id and its name in full.
    let hands = Arc::new(Mutex::new(Vec::new()));
    let dealt = hands.clone();
    let seat_them = move |game: &Game, standing: &mut Standing| {
        let holders = room.draft(&present, &standing.lineup);
        for (seat, holder) in standing.lineup.seats.iter_mut().zip(holders) {
            seat.player = if holder.is_some() { Player::Human } else { Player::NORMAL };
            seat.name = holder.map(|member| room.name_of(member).to_owned());
            locked(&dealt).extend(holder.map(|member| (member, seat.id.clone(), seat.full_title(game.level()))));
        }
    };
    let created = shared.hall.create(terms, seat_them).await?;
    let hands = locked(&hands);
    shared.rooms.change(&code, |open| {
        open.room.deal(|member| {
            let hand = hands.iter().find(|(holder, ..)| *holder == member);
            let token = hand.and_then(|(_, seat, _)| created.seats.get(seat));
            let fragment = Invitation::fragment(&created.id, token);
            Dealt { command: hand.map(|(.., title)| title.clone()), fragment }
        });
        open.tell(None);
        Ok(())
    })?;
    // The seats are their holders' now, and no business of the presenter's.
    Ok(Created { seats: Default::default(), ..created })
}
