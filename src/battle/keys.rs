//! The keys that a level may set on a unit or in its house rules, described once as data.

use serde::Deserialize;
use serde_json::Value;

use super::Pool;
use crate::table::Length;

/// Values by their public names, as levels, reports and records hold them.
pub type Keys = serde_json::Map<String, Value>;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Key {
    pub name: String,
    pub takes: Kind,
    #[serde(default)]
    pub required: bool,
    /// Absent where the key is required, or where the book works it out from the others.
    pub default: Option<Value>,
    pub help: String,
    /// The longest that a list may be.
    pub most: Option<usize>,
    /// It is worth a control on the Drill ground.
    #[serde(default)]
    pub drilled: bool,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    Flag,
    Whole([i64; 2]),
    Length([Length; 2]),
    /// To a thousandth, as a length is, but of nothing that is measured.
    Number([Length; 2]),
    /// A [`Pool`].
    Dice,
    OneOf(Vec<String>),
    ListOf(Vec<String>),
}

impl Key {
    /// `value` in its one canonical spelling, or what is wrong with it.
    pub fn accept(&self, value: &Value) -> Result<Value, String> {
        const MAX_ITEMS: usize = 20;
        let pick =
            |word, words: &[String]| choose(&self.name, word, words.iter().map(|w| (w.as_str(), Value::from(&**w))));
        let number = value.as_f64();
        let (accepted, wanted) = match &self.takes {
            Kind::Flag => (flag(value).map(Value::from), "true or false".to_owned()),
            Kind::Whole([least, most]) => {
                let whole = number.filter(|n| n.fract() == 0.0).map(|n| n as i64);
                let accepted = whole.filter(|n| (least..=most).contains(&n)).map(Value::from);
                (accepted, format!("a whole number from {least} to {most}"))
            }
            Kind::Length([least, most]) | Kind::Number([least, most]) => {
                let noun = if matches!(self.takes, Kind::Length(_)) { "length" } else { "number" };
                let length = number.map(Length::from_units).filter(|length| (least..=most).contains(&length));
                (length.map(|length| serde_json::json!(length)), format!("a {noun} from {least} to {most}"))
            }
            Kind::Dice => match value.as_str().map_or(value.to_string(), str::to_owned).parse::<Pool>() {
                Ok(pool) => return Ok(pool.to_string().into()),
                Err(wanted) => (None, wanted),
            },
            Kind::OneOf(words) => match value.as_str() {
                Some(word) => return pick(word, words),
                None => (None, format!("one of {} in quotes", words.join(", "))),
            },
            Kind::ListOf(words) => {
                let most = self.most.unwrap_or(MAX_ITEMS);
                let items = value.as_array().filter(|items| items.len() <= most);
                match items.and_then(|items| items.iter().map(Value::as_str).collect::<Option<Vec<_>>>()) {
                    Some(items) => return items.into_iter().map(|word| pick(word, words)).collect(),
                    None => (None, format!("a list of up to {most} such as {words:?}")),
                }
            }
        };
        accepted.ok_or_else(|| format!("{} must be {wanted}, not {value}", self.name))
    }
}

/// Adds each of a struct's fields as a key.
pub fn add_keys(keys: &mut Keys, part: &impl serde::Serialize) {
    if let Value::Object(fields) = serde_json::json!(part) {
        keys.extend(fields);
    }
}

/// Each of a struct's fields as a key.
pub fn keys_of(part: &impl serde::Serialize) -> Keys {
    let mut keys = Keys::new();
    add_keys(&mut keys, part);
    keys
}

/// True or false, in quotes or not.
pub fn flag(value: &Value) -> Option<bool> {
    value.as_bool().or_else(|| value.as_str()?.to_lowercase().parse().ok())
}

/// The choice that `word` names. An exact match wins, then one in any letter case.
pub fn choose<T>(what: &str, word: &str, choices: impl IntoIterator<Item = (impl ToString, T)>) -> Result<T, String> {
    let mut choices: Vec<_> = choices.into_iter().map(|(name, choice)| (name.to_string(), choice)).collect();
    let folded = word.trim().to_lowercase();
    let exact = choices.iter().position(|(name, _)| *name == word);
    match exact.or_else(|| choices.iter().position(|(name, _)| name.to_lowercase() == folded)) {
        Some(index) => Ok(choices.swap_remove(index).1),
        None => Err(unknown(what, word, choices.iter().map(|(name, _)| name))),
    }
}

/// Says that `word` is not known, and what would be right.
pub fn unknown(what: &str, word: impl ToString, known: impl IntoIterator<Item = impl ToString>) -> String {
    const ALIKE: f64 = 0.6;
    let known: Vec<_> = known.into_iter().map(|name| name.to_string()).collect();
    let shown: String = word.to_string().chars().take(80).collect();
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(&name.to_lowercase(), &shown.to_lowercase());
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(name) if likeness(name) >= ALIKE => format!("unknown {what} {shown:?}; did you mean {name:?}?"),
        Some(_) => format!("unknown {what} {shown:?}; the choices are {}", known.join(", ")),
        None => format!("unknown {what} {shown:?}; there are none to choose from"),
    }
}
