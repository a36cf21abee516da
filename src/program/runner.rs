//! What a front end does for a check: hand a program its game, and say what came of it.

use super::encoding::Encoding;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// A program that prints more than this on either stream is stopped.
pub const MAX_OUTPUT: usize = 64 << 20;
/// For a program that waits for the key after each draw.
const ENTER_KEYS: usize = 500;

pub trait Runner {
    /// Ends the check. A program's own failure is no error, but an [`Ending`].
    type Error;

    fn run(&mut self, handover: &Handover) -> Result<Run, Self::Error>;

    /// The runs may take place at the same time. They are returned in the order given.
    fn run_all(&mut self, handovers: &[Handover]) -> Result<Vec<Run>, Self::Error> {
        handovers.iter().map(|handover| self.run(handover)).collect()
    }

    /// Has no later run share its time with another. Says whether any earlier one did.
    fn run_one_at_a_time(&mut self) -> bool {
        false
    }

    /// Has the next run start from the user's files again, without any that the program wrote.
    fn start_afresh(&mut self) {}

    /// Hears how many test games have been played.
    fn progress(&mut self, _played: usize) {}

    /// Hears how many edits have been tried, and how many there are to try.
    fn searching(&mut self, _tried: usize, _all: usize) {}

    /// The time since any fixed moment. Without a clock, only the number of edits bounds a search.
    fn clock(&self) -> Duration {
        Duration::ZERO
    }
}

/// How the program is pointed to its game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Channel {
    StandardInput,
    /// The command has a slot for the game's path.
    Slot,
    /// Not at all: it opens its own files.
    Files,
    /// The game's path is added to the command.
    Argument,
    /// The game's path is typed on standard input.
    Prompt,
}

/// One game, ready to be given to a program.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Handover {
    pub channel: Channel,
    /// The game, for the channel.
    pub text: String,
    /// How the user keeps such a text.
    pub encoding: Encoding,
    /// What these files of the project hold during this run. All others are as the user has them.
    /// Those that hold the game come first.
    pub files: Vec<(PathBuf, Vec<u8>)>,
    /// Turns off the program's assertions, where its language can.
    pub skips_assertions: bool,
    /// How long the run may take, if the runner is not to decide that.
    pub limit: Option<Duration>,
}

impl Handover {
    /// What is typed for the program. `game` is the path of a file that holds the game.
    pub fn standard_input(&self, game: &Path) -> Vec<u8> {
        match self.channel {
            Channel::StandardInput => self.encoding.encode(&self.text),
            Channel::Prompt => (game.display().to_string() + &"\n".repeat(ENTER_KEYS)).into(),
            _ => b"\n".repeat(ENTER_KEYS),
        }
    }
}

#[derive(Clone)]
pub struct Run {
    pub stdout: String,
    pub stderr: String,
    pub ending: Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    Exited(i32),
    /// By this signal.
    Killed(i32),
    /// Windows ended it, with this status.
    Faulted(u32),
    TimedOut(Duration),
    Flooded,
    /// It never ran. Its errors are those of the compiler.
    NotCompiled,
}
