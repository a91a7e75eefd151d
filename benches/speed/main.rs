//! Every speed figure, beside its target and its baseline. `cargo bench -- WORD` runs only the groups that have the word.

mod commands;
#[cfg(target_os = "linux")]
mod desktop;
mod inputs;
mod library;
mod memory;
#[cfg(target_os = "linux")]
mod probe;
mod table;
#[cfg(target_os = "linux")]
mod window;

fn main() {
    #[cfg(target_os = "linux")]
    if let Ok(arguments) = std::env::var(desktop::PROBE) {
        return probe::run(&arguments);
    }
    let groups: &[(&str, fn())] = &[
        ("Rules", library::rules),
        ("Replays", library::replays),
        ("Mazes", library::mazes),
        ("Scripts", library::scripts),
        ("Memory over long runs", memory::all),
        ("Commands, on small inputs", commands::small),
        ("Commands, on large inputs", commands::large),
        #[cfg(target_os = "linux")]
        ("The first frame", window::start_up),
        #[cfg(target_os = "linux")]
        ("The two looks", window::looks),
        #[cfg(target_os = "linux")]
        ("Menus and the editor", window::menus),
    ];
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for (name, run) in groups {
        if words.is_empty() || words.iter().any(|word| name.to_lowercase().contains(&word.to_lowercase())) {
            table::heading(name);
            radar_rat_race::script::with_deep_stack(run);
        }
    }
}
