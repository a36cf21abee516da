//! Runs a program on games, never twice on one, and learns to read what it prints.

use super::output::{AnswerPlaces, Question, Sample, Transcript};
use super::runner::{Handover, Runner};
use super::way::Way;
use crate::Game;
use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;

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
        attempt: u8,
    ) -> Result<Rc<Transcript>, R::Error> {
        let key = self.hasher.hash_one((handover, attempt));
        if let Some(transcript) = self.transcripts.get(&key) {
            return Ok(transcript.clone());
        }
        self.runs += 1;
        let transcript =
            Rc::new(Transcript::new(&self.runner.run(handover)?, self.question.pattern));
        self.transcripts.insert(key, transcript.clone());
        Ok(transcript)
    }

    /// Finds the answers in the output for these games, or for those up to the second that hangs.
    pub fn learn(&mut self, way: &Way, games: &[Game]) -> Result<AnswerPlaces, R::Error> {
        let (mut samples, mut has_hung) = (Vec::new(), false);
        for game in games {
            match self.play(way, game)? {
                transcript if transcript.was_stopped() && has_hung => break,
                transcript if transcript.was_stopped() => has_hung = true,
                transcript => samples.push(Sample::new(game.clone(), transcript)),
            }
        }
        let answers = AnswerPlaces::learn(self.question, &samples);
        if answers.are_beyond_doubt() {
            return Ok(answers);
        }
        let has_answered =
            |sample: &Sample| sample.transcript.has_numbers() && !sample.transcript.crashed();
        let index = samples.iter().position(has_answered).unwrap_or_default();
        samples[index].again = Some(self.hand_over(&way.handover(&samples[index].game), 1)?);
        Ok(AnswerPlaces::learn(self.question, &samples))
    }
}
