// The hero's four attributes and belongings. data/gear.ron has the numbers.

const WEAPONS = data("gear.ron").weapons;
const WEAPON_COUNT = WEAPONS.len();
const AMMO = data("gear.ron").ammo;
const KEYS = data("gear.ron").keys;
const ROOKIE = data("gear.ron").rookie;
const PROMOTION = data("gear.ron").promotion;
const RANKS = table(data("gear.ron").ranks);

const MOST_AMMO = 99;
const FIRST_AID_HEALTH = 30;
const ESCAPE_POINTS = 3000;
const SPARE_KIT_POINTS = 200;
const PAR_STEPS = 1000;
const SPARE_STEP_POINTS = 5;

fn make_hero() {
    this.health = ROOKIE.health;
    this.full_health = ROOKIE.health;
    this.strength = ROOKIE.strength;
    this.aim = ROOKIE.aim;
    this.agility = ROOKIE.agility;
    this.first_aid = ROOKIE.first_aid;
    this.rank = 1;
    this.experience = 0;
    this.keys = 0;    // a bit for each
    this.weapons = 1; // likewise: the first is always carried
    this.weapon = 0;
    this.ammo = table(AMMO.len(), 0);
    this.beaten = ""; // the names of the enemies whose weakness is known
}

fn has_bit(bits, number) {
    (bits >> number & 1) == 1
}

fn key_number(name) {
    KEYS.map(|key| key.name).index_of(name)
}

fn weapon_number(name) {
    WEAPONS.map(|weapon| weapon.name).index_of(name)
}

// The kind of ammunition that a weapon takes, or NOTHING.
fn ammo_of(weapon) {
    AMMO.index_of(weapon.ammo)
}

fn has_keys(names) {
    for name in names {
        if !has_bit(this.keys, key_number(name)) {
            return false;
        }
    }
    true
}

fn add_key(name) {
    this.keys |= 1 << key_number(name);
    add_score(KEY_POINTS);
    play_sound("prize");
    this.notify(`Taken: ${name}`);
}

fn add_weapon(name, count) {
    this.weapon = weapon_number(name);
    this.weapons |= 1 << this.weapon;
    this.add_ammo(ammo_of(WEAPONS[this.weapon]), count);
    add_score(WEAPON_POINTS);
    play_sound("prize");
    this.notify(`Taken: ${name}`);
}

fn add_ammo(kind, count) {
    if kind != NOTHING {
        this.ammo[kind] = min(this.ammo[kind] + count, MOST_AMMO);
    }
}

// Moves `way` (1 or -1) to the next weapon that is carried.
fn change_weapon(way) {
    do {
        this.weapon = (this.weapon + way + WEAPON_COUNT) % WEAPON_COUNT;
    } until has_bit(this.weapons, this.weapon);
    play_sound("click");
    this.stale |= GEAR | ZONE;
}

// Returns the health gained. A kit is not wasted on the unhurt.
fn use_first_aid() {
    let gain = min(FIRST_AID_HEALTH, this.full_health - this.health);
    if this.first_aid == 0 || gain == 0 {
        play_sound("locked");
        return 0;
    }
    this.first_aid -= 1;
    this.health += gain;
    play_sound("heal");
    this.stale |= GEAR | ZONE;
    gain
}

fn gain_experience(points) {
    this.experience += points;
    while this.rank < RANKS.len() && this.experience >= RANKS[this.rank] {
        this.rank += 1;
        this.full_health += PROMOTION.health;
        this.health = min(this.health + PROMOTION.healing, this.full_health);
        this.strength += PROMOTION.strength;
        this.aim += PROMOTION.aim;
        this.agility += PROMOTION.agility;
        play_sound("prize");
        this.say(`You reach rank ${this.rank}! Your health, strength, aim and agility all rise.`);
    }
}

fn escape_bonus() {
    ESCAPE_POINTS + this.first_aid * SPARE_KIT_POINTS + max(PAR_STEPS - this.steps, 0) * SPARE_STEP_POINTS
}

fn obey_inventory(button) {
    switch button {
        "up" | "left" => this.change_weapon(-1),
        "down" | "right" => this.change_weapon(1),
        "fire" => this.use_first_aid(),
        "second" => this.set_mode("explore"),
    }
}
