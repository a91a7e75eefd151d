//! What is drawn over either look: notices, hints, the replay's timeline and the script console.

mod console;
mod notices;
mod status;

use bevy::prelude::*;

pub use notices::{Notice, Notices};

/// The strip at the foot of the canvas, which the enhanced panel moves up for.
pub const STATUS_HEIGHT: i32 = 18;

pub fn plugin(app: &mut App) {
    app.add_plugins((notices::plugin, status::plugin, console::plugin));
}

/// What lies in front of what, on the canvas. The enhanced look is behind them all.
#[derive(Clone, Copy)]
pub enum Tier {
    Status = 1,
    Console,
    Menu,
    Notice,
}

impl Tier {
    /// A top node of the canvas.
    pub fn root(self, node: Node) -> impl Bundle {
        let node = Node { position_type: PositionType::Absolute, ..node };
        (super::display::Overlay, GlobalZIndex(self as i32), node)
    }
}
