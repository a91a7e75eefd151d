// The title screen. Even its big letters are spelt from the words.

const SKYLINE = data("title.txt");
const SKYLINE_ROW = 5;
const LETTER_SHEET = image("letters.png"); // A to Z, in two rows
const LETTER_WIDTH = 24;
const LETTER_HEIGHT = 26;
const LETTERS_ACROSS = 13; // in the sheet, and also on the screen
const LETTERS_TOP = 3;
const LETTER_SPRITES = 6;
const HELP_ROW = 14;
const CONTROLS_ROW = 17;
const KEY_COLUMN = 1;
const HELP_COLUMN = 13;
const START_ROW = 22;
const PARADE = CARS.extract(0, 4);
const PARADE_GAP = 75;
const PARADE_Y = (SKYLINE_ROW + 6) * CELL + CELL / 2 - HALF; // a sprite on the centre line
const PARADE_LENGTH = COLUMNS * CELL + FRAME;

fn draw_title() {
    set_border(BORDER);
    spell(word("PACKAGE"), 0, YELLOW);
    spell(word("DELIVERY"), 1, WHITE);
    centre(HELP_ROW, text("GOAL"), YELLOW);
    centre(HELP_ROW + 1, text("WARNING", REPAIR_BILL), PINK);
    for (control, line) in ["AHEAD", "BACK", "SIDEWAYS", "FIRE"] {
        write(KEY_COLUMN, CONTROLS_ROW + line, text(control), CYAN);
        write(HELP_COLUMN, CONTROLS_ROW + line, text(control + "_HELP"), LIGHT_GREY);
    }
    centre(MESSAGE_ROW, text("CREDIT"), GREY);
}

// Anything but a letter leaves a gap.
fn spell(name, line, colour) {
    let letters = name.to_upper().sub_string(0, LETTERS_ACROSS);
    let left = (COLUMNS * CELL - letters.len() * LETTER_WIDTH) / 2;
    for (letter, place) in letters {
        if letter >= 'A' && letter <= 'Z' {
            let number = letter.to_int() - 'A'.to_int();
            let x = number % LETTERS_ACROSS * LETTER_WIDTH;
            let y = number / LETTERS_ACROSS * LETTER_HEIGHT;
            let picture = LETTER_SHEET.part(x, y, LETTER_WIDTH, LETTER_HEIGHT);
            let sprite = LETTER_SPRITES + line * LETTERS_ACROSS + place;
            show_sprite(sprite, picture, left + place * LETTER_WIDTH, LETTERS_TOP + line * LETTER_HEIGHT, colour);
        }
    }
}

fn animate_title(age) {
    if age <= SKYLINE.len() {
        draw_tiles(SKYLINE[age - 1], SKYLINE_ROW + age - 1);
    }
    if age % (SECOND / 2) == 1 {
        let colour = if age % SECOND == 1 { WHITE } else { LIGHT_BLUE };
        centre(START_ROW, `${text("START")}    ${text("BEST", high_score())}`, colour);
    }
    let offset = LANE / PIXEL;
    let van_x = age * TOP_SPEED / PIXEL % PARADE_LENGTH - FRAME;
    show_sprite(0, car_picture(LOADED_VAN, RIGHT * 2), van_x, PARADE_Y + offset);
    for (car, number) in PARADE {
        let x = PARADE_LENGTH - (age + (number + 1) * PARADE_GAP) % PARADE_LENGTH - FRAME;
        show_sprite(1 + number, car_picture(car.model, LEFT * 2), x, PARADE_Y - offset, car.colour);
    }
}
