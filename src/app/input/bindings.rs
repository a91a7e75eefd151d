//! Which keys and buttons do what.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use bevy::prelude::{GamepadButton, KeyCode};
use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoEnumIterator};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumIter, strum::Display)]
pub enum Action {
    Up,
    Right,
    Down,
    Left,
    Fire,
    #[strum(to_string = "Second button")]
    Second,
    Start,
    Pause,
    Rewind,
    #[strum(to_string = "Switch look")]
    SwitchLook,
    #[strum(to_string = "Full screen")]
    FullScreen,
    Screenshot,
    #[strum(to_string = "Save a GIF")]
    Gif,
    #[strum(to_string = "Script console")]
    Console,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Control {
    Key(KeyCode),
    Button(GamepadButton),
}

impl Control {
    pub fn is_button(self) -> bool {
        matches!(self, Self::Button(_))
    }
}

/// Keys are named for their places on a US keyboard, and buttons as on an Xbox pad.
impl Display for Control {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        use {GamepadButton as B, KeyCode as K};
        let name = match *self {
            Self::Key(K::ArrowUp) => "↑",
            Self::Key(K::ArrowRight) => "→",
            Self::Key(K::ArrowDown) => "↓",
            Self::Key(K::ArrowLeft) => "←",
            Self::Key(K::Semicolon) => ";",
            Self::Key(K::Period) => ".",
            Self::Key(K::Comma) => ",",
            Self::Key(K::Escape) => "Esc",
            Self::Key(key) => {
                return f.write_str(format!("{key:?}").trim_start_matches("Key").trim_start_matches("Digit"));
            }
            Self::Button(B::DPadUp) => "Pad↑",
            Self::Button(B::DPadRight) => "Pad→",
            Self::Button(B::DPadDown) => "Pad↓",
            Self::Button(B::DPadLeft) => "Pad←",
            Self::Button(B::South) => "(A)",
            Self::Button(B::East) => "(B)",
            Self::Button(B::West) => "(X)",
            Self::Button(B::North) => "(Y)",
            Self::Button(B::LeftTrigger) => "(LB)",
            Self::Button(B::RightTrigger) => "(RB)",
            Self::Button(B::LeftTrigger2) => "(LT)",
            Self::Button(B::RightTrigger2) => "(RT)",
            Self::Button(B::LeftThumb) => "(LS)",
            Self::Button(B::RightThumb) => "(RS)",
            Self::Button(button) => return write!(f, "({button:?})"),
        };
        f.write_str(name)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, strum::Display)]
pub enum Preset {
    #[strum(to_string = "Arrows and 1982")]
    Both,
    Arrows,
    #[strum(to_string = "WASD")]
    Wasd,
    #[strum(to_string = "1982: P L ; .")]
    Original,
}

impl Preset {
    fn controls(self, action: Action) -> Vec<Control> {
        use {GamepadButton as B, KeyCode as K};
        let by_hand = |arrows, wasd, original| match self {
            Self::Both => vec![arrows, original],
            Self::Arrows => vec![arrows],
            Self::Wasd => vec![wasd],
            Self::Original => vec![original],
        };
        let (keys, button) = match action {
            Action::Up => (by_hand(K::ArrowUp, K::KeyW, K::KeyP), Some(B::DPadUp)),
            Action::Right => (by_hand(K::ArrowRight, K::KeyD, K::Semicolon), Some(B::DPadRight)),
            Action::Down => (by_hand(K::ArrowDown, K::KeyS, K::Period), Some(B::DPadDown)),
            Action::Left => (by_hand(K::ArrowLeft, K::KeyA, K::KeyL), Some(B::DPadLeft)),
            Action::Fire => (by_hand(K::Space, K::Space, K::KeyS), Some(B::South)),
            Action::Second => (vec![K::KeyX], Some(B::East)),
            Action::Start => (vec![K::F1, K::Enter], Some(B::West)),
            Action::Pause => (vec![K::Escape], Some(B::Start)),
            Action::Rewind => (vec![K::Backspace], Some(B::LeftTrigger)),
            Action::SwitchLook => (vec![K::F2], Some(B::North)),
            Action::FullScreen => (vec![K::F11], None),
            Action::Screenshot => (vec![K::F12], Some(B::Select)),
            Action::Gif => (vec![K::F9], Some(B::RightTrigger)),
            Action::Console => (vec![K::F3], Some(B::RightThumb)),
        };
        keys.into_iter().map(Control::Key).chain(button.map(Control::Button)).collect()
    }
}

/// An action that a file does not mention keeps its usual controls.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "BTreeMap<Action, Vec<Control>>", into = "BTreeMap<Action, Vec<Control>>")]
pub struct Bindings(BTreeMap<Action, Vec<Control>>);

impl Default for Bindings {
    fn default() -> Self {
        Preset::Both.into()
    }
}

impl From<Preset> for Bindings {
    fn from(preset: Preset) -> Self {
        Self(Action::iter().map(|action| (action, preset.controls(action))).collect())
    }
}

impl From<BTreeMap<Action, Vec<Control>>> for Bindings {
    fn from(given: BTreeMap<Action, Vec<Control>>) -> Self {
        Self(Self::default().0.into_iter().chain(given).collect())
    }
}

impl From<Bindings> for BTreeMap<Action, Vec<Control>> {
    fn from(bindings: Bindings) -> Self {
        bindings.0
    }
}

impl Bindings {
    pub fn controls(&self, action: Action) -> &[Control] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    pub fn actions(&self, control: Control) -> impl Iterator<Item = Action> {
        self.0.iter().filter(move |(_, controls)| controls.contains(&control)).map(|(&action, _)| action)
    }

    /// A key replaces the action's keys, and a button its buttons.
    pub fn bind(&mut self, action: Action, control: Control) {
        let controls = self.0.entry(action).or_default();
        controls.retain(|other| other.is_button() != control.is_button());
        controls.insert(if control.is_button() { controls.len() } else { 0 }, control);
    }

    /// A control that this action shares with another, and that other.
    pub fn clash(&self, action: Action) -> Option<(Control, Action)> {
        self.controls(action)
            .iter()
            .find_map(|&control| Some((control, self.actions(control).find(|&other| other != action)?)))
    }

    /// The name of the action's first control on the device in use.
    pub fn hint(&self, action: Action, on_gamepad: bool) -> String {
        let controls = self.controls(action);
        let control = controls.iter().find(|control| control.is_button() == on_gamepad).or(controls.first());
        control.map_or("?".into(), Control::to_string)
    }

    pub fn steering_hint(&self, on_gamepad: bool) -> String {
        let names = [Action::Up, Action::Left, Action::Down, Action::Right].map(|action| self.hint(action, on_gamepad));
        if names.iter().all(|name| name.starts_with("Pad")) { "D-pad".into() } else { names.join(" ") }
    }
}
