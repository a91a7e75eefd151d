//! Where a round's cats and cheese fall.

use bevy::ecs::prelude::*;

use super::{Book, Cat, Cheese, Machine, Order, ThisRound};
use crate::maze::{Cell, Position, Terrain};

/// After so many draws the register is back where it began.
const PERIOD: u32 = 32_767;

/// The game's only source of chance. It moves here and on the title screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "u16", into = "u16")]
pub struct ShiftRegister(u16);

impl Default for ShiftRegister {
    fn default() -> Self {
        Self(0x0011)
    }
}

impl From<ShiftRegister> for u16 {
    fn from(register: ShiftRegister) -> Self {
        register.0
    }
}

/// From a value that the game cannot reach, placement might never end.
impl TryFrom<u16> for ShiftRegister {
    type Error = &'static str;

    fn try_from(value: u16) -> Result<Self, Self::Error> {
        let mut register = Self::default();
        let reached = (0..PERIOD).any(|_| {
            register.draw(1);
            register.0 == value
        });
        reached.then_some(register).ok_or("the random register never holds this value")
    }
}

impl ShiftRegister {
    /// A number below `limit`, which is from 1 to 255.
    pub fn draw(&mut self, limit: u8) -> u8 {
        for _ in 0..11 {
            self.0 = self.0 << 1 | !(self.0 >> 15 ^ self.0 >> 1 ^ self.0) & 1;
        }
        self.0.to_le_bytes()[0].wrapping_sub(limit) % limit
    }

    fn draw_cell(&mut self) -> Cell {
        Cell::new(self.draw(Cell::COLUMNS as u8).into(), self.draw(Cell::ROWS as u8).into())
    }
}

pub fn place_cats(mut commands: Commands, book: Res<Book>, round: Res<ThisRound>, mut machine: ResMut<Machine>) {
    let mut posts = round.layout(&book).posts().to_vec();
    while !round.speed_run && posts.len() > book.rules.cats as usize {
        posts.remove(machine.register.draw(posts.len() as u8).into());
    }
    for (order, post) in (0..).zip(posts) {
        commands.spawn((Cat, post.position(), Order(order)));
    }
}

/// This always ends: the register visits every cell, and a layout has room for every cheese.
pub fn place_cheese(
    mut commands: Commands,
    cats: Query<&Position, With<Cat>>,
    book: Res<Book>,
    mut round: ResMut<ThisRound>,
    mut machine: ResMut<Machine>,
) {
    let layout = round.layout(&book);
    let mut taken: Vec<_> = layout.spawns().iter().map(|spawn| spawn.radar_cell()).collect();
    for order in 0..book.rules.cheeses {
        let cell = loop {
            let cell = machine.register.draw_cell();
            // Quirk: the last post is shunned even when its cat was deleted.
            let by_a_cat = layout.posts().last() == Some(&cell) || cats.iter().any(|&cat| cat == cell.position());
            if layout.terrain(cell) == Terrain::Floor && !by_a_cat && !taken.contains(&cell.radar_cell()) {
                break cell;
            }
        };
        taken.push(cell.radar_cell());
        round.double_cheese = cell.position();
        commands.spawn((Cheese { double: order + 1 == book.rules.cheeses }, cell.position(), Order(order)));
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn the_register_visits_every_cell_from_any_state_that_it_can_reach() {
        let mut register = ShiftRegister::default();
        let cells: HashSet<Cell> = (0..PERIOD).map(|_| register.draw_cell()).collect();
        assert_eq!(cells.len(), Cell::COUNT);
        // An odd period means that pairs of draws, begun anywhere, pass through every state.
        let mut register = ShiftRegister::default();
        (0..PERIOD).for_each(|_| _ = register.draw(32));
        assert_eq!(register, ShiftRegister::default());
    }
}
