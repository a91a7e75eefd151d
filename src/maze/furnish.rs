//! Puts a start, spawns and cat posts into a maze that lacks them.

use std::cmp::Reverse;

use super::{Cell, Grid, MOST_POSTS, MOST_SPAWNS, Mark, Maze, Needs, Problem, check};

/// The original's start, low down and in the middle.
const USUAL_START: Cell = Cell::new(15, 50);
/// Spawns up to this number follow the rat from the start, and the rest come from the far end.
const FOLLOWERS: u8 = 5;
/// Nothing new stands closer to the start than this many steps.
const BREATHING_ROOM: u16 = 4;

/// The most steps that it may take to get round a new cat.
const LONGEST_WAY_ROUND: u16 = 18;

/// Returns the marks that it added. It moves no wall, and no mark that is there already.
pub fn furnish(maze: &mut Maze) -> Vec<Mark> {
    let mut added = Vec::new();
    if maze.find(Mark::Start).next().is_none() {
        added.extend(place_start(maze));
    }
    let Some(start) = maze.find(Mark::Start).next() else { return added };
    let first_run: Vec<Cell> = run_up(maze, start).collect();
    let steps = Grid::distances([start], |cell| maze.is_safe(cell));
    let reachable = steps.iter().filter_map(|(cell, steps)| Some((cell, steps?)));
    let mut sites: Vec<(Cell, u16)> = reachable.filter(|(cell, _)| !first_run.contains(cell)).collect();
    sites.retain(|&(cell, steps)| steps >= BREATHING_ROOM && maze.marks[cell] == Mark::Floor);

    for number in 1..=MOST_SPAWNS {
        if maze.spawns().iter().any(|&(taken, _)| taken == number) {
            continue;
        }
        let elbow_room = elbow_room(maze);
        sites.sort_by_cached_key(|&(cell, steps)| match number {
            ..=FOLLOWERS => i32::from(steps) + 3 * (start.row + 1 - cell.row).max(0) - 4 * elbow_room(cell).min(2),
            _ => cell.row.abs_diff(start.row) as i32 * -2 - elbow_room(cell).min(8),
        });
        added.extend(place(maze, &mut sites, Mark::Spawn(number)));
    }
    for _ in maze.find(Mark::Post).count()..MOST_POSTS {
        let elbow_room = elbow_room(maze);
        let openness = |cell: Cell| {
            cell.neighbours().into_iter().filter(|&next| maze.ways_out(next) >= 3 && maze.is_floor(next)).count()
        };
        sites.retain(|&(cell, _)| elbow_room(cell) >= 3 && !makes_a_dead_end(maze, cell));
        sites.sort_by_cached_key(|&(cell, _)| Reverse(elbow_room(cell) + openness(cell) as i32));
        added.extend(place(maze, &mut sites, Mark::Post));
    }
    added
}

fn place_start(maze: &mut Maze) -> Option<Mark> {
    let sites = maze.largest_region().into_iter().filter(|&cell| maze.marks[cell] == Mark::Floor);
    let spawns = maze.spawns();
    let start = sites.min_by_key(|&cell| {
        let run: Vec<Cell> = run_up(maze, cell).collect();
        let threatened = run.iter().any(|&cell| maze.marks[cell].is_furniture())
            || spawns.iter().any(|(_, spawn)| spawn.distance(cell) < 3);
        (threatened, cell.distance(USUAL_START) as i32 - 2 * run.len().min(8) as i32)
    })?;
    maze.marks[start] = Mark::Start;
    Some(Mark::Start)
}

/// The cells that the rat crosses before its player has had time to think.
fn run_up(maze: &Maze, start: Cell) -> impl Iterator<Item = Cell> {
    (1..12).map(move |rows| start.offset(0, -rows)).take_while(|&cell| maze.is_floor(cell))
}

/// How far each cell is from the nearest furniture.
fn elbow_room(maze: &Maze) -> impl Fn(Cell) -> i32 + use<> {
    let furniture = maze.marks.iter().filter(|(_, mark)| mark.is_furniture()).map(|(cell, _)| cell);
    let distances = Grid::distances(furniture, |_| true);
    move |cell| distances[cell].map_or(0, i32::from)
}

fn makes_a_dead_end(maze: &Maze, post: Cell) -> bool {
    let safe_ways = |cell: Cell| cell.neighbours().into_iter().filter(|&next| maze.is_safe(next)).count();
    let in_a_corridor = maze.ways_out(post) < 3;
    // At a junction of bare corridors there is no better place, and each way can be turned back from.
    in_a_corridor && post.neighbours().into_iter().any(|next| maze.is_safe(next) && safe_ways(next) < 3)
}

/// Puts the mark on the first site where it does no harm, and forgets the sites that it tried.
fn place(maze: &mut Maze, sites: &mut Vec<(Cell, u16)>, mark: Mark) -> Option<Mark> {
    let harm = |maze: &Maze| -> usize {
        let weigh = |problem, cells: usize| match problem {
            Problem::NoRoomForCheese { room, needed } => needed - room,
            Problem::SealedPocket | Problem::PluggedByCat | Problem::UnusedFloor => cells,
            _ => 0,
        };
        let findings = check(maze, Needs::STRICT);
        findings.iter().map(|finding| weigh(finding.problem, finding.cells.len())).sum::<usize>()
            + cut_off_in_a_speed_run(maze)
    };
    let before = harm(maze);
    let found = sites.iter().position(|&(cell, _)| {
        maze.marks[cell] = mark;
        let harmless = (mark != Mark::Post || is_easily_passed(maze, cell)) && harm(maze) <= before;
        if !harmless {
            maze.marks[cell] = Mark::Floor;
        }
        harmless
    });
    sites.drain(..found.map_or(sites.len(), |index| index + 1));
    found.map(|_| mark)
}

/// There the red rats sleep on their spawns, and block the way as cats do.
fn cut_off_in_a_speed_run(maze: &Maze) -> usize {
    let is_free = |cell: Cell| matches!(maze.marks[cell], Mark::Floor | Mark::Start);
    let reached = Grid::filled(None).flood(maze.find(Mark::Start), is_free);
    Cell::all().filter(|&cell| is_free(cell)).count() - reached.len()
}

fn is_easily_passed(maze: &Maze, post: Cell) -> bool {
    let sides: Vec<Cell> = post.neighbours().into_iter().filter(|&side| maze.is_safe(side)).collect();
    let steps = Grid::distances(sides.first().copied(), |cell| maze.is_safe(cell));
    sides.iter().all(|&side| steps[side].is_some_and(|steps| steps <= LONGEST_WAY_ROUND))
}
