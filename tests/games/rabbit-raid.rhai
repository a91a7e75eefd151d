// The rules of Rabbit Raid.

// A field with no hedges inside it, and a weasel too slow ever to move.
fn open_field(column, row) {
    this.new_field(SLOWEST);
    fill(2, 6, 29, 14, GRASS.glyph, GRASS.colour);
    this.slowness = 100 * UNIT;
    this.rabbit = cell(column, row);
}

fn cell(column, row) {
    #{ column: column, row: row }
}

fn count(thing, left, top, right, bottom) {
    let found = 0;
    for row in top..=bottom {
        for column in left..=right {
            if glyph_at(column, row) == thing.glyph { found += 1; }
        }
    }
    found
}

fn expect_between(got, least, most) {
    expect(got, min(max(got, least), most));
}

fn test_the_field_is_walled_and_has_a_row_of_berries() {
    this.new_field(5);
    expect(count(HEDGE, 1, 4, 31, 4) + count(HEDGE, 1, 21, 31, 21), 62);
    expect(count(HEDGE, 1, 1, 1, 21) + count(HEDGE, 31, 1, 31, 21), 42);
    expect(count(BERRY, 2, 5, 30, 5), 29);
    expect(count(GRASS, 2, 20, 30, 20), 29);
}

fn test_a_hundred_hedges_fall_and_some_on_the_same_cell() {
    this.new_field(5);
    expect_between(count(HEDGE, 2, 6, 30, 19), 70, 100);
}

fn test_the_rabbit_and_the_weasel_start_in_opposite_corners() {
    this.new_field(5);
    expect(this.rabbit, cell(29, 20));
    expect(this.weasel, cell(5, 5));
}

fn test_the_rabbit_moves_one_cell_unless_a_hedge_is_there() {
    this.open_field(29, 20);
    this.take_step("right");
    expect(this.rabbit, cell(30, 20));
    for way in ["right", "down", ""] { this.take_step(way); }
    expect(this.rabbit, cell(30, 20));
}

fn test_a_tap_is_remembered_until_the_step() {
    this.way = "left";
    this.tapped = true;
    expect(this.wanted_way(), "left");
    this.tapped = false;
    expect(this.wanted_way(), "");
}

fn test_a_step_scores_one_and_quickens_the_weasel() {
    this.new_field(5);
    expect(this.take_step(""), "");
    expect(score(), 1);
    expect(this.slowness, 4999);
}

fn test_a_berry_scores_ten_each_step_and_stays() {
    this.open_field(15, 5);
    this.take_step("");
    this.take_step("");
    expect(score(), 22);
    expect(glyph_at(15, 5), BERRY.glyph);
}

fn test_a_carrot_scores_a_hundred_and_is_gone() {
    this.open_field(29, 20);
    plant(28, 20, CARROT);
    this.take_step("left");
    expect(score(), 101);
    expect(glyph_at(28, 20), GRASS.glyph);
    expect(is_playing(EFFECTS), true);
}

fn test_a_trap_kills_before_the_step_scores() {
    this.open_field(29, 20);
    plant(28, 20, TRAP);
    expect(this.take_step("left"), "TRAP");
    expect(score(), 0);
}

fn test_running_into_the_weasel_kills() {
    this.open_field(6, 5);
    expect(this.take_step("left"), "WEASEL");
}

fn test_the_weasel_closes_on_both_axes_through_hedges_and_kills() {
    this.open_field(7, 7);
    this.slowness = 0;
    plant(6, 6, HEDGE);
    expect(this.take_step(""), "");
    expect(this.weasel, cell(6, 6));
    expect(this.take_step(""), "WEASEL");
}

fn test_a_weasel_of_slowness_seven_rests_seven_steps_in_ten() {
    this.open_field(29, 20);
    let rests = 0;
    for step in 0..500 {
        this.slowness = 7 * UNIT;
        this.weasel = WEASEL_START;
        this.take_step("");
        if this.weasel == WEASEL_START { rests += 1; }
    }
    expect_between(rests, 310, 390);
}

fn test_the_mower_runs_from_column_29_to_1_and_starts_again() {
    this.open_field(29, 20);
    for step in 0..28 { this.take_step(""); }
    expect(this.mower, cell(1, 5));
    this.take_step("");
    expect(this.mower, cell(29, 5));
}

fn test_the_mower_kills_a_rabbit_that_stands_in_its_way() {
    this.open_field(28, 5);
    expect(this.take_step(""), "MOWER");
}

fn test_the_rabbit_cannot_run_through_the_mower() {
    this.open_field(28, 5);
    expect(this.take_step("right"), "MOWER");
}

fn test_about_one_step_in_ten_changes_a_cell() {
    this.open_field(29, 20);
    for step in 0..500 { this.take_step(""); }
    expect_between(29 * 14 - count(GRASS, 2, 6, 30, 19), 28, 68);
}

fn test_sprouts_are_hedges_then_traps_then_carrots_and_keep_to_their_patch() {
    this.open_field(29, 20);
    for time in 0..3000 { sprout(); }
    expect_between(count(HEDGE, 2, 6, 28, 19), 159, 219);
    expect_between(count(TRAP, 2, 6, 28, 19), 102, 162);
    expect_between(count(CARROT, 2, 6, 28, 19), 35, 79);
    expect(count(GRASS, 29, 6, 30, 19) + count(GRASS, 2, 20, 30, 20), 57);
}

fn test_the_ending_tells_of_a_high_score_only_when_it_is_new() {
    this.open_field(29, 20);
    this.to_beat = 50;
    add_score(50);
    this.lose("TRAP");
    expect(count(#{ glyph: 'N'.to_int() }, 0, MESSAGE_ROW, 39, MESSAGE_ROW), 0);
    add_score(1);
    this.lose("TRAP");
    expect(count(#{ glyph: 'N'.to_int() }, 0, MESSAGE_ROW, 39, MESSAGE_ROW), 1);
}
