//! `replay`: the game as one page.

use crate::input::Input;
use crate::{Exit, output};
use anyhow::{Result, bail};
use squid_bingo::report::replay::{TOO_LARGE, page, read};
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
    pub fn run(self) -> Result<Exit> {
        output::keep_apart(&self.output, self.input.paths())?;
        let Some(game) = self.input.read(|options, reader| read(options, reader))? else {
            bail!("{TOO_LARGE}; `squid-bingo show` takes any size");
        };
        let name = self.input.name();
        // The folders are nobody's business once the page is shared.
        let name = Path::new(&name).file_name().filter(|_| name != "<stdin>");
        let page = page(name.map(|name| name.to_string_lossy()).as_deref(), &game);
        output::to_file(&self.output, |out| out.write_all(page.as_bytes()))?;
        Ok(self.input.remark_on(game.outcome()))
    }
}
