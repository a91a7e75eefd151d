use super::*;
#[derive(Args)]
pub struct Play {
    #[command(flatten)]
    game: GameArgs,
}
impl Play {
    pub fn run(self) -> Outcome {
        Err(Failure::Machine("x"))
    }
}
pub fn open(_: Option<PathBuf>) -> Outcome {
    Ok(())
}
