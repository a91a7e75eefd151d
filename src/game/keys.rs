//! The controls for each tick of a game, and the keys file that holds them: lines of `COUNT KEYS`.

use std::fmt::{self, Display};
use std::path::Path;

use crate::c64::Controls;
use crate::files::{self, Fault, MB, Report, Text};

const LETTERS: [(char, Controls); 6] = [
    ('U', Controls::UP),
    ('R', Controls::RIGHT),
    ('D', Controls::DOWN),
    ('L', Controls::LEFT),
    ('F', Controls::FIRE),
    ('G', Controls::SECOND),
];
const LARGEST_FILE: u64 = 64 * MB;
/// Nineteen days of play.
const MOST_TICKS: u64 = 100_000_000;

/// Runs of ticks with the same controls held.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keys {
    runs: Vec<(u32, Controls)>,
    ticks: u64,
}

impl Keys {
    pub fn open(path: &Path, report: &mut Report) -> Option<Self> {
        let bytes = report.note(files::read(path, LARGEST_FILE))?;
        Some(Self::read(&Text::decode(path.display(), &bytes), report))
    }

    pub fn read(text: &Text, report: &mut Report) -> Self {
        let mut keys = Self::default();
        let lines = text.body().lines().map(|line| line.split('#').next().unwrap_or(line).trim());
        for line in lines.filter(|line| !line.is_empty()) {
            if let Some((count, controls)) = report.note(parse_line(text, line)) {
                keys.hold(controls, count);
            }
            if keys.ticks > MOST_TICKS {
                report.add(
                    text.origin_of(line).error(format!("these keys last over {MOST_TICKS} ticks"), "shorten them"),
                );
            }
            if keys.ticks > MOST_TICKS || report.is_full() {
                break;
            }
        }
        keys
    }

    pub fn hold(&mut self, controls: Controls, ticks: u32) {
        self.ticks += u64::from(ticks);
        match self.runs.last_mut() {
            _ if ticks == 0 => {}
            Some((count, held)) if *held == controls => *count = count.saturating_add(ticks),
            _ => self.runs.push((ticks, controls)),
        }
    }

    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The controls of each tick, from tick 1.
    pub fn iter(&self) -> impl Iterator<Item = Controls> {
        self.runs.iter().flat_map(|&(count, controls)| std::iter::repeat_n(controls, count as usize))
    }
}

fn parse_line(text: &Text, line: &str) -> Result<(u32, Controls), Fault> {
    let (count, letters) = line.split_at(line.find(|c: char| !c.is_ascii_digit()).unwrap_or(line.len()));
    let letters = letters.trim();
    if count.is_empty() || letters.is_empty() {
        let cure = "write a count of ticks and then the keys, as in `12 UF` or `30 -`; begin a title or a note with #";
        return Err(text.origin_of(line).error("this line is not `COUNT KEYS`", cure));
    }
    let count = count.parse().unwrap_or(u32::MAX);
    let mut controls = Controls::empty();
    for (index, letter) in letters.char_indices().filter(|&(_, letter)| letters != "-" && !letter.is_whitespace()) {
        let known = LETTERS.iter().find(|&&(known, _)| known == letter.to_ascii_uppercase());
        let cure = "use U R D L to steer, F to fire and G for the second button, or - alone for no key";
        controls |=
            known.ok_or_else(|| text.origin_of(&letters[index..]).error(format!("`{letter}` is not a key"), cure))?.1;
    }
    Ok((count, controls))
}

impl Display for Keys {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.runs.iter().try_for_each(|&(count, controls)| {
            let held: String =
                LETTERS.iter().filter(|&&(_, key)| controls.contains(key)).map(|&(letter, _)| letter).collect();
            writeln!(f, "{count} {}", if held.is_empty() { "-" } else { &held })
        })
    }
}

impl FromIterator<Controls> for Keys {
    fn from_iter<I: IntoIterator<Item = Controls>>(ticks: I) -> Self {
        let mut keys = Self::default();
        ticks.into_iter().for_each(|controls| keys.hold(controls, 1));
        keys
    }
}
