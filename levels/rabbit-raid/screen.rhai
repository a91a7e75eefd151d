// All the drawing. What is drawn stays until something is drawn over it.

const TITLE = image("title.png");
const LOGO_HEIGHT = 32;

// sprites.png has a row of frames for each sprite. The lowest number is in front.
const SHEET = image("sprites.png");
const RABBIT = 0;
const WEASEL = 1;
const MOWER = 2;
const FRAME_SIZE = 16;
const RUNNING_FRAMES = 2;
const BEATEN_FRAME = 2;

const CELL = 8;
const SCREEN_WIDTH = 40;
const PANEL = 33;
const MESSAGE_ROW = 23;

fn draw_title() {
    set_background(LIGHT_GREEN);
    set_border(GREEN);
    draw_banner(TITLE.height);

    plant(2, 12, BERRY);
    write(4, 12, `Berries: ${BERRY_POINTS} each step`, BLACK);
    plant(2, 14, CARROT);
    write(4, 14, `Carrots: ${CARROT_POINTS}`, BLACK);
    plant(2, 16, HEDGE);
    write(4, 16, "Hedges stop only you", BLACK);
    plant(30, 12, TRAP);
    draw_sprite(MOWER, #{ column: 30, row: 14 }, 0);
    draw_sprite(WEASEL, #{ column: 30, row: 16 }, 0);
    for row in [12, 14, 16] { write(32, row, "Deadly", RED); }

    write(2, 19, "Weasel:  fast                   slow", BLACK);
    write(2, 21, "Left and right choose.  Fire starts.", BLUE);
    write(1, 24, "After the game for Timex/Sinclair 2068", DARK_GREY);
}

fn draw_choice(choice) {
    for number in FASTEST..=SLOWEST {
        write(13 + 2 * number, 19, ` ${number} `, GREEN);
    }
    write(13 + 2 * choice, 19, `[${choice}]`, RED);
}

fn draw_panel() {
    draw_banner(LOGO_HEIGHT);
    clear();
    write(PANEL, 5, "SCORE", BLUE);
    write(PANEL, 9, "HIGH", BLUE);
    write(PANEL, 13, "WEASEL", BLUE);
    plant(PANEL, 18, BERRY);
    write(PANEL + 2, 18, `${BERRY_POINTS}`, BLACK);
    plant(PANEL, 20, CARROT);
    write(PANEL + 2, 20, `${CARROT_POINTS}`, BLACK);
}

// The bitmap clips the picture, so a short one shows only the logo.
fn draw_banner(height) {
    open_bitmap(0, 0, TITLE.width, height);
    draw_image(TITLE, 0, 0, TITLE.width, TITLE.height);
}

fn draw_step() {
    draw_runner(RABBIT, this.rabbit);
    draw_runner(WEASEL, this.weasel);
    draw_runner(MOWER, this.mower);
    write(PANEL, 6, `${score()}`, BLACK);
    write(PANEL, 10, `${max(score(), this.to_beat)}`, BLACK);
    write(PANEL, 14, `${this.slowness / UNIT}.${this.slowness % UNIT * 10 / UNIT}`, BLACK);
}

fn draw_ending(message, is_new_high) {
    draw_sprite(RABBIT, this.rabbit, BEATEN_FRAME);
    draw_message(if is_new_high { `${message} New high score!` } else { message });
}

fn draw_message(text) {
    fill(0, MESSAGE_ROW, SCREEN_WIDTH, 1, ' ', RED);
    write((SCREEN_WIDTH - text.len()) / 2, MESSAGE_ROW, text, RED);
}

// The frame goes by the cell, so legs move only when their owner does.
fn draw_runner(sprite, cell) {
    draw_sprite(sprite, cell, (cell.column + cell.row) % RUNNING_FRAMES);
}

// A frame is larger than a cell, and is centred on it.
fn draw_sprite(sprite, cell, frame) {
    let picture = SHEET.part(frame * FRAME_SIZE, sprite * FRAME_SIZE, FRAME_SIZE, FRAME_SIZE);
    let overhang = (FRAME_SIZE - CELL) / 2;
    show_sprite(sprite, picture, cell.column * CELL - overhang, cell.row * CELL - overhang);
}
