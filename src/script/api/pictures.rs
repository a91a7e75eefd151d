//! Sprites and the bitmap panel, drawn from the pictures in a pack's data folder.

use std::sync::Arc;

use bevy::ecs::prelude::*;

use super::screen::colour;
use super::{Api, Outcome, common, functions, within};
use crate::c64::{Colour, Frame, Picture, Sprite};
use crate::pack::{Data, Program};
use crate::script::Memory;

const SPRITES: i64 = 32;
/// Twice the machine's own, as its sprites could be enlarged.
const LARGEST_SPRITE: (u32, u32) = (48, 42);
/// How far off the screen or the bitmap something may be placed, and how large it may be drawn.
const REACH: i64 = 4096;
const BITMAP_PIXEL_WIDTH: u32 = 2;

/// A rectangle of a picture. It copies no pixels, so it is cheap to make and to keep.
#[derive(Clone)]
struct Image {
    picture: Arc<Picture>,
    left: u32,
    top: u32,
    width: u32,
    height: u32,
}

impl Image {
    fn get(&self, x: u32, y: u32) -> Option<Colour> {
        self.picture.get(self.left + x, self.top + y)
    }

    fn part(&mut self, x: i64, y: i64, width: i64, height: i64) -> Outcome<Self> {
        let (across, down) = (i64::from(self.width), i64::from(self.height));
        Ok(Self {
            picture: self.picture.clone(),
            left: self.left + within::<u32>("x", x, 0..=across - 1)?,
            top: self.top + within::<u32>("y", y, 0..=down - 1)?,
            width: within("width", width, 1..=across - x)?,
            height: within("height", height, 1..=down - y)?,
        })
    }
}

fn coordinate(what: &str, value: i64) -> Outcome<i32> {
    within(what, value, -REACH..=REACH)
}

fn show_sprite(world: &mut World, number: i64, image: &Image, x: i64, y: i64, tint: Colour) -> Outcome<()> {
    if image.width > LARGEST_SPRITE.0 || image.height > LARGEST_SPRITE.1 {
        return Err(format!(
            "a sprite is at most {}x{} pixels: take a `part` of this image",
            LARGEST_SPRITE.0, LARGEST_SPRITE.1
        )
        .into());
    }
    let picture = Picture::from_fn(image.width, image.height, |x, y| image.get(x, y)).tinted(tint);
    let sprite = Sprite::new(coordinate("x", x)?, coordinate("y", y)?, picture);
    world.resource_mut::<Memory>().sprites.insert(within("sprite", number, 0..=SPRITES - 1)?, sprite);
    Ok(())
}

/// Paints a rectangle of the bitmap, clipped to it. `paint` is given a place in the rectangle and its size.
fn paint(
    world: &mut World,
    [x, y, width, height]: [i64; 4],
    paint: impl Fn([u32; 4]) -> Option<Colour>,
) -> Outcome<()> {
    let (left, top) = (coordinate("x", x)?, coordinate("y", y)?);
    let (width, height): (i32, i32) = (within("width", width, 0..=REACH)?, within("height", height, 0..=REACH)?);
    let bitmap = world
        .resource_mut::<Memory>()
        .into_inner()
        .bitmap
        .as_mut()
        .ok_or("there is no bitmap: call `open_bitmap` first")?;
    let bitmap = Arc::make_mut(&mut bitmap.picture);
    let (across, down) = bitmap.size();
    for y in top.max(0)..(top + height).min(down as i32) {
        for x in left.max(0)..(left + width).min(across as i32) {
            if let Some(colour) = paint([x - left, y - top, width, height].map(|number| number as u32)) {
                bitmap.set(x as u32, y as u32, colour);
            }
        }
    }
    Ok(())
}

pub fn register(api: &mut Api, program: &Program) {
    let program = Arc::new(program.clone());
    let [image, part, width, height] =
        [&["image"][..], &["part"], &["get", "width"], &["get", "height"]].map(|words| api.name(words));
    api.engine
        .register_type_with_name::<Image>("image")
        .register_fn(image, move |file: &str| -> Outcome<Image> {
            let Data::Picture(picture) = common::find(&program, file)? else {
                return Err("an image is a .png file".into());
            };
            let (width, height) = picture.size();
            Ok(Image { picture: picture.clone(), left: 0, top: 0, width, height })
        })
        .register_fn(part, Image::part)
        .register_fn(width, |image: &mut Image| i64::from(image.width))
        .register_fn(height, |image: &mut Image| i64::from(image.height));
    functions! { api, world;
        fn show_sprite(number: i64, image: Image, x: i64, y: i64) { show_sprite(world, number, &image, x, y, Colour::WHITE)? }
        fn show_sprite(number: i64, image: Image, x: i64, y: i64, tint: i64) { show_sprite(world, number, &image, x, y, colour(tint)?)? }
        fn hide_sprite(number: i64) { world.resource_mut::<Memory>().sprites.remove(&within("sprite", number, 0..=SPRITES - 1)?); }

        fn open_bitmap(x: i64, y: i64, width: i64, height: i64) {
            let width = within("width", width, 1..=(Frame::SCREEN_WIDTH / BITMAP_PIXEL_WIDTH).into())?;
            let picture = Picture::from_fn(width, within("height", height, 1..=Frame::SCREEN_HEIGHT.into())?, |_, _| Some(Colour::BLACK));
            let bitmap = Sprite { pixel_width: BITMAP_PIXEL_WIDTH, ..Sprite::new(coordinate("x", x)?, coordinate("y", y)?, picture) };
            world.resource_mut::<Memory>().bitmap = Some(bitmap);
        }
        fn close_bitmap() { world.resource_mut::<Memory>().bitmap = None; }
        fn fill_bitmap(x: i64, y: i64, width: i64, height: i64, ink: i64) {
            let ink = colour(ink)?;
            paint(world, [x, y, width, height], |_| Some(ink))?
        }
        fn draw_image(image: Image, x: i64, y: i64, width: i64, height: i64) {
            // Each pixel takes the colour at its middle.
            let sample = |at: u32, drawn: u32, own: u32| (2 * at + 1) * own / (2 * drawn);
            paint(world, [x, y, width, height], |[x, y, width, height]| image.get(sample(x, width, image.width), sample(y, height, image.height)))?
        }
    }
}
