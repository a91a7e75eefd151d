//! Radar Rat Race, remade. Each layer uses only those listed before it; see `docs/architecture.md`.

pub mod files;

pub mod c64;

pub mod maze;

pub mod pack;

pub mod race;

pub mod script;

pub mod game;

pub mod app;

pub mod cli;
