//! The joystick, with a second button: all that a player can tell a game in one tick.

use bevy::ecs::resource::Resource;

bitflags::bitflags! {
    #[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Controls: u8 {
        const UP = 1;
        const RIGHT = 1 << 1;
        const DOWN = 1 << 2;
        const LEFT = 1 << 3;
        const FIRE = 1 << 4;
        const SECOND = 1 << 5;
    }
}
