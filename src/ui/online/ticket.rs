//! What this device keeps of a battle on a server: where it is, and the tokens that let it back in.

use serde::{Deserialize, Serialize};

use crate::battle::Keys;
use crate::files::backup::fingerprint;
use crate::online::protocol::{Created, Pass, Remark};
use crate::online::{Invitation, Site};
use crate::ui::storage::{Folder, Store};

const FORMAT: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub struct Ticket {
    format: u32,
    pub site: Site,
    #[serde(flatten)]
    pub pass: Pass,
    pub title: String,
    /// The holder's seat, or what else they are there for.
    pub part: String,
    /// The battle's [`Notes`](crate::ui::Notes), such as its standing marches.
    pub notes: Keys,
    pub last_read: Option<Remark>,
    /// Its server is the one inside this program.
    #[serde(default)]
    pub is_served_here: bool,
}

impl Ticket {
    pub fn new(site: Site, pass: Pass) -> Self {
        let (title, part, notes, last_read) = Default::default();
        Self { format: FORMAT, site, pass, title, part, notes, last_read, is_served_here: false }
    }

    /// The host's, who may have a seat too.
    pub fn of_host(site: Site, mut created: Created, own_seat: Option<&str>) -> Self {
        let seat = own_seat.and_then(|seat| created.seats.swap_remove(seat));
        Self::new(site, Pass { battle: created.id, tokens: [created.host].into_iter().chain(seat).collect() })
    }

    /// The stored one that a link means, or else a new one.
    pub fn of_link(store: &Store, Invitation { site, battle, tokens, ticket }: Invitation) -> Self {
        let is_meant = |stored: &Self| {
            let has_its_tokens = tokens.iter().all(|token| stored.pass.tokens.contains(token));
            has_its_tokens && ticket.as_ref().is_none_or(|mark| stored.mark() == *mark)
        };
        let found = Self::all(store).into_iter().find(|stored| stored.pass.battle == battle && is_meant(stored));
        // Tokens go only to the server that they came from, whatever a link says of the battle's id.
        let found = found.filter(|stored| stored.site == site);
        found.unwrap_or_else(|| Self::new(site, Pass { battle, tokens }))
    }

    /// Latest first. A backup may have left two of one.
    pub fn all(store: &Store) -> Vec<Self> {
        let read = |key: &str| serde_json::from_str::<Self>(&store.read(key).ok()??).ok();
        let mut tickets: Vec<Self> = Vec::new();
        for ticket in store.list(Folder::ONLINE).iter().filter_map(|entry| read(&entry.key)) {
            if tickets.iter().all(|known| known.key() != ticket.key()) {
                tickets.push(ticket);
            }
        }
        tickets
    }

    /// While this program is a server, its own battles are there, whatever address it had before.
    pub fn minding(self, own_server: Option<&Site>) -> Self {
        match own_server {
            Some(site) if self.is_served_here || self.site == *site => {
                Self { site: site.clone(), is_served_here: true, ..self }
            }
            _ => self,
        }
    }

    /// Tells it from another of the same battle, and gives nothing away.
    pub fn mark(&self) -> String {
        format!("{:06x}", fingerprint(self.pass.tokens.first().map_or("", String::as_str)) >> 40)
    }

    pub fn key(&self) -> String {
        Folder::ONLINE.key(&format!("{}-{}", self.pass.battle, self.mark()))
    }

    pub fn save(&self, store: &Store) -> Result<(), String> {
        store.save(&self.key(), &format!("{:#}\n", serde_json::json!(self)))
    }

    /// Every copy of it goes.
    pub fn forget(&self, store: &Store) -> Result<(), String> {
        let stem = format!("{}-{}", self.pass.battle, self.mark());
        let mut copies = store.list(Folder::ONLINE).into_iter().filter(|entry| entry.name.starts_with(&stem));
        copies.try_for_each(|entry| store.delete(&entry.key))
    }

    pub fn link<'a>(&self, tokens: impl IntoIterator<Item = &'a String>) -> String {
        format!("{}{}", self.site, Invitation::fragment(&self.pass.battle, tokens))
    }

    /// It gives another device all that this one may do.
    pub fn own_link(&self) -> String {
        self.link(&self.pass.tokens)
    }

    /// For a page's address, from which a reload finds it again.
    pub fn bookmark(&self) -> String {
        format!("{}&ticket={}", Invitation::fragment(&self.pass.battle, None), self.mark())
    }
}
