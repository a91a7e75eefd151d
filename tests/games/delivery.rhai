// The rules of `delivery`. Each test begins at the title screen.

fn stick(x, y) {
    #{ x: x, y: y, overtake: false, horn: false }
}

fn empty_town() {
    this.begin_work();
    this.shift.cars = 0;
    this.safe_until = 0;
}

fn hold(controls, ticks) {
    for tick in 0..ticks {
        this.age += 1;
        this.drive(controls);
    }
}

fn reach_goal() {
    this.van.x = this.goal.x;
    this.van.y = this.goal.y;
    this.work();
}

// A car in the van's lane, so many pixels ahead of it, that drives straight on.
fn place_car(pixels, speed) {
    let car = #{ model: 2, colour: CYAN, speed: speed, leg: LEG_STREET };
    car.x = this.van.x + pixels * PIXEL;
    car.y = this.van.y;
    car.begin_leg(RIGHT * 2, 1000 * PIXEL);
    this.cars.push(car);
    this.car_count += 1;
}

fn screen_row(row) {
    let codes = [];
    for column in 0..COLUMNS {
        codes.push(glyph_at(column, row));
    }
    codes
}

fn test_the_town_has_fewer_than_32_glyphs_each_in_one_colour() {
    let colours = #{};
    for row in 0..TOWN_ROWS {
        draw_tiles(TOWN[row], row);
        for (glyph, column) in screen_row(row) {
            if glyph != ' '.to_int() {
                expect(colours.get(`${glyph}`) ?? colour_at(column, row), colour_at(column, row));
                colours[`${glyph}`] = colour_at(column, row);
            }
        }
    }
    expect(colours.len() + 1 < 32, true); // bare road counts too
}

fn test_every_place_is_on_a_centre_line_and_has_a_name() {
    for place in PLACES {
        expect(TOWN[place.row][place.column] in "-|", true);
        expect(word(place.word) != "", true);
    }
}

fn test_no_street_is_a_dead_end() {
    let exits = find_exits();
    for junction in 0..JUNCTIONS {
        let open = 0;
        for heading in 0..WAYS {
            if exits[lane(junction, heading)] != NONE {
                open += 1;
            }
        }
        expect(open >= 2, true);
    }
}

fn test_pushing_ahead_speeds_up_as_far_as_top_speed() {
    this.empty_town();
    this.hold(stick(1, 0), 10);
    expect(this.van.speed, 10 * ACCELERATION);
    this.hold(stick(1, 0), SECOND);
    expect(this.van.speed, TOP_SPEED);
}

fn test_pulling_back_brakes_and_then_turns_the_van_round() {
    this.empty_town();
    this.hold(stick(1, 0), SECOND);
    this.hold(stick(-1, 0), TOP_SPEED / BRAKING + 1);
    expect([this.van.speed, this.van.heading], [0, RIGHT]);
    this.hold(stick(-1, 0), SECOND / 2);
    expect([this.van.heading, this.van.y], [LEFT, this.van.to_y - LANE]);
}

fn test_a_turn_waits_for_the_next_junction() {
    this.empty_town();
    this.hold(stick(1, 0), 40);
    this.hold(stick(0, 1), 5);
    expect(this.van.heading, RIGHT);
    this.hold(stick(0, 1), SECOND);
    expect([this.van.heading, this.van.x], [DOWN, junction_x(STREETS.start + 1) - LANE]);
}

fn test_the_kerb_stops_the_van_at_no_cost() {
    this.empty_town();
    this.hold(stick(1, 0), 5 * SECOND);
    expect([this.van.x - this.van.to_x, this.hearts], [DEAD_END, HEARTS]);
}

fn test_fire_pulls_out_to_pass_a_car() {
    this.empty_town();
    this.place_car(30, 0);
    this.hold(stick(1, 0) + #{ overtake: true }, 60);
    expect([this.van.x > this.cars[0].x, this.hearts], [true, HEARTS]);
}

fn test_cars_drive_by_themselves_at_their_own_speeds() {
    this.empty_town();
    this.place_car(60, PIXEL / 2);
    this.place_car(90, PIXEL);
    this.hold(stick(0, 0), 20);
    expect([this.cars[0].x - this.van.x, this.cars[1].x - this.van.x], [70 * PIXEL, 110 * PIXEL]);
}

fn test_cars_keep_to_their_lanes_and_apart() {
    this.begin_work();
    this.shift = SHIFTS[-1];
    this.van.x = -EARSHOT;
    for look in 0..40 {
        for tick in 0..12 {
            this.age += 1;
            this.move_traffic();
        }
        let cars = this.cars;
        for (car, number) in cars {
            if car.leg == LEG_STREET {
                let from = car.lane / WAYS;
                expect((car.y - junction_y(from)) * car.dx - (car.x - junction_x(from)) * car.dy, LANE);
            }
            for other in 0..number {
                expect(max(abs(car.x - cars[other].x), abs(car.y - cars[other].y)) >= HIT_CROSS, true);
            }
        }
    }
    expect(this.cars.len(), CARS.len());
}

fn test_a_car_gives_way_to_the_van_ahead_of_it() {
    this.empty_town();
    this.place_car(-40, PIXEL);
    this.hold(stick(0, 0), SECOND);
    expect(this.van.x - this.cars[0].x > HIT_END, true);
}

fn test_the_horn_hurries_a_car_nearby() {
    this.empty_town();
    this.place_car(20, 1);
    this.hold(stick(0, 0) + #{ horn: true }, MOVE_TICKS);
    expect(this.cars[0].x - this.van.x, 20 * PIXEL + HURRIED_SPEED * MOVE_TICKS);
}

fn test_only_a_delivery_earns_cash_and_time() {
    this.empty_town();
    this.reach_goal();
    expect([this.loaded, score(), this.clock], [true, 0, FIRST_CLOCK - 1]);
    let pay = this.trip * this.shift.fare / RATE_DISTANCE + this.tip;
    this.reach_goal();
    expect([this.loaded, score(), this.clock > FIRST_CLOCK], [false, pay, true]);
}

fn test_the_tip_falls_on_the_way() {
    this.empty_town();
    this.reach_goal();
    this.van = new_van();
    this.goal.x = -REACH;
    this.hold(stick(0, 0), 3 * TIP_TICKS);
    expect(this.tip, FIRST_TIP - 3);
}

fn test_a_new_shift_brings_more_cars_and_a_heart() {
    this.begin_work();
    this.hearts = 1;
    for stop in 0..2 * JOBS_IN_SHIFT {
        this.reach_goal();
    }
    expect([this.shift.cars > SHIFTS[0].cars, this.hearts], [true, 2]);
}

fn test_a_crash_costs_cash_a_heart_and_the_tip_once() {
    this.empty_town();
    add_score(100);
    this.tip = FIRST_TIP;
    this.place_car(20, 0);
    this.hold(stick(1, 0), 3 * SECOND);
    expect([score(), this.hearts, this.tip], [100 - REPAIR_BILL, HEARTS - 1, 0]);
}

fn test_a_van_that_stands_still_is_not_to_blame() {
    this.empty_town();
    this.place_car(5, 0);
    this.hold(stick(0, 0), 5);
    expect(this.hearts, HEARTS);
}

fn test_the_last_heart_ends_the_game() {
    this.empty_town();
    this.hearts = 1;
    this.place_car(20, 0);
    while this.phase == "drive" {
        this.hold(stick(1, 0), 1);
    }
    expect(this.reason, "WRECKED");
}

fn test_the_clock_ends_the_game() {
    this.empty_town();
    this.clock = SECOND;
    this.hold(stick(0, 0), SECOND);
    expect([this.phase, this.reason], ["ending", "TOO_LATE"]);
}

fn test_texts_are_built_from_words() {
    expect(text("TALLY", 3), `${word("PACKAGE")}S DELIVERED: 3`);
    for place in PLACES {
        expect(text("COLLECT", word(place.word)).len() <= COLUMNS, true);
    }
}
