// The player's van, which is `this` throughout. It keeps to its lane, so the stick only chooses speed and turns.

const TOP_SPEED = 448;
const CORNER_SPEED = 288; // a turn scrubs off anything more
const CREEP_SPEED = 128;
const ACCELERATION = 10;
const BRAKING = 36;
const DRAG = 2;
const SWERVE = 224; // sideways, toward the middle of its lane

const TURN_EARLY = 4 * PIXEL; // a turn begins this far before the new lane, which rounds the corner
const TURN_LATE = 9 * PIXEL; // past the middle of a junction, the last chance to turn
const DEAD_END = 6 * PIXEL; // past the middle of a junction, where the kerb stops it
const SIGNAL_TICKS = 20; // how long a tap to the side is remembered
const U_TURN = -2; // quarter turns: to the left, across the other lane
const U_TURN_TICKS = 10; // of braking at a standstill
const LEAN_TICKS = 5; // drawn on the diagonal, after a turn

fn new_van() {
    let van = #{
        heading: RIGHT, dx: 1, dy: 0, speed: 0,
        signal: NONE, signal_ticks: 0, braked: 0, lean: 0, lean_ticks: 0, spin: 0, look: NONE,
    };
    van.head_for(STREETS.start);
    van.x = van.to_x;
    van.y = van.to_y + LANE;
    van
}

fn head_for(junction) {
    this.junction = junction;
    this.to_x = junction_x(junction);
    this.to_y = junction_y(junction);
    this.has_turned = false;
}

// How far ahead of the van a point, such as the middle of its junction, is. It is negative once that is passed.
fn gap_to(x, y, dx, dy) {
    x * dx + y * dy
}

fn steer(controls, exits) {
    if this.spin > 0 {
        this.spin -= 1;
        return;
    }
    if this.lean_ticks > 0 {
        this.lean_ticks -= 1;
    }
    let push = controls.x * this.dx + controls.y * this.dy;
    this.speed = pedal(this.speed, push);
    this.braked = if push < 0 && this.speed == 0 { this.braked + 1 } else { 0 };
    if this.braked == U_TURN_TICKS {
        this.swing(U_TURN);
    }
    let side = controls.y * this.dx - controls.x * this.dy;
    if side != 0 {
        this.signal = side;
        this.signal_ticks = SIGNAL_TICKS;
    }
    if this.signal_ticks > 0 {
        this.signal_ticks -= 1;
        this.try_turn(exits);
    }

    // It goes forward, and eases sideways toward the middle of its lane.
    let offset = if controls.overtake { -LANE } else { LANE };
    if this.dx == 0 {
        this.y += this.dy * this.speed;
        this.x += clamp(this.to_x - this.dy * offset - this.x, -SWERVE, SWERVE);
    } else {
        this.x += this.dx * this.speed;
        this.y += clamp(this.to_y + this.dx * offset - this.y, -SWERVE, SWERVE);
    }
    let gap = gap_to(this.to_x - this.x, this.to_y - this.y, this.dx, this.dy);
    if gap < -DEAD_END {
        this.leave_junction(gap, exits[lane(this.junction, this.heading)]);
    }
}

// `push` is 1 when the stick points ahead, and -1 when it points back.
fn pedal(speed, push) {
    let change = if push > 0 { ACCELERATION } else if push < 0 { -BRAKING } else { -DRAG };
    clamp(speed + change, 0, TOP_SPEED)
}

// One turn to a junction, or a stick held on the diagonal would turn straight back. A stop allows another.
fn try_turn(exits) {
    let gap = gap_to(this.to_x - this.x, this.to_y - this.y, this.dx, this.dy);
    if gap > STOP_LINE || gap < -TURN_LATE || this.has_turned && this.speed > 0 {
        return;
    }
    if exits[lane(this.junction, turned(this.heading, this.signal))] == NONE {
        return;
    }
    if gap > this.signal * LANE + TURN_EARLY {
        this.speed = max(this.speed, CREEP_SPEED);
        this.has_turned = false;
        return;
    }
    if this.speed > CORNER_SPEED {
        this.speed = CORNER_SPEED;
        play("skid");
    }
    this.swing(this.signal);
    this.has_turned = true;
}

fn swing(quarters) {
    this.heading = turned(this.heading, quarters);
    this.dx = STEP_X[this.heading];
    this.dy = STEP_Y[this.heading];
    this.lean = -quarters;
    this.lean_ticks = LEAN_TICKS;
    this.signal_ticks = 0;
    this.has_turned = false;
}

fn leave_junction(gap, next) {
    if next == NONE {
        if this.speed > CREEP_SPEED {
            play("kerb");
        }
        this.x += this.dx * (gap + DEAD_END);
        this.y += this.dy * (gap + DEAD_END);
        this.speed = 0;
    } else if gap < -TURN_LATE {
        this.head_for(next);
    }
}
