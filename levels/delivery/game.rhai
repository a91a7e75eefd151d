// The course of a game: the title, the town being drawn, the drive and the ending.

const SECOND = 50; // ticks
const ENDING_TICKS = 8 * SECOND;
const ENDING_PANEL_TICK = SECOND; // time to see what went wrong
const ENDING_SKIP_TICK = 2 * SECOND; // so that a press meant for overtaking does not skip it

fn on_start() {
    this.best = high_score();
    this.enter("title");
}

fn on_tick() {
    this.age += 1;
    switch this.phase {
        "drive" => this.drive(controls()),
        "title" => this.title(),
        "opening" => this.opening(),
        "ending" => this.ending(),
    }
}

fn enter(phase) {
    this.phase = phase;
    this.age = 0;
}

// The rules take this map and never read the buttons, so that tests can drive too.
fn controls() {
    #{
        x: if held("right") { 1 } else if held("left") { -1 } else { 0 },
        y: if held("down") { 1 } else if held("up") { -1 } else { 0 },
        overtake: held("fire"),
        horn: held("second"),
    }
}

fn title() {
    if this.age == 1 {
        draw_title();
        start_music();
    }
    animate_title(this.age);
    if pressed("fire") {
        hide_sprites();
        clear();
        this.enter("opening");
    }
}

// A row to a tick, which rolls the town down the screen and keeps each tick short.
fn opening() {
    if this.age <= TOWN_ROWS {
        draw_tiles(TOWN[this.age - 1], TOWN_TOP + this.age - 1);
    } else {
        this.begin_work();
    }
}

fn begin_work() {
    this.exits = find_exits();
    this.van = new_van();
    this.clear_streets();
    this.enter("drive");
    this.first_job();
}

fn drive(controls) {
    if controls.horn && this.age >= this.horn_until {
        this.horn_until = this.age + HORN_TICKS;
        play("horn");
    }
    this.van.steer(controls, this.exits);
    this.move_traffic();
    this.work();
    this.draw_drive();
    if this.age % ENGINE_TICKS == 0 {
        run_engine(this.van.speed);
    }
    if this.hearts == 0 && this.van.spin == 0 {
        this.finish("WRECKED");
    } else if this.clock == 0 {
        this.finish("TOO_LATE");
    }
}

fn finish(reason) {
    this.reason = reason;
    this.draw_status();
    draw_message(text(reason), PINK);
    play("last_melody");
    play("last_bass");
    this.enter("ending");
}

fn ending() {
    if this.age == ENDING_PANEL_TICK {
        this.draw_ending();
    }
    if this.age == ENDING_TICKS || this.age >= ENDING_SKIP_TICK && pressed("fire") {
        game_over();
    }
}
