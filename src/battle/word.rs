//! A name held in place, so that it is as cheap as a number to copy and compare, and reading one keeps no memory.
//!
//! A name too long to fit is abridged to its first letters and a digest. It is still equal only to itself, and it is
//! spelt in full for as long as something holds its [`Spelling`].

use std::borrow::Cow;
use std::collections::{HashMap, VecDeque};
use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher, RandomState};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError, Weak};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

const ROOM: usize = 24;
/// An abridged word is its head, the mark, the digest, and the number of a unit that has split off, such as `-2`.
const HEAD: usize = 5;
const MARK: char = '\u{1}';
const DIGEST: usize = 12;
const NUMBER: usize = 6;
/// So many of the latest long names that no level has are remembered, to be quoted in a complaint.
const STRAYS: usize = 32;

static DIGESTS: LazyLock<RandomState> = LazyLock::new(RandomState::new);
static DICTIONARY: LazyLock<Mutex<Dictionary>> = LazyLock::new(Mutex::default);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Word([u64; ROOM / 8]);

/// One round of the hasher rather than four, since every look at a unit begins with this.
impl Hash for Word {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let [first, second, third] = self.0;
        hasher.write_u64(first ^ second.rotate_left(21) ^ third.rotate_left(42));
    }
}

impl Word {
    /// For a constant, which does not compile if it is too long.
    pub const fn new(text: &str) -> Self {
        let mut bytes = [0; ROOM];
        bytes.split_at_mut(text.len()).0.copy_from_slice(text.as_bytes());
        let eights = bytes.as_chunks().0;
        Self([u64::from_ne_bytes(eights[0]), u64::from_ne_bytes(eights[1]), u64::from_ne_bytes(eights[2])])
    }

    /// The text that is held in place, which for a constant is all of it.
    pub fn as_str(&self) -> &str {
        str::from_utf8(bytemuck::bytes_of(&self.0)).unwrap_or_default().trim_end_matches('\0')
    }

    pub fn spelt(&self) -> Cow<'_, str> {
        let Some((head, rest)) = self.as_str().split_once(MARK) else { return self.as_str().into() };
        let (digest, number) = rest.split_at(DIGEST);
        match dictionary().look_up(digest) {
            Some(stem) => format!("{stem}{number}").into(),
            None => format!("{head}…{number}").into(),
        }
    }
}

impl From<&str> for Word {
    fn from(text: &str) -> Self {
        if fits(text, ROOM) {
            return Self::new(text);
        }
        let (stem, number) = parted(text);
        dictionary().note(stem);
        let head = stem[..stem.floor_char_boundary(HEAD)].replace(RESERVED, "");
        Self::new(&format!("{head}{MARK}{}{number}", digest(stem)))
    }
}

const RESERVED: [char; 2] = ['\0', MARK];

fn fits(text: &str, room: usize) -> bool {
    text.len() <= room && !text.contains(RESERVED)
}

/// `pikes-2` is `pikes` and `-2`.
fn parted(text: &str) -> (&str, &str) {
    match text.rsplit_once('-') {
        Some((stem, number)) if number.len() < NUMBER && number.parse::<u16>().is_ok() => text.split_at(stem.len()),
        _ => (text, ""),
    }
}

fn digest(stem: &str) -> String {
    format!("{:0DIGEST$x}", DIGESTS.hash_one(stem) >> (64 - 4 * DIGEST))
}

/// Keeps the full text of a name, and of any that is made by numbering it.
#[derive(Clone, Debug)]
pub struct Spelling {
    _stems: Vec<Arc<str>>,
}

impl Spelling {
    pub fn of(text: &str) -> Self {
        if fits(text, ROOM - NUMBER) {
            return Self { _stems: Vec::new() };
        }
        let mut dictionary = dictionary();
        Self { _stems: vec![dictionary.enter(text), dictionary.enter(parted(text).0)] }
    }
}

#[derive(Default)]
struct Dictionary {
    by_digest: HashMap<String, Weak<str>>,
    strays: VecDeque<Arc<str>>,
}

fn dictionary() -> MutexGuard<'static, Dictionary> {
    DICTIONARY.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Dictionary {
    fn look_up(&self, digest: &str) -> Option<Arc<str>> {
        self.by_digest.get(digest)?.upgrade()
    }

    fn enter(&mut self, stem: &str) -> Arc<str> {
        let digest = digest(stem);
        if let Some(known) = self.look_up(&digest) {
            return known;
        }
        self.by_digest.retain(|_, text| text.strong_count() > 0);
        let text = Arc::from(stem);
        self.by_digest.insert(digest, Arc::downgrade(&text));
        text
    }

    fn note(&mut self, stem: &str) {
        if self.look_up(&digest(stem)).is_none() {
            let stray = self.enter(stem);
            self.strays.push_front(stray);
            self.strays.truncate(STRAYS);
        }
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.spelt())
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(&self.spelt(), f)
    }
}

impl Serialize for Word {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.spelt())
    }
}

impl<'de> Deserialize<'de> for Word {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|text| Self::from(text.as_str()))
    }
}

/// Declares a type for one kind of name, which reads as its text in every file.
#[macro_export]
macro_rules! word {
    ($(#[$attribute:meta])* const $name:ident) => {
        $crate::word!($(#[$attribute])* $name);

        impl $name {
            pub const fn new(text: &str) -> Self {
                Self($crate::battle::Word::new(text))
            }

            pub fn as_str(&self) -> &str {
                self.0.as_str()
            }
        }
    };
    ($(#[$attribute:meta])* $name:ident) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub $crate::battle::Word);

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self(text.into())
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                std::fmt::Display::fmt(&self.0, f)
            }
        }
    };
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn any_name_reads_as_itself_and_equals_no_other(name in "(?s).{0,30}(-[0-9]{1,6})?", other in "(?s).{0,30}") {
            let _spelling = Spelling::of(&name);
            let word = Word::from(name.as_str());
            prop_assert_eq!(word.spelt(), name.as_str());
            prop_assert_eq!(word == Word::from(other.as_str()), name == other);
            let squad = format!("{name}-65535");
            prop_assert_eq!(Word::from(squad.as_str()).to_string(), squad);
        }
    }

    #[test]
    fn a_long_name_is_forgotten_once_nothing_keeps_it() {
        let name = "the-king's-lifeguard-of-foot";
        let spelling = Spelling::of(name);
        let word = Word::from(name);
        let read_many = || {
            (0..2000).map(|count| Word::from(format!("{count} of a very long name that no level has").as_str())).count()
        };
        read_many();
        assert_eq!(word.spelt(), name);
        assert!(dictionary().by_digest.len() < 100);
        drop(spelling);
        assert_eq!(word.spelt(), "the-k…");
    }
}
