use std::path::PathBuf;

use clap::Args;

use super::{Failure, Force, GameArgs, Outcome};
use crate::files::{self, Origin};
use crate::game::{Game, Recording, export};

/// Over nine hours. Not much more would fit in a WAV file.
const LONGEST_STRETCH_TICKS: u64 = 2_000_000;

/// Write a picture, an animation or the sound of a game, in the accurate look
#[derive(Args)]
pub struct Render {
    #[command(flatten)]
    game: GameArgs,
    /// A replay or a keys file
    input: PathBuf,
    /// A .png of the last tick, a .gif or a .wav
    out: PathBuf,
    /// The first tick of a .gif or .wav
    #[arg(long, value_name = "TICK", default_value_t = 0)]
    from: u64,
    /// The last tick [default: the end of INPUT]
    #[arg(long, value_name = "TICK")]
    to: Option<u64>,
    #[command(flatten)]
    force: Force,
}

enum Medium {
    Png,
    Gif,
    Wav,
}

impl Render {
    pub fn run(self) -> Outcome {
        let medium = match self.out.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("png") => Medium::Png,
            Some("gif") => Medium::Gif,
            Some("wav") => Medium::Wav,
            _ => return Err(Failure::Usage("OUT must end in .png, .gif or .wav".into())),
        };
        if self.to.is_some_and(|to| to < self.from) {
            return Err(Failure::Usage("--from must not come after --to".into()));
        }
        let (Recording { pack, start, keys }, overwrite) = (self.game.with_input(&self.input)?, self.force.overwrite());
        let to = self.to.unwrap_or(keys.ticks());
        let first = if let Medium::Png = medium { to } else { self.from };
        let input = Origin::file(self.input.display());
        if to.max(self.from) > keys.ticks() {
            let message = format!("there is no tick {}: these keys end at tick {}", to.max(self.from), keys.ticks());
            return Err(input.error(message, "ask for an earlier tick, or add keys").into());
        }
        if to - first > LONGEST_STRETCH_TICKS {
            return Err(input
                .error(format!("this is over {LONGEST_STRETCH_TICKS} ticks"), "choose a part with --from and --to")
                .into());
        }
        files::refuse_existing(&self.out, overwrite)?;

        let mut game = Game::new(pack.rulebook, start);
        let mut controls = keys.iter().take(to as usize);
        game.run(controls.by_ref().take(first as usize))?;
        let graphics = &pack.graphics;
        let written = match medium {
            Medium::Png => {
                files::write(&self.out, overwrite, &files::encode_png(game.frame(graphics).to_image(&graphics.palette)))
            }
            Medium::Gif => {
                files::write_with(&self.out, overwrite, |file| export::gif(&mut game, controls, graphics, file))
            }
            Medium::Wav => files::write_with(&self.out, overwrite, |file| export::wav(&mut game, controls, file)),
        };
        Ok(game.health().and(written)?)
    }
}
