// The rules. The screen is the field: `put` changes a cell and `glyph_at` reads it.
// The rabbit, weasel and mower are sprites, so they leave the cells under them alone.

const GRASS = #{ glyph: 32, colour: GREEN };
const HEDGE = #{ glyph: 1, colour: GREEN };
const BERRY = #{ glyph: 2, colour: BLUE };
const CARROT = #{ glyph: 3, colour: ORANGE };
const TRAP = #{ glyph: 4, colour: BLACK };

const WIDTH = 31;
const HEIGHT = 21;
const BERRY_ROW = 5;
const WILD_ROWS = [6, 19];
const HEDGE_COLUMNS = [1, 30];
const SPROUT_COLUMNS = [2, 28];
const HEDGES = 100;

const RABBIT_START = #{ column: 29, row: 20 };
const WEASEL_START = #{ column: 5, row: BERRY_ROW };
const MOWER_START = #{ column: 29, row: BERRY_ROW };
const WAYS = #{ up: [0, -1], right: [1, 0], down: [0, 1], left: [-1, 0] };

const STEP_POINTS = 1;
const BERRY_POINTS = 10;
const CARROT_POINTS = 100;

// Numbers are whole, so the weasel's slowness is kept in thousandths.
const UNIT = 1000;
const FASTEST = 1;
const SLOWEST = 9;

fn new_field(slowness) {
    this.slowness = slowness * UNIT;
    this.rabbit = RABBIT_START;
    this.weasel = WEASEL_START;
    this.mower = MOWER_START;

    fill(1, 1, WIDTH, HEIGHT, HEDGE.glyph, HEDGE.colour);
    fill(2, BERRY_ROW, WIDTH - 2, HEIGHT - BERRY_ROW, GRASS.glyph, GRASS.colour);
    fill(2, BERRY_ROW, WIDTH - 2, 1, BERRY.glyph, BERRY.colour);
    for hedge in 0..HEDGES {
        plant(pick(HEDGE_COLUMNS), pick(WILD_ROWS), HEDGE);
    }
}

// One step of the game. Returns what killed the rabbit, or "".
// It is handed the controls, and does not read them, so that tests can call it.
fn take_step(way) {
    if way != "" { this.rabbit.hop(WAYS[way]); }

    let under = glyph_at(this.rabbit.column, this.rabbit.row);
    if under == TRAP.glyph { return "TRAP"; }
    if under == BERRY.glyph {
        add_score(BERRY_POINTS);
        play_effect(TUNES.berry);
    }
    if under == CARROT.glyph {
        add_score(CARROT_POINTS);
        play_effect(TUNES.carrot);
        plant(this.rabbit.column, this.rabbit.row, GRASS);
    }

    add_score(STEP_POINTS);
    if this.rabbit == this.weasel { return "WEASEL"; }
    if in_ten(1) { sprout(); }
    this.slowness = max(this.slowness - 1, 0);

    // The mower waits for a rabbit that has run into it, or the two would swap cells and miss.
    if this.rabbit != this.mower { this.mower.mow(); }
    if this.rabbit == this.mower { return "MOWER"; }

    let rests = random(10 * UNIT) < this.slowness;
    if !rests { this.weasel.chase(this.rabbit); }
    if this.rabbit == this.weasel { return "WEASEL"; }
    ""
}

// Called as `this.rabbit.hop(...)`, so here `this` is the rabbit. The next two work the same way.
fn hop(by) {
    let to = #{ column: this.column + by[0], row: this.row + by[1] };
    if glyph_at(to.column, to.row) != HEDGE.glyph { this = to; }
}

fn mow() {
    this.column = if this.column == 1 { MOWER_START.column } else { this.column - 1 };
}

fn chase(prey) {
    this.column += sign(prey.column - this.column);
    this.row += sign(prey.row - this.row);
}

fn sprout() {
    let thing = if in_ten(5) { HEDGE } else if in_ten(3) { CARROT } else { TRAP };
    plant(pick(SPROUT_COLUMNS), pick(WILD_ROWS), thing);
}

fn plant(column, row, thing) {
    put(column, row, thing.glyph, thing.colour);
}

// A number from span[0] to span[1], both included.
fn pick(span) {
    span[0] + random(span[1] - span[0] + 1)
}

fn in_ten(times) {
    random(10) < times
}
