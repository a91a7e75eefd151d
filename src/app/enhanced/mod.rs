//! The enhanced look, drawn from the game's entities. It only reads, and shows no more than the original does.

mod actors;
mod effects;
mod ground;
mod moment;
mod panel;
mod radar;
mod signs;
mod title;

use bevy::prelude::*;

pub use ground::Ground;
pub use title::title_covers;

use super::Step;
use super::display::Shown;
use crate::pack::TILE_SIDE;

const CELL: f32 = TILE_SIDE as f32;
const VIEW_CELLS: u32 = 9;
pub const VIEW_SIDE: u32 = VIEW_CELLS * TILE_SIDE;

pub fn plugin(app: &mut App) {
    app.configure_sets(
        Update,
        (Part::Build, Part::Animate.run_if(|shown: Res<Shown>| shown.enhanced)).chain().in_set(Step::Draw),
    );
    app.add_plugins((
        moment::plugin,
        ground::plugin,
        actors::plugin,
        effects::plugin,
        panel::plugin,
        radar::plugin,
        signs::plugin,
        title::plugin,
    ));
}

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Part {
    /// Spawns what depends on the art or on the size of the canvas.
    Build,
    Animate,
}

/// What stands in front of what, on the stage.
#[derive(Clone, Copy)]
enum Depth {
    Floor,
    Walls,
    Border,
    Items,
    Cats,
    Ghost,
    RedRats,
    Rat,
    Effects,
}

impl Depth {
    fn z(self) -> f32 {
        self as u8 as f32 * 10.0
    }
}
