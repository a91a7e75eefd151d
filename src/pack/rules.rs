//! The numbers that decide play.

use super::{Program, Texts, Tunes};
use crate::files::{Node, Record, Report};
use crate::maze::{Layout, MOST_POSTS, MOST_SPAWNS, Needs};

pub const MOST_MAZES: usize = 1000;
const MOST_ROUNDS: usize = 1000;

macro_rules! rule_numbers {
    ($($name:ident: $range:expr,)*) => {
        /// `levels/classic/pack.ron` says what each number means.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Rules {
            $(pub $name: u32,)*
        }

        impl Rules {
            pub(super) fn read(&mut self, record: &mut Record) {
                $(record.set(stringify!($name), &mut self.$name, |node| node.number($range));)*
            }

            pub fn numbers(&self) -> Vec<(&'static str, u32)> {
                vec![$((stringify!($name), self.$name),)*]
            }
        }
    };
}

rule_numbers! {
    lives: 1..=9,
    bonus_rat_score: 1..=99_999_999,
    high_score: 0..=99_999_999,
    cheeses: 1..=50,
    cheese_points: 0..=999,
    doubling: 1..=9,
    time_points: 0..=999,
    cats: 0..=MOST_POSTS as u32,
    time: 1..=999,
    drain_ticks: 1..=9999,
    speed_run_drain_ticks: 1..=9999,
    low_time: 0..=999,
    beeps: 0..=99,
    pace: 1..=60,
    speed_run_pace: 1..=60,
    slowest_pace: 1..=60,
    time_out_ticks: 1..=9999,
    head_start_ticks: 1..=9999,
    burst: 0..=99,
    star_cost: 0..=99,
    most_stars: 1..=200,
    star_moves: 1..=9999,
    star_stun: 0..=999,
    cat_stun: 0..=999,
    bump_stun: 0..=999,
    ready_ticks: 1..=999,
    caught_ticks: 1..=999,
    rest_ticks: 1..=999,
    over_ticks: 1..=999,
    music_ticks: 1..=99,
    fanfare_ticks: 1..=99,
    jingle_ticks: 1..=99,
}

impl Rules {
    pub fn needs(&self) -> Needs {
        Needs { cheeses: self.cheeses as usize, cats: self.cats as usize }
    }
}

/// One line of the round table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Round {
    /// Counted from 0.
    pub maze: usize,
    pub red_rats: u32,
    /// Ticks to a red rat's move.
    pub red_rat_pace: u32,
    pub speed_run: bool,
}

impl Round {
    pub(super) fn read_table(node: Node, report: &mut Report) -> Option<Vec<Self>> {
        node.each(1..=MOST_ROUNDS, report, |node, report| {
            node.record(report, |record| {
                Some(Self {
                    maze: record
                        .get("maze", |node| node.number(1..=MOST_MAZES as u32))
                        .map_or(0, |number| number as usize - 1),
                    red_rats: record.get("red_rats", |node| node.number(0..=MOST_SPAWNS.into())).unwrap_or(3),
                    red_rat_pace: record.get("red_rat_pace", |node| node.number(1..=60)).unwrap_or(6),
                    speed_run: record.get("speed_run", |node| node.parse_any_case("true or false")).unwrap_or(false),
                })
            })
        })
    }
}

/// All of a stack of packs that a running game reads. Neither list is ever empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Rulebook {
    pub rules: Rules,
    pub(super) rounds: Vec<Round>,
    pub(super) mazes: Vec<Layout>,
    pub texts: Texts,
    pub tunes: Tunes,
    /// Scripts that change the race, lowest first.
    pub mods: Vec<Program>,
    /// A script that is a game of its own, in place of the race.
    pub game: Option<Program>,
}

impl Rulebook {
    pub fn mazes(&self) -> &[Layout] {
        &self.mazes
    }

    /// The same game in one other maze.
    pub fn in_maze(&self, layout: Layout) -> Self {
        Self { mazes: vec![layout], ..self.clone() }
    }

    pub fn is_scripted(&self) -> bool {
        self.game.is_some() || !self.mods.is_empty()
    }

    pub fn table(&self) -> &[Round] {
        &self.rounds
    }

    /// Round `number`, from 1. The table repeats, each time going on to mazes that it has not named.
    pub fn round(&self, number: u32) -> Round {
        let (laps, line) = self.locate(number);
        let named = self.rounds.iter().map(|round| round.maze + 1).max().unwrap_or(1);
        let round = self.rounds[line];
        Round { maze: (round.maze + laps % self.mazes.len() * named) % self.mazes.len(), ..round }
    }

    /// How many of rounds 1 to `number` are SPEED RUNs.
    pub fn speed_runs_through(&self, number: u32) -> u32 {
        let (laps, line) = self.locate(number);
        let count = |rounds: &[Round]| rounds.iter().filter(|round| round.speed_run).count();
        (laps * count(&self.rounds) + count(&self.rounds[..=line])) as u32
    }

    fn locate(&self, number: u32) -> (usize, usize) {
        let index = number.saturating_sub(1) as usize;
        (index / self.rounds.len(), index % self.rounds.len())
    }
}
