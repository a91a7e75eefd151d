// The streets: a grid of junctions, numbered in reading order, and the ways out of each.

const TOWN = data("town.txt");
const STREETS = data("streets.ron");
const TOWN_TOP = 1; // the row of the screen where the town begins
const TOWN_ROWS = TOWN.len();
const CELL = 8; // pixels
const PIXEL = 256; // places and speeds are in 256ths of a pixel
const LANE = 5 * PIXEL; // from the centre line to the middle of a lane

const STREET_COLUMNS = table(STREETS.columns);
const STREET_ROWS = table(STREETS.rows);
const ACROSS = STREET_COLUMNS.len();
const JUNCTIONS = ACROSS * STREET_ROWS.len();

// Headings count clockwise from up, so adding one turns right.
const UP = 0;
const RIGHT = 1;
const DOWN = 2;
const LEFT = 3;
const WAYS = 4;
const STEP_X = table([0, 1, 0, -1]);
const STEP_Y = table([-1, 0, 1, 0]);
const NONE = -1;

// These two run many times in every tick, where they are quicker than min, max and abs.
fn clamp(number, least, most) {
    if number < least { least } else if number > most { most } else { number }
}

fn within(number, limit) {
    number < limit && number + limit > 0
}

fn turned(heading, quarters) {
    (heading + quarters + WAYS) % WAYS
}

// The middle of a cell of the town.
fn cell_x(column) {
    (column * CELL + CELL / 2) * PIXEL
}

fn cell_y(row) {
    cell_x(row + TOWN_TOP)
}

fn junction_x(junction) {
    cell_x(STREET_COLUMNS[junction % ACROSS])
}

fn junction_y(junction) {
    cell_y(STREET_ROWS[junction / ACROSS])
}

// A lane is known by the junction that it leaves, and its heading.
fn lane(junction, heading) {
    junction * WAYS + heading
}

// A table of the junction that each lane leads to, or NONE. A street is open if town.txt shows its centre line.
fn find_exits() {
    let exits = table(JUNCTIONS * WAYS, NONE);
    let town = TOWN;
    let beyond = 2; // cells from the middle of a junction to the first one outside it
    for junction in 0..JUNCTIONS {
        let column = STREET_COLUMNS[junction % ACROSS];
        let row = STREET_ROWS[junction / ACROSS];
        if (junction + 1) % ACROSS != 0 && town[row][column + beyond] == '-' {
            exits[lane(junction, RIGHT)] = junction + 1;
            exits[lane(junction + 1, LEFT)] = junction;
        }
        if junction + ACROSS < JUNCTIONS && town[row + beyond][column] == '|' {
            exits[lane(junction, DOWN)] = junction + ACROSS;
            exits[lane(junction + ACROSS, UP)] = junction;
        }
    }
    exits
}
