//! The real server, on the loopback address, and the callers that try it.

mod campaigns;
mod http;
mod limits;
pub mod live;
mod storage;

use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};
use serried::battle::Game;
use serried::books::SHELF;
use serried::online::protocol::{self, Call, Created, Pass, Reply, Welcome};
use serried::server::{Limits, Options, Server};
use tempfile::TempDir;
use tokio_tungstenite::tungstenite::{self, Message, WebSocket};

/// Only for a test that has gone wrong, to stop it hanging.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Running {
    pub api: Api,
    // It stops before its folder goes.
    server: Option<Server>,
    /// It is held through a restart, or another test might take the port.
    listener: TcpListener,
    pub folder: TempDir,
}

impl Running {
    pub fn start() -> Self {
        Self::limited(Limits::default())
    }

    pub fn limited(limits: Limits) -> Self {
        Self::in_folder(TempDir::new().unwrap(), limits)
    }

    /// A page in `site`, within the folder, is the web build.
    pub fn in_folder(folder: TempDir, limits: Limits) -> Self {
        let listener = free_port();
        let server = serve(folder.path(), &listener, limits).unwrap();
        Self { api: Api::at(server.address), server: Some(server), listener, folder }
    }

    pub fn stop(&mut self) {
        self.server = None;
    }

    pub fn restart(&mut self, limits: Limits) {
        self.stop();
        self.server = Some(serve(self.folder.path(), &self.listener, limits).unwrap());
    }
}

impl std::ops::Deref for Running {
    type Target = Api;
    fn deref(&self) -> &Api {
        &self.api
    }
}

fn free_port() -> TcpListener {
    TcpListener::bind("127.0.0.1:0").unwrap()
}

fn serve(folder: &Path, listener: &TcpListener, limits: Limits) -> Result<Server, String> {
    let site = Some(folder.join("site")).filter(|site| site.exists());
    Server::start(SHELF, listener.try_clone().unwrap(), Options { data: folder.to_owned(), site, limits })
}

#[derive(Clone)]
pub struct Api {
    pub address: SocketAddr,
    /// As a proxy would name the caller.
    pub caller: Option<&'static str>,
}

pub type Answer = (u16, Value);

impl Api {
    pub fn at(address: SocketAddr) -> Self {
        Self { address, caller: None }
    }

    /// With a body it is a POST. None if the server does not answer.
    pub fn try_text(&self, path: &str, token: &str, body: Option<&str>) -> Option<(u16, String)> {
        let config = ureq::Agent::config_builder().http_status_as_error(false).proxy(None);
        let agent = config.timeout_global(Some(PATIENCE)).build().new_agent();
        let request = ureq::http::Request::builder()
            .method(if body.is_some() { "POST" } else { "GET" })
            .uri(format!("http://{}{path}", self.address))
            .header("authorization", format!("Bearer {token}"))
            .header("x-forwarded-for", self.caller.unwrap_or_default());
        let mut response = agent.run(request.body(body.unwrap_or_default()).unwrap()).ok()?;
        Some((response.status().as_u16(), response.body_mut().read_to_string().ok()?))
    }

    pub fn try_post(&self, path: &str, token: &str, body: &Value) -> Option<Answer> {
        let (status, text) = self.try_text(path, token, Some(&body.to_string()))?;
        Some((status, serde_json::from_str(&text).unwrap()))
    }

    pub fn post(&self, path: &str, token: &str, body: Value) -> Answer {
        self.try_post(path, token, &body).unwrap()
    }

    pub fn get(&self, path: &str, token: &str) -> Answer {
        let (status, text) = self.try_text(path, token, None).unwrap();
        (status, serde_json::from_str(&text).unwrap())
    }

    #[track_caller]
    pub fn create(&self, terms: Value) -> Created {
        let (status, created) = self.post("/api/battles", "", terms);
        assert_eq!(status, 201, "{created}");
        serde_json::from_value(created).unwrap()
    }

    pub fn report(&self, battle: &Created) -> Value {
        self.get(&format!("/api/battles/{}", battle.id), "").1
    }

    pub fn try_game(&self, id: &str) -> Option<Game> {
        let (_, text) = self.try_text(&format!("/api/battles/{id}/record"), "", None)?;
        Some(SHELF.record("record", &text).unwrap().game)
    }

    pub fn order(&self, battle: &Created, token: &str, step: usize, order: impl serde::Serialize) -> Answer {
        self.post(&format!("/api/battles/{}/orders", battle.id), token, json!({"step": step, "order": order}))
    }

    pub fn request(&self, battle: &Created, token: &str, step: usize, request: Value) -> Answer {
        self.post(&format!("/api/battles/{}/requests", battle.id), token, json!({"step": step, "request": request}))
    }

    pub fn dial_as(&self, version: &str) -> Line {
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        let address = format!("ws://{}/api/live/{version}", self.address).parse().unwrap();
        let request = tungstenite::ClientRequestBuilder::new(address);
        let request = request.with_header("x-forwarded-for", self.caller.unwrap_or_default());
        Line(tungstenite::client(request, stream).unwrap().0)
    }

    pub fn call(&self, call: Call) -> Line {
        let mut line = self.dial_as(&protocol::version());
        line.send(call);
        line
    }

    pub fn join(&self, battle: &Created, tokens: &[&str]) -> (Line, Welcome) {
        let mut line = self.call(Call::Join { pass: pass(battle, tokens), since: None });
        let Reply::Welcome(welcome) = line.next() else { panic!("no welcome") };
        (line, welcome)
    }
}

pub fn pass(battle: &Created, tokens: &[&str]) -> Pass {
    Pass { battle: battle.id.clone(), tokens: tokens.iter().map(|&token| token.to_owned()).collect() }
}

pub struct Line(WebSocket<TcpStream>);

impl Line {
    pub fn send(&mut self, call: Call) {
        self.0.send(Message::text(json!(call).to_string())).unwrap();
    }

    /// None once it has closed.
    pub fn try_next(&mut self) -> Option<Reply> {
        loop {
            if let Message::Text(text) = self.0.read().ok()? {
                return Some(serde_json::from_str(&text).unwrap());
            }
        }
    }

    pub fn next(&mut self) -> Reply {
        self.try_next().unwrap()
    }

    /// Passes over replies until one gives something.
    pub fn until<T>(&mut self, mut wanted: impl FnMut(Reply) -> Option<T>) -> T {
        let mut beats = 0;
        loop {
            let reply = self.next();
            beats += u32::from(matches!(reply, Reply::Beat(_)));
            assert!(beats < 8, "it never came");
            if let Some(found) = wanted(reply) {
                return found;
            }
        }
    }

    pub fn fault(&mut self) -> serried::online::Fault {
        self.until(|reply| if let Reply::Failed(fault) | Reply::NotTaken(fault) = reply { Some(fault) } else { None })
    }
}
