//! How pictures reach the window. Each is drawn to an image at its native size, and that is enlarged.
//!
//! There are two: the machine's screen, and the canvas, which holds the enhanced look and every menu and notice.

mod canvas;
mod layer;
mod pacing;
mod present;
mod quads;

use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::TextureUsages;
use bevy_ecs_tilemap::TilemapPlugin;
use image::RgbaImage;

pub use canvas::{Canvas, Overlay};
pub use layer::Layer;
pub use pacing::{Redraw, Wanted};

use super::enhanced::title_covers;
use super::session::{Purpose, Session};
use super::storage::{Look, Settings};
use super::{Screen, Step};
use crate::c64::Frame;

const C64_SCREEN: UVec2 = UVec2::new(Frame::SCREEN_WIDTH, Frame::SCREEN_HEIGHT);
/// Just after the first picture both looks are drawn, one of them unseen, so that F2 never waits for a shader.
const WARM_UP_FRAMES: std::ops::Range<u32> = 6..12;

pub fn plugin(app: &mut App) {
    app.add_plugins((TilemapPlugin, present::plugin, canvas::plugin, quads::plugin, pacing::plugin));
    app.init_resource::<Shown>().add_systems(Update, choose.in_set(Step::Dress));
}

/// Which of the looks are being drawn.
#[derive(Resource, Default, PartialEq)]
pub struct Shown {
    pub accurate: bool,
    pub enhanced: bool,
    /// The enhanced title covers the view of the maze, so the first frame need not wait for that.
    pub stage: bool,
    /// The one that is seen. The other, if it is drawn too, is only being made ready.
    front: Option<Look>,
}

fn choose(
    mut shown: ResMut<Shown>,
    session: Res<Session>,
    settings: Res<Settings>,
    screen: Res<State<Screen>>,
    frames: Res<bevy::diagnostic::FrameCount>,
) {
    let look =
        (*screen != Screen::Editor && !matches!(session.purpose, Purpose::Idle)).then(|| session.look(&settings));
    let warming = WARM_UP_FRAMES.contains(&frames.0);
    shown.set_if_neq(Shown {
        accurate: warming || look == Some(Look::Accurate),
        enhanced: warming || look == Some(Look::Enhanced),
        stage: warming || look == Some(Look::Enhanced) && !title_covers(session.game().phase()),
        front: look,
    });
}

pub const fn colour_of([red, green, blue]: [u8; 3]) -> Color {
    Color::srgb_u8(red, green, blue)
}

/// Only the GPU keeps its pixels, so it must be fit for a tilemap from the start.
pub fn to_image(picture: RgbaImage) -> Image {
    let mut image = Image::from_dynamic(picture.into(), true, RenderAssetUsages::RENDER_WORLD);
    image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
    image
}
