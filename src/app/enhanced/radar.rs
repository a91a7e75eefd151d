//! The radar. Like the original's, it has no walls, cats or stars, and puts a cheese only to the nearest two cells.

use bevy::prelude::*;

use super::moment::{Moment, place_of};
use super::panel::BEZEL;
use super::{CELL, Part, VIEW_CELLS};
use crate::app::nodes::{covering, row};
use crate::app::session::Session;
use crate::app::skin::{CYAN, GOLD, RED, Skin};
use crate::app::storage::{PaletteChoice, Settings};
use crate::maze::{Cell, RadarCell};
use crate::pack::ClipName;
use crate::race::{Blip, Phase};

const GLASS: Color = Color::srgb_u8(0x0A, 0x1C, 0x22);
const GRID: Color = Color::srgb_u8(0x12, 0x33, 0x3A);
const MAZE_CELLS: Vec2 = Vec2::new(Cell::COLUMNS as f32, Cell::ROWS as f32);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, place_blips.in_set(Part::Animate));
}

#[derive(Component)]
struct Radar {
    pixels_per_cell: f32,
}

#[derive(Component)]
struct ViewOutline;

/// The nth of this frame's blips.
#[derive(Component)]
struct Marker(usize);

/// With its frame.
pub fn size(pixels_per_cell: f32) -> Vec2 {
    MAZE_CELLS * pixels_per_cell + 2.0 * BEZEL + Vec2::Y * 8.0
}

fn rectangle(corner: Vec2, size: Vec2) -> Node {
    Node {
        position_type: PositionType::Absolute,
        left: px(corner.x),
        top: px(corner.y),
        width: px(size.x),
        height: px(size.y),
        ..default()
    }
}

pub fn spawn(parent: &mut ChildSpawnerCommands, skin: &Skin, pixels_per_cell: f32) {
    let (outer, maze, square) =
        (size(pixels_per_cell), MAZE_CELLS * pixels_per_cell, RadarCell::SIDE as f32 * pixels_per_cell);
    parent
        .spawn(Node {
            width: percent(100),
            height: px(outer.y),
            padding: UiRect::all(px(BEZEL)),
            flex_shrink: 0.0,
            ..row(0)
        })
        .with_children(|frame| {
            let glass = Node { width: percent(100), height: percent(100), overflow: Overflow::clip(), ..row(0) };
            frame.spawn((glass, BackgroundColor(GLASS))).with_children(|glass| {
                glass.spawn(Node { width: px(maze.x), height: px(maze.y), ..default() }).with_children(|radar| {
                    let down = (0..=RadarCell::COLUMNS)
                        .map(|line| rectangle(Vec2::X * line as f32 * square, maze.with_x(1.0)));
                    let across =
                        (0..=RadarCell::ROWS).map(|line| rectangle(Vec2::Y * line as f32 * square, maze.with_y(1.0)));
                    for line in down.chain(across) {
                        radar.spawn((line, BackgroundColor(GRID)));
                    }
                    let side = Vec2::splat((VIEW_CELLS as f32 * pixels_per_cell / 2.0).ceil() * 2.0);
                    let outline = Node { border: UiRect::all(px(1)), ..rectangle(-side / 2.0, side) };
                    radar.spawn((
                        ViewOutline,
                        outline,
                        BorderColor::all(CYAN.with_alpha(0.3)),
                        BackgroundColor(CYAN.with_alpha(0.025)),
                    ));
                });
            });
            frame.spawn((covering(default()), skin.sliced(ClipName::Frame)));
            // Blips are in front of the frame, so that those at the maze's edge are whole.
            frame.spawn((
                covering(row(0)),
                children![(Radar { pixels_per_cell }, Node { width: px(maze.x), height: px(maze.y), ..default() })],
            ));
        });
}

fn place_blips(
    mut commands: Commands,
    radar: Single<(Entity, &Radar)>,
    outline: Single<&mut UiTransform, With<ViewOutline>>,
    mut markers: Query<(&Marker, &mut UiTransform, &mut ImageNode), Without<ViewOutline>>,
    session: Res<Session>,
    settings: Res<Settings>,
    moment: Res<Moment>,
    skin: Res<Skin>,
) {
    let (game, (radar, &Radar { pixels_per_cell })) = (session.game(), *radar);
    let on_radar = |place: Vec2| {
        let pixel = (Vec2::new(place.x, -place.y) / CELL * pixels_per_cell).round();
        UiTransform::from_translation(Val2::px(pixel.x, pixel.y))
    };
    let (cheese, enemy) = match settings.palette {
        PaletteChoice::ColourBlindSafe => (Color::WHITE, Color::srgb_u8(0xFF, 0x9F, 0x1C)),
        _ => (GOLD, RED),
    };
    // During the banner the next round is laid out already, and the original's radar does not give it away.
    let mut blips = Vec::new();
    if game.phase() != Phase::Banner {
        let quarter = |at| place_of(Blip::place(at)) + Vec2::new(CELL, -CELL) / 2.0;
        blips.extend(game.cheeses().iter().map(|found| (ClipName::CheeseBlip, quarter(found.position), cheese)));
        let glide =
            |(red_rat, runner): (crate::game::Member<_>, _)| moment.red_rat(game, red_rat.position, runner).place;
        blips.extend(game.red_rats().into_iter().map(|red_rat| (ClipName::RedRatBlip, glide(red_rat), enemy)));
        blips.push((ClipName::RatBlip, moment.focus, CYAN));
    }

    outline.into_inner().set_if_neq(on_radar(if blips.is_empty() { Vec2::splat(-9999.0) } else { moment.focus }));
    let image = |index: usize| {
        blips.get(index).map_or(ImageNode::default().with_color(Color::NONE), |&(clip, _, colour)| {
            skin.image(clip).with_color(colour)
        })
    };
    for (&Marker(index), mut transform, mut node) in &mut markers {
        let wanted = image(index);
        if (&node.image, node.rect, node.color) != (&wanted.image, wanted.rect, wanted.color) {
            *node = wanted;
        }
        transform.set_if_neq(on_radar(blips.get(index).map_or(Vec2::ZERO, |blip| blip.1)));
    }
    for (index, &(clip, place, _)) in blips.iter().enumerate().skip(markers.iter().len()) {
        let size = skin.clip(clip).size;
        commands.spawn((
            Marker(index),
            rectangle(-(size / 2.0).floor(), size),
            image(index),
            on_radar(place),
            ChildOf(radar),
        ));
    }
}
