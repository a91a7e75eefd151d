// The four hunters. Each is "waiting" in the den, "leaving" it, "hunting" or "eaten", and may also be afraid.

const HUNTERS = data("hunters.ron");
const SHARK = 0;
const EEL = 1;
const CRAB = 2;
const JELLY = 3;

const EEL_LEAD = 5;
const JELLY_SIGHT = 7;
const UPWARD_ODDS = 8;
const FLEEING_PERCENT = 65;
const TUNNEL_PERCENT = 60;
const RECOVERY_TICKS = SECOND;

fn new_hunters() {
    let hunters = [];
    for kind in HUNTERS {
        hunters.push(#{
            x: kind.bed * CELL, y: DEN_ROW * CELL, heading: UP, faces_left: kind.bed > DOOR_COLUMN,
            state: "waiting", wait: kind.wait * SECOND, afraid: false, may_turn_back: false, speed: 0, effort: 0,
        });
    }
    hunters
}

// Called on a hunter. No speed is over a pixel a tick, so even a slow one glides and nothing is jumped over.
fn is_due() {
    this.effort += this.speed;
    if this.effort < PIXEL {
        return false;
    }
    this.effort -= PIXEL;
    true
}

fn move_hunter(number) {
    if this.hunters[number].state == "waiting" {
        this.wait_in_den(number);
    } else if this.hunters[number].is_due() {
        this.hunters[number].advance();
        if (this.hunters[number].x | this.hunters[number].y) % CELL == 0 {
            this.steer(number);
        }
        this.hunters[number].draw_hunter(number, this.puff_left);
    }
}

fn wait_in_den(number) {
    this.hunters[number].wait -= 1;
    if this.hunters[number].wait <= 0 {
        this.hunters[number].state = "leaving";
        this.steer(number);
    }
    if ticks() % STROKE_TICKS == 0 {
        this.hunters[number].draw_hunter(number, this.puff_left);
    }
}

// On each cell, a hunter picks its heading and its speed.
fn steer(number) {
    let hunter = this.hunters[number];
    let cell = cell_at(hunter.x, hunter.y);
    if hunter.state == "leaving" && hunter.y == PORCH_ROW * CELL {
        hunter.state = "hunting";
    } else if hunter.state == "eaten" && this.steps_home[cell] == 0 {
        hunter.state = "waiting";
        hunter.wait = RECOVERY_TICKS;
    }
    hunter.heading = switch hunter.state {
        "hunting" => this.way_to_hunt(number, cell),
        "eaten" => this.way_home(cell),
        _ => way_out(cell % COLUMNS),
    };
    if STEP_X[hunter.heading] != 0 {
        hunter.faces_left = hunter.heading == LEFT;
    }
    hunter.may_turn_back = false;
    this.hunters[number] = hunter;
    this.set_speed(number);
}

fn set_speed(number) {
    let speed = this.pace.hunter;
    if this.hunters[number].state == "eaten" {
        speed /= 2;
    } else if this.hunters[number].afraid {
        speed = speed * FLEEING_PERCENT / 100;
    } else if (this.exits[cell_at(this.hunters[number].x, this.hunters[number].y)] & TUNNEL) != 0 {
        speed = speed * TUNNEL_PERCENT / 100;
    }
    this.hunters[number].speed = speed;
}

fn way_out(column) {
    if column < DOOR_COLUMN { RIGHT } else if column > DOOR_COLUMN { LEFT } else { UP }
}

// An eaten hunter is a bubble, which takes the shortest way and ignores the marked junctions.
fn way_home(cell) {
    for heading in 0..4 {
        if this.steps_home[next_cell(cell, heading)] < this.steps_home[cell] {
            return heading;
        }
    }
}

fn way_to_hunt(number, cell) {
    let exits = this.exits[cell];
    if !this.hunters[number].may_turn_back {
        exits = without(exits, opposite(this.hunters[number].heading));
    }
    // The rare turn upward is what stops one fixed route from always winning.
    if (exits & MARKED) != 0 && has(exits, UP) {
        if random(UPWARD_ODDS) == 0 {
            return UP;
        }
        exits = without(exits, UP);
    }
    let ways = [];
    for heading in 0..4 {
        if has(exits, heading) {
            ways.push(heading);
        }
    }
    if ways.len() == 1 {
        return ways[0];
    }
    let goal = this.goal_of(number);
    let sign = if this.hunters[number].afraid { -1 } else { 1 };
    let best = NONE;
    let least = 0;
    for heading in ways {
        let cost = sign * squared_gap(cell % COLUMNS + STEP_X[heading], cell / COLUMNS + STEP_Y[heading], goal);
        if best == NONE || cost < least {
            best = heading;
            least = cost;
        }
    }
    best
}

// The column and row that a hunter swims toward or, when it is afraid, away from.
fn goal_of(number) {
    let column = this.fish.x / CELL;
    let row = this.fish.y / CELL;
    if this.hunters[number].afraid {
        return [column, row];
    }
    if !this.chasing {
        return HUNTERS[number].corner;
    }
    if number == EEL {
        return [column + EEL_LEAD * STEP_X[this.fish.heading], row + EEL_LEAD * STEP_Y[this.fish.heading]];
    }
    if number == CRAB {
        // The far side of the fish from the shark.
        return [2 * column - this.hunters[SHARK].x / CELL, 2 * row - this.hunters[SHARK].y / CELL];
    }
    if number == JELLY {
        let gap = squared_gap(this.hunters[JELLY].x / CELL, this.hunters[JELLY].y / CELL, [column, row]);
        if gap > JELLY_SIGHT * JELLY_SIGHT {
            return [random(COLUMNS), random(ROWS)];
        }
    }
    [column, row]
}

fn squared_gap(column, row, goal) {
    (column - goal[0]) ** 2 + (row - goal[1]) ** 2
}
