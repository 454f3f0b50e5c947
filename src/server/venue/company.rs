//! The people at a battle: coming and going, names and talk.

use serde_json::value::RawValue;

use super::{Venue, damaged};
use crate::online::protocol::{Company, Remark, Reply, Welcome};
use crate::online::{Asker, Fault, FaultKind, LONGEST_NAME, LONGEST_REMARK, one_line};
use crate::server::audience::{Listener, Outlet};
use crate::server::now;
use crate::table::Point;

/// Someone who has missed more entries is sent the battle whole, which needs no rule to be run.
const MOST_REPLAYED: usize = 200;

impl Venue {
    pub fn join(&mut self, listener: Listener, since: Option<usize>) -> Result<(), Fault> {
        if self.audience.0.len() >= self.fittings.limits.connections_a_battle && self.is_a_watcher(&listener) {
            return Err(FaultKind::TooOften.because("This battle has as many watching as it can take."));
        }
        let database = self.fittings.database.clone();
        let step = self.bout.step();
        let (record, missed) = match since.filter(|&since| since <= step && step - since <= MOST_REPLAYED) {
            Some(since) => (None, database.entries(&self.id, since)?),
            None => (Some(self.record()?), Vec::new()),
        };
        let missed = missed.into_iter().map(RawValue::from_string).collect::<Result<_, _>>().map_err(damaged)?;
        let chat = database.remarks(&self.id)?.iter().filter_map(|json| serde_json::from_str(json).ok()).collect();
        let (outlet, offered) = (listener.outlet.clone(), listener.tokens.clone());
        self.audience.0.push(listener);
        let company = self.company(&offered, self.audience.roll_call(&self.tokens));
        outlet.send(&Reply::Welcome(Welcome { record, update: self.update(missed), company, chat }));
        self.introduce();
        Ok(())
    }

    fn is_a_watcher(&self, listener: &Listener) -> bool {
        self.tokens.asker(&listener.tokens, false).is_err()
    }

    pub fn leave(&mut self, outlet: &Outlet) {
        self.audience.0.retain(|listener| !listener.outlet.is(outlet));
        self.introduce();
    }

    /// Tells everyone who is there.
    pub(super) fn introduce(&self) {
        let roll_call = self.audience.roll_call(&self.tokens);
        for listener in &self.audience.0 {
            listener.outlet.send(&Reply::Company(self.company(&listener.tokens, roll_call.clone())));
        }
    }

    fn company(&self, offered: &[String], (present, watchers): (Vec<usize>, usize)) -> Company {
        let is_host = self.tokens.host_is_among(offered);
        let invitations = if is_host { self.invitations() } else { Default::default() };
        Company { seat: self.tokens.seat_among(offered), is_host, invitations, present, watchers }
    }

    pub fn name(&mut self, offered: &[String], name: &str) -> Result<(), Fault> {
        let Asker::Seat(place) = self.tokens.asker(offered, false)? else {
            return Err(FaultKind::Forbidden.because("Only a seat has a name."));
        };
        self.bout.name(place, one_line("A name", name, LONGEST_NAME)?, now());
        self.commit(None, None, None)?;
        self.introduce();
        Ok(())
    }

    fn remark(&self, offered: &[String], text: String) -> Result<Remark, Fault> {
        let only_players = |_| FaultKind::Forbidden.because("Only the players and the host may speak at the table.");
        Ok(match self.tokens.asker(offered, false).map_err(only_players)? {
            Asker::Seat(place) => {
                let seat = &self.bout.lineup().seats[place];
                Remark { name: seat.who().to_owned(), side: Some(seat.side), text }
            }
            Asker::Host => Remark { name: "The host".to_owned(), side: None, text },
        })
    }

    pub fn say(&self, offered: &[String], text: &str) -> Result<(), Fault> {
        self.announce(self.remark(offered, one_line("A message", text, LONGEST_REMARK)?)?)
    }

    pub(super) fn announce(&self, remark: Remark) -> Result<(), Fault> {
        self.fittings.database.add_remark(&self.id, &serde_json::json!(remark).to_string())?;
        self.audience.tell(&Reply::Said(remark));
        Ok(())
    }

    pub fn point(&self, offered: &[String], at: Point) -> Result<(), Fault> {
        self.audience.tell(&Reply::Pointed(self.remark(offered, String::new())?, at));
        Ok(())
    }
}
