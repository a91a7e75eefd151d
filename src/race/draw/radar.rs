//! The radar: a pixel to a half-cell. Cheese is characters, and the rats are sprites over them.

use bevy::ecs::prelude::*;

use super::glyphs;
use crate::c64::{CharScreen, Colour, Glyph, Place, Sprite};
use crate::maze::{Position, RadarCell};
use crate::pack::Graphics;
use crate::race::actors::in_order;
use crate::race::{Blip, Cheese, Order, Rat, RedRat, ThisRound};

const CORNER: Place = Place::new(8, 23);
/// Everything on the radar is placed to this many pixels.
const GRAIN: i32 = 4;

fn place_of(position: Position) -> Place {
    let cell = position.cell().radar_cell();
    CORNER.offset(cell.row, cell.column)
}

/// In the order placed. Quirk: while none is left, a plain cheese shows where the 2x cheese was.
pub(super) fn cheese_shown(
    cheeses: &Query<(&Order, (&Cheese, &Position))>,
    round: &ThisRound,
) -> impl Iterator<Item = Position> {
    in_order(cheeses).map(|(_, &at)| at).chain(cheeses.is_empty().then_some(round.double_cheese))
}

pub fn draw(mut screen: ResMut<CharScreen>, cheeses: Query<(&Order, (&Cheese, &Position))>, round: Res<ThisRound>) {
    screen.fill(CORNER..CORNER.offset(RadarCell::ROWS, RadarCell::COLUMNS), glyphs::SOLID, Colour::BLACK);
    for at in cheese_shown(&cheeses, &round) {
        let corner = at.x / GRAIN % 2 + 2 * (at.y / GRAIN % 2);
        screen.set_glyph(place_of(at), Glyph(glyphs::CHEESE_BLIP.0 + corner as u8));
    }
}

pub fn rub_out_cheese(screen: &mut CharScreen, at: Position) {
    screen.set_glyph(place_of(at), glyphs::SOLID);
}

impl Blip {
    /// The corner of the radar's grain that a position falls in.
    pub fn place(position: Position) -> Position {
        Position { x: position.x - position.x % GRAIN, y: position.y - position.y % GRAIN }
    }
}

pub fn place_rat_blip(
    mut commands: Commands,
    rat: Single<&Position, With<Rat>>,
    mut blips: Query<(&Blip, &mut Position), Without<Rat>>,
) {
    match blips.iter_mut().find(|(blip, _)| **blip == Blip::Rat) {
        Some((_, mut blip)) => *blip = Blip::place(**rat),
        None => _ = commands.spawn((Blip::Rat, Blip::place(**rat), Order(0))),
    }
}

/// Quirk: blips stay where they were last placed, through every other phase.
pub fn place_red_rat_blips(
    mut commands: Commands,
    red_rats: Query<(&Order, &Position), With<RedRat>>,
    mut blips: Query<(Entity, &Blip, &mut Order, &mut Position), Without<RedRat>>,
) {
    let mut old_blips = blips.iter_mut().filter(|(_, blip, ..)| **blip == Blip::RedRat);
    for (&order, &at) in &red_rats {
        match old_blips.next() {
            Some((_, _, mut blip_order, mut blip_at)) => (*blip_order, *blip_at) = (order, Blip::place(at)),
            None => _ = commands.spawn((Blip::RedRat, Blip::place(at), order)),
        }
    }
    old_blips.for_each(|(spare, ..)| commands.entity(spare).despawn());
}

pub fn blip_sprite(blip: Blip, at: Position, graphics: &Graphics) -> Sprite {
    let (picture, colour) = match blip {
        Blip::Rat => (&graphics.rat_blip, Colour::CYAN),
        Blip::RedRat => (&graphics.red_rat_blip, Colour::PURPLE),
    };
    Sprite::new(CORNER.column * 8 + at.x, CORNER.row * 8 + at.y, picture.tinted(colour))
}
