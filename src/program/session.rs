//! Runs a program, and keeps what it printed, so that no run is repeated by accident.

use super::output::{Answers, Question, Sample, Transcript};
use super::runner::{Handover, Run, Runner};
use super::way::Way;
use crate::Game;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;
use std::time::Duration;

/// So many games are handed to the runner together, where the check may not need all that follow.
/// It does not depend on the number of cores, so neither does a verdict.
pub const BATCH: usize = 8;
/// So many games are run twice, to see which numbers are timings or other noise.
const REPLAYS: usize = 2;
/// A coarse timing can repeat by luck, so more are run twice before a mere guess is blamed.
const REPLAYS_FOR_A_GUESS: usize = 10;

pub struct Session<'a, R> {
    pub runner: &'a mut R,
    pub question: Question<'a>,
    pub runs: u64,
    /// By the hash of what was handed over.
    transcripts: HashMap<u64, Rc<Transcript>>,
    hasher: RandomState,
}

impl<'a, R: Runner> Session<'a, R> {
    pub fn new(runner: &'a mut R, question: Question<'a>) -> Self {
        Self { runner, question, runs: 0, transcripts: HashMap::new(), hasher: RandomState::new() }
    }

    pub fn play(&mut self, way: &Way, game: &Game) -> Result<Rc<Transcript>, R::Error> {
        self.hand_over(&way.handover(game), 0)
    }

    /// Each `attempt` is a run of its own.
    pub fn hand_over(
        &mut self,
        handover: &Handover,
        attempt: usize,
    ) -> Result<Rc<Transcript>, R::Error> {
        Ok(self.hand_over_all(std::slice::from_ref(handover), attempt)?.remove(0))
    }

    pub fn play_all(&mut self, way: &Way, games: &[Game]) -> Result<Vec<Rc<Transcript>>, R::Error> {
        self.hand_over_all(&Vec::from_iter(games.iter().map(|game| way.handover(game))), 0)
    }

    pub fn hand_over_all(
        &mut self,
        handovers: &[Handover],
        attempt: usize,
    ) -> Result<Vec<Rc<Transcript>>, R::Error> {
        let keys: Vec<u64> =
            handovers.iter().map(|it| self.hasher.hash_one((it, attempt))).collect();
        let is_new = |(key, _): &(&u64, _)| !self.transcripts.contains_key(*key);
        let (new_keys, new): (Vec<u64>, Vec<Handover>) =
            keys.iter().zip(handovers).filter(is_new).map(|(key, it)| (*key, it.clone())).unzip();
        for ((key, handover), run) in new_keys.into_iter().zip(&new).zip(self.runner.run_all(&new)?)
        {
            let transcript = self.transcribe(handover, &run);
            self.transcripts.insert(key, Rc::new(transcript));
        }
        Ok(keys.iter().map(|key| self.transcripts[key].clone()).collect())
    }

    /// Has every game run again when it is next asked for.
    pub fn forget(&mut self) {
        self.transcripts.clear();
    }

    /// How long a run takes.
    pub fn time(&mut self, handover: &Handover) -> Result<Duration, R::Error> {
        let start = self.runner.clock();
        let run = self.runner.run(handover)?;
        self.transcribe(handover, &run);
        Ok(self.runner.clock() - start)
    }

    fn transcribe(&mut self, handover: &Handover, run: &Run) -> Transcript {
        self.runs += 1;
        let transcript = Transcript::new(run, self.question.pattern);
        log::debug!(
            "run {} by {:?} into {:?}: {:?}, with the last line {:?}",
            self.runs,
            handover.channel,
            Vec::from_iter(handover.files.iter().map(|(path, _)| path)),
            transcript.ending,
            transcript.output.last().or(transcript.errors.last()).map_or("", String::as_str),
        );
        transcript
    }

    /// Finds the answers in the output for these games.
    pub fn learn(&mut self, way: &Way, games: &[Game]) -> Result<Answers, R::Error> {
        let mut samples = Vec::new();
        for (game, transcript) in games.iter().zip(self.play_all(way, games)?) {
            if !transcript.was_stopped() {
                samples.push(Sample { game: game.clone(), transcript, again: None });
            }
        }
        // Where every output is the same, there is no noise to find.
        if samples.len() > 1
            && samples.iter().all(|it| it.transcript.values() == samples[0].transcript.values())
        {
            return Ok(Answers::learn(self.question, &samples));
        }
        samples.sort_by_key(|sample| sample.transcript.failed());
        let answers = self.learn_with_replays(way, &mut samples, REPLAYS)?;
        match answers.guess {
            Some(_) => self.learn_with_replays(way, &mut samples, REPLAYS_FOR_A_GUESS),
            None => Ok(answers),
        }
    }

    fn learn_with_replays(
        &mut self,
        way: &Way,
        samples: &mut [Sample],
        replays: usize,
    ) -> Result<Answers, R::Error> {
        let handovers: Vec<_> =
            samples.iter().take(replays).map(|it| way.handover(&it.game)).collect();
        for (sample, again) in samples.iter_mut().zip(self.hand_over_all(&handovers, 1)?) {
            sample.again = Some(again);
        }
        Ok(Answers::learn(self.question, samples))
    }
}
