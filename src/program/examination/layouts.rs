//! Tries the same games in files that are laid out otherwise.

use super::{Concluded, Examination};
use crate::program::{Conclusion, Note, Played, Runner, Status, Way};
use crate::{Game, Part};

/// So many failed games must come right before a layout is said to cure them.
const CURES: usize = 3;
/// One run can fail by chance.
const RUNS_TO_BLAME: u8 = 2;

type Rewrite = fn(&str) -> String;
/// Each completes "its file ...".
const LAYOUTS: [(&str, Rewrite); 4] = [
    ("ends with a newline", |text| format!("{}\n", text.trim_end())),
    ("ends without a newline", |text| text.trim_end().into()),
    ("ends with a blank line", |text| format!("{}\n\n", text.trim_end())),
    ("has CRLF line ends", |text| text.replace("\r\n", "\n").replace('\n', "\r\n")),
];

impl<R: Runner> Examination<'_, R> {
    /// If a change to the file cures the games that went wrong, the bug is in the reading.
    pub(super) fn look_for_a_cure(&mut self) -> Result<(), R::Error> {
        let games: Vec<_> =
            self.failed.iter().take(CURES).map(|&index| self.games[index].clone()).collect();
        for (what, rewrite) in LAYOUTS.into_iter().filter(|_| games.len() == CURES) {
            if self.first_miss(&self.verdict.way.rewritten(rewrite), &games, 1)?.is_none() {
                self.verdict.notes.push(Note::CuredBy { what, games: CURES });
                break;
            }
        }
        Ok(())
    }

    /// For a program that is right in its usual layout.
    pub(super) fn try_other_layouts(&mut self) -> Result<Option<Concluded>, R::Error> {
        // The last board matters most here, so the games are those that it decides.
        let is_decided_by_last = |game: &&Game| {
            let outcome = game.outcome();
            Part::BOTH
                .iter()
                .any(|&part| outcome.winner(part).is_some_and(|b| b.index() == outcome.boards()))
        };
        let games: Vec<Game> =
            self.games.iter().filter(is_decided_by_last).take(4).cloned().collect();
        let usual = self.verdict.way.clone();
        let is_of_layout =
            |note: &Note| matches!(note, Note::NeedsNoFinalNewline | Note::NeedsLayoutOf(_));
        let is_said = self.verdict.notes.iter().any(is_of_layout);
        if !is_said && self.first_miss(&usual.in_site_layout(), &games, RUNS_TO_BLAME)?.is_some() {
            self.verdict.notes.push(Note::ReliesOnOwnLayout);
        }
        for (what, rewrite) in LAYOUTS.into_iter().filter(|_| self.request.strict) {
            if let Some(played) =
                self.first_miss(&usual.rewritten(rewrite), &games, RUNS_TO_BLAME)?
            {
                for part in self.parts().into_iter().filter(|&part| !played.is_right(part)) {
                    self.verdict.parts[part as usize] = Status::Failed;
                }
                return Ok(Some((Conclusion::Layout(what), played)));
            }
        }
        Ok(None)
    }

    /// The first of these games that it gets wrong this way, in each of so many runs.
    fn first_miss(
        &mut self,
        way: &Way,
        games: &[Game],
        runs: u8,
    ) -> Result<Option<Played>, R::Error> {
        for game in games {
            for attempt in 0..runs {
                let transcript = self.session.hand_over(&way.handover(game), attempt)?;
                let played = self.read(way, game, transcript);
                if self.parts().into_iter().all(|part| played.is_right(part)) {
                    break;
                } else if attempt + 1 == runs || played.transcript.was_stopped() {
                    return Ok(Some(played));
                }
            }
        }
        Ok(None)
    }
}
