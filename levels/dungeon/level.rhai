// Levels, and walking about them. data/basement.ron explains the format.
//
// The levels lie end to end in the same tables, so a cell is one number and a level stays as it was left.

const LEVELS = data("adventure.ron").levels;
const SIDE = 24;
const AREA = SIDE * SIDE;
const MOST_TEXTURES = 16;
const MOST_OBJECTS = 64;
const MOST_TRIGGERS = 64;
const MOST_ENEMIES = 4;

const FLOOR = -1; // in `this.blocks`, where a wall is the number of its texture
const NOTHING = -1;
const FACINGS = ["north", "east", "south", "west"];
const STRIDES = table([-SIDE, 1, SIDE, -1]); // to the next cell, for each facing
const PICTURES = data("adventure.ron").pictures;

const FIGHT_PERCENT = 8;
const MOVE_TICKS = 3;
const LEVEL_POINTS = 500;
const OBJECT_POINTS = 25;

fn make_world() {
    let cells = LEVELS.len() * AREA;
    this.blocks = table(cells, FLOOR);
    this.objects = table(cells, NOTHING); // the number of the cell's object in the level's list
    this.pictures = table(cells, NOTHING); // ... and of its picture, so that the view needs no level file
    this.blips = table(cells, NOTHING); // ... and its colour on the map
    this.marks = table(cells, PLAIN);
    this.seen = table(cells, 0);
    this.switched_off = table(LEVELS.len() * MOST_TRIGGERS, 0);
    this.loaded = 0; // a bit for each level
    this.steps = 0;
}

// Read when needed: kept in `this`, it would slow every change there.
fn level_file() {
    data(LEVELS[this.level])
}

fn cell_at(place) {
    this.level * AREA + place[1] * SIDE + place[0]
}

fn cell_ahead() {
    this.cell + STRIDES[this.facing]
}

// `arrival` has an `at` and a `facing`. Without one, the level's own start is used.
fn enter_level(number, arrival) {
    this.level = number;
    let level = this.level_file();
    this.level_name = level.name;
    this.textures = image(level.textures);
    this.backdrop = image(level.backdrop);
    this.legend = level.legend;
    this.music = level.music;
    play_music(this.music);

    if !has_bit(this.loaded, number) {
        this.loaded |= 1 << number;
        level.check_limits();
        this.load_blocks(level.blocks, level.legend);
        this.load_triggers(level.triggers);
        this.load_objects(level.objects);
        add_score(number * LEVEL_POINTS);
        this.say(level.text);
    }
    arrival = arrival ?? level.start;
    this.facing = FACINGS.index_of(arrival.facing);
    this.stand_on(this.cell_at(arrival.at));
    this.stale = EVERYTHING;
}

// Called on a level, which as an argument would be copied.
fn check_limits() {
    if this.legend.len() > MOST_TEXTURES || this.objects.len() > MOST_OBJECTS
        || this.triggers.len() > MOST_TRIGGERS || this.enemies.len() > MOST_ENEMIES {
        throw `${this.name} has too many textures, objects, triggers or enemies`;
    }
    for row in this.blocks {
        if this.blocks.len() != SIDE || row.len() != SIDE {
            throw `${this.name} must have ${SIDE} rows of ${SIDE} blocks`;
        }
    }
}

fn load_blocks(rows, legend) {
    let blocks = this.blocks;
    let cell = this.level * AREA;
    for row in rows {
        for letter in row {
            blocks[cell] = legend.index_of(letter); // FLOOR, for a letter that is not in the legend
            cell += 1;
        }
    }
    this.blocks = blocks;
}

fn load_objects(objects) {
    let pictures = PICTURES;
    for (object, number) in objects {
        let cell = this.cell_at(object.at);
        this.objects[cell] = number;
        this.pictures[cell] = pictures[object.picture];
        this.blips[cell] = blip_of(object, this.marks[cell]);
    }
}

fn erase_object(cell) {
    this.objects[cell] = NOTHING;
    this.pictures[cell] = NOTHING;
    this.blips[cell] = NOTHING;
    this.stale |= VIEW | MAP;
}

fn obey_explore(button) {
    this.pause = MOVE_TICKS;
    if this.notice != "" {
        this.notify("");
    }
    switch button {
        "up" => this.walk(STRIDES[this.facing]),
        "down" => this.walk(-STRIDES[this.facing]),
        "left" => this.face(this.facing + 3),
        "right" => this.face(this.facing + 1),
        "fire" => if this.blocks[this.cell_ahead()] != FLOOR { this.walk(STRIDES[this.facing]); },
        "second" => this.set_mode("inventory"),
    }
}

fn face(facing) {
    this.facing = facing % 4;
    this.stand_on(this.cell);
}

fn walk(stride) {
    let cell = this.cell + stride;
    let object = if this.objects[cell] == NOTHING { #{} } else { this.level_file().objects[this.objects[cell]] };

    if this.blocks[cell] == FLOOR && "solid" !in object && "enemy" !in object {
        play_sound("step");
        this.step_to(cell);
    } else if cell != this.cell_ahead() {
        play_sound("bump"); // nothing is worked with one's back
    } else if "enemy" in object {
        this.start_fight(object.enemy, cell);
    } else {
        play_sound("bump");
        this.run_triggers(cell);
    }
}

fn step_to(cell) {
    this.steps += 1;
    this.stand_on(cell);
    if this.objects[cell] != NOTHING {
        this.pick_up(this.level_file().objects[this.objects[cell]]);
    }
    this.run_triggers(cell);
    if this.mode != "won" && is_ambush() {
        this.start_random_fight();
    }
}

fn is_ambush() {
    chance(FIGHT_PERCENT)
}

fn chance(percent) {
    random(100) < percent
}

fn stand_on(cell) {
    this.cell = cell;
    this.stale |= VIEW | MAP;

    // The map learns what is around the hero, and down the way ahead.
    for reach in 0..SIGHT {
        if this.blocks[cell] != FLOOR {
            break;
        }
        for middle in [cell - SIDE, cell, cell + SIDE] {
            this.seen[middle - 1] = 1;
            this.seen[middle] = 1;
            this.seen[middle + 1] = 1;
        }
        cell += STRIDES[this.facing];
    }
}

// Supplies need no trigger: there are too many of them.
fn pick_up(object) {
    if "ammo" in object {
        let kind = AMMO.index_of(object.ammo);
        this.add_ammo(kind, object.count);
        this.notify(`${object.ammo} +${object.count}`);
    } else if "first_aid" in object {
        this.first_aid += object.first_aid;
        this.notify("You find a first aid kit.");
    } else {
        return;
    }
    add_score(OBJECT_POINTS);
    play_sound("supplies");
    this.erase_object(this.cell);
}
