// The hooks, and the phases of a game: title, building, ready, playing, caught, cleared and over.

const SECOND = 120;
const LEVELS = data("levels.ron");
const LIVES = 3;

const OPENING_TICKS = 400;
const READY_TICKS = 180;
const CAUGHT_TICKS = 260;
const OVER_TICKS = 420;
// The maze is lit for one of these spells and plain for the next, which makes two flashes a second.
const FLASH_TICKS = 30;
const CLEARED_TICKS = 8 * FLASH_TICKS;

fn on_start() {
    this.lives = LIVES;
    this.extra_life_given = false;
    this.exits = table(CELLS, 0);
    this.food = table(CELLS, NOTHING);
    this.steps_home = table(CELLS, UNREACHED);
    this.flood = [DEN_ROW * COLUMNS + DOOR_COLUMN];
    this.steps_home[this.flood[0]] = 0;
    this.draw_title();
    loop_piece("title");
    this.enter("title");
}

fn on_tick() {
    this.clock += 1;
    switch this.phase {
        "playing" => this.play(held_across(), held_along()),
        "title" => {
            animate_title();
            if pressed("fire") {
                this.begin_level(1);
            }
        }
        "building" => this.build(),
        "ready" => this.get_ready(),
        "caught" => this.sink(),
        "cleared" => this.celebrate(),
        "over" => if this.clock == OVER_TICKS {
            game_over();
        },
    }
}

// `clock` counts the ticks of the phase, from 1.
fn enter(phase) {
    this.phase = phase;
    this.clock = 0;
}

fn begin_level(number) {
    this.level = number;
    this.pace = LEVELS[min(number, LEVELS.len()) - 1];
    this.pellets_left = 0;
    this.pellets_eaten = 0;
    this.power_cells = [];
    silence();
    wipe();
    this.enter("building");
}

// A row a tick keeps each tick short, and rolls the maze down the screen.
fn build() {
    this.lay_row(this.clock - 1);
    if this.clock == ROWS {
        this.begin_life();
        if this.level == 1 {
            this.wait = OPENING_TICKS;
            play_piece("opening");
        }
    }
}

fn begin_life() {
    this.fish = new_fish();
    this.hunters = new_hunters();
    this.chasing = false;
    this.mood_left = this.pace.rest * SECOND;
    this.puff_left = 0;
    this.starfish_left = 0;
    this.points_left = 0;
    this.freeze = 0;
    this.wait = READY_TICKS;
    this.draw_panel();
    this.draw_cast();
    banner("GET READY", YELLOW);
    this.enter("ready");
}

fn get_ready() {
    this.spread_flood();
    this.fish.listen(held_across(), held_along());
    if this.clock == this.wait {
        banner("", WHITE);
        start_play_sounds();
        this.enter("playing");
    }
}

fn sink() {
    this.draw_bones();
    if this.clock < CAUGHT_TICKS {
        return;
    }
    if this.lives > 0 {
        this.begin_life();
    } else {
        draw_ending();
        play_piece("over");
        this.enter("over");
    }
}

fn celebrate() {
    if this.clock == CLEARED_TICKS {
        this.begin_level(this.level + 1);
        return;
    }
    let row = this.clock % FLASH_TICKS;
    if row < ROWS {
        paint_coral(row, if this.clock / FLASH_TICKS % 2 == 0 { WHITE } else { this.pace.coral });
    }
}
