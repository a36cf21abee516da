//! Seeded games.
//!
//! Retrying whole games until first and last are untied cannot work for millions of boards. So
//! the two deciding boards and their places are fixed first, and every other board is redrawn
//! until it wins strictly between them.

mod dealer;
mod random;

pub(crate) use dealer::Dealer;
pub(crate) use random::Random;

use crate::game::{MAX_DRAWS, width_of};
use crate::outcome::layout;
use crate::{Error, ErrorKind, Game, Size};
use std::io::{self, Write};
use std::ops::RangeInclusive;

/// What real inputs look like: the turns of their first and last win, and a bound on the boards
/// that share a number.
pub(crate) const REAL_FIRST_WINS: RangeInclusive<u32> = 12..=34;
pub(crate) const REAL_LAST_WINS: RangeInclusive<u32> = 80..=92;
pub(crate) const REAL_SHARING: i32 = 37;

/// Makes new games. The same seed and settings give the same game on every platform and in every
/// release.
///
/// Every number is drawn once and none is twice on a board. Unless ties are allowed, exactly one
/// board wins first and one last, and neither on 0, as in real inputs.
///
/// ```
/// use squid_bingo::{Generator, Part};
///
/// let game = Generator::new(7).boards(10).game()?;
/// assert_eq!(game.outcome().boards(), 10);
/// assert_eq!(game.outcome().tied(Part::Two), 0);
/// # Ok::<(), squid_bingo::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    seed: u64,
    boards: u64,
    size: Size,
    numbers: Option<u32>,
    allow_ties: bool,
}

impl Generator {
    /// 100 boards of 5x5 over the numbers 0 to 99.
    pub fn new(seed: u64) -> Self {
        Self { seed, boards: 100, size: Size::PUZZLE, numbers: None, allow_ties: false }
    }

    /// How many boards.
    pub fn boards(self, boards: u64) -> Self {
        Self { boards, ..self }
    }

    /// The size of each board.
    pub fn size(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// Uses the numbers below this one. The default is four times the cells of a board.
    pub fn numbers(self, numbers: u32) -> Self {
        Self { numbers: Some(numbers), ..self }
    }

    /// Deals plain random boards, whoever wins when.
    pub fn allow_ties(self, allow_ties: bool) -> Self {
        Self { allow_ties, ..self }
    }

    /// Fails if no game has these settings.
    pub fn validate(&self) -> Result<(), Error> {
        self.checked_numbers().map(drop)
    }

    /// The game, in memory.
    pub fn game(&self) -> Result<Game, Error> {
        let mut deal = Deal::new(self)?;
        let mut cells = Vec::new();
        let wanted = self.boards.saturating_mul(self.size.cells() as u64);
        cells
            .try_reserve_exact(usize::try_from(wanted).unwrap_or(usize::MAX))
            .map_err(|_| Error::new(ErrorKind::Limit, "so many boards do not fit in memory"))?;
        (0..self.boards).for_each(|index| cells.extend(deal.board(index)));
        Game::new(deal.draws, self.size, cells)
    }

    /// Writes the game in the puzzle site's layout, in constant memory. The writer needs no
    /// buffering. What [`Generator::validate`] refuses is an [`io::ErrorKind::InvalidInput`].
    pub fn write(&self, mut writer: impl Write) -> io::Result<()> {
        let invalid = |error| io::Error::new(io::ErrorKind::InvalidInput, error);
        let mut deal = Deal::new(self).map_err(invalid)?;
        let width = width_of(&deal.draws);
        let mut text = Vec::new();
        layout::write_draws(&mut text, &deal.draws);
        for index in 0..self.boards {
            if text.len() >= 64 << 10 {
                writer.write_all(&text)?;
                text.clear();
            }
            layout::write_board(&mut text, deal.board(index), self.size.columns(), width);
        }
        writer.write_all(&text)
    }

    fn checked_numbers(&self) -> Result<u32, Error> {
        let (size, boards) = (self.size, self.boards);
        let numbers = self.numbers.unwrap_or(4 * size.cells() as u32);
        let impossible = |message: String| Error::new(ErrorKind::Impossible, message);
        if boards == 0 {
            return Err(impossible("a game needs at least one board".into()));
        }
        if (numbers as usize) < size.cells() {
            let cells = size.cells();
            return Err(impossible(format!("a board of {size} needs {cells} different numbers")));
        }
        if numbers as usize > MAX_DRAWS {
            let message = "every number is drawn, and the limit is 10,000,000 draws";
            return Err(Error::new(ErrorKind::Limit, message));
        }
        // First, last and those between need a turn each, and 0 needs one that decides nothing.
        let turns = Dealer::possible_wins(size, numbers).count() as u64;
        if !self.allow_ties && (turns < boards.min(3) || u64::from(numbers) <= boards.min(2)) {
            let message = "too few numbers for one first and one last winner, neither on 0";
            return Err(impossible(message.into()).with_help("use more numbers, or allow ties"));
        }
        Ok(numbers)
    }
}

struct Deal {
    dealer: Dealer,
    draws: Vec<u32>,
    /// The first and last winner, each with its place in the file.
    deciders: Vec<(u64, Vec<u32>)>,
    /// When the others win, unless ties are allowed.
    between: Option<RangeInclusive<u32>>,
    board: Vec<u32>,
}

impl Deal {
    fn new(settings: &Generator) -> Result<Self, Error> {
        let numbers = settings.checked_numbers()?;
        let mut dealer = Dealer::new(Random::new(settings.seed), settings.size, numbers);
        let mut draws: Vec<u32> = (0..numbers).collect();
        dealer.random.shuffle(&mut draws);
        let board = vec![0; settings.size.cells()];
        let mut deal = Self { dealer, draws, deciders: Vec::new(), between: None, board };
        if !settings.allow_ties {
            deal.fix_deciders(settings);
        }
        Ok(deal)
    }

    fn fix_deciders(&mut self, settings: &Generator) {
        let (boards, numbers) = (settings.boards, self.draws.len() as u32);
        let (mut first, mut last) = self.natural_wins(boards);
        if settings.size == Size::PUZZLE && numbers == 100 {
            first = first.clamp(*REAL_FIRST_WINS.start(), *REAL_FIRST_WINS.end());
            last = last.clamp(*REAL_LAST_WINS.start(), *REAL_LAST_WINS.end());
            if boards <= 100 {
                self.dealer.spread_evenly(REAL_SHARING);
            }
        }
        let apart = boards.min(3) as u32 - 1;
        first = first.min(Dealer::possible_wins(settings.size, numbers).end() - apart);
        last = if boards == 1 { first } else { last.max(first + apart) };

        let random = &mut self.dealer.random;
        let decides = |place: usize| [first, last].contains(&(place as u32 + 1));
        let mut zero = self.draws.iter().position(|&number| number == 0).unwrap_or_default();
        while decides(zero) {
            let other = random.index(self.draws.len());
            self.draws.swap(zero, other);
            zero = other;
        }
        let first_place = random.below(boards);
        let others = random.below(boards - 1);
        let last_place = others + u64::from(others >= first_place);
        self.deciders.push((first_place, self.dealer.winning_on(first)));
        self.deciders.push((last_place, self.dealer.winning_on(last)));
        self.between = Some(first + 1..=last - 1);
    }

    /// When the first and last of some plain random boards win.
    fn natural_wins(&mut self, boards: u64) -> (u32, u32) {
        (0..boards.min(100)).fold((u32::MAX, 0), |(first, last), _| {
            self.dealer.any(&mut self.board);
            let turn = self.dealer.winning_turn(&self.board);
            (first.min(turn), last.max(turn))
        })
    }

    fn board(&mut self, index: u64) -> &[u32] {
        match (self.deciders.iter().find(|(place, _)| *place == index), &self.between) {
            (Some((_, decider)), _) => self.board.copy_from_slice(decider),
            (None, Some(between)) => self.dealer.between(between, &mut self.board),
            (None, None) => self.dealer.any(&mut self.board),
        }
        self.board.iter_mut().for_each(|cell| *cell = self.draws[*cell as usize - 1]);
        &self.board
    }
}
