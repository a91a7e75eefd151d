// The text zone, which shows one of four pages.

const ZONE_TOP = 18;
const ZONE_HEIGHT = 7;
const HELP_ROW = 24;
const MARGIN = 1;
const HALF = 21;       // the column of the status's second half
const LOG_LEFT = 13;   // ... of a fight's story
const LIST_WIDTH = 14; // of each column of the inventory
const LIST_ROWS = 4;
const ENEMY_BAR_LEFT = 14;
const ENEMY_BAR_WIDTH = 10;
const WARNING = image("warning.png");

fn draw_zone() {
    fill(0, ZONE_TOP, COLUMNS, ZONE_HEIGHT, ' ', BLACK);
    hide_sprite(WARNING_SPRITE);
    switch this.mode {
        "explore" => this.draw_status(),
        "inventory" => this.draw_inventory(),
        "fight" => this.draw_fight(),
        "message" => this.draw_message(),
    }
}

fn write_pair(column, row, label, value) {
    write(column, row, label, LIGHT_BLUE);
    write(column + label.len(), row, `${value}`, WHITE);
}

fn draw_status() {
    write_pair(MARGIN, ZONE_TOP, "Health   ", `${this.health}/${this.full_health}`);
    write_pair(MARGIN, ZONE_TOP + 1, "Strength ", this.strength);
    write_pair(HALF, ZONE_TOP, "Aim      ", `${this.aim}%`);
    write_pair(HALF, ZONE_TOP + 1, "Agility  ", `${this.agility}%`);
    write_pair(MARGIN, ZONE_TOP + 2, "Rank     ", this.rank);
    if this.rank < RANKS.len() {
        let floor = RANKS[this.rank - 1];
        let needed = RANKS[this.rank] - floor;
        write(HALF, ZONE_TOP + 2, "Next", LIGHT_BLUE);
        draw_bar(GEAR_LEFT, ZONE_TOP + 2, PANEL_WIDTH, this.experience - floor, needed, PURPLE);
    }
    centre(ZONE_TOP + 4, this.notice, YELLOW);
    centre(HELP_ROW, "Fire: use    Second: inventory", GREY);
}

fn draw_inventory() {
    for (weapon, number) in WEAPONS {
        let left = MARGIN + number / LIST_ROWS * LIST_WIDTH;
        let row = ZONE_TOP + number % LIST_ROWS;
        if !has_bit(this.weapons, number) {
            write(left, row, "-", DARK_GREY);
            continue;
        }
        write(left, row, weapon.name, if number == this.weapon { YELLOW } else { LIGHT_GREY });
        if number == this.weapon {
            put(left - 1, row, ARROWS + 1, YELLOW);
        }
        if ammo_of(weapon) != NOTHING {
            write(left + PANEL_WIDTH + 1, row, `${this.ammo[ammo_of(weapon)]}`, CYAN);
        }
    }

    // There is room for the newest keys only; the older ones have done their work.
    let row = ZONE_TOP;
    for number in range(KEYS.len() - 1, -1, -1) {
        if has_bit(this.keys, number) && row < HELP_ROW - 1 {
            let key = KEYS[number];
            put(2 * LIST_WIDTH, row, KEY_GLYPHS + number, key.colour);
            write(2 * LIST_WIDTH + 2, row, key.name, LIGHT_GREY);
            row += 1;
        }
    }
    let weapon = WEAPONS[this.weapon];
    write_pair(MARGIN, HELP_ROW - 1, "Damage ", weapon.damage + if weapon.ammo == "" { this.strength } else { 0 });
    write_pair(MARGIN + LIST_WIDTH, HELP_ROW - 1, "Aim ", `${min(this.aim + weapon.aim, 100)}%`);
    centre(HELP_ROW, `Fire: first aid (+${FIRST_AID_HEALTH})   Second: back`, GREY);
}

fn draw_fight() {
    let fight = this.fight;
    write(MARGIN, ZONE_TOP, fight.name, WHITE);
    draw_bar(ENEMY_BAR_LEFT, ZONE_TOP, ENEMY_BAR_WIDTH, fight.health, fight.full_health, PINK);
    write(ENEMY_BAR_LEFT + ENEMY_BAR_WIDTH + 1, ZONE_TOP, `${fight.health}`, PINK);
    write_pair(GEAR_LEFT, ZONE_TOP, "Armour ", fight.armour);

    let weakness = fight.weak_to.reduce(|list, name| if list == () { name } else { `${list}, ${name}` });
    write_pair(MARGIN, ZONE_TOP + 1, "Weak to ", if this.knows_weakness(fight.name) { weakness } else { "?" });

    let top = ZONE_TOP + 3;
    for (action, number) in ACTIONS {
        let chosen = number == fight.action && fight.next == "hero";
        write(MARGIN + 1, top + number, action, if chosen { YELLOW } else { GREY });
        if chosen {
            put(MARGIN, top + number, ARROWS + 1, YELLOW);
        }
    }
    write(LOG_LEFT, top, fight.hero_line, LIGHT_GREEN);
    write(LOG_LEFT, top + 1, fight.enemy_line, if fight.open { CYAN } else { PINK });
    if fight.wound_up && fight.health > 0 {
        write(LOG_LEFT, top + 2, "Brace, or finish it now.", YELLOW);
        show_sprite(WARNING_SPRITE, WARNING, VIEW_X + VIEW_WIDTH - WARNING.width / 2, VIEW_Y + 2);
    }
    write(LOG_LEFT, HELP_ROW, "Left, right: weapon", GREY);
}

fn draw_message() {
    write_wrapped(ZONE_TOP, this.messages[0], WHITE);
    centre(HELP_ROW, "Fire: go on", GREY);
}

fn write_wrapped(row, text, colour) {
    let column = MARGIN;
    for piece in text.split() {
        if column + piece.len() > COLUMNS - MARGIN {
            column = MARGIN;
            row += 1;
        }
        write(column, row, piece, colour);
        column += piece.len() + 1;
    }
}
