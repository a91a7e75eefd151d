//! Each quirk, and each rule that would surprise a player. Where a scene is hard to reach by play, a mod sets it up.

use radar_rat_race::c64::sid::Voice;
use radar_rat_race::c64::{CharScreen, Colour, Controls, Glyph, Place};
use radar_rat_race::game::Game;
use radar_rat_race::maze::{Cell, Heading, Position};
use radar_rat_race::pack::Pack;
use radar_rat_race::race::{Cue, Phase, Start};

use crate::support::{Drive, game_of, maze_with};

const NONE: Controls = Controls::empty();
const ALONE: &str = "rounds: [(red_rats: 0)],";
const SPEED_RUN: &str = "rounds: [(red_rats: 1, speed_run: true)],";
const MOVE_TICKS: usize = 6;

fn race(marks: &[(i32, i32, char)], fields: &str) -> Game {
    game_of(&maze_with(marks), fields, "").begin()
}

/// With cheese only at these places, the last being the 2x cheese.
fn with_cheese(places: &[(i32, i32)], marks: &[(i32, i32, char)], fields: &str) -> Game {
    let added: String = places.iter().map(|(column, row)| format!("last = add_cheese({column}, {row});")).collect();
    let script =
        format!("fn on_round() {{ for old in cheeses() {{ old.remove(); }} let last; {added} last.double = true; }}");
    game_of(&maze_with(marks), fields, &script).begin()
}

fn at(column: i32, row: i32) -> Position {
    Cell::new(column, row).position()
}

fn in_window(game: &Game, row: i32, column: i32) -> u8 {
    game.screen().glyph(Place::new(3 + row, 3 + column)).0
}

fn text(game: &Game, row: i32, columns: std::ops::Range<i32>) -> String {
    columns
        .map(|column| game.screen().glyph(Place::new(row, column)).0)
        .map(|code| char::from(if code < 32 { code + 64 } else { code }))
        .collect()
}

fn red_cells(screen: &CharScreen) -> usize {
    CharScreen::places()
        .filter(|&place| screen.colour(place) == Colour::RED && (0x40..0x50).contains(&screen.glyph(place).0))
        .count()
}

#[test]
fn cats_kill_the_rat_but_only_stun_red_rats() {
    let mut game = race(&[(15, 40, 'C'), (15, 54, '1'), (15, 52, 'C')], "");
    game.hold_until(NONE, |game| game.red_rats()[0].0.position == at(15, 52));
    assert_eq!(game.red_rats()[0].0.kind.stun, 7);
    game.wait_for(Phase::Caught);
    assert_eq!(game.rat().0, at(15, 40));
}

#[test]
fn at_a_wall_the_rat_turns_right_by_itself_and_left_if_it_cannot() {
    for (walls, heading) in [(&[(15, 49, '#')][..], Heading::Right), (&[(15, 49, '#'), (16, 50, '#')], Heading::Left)] {
        let mut game = race(walls, ALONE);
        game.hold(NONE, 1);
        assert_eq!((game.rat().0, game.rat().1.heading), (at(15, 50), heading));
    }
}

#[test]
fn a_reversal_takes_a_move_and_is_drawn_sideways() {
    let mut game = race(&[], ALONE);
    game.hold(Controls::DOWN, 1);
    let (position, runner) = game.rat();
    assert_eq!((position, runner.heading, runner.facing), (at(15, 50), Heading::Down, Heading::Right));
}

#[test]
fn the_controls_count_only_on_a_whole_cell() {
    let mut game = race(&[], ALONE);
    game.hold(NONE, 1);
    game.hold(Controls::LEFT, 2 * MOVE_TICKS - 1);
    game.hold(NONE, 20);
    assert_eq!(game.rat().1.heading, Heading::Up);
}

#[test]
fn of_two_headings_at_once_the_race_takes_the_first_of_up_right_down_left() {
    let mut game = race(&[], ALONE);
    game.hold(Controls::LEFT | Controls::RIGHT, 1);
    assert_eq!(game.rat().1.heading, Heading::Right);
}

#[test]
fn the_rat_can_walk_into_a_wall_where_a_red_rat_is_drawn() {
    let heading_after = |mark| {
        let mut game = race(&[(16, 50, mark)], "");
        game.hold(Controls::RIGHT, 1);
        game.rat().1.heading
    };
    assert_eq!((heading_after('H'), heading_after('#')), (Heading::Right, Heading::Up));
}

#[test]
fn a_stars_way_is_read_from_the_screen_too() {
    let stars_after = |mark| {
        let mut game = race(&[(15, 49, mark)], "");
        game.hold(Controls::DOWN | Controls::FIRE, 1);
        game.stars().len()
    };
    assert_eq!((stars_after('H'), stars_after('#')), (1, 0));
}

#[test]
fn one_press_drops_three_stars_and_each_costs_time() {
    let mut game = race(&[], ALONE);
    game.hold(Controls::FIRE, 1);
    game.hold(NONE, 60);
    let stars: Vec<_> = game.stars().iter().map(|star| star.position).collect();
    assert_eq!(stars, [at(15, 50), at(15, 49), at(15, 48)]);
    assert_eq!(game.life().time, 80 - 1 - 3);
}

#[test]
fn a_star_lasts_fifty_moves_and_the_sixteenth_pushes_out_the_first() {
    let mut game = race(&[], ALONE);
    game.hold_until(Controls::FIRE, |game| !game.stars().is_empty());
    let first = game.stars()[0].position;
    assert_eq!(game.hold_until(NONE, |game| game.stars()[0].position != first), 50 * MOVE_TICKS);

    let mut game = race(&[], ALONE);
    game.hold(Controls::FIRE, 16 * 2 * MOVE_TICKS);
    assert_eq!((game.stars().len(), game.stars()[0].position), (15, at(15, 49)));
}

#[test]
fn a_star_stuns_a_red_rat_for_fifteen_moves_and_another_red_rat_for_seven() {
    let first_stun = |mut game: Game, controls| {
        game.hold_until(controls, |game| game.red_rats().iter().any(|(red_rat, _)| red_rat.kind.stun > 0));
        game.red_rats().iter().map(|(red_rat, _)| red_rat.kind.stun).max()
    };
    assert_eq!(first_stun(race(&[(15, 52, '1')], ""), Controls::FIRE), Some(15));
    assert_eq!(first_stun(race(&[(14, 54, '1'), (15, 54, '2'), (15, 53, '#'), (16, 54, '#')], ""), NONE), Some(7));
}

#[test]
fn red_rats_vanish_at_each_move_of_the_rat_unless_flashing_is_reduced() {
    let mut game = race(&[(15, 52, '1')], "rules: (head_start_ticks: 3),");
    game.hold(NONE, 3);
    assert_eq!(red_cells(game.screen()), 4);
    game.hold(NONE, 4);
    assert_eq!((red_cells(game.screen()), red_cells(&game.steady_screen())), (0, 4));
}

#[test]
fn a_red_rat_in_a_top_corner_shows_only_its_bottom_half_on_the_second_row() {
    let mut game = race(&[(11, 46, '1'), (15, 49, '#')], "");
    game.hold(NONE, 1 + MOVE_TICKS);
    assert_eq!([in_window(&game, 0, 0), in_window(&game, 1, 0)], [0x00, 0x43]);
}

#[test]
fn a_cheese_half_off_the_top_is_drawn_whole_and_leaves_its_2x_behind() {
    let mut game = with_cheese(&[(15, 45)], &[], ALONE);
    game.hold(NONE, 1);
    let tile = [(0, 8), (0, 9), (1, 8)].map(|(row, column)| in_window(&game, row, column));
    assert_eq!(tile, [0x50, 0x53, 0x52]);
}

#[test]
fn each_slice_is_worth_more_and_the_2x_cheese_doubles_itself_too() {
    let mut game = with_cheese(&[(0, 9), (15, 49), (15, 45), (15, 47)], &[], ALONE);
    game.hold(NONE, 12 * MOVE_TICKS);
    assert_eq!(game.standing().score, 100 + 2 * 200 + 2 * 300);
    assert_eq!(text(&game, 10, 33..36), "400", "NEXT MEAL leaves out the doubling");
}

#[test]
fn being_caught_starts_the_slices_again_but_leaves_the_cheese_eaten() {
    let mut game = with_cheese(&[(0, 9), (15, 49)], &[(15, 45, 'C')], ALONE);
    game.wait_for(Phase::Caught);
    game.wait_for(Phase::Play);
    assert_eq!((game.life().slices, game.life().doubling, game.cheeses().len()), (0, false, 1));
}

#[test]
fn caught_on_the_last_cheese_the_rat_loses_a_life_and_then_clears_the_round_at_once() {
    let mut game = with_cheese(&[(15, 48)], &[(15, 48, '1')], "");
    game.wait_for(Phase::Caught);
    game.wait_for(Phase::Play);
    assert_eq!((game.standing().lives, game.cheeses().len()), (2, 0));
    let on_radar = CharScreen::places().filter(|&place| (0x60..=0x63).contains(&game.screen().glyph(place).0));
    assert_eq!(on_radar.count(), 1, "the radar still shows a cheese where the 2x was");
    assert_eq!(game.wait_for(Phase::Cleared), 1);
}

#[test]
fn cheese_shuns_the_last_post_even_when_its_cat_was_deleted() {
    let no_cats = "rules: (cats: 0),";
    let first_cheese = |posts: [(i32, i32); 2]| {
        race(&posts.map(|(column, row)| (column, row, 'C')), no_cats).cheeses()[0].position.cell()
    };
    let usual = first_cheese([(5, 0), (6, 0)]);
    let spot = (usual.column, usual.row);
    assert_eq!(first_cheese([spot, (31, 55)]), usual, "it may land on any other post");
    assert_ne!(first_cheese([(5, 0), spot]), usual);
}

#[test]
fn out_of_time_the_rat_only_slows_down_and_has_no_stars() {
    let mut game = race(&[], "rounds: [(red_rats: 0)], rules: (time: 2),");
    game.hold_until(NONE, |game| game.life().time == 0);
    game.hold(Controls::FIRE, 2000);
    assert_eq!((game.phase(), game.life().pace, game.stars().len()), (Phase::Play, 18, 0));
}

#[test]
fn in_a_speed_run_there_are_no_stars_and_red_rats_sleep_until_time_runs_out() {
    let mut game = race(&[(4, 30, '1')], SPEED_RUN);
    game.hold_until(Controls::FIRE, |game| game.life().time == 1);
    assert_eq!((game.red_rats()[0].0.position, game.stars().len(), game.life().pace), (at(4, 30), 0, 4));
    game.hold_until(NONE, |game| game.red_rats()[0].0.position != at(4, 30));
    assert_eq!(game.life().time, 0);
}

#[test]
fn a_speed_run_gives_no_second_try() {
    let mut game = race(&[(15, 45, 'C')], SPEED_RUN);
    game.wait_for(Phase::Banner);
    assert_eq!((game.standing().round, game.standing().lives), (2, 2));
}

#[test]
fn the_bonus_with_no_time_left_still_waits_its_eighty_ticks() {
    let mut game = with_cheese(&[(15, 45)], &[], "rounds: [(red_rats: 0)], rules: (time: 1),");
    game.wait_for(Phase::Rest);
    let score = game.standing().score;
    assert_eq!((game.wait_for(Phase::Ready), game.standing().score), (80, score));
}

#[test]
fn a_second_game_has_its_own_bonus_rat_and_counts_speed_runs_from_one_again() {
    let fields = "rounds: [(red_rats: 0), (red_rats: 0, speed_run: true)], rules: (lives: 1, bonus_rat_score: 200),";
    let script =
        "fn on_round() { for old in cheeses() { old.remove(); } add_cheese(15, if round() == 1 { 49 } else { 0 }); }";
    let mut game = game_of(&maze_with(&[(15, 45, 'C')]), fields, script);
    for _ in 0..2 {
        game = game.begin();
        game.hold_until(NONE, |game| game.cues().contains(&Cue::BonusRat));
        game.wait_for(Phase::Banner);
        game.hold(NONE, 100);
        assert_eq!((game.standing().lives, text(&game, 11, 13..14).as_str()), (2, "1"));
        game.wait_for(Phase::Title);
    }
}

#[test]
fn the_first_fanfare_is_five_ticks_shorter_than_every_later_one() {
    let mut game = game_of(&maze_with(&[(15, 45, 'C')]), ALONE, "");
    let lengths = [(); 2].map(|()| {
        game.hold(Controls::FIRE, 1);
        let length = game.wait_for(Phase::Ready);
        game.wait_for(Phase::Title);
        length
    });
    assert_eq!(lengths, [46 * 6 + 1, 47 * 6]);
}

#[test]
fn a_new_game_resets_neither_the_random_register_nor_the_blips_nor_the_panel() {
    let mut game = with_cheese(&[(0, 9), (15, 49)], &[(15, 45, 'C')], "rules: (lives: 1),");
    game.wait_for(Phase::Over);
    let blips: Vec<_> = game.blips().iter().map(|blip| blip.position).collect();
    game.wait_for(Phase::Title);
    assert_eq!(game.blips().iter().map(|blip| blip.position).collect::<Vec<_>>(), blips);
    assert_eq!((game.standing().score, text(&game, 5, 28..31).as_str()), (0, "200"));

    let mut game = race(&[(15, 45, 'C')], ALONE);
    let first = game.cheeses()[0].position;
    game.wait_for(Phase::Title);
    assert_ne!(game.cheeses()[0].position, first);
}

#[test]
fn a_red_rats_chase_axis_outlives_it() {
    let mut game = race(&[(15, 20, 'C'), (10, 55, '1')], "rules: (head_start_ticks: 1),");
    game.hold(NONE, 1);
    assert_eq!(game.red_rats()[0].1.heading, Heading::Right);
    game.wait_for(Phase::Caught);
    game.wait_for(Phase::Play);
    game.hold(NONE, 1);
    assert_eq!(game.red_rats()[0].1.heading, Heading::Up, "its next life begins on the vertical");
}

#[test]
fn only_the_music_writes_the_low_byte_of_a_pitch() {
    let mut game = with_cheese(&[(15, 49)], &[], "rounds: [(red_rats: 0)], tunes: (music: [0x10C4]),");
    game.wait_for(Phase::Bonus);
    assert_eq!(game.sid().frequency(Voice::One), 0x00C4);
}

#[test]
fn round_sixteen_plays_as_round_one_and_large_numbers_are_printed_whole() {
    let book = Pack::classic().rulebook;
    assert_eq!([book.round(16), book.round(33)], [book.round(1), book.round(3)]);
    let game = Game::new(book.clone(), Start { round: 100, high_score: 12_345_678, ..Start::default() });
    assert_eq!((text(&game, 19, 34..37).as_str(), text(&game, 2, 23..31).as_str()), ("100", "12345678"));

    let script = "fn on_tick() { for cheese in cheeses() { cheese.remove(); } }";
    let book = game_of(&maze_with(&[]), "", script).rulebook().clone();
    let mut game = Game::new(book, Start { round: 36, ..Start::default() }).begin();
    game.wait_for(Phase::Banner);
    game.hold(NONE, 100);
    assert_eq!(text(&game, 11, 13..15), "10");
    assert_eq!(game.screen().glyph(Place::new(11, 10)), Glyph(0x26));
}
