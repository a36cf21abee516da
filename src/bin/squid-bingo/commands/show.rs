//! `show`: boards as grids, with the working.

use crate::input::Input;
use crate::{Exit, output};
use anyhow::{Result, ensure};
use squid_bingo::report::grid;
use squid_bingo::report::paragraph::Paragraph;
use squid_bingo::{Board, Outcome, Part};

/// Draw the first and last winner, or any board after any turn
#[derive(clap::Args)]
#[command(after_help = "Examples:
  squid-bingo show input.txt
  squid-bingo show input.txt --board 37 --turn 12")]
pub struct Show {
    /// Draw this board, counted from 1 [default: the first and last winner]
    #[arg(long, value_name = "N")]
    board: Option<u64>,
    /// As it stands after this turn; 0 is before the first draw [default: when it wins]
    #[arg(long, value_name = "T")]
    turn: Option<u32>,
    /// Draw only the winner of this part
    #[arg(long, value_name = "1|2", value_parser = crate::parse_part, conflicts_with = "board")]
    part: Option<Part>,
    #[command(flatten)]
    input: Input,
}

impl Show {
    pub fn run(self) -> Result<Exit> {
        let (outcome, grids) = match self.board {
            Some(index) => self.one_board(index)?,
            None => self.winners()?,
        };
        let turns = outcome.draws().len();
        if let Some(turn) = self.turn {
            ensure!(turn as usize <= turns, "there is no turn {turn}: the turns are 0 to {turns}");
        }
        if !grids.is_empty() {
            output::print_report(&[&grids[..], &[grid::legend()]].concat())?;
        }
        let verdict = self.input.remark_on(&outcome);
        Ok(if grids.is_empty() { verdict } else { Exit::Success })
    }

    fn draw(&self, title: &str, board: Board) -> Paragraph {
        grid::titled(title, self.turn.map_or(board, |turn| board.after(turn)))
    }

    fn winners(&self) -> Result<(Outcome, Vec<Paragraph>)> {
        let outcome = self.input.solve(0)?;
        let titled = [(Part::One, "Part 1: first to win"), (Part::Two, "Part 2: last to win")];
        let draw = |(part, title)| Some(self.draw(title, outcome.winner(part)?));
        let grids = titled
            .into_iter()
            .filter(|&(part, _)| self.part.is_none_or(|wanted| wanted == part))
            .filter_map(draw)
            .collect();
        Ok((outcome, grids))
    }

    fn one_board(&self, index: u64) -> Result<(Outcome, Vec<Paragraph>)> {
        let mut grid = Vec::new();
        let outcome = self.input.read(|options, reader| {
            options.for_each_board(reader, |board| {
                if board.index() == index {
                    grid = self.draw(&format!("Board {index}"), board);
                }
            })
        })?;
        let boards = outcome.boards();
        ensure!(!grid.is_empty(), "there is no board {index}: the boards are 1 to {boards}");
        Ok((outcome, vec![grid]))
    }
}
