//! What is wrong with a file, where, and the cure, printed as a compiler would.

use std::fmt::{self, Display};

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

/// Past this many, further faults would only bury the first ones.
const MOST_FAULTS: usize = 500;
/// How much of a long line is quoted on each side of the fault, in characters.
const QUOTE_REACH: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// A file, and perhaps a place in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Origin {
    file: String,
    #[serde(flatten)]
    place: Option<Box<Place>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
struct Place {
    line: usize,
    column: usize,
    quote: String,
    /// The width in a terminal of what stands before the fault in the quote.
    #[serde(skip)]
    indent: usize,
}

impl Origin {
    pub fn file(name: impl Display) -> Self {
        Self { file: name.to_string(), place: None }
    }

    /// The place between `before` and `after`, which together make up a line, counted from 1.
    pub fn within(name: impl Display, line: usize, before: &str, after: &str) -> Self {
        let column = before.chars().count() + 1;
        let start = before.char_indices().nth_back(QUOTE_REACH).map_or(0, |(index, _)| index);
        let before = printable(&before[start..]);
        let after = printable(&after.chars().take(QUOTE_REACH).collect::<String>());
        let place = Place { line, column, indent: before.width(), quote: before + after.as_str() };
        Self { file: name.to_string(), place: Some(Box::new(place)) }
    }

    /// The line that it is in.
    pub fn quote(&self) -> Option<&str> {
        Some(&self.place.as_ref()?.quote)
    }

    pub fn error(&self, message: impl Display, cure: impl Display) -> Fault {
        Fault { severity: Severity::Error, origin: self.clone(), message: message.to_string(), cure: cure.to_string() }
    }

    pub fn warning(&self, message: impl Display, cure: impl Display) -> Fault {
        Fault { severity: Severity::Warning, ..self.error(message, cure) }
    }
}

impl Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", printable(&self.file))?;
        self.place.iter().try_for_each(|place| write!(f, ":{}:{}", place.line, place.column))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fault {
    pub severity: Severity,
    #[serde(flatten)]
    pub origin: Origin,
    pub message: String,
    pub cure: String,
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}: {}", self.severity, printable(&self.message))?;
        writeln!(f, "    --> {}", self.origin)?;
        if let Some(place) = &self.origin.place {
            writeln!(f, "{:>4} | {}", place.line, place.quote)?;
            writeln!(f, "     | {}^", " ".repeat(place.indent))?;
        }
        writeln!(f, "     = help: {}", printable(&self.cure))
    }
}

/// Every fault found so far. Readers add to it and go on, so that one run shows them all.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    faults: Vec<Fault>,
    errors: usize,
    warnings: usize,
}

impl Report {
    /// Runs a reader, and gives its result only if it reported no error.
    pub fn strictly<T>(read: impl FnOnce(&mut Self) -> Option<T>) -> Result<T, Self> {
        let mut report = Self::default();
        let value = read(&mut report).filter(|_| report.errors == 0);
        value.ok_or_else(|| {
            report.faults.retain(|fault| fault.severity == Severity::Error);
            Self { warnings: 0, ..report }
        })
    }

    pub fn add(&mut self, fault: Fault) {
        let count = match fault.severity {
            Severity::Error => &mut self.errors,
            Severity::Warning => &mut self.warnings,
        };
        *count += 1;
        if *count <= MOST_FAULTS {
            self.faults.push(fault);
        }
    }

    /// The value, or nothing once its fault is noted.
    pub fn note<T>(&mut self, result: Result<T, Fault>) -> Option<T> {
        result.map_err(|fault| self.add(fault)).ok()
    }

    /// Whether a reader of a long file may as well stop.
    pub fn is_full(&self) -> bool {
        self.errors > MOST_FAULTS
    }

    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    pub fn errors(&self) -> usize {
        self.errors
    }

    pub fn warnings(&self) -> usize {
        self.warnings
    }
}

impl From<Fault> for Report {
    fn from(fault: Fault) -> Self {
        let mut report = Self::default();
        report.add(fault);
        report
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.faults.iter().try_for_each(|fault| writeln!(f, "{fault}"))?;
        match self.errors + self.warnings - self.faults.len() {
            0 => Ok(()),
            unshown => writeln!(f, "... and {unshown} more"),
        }
    }
}

/// Users' text, with nothing left in it that a terminal would obey.
pub fn printable(text: &str) -> String {
    let tame = |c: char| match c {
        '\t' | '\n' => ' ',
        '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        c if c.is_control() => char::REPLACEMENT_CHARACTER,
        c => c,
    };
    text.chars().map(tame).collect()
}

/// The cure for a name that is not among those `known`: the nearest, or else the list.
pub fn near_miss(name: &str, known: &[impl AsRef<str>]) -> String {
    let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
    let name: String = name.to_lowercase().chars().take(QUOTE_REACH).collect();
    let likeness = |other: &str| strsim::jaro_winkler(&name, &other.to_lowercase());
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(near) if likeness(near) > 0.75 => format!("did you mean `{near}`?"),
        _ => format!("use one of: {}", known.join(", ")),
    }
}
