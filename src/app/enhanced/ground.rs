//! Floor, walls and border: three small tilemaps that are carried along under the view.
//!
//! Walls are tiled on the dual grid: each tile is centred where four cells meet, and is chosen by which of them are wall.

use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;

use super::moment::Moment;
use super::{CELL, Depth, Part, VIEW_CELLS};
use crate::app::display::{Layer, Shown};
use crate::app::session::Session;
use crate::app::skin::Skin;
use crate::maze::{Cell, Maze, Terrain};
use crate::pack::THEME_COLUMNS;

/// The view, with room on every side for scrolling and shaking.
const SIDE: u32 = VIEW_CELLS + 3;
const BORDER_ROW: u32 = 4;
const FLOOR_ROW: u32 = 5;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (spawn, scroll).chain().run_if(|shown: Res<Shown>| shown.stage).in_set(Part::Animate));
}

#[derive(Component, Clone, Copy, PartialEq)]
pub enum Ground {
    Floor,
    Walls,
    Border,
}

impl Ground {
    /// Nothing where there is no tile.
    pub fn tile(self, maze: &Maze, cell: Cell) -> Option<u32> {
        let luck = fastrand::Rng::with_seed((cell.row as u64) << 32 ^ cell.column as u32 as u64).u32(..);
        let corners = |is_solid: fn(Terrain) -> bool| {
            let around =
                [(-1, -1), (0, -1), (-1, 0), (0, 0)].map(|(columns, rows)| maze.terrain(cell.offset(columns, rows)));
            (0..).zip(around).filter(|&(_, terrain)| is_solid(terrain)).map(|(bit, _)| 1 << bit).sum::<u32>()
        };
        let (row, column) = match self {
            Self::Floor => (FLOOR_ROW, luck % 8 + if (luck / 8).is_multiple_of(7) { 8 } else { 0 }),
            Self::Walls => ((luck % 9).saturating_sub(5), corners(|terrain| terrain != Terrain::Floor)),
            Self::Border => (BORDER_ROW, corners(|terrain| terrain == Terrain::Border)),
        };
        (self == Self::Floor || column != 0).then_some(row * THEME_COLUMNS + column)
    }
}

fn spawn(
    mut commands: Commands,
    old: Query<(Entity, &TilemapTexture), With<Ground>>,
    session: Res<Session>,
    skin: Res<Skin>,
) {
    let texture = TilemapTexture::Single(skin.themes[session.game().round().maze % skin.themes.len()].clone());
    if old.iter().any(|(_, old)| *old == texture) {
        return;
    }
    old.iter().for_each(|(map, _)| commands.entity(map).despawn());
    for (ground, depth) in
        [(Ground::Floor, Depth::Floor), (Ground::Walls, Depth::Walls), (Ground::Border, Depth::Border)]
    {
        let map = Layer::Stage.spawn_tilemap(&mut commands, UVec2::splat(SIDE), CELL, texture.clone());
        commands.entity(map).insert((ground, Transform::from_xyz(0.0, 0.0, depth.z())));
    }
}

fn scroll(
    mut maps: Query<(&Ground, &mut Transform, &Children)>,
    mut tiles: Query<(&TilePos, &mut TileTextureIndex, &mut TileVisible)>,
    moment: Res<Moment>,
    session: Res<Session>,
) {
    let middle = (moment.focus / CELL).round();
    let corner = Cell::new(middle.x as i32 - SIDE as i32 / 2, -middle.y as i32 - SIDE as i32 / 2);
    for (&ground, mut transform, children) in &mut maps {
        let shift = if ground == Ground::Floor { Vec2::ZERO } else { Vec2::new(-0.5, 0.5) };
        let translation = ((middle + shift) * CELL).extend(transform.translation.z);
        transform.set_if_neq(Transform::from_translation(translation));
        let mut tiles = tiles.iter_many_mut(children);
        while let Some((position, index, visible)) = tiles.fetch_next() {
            let tile = ground
                .tile(session.game().layout().maze(), corner.offset(position.x as i32, (SIDE - 1 - position.y) as i32));
            index.map_unchanged(|index| &mut index.0).set_if_neq(tile.unwrap_or(0));
            visible.map_unchanged(|visible| &mut visible.0).set_if_neq(tile.is_some());
        }
    }
}
