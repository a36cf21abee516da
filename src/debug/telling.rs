//! One game whose wrong answers tell the common mistakes apart.
//!
//! Mistakes about the file's last board, 0 and overflow show only where they are aimed at, so the
//! game starts with those. Then one thing at a time is changed, and kept unless it tells less.

use super::draft::{Draft, TURNS};
use super::hypothesis::Hypothesis;
use super::model::{Model, Pick, RIGHT, Skip, Winners};
use super::trial::REAL_BOARDS;
use crate::generate::Random;
use crate::{Game, Line, Part, Size};

/// A start that has not led there after so many changes is given up.
const CHANGES: usize = 80;

/// A game like a real input, on which each common mistake gives a wrong pair of answers that no
/// other gives, however ties are broken. Only those whose part 2 is always 0 share theirs.
/// `late-first-check` is left out, since it needs an earlier win than a real input has.
///
/// Which game a seed gives may change between releases.
///
/// ```
/// use squid_bingo::Part;
/// use squid_bingo::debug::{Mistake, diagnose_both, telling_game};
///
/// let (game, mistake) = (telling_game(1), &Mistake::all()[7]);
/// let answers = Part::BOTH.map(|part| mistake.play(&game, part).unwrap().answer);
/// assert_eq!(diagnose_both(&game, answers)?.causes[0].mistakes, [mistake]);
/// # Ok::<(), squid_bingo::Error>(())
/// ```
pub fn telling_game(seed: u64) -> Game {
    let mut random = Random::new(seed);
    loop {
        let mut best = aimed(&mut random);
        let mut blamed = clashes(&best.game());
        for _ in 0..CHANGES {
            if blamed.is_empty() && best.is_fair() {
                return best.game();
            }
            let mut draft = best.reseeded(random.next());
            change(&mut draft, &blamed, &mut random);
            let after = draft.is_fair().then(|| clashes(&draft.game()));
            if let Some(after) = after.filter(|after| after.len() <= blamed.len()) {
                (best, blamed) = (draft, after);
            }
        }
    }
}

pub(crate) fn is_telling(game: &Game) -> bool {
    let is_full_size =
        game.outcome().boards() == REAL_BOARDS as u64 && game.draws().len() == TURNS as usize;
    Model::can_play(game) && is_full_size && clashes(game).is_empty()
}

fn aimed(random: &mut Random) -> Draft {
    loop {
        // The first win falls between two batches of five draws.
        let mut draft = Draft::new(random.next(), REAL_BOARDS, [26..=29, 80..=82]);
        draft.leave_last_alone();
        // The file's last board wins first, with a score past 16 bits, and by no row until the end.
        draft.mark_little(Part::One, Line::Column(5));
        draft.leave_to_the_end(Part::One, Line::Column(1));
        draft.move_to_end(Part::One);
        draft.score_with(Part::One, (60..80).rev().chain(80..100));
        // Without any rows, or any columns, these win last; with only some missed, they do not.
        draft.block(40, Line::Row(3));
        draft.block(60, Line::Column(3));
        draft.win_by(Part::Two, Line::Column(5));
        draft.decoy(Size::PUZZLE.places(Line::Diagonal(1)));
        draft.zero_on_line(Part::Two);
        draft.wait_for_zero(20);
        // The last winner is alone for two draws, unless a loop that skips boards holds these up.
        draft.crowd_on(draft.turn(Part::Two) - 2, Part::Two, 4, false);
        if draft.is_fair() {
            return draft;
        }
    }
}

fn change(draft: &mut Draft, blamed: &[u64], random: &mut Random) {
    let part = Part::BOTH[random.index(2)];

    match random.below(10) {
        0 => draft.crowd_on(
            draft.turn(Part::Two) - 2,
            Part::Two,
            1 + random.index(4),
            random.index(2) == 0,
        ),
        1 => draft.win_by(Part::Two, Line::Column(5)),
        2 => draft.decoy(Size::PUZZLE.places(Line::Diagonal(1))),
        3 => draft.zero_on_line(Part::Two),
        4 => draft.wait_for_zero(1 + random.below(REAL_BOARDS as u64)),
        5 => draft.draw_on(0, random.between(1, 100)),
        6 => draft.draw_on(random.between(0, 99), draft.turn(part)),
        7 => (0..10).for_each(|_| draft.redeal(1 + random.below(REAL_BOARDS as u64))),
        _ => draft.redeal(blamed[random.index(blamed.len())]),
    }
}

/// Each time that a mistake may give the two answers of the right model, or of any form of
/// another mistake: the board that it scores in part 2.
fn clashes(game: &Game) -> Vec<u64> {
    let predict = |model: Model| Part::BOTH.map(|part| model.predict(game, part).answers);
    // No real input is won so early that a late first look would show.
    let forms: Vec<_> = Hypothesis::singles()
        .filter(|it| it.is_common() && it.model.first_look == RIGHT.first_look)
        .map(|it| (predict(it.model), it))
        .collect();
    let right = (predict(RIGHT), Hypothesis::NO_MISTAKE);
    let mut boards = Vec::new();
    for (answers, hypothesis) in forms.iter().filter(|(_, it)| it.is_usual()) {
        let overlap = |(own, other): (&Vec<_>, &Vec<_>)| own.iter().any(|it| other.contains(it));
        let rivals = forms.iter().chain([&right]).filter(|(theirs, rival)| {
            answers.iter().zip(theirs).all(overlap)
                && rival.mistakes() != hypothesis.mistakes()
                && !(ends_on_zero(&hypothesis.model) && ends_on_zero(&rival.model))
        });
        let picks = rivals.map(|(_, rival)| rival.model.play(game, Part::Two).picks);
        boards.extend(picks.map(|picks| picks.first().map_or(1, |pick| pick.board)));
    }
    boards
}

/// Whether part 2 of any game of 100 boards is scored after the last draw. That usually gives 0.
fn ends_on_zero(model: &Model) -> bool {
    model.winners == Winners::WinOnEachDraw
        || matches!(model.last, Pick::LastMarkedOn(_))
        || model.after_winner == Skip::Rest && model.skipped_are_marked
}
