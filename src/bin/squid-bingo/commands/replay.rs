//! `replay`: the game as one page.

use crate::input::Input;
use crate::stderr::InputError;
use crate::{Verdict, output};
use anyhow::{Result, bail};
use squid_bingo::ErrorKind;
use squid_bingo::report::replay::{MAX_CELLS, MAX_DRAWS, page};
use std::path::{Path, PathBuf};

/// Write the game as one HTML page that plays it back, offline
#[derive(clap::Args)]
#[command(after_help = "Examples:
  squid-bingo replay input.txt -o game.html
  squid-bingo generate | squid-bingo replay -o shareable.html

The page holds the whole game. To publish one, replay a generated game and not your own input.")]
pub struct Replay {
    /// The page to write, or - for standard output
    #[arg(short, long, value_name = "PAGE.html")]
    output: PathBuf,
    #[command(flatten)]
    input: Input,
}

impl Replay {
    pub fn run(self) -> Result<Verdict> {
        output::keep_apart(&self.output, self.input.paths())?;
        let game =
            match self.input.read(|options, reader| options.read_game_up_to(reader, MAX_CELLS)) {
                Ok(game) if game.draws().len() <= MAX_DRAWS => game,
                Err(error) if !is_too_large(&error) => return Err(error),
                _ => bail!(
                    "too large for a page, which holds 50,000 cells (2,000 boards of 5x5) and \
                 10,000 draws; `squid-bingo show` takes any size"
                ),
            };
        let name = self.input.name();
        // The folders are nobody's business once the page is shared.
        let name = Path::new(&name).file_name().filter(|_| name != "<stdin>");
        let page = page(name.map(|name| name.to_string_lossy()).as_deref(), &game);
        output::to_file(&self.output, |out| out.write_all(page.as_bytes()))?;
        Ok(self.input.remark_on(game.outcome()))
    }
}

fn is_too_large(error: &anyhow::Error) -> bool {
    let error = error.downcast_ref::<InputError>().map(|input| &input.error);
    error.is_some_and(|error| error.kind() == ErrorKind::TooManyBoards)
}
