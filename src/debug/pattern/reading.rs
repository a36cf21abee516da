//! Reads a wrong number as some board, after some turn, scored in some way.
//!
//! One number has many readings. The one that is kept fits so many games that luck would need to
//! be better than a million to one. Small games count most, since they have few scores to hit.

use super::moments::{WrongAnswer, boards, turns};
use super::scorings::{How, ways_to_score};
use super::{MISS, SCORES, Worded, share};
use crate::Part;
use crate::debug::case::Case;
use crate::debug::moment::Moment;
use crate::debug::suspect::Suspect;

/// Odds as bits: a million to one, times the readings that are tried.
const CONVINCING: f64 = 35.0;
/// A reading is dropped once it has missed so many more games than it fits.
const HOPELESS: usize = 5;
/// The bits by which a reading must beat a plainer one, which is tried first: more than one game.
const PLAINER: f64 = 18.0;

/// The best reading of the wrong answers to a part, as a sentence. It must say about as much as
/// the exact numbers that are `explained` already.
pub(super) fn best(cases: &[&Case], part: Part, explained: usize) -> Option<String> {
    let (wrong, right): (Vec<&Case>, Vec<_>) = cases.iter().partition(|case| case.is_wrong(part));
    let answers: Vec<_> = wrong.iter().filter_map(|case| WrongAnswer::new(case, part)).collect();
    let ways = ways_to_score();
    let mut best = (CONVINCING.max((explained as f64 - 1.0) * SCORES.log2()), None);
    let mut weigh = |whose: String, moments: Vec<Vec<Moment>>, ways: &[Worded<How>]| {
        // With thousands of moments to choose from, only the plain score is worth trying.
        let is_wide = moments.iter().any(|moments| moments.len() > 1000);
        for (how, fits) in ways.iter().take(if is_wide { 1 } else { ways.len() }) {
            if let Some((hits, weight)) = weight(&answers, &moments, fits)
                && weight > best.0
            {
                let games = share(hits, wrong.len());
                let it = if hits == wrong.len() { "it" } else { "it answers as though it" };
                let text = format!("On {games} that it gets wrong, {it} scores {whose}{how}.");
                best = (weight + PLAINER, Some(text));
            }
        }
    };
    let turns = turns(part);
    for (who, boards) in boards(part) {
        for (when, turns) in &turns {
            let moments = answers.iter().map(|it| it.moments(&boards, turns)).collect();
            weigh(who.clone() + when, moments, &ways);
        }
    }
    // A known mistake may be half of the story, unless it would have spoiled a right answer. With the
    // plain score, it is a likeness.
    for suspect in Suspect::singles().filter(|it| right.iter().all(|case| it.allows(case, part))) {
        let picks =
            answers.iter().map(|answer| suspect.model.play(answer.game, part).picks).collect();
        weigh(
            format!("the board that the mistake {:?} would pick", suspect.mistakes()[0]),
            picks,
            &ways[1..],
        );
    }
    best.1
}

/// How many games a reading fits and the odds against that, in bits, unless it fits too few.
fn weight(answers: &[WrongAnswer], moments: &[Vec<Moment>], fits: &How) -> Option<(usize, f64)> {
    let (mut hits, mut misses, mut bits) = (0, 0, 0.0);
    for (answer, moments) in answers.iter().zip(moments) {
        match moments.iter().find_map(|moment| fits(answer, moment)) {
            Some(odds) => {
                (hits, bits) = (hits + 1, bits + (odds / moments.len() as f64).log2().max(0.0))
            }
            None if misses > hits + HOPELESS => return None,
            None => (misses, bits) = (misses + 1, bits - MISS),
        }
    }
    (hits > 2 * misses).then_some((hits, bits))
}
