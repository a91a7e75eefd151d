// The player's fish. In these functions `this` is the fish, except in move_fish.

const START_COLUMN = 14;
const START_ROW = 19;
// A swimmer adds its speed to `effort` each tick, and moves a pixel for each PIXEL of it.
const PIXEL = 256;

fn new_fish() {
    #{ x: START_COLUMN * CELL, y: START_ROW * CELL, heading: LEFT, wish: LEFT, effort: 0 }
}

fn held_across() {
    if held("left") { LEFT } else if held("right") { RIGHT } else { NONE }
}

fn held_along() {
    if held("up") { UP } else if held("down") { DOWN } else { NONE }
}

// The wish is kept until it can be met, so an early tap takes the next turning.
fn listen(across, along) {
    if across == NONE && along == NONE {
        return;
    }
    if across == NONE || along == NONE {
        this.wish = max(across, along);
    } else if across == this.heading || along == opposite(this.heading) {
        // Of a diagonal, take the half that changes something, and turning back first.
        this.wish = along;
    } else {
        this.wish = across;
    }
}

// Moves one pixel. The hunters use it too.
fn advance() {
    this.x = (this.x + STEP_X[this.heading] + LAP) % LAP;
    this.y += STEP_Y[this.heading];
}

// Moves one pixel if it can, given the exits of its cell.
fn swim(exits) {
    let on_cell = (this.x | this.y) % CELL == 0;
    if this.wish == opposite(this.heading) && !on_cell || on_cell && has(exits, this.wish) {
        this.heading = this.wish;
    }
    if !on_cell || has(exits, this.heading) {
        this.advance();
    }
}

fn move_fish(across, along) {
    this.fish.listen(across, along);
    this.fish.effort += this.pace.fish;
    if this.fish.effort < PIXEL {
        return;
    }
    this.fish.effort -= PIXEL;
    let exits = this.exits[cell_at(this.fish.x, this.fish.y)];
    this.fish.swim(exits);
    // Food is taken from half a cell away, as the mouth reaches it.
    let cell = cell_at(this.fish.x + CELL / 2, this.fish.y + CELL / 2);
    if this.food[cell] != NOTHING {
        this.eat(cell);
    }
    this.draw_fish();
}
