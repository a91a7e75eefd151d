//! How much a script's data holds.

use rhai::{Array, Dynamic, FnPtr, ImmutableString, Map};

use super::api::Table;
use crate::files::MB;

/// What a program may keep from call to call.
pub const LARGEST_STATE: usize = 8 * MB as usize;
const DEEPEST_STATE: usize = 32;

/// About how many bytes a value holds, or why it cannot be kept.
pub fn weigh(value: &Dynamic) -> Result<usize, &'static str> {
    fn weigh_at(value: &Dynamic, depth: usize) -> Result<usize, &'static str> {
        let inside = if depth > DEEPEST_STATE {
            return Err("the script's data is nested too deeply");
        } else if let Some(items) = value.read_lock::<Array>() {
            items.iter().map(|item| weigh_at(item, depth + 1)).sum::<Result<_, _>>()?
        } else if let Some(fields) = value.read_lock::<Map>() {
            fields
                .iter()
                .map(|(key, field)| weigh_at(field, depth + 1).map(|size| size + 2 * size_of_val(key) + key.len()))
                .sum::<Result<_, _>>()?
        } else if let Some(table) = value.read_lock::<Table>() {
            table.bytes()
        } else if value.is::<FnPtr>() {
            return Err("a function cannot be kept as data");
        } else {
            value.read_lock::<ImmutableString>().map_or(0, |text| text.len())
        };
        Ok(size_of_val(value) + inside)
    }
    weigh_at(value, 0)
}
