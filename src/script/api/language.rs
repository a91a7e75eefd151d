//! The parts of Rhai's library that touch nothing outside a script.

use std::sync::{Arc, LazyLock};

use rhai::packages::{
    ArithmeticPackage, BasicArrayPackage, BasicFnPackage, BasicIteratorPackage, BasicMapPackage, BasicMathPackage,
    BasicStringPackage, BitFieldPackage, LogicPackage, MoreStringPackage, Package,
};
use rhai::{Array, Dynamic, ImmutableString, Module};

use super::{Api, Outcome, within};
use crate::script::sandbox::{LONGEST_ARRAY, LONGEST_STRING};
use crate::script::weight::{LARGEST_STATE, weigh};

static LIBRARY: LazyLock<Arc<Module>> = LazyLock::new(|| {
    let mut library = Module::new();
    ArithmeticPackage::init(&mut library);
    BasicArrayPackage::init(&mut library);
    BasicFnPackage::init(&mut library);
    BasicIteratorPackage::init(&mut library);
    BasicMapPackage::init(&mut library);
    BasicMathPackage::init(&mut library);
    BasicStringPackage::init(&mut library);
    BitFieldPackage::init(&mut library);
    LogicPackage::init(&mut library);
    MoreStringPackage::init(&mut library);
    library.build_index();
    library.into()
});

pub fn register(api: &mut Api) {
    let (printer, debugger) = (api.bridge.clone(), api.bridge.clone());
    api.name(&["print"]);
    api.engine
        .register_global_module(LIBRARY.clone())
        .on_print(move |text| printer.print(text))
        .on_debug(move |text, _, _| debugger.print(text))
        // Rhai's own versions of these multiply a size in one step, before any limit is looked at.
        .register_fn("replace", replace)
        .register_fn("replace", |text: &mut ImmutableString, old: char, new: &str| replace(text, &old.to_string(), new))
        .register_fn("pad", pad);
}

fn replace(text: &mut ImmutableString, old: &str, new: &str) -> Outcome<()> {
    if text.matches(old).count().saturating_mul(new.len()) > LONGEST_STRING {
        return Err("this text would be too long".into());
    }
    *text = text.as_str().replace(old, new).into();
    Ok(())
}

fn pad(array: &mut Array, length: i64, item: Dynamic) -> Outcome<()> {
    let length: usize = within("length", length.max(0), 0..=LONGEST_ARRAY as i64)?;
    if weigh(&item)?.saturating_mul(length) > LARGEST_STATE {
        return Err("this array would be too large".into());
    }
    array.resize(length.max(array.len()), item);
    Ok(())
}
