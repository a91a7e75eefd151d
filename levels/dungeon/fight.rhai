// Fights, in turns. An enemy may spend its turn winding up a heavy blow, and that is the time to brace.

const ACTIONS = ["Attack", "Brace", "First aid", "Run"];
const DAMAGE_SPREAD = 3;
const WEAKNESS_FACTOR = 2;
const OPENING_FACTOR = 2; // for the attack after a heavy blow is blocked
const HEAVY_FACTOR = 3;
const BRACED_DIVISOR = 2;
const RUN_PERCENT = 50; // plus agility
const POINTS_PER_EXPERIENCE = 10;
const AMBUSH_TICKS = 14;
const TURN_TICKS = 12;

fn start_random_fight() {
    let roamers = this.level_file().enemies.filter(|enemy| "boss" !in enemy);
    if !roamers.is_empty() {
        this.start_fight(roamers[random(roamers.len())].name, NOTHING);
    }
}

// `post` is the cell of an enemy that stands guard as an object, or NOTHING.
fn start_fight(name, post) {
    for enemy in this.level_file().enemies {
        if enemy.name == name {
            this.fight = enemy + #{
                full_health: enemy.health, post: post, next: "hero", action: 0,
                wound_up: false, open: false, braced: false, hero_line: enemy.text, enemy_line: "",
            };
        }
    }
    this.set_mode("fight");
    this.stale |= VIEW;
    this.pause = AMBUSH_TICKS + this.wipe;
    play_music("fight");
}

fn obey_fight(button) {
    switch this.fight.next {
        "enemy" => this.enemy_turn(),
        "victory" => this.win_fight(),
        "escape" => this.end_fight("You get away."),
        "defeat" => this.finish("lost"),
        "hero" => switch button {
            "up" => this.move_cursor(-1),
            "down" => this.move_cursor(1),
            "left" => this.change_weapon(-1),
            "right" | "second" => this.change_weapon(1),
            "fire" => this.hero_turn(ACTIONS[this.fight.action]),
        },
    }
}

fn move_cursor(way) {
    this.fight.action = (this.fight.action + way + ACTIONS.len()) % ACTIONS.len();
    play_sound("click");
    this.stale |= ZONE;
}

// An action that cannot be taken does not use up the turn.
fn hero_turn(action) {
    this.fight.enemy_line = "";
    this.stale |= ZONE | GEAR;
    switch action {
        "Attack" => this.attack(),
        "Brace" => this.brace(),
        "First aid" => this.patch_up(),
        "Run" => this.run_away(),
    }
}

fn end_turn(line, next) {
    this.fight.hero_line = line;
    this.fight.next = next;
    this.fight.action = 0;
    this.fight.open = false;
    this.pause = TURN_TICKS;
}

fn refuse(line) {
    play_sound("locked");
    this.fight.hero_line = line;
}

fn attack() {
    let weapon = WEAPONS[this.weapon];
    let kind = ammo_of(weapon);
    if kind != NOTHING {
        if this.ammo[kind] == 0 {
            return this.refuse(`No ${weapon.ammo.to_lower()} left!`);
        }
        this.ammo[kind] -= 1;
    }
    if !this.fight.open && !chance(this.aim + weapon.aim) {
        play_sound("miss");
        return this.end_turn("You miss.", "enemy");
    }

    let damage = this.damage_of(weapon, random(DAMAGE_SPREAD));
    let line = `You hit for ${damage}.`;
    if weapon.name in this.fight.weak_to {
        line = `A weak spot! ${damage} damage.`;
    } else if this.fight.armour >= damage {
        line = `Armour! Only ${damage} damage.`;
    }
    this.fight.health = max(this.fight.health - damage, 0);
    play_sound(weapon.sound);
    this.show_hit(weapon.colour);
    this.end_turn(line, if this.fight.health == 0 { "victory" } else { "enemy" });
}

// A weakness also gets past the armour.
fn damage_of(weapon, luck) {
    let damage = weapon.damage + luck;
    if ammo_of(weapon) == NOTHING {
        damage += this.strength;
    }
    if this.fight.open {
        damage *= OPENING_FACTOR;
    }
    if weapon.name in this.fight.weak_to { damage * WEAKNESS_FACTOR } else { max(damage - this.fight.armour, 1) }
}

fn brace() {
    this.fight.braced = true;
    play_sound("click");
    this.end_turn("You brace yourself.", "enemy");
}

fn patch_up() {
    let gain = this.use_first_aid();
    if gain > 0 {
        this.end_turn(`You regain ${gain} health.`, "enemy");
    } else {
        this.refuse(if this.first_aid == 0 { "You have no kits." } else { "You are not hurt." });
    }
}

fn run_away() {
    play_sound("miss");
    if chance(RUN_PERCENT + this.agility) {
        this.end_turn("You run for it...", "escape");
    } else {
        this.end_turn("It cuts you off!", "enemy");
    }
}

fn enemy_turn() {
    let heavy = this.fight.wound_up;
    let braced = this.fight.braced;
    this.fight.wound_up = false;
    this.fight.braced = false;
    this.fight.next = "hero";
    this.stale |= ZONE | GEAR;

    if heavy && braced {
        this.fight.open = true;
        this.fight.enemy_line = "Blocked! It is wide open.";
        play_sound("clang");
    } else if !heavy && chance(this.fight.temper) {
        this.fight.wound_up = true;
        this.fight.enemy_line = "It winds up a heavy blow!";
        this.pause = TURN_TICKS; // so that a hasty second tap is not an attack
        play_sound("warning");
    } else if !heavy && chance(this.agility) {
        this.fight.enemy_line = "You dodge.";
        play_sound("miss");
    } else {
        let damage = this.fight.damage + random(DAMAGE_SPREAD);
        this.take_blow(if heavy { damage * HEAVY_FACTOR } else if braced { damage / BRACED_DIVISOR } else { damage });
    }
}

fn take_blow(damage) {
    this.health = max(this.health - damage, 0);
    this.fight.enemy_line = `It ${this.fight.verb} you for ${damage}.`;
    play_sound("hurt");
    this.show_hurt();
    if this.health == 0 {
        this.fight.next = "defeat";
        this.pause = ENDING_TICKS;
    }
}

fn knows_weakness(name) {
    `[${name}]` in this.beaten
}

fn win_fight() {
    let enemy = this.fight;
    let points = enemy.experience * POINTS_PER_EXPERIENCE;
    if !this.knows_weakness(enemy.name) {
        this.beaten += `[${enemy.name}]`;
    }
    if enemy.post != NOTHING {
        this.erase_object(enemy.post);
    }
    add_score(points);
    play_sound("victory");
    this.end_fight(`${enemy.name} beaten: ${points} points.`);
    this.gain_experience(enemy.experience);
}

// A message from the step that led to the fight has waited for it.
fn end_fight(notice) {
    this.fight = ();
    this.set_mode(if this.messages.is_empty() { "explore" } else { "message" });
    this.notify(notice);
    this.stale |= VIEW;
    this.pause = READ_TICKS;
    play_music(this.music);
}
