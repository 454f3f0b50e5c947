//! The printed half of a book: its rules in words, its keys and its numbers, all read from `assets/books`.

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::{Key, Keys, Kind, RuleId};

static TABLE: LazyLock<Rulebook> = LazyLock::new(|| Rulebook::bundled(include_str!("../../assets/books/table.toml")));

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Rulebook {
    pub id: String,
    pub title: String,
    /// Whose design this follows.
    pub credit: String,
    /// What follows a length: `″` or ` ft`.
    pub length_mark: String,
    /// How long a battle lasts when its level does not say.
    pub turns: u16,
    #[serde(rename = "rule")]
    pub rules: Vec<Rule>,
    #[serde(rename = "unit-key")]
    pub unit_keys: Vec<Key>,
    #[serde(rename = "house-rule")]
    house_rules: Vec<Key>,
    /// The columns of `types`.
    #[serde(rename = "type-key")]
    type_keys: Vec<Key>,
    types: IndexMap<String, Keys>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rule {
    pub id: RuleId,
    pub title: String,
    pub text: String,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    Source,
    Base,
    Ruling,
}

impl Origin {
    pub fn describe(self) -> &'static str {
        match self {
            Self::Source => "from the source",
            Self::Base => "from the base game",
            Self::Ruling => "our ruling",
        }
    }
}

impl Rulebook {
    #[expect(clippy::expect_used, reason = "the text is compiled in, and every test reads it")]
    pub fn bundled(text: &str) -> Self {
        let mut book: Self = toml::from_str(text).expect("a bundled rule book is well formed");
        // Every figure of every type is also a house rule, under a dotted name.
        for (name, figures) in &book.types {
            book.house_rules.extend(book.type_keys.iter().map(|key| Key {
                name: format!("types.{name}.{}", key.name),
                default: figures.get(&key.name).or(key.default.as_ref()).cloned(),
                ..key.clone()
            }));
        }
        book
    }

    /// The rules that all books share.
    pub fn table() -> &'static Self {
        &TABLE
    }

    pub fn house_rules(&self) -> &[Key] {
        &self.house_rules
    }

    /// Every house rule at the value that the book gives it.
    pub fn defaults(&self) -> Keys {
        self.house_rules.iter().filter_map(|key| Some((key.name.clone(), key.default.clone()?))).collect()
    }

    /// The names of the figures that each type has, and each type with those figures in words.
    pub fn type_table(&self) -> (Vec<&str>, Vec<(&str, Vec<String>)>) {
        let cell = |figures: &Keys, key: &Key| match (figures.get(&key.name).or(key.default.as_ref()), &key.takes) {
            (None, _) => String::new(),
            (Some(figure), Kind::Flag) => if *figure == true { "yes" } else { "no" }.to_owned(),
            (Some(figure), Kind::Length(_)) => format!("{figure}{}", self.length_mark),
            (Some(figure), _) => figure.as_i64().map_or(figure.to_string(), |bonus| format!("{bonus:+}")),
        };
        let rows = self
            .types
            .iter()
            .map(|(name, figures)| (name.as_str(), self.type_keys.iter().map(|key| cell(figures, key)).collect()));
        (self.type_keys.iter().map(|key| key.name.as_str()).collect(), rows.collect())
    }

    /// One of this book's rules, or of the table's.
    pub fn rule(&self, id: RuleId) -> Option<&Rule> {
        self.rules.iter().chain(&TABLE.rules).find(|rule| rule.id == id)
    }
}
