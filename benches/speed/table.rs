//! Timing, and the rows of the report, which are Markdown.

use std::time::Instant;

pub enum Target {
    AtLeast(f64),
    AtMost(f64),
    None,
}

pub fn heading(name: &str) {
    println!("\n### {name}\n\n| Measure | Figure | Target | Baseline |\n|---|---|---|---|");
}

pub fn row(measure: &str, figure: f64, unit: &str, target: Target, baseline: &str) {
    let target = match target {
        Target::AtLeast(least) => format!("at least {least}{}", if figure < least { " **MISSED**" } else { "" }),
        Target::AtMost(most) => format!("at most {most}{}", if figure > most { " **MISSED**" } else { "" }),
        Target::None => String::new(),
    };
    let decimals = if figure == 0.0 { 0 } else { (2.0 - figure.abs().max(0.01).log10().floor()).max(0.0) as usize };
    println!("| {measure} | {figure:.decimals$} {unit} | {target} | {baseline} |");
}

pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The median of so many runs.
pub fn seconds<T>(runs: usize, mut run: impl FnMut() -> T) -> f64 {
    median((0..runs).map(|_| {
        let start = Instant::now();
        std::hint::black_box(run());
        start.elapsed().as_secs_f64()
    }))
}
