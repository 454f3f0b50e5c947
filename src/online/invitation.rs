//! A server's address as people type it, and the links that lead to its battles.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::protocol;

const MARK: &str = "#online=";

/// Where a server is, such as `https://example.org/serried/`. It always ends in a slash.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Site(String);

impl Site {
    /// With no scheme, one with a port is taken to be on a local network, where there is no https.
    pub fn read(typed: &str) -> Option<Self> {
        let address = typed.trim().split(['#', '?']).next()?;
        let (scheme, rest) = address.split_once("://").unwrap_or(("", address));
        let (host, path) = rest.split_once('/').unwrap_or((rest, ""));
        let scheme = match scheme.to_lowercase().as_str() {
            "" if host.contains(':') => "http",
            "" | "https" => "https",
            "http" => "http",
            _ => return None,
        };
        let folders = path.split('/').filter(|part| !part.is_empty() && !part.ends_with(".html"));
        let path: String = folders.map(|folder| format!("{folder}/")).collect();
        let is_sound = !host.is_empty() && !rest.contains(char::is_whitespace);
        is_sound.then(|| Self(format!("{scheme}://{}/{path}", host.to_lowercase())))
    }

    pub fn channel(&self) -> String {
        format!("{}api/live/{}", self.0.replacen("http", "ws", 1), protocol::version())
    }

    pub fn room(&self, code: &str) -> String {
        format!("{}room/{code}", self.0)
    }

    /// Whether its links work only on the computer that it runs on.
    pub fn is_loopback(&self) -> bool {
        ["://127.", "://localhost", "://[::1]"].iter().any(|host| self.0.contains(host))
    }
}

impl fmt::Display for Site {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(&self.0)
    }
}

/// A link to a battle. Its tokens follow the `#`, which a browser never sends, so no proxy logs it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    pub site: Site,
    pub battle: String,
    /// A seat's, the host's or both. One who is to watch has none.
    pub tokens: Vec<String>,
    /// Which of this device's tickets it means. It is no secret, and of no use elsewhere.
    pub ticket: Option<String>,
}

impl Invitation {
    /// The link may have words round it, as in a message.
    pub fn read(text: &str) -> Option<Self> {
        let link = text.split_whitespace().find(|word| word.contains(MARK))?;
        let (site, fragment) = link.trim_start_matches(['<', '(', '"']).split_once(MARK)?;
        let word = |text: &str| {
            let word: String = text.chars().take_while(char::is_ascii_alphanumeric).collect();
            Some(word).filter(|word| !word.is_empty())
        };
        let values = |name| fragment.split(name).skip(1).filter_map(word);
        Some(Self {
            site: Site::read(site)?,
            battle: word(fragment)?,
            tokens: values("&key=").collect(),
            ticket: values("&ticket=").next(),
        })
    }

    /// What follows the site's address.
    pub fn fragment<'a>(battle: &str, tokens: impl IntoIterator<Item = &'a String>) -> String {
        let keys: String = tokens.into_iter().map(|token| format!("&key={token}")).collect();
        format!("{MARK}{battle}{keys}")
    }
}
