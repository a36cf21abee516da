//! The drawn numbers, and the turn on which each is first drawn.

use std::collections::HashMap;

/// The turn of a number that is not drawn, and of a board that does not win.
pub(crate) const NEVER: u32 = u32::MAX;

pub(crate) const MAX_DRAWS: usize = 10_000_000;

/// Numbers above both this and the count of draws go in a map, so that no table is sized by the
/// largest number.
const TABLE_LIMIT: usize = 1 << 16;

#[derive(Clone, Debug, Eq)]
pub(crate) struct Draws {
    numbers: Vec<u32>,
    small_turns: Vec<u32>,
    /// The standard hasher is randomly keyed: chosen numbers cannot make it slow.
    large_turns: Option<HashMap<u32, u32>>,
}

impl Draws {
    #[inline]
    pub fn new(numbers: Vec<u32>) -> Self {
        let is_long = numbers.len() > TABLE_LIMIT;
        let mut small_turns = vec![NEVER; if is_long { numbers.len() + 1 } else { 128 }];
        let mut large_turns = None;
        // Backwards, so that a number's first draw overwrites its repeats.
        for (index, &number) in numbers.iter().enumerate().rev() {
            let turn = index as u32 + 1;
            match small_turns.get_mut(number as usize) {
                Some(slot) => *slot = turn,
                None => enter(&mut small_turns, &mut large_turns, number, turn, index + 1),
            }
        }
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
        if small + self.large_turns.as_ref().map_or(0, HashMap::len) == self.numbers.len() {
            return None;
        }
        self.numbers.iter().copied().zip(1..).find(|&(number, turn)| self.turn_of(number) != turn)
    }

    /// The turns of the numbers from 0 up: at least 128 of them.
    pub fn small_turns(&self) -> &[u32] {
        &self.small_turns
    }

    #[inline]
    pub fn turn_of(&self, number: u32) -> u32 {
        match self.small_turns.get(number as usize) {
            Some(&turn) => turn,
            None => self.large_turns.as_ref().map_or(NEVER, |turns| turn_of_large(turns, number)),
        }
    }
}

impl PartialEq for Draws {
    fn eq(&self, other: &Self) -> bool {
        self.numbers == other.numbers
    }
}

#[cold]
fn turn_of_large(turns: &HashMap<u32, u32>, number: u32) -> u32 {
    turns.get(&number).map_or(NEVER, |&turn| turn)
}

#[cold]
fn enter(
    small: &mut Vec<u32>,
    large: &mut Option<HashMap<u32, u32>>,
    number: u32,
    turn: u32,
    to_come: usize,
) {
    let place = number as usize;
    if place >= TABLE_LIMIT.max(small.len()) {
        large.get_or_insert_with(|| HashMap::with_capacity(to_come)).insert(number, turn);
    } else {
        if place >= small.len() {
            small.resize((place + 1).next_power_of_two(), NEVER);
        }
        small[place] = turn;
    }
}
