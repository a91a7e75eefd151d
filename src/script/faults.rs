//! Turns Rhai's errors into faults, each with its place in a script and a cure.

use rhai::{EvalAltResult, Position};

use super::compile::Compiled;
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
        let (message, cure) = match error {
            EvalAltResult::ErrorTerminated(why, _) => (
                why.to_string(),
                "look here, and in what this calls, for a loop that never ends or data that only grows".into(),
            ),
            EvalAltResult::ErrorStackOverflow(_) => {
                ("functions call each other too deeply".into(), "look for recursion that never ends".into())
            }
            EvalAltResult::ErrorUnboundThis(_) => (
                "this function has no `this`".into(),
                "call it as `this.name()`, from a hook or a function so called".into(),
            ),
            EvalAltResult::ErrorPropertyNotFound(name, _) => (
                format!("there is no field `{name}`"),
                "check its spelling, and that it is set before it is read".into(),
            ),
            EvalAltResult::ErrorRuntime(what, _) if what.is_string() => {
                (what.to_string(), "see docs/scripting.md".into())
            }
            EvalAltResult::ErrorFunctionNotFound(call, _) => {
                let name = call.split(' ').next().unwrap_or(call);
                let known = self.known.iter().any(|known| known == name) || !name.starts_with(char::is_alphabetic);
                let cure = if known {
                    "check the number and the types of its arguments".into()
                } else {
                    near_miss(name, &self.known)
                };
                (format!("there is no function {call}"), cure)
            }
            other => (
                other.to_string().split(" (line ").next().unwrap_or_default().to_owned(),
                "see docs/scripting.md".into(),
            ),
        };
        origin.error(cut(message), cut(cure))
    }
}
