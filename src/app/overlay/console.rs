//! The script console: what scripts have printed, and how long a tick takes.

use std::collections::VecDeque;
use std::time::Duration;

use bevy::prelude::*;

use super::Tier;
use crate::app::Step;
use crate::app::input::{Action, on_action};
use crate::app::nodes::{set_text, show};
use crate::app::session::{Opened, Session, TickCost, Ticked};
use crate::app::skin::{INK, NIGHT, Skin};
use crate::files::printable;

const LINES: usize = 12;
const TICKS_AVERAGED: usize = 60;

pub fn plugin(app: &mut App) {
    app.init_resource::<Console>().add_observer(listen);
    app.add_systems(
        Update,
        (|mut console: ResMut<Console>| console.lines.clear()).run_if(on_message::<Opened>).in_set(Step::Dress),
    );
    app.add_systems(
        Update,
        (|mut console: ResMut<Console>| console.open ^= true).run_if(on_action(Action::Console)).in_set(Step::React),
    );
    app.add_systems(Update, (spawn.run_if(resource_changed::<Skin>), draw).chain().in_set(Step::Draw));
}

#[derive(Resource, Default)]
struct Console {
    open: bool,
    lines: VecDeque<String>,
    costs: VecDeque<Duration>,
}

#[derive(Component)]
struct Pane;

#[derive(Component)]
struct Printout;

fn keep_last<T>(items: &mut VecDeque<T>, count: usize) {
    items.drain(..items.len().saturating_sub(count));
}

fn listen(_: On<Ticked>, mut console: ResMut<Console>, session: Res<Session>, cost: Res<TickCost>) {
    console.lines.extend(session.game().take_printed().map(|line| printable(&line)));
    keep_last(&mut console.lines, LINES);
    console.costs.push_back(cost.0);
    keep_last(&mut console.costs, TICKS_AVERAGED);
}

fn spawn(mut commands: Commands, old: Query<Entity, With<Pane>>, skin: Res<Skin>) {
    old.iter().for_each(|pane| commands.entity(pane).despawn());
    let pane = Node { width: percent(100), padding: UiRect::all(px(6)), overflow: Overflow::clip(), ..default() };
    commands.spawn((
        Pane,
        Tier::Console.root(pane),
        BackgroundColor(NIGHT.with_alpha(0.93)),
        children![(Printout, skin.text("", 1, INK), TextLayout::no_wrap())],
    ));
}

fn draw(
    pane: Single<&mut Node, With<Pane>>,
    printout: Single<&mut Text, With<Printout>>,
    console: Res<Console>,
    session: Res<Session>,
) {
    show(&mut pane.into_inner(), console.open);
    if !console.open {
        return;
    }
    let milliseconds = |cost: Duration| cost.as_secs_f64() * 1000.0;
    let mean = milliseconds(console.costs.iter().sum()) / console.costs.len().max(1) as f64;
    let worst = milliseconds(console.costs.iter().copied().max().unwrap_or_default());
    let what = if session.pack.rulebook.is_scripted() { "Scripts" } else { "No scripts" };
    let heading = format!(
        "{what}: {mean:.2} ms a tick, at worst {worst:.2} ms, of {:.1} ms",
        milliseconds(session.game().tick_length())
    );
    let lines: Vec<&str> = [heading.as_str()].into_iter().chain(console.lines.iter().map(String::as_str)).collect();
    set_text(&mut printout.into_inner(), &lines.join("\n"));
}
