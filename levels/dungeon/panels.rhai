// The frames, the map on the left of the view, and the gear on its right.

// Glyphs of font.png below the space.
const LINE_ACROSS = 1;
const LINE_DOWN = 2;
const CORNERS = 3;     // top left, top right, bottom left, bottom right
const MAP_WALL = 7;
const MAP_FLOOR = 8;
const MAP_DOOR = 9;
const MAP_OBJECT = 10;
const MAP_EXIT = 11;
const ARROWS = 12;     // north, east, south, west
const BAR = 16;        // empty, then one to four quarters full
const BAR_STEPS = 4;
const HEART = 21;
const KIT = 22;
const KEY_GLYPHS = 24; // one for each key

const COLUMNS = 40;
const FRAME_HEIGHT = 18;
const PANEL_WIDTH = 9;
const MAP_LEFT = 1;
const MAP_TOP = 1;
const MAP_HEIGHT = 11;
const COMPASS_ROW = 13;
const SCORE_ROW = 15;
const GEAR_LEFT = 30;
const WEAPON_ROW = 6;
const HEALTH_ROW = 11;
const KIT_ROW = 14;
const KEY_ROW = 16;
const VIEW_LEFT = 12;
const VIEW_COLUMNS = 16;
const HURT_PERCENT = 50;
const DANGER_PERCENT = 25;

const WEAPON_PICTURES = image("weapons.png");
const WEAPON_WIDTH = 48;
const WEAPON_X = 252;
const WEAPON_Y = 12;

// For each mark of triggers.rhai, on a wall.
const WALL_GLYPHS = table([MAP_WALL, MAP_WALL, MAP_DOOR, MAP_EXIT]);
const WALL_COLOURS = table([BLUE, CYAN, YELLOW, LIGHT_GREEN]);

fn draw_frames() {
    clear();
    open_bitmap(VIEW_X, VIEW_Y, VIEW_WIDTH, VIEW_HEIGHT);
    draw_frame(MAP_LEFT - 1, PANEL_WIDTH, DARK_GREY);
    draw_frame(VIEW_LEFT - 1, VIEW_COLUMNS, GREY);
    draw_frame(GEAR_LEFT - 1, PANEL_WIDTH, DARK_GREY);
}

fn draw_frame(left, inside, colour) {
    let right = left + inside + 1;
    let bottom = FRAME_HEIGHT - 1;
    fill(left, 0, inside + 1, 1, LINE_ACROSS, colour);
    fill(left, bottom, inside + 1, 1, LINE_ACROSS, colour);
    fill(left, 0, 1, bottom, LINE_DOWN, colour);
    fill(right, 0, 1, bottom, LINE_DOWN, colour);
    for (corner, number) in [[left, 0], [right, 0], [left, bottom], [right, bottom]] {
        put(corner[0], corner[1], CORNERS + number, colour);
    }
}

fn centre(row, text, colour) {
    write((COLUMNS - text.len()) / 2, row, text, colour);
}

fn write_in_panel(left, row, text, colour) {
    fill(left, row, PANEL_WIDTH, 1, ' ', colour);
    write(left + (PANEL_WIDTH - text.len()) / 2, row, text, colour);
}

fn draw_bar(left, row, width, value, full, colour) {
    let steps = (value * width * BAR_STEPS + full - 1) / full;
    for place in 0..width {
        put(left + place, row, BAR + max(0, min(steps - place * BAR_STEPS, BAR_STEPS)), colour);
    }
}

// An object's colour on the map. Lamps and the like are left off it.
fn blip_of(object, mark) {
    if "enemy" in object {
        PINK
    } else if mark != PLAIN {
        CYAN
    } else if "solid" in object {
        BLUE
    } else if "ammo" in object || "first_aid" in object {
        LIGHT_GREEN
    } else {
        NOTHING
    }
}

// North is up. The window follows the hero, and stops at the edges of the level.
fn draw_map() {
    let column = this.cell % SIDE;
    let row = this.cell % AREA / SIDE;
    let left = max(0, min(column - PANEL_WIDTH / 2, SIDE - PANEL_WIDTH));
    let top = max(0, min(row - MAP_HEIGHT / 2, SIDE - MAP_HEIGHT));
    let seen = this.seen;

    fill(MAP_LEFT, MAP_TOP, PANEL_WIDTH, MAP_HEIGHT, ' ', BLACK);
    for y in 0..MAP_HEIGHT {
        let first = this.cell_at([left, top + y]);
        for cell in first..first + PANEL_WIDTH {
            if seen[cell] == 0 {
                continue;
            }
            let x = MAP_LEFT + cell - first;
            if this.blocks[cell] != FLOOR {
                let mark = this.marks[cell];
                put(x, MAP_TOP + y, WALL_GLYPHS[mark], WALL_COLOURS[mark]);
            } else if this.blips[cell] != NOTHING {
                put(x, MAP_TOP + y, MAP_OBJECT, this.blips[cell]);
            } else {
                put(x, MAP_TOP + y, MAP_FLOOR, GREY);
            }
        }
    }
    put(MAP_LEFT + column - left, MAP_TOP + row - top, ARROWS + this.facing, WHITE);
    write_in_panel(MAP_LEFT, COMPASS_ROW, FACINGS[this.facing].to_upper(), LIGHT_BLUE);
}

fn health_colour() {
    let percent = this.health * 100 / this.full_health;
    if percent <= DANGER_PERCENT { PINK } else if percent <= HURT_PERCENT { YELLOW } else { GREEN }
}

fn draw_gear() {
    let weapon = WEAPONS[this.weapon];
    let kind = ammo_of(weapon);
    let picture = WEAPON_PICTURES.part(this.weapon * WEAPON_WIDTH, 0, WEAPON_WIDTH, WEAPON_PICTURES.height);
    show_sprite(WEAPON_SPRITE, picture, WEAPON_X, WEAPON_Y);
    write_in_panel(GEAR_LEFT, WEAPON_ROW, weapon.name, WHITE);
    write_in_panel(GEAR_LEFT, WEAPON_ROW + 1, weapon.ammo, GREY);
    if kind == NOTHING {
        write_in_panel(GEAR_LEFT, WEAPON_ROW + 2, "", GREY);
    } else {
        write_in_panel(GEAR_LEFT, WEAPON_ROW + 2, `${this.ammo[kind]}`, if this.ammo[kind] > 0 { CYAN } else { PINK });
    }

    write_in_panel(GEAR_LEFT, HEALTH_ROW, `  ${this.health}/${this.full_health}`, LIGHT_GREY);
    put(GEAR_LEFT, HEALTH_ROW, HEART, PINK);
    draw_bar(GEAR_LEFT, HEALTH_ROW + 1, PANEL_WIDTH, this.health, this.full_health, this.health_colour());
    write_in_panel(GEAR_LEFT, KIT_ROW, `  Kits ${this.first_aid}`, LIGHT_GREY);
    put(GEAR_LEFT, KIT_ROW, KIT, WHITE);
    for (key, number) in KEYS {
        let carried = has_bit(this.keys, number);
        put(GEAR_LEFT + number, KEY_ROW, if carried { KEY_GLYPHS + number } else { MAP_FLOOR }, key.colour);
    }

    write_in_panel(MAP_LEFT, SCORE_ROW, "Score", GREY);
    write_in_panel(MAP_LEFT, SCORE_ROW + 1, `${score()}`, YELLOW);
    fill(VIEW_LEFT, 0, VIEW_COLUMNS, 1, LINE_ACROSS, GREY);
    centre(0, ` ${this.level_name} `, WHITE);
}
