fn main() -> std::process::ExitCode {
    radar_rat_race::script::with_deep_stack(radar_rat_race::cli::run)
}
