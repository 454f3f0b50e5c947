//! A TOML document with its positions kept, so that every complaint can point at its cause.

use std::cell::RefCell;

use serde_json::Value;
use strum::IntoEnumIterator;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Mistake;
use crate::battle::{Colour, choose, flag, unknown};
use crate::table::{Bearing, Length, Point};

/// The mistakes found so far. Reading goes on past each, so that one run reports them all.
#[derive(Default)]
pub struct Findings {
    mistakes: RefCell<Vec<Mistake>>,
    /// Where each table with an unknown key starts. A key that it then seems to lack is the same mistake.
    misspelt: RefCell<Vec<usize>>,
}

impl Findings {
    pub fn note(&self, mistake: Mistake) {
        let is_echo = mistake.cause.contains(NEEDS_THE_KEY) && self.misspelt.borrow().contains(&mistake.offset);
        if !is_echo {
            self.mistakes.borrow_mut().push(mistake);
        }
    }

    pub fn count(&self) -> usize {
        self.mistakes.borrow().len()
    }

    /// Puts words before each mistake from the `first` on.
    pub fn preface_from(&self, first: usize, words: &str) {
        for mistake in &mut self.mistakes.borrow_mut()[first..] {
            mistake.cause.insert_str(0, words);
        }
    }

    pub fn into_mistakes(self) -> Vec<Mistake> {
        self.mistakes.into_inner()
    }
}

const NEEDS_THE_KEY: &str = "needs the key";

/// A value, and the key that it was given to.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub key: &'a str,
    pub key_offset: usize,
    value: &'a Spanned<DeValue<'a>>,
    findings: &'a Findings,
}

/// A table, and what to call it.
#[derive(Clone, Copy)]
pub struct Section<'a> {
    pub name: &'a str,
    pub offset: usize,
    pub table: &'a DeTable<'a>,
    pub findings: &'a Findings,
}

impl<'a> Section<'a> {
    pub fn entries(self) -> impl Iterator<Item = Node<'a>> {
        let findings = self.findings;
        self.table.iter().map(move |(key, value)| Node {
            key: key.get_ref(),
            key_offset: key.span().start,
            value,
            findings,
        })
    }

    /// The values in this table and in every table within it, by dotted name.
    pub fn leaves(self) -> Vec<(String, Node<'a>)> {
        let leaves = |node: Node<'a>| match node.section() {
            Ok(inner) => {
                inner.leaves().into_iter().map(|(name, leaf)| (format!("{}.{name}", node.key), leaf)).collect()
            }
            Err(_) => vec![(node.key.to_owned(), node)],
        };
        self.entries().flat_map(leaves).collect()
    }

    /// Objects to any key but these.
    pub fn only(self, known: &[&str]) -> Self {
        for node in self.entries().filter(|node| !known.contains(&node.key)) {
            self.findings.note(node.not_known(unknown("key", node.key, known.iter().copied())));
            self.findings.misspelt.borrow_mut().push(self.offset);
        }
        self
    }

    /// What was read, or nothing, with the mistake noted.
    pub fn noted<T>(self, read: Result<T, Mistake>) -> Option<T> {
        read.map_err(|mistake| self.findings.note(mistake)).ok()
    }

    /// What `read` gives, unless it found any mistake on the way.
    pub fn flawless<T>(self, read: impl FnOnce(Self) -> Option<T>) -> Option<T> {
        let before = self.findings.count();
        read(self).filter(|_| self.findings.count() == before)
    }

    pub fn get(self, key: &str) -> Option<Node<'a>> {
        self.entries().find(|node| node.key == key)
    }

    pub fn need(self, key: &str) -> Result<Node<'a>, Mistake> {
        self.get(key).ok_or_else(|| self.mistake(format!("this {} {NEEDS_THE_KEY} {key:?}", self.name)))
    }

    /// Reads a key that must be there.
    pub fn required<T>(self, key: &str, read: impl FnOnce(Node<'a>) -> Result<T, Mistake>) -> Option<T> {
        self.noted(self.need(key).and_then(read))
    }

    /// Reads a key if it is there.
    pub fn optional<T>(self, key: &str, read: impl FnOnce(Node<'a>) -> Result<T, Mistake>) -> Option<T> {
        self.noted(read(self.get(key)?))
    }

    /// Reads each item of a list, if it is there.
    pub fn list<T>(self, key: &str, mut read: impl FnMut(Node<'a>) -> Result<T, Mistake>) -> Vec<T> {
        let items = self.optional(key, Node::items).unwrap_or_default();
        items.into_iter().filter_map(|item| self.noted(read(item))).collect()
    }

    /// The same, but one item may be written without the brackets.
    pub fn one_or_more<T>(self, key: &str, mut read: impl FnMut(Node<'a>) -> Result<T, Mistake>) -> Vec<T> {
        let items = self.get(key).map(|node| node.items().unwrap_or(vec![node])).unwrap_or_default();
        items.into_iter().filter_map(|item| self.noted(read(item))).collect()
    }

    /// The `[[key]]` tables, of which there may be none.
    pub fn sections(self, key: &str, limit: usize) -> Vec<Self> {
        let Some(node) = self.get(key) else { return Vec::new() };
        if let Ok(single) = node.section() {
            self.findings.note(node.mistake(format!("write [[{key}]], with double brackets")));
            return vec![single];
        }
        let sections = self.list(key, Node::section);
        if let Some(extra) = sections.get(limit) {
            extra.object(format!("the limit is {limit} of [[{key}]], and there are {}", sections.len()));
            return Vec::new();
        }
        sections
    }

    /// One key of each of the `[[list]]` tables, as it is written, whatever else is wrong with them.
    pub fn written(self, list: &str, key: &str) -> Vec<String> {
        let tables = self.get(list).and_then(|list| list.items().ok()).unwrap_or_default();
        let values = tables.into_iter().filter_map(|table| table.section().ok()?.get(key)?.text().ok());
        values.map(str::to_owned).collect()
    }

    pub fn mistake(self, cause: impl ToString) -> Mistake {
        Mistake::at(self.offset, cause)
    }

    pub fn object(self, cause: impl ToString) {
        self.findings.note(self.mistake(cause));
    }
}

impl<'a> Node<'a> {
    pub fn offset(self) -> usize {
        self.value.span().start
    }

    pub fn mistake(self, cause: impl ToString) -> Mistake {
        Mistake::at(self.offset(), cause)
    }

    pub fn object(self, cause: impl ToString) {
        self.findings.note(self.mistake(cause));
    }

    /// The mistake of a key that its table does not take. One that is added at the end of a file lands in the last table.
    pub fn not_known(self, cause: String) -> Mistake {
        let is_of_the_level = ["format", "title", "book", "turns", "briefing"].contains(&self.key);
        let misplaced = format!("{} belongs at the top of the file, above the first [table]", self.key);
        Mistake::at(self.key_offset, if is_of_the_level { misplaced } else { cause })
    }

    pub fn wanted(self, kind: &str) -> Mistake {
        let found = match self.json() {
            Value::Null | Value::Object(_) | Value::Array(_) => format!("this {}", self.value.get_ref().type_str()),
            scalar => scalar.to_string().chars().take(60).collect(),
        };
        self.mistake(format!("{} must be {kind}, not {found}", self.key))
    }

    pub fn json(self) -> Value {
        match self.value.get_ref() {
            DeValue::String(text) => text.as_ref().into(),
            DeValue::Boolean(flag) => (*flag).into(),
            DeValue::Integer(digits) => i64::from_str_radix(digits.as_str(), digits.radix()).ok().into(),
            DeValue::Float(digits) => digits.as_str().parse::<f64>().ok().into(),
            DeValue::Array(items) => items.iter().map(|value| Self { value, ..self }.json()).collect(),
            DeValue::Table(table) => {
                table.iter().map(|(key, value)| (key.get_ref().as_ref(), Self { value, ..self }.json())).collect()
            }
            DeValue::Datetime(_) => Value::Null,
        }
    }

    pub fn section(self) -> Result<Section<'a>, Mistake> {
        match self.value.get_ref() {
            DeValue::Table(table) => {
                Ok(Section { name: self.key, offset: self.offset(), table, findings: self.findings })
            }
            _ => Err(self.wanted("a table")),
        }
    }

    pub fn items(self) -> Result<Vec<Self>, Mistake> {
        let items = self.value.get_ref().as_array().ok_or_else(|| self.wanted("a list in square brackets"))?;
        Ok(items.iter().map(|value| Self { value, ..self }).collect())
    }

    pub fn text(self) -> Result<&'a str, Mistake> {
        self.value.get_ref().as_str().map(str::trim).ok_or_else(|| self.wanted("text in quotes"))
    }

    /// Text that is not blank.
    pub fn name(self) -> Result<&'a str, Mistake> {
        Some(self.text()?).filter(|text| !text.is_empty()).ok_or_else(|| self.mistake(format!("{} is empty", self.key)))
    }

    pub fn whole<T: TryFrom<i64>>(self, least: i64, most: i64) -> Result<T, Mistake> {
        let number = self.json().as_f64().filter(|n| n.fract() == 0.0).map(|n| n as i64);
        let within = number.filter(|n| (least..=most).contains(n)).and_then(|n| n.try_into().ok());
        within.ok_or_else(|| self.wanted(&format!("a whole number from {least} to the limit of {most}")))
    }

    pub fn flag(self) -> Result<bool, Mistake> {
        flag(&self.json()).ok_or_else(|| self.wanted("true or false"))
    }

    /// A length above zero.
    pub fn length(self, most: Length) -> Result<Length, Mistake> {
        let length =
            self.json().as_f64().map(Length::from_units).filter(|&length| length > Length::ZERO && length <= most);
        length.ok_or_else(|| self.wanted(&format!("a length above 0 and within the limit of {most}")))
    }

    pub fn bearing(self) -> Result<Bearing, Mistake> {
        serde_json::from_value(self.json()).map_err(|_| self.wanted("a compass bearing in whole degrees"))
    }

    pub fn point(self) -> Result<Point, Mistake> {
        serde_json::from_value(self.json())
            .map_err(|_| self.wanted(&format!("[x, y], two numbers up to {}", Length::LIMIT)))
    }

    pub fn colour(self) -> Result<Colour, Mistake> {
        self.text()?.parse().map_err(|cause| self.mistake(cause))
    }

    /// One of `choices`, in any letter case.
    pub fn choice<T>(self, choices: impl IntoIterator<Item = (impl ToString, T)>) -> Result<T, Mistake> {
        choose(self.key, self.text()?, choices).map_err(|cause| self.mistake(cause))
    }

    pub fn keyword<T: IntoEnumIterator + Into<&'static str> + Copy>(self) -> Result<T, Mistake> {
        self.choice(T::iter().map(|choice| (Into::<&str>::into(choice), choice)))
    }
}
