//! Turns a program's scripts into something that can be called, and Rhai's errors into faults.

use std::sync::Arc;

use rhai::{AST, Dynamic, Engine, EvalAltResult, Module, Position, Scope};

use super::api::{self, Bridge};
use super::guard::Guard;
use crate::files::{Fault, MB, Origin, Text, near_miss};
use crate::pack::Program;

/// Rhai counts lines in 16 bits.
const MOST_LINES: usize = 60_000;
pub const LONGEST_STRING: usize = MB as usize;
pub const LONGEST_ARRAY: usize = 50_000;

pub struct Compiled {
    pub engine: Engine,
    pub ast: AST,
    sources: Sources,
    known: Vec<String>,
}

/// The scripts are compiled as one text, so a line of that is a line of one of these.
struct Sources(Vec<Text>);

impl Sources {
    fn origin(&self, position: Position) -> Origin {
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
    /// `hooks` gives the name and the parameters of each function that the game will call.
    pub fn new(
        program: &Program,
        own_game: bool,
        hooks: &[(&str, &[&str])],
        bridge: &Bridge,
        guard: &Arc<Guard>,
    ) -> Result<Self, Fault> {
        let sources = Sources(program.scripts.iter().map(|script| Text::decode(&script.name, &script.bytes)).collect());
        if sources.0.iter().map(Text::line_count).sum::<usize>() > MOST_LINES {
            return Err(sources
                .origin(Position::NONE)
                .error("these scripts are too long", format!("keep them to {MOST_LINES} lines")));
        }
        let mut engine = sandbox(guard.clone());
        let mut known = api::register(&mut engine, bridge, program, own_game);
        let syntax =
            |origin: Origin, error: rhai::ParseError| origin.error(error.0, "mend the script here, or just before");
        // One at a time first, so that a bracket left open is blamed on its own file.
        for text in &sources.0 {
            let at = |position: Position| {
                text.origin_at_line(position.line().unwrap_or(1), position.position().unwrap_or(1))
            };
            engine.compile(text.body()).map_err(|error| syntax(at(error.1), error))?;
        }
        let whole = sources.0.iter().map(Text::body).collect::<Vec<_>>().join("\n");
        let ast = engine.compile(whole).map_err(|error| syntax(sources.origin(error.1), error))?;
        known.extend(ast.iter_functions().map(|function| function.name.to_owned()));
        let mut compiled = Self { engine, ast, sources, known };
        compiled.check_hooks(hooks)?;
        compiled.share_constants()?;
        Ok(compiled)
    }

    pub fn has(&self, function: &str) -> bool {
        self.ast.iter_functions().any(|defined| defined.name == function)
    }

    /// A misspelt hook would otherwise just never be called.
    fn check_hooks(&self, hooks: &[(&str, &[&str])]) -> Result<(), Fault> {
        for function in self.ast.iter_functions().filter(|function| function.name.starts_with("on_")) {
            let name = function.name;
            let (message, cure) = match hooks.iter().find(|(hook, _)| *hook == name) {
                Some((_, parameters)) if parameters.len() == function.params.len() => continue,
                Some((_, parameters)) => {
                    ("has the wrong parameters", format!("write `fn {name}({})`", parameters.join(", ")))
                }
                None => ("is not a hook", near_miss(name, &hooks.iter().map(|(hook, _)| hook).collect::<Vec<_>>())),
            };
            return Err(self.origin_of_function(name).error(format!("`{name}` {message}"), cure));
        }
        Ok(())
    }

    pub fn origin_of_function(&self, name: &str) -> Origin {
        let heading = format!("fn {name}");
        let found = self.sources.0.iter().find_map(|text| Some(text.origin_at(text.body().find(&heading)?)));
        found.unwrap_or_else(|| self.sources.origin(Position::NONE))
    }

    /// Rhai's functions see nothing outside themselves, so the top level is run once and its constants made global.
    fn share_constants(&mut self) -> Result<(), Fault> {
        let (mut scope, mut constants) = (Scope::new(), Module::new());
        self.engine.run_ast_with_scope(&mut scope, &self.ast).map_err(|error| self.fault(&error, ""))?;
        for (name, is_constant, value) in scope.iter_raw() {
            if !is_constant {
                let declared = self
                    .sources
                    .0
                    .iter()
                    .find_map(|text| Some(text.origin_at(text.body().find(&format!("let {name}"))?)));
                let cure = format!("make it a `const`, or keep it as `this.{name}`, set in a hook");
                let origin = declared.unwrap_or_else(|| self.sources.origin(Position::NONE));
                return Err(origin.error(format!("functions cannot see the variable `{name}`"), cure));
            }
            constants.set_var(name, value.clone());
        }
        self.engine.register_global_module(constants.into());
        self.ast = self.ast.clone_functions_only();
        Ok(())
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

/// An engine with no way out of the game, and the same limits in every build.
pub fn sandbox(guard: Arc<Guard>) -> Engine {
    // It must be set before anything at all is hashed.
    _ = rhai::config::hashing::set_hashing_seed(Some([1982, 64, 6581, 6510]));
    let mut engine = Engine::new_raw();
    engine
        .set_max_call_levels(64)
        .set_max_expr_depths(128, 128)
        .set_max_variables(1000)
        .set_max_functions(5000)
        .set_max_string_size(LONGEST_STRING)
        .set_max_array_size(LONGEST_ARRAY)
        .set_max_map_size(LONGEST_ARRAY)
        .set_fail_on_invalid_map_property(true)
        .on_progress(move |operations| guard.poll(operations).map(Dynamic::from));
    for keyword in ["eval", "curry"] {
        engine.disable_symbol(keyword);
    }
    engine
}
