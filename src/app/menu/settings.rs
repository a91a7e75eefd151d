//! The settings, which take effect as they are changed, and the controls.

use std::fmt::Display;
use std::sync::Arc;

use bevy::prelude::*;
use strum::IntoEnumIterator;

use super::back;
use super::page::{Page, Row, cycle};
use crate::app::input::{Action, Bindings, Control, Devices, Preset};
use crate::app::storage::{Settings, Volume};

type Field<T> = fn(&mut Settings) -> &mut T;

fn dial<T: Copy + 'static>(
    now: &Settings,
    label: &str,
    field: Field<T>,
    show: fn(T) -> String,
    step: fn(T, i32) -> T,
) -> Row {
    let value = *field(&mut now.clone());
    Row::dial(label, show(value), move |world, by| {
        let setting = field(world.resource_mut::<Settings>().into_inner());
        *setting = step(*setting, by);
    })
}

fn switch(now: &Settings, label: &str, field: Field<bool>) -> Row {
    dial(now, label, field, |on| if on { "On" } else { "Off" }.into(), |on, _| !on)
}

fn choice<T: IntoEnumIterator + Display + PartialEq + Copy + 'static>(
    now: &Settings,
    label: &str,
    field: Field<T>,
) -> Row {
    dial(now, label, field, |choice| choice.to_string(), cycle)
}

fn volume(now: &Settings, label: &str, field: Field<Volume>) -> Row {
    let step =
        |volume: Volume, by: i32| Volume::try_from(u8::from(volume).saturating_add_signed(by as i8)).unwrap_or(volume);
    dial(now, label, field, |volume| format!("{}%", u8::from(volume) * 10), step)
}

pub fn page(world: &World) -> Page {
    let now = world.resource::<Settings>();
    let switch_key = now.bindings.hint(Action::SwitchLook, false);
    let rows = [
        choice(now, "Look", |it| &mut it.look).help(format!("{switch_key} switches it at any moment")),
        switch(now, "Full screen", |it| &mut it.full_screen),
        choice(now, "Palette", |it| &mut it.palette).help("The colour-blind safe one changes both looks"),
        switch(now, "Reduce flashing", |it| &mut it.reduce_flashing)
            .help("No flicker, flashes or shaking, in either look"),
        Row::link("Accurate look", accurate).value("…").help("Scaling, border and the CRT"),
        volume(now, "Game volume", |it| &mut it.game_volume),
        volume(now, "Menu volume", |it| &mut it.menu_volume),
        Row::link("Controls", controls).value("…"),
    ];
    Page::new("Settings", rows.into_iter().chain(practice_rows(now)).chain([Row::back()]))
}

pub fn practice_rows(now: &Settings) -> [Row; 3] {
    [
        choice(now, "Game speed", |it| &mut it.speed).help("Under 100%, a score is marked as assisted"),
        switch(now, "C64 slowdown", |it| &mut it.slowdown)
            .help("Drops ticks as a real C64 does. It marks a score as assisted"),
        switch(now, "Ghost", |it| &mut it.ghost).help("Race your best run, in the enhanced look"),
    ]
}

fn accurate(world: &World) -> Page {
    let now = world.resource::<Settings>();
    let rows = [
        choice(now, "Scaling", |it| &mut it.scaling)
            .help("Whole numbers keep every pixel the same size; fitted fills the window"),
        switch(now, "PAL pixel shape", |it| &mut it.pal_pixels)
            .help("A little narrower than tall, as on a European television"),
        switch(now, "Border", |it| &mut it.border),
        switch(now, "CRT", |it| &mut it.crt).help("Scanlines, colour bleed, a mask and curved glass"),
        Row::back(),
    ];
    Page::new("Accurate look", rows)
}

fn controls(world: &World) -> Page {
    let bindings = &world.resource::<Settings>().bindings;
    let preset = Preset::iter().find(|&preset| Bindings::from(preset) == *bindings);
    let actions = Action::iter().map(|action| {
        let names: Vec<String> = bindings.controls(action).iter().map(Control::to_string).collect();
        let row = Row::link(action.to_string(), move |_: &World| capture(action)).value(names.join("   "));
        match bindings.clash(action) {
            Some((control, other)) => Row { warning: true, value: format!("! {}", row.value), ..row }
                .help(format!("Clash: {control} is also {other}")),
            None => row.help("Select it, then press a key or a button"),
        }
    });
    let presets = Row::link("Preset", presets).value(preset.map_or("Your own".into(), |preset| preset.to_string()));
    Page::new("Controls", [presets].into_iter().chain(actions).chain([Row::back()]))
}

fn presets(_: &World) -> Page {
    let row = |preset: Preset| {
        let take = move |world: &mut World| {
            world.resource_mut::<Settings>().bindings = preset.into();
            back(world);
        };
        Row::button(preset.to_string(), take).help("It replaces every key and button")
    };
    Page::new("Presets", Preset::iter().map(row).chain([Row::back()]))
}

fn capture(action: Action) -> Page {
    let bind = move |world: &mut World, control| {
        if control != Control::Key(KeyCode::Escape) || action == Action::Pause {
            world.resource_mut::<Settings>().bindings.bind(action, control);
        }
        // So that the key does not also do its new job.
        world.resource_mut::<Devices>().fresh.clear();
        back(world);
    };
    let page = Page::new(action.to_string(), [Row::button("Cancel", back).value("Esc")]);
    Page { capture: Some(Arc::new(bind)), ..page.saying("Press a key or a button") }
}
