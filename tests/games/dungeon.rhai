// The rules of Night Shift, mostly tried on the triggers and enemies of its own adventure.

// Begins a game on a level, with no message waiting.
fn visit(level) {
    this.begin();
    this.enter_level(level, ());
    this.calm_down();
}

// Drops any messages, and any fight that a step ran into.
fn calm_down() {
    this.messages = [];
    this.fight = ();
    this.mode = "explore";
}

fn stand(place, facing) {
    this.calm_down();
    this.cell = this.cell_at(place);
    this.facing = FACINGS.index_of(facing);
}

fn walk_from(place, facing) {
    this.stand(place, facing);
    this.obey("up");
}

fn place() {
    [this.cell % SIDE, this.cell % AREA / SIDE]
}

fn texture_at(place) {
    this.legend[this.blocks[this.cell_at(place)]]
}

// Starts a fight in which the hero never misses or dodges, and the enemy never winds up.
fn duel(level, name) {
    this.visit(level);
    this.aim = 200;
    this.agility = 0;
    this.start_fight(name, NOTHING);
    this.fight.temper = 0;
}

// Takes an action, and lets its outcome follow.
fn act(action) {
    this.fight.action = ACTIONS.index_of(action);
    this.obey("fire");
    this.obey("");
}

fn zone_text() {
    this.draw_zone();
    let text = "";
    for row in ZONE_TOP..ZONE_TOP + ZONE_HEIGHT {
        text += row_text(0, row, COLUMNS);
    }
    text
}

fn row_text(left, row, width) {
    let ascii = " !\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`abcdefghijklmnopqrstuvwxyz";
    let text = "";
    for column in left..left + width {
        text += ascii[max(glyph_at(column, row) - ' '.to_int(), 0)];
    }
    text
}

// Walking and seeing

fn test_the_hero_steps_a_cell_at_a_time_and_faces_four_ways() {
    this.visit(0);
    this.walk_from([3, 21], "north");
    expect(this.place(), [3, 20]);
    this.calm_down();
    this.obey("down");
    expect(this.place(), [3, 21]);
    this.calm_down();
    for facing in ["east", "south", "west", "north"] {
        this.obey("right");
        expect(FACINGS[this.facing], facing);
    }
    this.obey("left");
    expect(FACINGS[this.facing], "west");
}

fn test_walls_and_solid_objects_block_the_way() {
    this.visit(0);
    this.walk_from([3, 21], "south");
    expect(this.place(), [3, 21]);
    this.walk_from([3, 21], "west");
    expect(this.place(), [3, 21]);
    expect(this.steps, 0);
}

fn test_supplies_are_picked_up_once() {
    this.visit(0);
    this.walk_from([3, 10], "west");
    this.walk_from([3, 10], "west");
    expect(this.ammo[AMMO.index_of("Nails")], 10);
    this.walk_from([2, 10], "west");
    expect(this.first_aid, ROOKIE.first_aid + 1);
}

fn test_64_rays_see_three_blocks_ahead_and_no_farther() {
    this.visit(0);
    expect(FIRST_TEST.len(), 64 + 1);
    for test in 0..TEST_AHEAD.len() {
        expect(TEST_AHEAD[test] <= 3, true);
    }
    for (height, distance) in [96, 48, 32, 0] {
        this.stand([3, 10 + distance], "north");
        expect(this.draw_walls()[32], height);
    }
}

fn test_the_view_is_redrawn_only_when_it_changes() {
    this.visit(0);
    this.stale = 0;
    for button in ["", "down", "second", "right", "second"] {
        this.obey(button);
        expect(this.stale & VIEW, 0);
    }
    this.obey("left");
    expect(this.stale & VIEW, VIEW);
}

// Each kind of trigger

fn test_a_door_lets_the_hero_through_from_either_side() {
    this.visit(0);
    this.walk_from([3, 19], "north");
    expect(this.place(), [3, 17]);
    this.walk_from([3, 17], "south");
    expect(this.place(), [3, 19]);
    expect(this.texture_at([3, 18]), 'D');
}

fn test_a_teleport_moves_and_turns_the_hero() {
    this.visit(2);
    this.walk_from([21, 13], "north");
    expect(this.place(), [19, 8]);
    expect(FACINGS[this.facing], "east");
}

fn test_a_message_holds_the_text_zone_until_fire() {
    this.visit(0);
    this.walk_from([2, 19], "north");
    this.obey("up");
    expect("Gone home" in this.zone_text(), true);
    this.obey("fire");
    expect(this.mode, "explore");
}

fn test_erase_block_turns_a_wall_into_floor() {
    this.visit(0);
    this.walk_from([7, 17], "south");
    expect(this.place(), [7, 17]);
    this.walk_from([7, 17], "south");
    expect(this.place(), [7, 18]);
}

fn test_erase_object_clears_the_way_from_afar() {
    this.visit(2);
    this.walk_from([11, 14], "north");
    expect(this.place(), [11, 14]);
    this.walk_from([1, 12], "north");
    this.walk_from([11, 14], "north");
    expect(this.place(), [11, 13]);
    expect(this.pictures[this.cell], NOTHING);
}

fn test_change_texture_repaints_its_own_wall_or_another() {
    this.visit(0);
    this.add_key("Fuse");
    expect([this.texture_at([12, 10]), this.texture_at([11, 10])], ['F', 'L']);
    this.walk_from([12, 11], "north");
    expect([this.texture_at([12, 10]), this.texture_at([11, 10])], ['f', 'l']);
}

fn test_add_key_gives_one_of_eight_keys() {
    this.visit(0);
    this.walk_from([8, 16], "south");
    expect(KEYS.len(), 8);
    expect(this.keys, 1 << key_number("Brass key"));
}

fn test_add_weapon_gives_a_loaded_weapon_and_chooses_it() {
    this.visit(0);
    this.walk_from([3, 20], "north");
    expect(WEAPONS[this.weapon].name, "Nailer");
    expect(this.ammo[AMMO.index_of("Nails")], 14);
}

fn test_deactivate_switches_another_trigger_off() {
    this.visit(1);
    this.walk_from([12, 7], "east");
    expect(this.place(), [9, 9]);
    this.walk_from([6, 9], "west");
    this.walk_from([12, 7], "east");
    expect(this.place(), [13, 7]);
}

fn test_change_map_leads_to_a_level_that_stays_as_it_was_left() {
    this.visit(0);
    this.walk_from([7, 17], "south");
    this.enter_level(1, ());
    let points = score();
    this.walk_from([11, 20], "south");
    expect([this.level, this.place(), FACINGS[this.facing]], [0, [11, 11], "south"]);
    expect(this.blocks[this.cell_at([7, 18])], FLOOR);
    expect(score(), points);
}

fn test_change_map_to_the_outside_wins() {
    this.visit(2);
    this.add_key("Roof key");
    let wanted = score() + this.escape_bonus();
    this.walk_from([15, 2], "east");
    expect([this.mode, score()], ["won", wanted]);
}

// Each flag

fn test_a_single_use_trigger_runs_once_and_others_every_time() {
    this.visit(2);
    for count in [1, 0] {
        this.walk_from([11, 7], "north");
        expect(this.messages.len(), count);
    }
    for count in [1, 1] {
        this.walk_from([10, 18], "north");
        expect(this.messages.len(), count);
    }
}

fn test_a_trigger_that_is_off_waits_to_be_switched_on() {
    this.visit(0);
    this.walk_from([11, 11], "north");
    expect(this.level, 0);
    this.add_key("Fuse");
    this.walk_from([12, 11], "north");
    this.walk_from([11, 11], "north");
    expect([this.level, this.messages.len()], [1, 1]);
}

fn test_a_trigger_that_needs_a_key_says_so_until_it_is_carried() {
    this.visit(0);
    this.add_key("Fuse");
    this.walk_from([13, 13], "east");
    expect(this.place(), [13, 13]);
    expect("brass lock" in this.zone_text(), true);
    this.add_key("Brass key");
    this.walk_from([13, 13], "east");
    expect(this.place(), [15, 13]);
}

fn test_a_trigger_needs_all_its_keys_and_is_not_used_up_without_them() {
    this.visit(0);
    let trigger = #{ at: [0, 0], kind: "add_key", key: "Coin", keys: ["Fuse", "Wheel"], once: true };
    for key in ["Fuse", "Wheel"] {
        this.add_key(key);
        this.try_trigger(trigger, MOST_TRIGGERS - 1);
        expect(this.has_keys(["Coin"]), key == "Wheel");
    }
}

// Fights

fn test_eight_steps_in_a_hundred_start_a_fight() {
    this.visit(0);
    let from = this.cell;
    let fights = 0;
    for step in 0..1500 {
        this.mode = "explore";
        this.step_to(from);
        if this.mode == "fight" {
            fights += 1;
        }
    }
    expect(FIGHT_PERCENT, 8);
    expect(fights in 90..150, true);
}

fn test_turning_never_starts_a_fight() {
    this.visit(0);
    for quarter in 0..100 {
        this.obey("left");
        expect(this.mode, "explore");
    }
}

fn test_the_hero_and_the_enemy_take_turns() {
    this.duel(0, "Scrubber");
    this.obey("fire");
    let left = this.fight.health;
    expect([left < this.fight.full_health, this.health], [true, this.full_health]);
    this.obey("fire");
    expect([this.fight.health, this.health < this.full_health], [left, true]);
}

fn test_armour_lessens_a_hit_but_never_to_nothing() {
    this.duel(0, "Scrubber");
    expect(this.damage_of(WEAPONS[weapon_number("Pistol")], 0), 15 - 3);
    expect(this.damage_of(WEAPONS[weapon_number("Wrench")], 0), 4 + this.strength - 3);
    this.fight.armour = 99;
    expect(this.damage_of(WEAPONS[0], 0), 1);
}

fn test_a_weakness_doubles_a_hit_and_ignores_armour() {
    this.duel(0, "Scrubber");
    expect(this.damage_of(WEAPONS[weapon_number("Nailer")], 0), 2 * 8);
}

fn test_a_shot_spends_ammunition_and_an_empty_weapon_spends_no_turn() {
    this.duel(1, "Snackbot");
    this.add_weapon("Pistol", 1);
    this.act("Attack");
    expect(this.ammo[AMMO.index_of("Bullets")], 0);
    let before = [this.health, this.fight.health];
    this.act("Attack");
    expect([this.health, this.fight.health], before);
}

fn test_a_heavy_blow_is_announced_and_hurts_threefold() {
    this.duel(1, "Snackbot");
    this.fight.temper = 100;
    this.act("Attack");
    expect([this.health, "winds up" in this.zone_text()], [this.full_health, true]);
    this.act("Attack");
    expect(this.full_health - this.health in [15, 18, 21], true);
}

fn test_bracing_blocks_a_heavy_blow_and_doubles_the_next_attack() {
    this.duel(0, "Scrubber");
    this.fight.wound_up = true;
    this.act("Brace");
    expect(this.health, this.full_health);
    expect(this.damage_of(WEAPONS[weapon_number("Pistol")], 0), 2 * 15 - 3);
    this.act("Attack");
    expect(this.fight.open, false);
}

fn test_first_aid_takes_a_kit_and_a_turn() {
    this.duel(0, "Sewer rat");
    this.health = 1;
    this.hero_turn("First aid");
    expect([this.health, this.first_aid, this.fight.next], [31, ROOKIE.first_aid - 1, "enemy"]);
}

fn test_running_away_ends_a_fight_for_no_points() {
    this.duel(0, "Scrubber");
    this.agility = 100;
    this.act("Run");
    expect([this.mode, score()], ["explore", 0]);
}

fn test_victory_scores_and_reveals_the_weakness() {
    this.duel(0, "Scrubber");
    expect("Nailer" in this.zone_text(), false);
    this.fight.health = 1;
    this.act("Attack");
    expect([this.mode, score()], ["explore", 50]);
    this.start_fight("Scrubber", NOTHING);
    expect("Nailer, Stun gun" in this.zone_text(), true);
}

fn test_a_guard_bars_the_way_until_it_is_beaten() {
    this.visit(0);
    this.walk_from([18, 19], "south");
    expect([this.fight.name, this.place()], ["Scrubber", [18, 19]]);
    this.win_fight();
    this.walk_from([18, 19], "south");
    expect(this.place(), [18, 20]);
}

fn test_the_boss_never_roams() {
    this.visit(2);
    for ambush in 0..40 {
        this.start_random_fight();
        expect("boss" in this.fight, false);
    }
}

fn test_a_new_rank_raises_all_four_attributes() {
    this.visit(0);
    this.gain_experience(RANKS[1]);
    expect([this.rank, this.full_health, this.strength, this.aim, this.agility], [2, 46, 3, 84, 15]);
}

fn test_the_game_is_lost_with_the_last_health() {
    this.duel(1, "Snackbot");
    this.health = 1;
    this.act("Attack");
    this.obey("");
    expect([this.mode, this.health], ["lost", 0]);
}

// The screen and the data

fn test_the_text_zone_shows_status_or_inventory() {
    this.visit(0);
    this.add_key("Wheel");
    this.notify("");
    let status = this.zone_text();
    for attribute in ["Health", "Strength", "Aim", "Agility"] {
        expect(attribute in status, true);
    }
    this.obey("second");
    expect("Wrench" in this.zone_text() && "Wheel" in this.zone_text(), true);
}

fn test_the_chosen_of_eight_weapons_is_shown_with_one_of_six_kinds_of_ammunition() {
    this.visit(0);
    expect([WEAPONS.len(), AMMO.len()], [8, 6]);
    this.add_weapon("Pistol", 7);
    this.draw_gear();
    for (text, line) in ["Pistol", "Bullets", "7"] {
        expect(text in row_text(GEAR_LEFT, WEAPON_ROW + line, PANEL_WIDTH), true);
    }
    this.change_weapon(1);
    expect(this.weapon, weapon_number("Wrench"));
}

fn test_every_level_is_walled_in_and_the_adventure_uses_all_ten_kinds_of_trigger() {
    let kinds = #{};
    for level in 0..LEVELS.len() {
        this.visit(level);
        for along in 0..SIDE {
            for place in [[along, 0], [along, SIDE - 1], [0, along], [SIDE - 1, along]] {
                expect(this.blocks[this.cell_at(place)] != FLOOR, true);
            }
        }
        for trigger in this.level_file().triggers {
            kinds[trigger.kind] = true;
        }
    }
    expect([LEVELS.len(), kinds.len()], [3, 10]);
}
