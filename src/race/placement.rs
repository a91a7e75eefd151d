//! Where a round's cats and cheese fall.

use bevy::ecs::prelude::*;

use super::{Book, Cat, Cheese, Machine, Order, ThisRound};
use crate::maze::{Cell, Position, Terrain};

/// After so many draws the register is back where it began.
const PERIOD: u32 = 65_534;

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
        // A cell takes two draws and the period is even, so there are two rings of cells to go round.
        for first_draws in [0, 1] {
            let mut register = ShiftRegister::default();
            (0..first_draws).for_each(|_| _ = register.draw(32));
            let start = register;
            let cells: HashSet<Cell> = (0..PERIOD / 2).map(|_| register.draw_cell()).collect();
            assert_eq!((cells.len(), register), (Cell::COUNT, start));
        }
    }

    #[test]
    fn a_stored_register_is_taken_unless_it_is_one_of_the_two_that_never_get_anywhere() {
        assert!([0x0011, 0xFFEE, 0x0000, 0x1234].into_iter().all(|value| ShiftRegister::try_from(value).is_ok()));
        let stuck: Vec<u16> = (0..=u16::MAX)
            .filter(|&value| {
                let mut register = ShiftRegister(value);
                register.draw_cell();
                register.0 == value
            })
            .collect();
        assert!(stuck.len() == 2 && stuck.into_iter().all(|value| ShiftRegister::try_from(value).is_err()));
    }
}
