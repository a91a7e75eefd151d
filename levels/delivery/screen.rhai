// What is drawn while driving: the town, the two lines of text, the van and its goal.

const TILES = data("tiles.ron");
const CAR_SHEET = image("cars.png"); // a row for each model, and a column for each facing
const ITEM_SHEET = image("items.png");
const RING_SHEET = image("rings.png");
const FIGURE_SHEET = image("figures.png");
const FIGURES = "0123456789+-";
const FIGURE_WIDTH = 8;
const FRAME = 16; // pixels, for cars and items
const HALF = FRAME / 2;
const EMPTY_VAN = 0;
const LOADED_VAN = 1;
const BOX = 0;
const ARROW = 1;
const BANG = 2;
const BANG_FRAMES = 3;
const RING_FRAMES = 3;
const BOB = table([0, 1, 2, 3, 3, 2, 1, 0]);
const HEART = 127;

// Sprites, from the front to the back.
const POPUP_SPRITES = 0;
const POPUP_LENGTH = 4;
const BANG_SPRITE = 4;
const VAN_SPRITE = 5;
const CAR_SPRITES = 6;
const GOAL_SPRITE = 30; // behind the cars, so that it never hides one
const RING_SPRITE = 31;
const SPRITES = 32;

const STATUS_ROW = 0;
const MESSAGE_ROW = 24;
const CASH_COLUMN = 0;
const TIP_COLUMN = 8;
const CLOCK_COLUMN = 17;
const SHIFT_COLUMN = 26;
const HEARTS_COLUMN = 36;
const ENDING_ROW = 8;
const ENDING_HEIGHT = 9;
const BORDER = DARK_GREY;

const FRAME_TICKS = 6;
const SPIN_STEP_TICKS = 3; // to an eighth of a turn
const NEWS_TICKS = 75;
const POPUP_TICKS = 48;
const POPUP_RISE = 28; // pixels above the van, where it ends

fn draw_tiles(marks, row) {
    let tiles = TILES;
    for (mark, column) in marks {
        let tile = tiles.get(`${mark}`);
        if tile != () {
            put(column, row, tile.glyph, tile.colour);
        }
    }
}

fn car_picture(model, facing) {
    CAR_SHEET.part(facing * FRAME, model * FRAME, FRAME, FRAME)
}

fn item_picture(item) {
    ITEM_SHEET.part(item * FRAME, 0, FRAME, FRAME)
}

fn hide_sprites() {
    for number in 0..SPRITES {
        hide_sprite(number);
    }
}

fn draw_status() {
    fill(0, STATUS_ROW, COLUMNS, 1, ' ', BLACK);
    write(CASH_COLUMN, STATUS_ROW, word("MONEY") + score(), LIGHT_GREEN);
    this.draw_tip();
    this.draw_clock();
    write(SHIFT_COLUMN, STATUS_ROW, `${word("SHIFT")} ${this.shift_number()}`, CYAN);
    for heart in 0..HEARTS {
        put(HEARTS_COLUMN + heart, STATUS_ROW, HEART, if heart < this.hearts { PINK } else { DARK_GREY });
    }
}

fn draw_tip() {
    let colour = if this.tip > 0 { YELLOW } else { DARK_GREY };
    write(TIP_COLUMN, STATUS_ROW, `${word("TIP")} ${word("MONEY")}${this.tip} `, colour);
}

// The border warns too, since the player is watching the road.
fn draw_clock() {
    let low = this.clock <= LOW_CLOCK;
    let seconds = (this.clock + SECOND - 1) / SECOND;
    write(CLOCK_COLUMN, STATUS_ROW, `${word("TIME")} ${seconds} `, if low { PINK } else { WHITE });
    set_border(if low && seconds % 2 == 0 { RED } else { BORDER });
}

fn draw_message(line, colour) {
    fill(0, MESSAGE_ROW, COLUMNS, 1, ' ', BLACK);
    centre(MESSAGE_ROW, line, colour);
}

// News covers the order for a moment.
fn announce(line, colour) {
    draw_message(line, colour);
    this.news_until = this.age + NEWS_TICKS;
}

fn draw_order() {
    this.draw_status();
    if this.age >= this.news_until {
        draw_message(text(if this.loaded { "DELIVER" } else { "COLLECT" }, word(this.goal.word)), this.goal_colour());
    }
}

fn goal_colour() {
    if this.loaded { LIGHT_GREEN } else { YELLOW }
}

fn draw_drive() {
    this.van.draw_van(if this.loaded { LOADED_VAN } else { EMPTY_VAN }, this.safe_until - this.age);
    if this.age % FRAME_TICKS == 0 {
        this.draw_goal(this.age / FRAME_TICKS);
    }
    if this.age <= this.popup.ends {
        this.popup.draw_popup(this.popup.ends - this.age);
    }
    if this.age == this.news_until {
        this.draw_order();
    }
}

// `this` is the van. It spins after a crash, and then blinks while it is safe.
fn draw_van(model, safe_ticks) {
    let x = this.x / PIXEL - HALF;
    let y = this.y / PIXEL - HALF;
    let facing = this.heading * 2 + if this.lean_ticks > 0 { this.lean + FACINGS } else { 0 };
    let paint = if safe_ticks > 0 && safe_ticks / FRAME_TICKS % 2 == 1 { GREY } else { WHITE };
    if this.spin > 0 {
        paint = WHITE;
        facing += this.spin / SPIN_STEP_TICKS;
        let frame = (SPIN_TICKS - this.spin) / FRAME_TICKS;
        if frame < BANG_FRAMES {
            show_sprite(BANG_SPRITE, item_picture(BANG + frame), x + this.dx * HALF, y + this.dy * HALF);
        } else {
            hide_sprite(BANG_SPRITE);
        }
    }
    let look = model * FACINGS + facing % FACINGS;
    if look != this.look {
        this.look = look;
        this.picture = car_picture(model, facing % FACINGS);
    }
    show_sprite(VAN_SPRITE, this.picture, x, y, paint);
}

fn draw_goal(frame) {
    let x = this.goal.x / PIXEL;
    let y = this.goal.y / PIXEL;
    let size = RING_SHEET.height;
    let ring = RING_SHEET.part(frame % RING_FRAMES * size, 0, size, size);
    show_sprite(RING_SPRITE, ring, x - size / 2, y - size / 2, this.goal_colour());
    let item = item_picture(if this.loaded { ARROW } else { BOX });
    show_sprite(GOAL_SPRITE, item, x - HALF, y - HALF + 1 - BOB[frame % BOB.len()]);
}

// A sum of money that floats up from the van.
fn pop_up(figures, colour) {
    let width = figures.len() * FIGURE_WIDTH;
    this.popup = #{
        figures: figures,
        colour: colour,
        x: clamp(this.van.x / PIXEL - width / 2, 0, COLUMNS * CELL - width),
        y: max(this.van.y / PIXEL - POPUP_RISE, CELL),
        ends: this.age + POPUP_TICKS,
    };
}

// `this` is the popup.
fn draw_popup(ticks_left) {
    if ticks_left % FRAME_TICKS != 0 {
        return;
    }
    for place in 0..POPUP_LENGTH {
        if ticks_left == 0 || place >= this.figures.len() {
            hide_sprite(POPUP_SPRITES + place);
            continue;
        }
        let from = FIGURES.index_of(this.figures[place]) * FIGURE_WIDTH;
        let figure = FIGURE_SHEET.part(from, 0, FIGURE_WIDTH, FIGURE_SHEET.height);
        let y = this.y + ticks_left / FRAME_TICKS;
        show_sprite(POPUP_SPRITES + place, figure, this.x + place * FIGURE_WIDTH, y, this.colour);
    }
}

// A band across the middle of the town.
fn draw_ending() {
    hide_sprites();
    set_border(BORDER);
    draw_message("", BLACK);
    fill(0, ENDING_ROW, COLUMNS, ENDING_HEIGHT, ' ', BLACK);
    fill(0, ENDING_ROW - 1, COLUMNS, 1, TILES["_"].glyph, GREY);
    fill(0, ENDING_ROW + ENDING_HEIGHT, COLUMNS, 1, TILES["^"].glyph, GREY);
    centre(ENDING_ROW + 1, text(this.reason), PINK);
    centre(ENDING_ROW + 3, text("TALLY", this.delivered), WHITE);
    centre(ENDING_ROW + 5, text("EARNED", score()), LIGHT_GREEN);
    centre(ENDING_ROW + 7, if score() > this.best { text("RECORD") } else { text("BEST", this.best) }, YELLOW);
}
