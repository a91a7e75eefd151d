//! Tables of numbers. Rhai measures all of `this` at each change to it, and copies a constant at
//! each use, so a large array slows a whole script. A table costs nothing in either way.

use std::sync::Arc;

use rhai::Array;

use super::{Api, Outcome, within};

const LONGEST: i64 = 65_536;

#[derive(Clone)]
pub struct Table(Arc<[i64]>);

impl Table {
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }

    fn index(&self, index: i64) -> Outcome<usize> {
        within("index", index, 0..=self.0.len() as i64 - 1)
    }
}

pub fn register(api: &mut Api) {
    let name = api.name(&["table"]);
    api.engine
        .register_type_with_name::<Table>("table")
        .register_fn(&name, |length: i64, number: i64| -> Outcome<Table> {
            Ok(Table(vec![number; within("length", length, 0..=LONGEST)?].into()))
        })
        .register_fn(&name, |numbers: Array| -> Outcome<Table> {
            let numbers =
                numbers.iter().map(|item| item.as_int().map_err(|kind| format!("a table holds numbers, not a {kind}")));
            Ok(Table(numbers.collect::<Result<_, _>>()?))
        })
        .register_fn("len", |table: &mut Table| table.0.len() as i64)
        .register_indexer_get(|table: &mut Table, index: i64| -> Outcome<i64> { Ok(table.0[table.index(index)?]) })
        .register_indexer_set(|table: &mut Table, index: i64, number: i64| -> Outcome<()> {
            let index = table.index(index)?;
            Arc::make_mut(&mut table.0)[index] = number;
            Ok(())
        });
}
