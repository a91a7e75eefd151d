// Drawing the maze, the swimmers and the panel.

// Glyphs of font.png. Add a set of open sides, or of open corners, to the coral's two.
const PELLET_GLYPH = 1;
const POWER_GLYPH = 2;
const SMALL_POWER_GLYPH = 3;
const CURRENT_GLYPH = 4;
const DOOR_GLYPH = 5;
const WEED_GLYPH = 6;
const SAND_GLYPH = 8;
const GAUGE_GLYPH = 16;
const CORAL_EDGES = 128;
const CORAL_CORNERS = 144;

// Sheets of square frames. The fish has a row for each heading, and then the same puffed up. A hunter's row has
// three looks, each with two strokes facing right and two facing left.
const FRAME = 16;
const FISH_SHEET = image("fish.png");
const FISH_STROKES = 4;
const PUFFED_ROWS = 4;
const HUNTER_SHEET = image("hunters.png");
const FACING_LEFT = 2;
const PALE_LOOK = 4;
const BUBBLE_LOOK = 8;
const THINGS = image("things.png");
const STARFISH_FRAMES = 0;
const BONES_FRAMES = 1;
const BUBBLE_FRAMES = 2;
const PIPES = image("pipes.png");

// The pipes are in front, to hide whoever is passing from one to the other.
const PIPE_SPRITES = 0;
const FISH_SPRITE = 2;
const HUNTER_SPRITES = 3;
const STARFISH_SPRITE = 7;
const LIFE_SPRITES = 8;
const PRIZE_SPRITE = 12;
const SPRITES = 32;

const MAZE_COLUMN = 1;
// From a swimmer's place to its sprite's, which is centred on the cell.
const SPRITE_Y = (CELL - FRAME) / 2;
const SPRITE_X = MAZE_COLUMN * CELL + SPRITE_Y;
const BANNER_WIDTH = 11;
const BANNER_COLUMN = MAZE_COLUMN + (COLUMNS - BANNER_WIDTH) / 2;
const BANNER_ROW = 15;

const PANEL_COLUMN = 32;
const DIGITS = 8;
const SCORE_ROW = 1;
const POINTS_ROW = 3;
const BEST_ROW = 5;
const LEVEL_ROW = 9;
const GAUGE_ROW = 12;
const PRIZE_ROW = 16;
const LIVES_ROW = 20;

const FIN_TICKS = 7;
const STROKE_TICKS = 20;
const PULSE_TICKS = 30;
const GAUGE_TICKS = 8;
const WARNING_TICKS = 2 * SECOND;
const SHOCK_TICKS = 56;
const SINK_TICKS = 16;

fn wipe() {
    clear();
    set_background(BLUE);
    set_border(BLUE);
    for sprite in 0..SPRITES {
        hide_sprite(sprite);
    }
}

fn frame(sheet, column, row) {
    sheet.part(column * FRAME, row * FRAME, FRAME, FRAME)
}

fn stroke() {
    ticks() / STROKE_TICKS % 2
}

fn put_cell(cell, glyph, colour) {
    put(MAZE_COLUMN + cell % COLUMNS, cell / COLUMNS, glyph, colour);
}

fn paint_coral(row, colour) {
    for column in MAZE_COLUMN..MAZE_COLUMN + COLUMNS {
        let glyph = glyph_at(column, row);
        if glyph >= CORAL_EDGES {
            put(column, row, glyph, colour);
        }
    }
}

fn animate_maze() {
    if ticks() % PULSE_TICKS == 0 {
        let glyph = if ticks() / PULSE_TICKS % 2 == 0 { POWER_GLYPH } else { SMALL_POWER_GLYPH };
        for cell in this.power_cells {
            if this.food[cell] == POWER_PELLET {
                put_cell(cell, glyph, WHITE);
            }
        }
    }
    if this.points_left > 0 {
        this.points_left -= 1;
        if this.points_left == 0 {
            draw_points("");
        }
    }
}

fn draw_cast() {
    let width = PIPES.width / 2;
    let y = DEN_ROW * CELL + (CELL - PIPES.height) / 2;
    show_sprite(PIPE_SPRITES, PIPES.part(0, 0, width, PIPES.height), SPRITE_X + FRAME - width, y);
    show_sprite(PIPE_SPRITES + 1, PIPES.part(width, 0, width, PIPES.height), SPRITE_X + LAP, y);
    this.draw_fish();
    for number in 0..this.hunters.len() {
        this.hunters[number].draw_hunter(number, 0);
    }
}

fn draw_fish() {
    let row = this.fish.heading + if this.puff_left > 0 { PUFFED_ROWS } else { 0 };
    let picture = frame(FISH_SHEET, ticks() / FIN_TICKS % FISH_STROKES, row);
    show_sprite(FISH_SPRITE, picture, SPRITE_X + this.fish.x, SPRITE_Y + this.fish.y);
}

// Called on a hunter. One that is afraid is pale, and its colour blinks back as the power runs out.
fn draw_hunter(number, puff_left) {
    let column = stroke() + if this.faces_left { FACING_LEFT } else { 0 };
    if this.afraid && (puff_left > WARNING_TICKS || puff_left / STROKE_TICKS % 2 == 1) {
        column += PALE_LOOK;
    } else if this.state == "eaten" {
        column += BUBBLE_LOOK;
    }
    let picture = HUNTER_SHEET.part(column * FRAME, number * FRAME, FRAME, FRAME);
    show_sprite(HUNTER_SPRITES + number, picture, SPRITE_X + this.x, SPRITE_Y + this.y);
}

fn hide_hunters() {
    for number in 0..HUNTERS.len() {
        hide_sprite(HUNTER_SPRITES + number);
    }
}

// Everything holds still for a moment, so that the player can see what happened.
fn draw_bones() {
    if this.clock == SHOCK_TICKS {
        hide_hunters();
    }
    if this.clock >= SHOCK_TICKS {
        let y = SPRITE_Y + this.fish.y + (this.clock - SHOCK_TICKS) / SINK_TICKS;
        show_sprite(FISH_SPRITE, frame(THINGS, stroke(), BONES_FRAMES), SPRITE_X + this.fish.x, y);
    }
}

fn draw_starfish() {
    if this.starfish_left == 0 || this.starfish_left < WARNING_TICKS && stroke() == 0 {
        hide_sprite(STARFISH_SPRITE);
    } else {
        let picture = frame(THINGS, stroke(), STARFISH_FRAMES);
        show_sprite(STARFISH_SPRITE, picture, SPRITE_X + STARFISH_COLUMN * CELL, SPRITE_Y + STARFISH_ROW * CELL);
    }
}

// Writes in the lane below the den, which has no pellets to spoil.
fn banner(text, colour) {
    fill(BANNER_COLUMN, BANNER_ROW, BANNER_WIDTH, 1, ' ', colour);
    write(BANNER_COLUMN + (BANNER_WIDTH - text.len()) / 2, BANNER_ROW, text, colour);
}

fn draw_ending() {
    hide_sprite(FISH_SPRITE);
    banner("GAME OVER", WHITE);
    if score() > high_score() {
        write(PANEL_COLUMN, BEST_ROW, "NEW BEST", YELLOW);
    }
}

fn eight_digits(number) {
    let text = `00000000${number}`;
    text.sub_string(text.len() - DIGITS)
}

fn draw_scores() {
    write(PANEL_COLUMN, SCORE_ROW + 1, eight_digits(score()), WHITE);
    write(PANEL_COLUMN, BEST_ROW + 1, eight_digits(max(score(), high_score())), WHITE);
}

fn draw_points(text) {
    fill(PANEL_COLUMN, POINTS_ROW, DIGITS, 1, ' ', YELLOW);
    write(PANEL_COLUMN + DIGITS - max(text.len(), 1), POINTS_ROW, text, YELLOW);
}

fn draw_gauge() {
    let pixels = this.puff_left * DIGITS * CELL / (this.pace.puff * SECOND);
    let colour = if this.puff_left > WARNING_TICKS { YELLOW } else if this.puff_left > 0 { PINK } else { LIGHT_BLUE };
    for place in 0..DIGITS {
        put(PANEL_COLUMN + place, GAUGE_ROW + 1, GAUGE_GLYPH + min(max(pixels - place * CELL, 0), CELL), colour);
    }
}

fn draw_panel() {
    write(PANEL_COLUMN, SCORE_ROW, "SCORE", CYAN);
    write(PANEL_COLUMN, BEST_ROW, "BEST", CYAN);
    write(PANEL_COLUMN, LEVEL_ROW, "LEVEL", CYAN);
    write(PANEL_COLUMN + DIGITS - `${this.level}`.len(), LEVEL_ROW, `${this.level}`, WHITE);
    write(PANEL_COLUMN, GAUGE_ROW, "PUFF", CYAN);
    write(PANEL_COLUMN, LIVES_ROW, "LIVES", CYAN);
    let prize = `${this.pace.starfish}`;
    write(PANEL_COLUMN + DIGITS - prize.len(), PRIZE_ROW + 1, prize, WHITE);
    show_sprite(PRIZE_SPRITE, frame(THINGS, 0, STARFISH_FRAMES), PANEL_COLUMN * CELL, PRIZE_ROW * CELL + CELL / 2);
    for life in 0..=LIVES {
        if life < this.lives {
            let x = PANEL_COLUMN * CELL + life * FRAME;
            show_sprite(LIFE_SPRITES + life, frame(FISH_SHEET, 1, RIGHT), x, (LIVES_ROW + 1) * CELL);
        } else {
            hide_sprite(LIFE_SPRITES + life);
        }
    }
    draw_scores();
    draw_points("");
    this.draw_gauge();
}
