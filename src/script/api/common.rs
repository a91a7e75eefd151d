//! What every script has: chance, time, the controls, the score, and its pack's words and data.

use std::sync::Arc;

use rhai::{Array, Dynamic};

use super::{Api, Outcome, functions, named, within};
use crate::c64::Controls;
use crate::files::{Node, Text, near_miss};
use crate::pack::{Data, Program};
use crate::race::{Book, Machine, Standing};
use crate::script::Memory;

const BUTTONS: [(&str, Controls); 6] = [
    ("up", Controls::UP),
    ("right", Controls::RIGHT),
    ("down", Controls::DOWN),
    ("left", Controls::LEFT),
    ("fire", Controls::FIRE),
    ("second", Controls::SECOND),
];

pub fn register(api: &mut Api, program: &Program) {
    functions! { api, world;
        fn random(limit: i64) { world.resource_mut::<Memory>().random.i64(0..within("limit", limit, 1..=i64::MAX)?) }
        fn ticks() { world.resource::<Memory>().ticks }
        fn held(button: &str) { world.resource::<Controls>().contains(named("button", button, &BUTTONS)?) }
        fn pressed(button: &str) {
            (*world.resource::<Controls>() - world.resource::<Memory>().held_before).contains(named("button", button, &BUTTONS)?)
        }
        fn score() { i64::from(world.resource::<Standing>().score) }
        fn high_score() { i64::from(world.resource::<Machine>().high_score) }
        fn word(name: &str) {
            let words = &world.resource::<Book>().texts.words;
            let unknown = || format!("there is no word `{name}`; {}", near_miss(name, &words.keys().collect::<Vec<_>>()));
            words.get(&name.to_uppercase()).ok_or_else(unknown)?.clone()
        }
    }
    let (name, program) = (api.name(&["data"]), Arc::new(program.clone()));
    api.engine.register_fn(name, move |file: &str| match find(&program, file)? {
        Data::Text(text) if file.to_lowercase().ends_with(".ron") => parse(text),
        Data::Text(text) => Ok(text.body().lines().map(|line| line.into()).collect::<Array>().into()),
        Data::Picture(_) => Err("a picture is read with `image`".into()),
    });
}

pub fn find<'a>(program: &'a Program, file: &str) -> Outcome<&'a Data> {
    let found = program.data.get(&file.to_lowercase().replace('\\', "/")).map(|(_, data)| data);
    found.ok_or_else(|| {
        format!(
            "there is no file `{file}` in the pack's data folder; {}",
            near_miss(file, &program.data.keys().collect::<Vec<_>>())
        )
        .into()
    })
}

fn parse(text: &Text) -> Outcome<Dynamic> {
    let value = Node::root(text).and_then(|node| node.parse("RON"));
    plain(value.map_err(|fault| format!("{}: {}", fault.origin, fault.message))?)
}

fn plain(value: ron::Value) -> Outcome<Dynamic> {
    use ron::Value;
    Ok(match value {
        Value::Bool(flag) => flag.into(),
        Value::Char(character) => character.into(),
        Value::String(text) => text.into(),
        Value::Number(_) => value.into_rust::<i64>().map_err(|_| "data holds only whole numbers")?.into(),
        Value::Seq(items) => items.into_iter().map(plain).collect::<Outcome<Array>>()?.into(),
        Value::Map(fields) => {
            let field = |(key, value)| Ok((plain(key)?.to_string().into(), plain(value)?));
            fields.into_iter().map(field).collect::<Outcome<rhai::Map>>()?.into()
        }
        Value::Option(Some(inner)) => plain(*inner)?,
        Value::Option(None) | Value::Unit | Value::Bytes(_) => Dynamic::UNIT,
    })
}
