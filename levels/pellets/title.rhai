// The title screen.

const SCREEN_COLUMNS = 40;
const LOGO = image("logo.png");
const LETTERS = 7;
const LETTER_WIDTH = 32;
const LOGO_X = (SCREEN_COLUMNS * CELL - LETTERS * LETTER_WIDTH) / 2;
const WAVE = table([0, 0, 1, 1, 2, 3, 4, 4, 5, 5, 4, 4, 3, 2, 1, 1]);
const WAVE_TICKS = 10;

const LETTER_SPRITES = 8;
const BUBBLE_SPRITES = 16;
const BUBBLE_X = table([0, 12, 6, 292, 302, 297]);
const BUBBLE_RISE = 176;
const BUBBLE_SPACING = 67;
const TITLE_FRAME_TICKS = 4;

const CREDIT_ROW = 6;
const RULES_ROW = 8;
const CAST_ROW = 13;
const CAST_COLUMN = 4;
const NAME_COLUMN = CAST_COLUMN + 3;
const HABIT_COLUMN = NAME_COLUMN + 7;
const PROMPT_ROW = 22;
const SAND_ROW = 24;
// The height of the weed in each column, counting in from both sides.
const WEED = table([6, 9, 4, 2, 0, 1, 2]);

fn centre(row, text, colour) {
    write((SCREEN_COLUMNS - text.len()) / 2, row, text, colour);
}

fn draw_title() {
    wipe();
    centre(CREDIT_ROW, "After Jason Knight's Paku Paku", CYAN);
    write(NAME_COLUMN, RULES_ROW, "Steer to eat every pellet.", WHITE);
    write(NAME_COLUMN, RULES_ROW + 2, "Big ones let you eat hunters!", YELLOW);
    for (kind, number) in HUNTERS {
        write(NAME_COLUMN, CAST_ROW + 2 * number, kind.name, kind.colour);
        write(HABIT_COLUMN, CAST_ROW + 2 * number, kind.habit, WHITE);
    }
    fill(0, SAND_ROW, SCREEN_COLUMNS, 1, SAND_GLYPH, YELLOW);
    centre(SAND_ROW, ` BEST ${eight_digits(high_score())} `, CYAN);
}

fn animate_title() {
    if ticks() % TITLE_FRAME_TICKS != 0 {
        return;
    }
    for letter in 0..LETTERS {
        let x = letter * LETTER_WIDTH;
        let y = WAVE[(ticks() / WAVE_TICKS + 2 * letter) % WAVE.len()];
        show_sprite(LETTER_SPRITES + letter, LOGO.part(x, 0, LETTER_WIDTH, LOGO.height), LOGO_X + x, y);
    }
    for bubble in 0..BUBBLE_X.len() {
        let risen = (ticks() / TITLE_FRAME_TICKS + bubble * BUBBLE_SPACING) % BUBBLE_RISE;
        let x = BUBBLE_X[bubble] + WAVE[risen / 2 % WAVE.len()];
        show_sprite(BUBBLE_SPRITES + bubble, frame(THINGS, bubble % 2, BUBBLE_FRAMES), x, BUBBLE_RISE - risen);
    }
    if ticks() % STROKE_TICKS == 0 {
        draw_portraits();
        draw_weed();
        centre(PROMPT_ROW, "PRESS FIRE TO DIVE", if ticks() / (SECOND / 2) % 2 == 0 { WHITE } else { YELLOW });
    }
}

fn draw_portraits() {
    let x = CAST_COLUMN * CELL;
    show_sprite(0, frame(FISH_SHEET, 2 * stroke(), RIGHT), x, RULES_ROW * CELL + SPRITE_Y);
    show_sprite(1, frame(FISH_SHEET, stroke(), PUFFED_ROWS + RIGHT), x, (RULES_ROW + 2) * CELL + SPRITE_Y);
    for number in 0..HUNTERS.len() {
        let y = (CAST_ROW + 2 * number) * CELL + SPRITE_Y;
        show_sprite(HUNTER_SPRITES + number, frame(HUNTER_SHEET, stroke(), number), x, y);
    }
}

fn draw_weed() {
    for column in 0..WEED.len() {
        if WEED[column] > 0 {
            let glyph = WEED_GLYPH + (ticks() / (2 * STROKE_TICKS) + column) % 2;
            let colour = if column % 2 == 0 { GREEN } else { LIGHT_GREEN };
            fill(column, SAND_ROW - WEED[column], 1, WEED[column], glyph, colour);
            fill(SCREEN_COLUMNS - 1 - column, SAND_ROW - WEED[column], 1, WEED[column], glyph, colour);
        }
    }
}
