// The first-person view. The hero is always squarely on a cell, so each ray always crosses the same blocks in the
// same places. data/rays.ron lists them, and nothing is left to work out but which is the first wall.

const VIEW_X = 96;
const VIEW_Y = 8;
const VIEW_WIDTH = 64;
const VIEW_HEIGHT = 128;
const HORIZON = VIEW_HEIGHT / 2;
const SIGHT = 3; // blocks ahead

const TEXTURE_WIDTH = 8;
const TEXTURE_HEIGHT = 16;
const OBJECTS = image("objects.png");
const OBJECT_WIDTH = 32;
const OBJECT_HEIGHT = 64;
const OBJECTS_ACROSS = 16;
const ENEMY_WIDTH = 48;
const ENEMY_HEIGHT = 96;
const ENEMY_Y = 26;
const GLOOM = image("gloom.png"); // a mesh of black, so that an enemy stands out from the walls

const FIRST_TEST = table(data("rays.ron").first_test);
const TEST_AHEAD = table(data("rays.ron").ahead);
const TEST_RIGHT = table(data("rays.ron").right);
const TEST_HEIGHT = table(data("rays.ron").height);
const TEST_COLUMN = table(data("rays.ron").column);
const TEST_SHADE = table(data("rays.ron").shade);
const SPOTS = data("rays.ron").spots;

const WIPE_TICKS = 4;
const FLASH_TICKS = 6;
const BURST = image("burst.png");
const BURST_X = VIEW_X + VIEW_WIDTH - BURST.width / 2;
const BURST_Y = VIEW_Y + HORIZON - BURST.height / 4;

// Sprite numbers.
const BURST_SPRITE = 0;
const WARNING_SPRITE = 1;
const WEAPON_SPRITE = 2;

fn draw_view() {
    draw_image(this.backdrop, 0, 0, VIEW_WIDTH, VIEW_HEIGHT);
    let heights = this.draw_walls();
    if this.mode == "fight" {
        draw_image(GLOOM, 0, 0, VIEW_WIDTH, VIEW_HEIGHT);
        draw_image(image(this.fight.picture), (VIEW_WIDTH - ENEMY_WIDTH) / 2, ENEMY_Y, ENEMY_WIDTH, ENEMY_HEIGHT);
    } else {
        this.draw_objects(heights);
    }
}

// Returns the height of the wall that each ray met, which also tells how near it is.
fn draw_walls() {
    let heights = table(VIEW_WIDTH, 0);
    let ahead = STRIDES[this.facing];
    let right = STRIDES[(this.facing + 1) % 4];
    let blocks = this.blocks;
    let textures = this.textures;
    let here = this.cell;

    for ray in 0..VIEW_WIDTH {
        for test in FIRST_TEST[ray]..FIRST_TEST[ray + 1] {
            let block = blocks[here + TEST_AHEAD[test] * ahead + TEST_RIGHT[test] * right];
            if block != FLOOR {
                let height = TEST_HEIGHT[test];
                let x = block * TEXTURE_WIDTH + TEST_COLUMN[test];
                let strip = textures.part(x, TEST_SHADE[test] * TEXTURE_HEIGHT, 1, TEXTURE_HEIGHT);
                draw_image(strip, ray, HORIZON - height / 2, 1, height);
                heights[ray] = height;
                break;
            }
        }
    }
    heights
}

fn draw_objects(heights) {
    let ahead = STRIDES[this.facing];
    let right = STRIDES[(this.facing + 1) % 4];
    for spot in SPOTS {
        let cell = this.cell + spot.ahead * ahead + spot.right * right;
        if cell >= 0 && cell < this.pictures.len() && this.pictures[cell] != NOTHING {
            draw_object(this.pictures[cell], spot, heights);
        }
    }
}

// Nearer walls hide an object from its sides inward, so what is left of it is one span of columns. Heights are
// rounded, so a wall must be more than a pixel higher to count as nearer.
fn draw_object(picture, spot, heights) {
    let width = spot.height / 2;
    let left = max(spot.x, 0);
    let right = min(spot.x + width, VIEW_WIDTH);
    while left < right && heights[left] > spot.height + 1 {
        left += 1;
    }
    while left < right && heights[right - 1] > spot.height + 1 {
        right -= 1;
    }
    if left < right {
        let x = picture % OBJECTS_ACROSS * OBJECT_WIDTH + (left - spot.x) * OBJECT_WIDTH / width;
        let y = picture / OBJECTS_ACROSS * OBJECT_HEIGHT;
        let span = OBJECTS.part(x, y, (right - left) * OBJECT_WIDTH / width, OBJECT_HEIGHT);
        draw_image(span, left, HORIZON - spot.height / 2, right - left, spot.height);
    }
}

// Darkness opens from the middle of the old view, like sliding doors.
fn start_wipe() {
    this.wipe = WIPE_TICKS;
    this.pause = WIPE_TICKS + MOVE_TICKS;
}

fn draw_wipe() {
    this.wipe -= 1;
    let width = VIEW_WIDTH * (WIPE_TICKS - this.wipe) / WIPE_TICKS;
    fill_bitmap((VIEW_WIDTH - width) / 2, 0, width, VIEW_HEIGHT, BLACK);
}

// Blows are shown by a sprite and the border, so that a fight never has to redraw the view.
fn show_hit(colour) {
    show_sprite(BURST_SPRITE, BURST, BURST_X, BURST_Y, colour);
    this.flash = FLASH_TICKS;
}

fn show_hurt() {
    set_border(RED);
    this.flash = FLASH_TICKS;
}

fn fade_flash() {
    this.flash -= 1;
    if this.flash == 0 {
        hide_sprite(BURST_SPRITE);
        set_border(BLACK);
    }
}
