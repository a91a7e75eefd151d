//! How pictures reach the window. Each is drawn to an image at its native size, and that is enlarged.
//!
//! There are two: the machine's screen, and the canvas, which holds the enhanced look and every menu and notice.

mod pacing;
mod present;

use bevy::camera::visibility::RenderLayers;
use bevy::camera::{RenderTarget, ScalingMode};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::image::ImageSampler;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureFormat};
use bevy_ecs_tilemap::prelude::*;

pub use pacing::{Redraw, Wanted};
use present::{Placement, Present};

use super::session::{Purpose, Session};
use super::storage::{Look, Scaling, Settings};
use super::{Screen, Step};
use crate::c64::{Frame, PAL_PIXEL_ASPECT};

const SMALLEST_CANVAS: Vec2 = Vec2::new(480.0, 360.0);
const C64_SCREEN: UVec2 = UVec2::new(Frame::SCREEN_WIDTH, Frame::SCREEN_HEIGHT);
const C64_FRAME: UVec2 = UVec2::new(Frame::WIDTH, Frame::HEIGHT);
/// Whole-number scaling may crop the border down to this, for the sake of a larger picture.
const THINNEST_BORDER: f32 = 8.0;
/// Just after the first picture both looks are drawn, one of them unseen, so that F2 never waits for a shader.
const WARM_UP_FRAMES: std::ops::Range<u32> = 6..12;

pub fn plugin(app: &mut App) {
    app.add_plugins((TilemapPlugin, present::plugin, pacing::plugin))
        .init_resource::<Shown>()
        .init_resource::<Canvas>();
    app.add_systems(Startup, spawn);
    app.add_systems(Update, (choose, fit_canvas).in_set(Step::Dress));
    app.add_systems(
        PostUpdate,
        (place_c64, place_canvas)
            .before(bevy::asset::AssetEventSystems)
            .before(bevy::camera::visibility::VisibilitySystems::VisibilityPropagate),
    );
}

/// Each camera sees one layer.
#[derive(Component, Clone, Copy, PartialEq)]
pub enum Layer {
    Window,
    C64,
    /// The enhanced look's view of the maze, which is itself shown on the canvas.
    Stage,
    Canvas,
    Editor,
}

impl Layer {
    pub fn layers(self) -> RenderLayers {
        RenderLayers::layer(self as usize)
    }

    /// A tilemap centred on its transform, with every tile as its child.
    pub fn spawn_tilemap(
        self,
        commands: &mut Commands,
        size: UVec2,
        tile_side: f32,
        texture: TilemapTexture,
    ) -> Entity {
        let (map, mut storage) = (commands.spawn_empty().id(), TileStorage::empty(size.into()));
        for position in (0..size.y).flat_map(|y| (0..size.x).map(move |x| TilePos::new(x, y))) {
            let tile = commands.spawn((TileBundle { position, tilemap_id: TilemapId(map), ..default() }, ChildOf(map)));
            storage.set(&position, tile.id());
        }
        let (tile_size, grid_size) = (Vec2::splat(tile_side).into(), Vec2::splat(tile_side).into());
        let tilemap = TilemapBundle {
            size: size.into(),
            storage,
            texture,
            tile_size,
            grid_size,
            anchor: TilemapAnchor::Center,
            ..default()
        };
        commands.entity(map).insert((tilemap, self.layers())).id()
    }

    pub fn camera(self) -> impl Bundle {
        let order = if self == Self::Window { Self::Editor as isize + 1 } else { self as isize };
        let camera = Camera { order, clear_color: Color::NONE.into(), ..default() };
        (Camera2d, camera, self, self.layers(), Msaa::Off, Tonemapping::None, DebandDither::Disabled)
    }
}

/// Which of the looks are being drawn.
#[derive(Resource, Default, PartialEq)]
pub struct Shown {
    pub accurate: bool,
    pub enhanced: bool,
    /// The enhanced look is being drawn only to make it ready, and is kept out of sight.
    warming_enhanced: bool,
}

/// The images that cameras draw to.
#[derive(Resource, Clone, PartialEq)]
pub struct Canvas {
    pub size: UVec2,
    image: Handle<Image>,
    c64: Handle<Image>,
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
                ..Image::new_target_texture(size.x, size.y, TextureFormat::Rgba8UnormSrgb, None)
            })
        };
        let size = UVec2::new(640, 360);
        Self {
            size,
            image: target(size, ImageSampler::linear()),
            c64: target(C64_SCREEN, ImageSampler::linear()),
            stage: target(UVec2::splat(super::enhanced::VIEW_SIDE), ImageSampler::nearest()),
            scale: 1.0,
        }
    }
}

impl Canvas {
    fn placement(&self, window: &Window) -> Placement {
        Placement::centred(self.size.as_vec2(), Vec2::splat(self.scale), window.physical_size().as_vec2())
    }

    /// Where the mouse is, in the canvas's pixels.
    pub fn pointer(&self, window: &Window) -> Option<Vec2> {
        Some((window.physical_cursor_position()? - self.placement(window).origin) / self.scale)
    }
}

#[derive(Component)]
struct C64Quad;

#[derive(Component)]
struct CanvasQuad;

fn spawn(
    mut commands: Commands,
    canvas: Res<Canvas>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<Present>>,
) {
    let whole_window = OrthographicProjection {
        scaling_mode: ScalingMode::Fixed { width: 1.0, height: 1.0 },
        ..OrthographicProjection::default_2d()
    };
    commands.spawn((Layer::Window.camera(), Projection::from(whole_window)));
    commands.spawn((Layer::C64.camera(), RenderTarget::from(canvas.c64.clone())));
    commands.spawn((Layer::Stage.camera(), RenderTarget::from(canvas.stage.clone())));
    commands.spawn((Layer::Canvas.camera(), RenderTarget::from(canvas.image.clone()), IsDefaultUiCamera));

    let quad = meshes.add(Rectangle::from_length(1.0));
    let mut present =
        |picture: &Handle<Image>| MeshMaterial2d(materials.add(Present { picture: picture.clone(), ..default() }));
    commands.spawn((C64Quad, Mesh2d(quad.clone()), present(&canvas.c64)));
    commands.spawn((CanvasQuad, Mesh2d(quad), present(&canvas.image), Transform::from_xyz(0.0, 0.0, 1.0)));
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
        warming_enhanced: warming && look == Some(Look::Accurate),
    });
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

fn update(materials: &mut Assets<Present>, handle: &Handle<Present>, material: Present) {
    if materials.get(handle) != Some(&material) {
        _ = materials.insert(handle, material);
    }
}

fn place_c64(
    quad: Single<(&MeshMaterial2d<Present>, &mut Visibility), With<C64Quad>>,
    window: Single<&Window>,
    session: Res<Session>,
    settings: Res<Settings>,
    shown: Res<Shown>,
    canvas: Res<Canvas>,
    mut materials: ResMut<Assets<Present>>,
) {
    let (material, mut visibility) = quad.into_inner();
    visibility.set_if_neq(if shown.accurate { Visibility::Inherited } else { Visibility::Hidden });
    let (window, screen) = (window.physical_size().as_vec2(), C64_SCREEN.as_vec2());
    let pixel = Vec2::new(if settings.pal_pixels { PAL_PIXEL_ASPECT } else { 1.0 }, 1.0);
    let (frame, least) =
        if settings.border { (C64_FRAME.as_vec2(), screen + 2.0 * THINNEST_BORDER) } else { (screen, screen) };
    let fit = |size: Vec2| (window / (size * pixel)).min_element();
    let scale =
        pixel * if settings.scaling == Scaling::Whole && fit(least) >= 1.0 { fit(least).floor() } else { fit(frame) };

    let palette = settings.palette.palette(session.pack.graphics.palette);
    let border = if settings.border { colour_of(palette.rgb(session.game().screen().border)) } else { Color::BLACK };
    let placement = Placement {
        surround: border.into(),
        tube_centre: window / 2.0,
        tube_reach: (frame.max(screen * 1.06) * scale).min(window) / 2.0,
        ..Placement::centred(screen, scale, window)
    };
    update(
        &mut materials,
        material,
        Present { placement, picture: canvas.c64.clone(), crt: settings.crt, see_through: false },
    );
}

fn place_canvas(
    quad: Single<(&MeshMaterial2d<Present>, &mut Visibility), With<CanvasQuad>>,
    overlays: Query<&Node, With<Overlay>>,
    window: Single<&Window>,
    shown: Res<Shown>,
    canvas: Res<Canvas>,
    screen: Res<State<Screen>>,
    mut wanted: ResMut<Wanted>,
    mut materials: ResMut<Assets<Present>>,
) {
    let (material, mut visibility) = quad.into_inner();
    let in_use =
        shown.enhanced || *screen != Screen::Editor && overlays.iter().any(|node| node.display != Display::None);
    wanted.set_if_neq(Wanted {
        c64: shown.accurate,
        stage: shown.enhanced,
        canvas: in_use,
        editor: *screen == Screen::Editor,
    });
    visibility.set_if_neq(if in_use { Visibility::Inherited } else { Visibility::Hidden });
    let mut placement = canvas.placement(&window);
    if shown.warming_enhanced {
        placement.origin = window.physical_size().as_vec2();
    }
    let present = Present { placement, picture: canvas.image.clone(), crt: false, see_through: shown.accurate };
    // A resized image is a new texture, which the material must be told of.
    if canvas.is_changed() {
        _ = materials.insert(material, present);
    } else {
        update(&mut materials, material, present);
    }
}

pub const fn colour_of([red, green, blue]: [u8; 3]) -> Color {
    Color::srgb_u8(red, green, blue)
}
