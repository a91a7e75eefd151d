// The title and the two endings: a picture of the tower, with text below it.

const POSTER_WIDTH = 160;
const POSTER_HEIGHT = 104;
const STORY_ROW = 14;
const HOW_TO_ROW = 17;
const RESULT_ROW = 20;
const PROMPT_ROW = 21;
const CREDIT_ROW = 23;

fn show_poster(file, story) {
    clear();
    hide_sprite(WEAPON_SPRITE);
    hide_sprite(WARNING_SPRITE);
    open_bitmap(0, 0, POSTER_WIDTH, POSTER_HEIGHT);
    draw_image(image(file), 0, 0, POSTER_WIDTH, POSTER_HEIGHT);
    write_wrapped(STORY_ROW, story, WHITE);
}

fn show_title() {
    show_poster("title.png", data("adventure.ron").title);
    write_pair(MARGIN, HOW_TO_ROW, "Up, down:    ", "walk, and push things");
    write_pair(MARGIN, HOW_TO_ROW + 1, "Left, right: ", "turn");
    write_pair(MARGIN, HOW_TO_ROW + 2, "Fire: ", "use    ");
    write_pair(MARGIN + "Left, right: ".len(), HOW_TO_ROW + 2, "Second: ", "inventory");
    centre(PROMPT_ROW, `Press fire    High score ${high_score()}`, YELLOW);
    centre(CREDIT_ROW, "After a C64 dungeon crawler by", GREY);
    centre(CREDIT_ROW + 1, "the author of The Last Effort", GREY);
    play_music("title");
}

fn show_ending() {
    show_poster(`${this.mode}.png`, data("adventure.ron")[this.mode]);
    centre(RESULT_ROW, `Rank ${this.rank}    ${this.steps} steps    Score ${score()}`, CYAN);
    if score() >= high_score() && score() > 0 {
        centre(RESULT_ROW + 2, "A new high score!", YELLOW);
    } else {
        centre(RESULT_ROW + 2, `High score ${high_score()}`, LIGHT_BLUE);
    }
    centre(HELP_ROW, "Press fire", GREY);
    play_music(this.mode);
}
