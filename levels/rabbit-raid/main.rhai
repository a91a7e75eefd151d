// The hooks, the controls, and the way from the title to the ending.

const TICKS_PER_STEP = 8;
const ENDING_TICKS = 210;
const USUAL_SLOWNESS = 8;
const TUNES = data("tunes.ron");

// The voices.
const MELODY = 1;
const BASS = 2;
const EFFECTS = 3;

fn on_start() {
    this.phase = "title";
    this.choice = USUAL_SLOWNESS;
    this.to_beat = high_score();
    this.way = "up";
    this.tapped = false;

    instrument(MELODY, "pulse", 0, 8, 3, 6);
    instrument(BASS, "triangle", 0, 9, 8, 4);
    instrument(EFFECTS, "pulse", 0, 6, 10, 2);
    loop_tune(MELODY, TUNES.melody, TICKS_PER_STEP);
    loop_tune(BASS, TUNES.bass, TICKS_PER_STEP);
    draw_title();
    draw_choice(this.choice);
}

fn on_tick() {
    switch this.phase {
        "title" => this.title_tick(),
        "ready" | "play" => this.play_tick(),
        "ending" => if ticks() == this.last_tick { game_over(); },
    }
}

fn title_tick() {
    if pressed("left") { this.choice = max(this.choice - 1, FASTEST); }
    if pressed("right") { this.choice = min(this.choice + 1, SLOWEST); }
    draw_choice(this.choice);

    if pressed("fire") {
        this.phase = "ready";
        stop_tune(MELODY);
        draw_panel();
        this.new_field(this.choice);
        this.draw_step();
        draw_message("Move when you are ready");
    }
}

fn play_tick() {
    // A tap may be over before the next step comes, so it is remembered.
    for way in WAYS.keys() {
        if pressed(way) {
            this.way = way;
            this.tapped = true;
        }
    }
    if ticks() % TICKS_PER_STEP != 0 { return; }

    let way = this.wanted_way();
    this.tapped = false;
    if this.phase == "ready" {
        if way == "" { return; }
        this.phase = "play";
        draw_message("");
    }

    let killer = this.take_step(way);
    this.draw_step();
    if killer != "" { this.lose(killer); }
}

// The newest direction wins, then any that is still held. "" is none.
fn wanted_way() {
    if this.tapped || held(this.way) { return this.way; }
    for way in WAYS.keys() {
        if held(way) { return way; }
    }
    ""
}

fn lose(killer) {
    this.phase = "ending";
    this.last_tick = ticks() + ENDING_TICKS;
    stop_tune(BASS);
    play_effect(TUNES.death);
    this.draw_ending(word(killer), score() > this.to_beat);
}

fn play_effect(effect) {
    play_tune(EFFECTS, effect.notes, effect.ticks);
}
