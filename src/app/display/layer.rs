//! The cameras, and what each sees.

use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;
use bevy_ecs_tilemap::prelude::*;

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
            // The usual chunk is far larger than any of our maps, and is built again whenever a tile changes.
            render_settings: TilemapRenderSettings { render_chunk_size: size, ..default() },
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
