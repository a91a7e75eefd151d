// Triggers. Those of a cell run in the order listed, when the hero steps on it or pushes what stands there.

// What `this.marks` knows about a cell.
const PLAIN = 0;
const HAS_TRIGGER = 1;
const HAS_DOOR = 2;
const HAS_EXIT = 3;

const KEY_POINTS = 100;
const WEAPON_POINTS = 150;

fn load_triggers(triggers) {
    for (trigger, number) in triggers {
        let cell = this.cell_at(trigger.at);
        let mark = switch trigger.kind { "door" => HAS_DOOR, "change_map" => HAS_EXIT, _ => HAS_TRIGGER };
        this.marks[cell] = max(this.marks[cell], mark);
        if "off" in trigger && trigger.off {
            this.switched_off[this.trigger_slot(number)] = 1;
        }
    }
}

fn trigger_slot(number) {
    this.level * MOST_TRIGGERS + number
}

fn run_triggers(cell) {
    if this.marks[cell] == PLAIN {
        return;
    }
    let place = [cell % SIDE, cell % AREA / SIDE];
    let from = this.cell;
    for (trigger, number) in this.level_file().triggers {
        if trigger.at == place {
            this.try_trigger(trigger, this.trigger_slot(number));
            if this.cell != from {
                break; // the hero has gone elsewhere
            }
        }
    }
}

fn try_trigger(trigger, slot) {
    if this.switched_off[slot] == 1 {
        return;
    }
    if "keys" in trigger && !this.has_keys(trigger.keys) {
        if "locked" in trigger {
            play_sound("locked");
            this.say(trigger.locked);
        }
        return;
    }
    if "once" in trigger && trigger.once {
        this.switched_off[slot] = 1;
    }
    if "text" in trigger {
        this.say(trigger.text);
    }
    this.apply_trigger(trigger);
}

fn apply_trigger(trigger) {
    let cell = this.cell_at(if "cell" in trigger { trigger.cell } else { trigger.at });
    switch trigger.kind {
        "message" => (), // any trigger may have a text, and this kind has no more
        "door" => this.pass_door(cell),
        "teleport" => this.teleport(cell, trigger.facing),
        "erase_block" => this.set_block(cell, FLOOR, "crumble"),
        "change_texture" => this.set_block(cell, this.legend.index_of(trigger.texture), "switch"),
        "erase_object" => this.erase_object(cell),
        "add_key" => this.add_key(trigger.key),
        "add_weapon" => this.add_weapon(trigger.weapon, trigger.count),
        "deactivate" => this.deactivate(trigger),
        "change_map" => this.change_map(trigger),
        _ => throw `there is no trigger of the kind "${trigger.kind}"`,
    }
}

// A door shuts again behind the hero, who ends up on its far side.
fn pass_door(cell) {
    let beyond = cell + STRIDES[this.facing];
    if this.blocks[beyond] == FLOOR {
        play_sound("door");
        this.start_wipe();
        this.step_to(beyond);
    }
}

fn teleport(cell, facing) {
    play_sound("teleport");
    this.start_wipe();
    this.facing = FACINGS.index_of(facing);
    this.stand_on(cell);
}

fn set_block(cell, block, sound) {
    play_sound(sound);
    this.blocks[cell] = block;
    this.stale |= VIEW | MAP;
}

// `instead` names a trigger to switch on in the target's place, which is how one that starts `off` comes to run.
fn deactivate(order) {
    for (trigger, number) in this.level_file().triggers {
        if "name" !in trigger {
            continue;
        }
        if trigger.name == order.target {
            this.switched_off[this.trigger_slot(number)] = 1;
        } else if "instead" in order && trigger.name == order.instead {
            this.switched_off[this.trigger_slot(number)] = 0;
        }
    }
}

fn change_map(trigger) {
    if trigger.map == "outside" {
        add_score(this.escape_bonus());
        this.finish("won");
    } else {
        play_sound("lift");
        this.start_wipe();
        this.enter_level(LEVELS.index_of(trigger.map), if "arrive" in trigger { trigger.arrive } else { () });
    }
}
