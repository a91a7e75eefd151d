// Night Shift. The rules take one button at a time and mark what they made stale; the drawing catches up after.
//
// `this.mode` is "title", "explore", "inventory", "message", "fight", "won" or "lost".

const BUTTONS = ["fire", "second", "up", "down", "left", "right"];
const REPEAT_TICKS = 8;  // between steps, while a direction is held
const READ_TICKS = 10;   // before a message takes a button
const ENDING_TICKS = 45; // before an ending takes a button, so that a stray tap cannot skip it

// The parts of the screen, as bits of `this.stale`.
const VIEW = 1;
const MAP = 2;
const GEAR = 4;
const ZONE = 8;
const EVERYTHING = VIEW | MAP | GEAR | ZONE;

fn on_start() {
    this.mode = "title";
    this.stale = 0;
    this.pause = 0; // ticks until the next button is obeyed
    this.early = ""; // a button tapped in the pause after a step
    this.repeat_at = 0;
    this.messages = [];
    this.notice = "";
    this.fight = ();
    this.wipe = 0;
    this.flash = 0;
    this.make_hero();
    this.make_world();
    show_title();
}

fn on_tick() {
    let button = this.read_button();
    if this.flash > 0 {
        this.fade_flash();
    }

    // Drawing what the last tick did keeps the rules and the view from costing the same tick.
    if this.wipe > 0 {
        this.draw_wipe();
    } else if this.stale != 0 {
        this.redraw();
    }
    if this.pause > 0 {
        this.pause -= 1;
        if this.mode == "explore" && button != "" {
            this.early = button;
        }
    } else {
        this.obey(if button == "" { this.early } else { button });
    }
}

// Only walking repeats, so a held key never answers a fight or a message that it ran into.
fn read_button() {
    for button in BUTTONS {
        if pressed(button) {
            this.repeat_at = ticks() + REPEAT_TICKS;
            return button;
        }
    }
    if this.mode == "explore" && this.pause == 0 && ticks() >= this.repeat_at {
        for button in ["left", "right", "up", "down"] {
            if held(button) {
                this.repeat_at = ticks() + REPEAT_TICKS;
                return button;
            }
        }
    }
    ""
}

fn obey(button) {
    if this.mode == "fight" {
        this.obey_fight(button);
    } else if button != "" {
        this.early = "";
        switch this.mode {
            "title" => if button == "fire" { this.begin(); },
            "explore" => this.obey_explore(button),
            "inventory" => this.obey_inventory(button),
            "message" => if button == "fire" || button == "second" { this.next_message(); },
            _ => if button == "fire" { game_over(); },
        }
    }
}

// One costly part to a tick keeps every tick short.
fn redraw() {
    if (this.stale & VIEW) != 0 {
        this.draw_view();
        this.stale -= VIEW;
        return;
    }
    if (this.stale & MAP) != 0 { this.draw_map(); }
    if (this.stale & GEAR) != 0 { this.draw_gear(); }
    if (this.stale & ZONE) != 0 { this.draw_zone(); }
    this.stale = 0;
}

fn set_mode(mode) {
    this.mode = mode;
    this.early = "";
    this.pause = max(this.pause, MOVE_TICKS);
    this.stale |= ZONE | GEAR;
}

fn begin() {
    draw_frames();
    this.set_mode("explore");
    this.enter_level(0, ());
}

fn finish(mode) {
    this.set_mode(mode);
    this.stale = 0;
    this.wipe = 0;
    this.pause = ENDING_TICKS;
    this.show_ending();
}

// A message holds the text zone until it is answered. Directions do not answer it, since a walker would skip it.
fn say(text) {
    this.messages.push(text);
    this.pause = max(this.pause, READ_TICKS);
    this.set_mode("message");
}

fn next_message() {
    this.messages.shift();
    this.set_mode(if this.messages.is_empty() { "explore" } else { "message" });
}

// A notice is one line of the status, and holds nothing up.
fn notify(text) {
    this.notice = text;
    this.stale |= ZONE | GEAR;
}
