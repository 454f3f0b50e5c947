//! A line to a server, which dials again by itself whenever it drops or falls silent.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, Receiver};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use ewebsock::{WsEvent, WsMessage, WsSender};

use super::{Alarm, milliseconds};
use crate::online::Site;
use crate::online::protocol::{Call, HEARTBEAT, Reply};
use crate::ui::host::Host;

/// These are in milliseconds.
const LONGEST_SILENCE: i64 = 2500 * HEARTBEAT as i64;
const LONGEST_WAIT: i64 = 8000;
const PAUSES: [i64; 5] = [0, 500, 1000, 2000, 5000];

#[derive(SystemParam)]
pub struct Dialler<'w> {
    pub host: Host<'w>,
    pub alarm: ResMut<'w, Alarm>,
}

pub struct Wire {
    pub site: Site,
    line: Option<(WsSender, Receiver<WsEvent>)>,
    /// When to give the line up, or if there is none to dial.
    deadline: i64,
    is_expecting: bool,
    /// How many times running it has dropped.
    failures: usize,
    /// What the network said of this call, if it failed.
    error: String,
}

pub enum Signal {
    Opened,
    Reply(Box<Reply>),
    Dropped,
}

impl Wire {
    pub fn to(site: Site) -> Self {
        Self { site, line: None, deadline: 0, is_expecting: false, failures: 0, error: String::new() }
    }

    /// What to tell a player of a line that has dropped.
    pub fn trouble(&self) -> String {
        // Other errors say only that there was no answer, as a browser's always do.
        let cause = ["IO error: ", "HTTP error: "].into_iter().find_map(|kind| self.error.split_once(kind));
        let cause = cause.map(|(_, cause)| format!(" ({cause})")).unwrap_or_default();
        format!("No Serried server answers at {}{cause}", self.site)
    }

    /// The next thing that has happened. It is to be asked in every frame.
    pub fn poll(&mut self, dialler: &mut Dialler) -> Option<Signal> {
        let now = milliseconds();
        let is_at_ease = self.line.is_some() && !self.is_expecting;
        dialler.alarm.at_least(if is_at_ease { Alarm::Seldom } else { Alarm::EachSecond });
        let Some((_, events)) = &self.line else {
            return (now >= self.deadline && self.dial(&dialler.host).is_none()).then(|| self.hang_up());
        };
        let signal = loop {
            break match events.try_recv() {
                Ok(WsEvent::Opened) => Signal::Opened,
                Ok(WsEvent::Message(WsMessage::Text(text))) => match serde_json::from_str(&text) {
                    Ok(reply) => Signal::Reply(reply),
                    Err(_) => return Some(self.hang_up()),
                },
                Ok(WsEvent::Message(_)) => continue,
                Err(_) if now < self.deadline => return None,
                Ok(WsEvent::Error(error)) => {
                    self.error = error;
                    return Some(self.hang_up());
                }
                Ok(WsEvent::Closed) | Err(_) => return Some(self.hang_up()),
            };
        };
        if matches!(&signal, Signal::Reply(reply) if matches!(**reply, Reply::Beat(_) | Reply::Taken | Reply::Count(_)))
        {
            self.failures = 0;
        }
        self.is_expecting = false;
        self.deadline = now + LONGEST_SILENCE;
        Some(signal)
    }

    fn dial(&mut self, host: &Host) -> Option<()> {
        self.error.clear();
        let (report, events) = mpsc::channel();
        let postbox = host.postbox.clone();
        let on_event = move |event| {
            let is_wanted = report.send(event).is_ok();
            postbox.wake();
            if is_wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let address = Some(self.site.channel()).filter(|_| host.platform.may_call(&self.site))?;
        self.line = Some((ewebsock::ws_connect(address, default(), Box::new(on_event)).ok()?, events));
        self.expect_an_answer();
        Some(())
    }

    /// It will dial again after a pause.
    pub fn hang_up(&mut self) -> Signal {
        self.line = None;
        self.deadline = milliseconds() + PAUSES[self.failures.min(PAUSES.len() - 1)];
        self.failures += 1;
        Signal::Dropped
    }

    pub fn send(&mut self, call: &Call) {
        if let Some((sender, _)) = &mut self.line {
            sender.send(WsMessage::Text(serde_json::json!(call).to_string()));
        }
    }

    /// A line that has died unnoticed is then found out in seconds.
    pub fn expect_an_answer(&mut self) {
        self.is_expecting = true;
        self.deadline = milliseconds() + LONGEST_WAIT;
    }
}

/// One call and its reply, on a line of their own.
pub struct Errand {
    pub wire: Wire,
    call: Call,
}

impl Errand {
    pub fn new(site: Site, call: Call) -> Self {
        Self { wire: Wire::to(site), call }
    }

    /// The reply, or what to tell the player, once there is either.
    pub fn poll(&mut self, dialler: &mut Dialler) -> Option<Result<Reply, String>> {
        loop {
            match self.wire.poll(dialler)? {
                Signal::Opened => self.wire.send(&self.call),
                Signal::Dropped => return Some(Err(self.wire.trouble())),
                Signal::Reply(reply) => match *reply {
                    Reply::Beat(_) => {}
                    Reply::Farewell(words) => return Some(Err(words)),
                    Reply::Failed(fault) => return Some(Err(fault.message)),
                    reply => return Some(Ok(reply)),
                },
            }
        }
    }
}
