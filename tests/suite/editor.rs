use proptest::prelude::*;
use radar_rat_race::app::editor::{Draft, OnDisk, SaveError, Tool, Work, Workbench};
use radar_rat_race::files::{Overwrite, Report};
use radar_rat_race::maze::{Area, Cell, Grid, Mark, Maze};
use strum::IntoEnumIterator;

use crate::support::{User, maze_with, seeded};

fn stroke(bench: &mut Workbench, tool: Tool, erase: bool, path: &[(i32, i32)]) {
    bench.tool = tool;
    bench.press(Cell::new(path[0].0, path[0].1), erase);
    path.iter().for_each(|&(column, row)| bench.drag(Cell::new(column, row)));
    bench.release();
}

fn walls(bench: &Workbench) -> Vec<(i32, i32)> {
    bench.document.maze().find(Mark::Wall).map(|cell| (cell.column, cell.row)).collect()
}

#[test]
fn a_fast_drag_leaves_no_gap_and_is_one_step_to_undo() {
    let mut bench = Workbench::new(Maze::default());
    stroke(&mut bench, Tool::Pencil, false, &[(1, 1), (25, 12), (3, 90)]);
    let maze = bench.document.maze();
    let joined = Grid::distances([Cell::new(1, 1)], |cell| maze.marks[cell].is_wall());
    assert!(joined[Cell::new(25, 12)].is_some() && joined[Cell::new(3, 55)].is_some());
    stroke(&mut bench, Tool::Pencil, true, &[(1, 1)]);
    assert!(!walls(&bench).contains(&(1, 1)));
    bench.undo();
    bench.undo();
    assert!(walls(&bench).is_empty() && !bench.document.can_undo());
}

#[test]
fn lines_and_rectangles_keep_only_their_last_shape_and_mirrors_repeat_it() {
    let mut bench = Workbench::new(Maze::default());
    stroke(&mut bench, Tool::Line, false, &[(2, 2), (9, 9), (4, 2)]);
    assert_eq!(walls(&bench), [(2, 2), (3, 2), (4, 2)]);
    bench.undo();
    (bench.mirror_left_right, bench.mirror_top_bottom) = (true, true);
    stroke(&mut bench, Tool::Rectangle, false, &[(1, 0), (9, 9), (0, 0)]);
    assert_eq!(walls(&bench), [(0, 0), (1, 0), (30, 0), (31, 0), (0, 55), (1, 55), (30, 55), (31, 55)]);
}

#[test]
fn fill_stops_at_walls_and_no_wall_covers_a_marker() {
    let mut bench = Workbench::new(maze_with(&[(1, 1, 'C')]));
    stroke(&mut bench, Tool::Line, false, &[(0, 3), (31, 3)]);
    stroke(&mut bench, Tool::Fill, false, &[(9, 1)]);
    assert_eq!(walls(&bench).len(), 4 * 32 - 2);
}

#[test]
fn markers_are_dragged_added_and_removed_and_spawns_stay_numbered() {
    let mut bench = Workbench::new(maze_with(&[(5, 5, '#'), (6, 6, '#')]));
    stroke(&mut bench, Tool::Pencil, false, &[(15, 50), (6, 6), (0, 0), (9, 9)]);
    stroke(&mut bench, Tool::Spawn, false, &[(5, 5)]);
    stroke(&mut bench, Tool::Post, false, &[(7, 7)]);
    stroke(&mut bench, Tool::Pencil, true, &[(0, 0)]);
    assert_eq!(*bench.document.maze(), maze_with(&[(9, 9, 'P'), (5, 5, 'H'), (6, 6, '#'), (7, 7, 'C')]));
}

#[test]
fn a_selection_floats_over_what_it_crosses_and_a_copy_brings_no_second_start() {
    let mut bench = Workbench::new(maze_with(&[(2, 2, '#'), (3, 2, 'P'), (10, 2, '#')]));
    stroke(&mut bench, Tool::Select, false, &[(2, 2), (4, 2)]);
    stroke(&mut bench, Tool::Select, false, &[(2, 2), (8, 2)]);
    bench.nudge(0, 5);
    bench.flip(true);
    assert_eq!(bench.copy().as_deref(), Some(".P#\n"));
    bench.paste(Some(Cell::new(31, 55)));
    assert_eq!(*bench.document.maze(), maze_with(&[(10, 2, '#'), (9, 7, 'P'), (10, 7, '#'), (31, 55, '#')]));
    bench.put_down();
    bench.flip(false);
    assert_eq!(walls(&bench), [(31, 0), (10, 48), (10, 53)]);
}

#[test]
fn an_unfinished_maze_is_saved_and_a_file_changed_by_another_program_is_noticed() {
    let user = User::new();
    let (mut file, unfinished) = (OnDisk::fresh(user.path("new/m.maze.ron")), Maze::default());
    assert_eq!(file.save(&unfinished, Overwrite::Never), Ok(Vec::new()));
    assert_eq!(OnDisk::open(&file.path, &mut Report::default()).unwrap().1, unfinished);
    assert_eq!(file.save(&maze_with(&[]), Overwrite::Never), Ok(Vec::new()));
    user.write("new/m.maze.ron", "someone else's");
    assert_eq!(file.save(&unfinished, Overwrite::Never), Err(SaveError::Unseen));
    assert_eq!(user.read("new/m.maze.ron"), "someone else's");
    assert_eq!(file.save(&unfinished, Overwrite::Allowed), Ok(Vec::new()));
    assert!(matches!(
        OnDisk::fresh(user.path("new/m.maze.ron/x.txt")).save(&unfinished, Overwrite::Allowed),
        Err(SaveError::Failed(_))
    ));
}

#[test]
fn a_draft_is_offered_only_once_its_editor_has_gone() {
    let user = User::new();
    let work = Work { maze: maze_with(&[(4, 4, '#')]), path: Some(user.path("мой \"maze\".txt")) };
    let folder = user.path("drafts");
    let mut draft = Draft::new(&folder);
    draft.update(Some(work.clone()))().unwrap();
    assert!(Draft::abandoned(&folder).is_none());
    drop(draft);
    // A process that another test is just starting may hold a copy of the lock for a moment.
    let mut tries = (0..1000).inspect(|_| std::thread::sleep(std::time::Duration::from_millis(2)));
    let (mut draft, recovered) = tries.find_map(|_| Draft::abandoned(&folder)).unwrap();
    assert_eq!(recovered, work);
    draft.update(None)().unwrap();
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), 0);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn undo_restores_every_state_and_redo_every_one_again(seed: u64) {
        let (mut rng, mut bench) = (fastrand::Rng::with_seed(seed), Workbench::new(maze_with(&[])));
        let mut states = vec![bench.document.maze().clone()];
        for _ in 0..60 {
            let path: Vec<_> = (0..rng.u8(1..5)).map(|_| (rng.i32(-2..34), rng.i32(-2..58))).collect();
            match rng.u8(..16) {
                0 => bench.flip(rng.bool()),
                1 => bench.nudge(rng.i32(-3..4), rng.i32(-3..4)),
                2 => drop(bench.copy()),
                3 => bench.paste(Some(Cell::new(path[0].0, path[0].1))),
                4 => bench.delete(),
                5 => bench.select(Area::WHOLE),
                6 => bench.mirror_left_right ^= true,
                7 if rng.u8(..8) == 0 => bench.furnish(),
                8 if states.len() > 1 => {
                    bench.undo();
                    states.pop();
                    prop_assert_eq!(bench.document.maze(), states.last().unwrap());
                }
                _ => stroke(&mut bench, rng.choice(Tool::iter()).unwrap(), rng.bool(), &path),
            }
            states.push(bench.document.maze().clone());
            states.dedup();
        }
        for state in states.iter().rev().skip(1) {
            bench.undo();
            prop_assert_eq!(bench.document.maze(), state);
        }
        for state in &states[1..] {
            bench.redo();
            prop_assert_eq!(bench.document.maze(), state);
        }
    }
}
