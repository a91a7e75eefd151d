//! An engine with no way out of the game, and the same limits in every build.

use std::sync::Arc;

use rhai::{Dynamic, Engine};

use super::guard::Guard;
use crate::files::MB;

pub const LONGEST_STRING: usize = MB as usize;
pub const LONGEST_ARRAY: usize = 50_000;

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
