// The rules of levels/pellets.

fn run_until(phase) {
    while this.phase != phase {
        this.on_tick();
    }
}

fn dive(level) {
    this.begin_level(level);
    this.run_until("playing");
}

fn steer_for(ticks, across, along) {
    for tick in 0..ticks {
        this.play(across, along);
    }
}

fn place_fish(column, row, heading) {
    this.fish = #{ x: column * CELL, y: row * CELL, heading: heading, wish: heading, effort: 0 };
}

fn place_hunter(number, column, row, heading) {
    this.hunters[number].x = column * CELL;
    this.hunters[number].y = row * CELL;
    this.hunters[number].heading = heading;
    this.hunters[number].state = "hunting";
    this.set_speed(number);
}

fn cells_marked(wanted) {
    let cells = [];
    for (line, row) in MAZE {
        for (mark, column) in line {
            if mark == wanted {
                cells.push(row * COLUMNS + column);
            }
        }
    }
    cells
}

fn test_the_maze_has_four_power_pellets_and_every_pellet_can_be_reached() {
    this.dive(1);
    expect(cells_marked('o').len(), 4);
    expect(this.pellets_left, cells_marked('.').len() + 4);
    for cell in cells_marked('.') + cells_marked('o') {
        expect(this.steps_home[cell] < UNREACHED, true);
    }
}

fn test_a_pellet_scores_ten_and_is_gone() {
    this.dive(1);
    this.steer_for(16, LEFT, NONE);
    this.steer_for(16, RIGHT, NONE);
    this.steer_for(16, LEFT, NONE);
    expect(score(), 10);
}

fn test_an_early_tap_takes_the_next_turning() {
    this.dive(1);
    this.steer_for(1, NONE, UP);
    this.steer_for(63, NONE, NONE);
    expect([this.fish.x, this.fish.y], [11 * CELL, 18 * CELL]);
}

fn test_the_fish_cannot_enter_the_den() {
    this.dive(1);
    this.place_fish(DOOR_COLUMN, PORCH_ROW, DOWN);
    this.steer_for(8, NONE, DOWN);
    expect(this.fish.y, PORCH_ROW * CELL);
}

fn test_the_tunnel_joins_the_two_sides() {
    this.dive(1);
    this.place_fish(1, DEN_ROW, LEFT);
    this.steer_for(32, NONE, NONE);
    expect(this.fish.x, 27 * CELL);
    this.steer_for(32, RIGHT, NONE);
    expect(this.fish.x, CELL);
}

fn test_the_third_catch_ends_the_game() {
    this.dive(1);
    for next in ["playing", "playing", "over"] {
        this.place_hunter(SHARK, START_COLUMN, START_ROW, RIGHT);
        this.steer_for(1, NONE, NONE);
        expect(this.phase, "caught");
        this.run_until(next);
    }
    expect(this.lives, 0);
}

fn test_each_level_is_faster_but_never_over_a_pixel_a_tick() {
    for level in 1..LEVELS.len() {
        expect(LEVELS[level].fish > LEVELS[level - 1].fish, true);
        expect(LEVELS[level].hunter > LEVELS[level - 1].hunter, true);
        expect(max(LEVELS[level].fish, LEVELS[level].hunter) <= PIXEL, true);
    }
    this.dive(99);
    expect(this.pace, LEVELS[-1]);
}

fn test_the_hunters_chase_in_different_ways() {
    this.dive(1);
    this.chasing = true;
    this.place_fish(14, 5, RIGHT);
    this.place_hunter(SHARK, 11, 5, RIGHT);
    this.place_hunter(JELLY, 17, 5, LEFT);
    expect(this.goal_of(SHARK), [14, 5]);
    expect(this.goal_of(EEL), [19, 5]);
    expect(this.goal_of(CRAB), [17, 5]);
    expect(this.goal_of(JELLY), [14, 5]);
    this.place_hunter(JELLY, 1, 23, UP);
    expect(this.goal_of(JELLY) == this.goal_of(JELLY) && this.goal_of(JELLY) == [14, 5], false);
}

fn test_hunters_flee_while_a_power_pellet_lasts() {
    this.dive(1);
    this.chasing = true;
    this.place_fish(8, 5, LEFT);
    this.place_hunter(SHARK, 11, 5, LEFT);
    expect(this.way_to_hunt(SHARK, 5 * COLUMNS + 11), LEFT);
    this.eat(this.power_cells[0]);
    expect(this.way_to_hunt(SHARK, 5 * COLUMNS + 11), RIGHT);
    for tick in 1..this.pace.puff * SECOND {
        this.deflate();
    }
    expect(this.hunters[SHARK].afraid, true);
    this.deflate();
    expect(this.hunters[SHARK].afraid, false);
}

fn test_each_hunter_on_one_power_pellet_is_worth_double() {
    this.dive(1);
    this.puff_up();
    for number in 0..4 {
        this.meet(number);
    }
    expect(score(), 200 + 400 + 800 + 1600);
    this.meet(SHARK);
    expect(this.lives, 3);
}

fn test_at_four_marked_junctions_a_hunter_turns_upward_one_time_in_eight() {
    this.dive(1);
    this.chasing = true;
    expect(cells_marked('v').len(), 4);
    for cell in cells_marked('v') {
        this.place_fish(cell % COLUMNS, cell / COLUMNS - 3, UP);
        this.place_hunter(SHARK, cell % COLUMNS, cell / COLUMNS, LEFT);
        let upward = 0;
        for attempt in 0..800 {
            if this.way_to_hunt(SHARK, cell) == UP {
                upward += 1;
            }
        }
        expect(upward in 70..130, true);
    }
}

fn test_an_eaten_hunter_goes_home_at_half_speed_by_single_pixels() {
    this.dive(1);
    this.place_hunter(SHARK, 1, 23, UP);
    this.puff_up();
    this.meet(SHARK);
    let pixels = 0;
    let ticks = 0;
    while this.hunters[SHARK].state == "eaten" {
        let before = this.hunters[SHARK];
        this.move_hunter(SHARK);
        let moved = abs(this.hunters[SHARK].x - before.x) + abs(this.hunters[SHARK].y - before.y);
        expect(moved <= 1, true);
        pixels += moved;
        ticks += 1;
    }
    expect(pixels, ticks * (this.pace.hunter / 2) / PIXEL);
    expect([this.hunters[SHARK].x, this.hunters[SHARK].y], [DOOR_COLUMN * CELL, DEN_ROW * CELL]);
}

fn test_the_score_has_eight_digits_and_gives_one_extra_life() {
    this.dive(1);
    expect(eight_digits(1230), "00001230");
    this.award(TOP_SCORE - 5);
    this.award(10);
    expect(score(), 99999999);
    expect(this.lives, 4);
}

fn test_a_cleared_maze_flashes_and_the_next_level_begins() {
    this.dive(1);
    let pellets = this.pellets_left;
    this.pellets_left = 1;
    this.steer_for(10, LEFT, NONE);
    let flashes = 0;
    while this.phase == "cleared" {
        let before = colour_at(MAZE_COLUMN, 1);
        this.on_tick();
        if before != WHITE && colour_at(MAZE_COLUMN, 1) == WHITE && this.phase == "cleared" {
            flashes += 1;
        }
    }
    expect(flashes, 4);
    this.run_until("playing");
    expect([this.level, this.pellets_left], [2, pellets]);
}
