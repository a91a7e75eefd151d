//! RON, read a field at a time.
//!
//! Serde alone stops at the first fault and forgets where values stood. Here each value keeps its
//! place, so all faults can be shown at once, and a field that is absent leaves its target as it
//! was, which is how one pack lies over another.

use std::fmt::{self, Display};
use std::marker::PhantomData;
use std::ops::RangeInclusive;

use ron::value::RawValue;
use serde::de::{Deserialize, DeserializeOwned, Deserializer, MapAccess, Visitor};

use super::{Fault, Origin, Report, Text, near_miss};

/// One value, not yet parsed.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    text: &'a Text,
    ron: &'a str,
}

impl<'a> Node<'a> {
    pub fn root(text: &'a Text) -> Result<Self, Fault> {
        match text.body().find([char::REPLACEMENT_CHARACTER, '\0']) {
            Some(offset) => Err(text.origin_at(offset).error("this is not UTF-8 text", "save the file as UTF-8")),
            None if text.body().trim().is_empty() => {
                Err(text.whole().error("this file is empty", "put back a copy of it, or begin it again with `()`"))
            }
            None => Ok(Self { text, ron: text.body() }),
        }
    }

    /// The value as it was typed.
    pub fn source(self) -> &'a str {
        self.ron
    }

    pub fn origin(self) -> Origin {
        self.text.origin_of(self.ron)
    }

    /// `wanted` describes a right value, for the cure.
    pub fn parse<T: Deserialize<'a>>(self, wanted: impl Display) -> Result<T, Fault> {
        ron::from_str(self.ron).map_err(|error| {
            let stop = error.span.end;
            let line = self.ron.split('\n').nth(stop.line.saturating_sub(1)).unwrap_or(self.ron);
            let column = line.char_indices().nth(stop.col.saturating_sub(1)).map_or(line.len(), |(index, _)| index);
            let origin = if self.ron.contains('\n') { self.text.origin_of(&line[column..]) } else { self.origin() };
            match error.code {
                ron::Error::ExceededRecursionLimit => origin.error("brackets are nested too deeply", "close them"),
                ron::Error::InvalidEscape(_) => origin.error("a lone backslash", r"write / or \\ in its place"),
                ron::Error::ExpectedStructLike
                | ron::Error::ExpectedDifferentStructName { .. }
                | ron::Error::ExpectedNamedStructLike(_) => {
                    origin.error("there should be a `(` here", format!("write {wanted}"))
                }
                code => origin.error(code, format!("write {wanted}")),
            }
        })
    }

    /// As [`parse`](Self::parse), but a value that is one word, such as `true`, may be in either letter case.
    pub fn parse_any_case<T: DeserializeOwned>(self, wanted: impl Display) -> Result<T, Fault> {
        let words = match ron::from_str::<T>(self.ron).map_err(|error| error.code) {
            Err(ron::Error::NoSuchEnumVariant { expected, .. }) => expected,
            _ => &["true", "false"],
        };
        let word = words.iter().find(|word| word.eq_ignore_ascii_case(self.ron));
        word.and_then(|word| ron::from_str(word).ok()).map_or_else(|| self.parse(wanted), Ok)
    }

    pub fn string(self) -> Result<String, Fault> {
        self.parse("text in double quotes")
    }

    /// A path. Backslashes stand for themselves, as people on Windows type them.
    pub fn path(self) -> Result<String, Fault> {
        match self.ron.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
            Some(path) => Ok(path.to_owned()),
            None => self.parse("a file name in double quotes"),
        }
    }

    pub fn number(self, range: RangeInclusive<u32>) -> Result<u32, Fault> {
        let wanted = format!("a whole number from {} to {}", range.start(), range.end());
        let number: i64 = self.parse(&wanted)?;
        let fault = || self.origin().error(format!("{number} is out of range"), format!("write {wanted}"));
        u32::try_from(number).ok().filter(|number| range.contains(number)).ok_or_else(fault)
    }

    pub fn list(self, length: RangeInclusive<usize>) -> Result<Vec<Self>, Fault> {
        let items: Vec<&RawValue> = self.parse("a list in square brackets, with commas between its items")?;
        if !length.contains(&items.len()) {
            let wanted = match length.into_inner() {
                (fewest, most) if fewest == most => format!("give it exactly {most}"),
                (fewest, most) => format!("give it from {fewest} to {most}"),
            };
            return Err(self.origin().error(format!("this list has {} items", items.len()), wanted));
        }
        Ok(items.into_iter().map(|item| self.child(item)).collect())
    }

    /// Reads every item of a list, and gives them only if all are right.
    pub fn each<T>(
        self,
        length: RangeInclusive<usize>,
        report: &mut Report,
        mut read: impl FnMut(Self, &mut Report) -> Option<T>,
    ) -> Option<Vec<T>> {
        let items: Vec<_> = report.note(self.list(length))?.into_iter().map(|item| read(item, report)).collect();
        items.into_iter().collect()
    }

    /// The fields of `(name: value, ...)`, whatever their names.
    pub fn fields(self) -> Result<Vec<(&'a str, Self)>, Fault> {
        let wanted = "(name: value, name: value), with every bracket and quote closed and a comma after each value";
        let Fields(fields) = self.parse(wanted)?;
        Ok(fields.into_iter().map(|(name, value)| (name, self.child(value))).collect())
    }

    /// Lets `read` take the fields that it knows, and reports the rest.
    pub fn record<T>(self, report: &mut Report, read: impl FnOnce(&mut Record<'a, '_>) -> Option<T>) -> Option<T> {
        let fields = report.note(self.fields())?;
        let mut record = Record { node: self, fields, known: Vec::new(), report };
        let value = read(&mut record);
        for (name, _) in record.fields {
            if record.report.is_full() {
                break;
            }
            let origin = self.text.origin_of(name);
            record.report.add(if record.known.iter().any(|known| known.eq_ignore_ascii_case(name)) {
                origin.error(format!("`{name}` is given twice"), "keep one of them")
            } else {
                origin.error(format!("unknown field `{name}`"), near_miss(name, &record.known))
            });
        }
        value
    }

    fn child(self, value: &'a RawValue) -> Self {
        // Ron's own trimming is slow, and is needed only where there may be a comment.
        let ron = if value.get_ron().contains('/') { value.trim().get_ron() } else { value.get_ron().trim() };
        Self { ron, ..self }
    }
}

pub struct Record<'a, 'r> {
    node: Node<'a>,
    fields: Vec<(&'a str, Node<'a>)>,
    known: Vec<&'static str>,
    pub report: &'r mut Report,
}

impl<'a> Record<'a, '_> {
    pub fn take(&mut self, name: &'static str) -> Option<Node<'a>> {
        self.known.push(name);
        let index = self.fields.iter().position(|(given, _)| given.eq_ignore_ascii_case(name))?;
        Some(self.fields.remove(index).1)
    }

    pub fn require(&mut self, name: &'static str) -> Option<Node<'a>> {
        let found = self.take(name);
        if found.is_none() {
            self.report.add(self.node.origin().error(format!("`{name}` is missing"), format!("add a field `{name}`")));
        }
        found
    }

    /// The field's value, if it is there and right.
    pub fn get<T>(&mut self, name: &'static str, parse: impl FnOnce(Node<'a>) -> Result<T, Fault>) -> Option<T> {
        let node = self.take(name)?;
        self.report.note(parse(node))
    }

    /// Replaces `target` with the field's value, if it is there and right.
    pub fn set<T>(&mut self, name: &'static str, target: &mut T, parse: impl FnOnce(Node<'a>) -> Result<T, Fault>) {
        if let Some(value) = self.get(name, parse) {
            *target = value;
        }
    }

    /// Reads a field that is itself a record, if it is there.
    pub fn section(&mut self, name: &'static str, read: impl FnOnce(&mut Record<'a, '_>)) {
        if let Some(node) = self.take(name) {
            node.record(self.report, |section| {
                read(section);
                Some(())
            });
        }
    }

    /// Reads `format`. A file that is newer than `known` is refused for that reason alone.
    pub fn format(&mut self, known: u32) -> Option<()> {
        let Some(node) = self.take("format") else { return Some(()) };
        match self.report.note(node.number(1..=u32::MAX)) {
            Some(format) if format > known => {
                self.fields.clear();
                self.report.add(newer_format(&node.origin(), format, known));
                None
            }
            _ => Some(()),
        }
    }
}

pub fn newer_format(origin: &Origin, format: u32, known: u32) -> Fault {
    let message = format!("this has format {format}, and this version of ratrace reads up to format {known}");
    origin.error(message, "get a newer ratrace")
}

/// Text as a RON string.
pub fn quoted(text: &str) -> String {
    format!("{text:?}").replace(char::REPLACEMENT_CHARACTER, "\\u{fffd}")
}

struct Fields<'a>(Vec<(&'a str, &'a RawValue)>);

impl<'de> Deserialize<'de> for Fields<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("", &[], FieldsVisitor(PhantomData))
    }
}

struct FieldsVisitor<'a>(PhantomData<&'a ()>);

impl<'de> Visitor<'de> for FieldsVisitor<'de> {
    type Value = Fields<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("fields in round brackets")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Fields)
    }
}
