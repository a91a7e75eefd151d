// A 2x cheese gives the rat a tail of stars, which burns down like a fuse.
// While it lasts, red rats spin helplessly, and the rat eats any red rat or cat that it meets.

const POWER_CHEESES = 3;
const TAIL_STARS = 4;
const TICKS_PER_STAR = 90;
const BITE_POINTS = 500; // times the bites in this life
const DIZZY_MOVES = 8;
const SAFE_STEPS = 10;

fn on_round() {
    for cheese in cheeses().extract(-POWER_CHEESES) { cheese.double = true; }
}

fn on_life() {
    this = #{ power: 0, tail: [], bites: 0, eaten: 0, doubles: count_doubles() };
    this.den = #{ column: rat().column, row: rat().row };
}

fn on_eat(column, row, points) {
    if count_doubles() < this.doubles { this.power = TAIL_STARS * TICKS_PER_STAR; }
    this.doubles = count_doubles();
}

fn on_tick() {
    let rat = rat();
    if this.power > 0 {
        this.power -= 1;
        for red_rat in red_rats() { if red_rat.stun == 0 { red_rat.stun = DIZZY_MOVES; } }
        // A star joins the tail on each new cell, and the oldest goes.
        this.tail.retain(|star| star.exists);
        let on_star = this.tail.some(|star| star.x == rat().x && star.y == rat().y);
        if rat.aligned && !on_star && !is_wall(rat.column, rat.row) { this.tail.push(add_star(rat.column, rat.row)); }
        while this.tail.len() * TICKS_PER_STAR >= this.power + TICKS_PER_STAR { this.tail.shift().remove(); }
    } else if this.eaten > 0 && distance(rat.column, rat.row, this.den.column, this.den.row) > SAFE_STEPS {
        // Eaten red rats come back where the rat began, once it is well away.
        add_red_rat(this.den.column, this.den.row);
        this.eaten -= 1;
    }
}

fn on_caught() {
    if this.power == 0 { return true; }
    for foe in red_rats() + cats() {
        if foe.x == rat().x && foe.y == rat().y {
            if foe.kind == "red_rat" { this.eaten += 1; }
            this.bites += 1;
            add_score(BITE_POINTS * this.bites);
            foe.remove();
        }
    }
    false
}

fn count_doubles() {
    cheeses().filter(|cheese| cheese.double).len()
}
