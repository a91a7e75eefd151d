//! Left alone, the main menu shows the autopilot playing.

use std::thread::{self, JoinHandle};
use std::time::Duration;

use bevy::prelude::*;

use super::{Choice, Menu, games, open_main};
use crate::app::input::Devices;
use crate::app::session::{self, Opening, Purpose, Session};
use crate::app::{Screen, Step};
use crate::game::autopilot;
use crate::pack::Pack;
use crate::race::Start;

const IDLE_TIME: Duration = Duration::from_secs(15);

pub fn plugin(app: &mut App) {
    app.init_resource::<Demo>();
    let showing = |session: Res<Session>| matches!(session.purpose, Purpose::Demo);
    app.add_systems(
        Update,
        (is_left_alone.pipe(prepare), open_main.run_if(showing.and_then(is_touched))).chain().in_set(Step::React),
    );
}

#[derive(Resource, Default)]
struct Demo {
    last_touched: Duration,
    flight: Option<JoinHandle<Opening>>,
}

fn is_touched(devices: Res<Devices>, mouse: Res<ButtonInput<MouseButton>>) -> bool {
    !devices.fresh.is_empty() || mouse.get_just_pressed().len() > 0
}

fn is_left_alone(menu: Res<Menu>, screen: Res<State<Screen>>, window: Single<&Window>) -> bool {
    *screen == Screen::Menu && menu.page.title.is_empty() && !menu.is_changed() && window.focused
}

fn prepare(In(left_alone): In<bool>, world: &mut World) {
    let now = world.resource::<Time<Real>>().elapsed();
    let mut demo = world.resource_mut::<Demo>();
    if !left_alone {
        *demo = Demo { last_touched: now, flight: None };
    } else if let Some(Ok(opening)) = demo.flight.take_if(|flight| flight.is_finished()).map(JoinHandle::join) {
        session::open(world, opening);
    } else if demo.flight.is_none() && now - demo.last_touched > IDLE_TIME {
        let chosen =
            games::load(world, &world.resource::<Choice>().selection).ok().filter(|pack| !pack.rulebook.is_scripted());
        let pack = Pack { paths: Vec::new(), ..chosen.unwrap_or_else(Pack::classic) };
        let start = Start { round: fastrand::u32(1..=pack.rulebook.table().len().min(10) as u32), ..default() };
        world.resource_mut::<Demo>().flight = Some(thread::spawn(move || {
            let flight = autopilot::fly(&pack.rulebook, start.clone(), 1, &false.into(), |_| {});
            Opening::new(pack, start, flight.keys, Purpose::Demo)
        }));
    }
}
