//! What the game says, and the words that it is built from.

use std::collections::BTreeMap;

use enum_map::{Enum, EnumMap};
use strum::IntoEnumIterator;

use super::Rules;
use crate::c64::Glyph;
use crate::files::{Fault, Node, Origin, Record, Report, near_miss};

const MOST_WORDS: usize = 1000;
const LONGEST_TEXT: usize = 200;
/// `{$1B}` in a text becomes this character plus `$1B`: a glyph by its code, from Unicode's private area.
const FIRST_RAW_GLYPH: u32 = 0xE000;
/// Beside letters and digits, what the font has as ordinary text.
const PUNCTUATION: &str = " '(),-./:;";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Phrase {
    Time,
    HighScore,
    Score,
    Next,
    Meal,
    Round,
    Doubled,
    Footer,
    Push,
    ToRun,
    BonusRat,
    BonusScore,
    Title,
    Star,
    Screen,
    Move,
    Rat,
    SpeedRun,
    Number,
    Game,
    Over,
    Goal,
    Spare,
    Ready,
    Cleared,
    Hurry,
    TimeOut,
}

impl Phrase {
    /// How many characters fit in its place.
    pub fn width(self) -> usize {
        match self {
            Self::Doubled | Self::Number => 3,
            Self::Time | Self::Move | Self::Rat => 7,
            Self::Spare | Self::Next | Self::Meal | Self::Round | Self::Star | Self::Screen => 8,
            Self::Game | Self::Over => 11,
            Self::Push | Self::BonusRat => 15,
            Self::ToRun | Self::BonusScore | Self::HighScore | Self::Score => 16,
            Self::Title | Self::SpeedRun | Self::Ready | Self::Cleared | Self::Hurry | Self::TimeOut => 18,
            Self::Footer => 37,
            Self::Goal => 80,
        }
    }

    /// The rest belong to the enhanced look alone, whose font has more characters.
    fn is_on_the_char_screen(self) -> bool {
        !matches!(self, Self::Goal | Self::Spare | Self::Ready | Self::Cleared | Self::Hurry | Self::TimeOut)
    }
}

/// Every phrase, with its words put in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Texts {
    phrases: EnumMap<Phrase, String>,
    /// By their names, in capitals.
    pub words: BTreeMap<String, String>,
}

impl Texts {
    pub fn get(&self, phrase: Phrase) -> &str {
        &self.phrases[phrase]
    }

    /// The glyph that a character of a text stands for, if it was given by its code.
    pub fn raw_glyph(character: char) -> Option<Glyph> {
        u32::from(character).checked_sub(FIRST_RAW_GLYPH).and_then(|code| u8::try_from(code).ok()).map(Glyph)
    }

    /// How a glyph is written in a text.
    pub fn spell(Glyph(code): Glyph) -> String {
        let character = char::from(if code < 0x20 { code + 0x40 } else { code });
        if code < 0x40 && is_in_font(character) { character.into() } else { format!("{{${code:02X}}}") }
    }
}

fn is_in_font(character: char) -> bool {
    character.is_ascii_alphanumeric() || PUNCTUATION.contains(character)
}

/// A text or a word as one pack gave it.
#[derive(Clone, Default)]
struct Given {
    text: String,
    origin: Origin,
    /// How many were given before it, in the whole stack.
    order: usize,
}

/// Texts and words while packs are being stacked. Words go in last, so any pack's word changes any pack's text.
#[derive(Clone, Default)]
pub(super) struct Wording {
    texts: EnumMap<Phrase, Given>,
    words: BTreeMap<String, Given>,
    given: usize,
}

impl Wording {
    fn take(&mut self, node: Node) -> Result<Given, Fault> {
        let (text, origin) = (node.string()?, node.origin());
        if text.chars().count() > LONGEST_TEXT {
            return Err(
                origin.error("this is too long for the screen", format!("keep it under {LONGEST_TEXT} characters"))
            );
        }
        self.given += 1;
        Ok(Given { text, origin, order: self.given })
    }

    pub fn read_texts(&mut self, record: &mut Record) {
        for phrase in Phrase::iter() {
            if let Some(given) = record.get(phrase.into(), |node| self.take(node)) {
                self.texts[phrase] = given;
            }
        }
    }

    pub fn read_words(&mut self, node: Node, report: &mut Report) {
        let fields = report.note(node.fields()).unwrap_or_default();
        if fields.len() > MOST_WORDS {
            return report.add(node.origin().error("there are too many words", format!("keep to {MOST_WORDS}")));
        }
        for (name, value) in fields {
            if let Some(given) = report.note(self.take(value)) {
                self.words.insert(name.to_uppercase(), given);
            }
        }
    }

    /// Scripts can use any word, so with them none is known to be unused.
    pub fn finish(&self, rules: &Rules, scripted: bool, report: &mut Report) -> Texts {
        let used =
            |name: &String| self.texts.values().any(|given| given.text.to_uppercase().contains(&format!("{{{name}}}")));
        let (known, unused): (Vec<_>, Vec<_>) = self.words.keys().partition(|name| used(name));
        for name in unused.into_iter().filter(|_| !scripted) {
            report.add(
                self.words[name].origin.warning(format!("no text uses the word `{name}`"), near_miss(name, &known)),
            );
        }
        Texts {
            phrases: EnumMap::from_fn(|phrase| report.note(self.build(phrase, rules)).unwrap_or_default()),
            words: self.words.iter().map(|(name, word)| (name.clone(), word.text.clone())).collect(),
        }
    }

    fn build(&self, phrase: Phrase, rules: &Rules) -> Result<String, Fault> {
        let given = &self.texts[phrase];
        // A fault is laid at the latest thing that went into the text.
        let (mut built, mut latest, mut rest) = (String::new(), given, given.text.as_str());
        while let Some((before, (name, after))) =
            rest.split_once('{').and_then(|(before, tail)| Some((before, tail.split_once('}')?)))
        {
            built.push_str(before);
            let code = name.strip_prefix('$').and_then(|digits| u8::from_str_radix(digits, 16).ok());
            let number = rules.numbers().into_iter().find(|(rule, _)| rule.eq_ignore_ascii_case(name));
            match (self.words.get(&name.to_uppercase()), number, code) {
                (Some(word), ..) => {
                    built.push_str(&word.text);
                    latest = if word.order > latest.order { word } else { latest };
                }
                (_, Some((_, number)), _) => built.push_str(&number.to_string()),
                (.., Some(code)) => built.extend(char::from_u32(FIRST_RAW_GLYPH + u32::from(code))),
                _ => {
                    let cure = near_miss(name, &self.words.keys().collect::<Vec<_>>());
                    return Err(given.origin.error(format!("there is no word `{name}`"), cure));
                }
            }
            rest = after;
        }
        built.push_str(rest);

        let (name, length) = (<&str>::from(phrase), built.chars().count());
        let drawable = |c: char| {
            is_in_font(c) || Texts::raw_glyph(c).is_some() || !phrase.is_on_the_char_screen() && !c.is_control()
        };
        if let Some(missing) = built.chars().find(|&c| !drawable(c)) {
            let cure = format!("use letters, digits and{PUNCTUATION} or name a glyph by its code, as in {{$2A}}");
            return Err(latest.origin.error(format!("the font has no `{missing}` for the text `{name}`"), cure));
        }
        if length > phrase.width() {
            let message = format!("the text `{name}` becomes \"{built}\", which has {length} characters");
            return Err(latest.origin.error(message, format!("shorten it to {}", phrase.width())));
        }
        Ok(built)
    }
}
