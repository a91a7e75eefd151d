// The work: collecting, delivering, the clock, and what a crash costs. The score is the cash.

const SHIFTS = data("shifts.ron");
const PLACES = STREETS.places;
const JOBS_IN_SHIFT = 4;
const RATE_DISTANCE = 100 * PIXEL; // what shifts.ron quotes its rates for
const SHORTEST_TRIP = 100 * PIXEL;
const REACH = 11 * PIXEL; // enough for either lane

const FIRST_CLOCK = 45 * SECOND;
const FULL_CLOCK = 60 * SECOND;
const LOW_CLOCK = 10 * SECOND;
const FIRST_TIP = 30;
const TIP_TICKS = 15; // for the tip to fall by one

const HEARTS = 4;
const REPAIR_BILL = 25;
const SPIN_TICKS = 48;
const SAFE_TICKS = 2 * SECOND; // to get clear, after the spin

fn first_job() {
    this.clock = FIRST_CLOCK;
    this.hearts = HEARTS;
    this.delivered = 0;
    this.shift = SHIFTS[0];
    this.safe_until = SAFE_TICKS; // its blinking shows a new player which car is theirs
    this.news_until = 0;
    this.popup = #{ ends: 0 };
    this.next_job();
}

fn shift_number() {
    this.delivered / JOBS_IN_SHIFT + 1
}

fn next_job() {
    this.loaded = false;
    this.tip = 0;
    this.trip = 0;
    this.choose_goal();
}

// Goes round the places from a random one, until one is far enough away to be worth the drive.
fn choose_goal() {
    let places = PLACES;
    let first = random(places.len());
    let length = 0;
    for number in first..first + places.len() {
        let place = places[number % places.len()];
        this.goal = #{ word: place.word, x: cell_x(place.column), y: cell_y(place.row) };
        length = abs(this.goal.x - this.van.x) + abs(this.goal.y - this.van.y);
        if length >= SHORTEST_TRIP {
            break;
        }
    }
    this.trip += length;
    this.draw_order();
}

fn work() {
    if within(this.goal.x - this.van.x, REACH) && within(this.goal.y - this.van.y, REACH) {
        if this.loaded { this.deliver() } else { this.collect() }
    }
    this.clock -= 1;
    if this.clock % SECOND == 0 {
        this.draw_clock();
        if this.clock <= LOW_CLOCK {
            play("hurry");
        }
    }
    if this.tip > 0 && this.clock % TIP_TICKS == 0 {
        this.tip -= 1;
        this.draw_tip();
    }
}

fn collect() {
    this.loaded = true;
    this.tip = FIRST_TIP;
    this.news_until = 0;
    this.choose_goal();
    play("collect");
}

fn deliver() {
    let pay = this.trip * this.shift.fare / RATE_DISTANCE + this.tip;
    let seconds = max(this.trip * this.shift.tenths / RATE_DISTANCE / 10, 1);
    add_score(pay);
    this.clock = min(this.clock + seconds * SECOND, FULL_CLOCK);
    this.delivered += 1;
    this.pop_up(`+${pay}`, LIGHT_GREEN);
    if this.delivered % JOBS_IN_SHIFT == 0 {
        this.next_shift();
    } else {
        this.announce(text("DELIVERED", seconds), WHITE);
        play("deliver");
    }
    this.next_job();
}

// Each new shift also gives back a heart.
fn next_shift() {
    this.shift = SHIFTS[min(this.shift_number(), SHIFTS.len()) - 1];
    this.hearts = min(this.hearts + 1, HEARTS);
    let news = if this.shift_number() <= SHIFTS.len() { "NEW_SHIFT" } else { "LATE_SHIFT" };
    this.announce(text(news, this.shift_number()), CYAN);
    play("shift");
}

// A van that is standing still is not to blame, and one that is safe stays so until it is clear of the car.
fn touch_car() {
    if this.van.speed == 0 || this.age < this.safe_until {
        this.safe_until = max(this.safe_until, this.age + MOVE_TICKS + 1);
        return;
    }
    add_score(-REPAIR_BILL);
    this.hearts -= 1;
    this.tip = 0;
    this.van.speed = 0;
    this.van.spin = SPIN_TICKS;
    this.safe_until = this.age + SPIN_TICKS + SAFE_TICKS;
    this.pop_up(`-${REPAIR_BILL}`, PINK);
    this.announce(text("CRASHED", REPAIR_BILL), PINK);
    this.draw_status();
    play("crash");
}
