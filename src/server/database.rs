//! The one SQLite file. Whatever returns `Ok` here is on the disk.

use std::path::Path;
use std::sync::Mutex;

use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension, Params, Row, params};

use super::{locked, now};
use crate::online::{Fault, FaultKind, Seconds};

const FILE: &str = "serried.db";
const VERSION: u32 = 1;
/// "Serr".
const APPLICATION: u32 = 0x5365_7272;

const TABLES: &str = "
    CREATE TABLE battles (id TEXT PRIMARY KEY, start TEXT NOT NULL);
    CREATE TABLE standings (
        battle TEXT PRIMARY KEY REFERENCES battles ON DELETE CASCADE,
        standing TEXT NOT NULL, due INTEGER, touched INTEGER NOT NULL);
    CREATE INDEX standings_due ON standings (due) WHERE due IS NOT NULL;
    CREATE TABLE entries (
        battle TEXT REFERENCES battles ON DELETE CASCADE, number INTEGER,
        entry TEXT NOT NULL, request TEXT, PRIMARY KEY (battle, number));
    CREATE TABLE remarks (battle TEXT NOT NULL REFERENCES battles ON DELETE CASCADE, remark TEXT NOT NULL);
    CREATE INDEX remarks_battle ON remarks (battle);
    CREATE TABLE rooms (code TEXT PRIMARY KEY, room TEXT NOT NULL);
";

/// A file of this version may be without it.
const CAMPAIGNS: &str = "CREATE TABLE IF NOT EXISTS campaigns (battle TEXT PRIMARY KEY REFERENCES battles ON DELETE CASCADE, save TEXT NOT NULL)";

const REMARKS_KEPT: u32 = 100;

pub struct Database(Mutex<Connection>);

/// One change to a battle, which is stored whole or not at all.
pub struct Change<'a> {
    pub battle: &'a str,
    /// For a new battle, its record as it was before it began.
    pub start: Option<&'a str>,
    pub standing: String,
    /// When the server next has something to do for it.
    pub due: Option<Seconds>,
    pub entry: Option<StoredEntry<'a>>,
}

pub struct StoredEntry<'a> {
    pub number: usize,
    pub json: &'a str,
    /// Who asked for it, at what step and in what words.
    pub request: Option<&'a str>,
}

fn fault(error: rusqlite::Error) -> Fault {
    match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => FaultKind::NotStored.because("The server's disk is full. Nothing is lost."),
        _ => FaultKind::NotStored.because(format!("The server's database failed: {error}.")),
    }
}

impl Database {
    pub fn open(folder: &Path, most_bytes: u64) -> Result<Self, String> {
        let path = folder.join(FILE);
        let mut private = std::fs::DirBuilder::new();
        // It holds every token.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut private, 0o700);
        private.recursive(true).create(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
        let opened = Connection::open(&path).map_err(Into::into).and_then(|it| prepared(it, most_bytes));
        opened.map(|connection| Self(connection.into())).map_err(|cause| format!("{}: {cause}", path.display()))
    }

    pub fn back_up(folder: &Path, copy: &Path) -> Result<(), String> {
        let path = folder.join(FILE);
        let connection = Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_WRITE);
        let connection = connection.map_err(|error| format!("{}: {error}", path.display()))?;
        let copied = connection.execute("VACUUM INTO ?1", [copy.to_string_lossy()]);
        copied.map(drop).map_err(|error| format!("{}: {error}", copy.display()))
    }

    pub fn store(&self, change: &Change) -> Result<(), Fault> {
        let write = |connection: &mut Connection| {
            let &Change { battle, start, ref standing, due, ref entry } = change;
            let transaction = connection.transaction()?;
            if let Some(start) = start {
                transaction.execute("INSERT INTO battles VALUES (?1, ?2)", [battle, start])?;
            }
            if let Some(StoredEntry { number, json, request }) = *entry {
                let mut insert = transaction.prepare_cached("INSERT INTO entries VALUES (?1, ?2, ?3, ?4)")?;
                insert.execute(params![battle, number as i64, json, request])?;
            }
            let replace = "INSERT INTO standings VALUES (?1, ?2, ?3, ?4)
                ON CONFLICT DO UPDATE SET standing = ?2, due = ?3, touched = ?4";
            transaction.prepare_cached(replace)?.execute(params![battle, standing, due, now()])?;
            transaction.commit()
        };
        write(&mut locked(&self.0)).map_err(fault)
    }

    pub fn start(&self, battle: &str) -> Result<Option<String>, Fault> {
        self.one("SELECT start FROM battles WHERE id = ?1", [battle])
    }

    pub fn standing(&self, battle: &str) -> Result<Option<String>, Fault> {
        self.one("SELECT standing FROM standings WHERE battle = ?1", [battle])
    }

    pub fn entries(&self, battle: &str, from: usize) -> Result<Vec<String>, Fault> {
        let query = "SELECT entry FROM entries WHERE battle = ?1 AND number >= ?2 ORDER BY number";
        self.all(query, params![battle, from as i64], |row| row.get(0))
    }

    /// The number of the entry that a request has made already, if it has.
    pub fn entry_made_by(&self, battle: &str, from: usize, request: &str) -> Result<Option<usize>, Fault> {
        let query = "SELECT number FROM entries WHERE battle = ?1 AND number >= ?2 AND request = ?3";
        let number: Option<u32> = self.one(query, params![battle, from as i64, request])?;
        Ok(number.map(|number| number as usize))
    }

    pub fn count_battles(&self) -> Result<usize, Fault> {
        Ok(self.one::<u32>("SELECT count(*) FROM battles", [])?.unwrap_or(0) as usize)
    }

    pub fn due(&self, by: Seconds) -> Result<Vec<String>, Fault> {
        self.all("SELECT battle FROM standings WHERE due <= ?1", [by], |row| row.get(0))
    }

    pub fn forget_battles(&self, untouched_since: Seconds) -> Result<(), Fault> {
        let delete = "DELETE FROM battles WHERE id IN (SELECT battle FROM standings WHERE touched < ?1)";
        self.execute(delete, [untouched_since])
    }

    pub fn add_remark(&self, battle: &str, remark: &str) -> Result<(), Fault> {
        let trim = "DELETE FROM remarks WHERE rowid IN
            (SELECT rowid FROM remarks WHERE battle = ?1 ORDER BY rowid DESC LIMIT -1 OFFSET ?2)";
        self.execute(trim, params![battle, REMARKS_KEPT - 1])?;
        self.execute("INSERT INTO remarks VALUES (?1, ?2)", [battle, remark])
    }

    pub fn remarks(&self, battle: &str) -> Result<Vec<String>, Fault> {
        self.all("SELECT remark FROM remarks WHERE battle = ?1 ORDER BY rowid", [battle], |row| row.get(0))
    }

    pub fn campaign(&self, battle: &str) -> Result<Option<String>, Fault> {
        self.one("SELECT save FROM campaigns WHERE battle = ?1", [battle])
    }

    pub fn store_campaign(&self, battle: &str, save: &str) -> Result<(), Fault> {
        self.execute("INSERT OR REPLACE INTO campaigns VALUES (?1, ?2)", [battle, save])
    }

    pub fn rooms(&self) -> Result<Vec<(String, String)>, Fault> {
        self.all("SELECT code, room FROM rooms", [], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    /// With no text, it is deleted.
    pub fn store_room(&self, code: &str, room: Option<&str>) -> Result<(), Fault> {
        match room {
            Some(room) => self.execute("INSERT OR REPLACE INTO rooms VALUES (?1, ?2)", [code, room]),
            None => self.execute("DELETE FROM rooms WHERE code = ?1", [code]),
        }
    }

    fn execute(&self, statement: &str, values: impl Params) -> Result<(), Fault> {
        locked(&self.0).execute(statement, values).map(drop).map_err(fault)
    }

    fn one<T: rusqlite::types::FromSql>(&self, query: &str, values: impl Params) -> Result<Option<T>, Fault> {
        let connection = locked(&self.0);
        let mut statement = connection.prepare_cached(query).map_err(fault)?;
        statement.query_row(values, |row| row.get(0)).optional().map_err(fault)
    }

    fn all<T>(&self, query: &str, values: impl Params, read: fn(&Row) -> rusqlite::Result<T>) -> Result<Vec<T>, Fault> {
        let connection = locked(&self.0);
        let mut statement = connection.prepare_cached(query).map_err(fault)?;
        statement.query_map(values, read).and_then(Iterator::collect).map_err(fault)
    }
}

/// A file that is not ours, or is of a later version, is left untouched.
fn prepared(connection: Connection, most_bytes: u64) -> Result<Connection, Box<dyn std::error::Error>> {
    let pragma = |name| connection.pragma_query_value(None, name, |row| row.get::<_, u32>(0));
    let is_new = pragma("schema_version")? == 0;
    if !is_new && pragma("application_id")? != APPLICATION {
        return Err("this is not a database of Serried's".into());
    }
    let version = pragma("user_version")?;
    if !is_new && version != VERSION {
        return Err(format!("this version of Serried reads database format {VERSION}, not {version}").into());
    }
    if is_new {
        let marks = format!("PRAGMA application_id = {APPLICATION}; PRAGMA user_version = {VERSION};");
        connection.execute_batch(&format!("BEGIN; {TABLES} {marks} COMMIT;"))?;
    }
    connection.execute(CAMPAIGNS, [])?;
    connection.pragma_update(None, "journal_mode", "wal")?;
    connection.pragma_update(None, "synchronous", "full")?;
    connection.pragma_update(None, "foreign_keys", true)?;
    let most_pages = most_bytes.div_ceil(pragma("page_size")?.into());
    connection.pragma_update(None, "max_page_count", most_pages.cast_signed())?;
    Ok(connection)
}
