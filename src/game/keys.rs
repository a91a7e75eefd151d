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

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keys {
    /// Runs of ticks with the same controls held, each with the count of ticks up to its end.
    runs: Vec<(u64, Controls)>,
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
            if keys.ticks() > MOST_TICKS {
                report.add(
                    text.origin_of(line).error(format!("these keys last over {MOST_TICKS} ticks"), "shorten them"),
                );
            }
            if keys.ticks() > MOST_TICKS || report.is_full() {
                break;
            }
        }
        keys
    }

    /// Endless controls that change about as often as a player's.
    pub fn random(seed: u64) -> impl Iterator<Item = Controls> {
        let mut rng = fastrand::Rng::with_seed(seed);
        let press = move || {
            let (heading, buttons) = (1 << rng.u8(..5) & 15, rng.u8(..) & rng.u8(..) & 0b11_0000);
            std::iter::repeat_n(Controls::from_bits_truncate(heading | buttons), rng.u8(1..30).into())
        };
        std::iter::repeat_with(press).flatten()
    }

    pub fn hold(&mut self, controls: Controls, ticks: u32) {
        let end = self.ticks() + u64::from(ticks);
        match self.runs.last_mut() {
            _ if ticks == 0 => {}
            Some(last) if last.1 == controls => last.0 = end,
            _ => self.runs.push((end, controls)),
        }
    }

    pub fn ticks(&self) -> u64 {
        self.runs.last().map_or(0, |&(end, _)| end)
    }

    /// Whether no key is ever pressed.
    pub fn is_idle(&self) -> bool {
        self.runs.iter().all(|(_, controls)| controls.is_empty())
    }

    pub fn truncate(&mut self, ticks: u64) {
        if ticks < self.ticks() {
            self.runs.truncate(self.runs.partition_point(|&(end, _)| end < ticks) + usize::from(ticks > 0));
            if let Some(last) = self.runs.last_mut() {
                last.0 = ticks;
            }
        }
    }

    /// The controls of the tick that follows so many.
    pub fn at(&self, ticks: u64) -> Option<Controls> {
        self.runs.get(self.runs.partition_point(|&(end, _)| end <= ticks)).map(|&(_, controls)| controls)
    }

    fn counts(&self) -> impl Iterator<Item = (u64, Controls)> {
        self.runs.iter().scan(0, |start, &(end, controls)| Some((end - std::mem::replace(start, end), controls)))
    }

    /// The controls of each tick, from tick 1.
    pub fn iter(&self) -> impl Iterator<Item = Controls> {
        self.counts().flat_map(|(count, controls)| std::iter::repeat_n(controls, count as usize))
    }

    /// Every run's count in one byte, then every run's controls: like with like deflates best. A long run is split.
    pub fn to_bytes(&self) -> Vec<u8> {
        let split = |(count, controls): (u64, Controls)| {
            (0..count).step_by(255).map(move |done| ((count - done).min(255) as u8, controls.bits()))
        };
        let (counts, controls): (Vec<u8>, Vec<u8>) = self.counts().flat_map(split).unzip();
        [counts, controls].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let (counts, controls) = bytes.split_at(bytes.len() / 2);
        let mut keys = Self::default();
        for (&count, &bits) in counts.iter().zip(controls) {
            keys.hold(Controls::from_bits(bits)?, count.into());
        }
        (counts.len() == controls.len() && keys.ticks() <= MOST_TICKS).then_some(keys)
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
        self.counts().try_for_each(|(count, controls)| {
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
