//! Runs a program, and keeps what it printed, so that no run is repeated by accident.

use super::output::{Answers, Question, Sample, Transcript};
use super::runner::{Handover, Runner};
use super::way::Way;
use crate::Game;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;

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
        let key = self.hasher.hash_one((handover, attempt));
        if let Some(transcript) = self.transcripts.get(&key) {
            return Ok(transcript.clone());
        }
        let transcript = Rc::new(self.run_afresh(handover)?);
        self.transcripts.insert(key, transcript.clone());
        Ok(transcript)
    }

    pub fn run_afresh(&mut self, handover: &Handover) -> Result<Transcript, R::Error> {
        self.runs += 1;
        let transcript = Transcript::new(&self.runner.run(handover)?, self.question.pattern);
        log::debug!(
            "run {} by {:?} into {:?}: {:?}, with the last line {:?}",
            self.runs,
            handover.channel,
            Vec::from_iter(handover.files.iter().map(|(path, _)| path)),
            transcript.ending,
            transcript.output.last().or(transcript.errors.last()).map_or("", String::as_str),
        );
        Ok(transcript)
    }

    /// Finds the answers in the output for these games.
    pub fn learn(&mut self, way: &Way, games: &[Game]) -> Result<Answers, R::Error> {
        let mut samples = Vec::new();
        for game in games {
            let transcript = self.play(way, game)?;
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
        for sample in samples.iter_mut().take(replays) {
            sample.again = Some(self.hand_over(&way.handover(&sample.game), 1)?);
        }
        Ok(Answers::learn(self.question, samples))
    }
}
