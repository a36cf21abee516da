//! The drawn numbers, and the turn on which each is first drawn.

use std::collections::HashMap;
use std::hint::select_unpredictable;

/// The turn of a number that is not drawn, and of a board that does not win.
pub(crate) const NEVER: u32 = u32::MAX;

pub(crate) const MAX_DRAWS: usize = 10_000_000;

/// Numbers above both this and the count of draws go in a map, so that no table is sized by the
/// largest number.
const TABLE_LIMIT: usize = 1 << 16;

/// The table always has room for this many numbers: a power of two above the puzzle's.
const SMALL: usize = 128;

/// The standard hasher is randomly keyed: chosen numbers cannot make it slow. The box keeps an
/// `Outcome` small.
type LargeTurns = Box<HashMap<u32, u32>>;

#[derive(Clone, Debug, Eq)]
pub(crate) struct Draws {
    numbers: Vec<u32>,
    small_turns: Vec<u32>,
    large_turns: Option<LargeTurns>,
}

impl Draws {
    #[inline(always)]
    pub fn new(numbers: Vec<u32>) -> Self {
        let (small_turns, large_turns) = if are_small(&numbers) {
            let mut table = vec![NEVER; SMALL];
            backwards(&numbers).for_each(|(number, turn)| table[number as usize % SMALL] = turn);
            (table, None)
        } else {
            turns_of_any(&numbers)
        };
        Self { numbers, small_turns, large_turns }
    }

    pub fn push(&mut self, number: u32) {
        self.numbers.push(number);
        let turn = self.turn_of(number).min(self.last_turn());
        enter(&mut self.small_turns, &mut self.large_turns, number, turn, 1);
    }

    pub fn numbers(&self) -> &[u32] {
        &self.numbers
    }

    pub fn last_turn(&self) -> u32 {
        self.numbers.len() as u32
    }

    pub fn number_on(&self, turn: u32) -> u32 {
        self.numbers[turn as usize - 1]
    }

    /// The first number that is drawn again, and the turn of the repeat.
    pub fn first_repeat(&self) -> Option<(u32, u32)> {
        // Counting spares most games a look-up for every draw.
        let small = self.small_turns.iter().filter(|&&turn| turn != NEVER).count();
        if small + self.large_turns.as_ref().map_or(0, |turns| turns.len()) == self.numbers.len() {
            return None;
        }
        self.numbers.iter().copied().zip(1..).find(|&(number, turn)| self.turn_of(number) != turn)
    }

    /// The turns of the numbers from 0 up: at least 128 of them.
    pub fn small_turns(&self) -> &[u32] {
        &self.small_turns
    }

    /// The sum of those `numbers` that are not drawn by `turn`.
    pub fn sum_after(&self, numbers: &[u32], turn: u32) -> u64 {
        let if_later = |number, drawn| u64::from(select_unpredictable(drawn > turn, number, 0));
        match (<&[u32; 25]>::try_from(numbers), self.small_turns.first_chunk::<SMALL>()) {
            // The puzzle's boards need no loop and no bounds check.
            (Ok(numbers), Some(table)) if are_small(numbers) => {
                numbers.iter().map(|&number| if_later(number, table[number as usize % SMALL])).sum()
            }
            _ => numbers.iter().map(|&number| if_later(number, self.turn_of(number))).sum(),
        }
    }

    #[inline]
    pub fn turn_of(&self, number: u32) -> u32 {
        match self.small_turns.get(number as usize) {
            Some(&turn) => turn,
            None => turn_of_large(&self.large_turns, number),
        }
    }
}

impl PartialEq for Draws {
    fn eq(&self, other: &Self) -> bool {
        self.numbers == other.numbers
    }
}

#[inline(always)]
fn are_small(numbers: &[u32]) -> bool {
    numbers.iter().fold(0, |bits, number| bits | number) < SMALL as u32
}

/// The draws and their turns, in the order in which a number's first draw overwrites its repeats.
fn backwards(numbers: &[u32]) -> impl Iterator<Item = (u32, u32)> {
    numbers.iter().enumerate().rev().map(|(index, &number)| (number, index as u32 + 1))
}

fn turns_of_any(numbers: &[u32]) -> (Vec<u32>, Option<LargeTurns>) {
    let is_long = numbers.len() > TABLE_LIMIT;
    let (mut small, mut large) =
        (vec![NEVER; if is_long { numbers.len() + 1 } else { SMALL }], None);
    for (number, turn) in backwards(numbers) {
        enter(&mut small, &mut large, number, turn, turn as usize);
    }
    (small, large)
}

#[cold]
fn turn_of_large(turns: &Option<LargeTurns>, number: u32) -> u32 {
    turns.as_ref().and_then(|turns| turns.get(&number)).map_or(NEVER, |&turn| turn)
}

#[inline]
fn enter(
    small: &mut Vec<u32>,
    large: &mut Option<LargeTurns>,
    number: u32,
    turn: u32,
    to_come: usize,
) {
    let place = number as usize;
    if place >= TABLE_LIMIT.max(small.len()) {
        large.get_or_insert_with(|| HashMap::with_capacity(to_come).into()).insert(number, turn);
    } else {
        if place >= small.len() {
            small.resize((place + 1).next_power_of_two(), NEVER);
        }
        small[place] = turn;
    }
}
