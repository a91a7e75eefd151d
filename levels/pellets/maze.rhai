// The maze, and the ways through it. In maze.txt, walls are at least two cells thick, and:
//   #  coral     .  pellet     o  power pellet     ~  tunnel     =  the den's door     _  the den
//   v  a junction where hunters seldom turn upward

const MAZE = data("maze.txt");
const COLUMNS = 29;
const ROWS = 25;
const CELLS = COLUMNS * ROWS;
const CELL = 8;
// The first and last columns are one place, hidden in the pipes, so the tunnel has no jump in it.
const LAP_COLUMNS = COLUMNS - 1;
const LAP = LAP_COLUMNS * CELL;

const DOOR_COLUMN = 14;
const PORCH_ROW = 9;
const DEN_ROW = 12;

// Headings go clockwise. A set of headings has one bit for each.
const NONE = -1;
const UP = 0;
const RIGHT = 1;
const DOWN = 2;
const LEFT = 3;
const STEP_X = table([0, 1, 0, -1]);
const STEP_Y = table([-1, 0, 1, 0]);

// What `food` holds for a cell. `exits` holds its open headings, and these two flags.
const NOTHING = 0;
const PELLET = 1;
const POWER_PELLET = 2;
const MARKED = 16;
const TUNNEL = 32;

const UNREACHED = 999;

fn opposite(heading) {
    (heading + 2) % 4
}

fn has(headings, heading) {
    (headings & (1 << heading)) != 0
}

fn without(headings, heading) {
    headings - (headings & (1 << heading))
}

fn cell_at(x, y) {
    y / CELL * COLUMNS + x / CELL
}

fn next_cell(cell, heading) {
    let column = (cell % COLUMNS + STEP_X[heading] + LAP_COLUMNS) % LAP_COLUMNS;
    (cell / COLUMNS + STEP_Y[heading]) * COLUMNS + column
}

// Reads one row of the maze into `exits` and `food`, and draws it.
fn lay_row(row) {
    let above = MAZE[max(row - 1, 0)];
    let line = MAZE[row];
    let below = MAZE[min(row + 1, ROWS - 1)];
    for (mark, column) in line {
        let cell = row * COLUMNS + column;
        let west = max(column - 1, 0);
        let east = min(column + 1, COLUMNS - 1);
        let open = open_set(above[column], line[east], below[column], line[west]);
        if mark == '#' {
            let glyph = if open != 0 {
                CORAL_EDGES + open
            } else {
                CORAL_CORNERS + open_set(above[east], below[east], below[west], above[west])
            };
            put_cell(cell, glyph, this.pace.coral);
            continue;
        }
        if below[column] == '=' {
            open = without(open, DOWN);
        }
        this.exits[cell] = open;
        switch mark {
            '.' => this.lay_food(cell, PELLET, PELLET_GLYPH, YELLOW),
            'o' => {
                this.lay_food(cell, POWER_PELLET, POWER_GLYPH, WHITE);
                this.power_cells.push(cell);
            }
            '=' => put_cell(cell, DOOR_GLYPH, LIGHT_GREY),
            '~' => this.exits[cell] += TUNNEL,
            'v' => {
                this.exits[cell] += MARKED;
                put_cell(cell, CURRENT_GLYPH, LIGHT_BLUE);
            }
        }
    }
}

// One bit for each of four marks that is not coral.
fn open_set(first, second, third, fourth) {
    (if first != '#' { 1 } else { 0 }) + (if second != '#' { 2 } else { 0 })
        + (if third != '#' { 4 } else { 0 }) + (if fourth != '#' { 8 } else { 0 })
}

fn lay_food(cell, food, glyph, colour) {
    this.food[cell] = food;
    this.pellets_left += 1;
    put_cell(cell, glyph, colour);
}

// Counts the steps from the den to each cell, one ring of cells a call, while the opening theme plays.
fn spread_flood() {
    let ring = [];
    for cell in this.flood {
        for heading in 0..4 {
            let next = next_cell(cell, heading);
            if has(this.exits[cell], heading) && this.steps_home[next] == UNREACHED {
                this.steps_home[next] = this.steps_home[cell] + 1;
                ring.push(next);
            }
        }
    }
    this.flood = ring;
}
