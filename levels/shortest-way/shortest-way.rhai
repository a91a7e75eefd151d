// Red rats take the shortest way to the rat.

fn on_wish(red_rat, heading) {
    let column = red_rat.column;
    let row = red_rat.row;
    let now = steps_to_rat(column, row);

    // A turn costs a move, so straight on is tried first.
    for quarters in [0, 1, 3, 2] {
        let way = turn(red_rat.heading, quarters);
        if is_open(column, row, way) {
            let cell = next(column, row, way);
            if steps_to_rat(cell.column, cell.row) < now {
                return way;
            }
        }
    }
    heading
}

fn steps_to_rat(column, row) {
    distance(column, row, rat().column, rat().row)
}
