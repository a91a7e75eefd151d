// A tick of play: eating, being eaten, and the score.

const PELLET_POINTS = 10;
const POWER_POINTS = 50;
// Doubled for each further hunter on the same power pellet.
const HUNTER_POINTS = 200;
const EXTRA_LIFE_SCORE = 15000;
const TOP_SCORE = 99999999;

// In pixels. It is less than half a sprite, so a brush of fins is forgiven.
const REACH = 7;
const GULP_TICKS = 45;
const POINTS_TICKS = SECOND;

const STARFISH_COLUMN = 14;
const STARFISH_ROW = 15;
const STARFISH_EVERY = 80;
const STARFISH_TICKS = 9 * SECOND;

// `across` and `along` are the headings held on each axis, or NONE.
fn play(across, along) {
    if this.freeze > 0 {
        this.freeze -= 1;
        this.fish.listen(across, along);
        return;
    }
    this.move_fish(across, along);
    if this.pellets_left == 0 {
        this.end_turn("cleared");
        return;
    }
    let x = this.fish.x;
    let y = this.fish.y;
    for number in 0..this.hunters.len() {
        this.move_hunter(number);
        if abs(this.hunters[number].x - x) + abs(this.hunters[number].y - y) < REACH {
            this.meet(number);
            if this.phase == "caught" {
                return;
            }
        }
    }
    if this.puff_left > 0 {
        this.deflate();
    } else {
        this.pass_mood();
    }
    if this.starfish_left > 0 {
        this.offer_starfish();
    }
    this.animate_maze();
}

fn eat(cell) {
    if this.food[cell] == POWER_PELLET {
        this.award(POWER_POINTS);
        this.puff_up();
    } else {
        this.award(PELLET_POINTS);
        blip(this.pellets_eaten);
    }
    this.food[cell] = NOTHING;
    put_cell(cell, ' ', WHITE);
    this.pellets_left -= 1;
    this.pellets_eaten += 1;
    if this.pellets_eaten % STARFISH_EVERY == 0 {
        this.starfish_left = STARFISH_TICKS;
        play_effect("starfish_seen");
    }
}

fn puff_up() {
    this.puff_left = this.pace.puff * SECOND;
    this.hunter_points = HUNTER_POINTS;
    for number in 0..this.hunters.len() {
        if this.hunters[number].state != "eaten" {
            this.hunters[number].afraid = true;
            this.hunters[number].may_turn_back = true;
            this.set_speed(number);
        }
    }
    play_effect("power");
    loop_bass("puffed");
}

fn deflate() {
    this.puff_left -= 1;
    if this.puff_left % GAUGE_TICKS == 0 {
        this.draw_gauge();
    }
    if this.puff_left == 0 {
        for number in 0..this.hunters.len() {
            this.hunters[number].afraid = false;
        }
        loop_bass("swim");
    }
}

// The hunters chase and rest by turns, which gives the player room to breathe.
fn pass_mood() {
    this.mood_left -= 1;
    if this.mood_left == 0 {
        this.chasing = !this.chasing;
        this.mood_left = SECOND * if this.chasing { this.pace.chase } else { this.pace.rest };
    }
}

fn meet(number) {
    if this.hunters[number].afraid {
        this.hunters[number].afraid = false;
        this.hunters[number].state = "eaten";
        this.set_speed(number);
        this.hunters[number].draw_hunter(number, this.puff_left);
        play_effect("gulp");
        this.award_prize(this.hunter_points);
        this.hunter_points *= 2;
        this.freeze = GULP_TICKS;
    } else if this.hunters[number].state != "eaten" {
        this.lives -= 1;
        this.end_turn("caught");
    }
}

fn offer_starfish() {
    this.starfish_left -= 1;
    if abs(this.fish.x - STARFISH_COLUMN * CELL) + abs(this.fish.y - STARFISH_ROW * CELL) < REACH {
        this.starfish_left = 0;
        play_effect("starfish");
        this.award_prize(this.pace.starfish);
    }
    this.draw_starfish();
}

// "caught" and "cleared" each name a phase and its tune.
fn end_turn(phase) {
    hide_sprite(STARFISH_SPRITE);
    this.puff_left = 0;
    this.draw_panel();
    banner("", WHITE);
    if phase == "cleared" {
        hide_hunters();
        banner("ALL CLEAR", WHITE);
    }
    play_piece(phase);
    this.enter(phase);
}

fn award_prize(points) {
    this.award(points);
    this.points_left = POINTS_TICKS;
    draw_points(`+${points}`);
}

fn award(points) {
    add_score(min(points, TOP_SCORE - score()));
    draw_scores();
    if !this.extra_life_given && score() >= EXTRA_LIFE_SCORE {
        this.extra_life_given = true;
        this.lives += 1;
        this.draw_panel();
        play_effect("extra_life");
    }
}
