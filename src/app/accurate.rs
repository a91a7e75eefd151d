//! The accurate look: the `CharScreen` through the font and colour memory as a tilemap, with sprites over it.

use bevy::prelude::*;
use bevy::sprite::Anchor;
use bevy_ecs_tilemap::prelude::*;
use image::{Rgba, RgbaImage};

use super::Step;
use super::display::{Layer, Redraw, Shown, colour_of, to_image};
use super::session::{Opened, Session};
use super::storage::{PaletteChoice, Settings};
use crate::c64::{self, CharScreen, Font, Frame, Palette, Picture, Place};

const GLYPH_SIDE: f32 = 8.0;
/// The cheese's blip is a square too, so those who cannot go by colour get a ring for the rat.
const RING: [&str; 4] = [".##.", "#..#", "#..#", ".##."];

pub fn plugin(app: &mut App) {
    app.add_systems(Update, redraw_all.run_if(on_message::<Opened>).in_set(Step::Dress));
    app.add_systems(
        Update,
        (spawn_screen, draw_text, draw_sprites, note_changes)
            .chain()
            .run_if(|shown: Res<Shown>| shown.accurate)
            .in_set(Step::Draw),
    );
}

#[derive(Component)]
struct TextScreen(Font);

/// What one of the machine's sprites was last drawn from.
#[derive(Component)]
struct Slot(usize, Option<(c64::Sprite, Palette)>);

fn redraw_all(mut redraw: ResMut<Redraw>) {
    redraw.request();
}

fn spawn_screen(
    mut commands: Commands,
    old: Query<(Entity, &TextScreen)>,
    session: Res<Session>,
    mut images: ResMut<Assets<Image>>,
    mut redraw: ResMut<Redraw>,
) {
    let font = &session.pack.graphics.font;
    match old.single() {
        Ok((_, screen)) if screen.0 == *font => return,
        Ok((entity, _)) => commands.entity(entity).despawn(),
        Err(_) => {}
    }
    redraw.request();
    // A tile's colour multiplies, so a white glyph on clear takes the cell's colour.
    let sheet = font.to_sheet();
    let glyphs = RgbaImage::from_fn(sheet.width(), sheet.height(), |x, y| Rgba([255, 255, 255, sheet[(x, y)][0]]));
    let size = UVec2::new(CharScreen::COLUMNS as u32, CharScreen::ROWS as u32);
    let map =
        Layer::C64.spawn_tilemap(&mut commands, size, GLYPH_SIDE, TilemapTexture::Single(images.add(to_image(glyphs))));
    commands.entity(map).insert(TextScreen(font.clone()));
}

fn draw_text(
    cells: Single<&Children, With<TextScreen>>,
    mut tiles: Query<(&TilePos, &mut TileTextureIndex, &mut TileColor)>,
    mut cameras: Query<(&mut Camera, &Layer)>,
    mut redraw: ResMut<Redraw>,
    session: Res<Session>,
    settings: Res<Settings>,
) {
    let steady = settings.reduce_flashing.then(|| session.game().steady_screen());
    let screen = steady.as_ref().unwrap_or(session.game().screen());
    let colours = settings.palette.palette(session.pack.graphics.palette).table().map(colour_of);
    let mut tiles = tiles.iter_many_mut(*cells);
    while let Some((position, glyph, colour)) = tiles.fetch_next() {
        let place = Place::new(CharScreen::ROWS - 1 - position.y as i32, position.x as i32);
        glyph.map_unchanged(|glyph| &mut glyph.0).set_if_neq(screen.glyph(place).0.into());
        colour.map_unchanged(|colour| &mut colour.0).set_if_neq(colours[usize::from(screen.colour(place).number())]);
    }
    let paper = colours[usize::from(screen.background.number())];
    for (mut camera, _) in cameras.iter_mut().filter(|(_, layer)| **layer == Layer::C64) {
        if !matches!(camera.clear_color, ClearColorConfig::Custom(shown) if shown == paper) {
            camera.clear_color = paper.into();
            redraw.c64_changed();
        }
    }
}

fn draw_sprites(
    mut commands: Commands,
    mut slots: Query<(&mut Slot, &mut Sprite, &mut Transform, &mut Visibility)>,
    mut images: ResMut<Assets<Image>>,
    session: Res<Session>,
    settings: Res<Settings>,
) {
    let (graphics, palette) = (&session.pack.graphics, settings.palette.palette(session.pack.graphics.palette));
    let sprites = match Picture::from_rows(&RING).filter(|_| settings.palette == PaletteChoice::ColourBlindSafe) {
        Some(rat_blip) => session.game().sprites(&crate::pack::Graphics { rat_blip, ..graphics.clone() }),
        None => session.game().sprites(graphics),
    };
    for index in slots.iter().len()..sprites.len().max(crate::maze::MOST_SPAWNS as usize + 1) {
        commands.spawn((
            Slot(index, None),
            Sprite::default(),
            Visibility::Hidden,
            Anchor::TOP_LEFT,
            Layer::C64.layers(),
        ));
    }
    for (mut slot, mut sprite, mut transform, mut visibility) in &mut slots {
        visibility.set_if_neq(if slot.0 < sprites.len() { Visibility::Inherited } else { Visibility::Hidden });
        let Some(wanted) = sprites.get(slot.0) else { continue };
        if !slot.1.as_ref().is_some_and(|(drawn, in_palette)| drawn.picture == wanted.picture && *in_palette == palette)
        {
            sprite.image = images.add(to_image(wanted.picture.to_image(&palette)));
            sprite.custom_size = Some(UVec2::from(wanted.size()).as_vec2());
            slot.1 = Some((wanted.clone(), palette));
        }
        let (left, top) = (wanted.x - Frame::SCREEN_WIDTH as i32 / 2, Frame::SCREEN_HEIGHT as i32 / 2 - wanted.y);
        transform.set_if_neq(Transform::from_xyz(left as f32, top as f32, 900.0 - slot.0 as f32));
    }
}

fn note_changes(
    tiles: Query<(), Or<(Changed<TileTextureIndex>, Changed<TileColor>)>>,
    sprites: Query<(), (With<Slot>, Or<(Changed<Sprite>, Changed<Transform>, Changed<Visibility>)>)>,
    mut redraw: ResMut<Redraw>,
) {
    if !tiles.is_empty() || !sprites.is_empty() {
        redraw.c64_changed();
    }
}
