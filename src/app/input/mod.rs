//! Keyboards and gamepads. This only records what the player means; others act on it.

mod bindings;
mod latch;

use bevy::input::InputSystems;
use bevy::input::gamepad::GamepadButtonStateChangedEvent;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;

pub use bindings::{Action, Bindings, Control, Preset};
pub use latch::Latch;

use super::Screen;
use super::storage::Settings;

/// How far a stick must lean to count, and how far back it must come to let go.
const STICK_PRESS: f32 = 0.5;
const STICK_RELEASE: f32 = 0.35;
const STICK_WAYS: [(Vec2, GamepadButton); 4] = [
    (Vec2::Y, GamepadButton::DPadUp),
    (Vec2::X, GamepadButton::DPadRight),
    (Vec2::NEG_Y, GamepadButton::DPadDown),
    (Vec2::NEG_X, GamepadButton::DPadLeft),
];

pub fn plugin(app: &mut App) {
    app.init_resource::<Devices>().init_resource::<Latch>();
    app.add_systems(PreUpdate, (read_devices, feed_latch.run_if(in_state(Screen::Game))).chain().after(InputSystems));
    app.add_systems(OnEnter(Screen::Game), |mut latch: ResMut<Latch>| *latch = Latch::default());
}

/// Every keyboard and gamepad as one. Keys are physical, so they work on any layout, and the left stick counts as the D-pad.
#[derive(Resource, Default)]
pub struct Devices {
    /// Earliest first.
    pub held: Vec<Control>,
    /// Pressed in this frame, in order, even if let go again within it.
    pub fresh: Vec<Control>,
    /// Text typed in this frame.
    pub typed: String,
    /// Whether the last press was on a gamepad, for hints.
    pub on_gamepad: bool,
    /// While a menu takes every key for itself, hot keys are off.
    pub claimed: bool,
}

impl Devices {
    pub fn pressed(&self, action: Action, bindings: &Bindings) -> bool {
        self.fresh.iter().any(|control| bindings.controls(action).contains(control))
    }

    pub fn holds(&self, action: Action, bindings: &Bindings) -> bool {
        self.held.iter().any(|control| bindings.controls(action).contains(control))
    }
}

/// A run condition.
pub fn on_action(action: Action) -> impl Fn(Res<Devices>, Res<Settings>) -> bool + Clone {
    move |devices, settings| !devices.claimed && devices.pressed(action, &settings.bindings)
}

fn read_devices(
    mut devices: ResMut<Devices>,
    mut key_events: MessageReader<KeyboardInput>,
    mut button_events: MessageReader<GamepadButtonStateChangedEvent>,
    keys: Res<ButtonInput<KeyCode>>,
    gamepads: Query<&Gamepad>,
) {
    let Devices { held, fresh, typed, on_gamepad, .. } = &mut *devices;
    fresh.clear();
    typed.clear();
    for event in key_events.read().filter(|event| event.state.is_pressed()) {
        typed.extend(event.text.as_deref());
        fresh.extend((!event.repeat).then_some(Control::Key(event.key_code)));
    }
    fresh.extend(
        button_events.read().filter(|event| event.state.is_pressed()).map(|event| Control::Button(event.button)),
    );

    // Only the way that a stick leans most counts, so a sloppy diagonal does not turn the rat.
    let leans = |button: GamepadButton, enough: f32, slack: f32| {
        let way = STICK_WAYS.iter().find(|(_, other)| *other == button).map_or(Vec2::ZERO, |&(way, _)| way);
        gamepads
            .iter()
            .map(Gamepad::left_stick)
            .any(|stick| stick.dot(way) >= enough.max(stick.perp_dot(way).abs() * slack))
    };
    let new_leans = STICK_WAYS.iter().map(|&(_, button)| button).filter(|&button| leans(button, STICK_PRESS, 1.0));
    fresh.extend(new_leans.map(Control::Button).filter(|control| !held.contains(control)));

    held.retain(|control| !fresh.contains(control));
    held.extend(&*fresh);
    // Bevy lets go of every key when focus is lost, and of a gamepad's buttons when it is unplugged.
    held.retain(|&control| match control {
        Control::Key(key) => keys.pressed(key),
        Control::Button(button) => {
            gamepads.iter().any(|gamepad| gamepad.pressed(button)) || leans(button, STICK_RELEASE, 0.7)
        }
    });
    *on_gamepad = fresh.last().map_or(*on_gamepad, |control| control.is_button());
}

fn feed_latch(devices: Res<Devices>, settings: Res<Settings>, mut latch: ResMut<Latch>) {
    let actions = |controls: &[Control]| {
        controls.iter().flat_map(|&control| settings.bindings.actions(control)).collect::<Vec<_>>()
    };
    latch.update(&actions(&devices.fresh), &actions(&devices.held));
}
