//! Turns a program's scripts into something that can be called.

use std::sync::Arc;

use rhai::{AST, Engine, Module, Position, Scope};

use super::api::{self, Bridge};
use super::faults::{Sources, syntax};
use super::guard::Guard;
use super::sandbox::sandbox;
use crate::files::{Fault, Text, near_miss};
use crate::pack::Program;

/// Rhai counts lines in 16 bits.
const MOST_LINES: usize = 60_000;

pub struct Compiled {
    pub engine: Engine,
    pub ast: AST,
    pub sources: Sources,
    /// The name of every function that its scripts can call.
    pub known: Vec<String>,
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

        // One at a time first, so that a bracket left open is blamed on its own file.
        for text in &sources.0 {
            let at = |position: Position| {
                text.origin_at_line(position.line().unwrap_or(1), position.position().unwrap_or(1))
            };
            engine.compile(text.body()).map_err(|error| syntax(at(error.1), &error))?;
        }
        let whole = sources.0.iter().map(Text::body).collect::<Vec<_>>().join("\n");
        let ast = engine.compile(whole).map_err(|error| syntax(sources.origin(error.1), &error))?;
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
}
