//! The server that a desktop starts inside itself.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Mutex;

use super::Serving;
use crate::files::Shelf;
use crate::online::Site;
use crate::server::{self, Limits, Options, PORT, Server};

#[derive(Default)]
pub struct OwnServer {
    /// Where it listens and keeps its battles, if not where a desktop usually does.
    place: Option<(SocketAddr, PathBuf)>,
    running: Mutex<Option<(Server, Site)>>,
}

impl OwnServer {
    pub fn at(address: SocketAddr, data: PathBuf) -> Self {
        Self { place: Some((address, data)), running: Mutex::default() }
    }
}

/// The usual port keeps yesterday's links good, but any will do if that is taken.
fn usual_listener() -> std::io::Result<TcpListener> {
    match std::env::var("SERRIED_LISTEN") {
        Ok(address) => TcpListener::bind(address),
        Err(_) => TcpListener::bind([PORT, 0].map(|port| SocketAddr::from((Ipv4Addr::UNSPECIFIED, port))).as_slice()),
    }
}

impl Serving for OwnServer {
    fn start(&self, shelf: Shelf) -> Result<Site, String> {
        if let Some(site) = self.site() {
            return Ok(site);
        }
        let (listener, data) = match self.place.clone() {
            Some((address, data)) => (TcpListener::bind(address), data),
            None => (usual_listener(), server::usual_data()?),
        };
        let failed = |error: std::io::Error| format!("The server could not start: {error}.");
        let listener = listener.map_err(failed)?;
        let mut address = listener.local_addr().map_err(failed)?;
        if address.ip().is_unspecified() {
            address.set_ip(server::local_network_address().ok_or("This computer is on no network.")?.into());
        }
        let site = Site::read(&address.to_string()).ok_or("The server has no address.")?;
        let server =
            Server::start(shelf, listener, Options { data, site: server::usual_site(), limits: Limits::default() })?;
        *self.running.lock().map_err(|error| error.to_string())? = Some((server, site.clone()));
        Ok(site)
    }

    fn site(&self) -> Option<Site> {
        self.running.lock().ok()?.as_ref().map(|(_, site)| site.clone())
    }

    fn stop(&self) {
        if let Ok(mut running) = self.running.lock() {
            *running = None;
        }
    }
}
