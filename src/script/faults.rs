//! Turns Rhai's errors into faults, each with its place in a script and a cure.

use rhai::{EvalAltResult, ParseError, ParseErrorType, Position};

use super::api;
use super::compile::Compiled;
use super::sandbox::{LONGEST_ARRAY, LONGEST_STRING};
use crate::files::{Fault, Origin, Text, near_miss};

/// The scripts are compiled as one text, so a line of that is a line of one of these.
pub struct Sources(pub Vec<Text>);

impl Sources {
    pub fn origin(&self, position: Position) -> Origin {
        let mut line = position.line().unwrap_or(0);
        for text in &self.0 {
            match line {
                0 => return text.whole(),
                _ if line <= text.line_count() => return text.origin_at_line(line, position.position().unwrap_or(1)),
                _ => line -= text.line_count(),
            }
        }
        Origin::default()
    }
}

impl Compiled {
    pub fn origin_of_function(&self, name: &str) -> Origin {
        let heading = format!("fn {name}");
        let found = self.sources.0.iter().find_map(|text| Some(text.origin_at(text.body().find(&heading)?)));
        found.unwrap_or_else(|| self.sources.origin(Position::NONE))
    }

    /// Points at the innermost place that the error knows.
    pub fn fault(&self, mut error: &EvalAltResult, hook: &str) -> Fault {
        let mut position = error.position();
        while let EvalAltResult::ErrorInFunctionCall(_, _, inner, _) = error {
            error = inner;
            position = error.position().or_else(position);
        }
        let origin = if position.is_none() { self.origin_of_function(hook) } else { self.sources.origin(position) };
        let cut = |text: String| text.chars().take(300).collect::<String>();
        let (message, cure) = self.explain(error);
        origin.error(cut(message), cut(cure))
    }

    fn explain(&self, error: &EvalAltResult) -> (String, String) {
        let in_its_own_words = || error.to_string().split(" (line ").next().unwrap_or_default().to_owned();
        let (message, cure) = match error {
            EvalAltResult::ErrorTerminated(why, _) => (
                why.to_string(),
                "look here, and in what this calls, for a loop that never ends or data that only grows",
            ),
            EvalAltResult::ErrorStackOverflow(_) => {
                ("functions call each other too deeply".into(), "look for recursion that never ends")
            }
            EvalAltResult::ErrorUnboundThis(_) => {
                ("this function has no `this`".into(), "call it as `this.name()`, from a hook or a function so called")
            }
            EvalAltResult::ErrorPropertyNotFound(name, _) => {
                (format!("there is no field `{name}`"), "check its spelling, and that it is set before it is read")
            }
            EvalAltResult::ErrorVariableNotFound(name, _) => (
                format!("there is no variable `{name}` here"),
                "check its spelling; a function, even an anonymous one, sees only its own variables, constants and `this`",
            ),
            EvalAltResult::ErrorDataTooLarge(..) => {
                let cure = format!("keep one value to {LONGEST_ARRAY} items and {LONGEST_STRING} bytes of text");
                return (in_its_own_words(), cure);
            }
            EvalAltResult::ErrorFunctionNotFound(call, _) => {
                let call = call.replace("&str | ImmutableString | String", "text").replace("i64", "number");
                let cure = self.cure_for_call(call.split(' ').next().unwrap_or(&call));
                return (format!("there is no function {call}"), cure);
            }
            EvalAltResult::ErrorRuntime(what, _) if what.is_string() => (what.to_string(), "see docs/scripting.md"),
            _ => (in_its_own_words(), "see docs/scripting.md"),
        };
        (message, cure.into())
    }

    fn cure_for_call(&self, name: &str) -> String {
        let is_among = |names: &[String]| names.iter().any(|known| known == name);
        if is_among(&self.known) || !name.starts_with(char::is_alphabetic) {
            "check the number and the types of its arguments".into()
        } else if is_among(&api::names()) {
            "mods and games of their own have different functions, and this is one of the other kind's".into()
        } else {
            near_miss(name, &self.known)
        }
    }
}

pub fn syntax(origin: Origin, error: &ParseError) -> Fault {
    // With no fractions in the language, `1.5` reads as a property of 1.
    let has_fraction =
        |line: &str| line.as_bytes().windows(3).any(|three| matches!(three, [b'0'..=b'9', b'.', b'0'..=b'9']));
    if *error.0 == ParseErrorType::PropertyExpected && origin.quote().is_some_and(has_fraction) {
        origin.error("numbers are whole", "count in hundredths or 256ths")
    } else {
        origin.error(&error.0, "mend the script here, or just before")
    }
}
