//! Where the two pictures lie in the window, and how large.

use bevy::asset::AssetEventSystems;
use bevy::camera::ScalingMode;
use bevy::camera::visibility::VisibilitySystems;
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::mesh::allocator::MeshAllocatorSettings;
use bevy::render::slab_allocator::SlabAllocatorSettings;

use super::present::{Placement, Present};
use super::{C64_SCREEN, Canvas, Layer, Overlay, Shown, Wanted, colour_of};
use crate::app::Screen;
use crate::app::session::Session;
use crate::app::storage::{Look, Scaling, Settings};
use crate::c64::{Frame, PAL_PIXEL_ASPECT};

const C64_FRAME: UVec2 = UVec2::new(Frame::WIDTH, Frame::HEIGHT);
/// Whole-number scaling may crop the border down to this, for the sake of a larger picture.
const THINNEST_BORDER: f32 = 8.0;

pub fn plugin(app: &mut App) {
    // The quad is the only mesh, and needs no megabytes set aside for others.
    let slab_allocator_settings = SlabAllocatorSettings { min_slab_size: 4096, ..default() };
    app.sub_app_mut(RenderApp).insert_resource(MeshAllocatorSettings { slab_allocator_settings, ..default() });
    app.add_systems(Startup, spawn);
    app.add_systems(
        PostUpdate,
        (place_c64, place_canvas).before(AssetEventSystems).before(VisibilitySystems::VisibilityPropagate),
    );
}

#[derive(Component)]
struct C64Quad;

#[derive(Component)]
pub struct CanvasQuad;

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

    let quad = meshes.add(Rectangle::from_length(1.0));
    let mut present =
        |picture: &Handle<Image>| MeshMaterial2d(materials.add(Present { picture: picture.clone(), ..default() }));
    commands.spawn((C64Quad, Mesh2d(quad.clone()), present(&canvas.c64)));
    commands.spawn((CanvasQuad, Mesh2d(quad), present(&canvas.image)));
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

pub fn place_canvas(
    quad: Single<(&MeshMaterial2d<Present>, &mut Visibility, &mut Transform), With<CanvasQuad>>,
    overlays: Query<&Node, With<Overlay>>,
    window: Single<&Window>,
    shown: Res<Shown>,
    canvas: Res<Canvas>,
    screen: Res<State<Screen>>,
    mut wanted: ResMut<Wanted>,
    mut materials: ResMut<Assets<Present>>,
) {
    let (material, mut visibility, mut transform) = quad.into_inner();
    let in_use =
        shown.enhanced || *screen != Screen::Editor && overlays.iter().any(|node| node.display != Display::None);
    wanted.set_if_neq(Wanted {
        c64: shown.accurate,
        stage: shown.stage,
        canvas: in_use,
        editor: *screen == Screen::Editor,
    });
    visibility.set_if_neq(if in_use { Visibility::Inherited } else { Visibility::Hidden });
    let with_accurate = shown.front == Some(Look::Accurate);
    transform.set_if_neq(Transform::from_xyz(0.0, 0.0, if with_accurate && shown.enhanced { -1.0 } else { 1.0 }));
    let see_through = with_accurate && !shown.enhanced;
    let present =
        Present { placement: canvas.placement(&window), picture: canvas.image.clone(), crt: false, see_through };
    // A resized image is a new texture, which the material must be told of.
    if canvas.is_changed() {
        _ = materials.insert(material, present);
    } else {
        update(&mut materials, material, present);
    }
}
