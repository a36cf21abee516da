//! Puts a program through the library's check, giving it every benefit of the doubt on layout.

use super::Check;
use super::answers::{Answers, Reading};
use super::claim::right_answer;
use super::layout::Layout;
use super::numbers::Numbers;
use super::program::{Program, Run};
use super::verdict::{Fault, Kind, clipped};
use anyhow::Result;
use squid_bingo::debug;
use squid_bingo::{Game, Part};
use std::collections::HashMap;
use std::rc::Rc;

/// The games over which the output is learned.
const LEARNING_GAMES: usize = 5;

/// One game, as the program was given it and answered it.
#[derive(Clone)]
pub struct Played {
    pub game: Game,
    pub text: String,
    pub run: Rc<Run>,
    pub readings: [Option<Reading>; 2],
}

impl Played {
    pub fn answer(&self, part: Part) -> Option<i128> {
        self.readings[part as usize].as_ref().map(|reading| reading.value)
    }

    pub fn is_right(&self, part: Part) -> bool {
        self.answer(part) == right_answer(&self.game, part)
    }
}

pub struct Trial<'a> {
    check: &'a Check,
    games: debug::Check,
    parts: Vec<Part>,
    program: Program,
    notes: Vec<String>,
    layout: Layout,
    /// The other file ending, until it has been tried.
    untried: Option<Layout>,
    /// By the text that was given, so that no game is run twice.
    runs: HashMap<[String; 2], Rc<Run>>,
    /// A run that ended badly, but with the right answers.
    crashed_when_right: Option<Rc<Run>>,
}

/// Why an attempt ended early.
enum Stop {
    Fault(Box<Fault>),
    /// The program is right with the other file ending: start again with that.
    OtherEnding,
    Error(anyhow::Error),
}

impl From<anyhow::Error> for Stop {
    fn from(error: anyhow::Error) -> Self {
        Self::Error(error)
    }
}

impl Stop {
    fn at(played: Played, kind: Kind) -> Self {
        Self::Fault(Box::new(Fault { kind, played }))
    }
}

impl<'a> Trial<'a> {
    pub fn new(check: &'a Check) -> Result<Self> {
        let own = match &check.input_file {
            Some(input) => Layout::of_files(input, check.draws_file.as_deref())?,
            None => None,
        };
        let untried = own.is_none().then(|| check.fit(Layout::of_site().with_end("")));
        let games = debug::Check::new(check.seed).strict(check.strict);
        Ok(Self {
            check,
            games: check.part.map_or(games.clone(), |part| games.part(part)),
            parts: check.parts(),
            program: Program::new(check)?,
            notes: Vec::new(),
            layout: own.unwrap_or_else(|| check.fit(Layout::of_site())),
            untried,
            runs: HashMap::new(),
            crashed_when_right: None,
        })
    }

    /// Returns `None` if the program passes.
    pub fn run(&mut self) -> Result<Option<Fault>> {
        loop {
            match self.attempt() {
                Ok(()) => break,
                Err(Stop::Fault(fault)) => return Ok(Some(*fault)),
                Err(Stop::Error(error)) => return Err(error),
                Err(Stop::OtherEnding) => self.notes.push(
                    "The program needs its input to end without a newline, so it was tested that \
                     way. The site's files end with one."
                        .into(),
                ),
            }
        }
        if let Some(run) = &self.crashed_when_right {
            let ending = match run.failed_assertion() {
                true => "fails an assertion: remove the line that asserts your own answer",
                false => "exits with an error",
            };
            self.notes.push(format!("It prints the right answers, then {ending}."));
        }
        Ok(None)
    }

    /// Cleans up, and returns the number of runs and the notes for the user.
    pub fn finish(self) -> (u64, Vec<String>) {
        (self.program.runs, self.notes)
    }

    fn attempt(&mut self) -> Result<(), Stop> {
        self.crashed_when_right = None;
        let mut answers = self.learn()?;
        let mut latest: Option<Played> = None;
        let failure = self.games.clone().run(|game, part| {
            let played = match latest.take().filter(|played| played.game == *game) {
                Some(played) => played,
                None => self.judge(game, &mut answers)?,
            };
            Ok::<_, Stop>(latest.insert(played).answer(part))
        })?;
        if let Some(failure) = failure {
            let played = self.play(&self.layout.clone(), &failure.game, &mut answers)?;
            let kind = match self.unanswered(&answers) {
                Some(part) if failure.mistakes.is_empty() => Kind::Unanswered(part),
                _ => Kind::Wrong(Box::new(failure)),
            };
            return Err(Stop::at(played, kind));
        }
        if self.check.strict {
            self.other_layouts(&mut answers)?;
        }
        // Said so that a pass on the wrong numbers cannot go unseen.
        let readings = latest.into_iter().flat_map(|played| played.readings).zip(Part::BOTH);
        let sources =
            readings.filter(|(_, part)| self.parts.contains(part)).filter_map(|(reading, part)| {
                Some(format!(
                    "Part {part} was read from lines such as \"{}\".",
                    clipped(reading?.line.trim())
                ))
            });
        self.notes.push(sources.collect::<Vec<_>>().join("\n"));
        Ok(())
    }

    /// Learns where the answers are, or finds that there are none to check.
    fn learn(&mut self) -> Result<Answers, Stop> {
        let games: Vec<Game> = self.games.games().take(LEARNING_GAMES).collect();
        let mut runs = Vec::new();
        for game in &games {
            let run = self.run_once(&self.layout.clone(), game)?;
            runs.push(run.clone());
            if run.was_stopped() {
                break;
            }
        }
        let runs: Vec<_> = games.iter().zip(runs.iter().map(Rc::as_ref)).collect();
        let mut answers = Answers::learn(self.check.pattern.clone(), &self.parts, &runs);
        for (game, _) in &runs {
            self.judge(game, &mut answers)?;
        }
        let played = self.play(&self.layout.clone(), &games[0], &mut answers)?;
        if answers.follow_the_game {
            let asserts = runs.iter().all(|(_, run)| run.failed_assertion());
            return match self.unanswered(&answers) {
                Some(part) if asserts => Err(Stop::at(played, Kind::Unanswered(part))),
                _ => Ok(answers),
            };
        }
        let values = |run| Vec::from_iter(Numbers::of(run).all.iter().map(|number| number.value));
        let first = values(&played.run);
        let never_changes = !first.is_empty() && runs.iter().all(|(_, run)| values(run) == first);
        let has_answers = played.readings.iter().any(Option::is_some);
        let ignores_game = has_answers || never_changes && !played.run.crashed();
        Err(Stop::at(played, if ignores_game { Kind::NotReading } else { Kind::Broken }))
    }

    fn unanswered(&self, answers: &Answers) -> Option<Part> {
        self.parts.iter().copied().find(|&part| !answers.has_place(part))
    }

    fn judge(&mut self, game: &Game, answers: &mut Answers) -> Result<Played, Stop> {
        let played = self.play(&self.layout.clone(), game, answers)?;
        if self.is_right(&played) {
            if played.run.crashed() {
                self.crashed_when_right = Some(played.run.clone());
            }
            return Ok(played);
        }
        if let Some(other) = self.untried.take()
            && self.does_better(&other, &played)?
        {
            self.layout = other;
            return Err(Stop::OtherEnding);
        }
        if played.run.was_stopped() { Err(Stop::at(played, Kind::Stopped)) } else { Ok(played) }
    }

    /// Whether another layout cures a crash or a wrong answer.
    fn does_better(&mut self, layout: &Layout, played: &Played) -> Result<bool> {
        let run = self.run_once(layout, &played.game)?;
        // What was learned may have come from crashes, so both outputs are read afresh.
        let merit = |run: &Run| {
            let pattern = self.check.pattern.clone();
            let mut answers = Answers::learn(pattern, &self.parts, &[(&played.game, run)]);
            let again = Played { readings: answers.read(&played.game, run), ..played.clone() };
            let right = self.parts.iter().filter(|&&part| again.is_right(part)).count();
            (!run.was_stopped(), right, !run.crashed())
        };
        Ok(merit(&run) > merit(&played.run))
    }

    fn is_right(&self, played: &Played) -> bool {
        !played.run.was_stopped() && self.parts.iter().all(|&part| played.is_right(part))
    }

    fn other_layouts(&mut self, answers: &mut Answers) -> Result<(), Stop> {
        let layouts = [
            ("ends with a newline", Layout::of_site()),
            ("ends without a newline", Layout::of_site().with_end("")),
            ("ends with a blank line", Layout::of_site().with_end("\n\n")),
            ("has CRLF line ends", Layout::with_line_end("\r\n")),
        ];
        // The last board matters most here, so the games are those that it decides.
        let decided_by_last = |game: &Game| {
            Part::BOTH.iter().any(|&part| {
                game.outcome().winner(part).is_some_and(|b| b.index() == game.outcome().boards())
            })
        };
        let games: Vec<Game> = self.games.games().filter(decided_by_last).take(3).collect();
        for (what, layout) in layouts {
            for game in &games {
                let played = self.play(&self.check.fit(layout.clone()), game, answers)?;
                if !self.is_right(&played) {
                    return Err(Stop::at(played, Kind::Layout(what)));
                }
            }
        }
        Ok(())
    }

    fn play(&mut self, layout: &Layout, game: &Game, answers: &mut Answers) -> Result<Played> {
        let run = self.run_once(layout, game)?;
        let readings = answers.read(game, &run);
        Ok(Played { game: game.clone(), text: layout.write(game).concat(), run, readings })
    }

    fn run_once(&mut self, layout: &Layout, game: &Game) -> Result<Rc<Run>> {
        let text = layout.write(game);
        if let Some(run) = self.runs.get(&text) {
            return Ok(run.clone());
        }
        let run = Rc::new(self.program.run(&text)?);
        self.runs.insert(text, run.clone());
        Ok(run)
    }
}
