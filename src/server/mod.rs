//! The server: it keeps battles in SQLite, is their referee, and relays a room's votes.
//!
//! Sockets are served by async tasks, which never run a rule or touch the disk. That is done on threads that may
//! block, one at a time for each battle.

mod audience;
mod channel;
mod database;
mod gate;
mod hall;
mod limits;
mod listen;
mod places;
mod rooms;
mod routes;
mod site;
mod slot;
mod tokens;
mod venue;

use std::net::{SocketAddr, TcpListener};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

pub use limits::{Limits, Rate};
pub use listen::local_network_address;
pub use site::usual_site;

use self::database::Database;
use self::gate::Gate;
use self::hall::Hall;
use self::rooms::Rooms;
use crate::files::{Shelf, disk};
use crate::online::{Fault, FaultKind, Seconds};

pub const PORT: u16 = 4650;
/// Each battle's work waits its turn for one of these.
const WORKING_THREADS: usize = 32;

pub struct Options {
    /// The folder of the database.
    pub data: PathBuf,
    /// The web build.
    pub site: Option<PathBuf>,
    pub limits: Limits,
}

/// It stops when it is dropped.
pub struct Server {
    pub address: SocketAddr,
    runtime: tokio::runtime::Runtime,
    shared: Arc<Shared>,
}

/// What every request can reach.
struct Shared {
    hall: Arc<Hall>,
    rooms: Rooms,
    gate: Gate,
    has_site: bool,
}

/// Beside the saves.
pub fn usual_data() -> Result<PathBuf, String> {
    Ok(disk::home().ok_or("there is no home folder; set SERRIED_HOME")?.join("server"))
}

/// Copies the database whole, though a server be using it.
pub fn back_up(data: &Path, copy: &Path) -> Result<(), String> {
    Database::back_up(data, copy)
}

impl Server {
    pub fn start(shelf: Shelf, listener: TcpListener, options: Options) -> Result<Self, String> {
        let Options { data, site, limits } = options;
        let failed = |error: std::io::Error| format!("the server could not start: {error}");
        let database = Arc::new(Database::open(&data, limits.database_bytes)?);
        let rooms = Rooms::load(database.clone(), limits).map_err(|fault| fault.message)?;
        let hall = Hall::new(shelf, database, limits);
        let shared = Arc::new(Shared { hall, rooms, gate: Gate::new(limits), has_site: site.is_some() });
        // Many systems start a program with room for only a thousand connections.
        rlimit::increase_nofile_limit(2 * limits.connections as u64 + 100).map_err(failed)?;
        let mut builder = tokio::runtime::Builder::new_multi_thread();
        let runtime = builder.max_blocking_threads(WORKING_THREADS).enable_all().build().map_err(failed)?;
        let address = listener.local_addr().map_err(failed)?;
        listener.set_nonblocking(true).map_err(failed)?;
        let listener = runtime.block_on(async { tokio::net::TcpListener::from_std(listener) }).map_err(failed)?;
        let router = routes::router(shared.clone()).merge(site::router(site));
        runtime.spawn(listen::accept(listener, router, shared.clone()));
        runtime.spawn(keep_house(shared.clone()));
        Ok(Self { address, runtime, shared })
    }

    /// Returns when the program is interrupted.
    pub fn serve_until_interrupted(self) -> std::io::Result<()> {
        self.runtime.block_on(tokio::signal::ctrl_c())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        complain_of(self.shared.rooms.save());
    }
}

/// Does what nobody asks for: clocks, the computer's turns after a restart, and forgetting.
async fn keep_house(shared: Arc<Shared>) {
    for round in 0_u64.. {
        let shared = shared.clone();
        let chores = apart(move || {
            shared.hall.tidy();
            shared.hall.wake_those_due()?;
            shared.rooms.save()?;
            if round.is_multiple_of(600) {
                shared.gate.tidy();
                shared.rooms.forget_idle();
                shared.hall.forget_idle()?;
            }
            Ok(())
        });
        complain_of(chores.await);
        tokio::time::sleep(Duration::from_secs(1)).await;
    }
}

/// Does slow work away from the threads that answer requests. It is finished even if its caller hangs up.
async fn apart<T: Send + 'static>(work: impl FnOnce() -> Result<T, Fault> + Send + 'static) -> Result<T, Fault> {
    match tokio::task::spawn_blocking(work).await {
        Ok(outcome) => outcome,
        // The server is stopping, and this task with it.
        Err(error) if error.is_cancelled() => std::future::pending().await,
        Err(_) => Err(FaultKind::Broken.because("The server failed at that. Try again.")),
    }
}

/// Tells whoever runs the server of a fault of its own, but not again and again.
fn complain_of<T>(outcome: Result<T, Fault>) {
    static LAST: std::sync::Mutex<String> = std::sync::Mutex::new(String::new());
    let Some(fault) = outcome.err().filter(Fault::is_the_servers) else { return };
    if std::mem::replace(&mut *locked(&LAST), fault.message.clone()) != fault.message {
        use std::io::Write;
        _ = writeln!(std::io::stderr(), "{fault}");
    }
}

/// Nothing here is left half changed under a lock, so one whose holder panicked is still good.
fn locked<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

fn now() -> Seconds {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_secs().cast_signed())
}
