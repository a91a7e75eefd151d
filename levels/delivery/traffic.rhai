// The other cars. As on a railway, each books a junction and the lane beyond it before it crosses the stop line.
// So they never meet, and none has to look at the others.

const CARS = data("cars.ron");
const STOP_LINE = 20 * PIXEL; // from the middle of a junction to the middle of a waiting car
const SPAWN_GAP = 80 * PIXEL; // a new car appears at least this far from the van
const MOVE_TICKS = 2; // half of the cars move in each tick, twice as far, which halves the work
const HORN_TICKS = 60;
const EARSHOT = 40 * PIXEL;
const HURRIED_SPEED = 384;

// Distances between the middles of a car and the van. They are less than the sprites, to forgive a graze.
const HIT_END = 11 * PIXEL; // nose to tail
const HIT_CROSS = 9 * PIXEL; // nose to side
const HIT_SIDE = 6 * PIXEL; // side by side
const GIVE_WAY_AHEAD = 22 * PIXEL;

// A facing is one of eight, clockwise from up: twice the heading.
const FACINGS = 8;
const FACE_X = table([0, 1, 1, 1, 0, -1, -1, -1]);
const FACE_Y = table([-1, -1, 0, 1, 1, 1, 0, -1]);

// The way through a junction is three legs: in, across the corner, and out. Then comes the street.
const LEG_IN = 0;
const LEG_CORNER = 1;
const LEG_OUT = 2;
const LEG_STREET = 3;
const TURNS = 3; // left, ahead and right
const CORNER = 5 * PIXEL;

fn clear_streets() {
    this.cars = [];
    this.car_count = 0;
    this.busy_junctions = table(JUNCTIONS, 0);
    this.busy_lanes = table(JUNCTIONS * WAYS, 0);
    this.horn_until = 0;
}

// Tries one lane at random. If it will not do, a later tick tries another.
fn add_car() {
    let from = random(JUNCTIONS);
    let heading = random(WAYS);
    let way = lane(from, heading);
    let junction = this.exits[way];
    if junction == NONE || this.busy_lanes[way] == 1 {
        return;
    }
    let x = junction_x(junction) - STEP_X[heading] * STOP_LINE - STEP_Y[heading] * LANE;
    let y = junction_y(junction) - STEP_Y[heading] * STOP_LINE + STEP_X[heading] * LANE;
    if abs(x - this.van.x) + abs(y - this.van.y) < SPAWN_GAP {
        return;
    }
    let car = CARS[this.car_count] + #{ x: x, y: y, lane: way, last_lane: way, turn: 0, leg: LEG_STREET };
    car.begin_leg(heading * 2, 0);
    this.busy_lanes[way] = 1;
    this.cars.push(car);
    this.car_count += 1;
}

// Moves and draws the cars whose turn it is, and starts the next leg of any that have finished one.
fn move_traffic() {
    if this.car_count < this.shift.cars {
        this.add_car();
    }
    let horn = this.age < this.horn_until;
    let number = this.age % MOVE_TICKS;
    while number < this.car_count {
        if this.cars[number].cruise(number, this.van.x, this.van.y, this.van.heading, horn) {
            this.touch_car();
        }
        if this.cars[number].left == 0 {
            let leg = this.cars[number].leg;
            if leg == LEG_OUT {
                this.free_junction(number);
            } else if leg != LEG_STREET {
                this.cars[number].round_corner();
            } else if this.busy_junctions[this.exits[this.cars[number].lane]] == 0 {
                this.book_junction(number);
            }
        }
        number += MOVE_TICKS;
    }
}

// `this` is the car. Near the van it gives way, or hurries at the horn. Tells whether they touch.
fn cruise(number, van_x, van_y, van_heading, horn) {
    let x = van_x - this.x;
    let y = van_y - this.y;
    let speed = this.speed;
    let van_is = "clear";
    if x * x + y * y < EARSHOT * EARSHOT {
        van_is = sight(x, y, this.facing / 2, van_heading);
        // On a corner, or in a junction when hooted at, it presses on. Otherwise each could wait for the other.
        let presses_on = this.leg == LEG_CORNER || horn && this.leg != LEG_STREET;
        if van_is == "ahead" && !presses_on {
            speed = 0;
        } else if horn {
            speed = HURRIED_SPEED;
        }
    }
    let step = clamp(speed * MOVE_TICKS, 0, this.left);
    this.x += this.dx * step;
    this.y += this.dy * step;
    this.left -= step;
    show_sprite(CAR_SPRITES + number, this.picture, this.x / PIXEL - HALF, this.y / PIXEL - HALF, this.colour);
    van_is == "touching"
}

// Where a van at `x`, `y` from a car is, as its driver sees it.
fn sight(x, y, heading, van_heading) {
    let ahead = x * STEP_X[heading] + y * STEP_Y[heading];
    let aside = y * STEP_X[heading] - x * STEP_Y[heading];
    let in_line = (heading + van_heading) % 2 == 0;
    if !within(aside, if in_line { HIT_SIDE } else { HIT_CROSS }) {
        "clear"
    } else if within(ahead, if in_line { HIT_END } else { HIT_CROSS }) {
        "touching"
    } else if ahead > 0 && ahead < GIVE_WAY_AHEAD {
        "ahead"
    } else {
        "clear"
    }
}

fn begin_leg(facing, length) {
    this.facing = (facing + FACINGS) % FACINGS;
    this.dx = FACE_X[this.facing];
    this.dy = FACE_Y[this.facing];
    this.left = length;
    this.picture = car_picture(this.model, this.facing);
}

// Picks left, ahead or right at random among the free lanes. With none, the car stays at the stop line.
fn book_junction(number) {
    let way = this.cars[number].lane;
    let junction = this.exits[way];
    let first = random(TURNS);
    for choice in first..first + TURNS {
        let turn = choice % TURNS - 1;
        let exit = lane(junction, turned(way % WAYS, turn));
        if this.exits[exit] != NONE && this.busy_lanes[exit] == 0 {
            this.busy_junctions[junction] = 1;
            this.busy_lanes[exit] = 1;
            this.cars[number].enter_junction(exit, turn);
            return;
        }
    }
}

fn enter_junction(exit, turn) {
    this.last_lane = this.lane;
    this.lane = exit;
    this.turn = turn;
    this.leg = if turn == 0 { LEG_OUT } else { LEG_IN };
    this.left = if turn == 0 { 2 * STOP_LINE } else { straight_part(turn) };
}

// Traffic keeps right, so a right turn (1) is tighter than a left turn (-1).
fn straight_part(turn) {
    STOP_LINE - turn * LANE - CORNER
}

fn round_corner() {
    this.leg += 1;
    this.begin_leg(this.facing + this.turn, if this.leg == LEG_CORNER { CORNER } else { straight_part(this.turn) });
}

fn free_junction(number) {
    let way = this.cars[number].lane;
    let from = way / WAYS;
    let to = this.exits[way];
    this.busy_junctions[from] = 0;
    this.busy_lanes[this.cars[number].last_lane] = 0;
    let length = abs(junction_x(to) - junction_x(from) + junction_y(to) - junction_y(from));
    this.cars[number].leg = LEG_STREET;
    this.cars[number].left = length - 2 * STOP_LINE;
}
