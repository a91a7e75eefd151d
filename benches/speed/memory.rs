//! What the heap does over long runs.

use std::io::sink;
use std::sync::Arc;

use radar_rat_race::game::{Game, Keys, export};
use radar_rat_race::maze::{Layout, Needs};
use radar_rat_race::pack::{self, Library, Pack, Rulebook};
use radar_rat_race::race::Start;
use radar_rat_race::script::bytes_allocated;

use crate::inputs::{HOUR, TICKS_PER_MINUTE, generated_mazes};
use crate::table::Target::AtMost;
use crate::table::row;

/// The most that a game holds in the first half of so many ticks of random controls, and in the second.
fn peaks(rulebook: Arc<Rulebook>, round: u32, ticks: usize) -> [f64; 2] {
    let before = bytes_allocated();
    let (mut game, mut keys) = (Game::new(rulebook, Start { round, ..Start::default() }), Keys::random(round.into()));
    [(); 2].map(|()| {
        let mut peak = 0;
        game.run(keys.by_ref().take(ticks / 2).inspect(|_| peak = peak.max(bytes_allocated()))).unwrap();
        (peak - before) as f64
    })
}

fn growth(measure: &str, unit: &str, runs: impl IntoIterator<Item = [f64; 2]>) {
    let [early, late] = runs.into_iter().max_by(|a, b| (a[1] / a[0]).total_cmp(&(b[1] / b[0]))).unwrap();
    row(measure, late / early, unit, AtMost(1.02), &format!("{:.0} KB against {:.0}", late / 1e3, early / 1e3));
}

pub fn all() {
    let (classic, library, hour) = (Pack::classic(), Library::bundled(), &*HOUR);
    let in_mazes = (1..).zip(generated_mazes(20)).map(|(round, maze)| {
        peaks(classic.rulebook.in_maze(Layout::new(&maze, Needs::STRICT).0.unwrap()).into(), round, 500_000)
    });
    growth("Ten million random ticks in 20 generated mazes, at worst", "x the first half", in_mazes);
    let in_packs =
        library.ids().into_iter().map(|id| peaks(pack::load_id(&id, &library).unwrap().rulebook, 1, 200_000));
    growth("200,000 in each bundled pack, at worst", "x the first half", in_packs);

    let gif = |minutes: u64| {
        let (before, mut peak) = (bytes_allocated(), 0);
        let keys =
            hour.iter().take((minutes * TICKS_PER_MINUTE) as usize).inspect(|_| peak = peak.max(bytes_allocated()));
        export::gif(&mut Game::new(classic.rulebook.clone(), Start::default()), keys, &classic.graphics, sink())
            .unwrap();
        (peak - before) as f64
    };
    growth("Writing an hour of GIF", "x ten minutes", [[gif(10), gif(60)]]);
}
