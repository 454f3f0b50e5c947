//! Those who are connected to one battle.

use std::sync::Arc;

use axum::extract::ws::Utf8Bytes;
use tokio::sync::{Notify, mpsc};

use super::limits::BACKLOG;
use super::tokens::Tokens;
use crate::online::protocol::Reply;

/// The way to one connection. Sending never waits, so a slow reader holds nobody up.
#[derive(Clone)]
pub struct Outlet {
    messages: mpsc::Sender<Utf8Bytes>,
    /// Told when the connection has missed something, and must end so as to catch up.
    pub overflow: Arc<Notify>,
}

pub fn written(reply: &Reply) -> Utf8Bytes {
    serde_json::to_string(reply).unwrap_or_default().into()
}

impl Outlet {
    pub fn new() -> (Self, mpsc::Receiver<Utf8Bytes>) {
        let (messages, receiver) = mpsc::channel(BACKLOG);
        (Self { messages, overflow: Arc::default() }, receiver)
    }

    pub fn send(&self, reply: &Reply) {
        self.send_written(written(reply));
    }

    fn send_written(&self, message: Utf8Bytes) {
        if self.messages.try_send(message).is_err() {
            self.overflow.notify_one();
        }
    }

    pub fn is(&self, other: &Self) -> bool {
        self.messages.same_channel(&other.messages)
    }

    pub fn is_open(&self) -> bool {
        !self.messages.is_closed()
    }
}

pub struct Listener {
    pub outlet: Outlet,
    /// They are checked at each use, since a seat may change hands.
    pub tokens: Vec<String>,
}

#[derive(Default)]
pub struct Audience(pub Vec<Listener>);

/// They would hear no more of the battle.
impl Drop for Audience {
    fn drop(&mut self) {
        for listener in &self.0 {
            listener.outlet.overflow.notify_one();
        }
    }
}

impl Audience {
    pub fn tell(&self, reply: &Reply) {
        let message = written(reply);
        for listener in &self.0 {
            listener.outlet.send_written(message.clone());
        }
    }

    /// The seats whose holders are there, and how many others are.
    pub fn roll_call(&self, tokens: &Tokens) -> (Vec<usize>, usize) {
        let mut present: Vec<_> = self.0.iter().filter_map(|listener| tokens.seat_among(&listener.tokens)).collect();
        let watchers = self.0.len() - present.len();
        present.sort_unstable();
        present.dedup();
        (present, watchers)
    }
}
