//! A game as it stands in the page's fields.

use crate::wording::wording;
use serde::{Deserialize, Serialize};
use squid_bingo::report::diagnosis::MAX_CELLS;
use squid_bingo::report::paragraph::Paragraph;
use squid_bingo::report::remarks;
use squid_bingo::{Backend, DrawsFile, Error, Game, Options};
use std::fmt::Display;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Entry {
    input: String,
    draws: String,
    size: String,
    diagonals: bool,
    /// The name of one, for the test that holds them against each other.
    backend: Option<String>,
}

#[derive(Serialize)]
pub struct Problem {
    remark: Paragraph,
    /// The field, line and column that are to blame.
    place: Option<(&'static str, u64, u64)>,
}

impl Problem {
    pub fn new(message: impl Display) -> Self {
        Self { remark: vec![remarks::error(message)], place: None }
    }

    fn in_field(field: &'static str) -> impl Fn(Error) -> Self {
        move |error| Self {
            remark: remarks::input_error(field, &error, wording),
            place: error.line().zip(error.column()).map(|(line, column)| (field, line, column)),
        }
    }
}

impl Entry {
    /// The game, and the notes and warnings on it.
    pub fn read(&self) -> Result<(Game, Paragraph), Problem> {
        let mut options = Options::new().examine_every_board().diagonals(self.diagonals);
        if let Some(name) = &self.backend {
            let backend = Backend::available().into_iter().find(|backend| backend.name() == name);
            options = options.backend(backend.ok_or_else(|| Problem::new("no such backend"))?);
        }
        let mut notes = Vec::new();
        if !self.size.trim().is_empty() {
            options = options.size(self.size.trim().parse().map_err(Problem::in_field("size"))?);
        }
        if !self.draws.trim().is_empty() {
            let draws =
                DrawsFile::read(self.draws.as_bytes()).map_err(Problem::in_field("draws"))?;
            notes = remarks::on_draws("the draws", &draws);
            options = options.draws(draws.numbers);
        }
        let game = options.read_game_up_to(self.input.as_bytes(), MAX_CELLS);
        let game = game.map_err(Problem::in_field("input"))?;
        notes.extend(remarks::on_game("the input", game.outcome()));
        Ok((game, notes))
    }
}
