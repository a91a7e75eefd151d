//! Every speed figure, beside its target and its baseline. `cargo bench -- WORD` runs only the groups named.

mod commands;
mod library;
mod table;
#[cfg(target_os = "linux")]
mod window;

fn main() {
    #[cfg(target_os = "linux")]
    if window::run_as_probe() {
        return;
    }
    let groups: &[(&str, fn())] = &[
        ("rules", library::rules),
        ("mazes", library::mazes),
        ("scripts", library::scripts),
        ("commands", commands::all),
        #[cfg(target_os = "linux")]
        ("window", window::all),
    ];
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, run) in groups.iter().filter(|(name, _)| wanted.is_empty() || wanted.iter().any(|word| word == name)) {
        table::heading(name);
        radar_rat_race::script::with_deep_stack(run);
    }
}
