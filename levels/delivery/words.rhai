// Texts are words of pack.ron that name other words, as in "COLLECT A {PACKAGE}".

const COLUMNS = 40;

fn text(name) {
    let pieces = word(name).split("{");
    let result = pieces.shift();
    for piece in pieces {
        let parts = piece.split("}", 2);
        result += word(parts.shift()) + (parts.shift() ?? "");
    }
    result
}

// The same, with `value` in place of its #.
fn text(name, value) {
    let result = text(name);
    result.replace("#", `${value}`);
    result
}

// Another pack's words may be of any length, so a line that is too long starts at the left edge.
fn centre(row, line, colour) {
    write(max((COLUMNS - line.len()) / 2, 0), row, line, colour);
}
