//! `check`: tests a solver in any language, as it was written.

mod class;

use crate::process::guard::Guard;
use crate::process::{Launch, Limits, Processes, Survey, TriedTheSite};
use crate::wording::{wording, wording_once_saved, wording_with_command};
use crate::{Exit, input, output, screen, stderr};
use anyhow::{Result, anyhow, ensure};
use clap::error::ErrorKind;
use clap::{Args, FromArgMatches};
use log::LevelFilter;
use regex::Regex;
use squid_bingo::program::{
    self, Channel, ChosenGame, Conclusion, Misnamed, Project, Request, Verdict, Way,
};
use squid_bingo::report::for_terminal;
use squid_bingo::report::verdict::{VerdictJson, closing, head, paragraphs, row};
use squid_bingo::{Options, Part};
use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

/// Test your own solver, and learn why it is wrong
///
/// Give the command that you run it with, or just its file. The check finds out how the program
/// takes its input, plays it on games aimed at the places where solvers go wrong, and finds the
/// answers in whatever it prints. Test games go only into a copy of your files.
#[derive(Args)]
#[command(after_help = "Examples:
  squid-bingo check day4.py
  squid-bingo check day4.py --suggest
  squid-bingo check day4.ipynb --part 1
  squid-bingo check --each students/*
  squid-bingo check -- cargo run --bin day04
  squid-bingo check -- ./day4 --input \"{}\"

The puzzle's site is blocked, so that a program that submits answers cannot send wrong ones.
That covers clients that honour https_proxy, and those of Node.js and Java. For any other client,
take the submitting out first.")]
pub struct CheckCommand {
    /// Check only this part
    #[arg(long, value_name = "1|2", value_parser = crate::parse_part)]
    part: Option<Part>,
    /// Look for small edits that mend the program, for about two minutes. Your files are not changed
    #[arg(long)]
    suggest: bool,
    /// Add the failing game and its boards to the report
    #[arg(long)]
    details: bool,
    /// Judge the program on this game alone, which may be of any size
    #[arg(long, value_name = "FILE", conflicts_with_all = ["suggest", "strict", "save"])]
    game: Option<PathBuf>,
    /// Check each file or folder as a program of its own, and print one row for each
    #[arg(long, conflicts_with = "save")]
    each: bool,
    /// The most runs at once [default: the number of cores]
    #[arg(long, value_name = "N")]
    jobs: Option<NonZero<u8>>,
    /// The fixed path that the program reads [default: found out]
    #[arg(long, value_name = "PATH")]
    input_file: Option<PathBuf>,
    /// The fixed path of the draws, where the program keeps them apart from the boards
    #[arg(long, value_name = "PATH", requires = "input_file")]
    draws_file: Option<PathBuf>,
    /// Read the answers with this regular expression: the last numbers that it captures
    #[arg(long, value_name = "REGEX")]
    pattern: Option<Regex>,
    /// Also try what real inputs never have: boards that never win, repeated draws, a score of 0,
    /// other line and file endings
    #[arg(long)]
    strict: bool,
    /// Write the failing game to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Which test games
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How long one run may take [default: 60 at first, then set by the slowest run so far]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// Go on checking a program that tries to reach the puzzle's site. The site stays blocked
    #[arg(long)]
    never_submits: bool,
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
    /// Log each run and each decision to standard error
    #[arg(long)]
    verbose: bool,
    /// A source file, or a program and its arguments. No shell is used. {} stands for the game's path
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above 0")
}

fn read_game(path: &Path) -> Result<ChosenGame> {
    let (name, mut bytes) = (input::name_of(path), Vec::new());
    let game = input::with_reader(path, |reader| {
        reader.read_to_end(&mut bytes)?;
        Options::new().read_game(&bytes[..])
    })?;
    ensure!(game.outcome().first().is_some(), "nobody wins in {name}, so no answer is right");
    Ok(ChosenGame { name, bytes, game })
}

impl CheckCommand {
    pub fn run(self) -> Result<Exit> {
        let mut this = self.with_flags_after_a_file().unwrap_or(self);
        if this.is_for_a_class() {
            this.command = class::expanded(&this.command);
        }
        if this.verbose {
            env_logger::Builder::new()
                .format_level(false)
                .format_target(false)
                .filter_module("squid_bingo", LevelFilter::Debug)
                .init();
        }
        let game = this.game.as_deref().map(read_game).transpose()?;
        let mut guard = Guard::start()?;
        let has_passed = match this.is_for_a_class() {
            true => this.check_each(game.as_ref(), &mut guard)?,
            false => this.check_one(game.as_ref(), &mut guard)?,
        };
        Ok(if has_passed { Exit::Success } else { Exit::Negative })
    }

    fn is_for_a_class(&self) -> bool {
        let first = Path::new(&self.command[0]);
        let is_a_pattern = first.to_string_lossy().contains('*') && !first.exists();
        // In `check python day4.py`, a folder named `python` is not what is meant.
        let is_a_folder = first.is_dir() && which::which(first).is_err();
        self.each || is_a_pattern || is_a_folder || class::are_namesakes(&self.command)
    }

    fn check_one(&self, game: Option<&ChosenGame>, guard: &mut Guard) -> Result<bool> {
        let words = Vec::from_iter(self.command.iter().map(|word| word.to_string_lossy()));
        let (verdict, is_saved) =
            self.check(self.request(words.join(" ")), &self.command, None, game, guard)?;
        let wording = match () {
            _ if is_saved => wording_once_saved,
            _ if self.json => wording,
            _ => wording_with_command,
        };
        if self.json {
            output::print_json(&VerdictJson::new(&verdict, wording, self.details))?;
        } else {
            let mut report = paragraphs(&verdict, wording, self.details);
            if screen::is_long(&report) {
                report.push(closing(&verdict, wording));
            }
            output::print_report(&report)?;
        }
        Ok(verdict.passed())
    }

    /// A program that cannot be found or started gets a row too.
    fn check_each(&self, game: Option<&ChosenGame>, guard: &mut Guard) -> Result<bool> {
        ensure!(self.save.is_none(), "--save takes the game of one program, and these are several");
        let mut entries = Vec::new();
        for path in self.command.iter().map(Path::new) {
            let entry = class::entry(path, &self.command);
            entries.push((entry.as_ref().map_or(path, |it| &it.name).display().to_string(), entry));
        }
        let width = entries.iter().map(|(name, _)| name.chars().count()).max().unwrap_or_default();
        if !self.json {
            output::print(for_terminal(&[vec![head(width)]]))?;
        }
        let (mut passed, all) = (0, entries.len());
        for (name, entry) in entries {
            let request = self.request(name);
            let checked = entry.and_then(|entry| {
                std::env::set_current_dir(&entry.working)?;
                self.check(request.clone(), &entry.command, Some(&entry.top), game, guard)
            });
            let verdict = match checked {
                Ok((verdict, _)) => verdict,
                Err(error) => Verdict::new(Conclusion::NotRun(format!("{error:#}")), &request, 0),
            };
            match self.json {
                true => output::print_json(&VerdictJson::new(&verdict, wording, self.details))?,
                false => output::print_report(&[vec![row(&verdict, wording, width)]])?,
            }
            passed += usize::from(verdict.passed());
        }
        if !self.json {
            output::print(format_args!(
                "\n{passed} of {all} passed. To read a whole report, check that program's file alone.\n"
            ))?;
        }
        Ok(passed == all)
    }

    fn request(&self, program: String) -> Request {
        Request {
            program,
            way: None,
            part: self.part,
            pattern: self.pattern.clone(),
            strict: self.strict,
            seed: self.seed,
            suggest: self.suggest,
        }
    }

    /// Checks a command in the current folder. Says too whether a game was saved.
    fn check(
        &self,
        mut request: Request,
        command: &[OsString],
        top: Option<&Path>,
        game: Option<&ChosenGame>,
        guard: &mut Guard,
    ) -> Result<(Verdict, bool)> {
        let launch = Launch::new(command)?;
        let fixed = self.input_file.iter().chain(&self.draws_file);
        let (survey, project) = Survey::new(launch.words(), fixed.map(PathBuf::as_path), top)?;
        request.way = self.way(&launch, &survey, &project)?;
        self.keep_save_apart(&survey, &project, request.way.as_ref())?;

        let limits =
            Limits { timeout: self.timeout, jobs: self.jobs, may_try_the_site: self.never_submits };
        let mut processes = Processes::new(launch, &survey, guard, limits)?;
        let verdict = match game {
            Some(game) => program::check_game(&request, &project, &mut processes, game),
            None => program::check(&request, &project, &mut processes),
        };
        let verdict = match verdict {
            Err(error) if error.is::<TriedTheSite>() => {
                Verdict::new(Conclusion::Submits, &request, processes.runs)
            }
            verdict => verdict?,
        };
        drop(processes);
        // The verdict was costly, so a game that cannot be saved does not take it along.
        let is_saved = self.save(&verdict, &survey, &project).inspect_err(stderr::error);
        Ok((verdict, is_saved.unwrap_or(false)))
    }

    /// In `check day4.py --part 2`, the flag is ours, though after a command it would not be.
    fn with_flags_after_a_file(&self) -> Option<Self> {
        let words: Vec<_> = std::env::args_os().skip(1).collect();
        let before = words.get(..words.len().checked_sub(self.command.len())?)?;
        let may_have_flags =
            self.is_for_a_class() || Launch::cannot_run_by_itself(Path::new(&self.command[0]));
        if before.ends_with(&["--".into()]) || !may_have_flags {
            return None;
        }
        let parser = Self::augment_args(clap::Command::new("check"));
        let matches =
            parser.mut_arg("command", |it| it.trailing_var_arg(false)).try_get_matches_from(words);
        let is_ours = |error: &clap::Error| {
            let kinds = [
                ErrorKind::ValueValidation,
                ErrorKind::InvalidValue,
                ErrorKind::DisplayHelp,
                ErrorKind::ArgumentConflict,
            ];
            self.is_for_a_class() || kinds.contains(&error.kind())
        };
        let matches = matches.map_err(|error| is_ours(&error).then(|| error.exit()));
        let this = Self::from_arg_matches(&matches.ok()?).ok()?;
        (this.command.len() == 1 || this.is_for_a_class()).then_some(this)
    }

    /// The way in that the user has named, if any.
    fn way(&self, launch: &Launch, survey: &Survey, project: &Project) -> Result<Option<Way>> {
        let Some(input) = &self.input_file else {
            return Ok(launch.has_slot().then(|| Way::by(Channel::Slot)));
        };
        for path in [input].into_iter().chain(&self.draws_file) {
            ensure!(!path.is_dir(), "{} cannot be the program's input file", path.display());
        }
        let draws = self.draws_file.as_ref().map(|path| survey.name_of(path));
        let way = Way::through(project, &survey.name_of(input), draws.as_deref());
        way.map(Some).map_err(|misnamed| {
            let fault = match misnamed {
                Misnamed::InputHoldsOnlyBoards => {
                    "only boards; name the file that holds the draws with --draws-file"
                }
                Misnamed::InputHoldsOnlyDraws => {
                    "only draws; give it as --draws-file, and the boards as --input-file"
                }
                Misnamed::InputHoldsDrawsToo => "the draws too; leave out --draws-file",
            };
            anyhow!("{} holds {fault}", input.display())
        })
    }

    /// Refuses to save over anything that the program is known or likely to read.
    fn keep_save_apart(&self, survey: &Survey, project: &Project, way: Option<&Way>) -> Result<()> {
        let Some(save) = &self.save else { return Ok(()) };
        let name = survey.name_of(save);
        let mentioned = project.mentions(&name).then_some(&**save);
        let named = self.command.iter().map(Path::new).chain([Path::new("-")]);
        output::keep_apart(save, named.chain(mentioned).chain(way.into_iter().flat_map(Way::paths)))
    }

    /// Says whether a file was written.
    fn save(&self, verdict: &Verdict, survey: &Survey, project: &Project) -> Result<bool> {
        let Some(path) = &self.save else { return Ok(false) };
        let Some(game) = verdict.failing_game() else {
            stderr::note("nothing is saved, since no game was seen to fail");
            return Ok(false);
        };
        if path == "-" {
            match self.json {
                true => stderr::note("the game is in the JSON, under `game`"),
                false => output::to_stdout(|out| out.write_all(game.as_bytes()))?,
            }
            return Ok(false);
        }
        self.keep_save_apart(survey, project, Some(&verdict.way))?;
        output::to_file(path, |out| out.write_all(&verdict.way.encode(game)))?;
        let saved = path.display();
        stderr::note(format_args!("the game is saved in {saved}"));
        if let Some(own) = verdict.way.replaceable_file().map(Path::display) {
            stderr::note(format_args!(
                "to try it yourself, make your program open {saved} in place of {own}"
            ));
        }
        Ok(true)
    }
}
