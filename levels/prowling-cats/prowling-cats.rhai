// Each cat naps at its post, prowls a few cells, and comes back the way it went.
// Every cheese can be reached while the cats are at their posts, so no way stays shut for long.

const TICKS_PER_MOVE = 12; // half the rat's speed
const PROWL_CELLS = 4;
const NAP_MOVES = 8; // at least, and up to twice that

fn on_round() {
    this.prowlers = [];
    for cat in cats() {
        this.prowlers.push(#{ cat: cat, column: cat.column, row: cat.row });
    }
}

// A life begins with every cat at its post, so that none is waiting on the rat's start.
fn on_life() {
    for index in 0..this.prowlers.len() { this.prowlers[index].settle(); }
}

fn on_tick() {
    if ticks() % TICKS_PER_MOVE != 0 { return; }
    for index in 0..this.prowlers.len() { this.prowlers[index].prowl(); }
}

// From here on, `this` is one prowler. Another mod may have removed its cat.
fn settle() {
    if this.cat.exists { this.cat.move_to(this.column, this.row); }
    this.nap = NAP_MOVES + random(NAP_MOVES);
    this.ways_home = [];
    this.outward = true;
}

fn prowl() {
    this.nap -= 1;
    if this.nap > 0 || !this.cat.exists { return; }

    if this.cat.aligned {
        if this.ways_home.len() == PROWL_CELLS { this.outward = false; }
        this.heading = if this.outward { this.explore() } else { this.ways_home.pop() };
        if this.heading == () { return this.settle(); }
    }
    this.cat.step(this.heading);
}

// Any open way but back. In a dead end, the cat turns for home.
fn explore() {
    let back = this.ways_home.get(-1);
    let ways = [];
    for way in HEADINGS {
        if way != back && is_open(this.cat.column, this.cat.row, way) { ways.push(way); }
    }
    this.outward = !ways.is_empty();
    if !this.outward { return this.ways_home.pop(); }
    let way = ways[random(ways.len())];
    this.ways_home.push(turn(way, 2));
    way
}
