//! The pack's art and font as Bevy assets, and the colours that the panel and the menus share.

use std::collections::BTreeMap;

use bevy::prelude::*;
use bevy::text::{FontHinting, FontSmoothing, LineHeight};
use enum_map::EnumMap;

use super::Step;
use super::display::to_image;
use super::nodes::legible;
use super::overlay::Notices;
use super::session::{Opened, Session};
use crate::files::Report;
use crate::pack::{Art, ClipName, Pack};

pub const INK: Color = Color::srgb_u8(0xF4, 0xEC, 0xD8);
pub const MUTED: Color = Color::srgb_u8(0xA5, 0x9A, 0xC4);
pub const GOLD: Color = Color::srgb_u8(0xFF, 0xC9, 0x3C);
pub const CYAN: Color = Color::srgb_u8(0x5F, 0xE3, 0xE0);
pub const RED: Color = Color::srgb_u8(0xFF, 0x5A, 0x5F);
pub const NIGHT: Color = Color::srgb_u8(0x16, 0x12, 0x1F);
pub const PLUM: Color = Color::srgb_u8(0x4B, 0x35, 0x7A);

/// The font is exact at whole multiples of this size.
const FONT_PIXELS: f32 = 10.0;
const LINE_PIXELS: f32 = 12.0;
const CORNER_PIXELS: f32 = 8.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, dress.run_if(on_message::<Opened>).in_set(Step::Dress));
}

#[derive(Resource, Clone)]
pub struct Skin {
    art: Art,
    font: Handle<Font>,
    pub themes: Vec<Handle<Image>>,
    clips: EnumMap<ClipName, Animation>,
}

#[derive(Clone)]
pub struct Animation {
    pub image: Handle<Image>,
    pub sheet_size: Vec2,
    pub size: Vec2,
    first: Vec2,
    frames: u32,
    frames_per_second: f64,
}

impl Animation {
    /// The frame to show after so many seconds, looping. `row` is the direction, in a clip that faces.
    pub fn frame(&self, seconds: f64, row: u32) -> Rect {
        let column = (seconds * self.frames_per_second) as u64 % u64::from(self.frames);
        let corner = (self.first + Vec2::new(column as f32, row as f32)) * self.size;
        Rect::from_corners(corner, corner + self.size)
    }

    pub fn seconds(&self) -> f64 {
        f64::from(self.frames) / self.frames_per_second
    }
}

fn dress(
    mut commands: Commands,
    session: Res<Session>,
    skin: Option<Res<Skin>>,
    notices: Res<Notices>,
    mut images: ResMut<Assets<Image>>,
    mut fonts: ResMut<Assets<Font>>,
) {
    if skin.is_some_and(|skin| skin.art == session.pack.art) {
        return;
    }
    // A replay's pack may have been spoilt since it was recorded.
    let decode = |art: Art| Report::strictly(|report| Some((art.decode(report), art)));
    let decoded = decode(session.pack.art.clone()).map_err(|report| notices.report(report));
    let Ok((sheets, art)) = decoded.or_else(|()| decode(Pack::classic().art)) else { return };
    let sheets: BTreeMap<_, _> =
        sheets.into_iter().map(|(name, sheet)| (name, (sheet.dimensions(), images.add(to_image(sheet))))).collect();
    let clips = EnumMap::from_fn(|name| {
        let clip = &art.clips[name];
        let (whole, image) = sheets[&clip.sheet.name].clone();
        Animation {
            image,
            sheet_size: UVec2::from(whole).as_vec2(),
            size: UVec2::from(clip.size.unwrap_or(whole)).as_vec2(),
            first: UVec2::new(clip.column, clip.row).as_vec2(),
            frames: clip.frames,
            frames_per_second: clip.frames_per_second.into(),
        }
    });
    let themes = art.themes.iter().map(|theme| sheets[&theme.name].1.clone()).collect();
    commands.insert_resource(Skin { font: fonts.add(Font::from_bytes(art.font.bytes.to_vec())), themes, clips, art });
}

impl Skin {
    pub fn clip(&self, name: ClipName) -> &Animation {
        &self.clips[name]
    }

    pub fn image(&self, name: ClipName) -> ImageNode {
        let clip = self.clip(name);
        ImageNode { rect: Some(clip.frame(0.0, 0)), ..ImageNode::new(clip.image.clone()) }
    }

    /// A clip's first frame, at its own size.
    pub fn picture(&self, name: ClipName) -> impl Bundle + use<> {
        let size = self.clip(name).size;
        (self.image(name), Node { width: px(size.x), height: px(size.y), flex_shrink: 0.0, ..default() })
    }

    /// A card or a frame, stretched over its node.
    pub fn sliced(&self, name: ClipName) -> ImageNode {
        let slicer = TextureSlicer { border: BorderRect::all(CORNER_PIXELS), ..default() };
        ImageNode { visual_box: VisualBox::BorderBox, ..self.image(name).with_mode(NodeImageMode::Sliced(slicer)) }
    }

    pub fn backdrop(&self) -> ImageNode {
        let tiled = NodeImageMode::Tiled { tile_x: true, tile_y: true, stretch_value: 1.0 };
        ImageNode { visual_box: VisualBox::BorderBox, ..self.image(ClipName::Backdrop).with_mode(tiled) }
    }

    /// `size` is a whole multiple of the font's own.
    pub fn font(&self, size: u8, colour: Color) -> impl Bundle + use<> {
        let font = TextFont {
            font: self.font.clone().into(),
            font_smoothing: FontSmoothing::None,
            ..TextFont::from_font_size(FONT_PIXELS * f32::from(size))
        };
        // Text on the stage then shares its atlas with that on the canvas.
        (font, FontHinting::Enabled, LineHeight::Px(LINE_PIXELS * f32::from(size)), TextColor(colour))
    }

    pub fn text(&self, text: &str, size: u8, colour: Color) -> impl Bundle + use<> {
        (Text::new(legible(text)), self.font(size, colour))
    }

    pub fn heading(&self, text: &str, size: u8, colour: Color) -> impl Bundle + use<> {
        let shadow = TextShadow { offset: Vec2::splat(size.into()), color: Color::BLACK.with_alpha(0.8) };
        (self.text(text, size, colour), shadow, TextLayout::justify(Justify::Center))
    }
}
