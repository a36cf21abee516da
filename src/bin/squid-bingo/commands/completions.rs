//! `completions`: a script for a shell.

use crate::{Cli, Exit, output};
use anyhow::Result;
use clap::{Arg, CommandFactory, ValueHint};

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  source <(squid-bingo completions bash)
  squid-bingo completions fish > ~/.config/fish/completions/squid-bingo.fish")]
pub struct Completions {
    /// The shell to write it for
    shell: clap_complete::Shell,
}

/// What the generated script for bash says, and what it should.
const BASH_MENDS: [(&str, &str); 2] = [
    // Half of the script takes the hyphen in our name for a subcommand.
    ("squid__subcmd__bingo", "squid__bingo"),
    // Bash offers files only where nothing else is offered, so an empty word gets no flags.
    (r#"compgen -W "${opts}""#, r#"compgen -W "${opts}" -X "${cur:+ }-*""#),
];

impl Completions {
    pub fn run(self) -> Result<Exit> {
        let mut cli = Cli::command().mut_args(hint).mut_subcommands(|one| one.mut_args(hint));
        // The generator panics on a failed write, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "squid-bingo", &mut script);
        let mend = |script: String, &(from, to)| script.replace(from, to);
        output::print(BASH_MENDS.iter().fold(String::from_utf8(script)?, mend))?;
        Ok(Exit::Success)
    }
}

/// Without a hint, every flag's value is completed as a file.
fn hint(arg: Arg) -> Arg {
    let is_flag_with_value = !arg.is_positional() && arg.get_action().takes_values();
    match arg.get_value_hint() {
        _ if arg.get_id() == "part" => arg.value_parser(["1", "2"]),
        ValueHint::Unknown if is_flag_with_value => arg.value_hint(ValueHint::Other),
        _ => arg,
    }
}
