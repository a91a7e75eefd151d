//! The small images that cameras draw to.

use bevy::camera::RenderTarget;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureFormat};

use super::present::Placement;
use super::{C64_SCREEN, Layer};
use crate::app::Step;
use crate::app::enhanced::VIEW_SIDE;

const SMALLEST_CANVAS: Vec2 = Vec2::new(480.0, 360.0);

pub fn plugin(app: &mut App) {
    app.init_resource::<Canvas>();
    app.add_systems(Startup, spawn_cameras).add_systems(Update, fit_canvas.in_set(Step::Dress));
}

/// The images that cameras draw to.
#[derive(Resource, Clone, PartialEq)]
pub struct Canvas {
    pub size: UVec2,
    pub(super) image: Handle<Image>,
    pub(super) c64: Handle<Image>,
    pub stage: Handle<Image>,
    /// Window pixels to one of its own.
    scale: f32,
}

/// Put on a top node of the canvas that must be seen over the accurate look too.
#[derive(Component, Default)]
pub struct Overlay;

impl FromWorld for Canvas {
    fn from_world(world: &mut World) -> Self {
        let mut images = world.resource_mut::<Assets<Image>>();
        let mut target = |size: UVec2, sampler| {
            images.add(Image {
                sampler,
                data: None,
                copy_on_resize: false,
                ..Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None)
            })
        };
        let size = UVec2::new(640, 360);
        Self {
            size,
            image: target(size, ImageSampler::linear()),
            c64: target(C64_SCREEN, ImageSampler::linear()),
            stage: target(UVec2::splat(VIEW_SIDE), ImageSampler::nearest()),
            scale: 1.0,
        }
    }
}

impl Canvas {
    pub(super) fn placement(&self, window: &Window) -> Placement {
        Placement::centred(self.size.as_vec2(), Vec2::splat(self.scale), window.physical_size().as_vec2())
    }

    /// Where the mouse is, in the canvas's pixels.
    pub fn pointer(&self, window: &Window) -> Option<Vec2> {
        Some((window.physical_cursor_position()? - self.placement(window).origin) / self.scale)
    }
}

fn spawn_cameras(mut commands: Commands, canvas: Res<Canvas>) {
    commands.spawn((Layer::C64.camera(), RenderTarget::from(canvas.c64.clone())));
    commands.spawn((Layer::Stage.camera(), RenderTarget::from(canvas.stage.clone())));
    commands.spawn((Layer::Canvas.camera(), RenderTarget::from(canvas.image.clone()), IsDefaultUiCamera));
}

/// The canvas takes the window's shape, at the largest scale that leaves it room for everything.
fn fit_canvas(mut canvas: ResMut<Canvas>, window: Single<&Window>, mut images: ResMut<Assets<Image>>) {
    let pixels = window.physical_size().as_vec2().max(Vec2::ONE);
    let scale = (pixels / SMALLEST_CANVAS).min_element();
    // An even size keeps what is centred on whole pixels.
    let size = ((pixels / scale / 2.0 - 0.01).ceil().as_uvec2() * 2).min(UVec2::splat(2048));
    if canvas.size != size
        && let Some(mut image) = images.get_mut(&canvas.image)
    {
        image.resize(Extent3d { width: size.x, height: size.y, ..default() });
    }
    canvas.set_if_neq(Canvas { size, scale, ..canvas.clone() });
}
