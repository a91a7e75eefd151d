fn main() -> std::process::ExitCode {
    radar_rat_race::cli::run()
}
