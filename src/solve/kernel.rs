//! The vector kernel for the puzzle's own layout. It takes the boards whose every byte fits and
//! stops at any other; it never reports an error.
//!
//! Four boards go through at once, one in each 16-byte lane. A row is one load. Shuffles gather
//! the tens and the ones, a table turns numbers into turns, and more shuffles line the turns up
//! so that each byte of the lane is one line of the board. Only boards that may come first or
//! last are ever scored.

use super::Visitor;
use crate::backend::dispatch;
use crate::game::{Contender, Kept, NEVER, Rules, Standings};
use crate::input::Reader;
use crate::{Board, Error, Size};
use fearless_simd::{Level, prelude::*, u8x16, u8x64};
use std::sync::LazyLock;

/// The bytes in a blank line and five rows.
const LF: usize = 76;
const CRLF: usize = 82;
/// Boards judged between two visits to the standings.
const BATCH: usize = 256;
const NO_TURN: u8 = u8::MAX;

/// A row with the byte before and after it, XORed with this, leaves digits and zeros.
/// A space in the tens leaves 16.
const ROW: [u8; 16] = *b"\n00 00 00 00 00\n";
const ROW_LIMITS: [u8; 16] = [0, 16, 9, 0, 16, 9, 0, 16, 9, 0, 16, 9, 0, 16, 9, 0];
/// The top bit marks what is neither a digit nor a space.
const TENS: [u8; 16] = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 128, 128, 128, 128, 128, 128];

/// Rows 1 to 3 share one lane, rows 4 and 5 another. This byte is spare in both, and holds 0.
const SPARE: u8 = 15;

/// For each of a line's five cells, and each half of the board: where every line finds that cell.
type LineShuffles = [[[u8; 16]; 2]; 5];

static LINES: LazyLock<[LineShuffles; 2]> = LazyLock::new(|| {
    [false, true].map(|diagonals| {
        let lines: Vec<_> = Size::PUZZLE.lines(diagonals).collect();
        let mut shuffles = [[[SPARE; 16]; 2]; 5];
        for (byte, &line) in lines.iter().cycle().take(16).enumerate() {
            for (cell, place) in Size::PUZZLE.places(line).enumerate() {
                shuffles[cell][place / 15][byte] = (place % 15) as u8;
            }
        }
        shuffles
    })
});

/// The turn of each number below 100.
struct TurnTable {
    turns: [u8; 128],
    /// Each turn XOR that of the number 16 below.
    changes: [u8; 112],
}

impl TurnTable {
    #[inline(always)]
    fn new(turns: [u8; 128]) -> Self {
        let changes = std::array::from_fn(|n| turns[n] ^ if n < 16 { 0 } else { turns[n - 16] });
        Self { turns, changes }
    }

    #[inline(always)]
    fn look_up<S: Simd>(&self, numbers: u8x64<S>) -> u8x64<S> {
        let simd = numbers.token();
        if cfg!(not(target_arch = "x86_64")) || S::u8s::LEN == 64 {
            let low = u8x64::from_slice(simd, &self.turns[..64]);
            return low.concat_swizzle_dyn(u8x64::from_slice(simd, &self.turns[64..]), numbers);
        }
        // Before AVX-512, a shuffle reaches 16 bytes: it reads an index's low four bits, and
        // gives 0 for a negative one. So a number collects every change up to its own.
        let (mut turns, mut indices) = (u8x64::splat(simd, 0), numbers);
        for &changes in self.changes.as_chunks().0 {
            turns ^= lanes(simd, changes).swizzle_dyn_within_blocks(indices);
            indices -= 16;
        }
        turns
    }
}

/// Whether `text` starts with a board that the kernel would take.
#[inline]
pub(super) fn fits(level: Level, text: &[u8]) -> bool {
    dispatch!(level, simd => match (text.first_chunk::<LF>(), text.first_chunk::<CRLF>()) {
        (Some(board @ [b'\n', ..]), _) => numbers(simd, [board; 4]).1 == 0,
        (_, Some(board)) => numbers(simd, [board; 4]).1 == 0,
        _ => false,
    })
}

pub(super) struct Kernel<'a> {
    level: Level,
    rules: &'a Rules,
    turns: TurnTable,
    lines: &'static LineShuffles,
}

impl<'a> Kernel<'a> {
    /// `None` if the turn of some two-digit number does not fit in a byte.
    #[inline]
    pub fn new(level: Level, rules: &'a Rules) -> Option<Self> {
        let wide: &[u32; 128] = rules.draws.small_turns().first_chunk()?;
        let fits = |&turn: &u32| turn < NO_TURN.into() || turn == NEVER;
        if rules.draws.last_turn() >= NO_TURN.into() && !wide[..100].iter().all(fits) {
            return None;
        }
        let turns = TurnTable::new(wide.map(|turn| turn as u8));
        Some(Self { level, rules, turns, lines: &LINES[usize::from(rules.diagonals)] })
    }

    /// Takes boards from the reader for as long as they fit.
    #[inline]
    pub fn run(
        &self,
        reader: &mut Reader,
        standings: &mut Standings,
        visitor: &mut impl Visitor,
    ) -> Result<(), Error> {
        loop {
            let text = reader.text(CRLF)?;
            let (boards, length) = match text.first() {
                Some(b'\n') => self.take::<LF>(text, standings, visitor)?,
                Some(b'\r') => self.take::<CRLF>(text, standings, visitor)?,
                _ => (0, 0),
            };
            if boards == 0 {
                return Ok(());
            }
            reader.skip_boards(boards, length);
        }
    }

    /// Returns how many boards were taken, and their length.
    fn take<const N: usize>(
        &self,
        text: &[u8],
        standings: &mut Standings,
        visitor: &mut impl Visitor,
    ) -> Result<(usize, usize), Error> {
        let line_end: &[u8] = if N == LF { b"\n" } else { b"\r\n" };
        let mut completed = [[0; N]];
        let mut boards = text.as_chunks::<N>().0;
        // Text this short is the end of the file: a last board without its newline.
        if text.len() == N - line_end.len() {
            completed[0][..text.len()].copy_from_slice(text);
            completed[0][text.len()..].copy_from_slice(line_end);
            boards = &completed;
        }
        let mut turns = [NO_TURN; BATCH];
        let before = standings.boards;
        let taken = self.batch(&boards[..boards.len().min(BATCH)], &mut turns, standings);
        self.show(visitor, &boards[..taken], &turns, before)?;
        Ok((taken, text.len().min(taken * N)))
    }

    fn batch<const N: usize>(
        &self,
        boards: &[[u8; N]],
        turns: &mut [u8; BATCH],
        standings: &mut Standings,
    ) -> usize {
        dispatch!(self.level, simd => {
            let taken = self.winning_turns(simd, boards, turns);
            if taken < boards.len() {
                turns[taken..].fill(NO_TURN);
            }
            if taken > 0 {
                record(simd, &boards[..taken], turns, standings);
            }
            taken
        })
    }

    fn show<V: Visitor, const N: usize>(
        &self,
        visitor: &mut V,
        boards: &[[u8; N]],
        turns: &[u8],
        before: u64,
    ) -> Result<(), Error> {
        if !V::LOOKS {
            return Ok(());
        }
        let mut cells = [[0; 32]; BATCH];
        dispatch!(self.level, simd => {
            for (four, cells) in boards.chunks(4).zip(cells.as_chunks_mut().0) {
                *cells = decode(simd, std::array::from_fn(|lane| &four[lane.min(four.len() - 1)]));
            }
        });
        for ((index, cells), &turn) in (before + 1..).zip(&cells[..boards.len()]).zip(turns) {
            let turn = if turn == NO_TURN { NEVER } else { turn.into() };
            visitor.visit(Board::new(self.rules, &cells[..25], index, turn))?;
        }
        Ok(())
    }

    /// Writes the boards' winning turns, and returns how many boards fit the layout.
    #[inline(always)]
    fn winning_turns<S: Simd, const N: usize>(
        &self,
        simd: S,
        boards: &[[u8; N]],
        turns: &mut [u8; BATCH],
    ) -> usize {
        for (step, turns) in turns.as_chunks_mut::<4>().0.iter_mut().enumerate() {
            let Some(rest @ [.., last]) = boards.get(4 * step..) else { break };
            let board = |lane| rest.get(lane).unwrap_or(last);
            let (halves, misfits) = numbers(simd, [board(0), board(1), board(2), board(3)]);
            let won = self.first_line(simd, halves);
            *turns = [won[0], won[16], won[32], won[48]];
            if misfits != 0 {
                return 4 * step + misfits.trailing_zeros() as usize / 16;
            }
        }
        // The last step may have judged the last board more than once.
        for spare in turns[boards.len()..].iter_mut().take(3) {
            *spare = NO_TURN;
        }
        boards.len()
    }

    /// The turn on which each lane's board completes a line.
    #[inline(always)]
    fn first_line<S: Simd>(&self, simd: S, [top, bottom]: [u8x64<S>; 2]) -> u8x64<S> {
        let not_spare = lanes(simd, std::array::from_fn(|i| if i < SPARE.into() { !0 } else { 0 }));
        let top = self.turns.look_up(top) & not_spare;
        let bottom = self.turns.look_up(bottom) & not_spare;

        let mut lines = u8x64::splat(simd, 0);
        for &[in_top, in_bottom] in self.lines {
            let cell = shuffle(top, in_top).max(shuffle(bottom, in_bottom));
            lines = lines.max(cell);
        }
        lines = lines.min(lines.slide_within_blocks::<8>(lines));
        lines = lines.min(lines.slide_within_blocks::<4>(lines));
        lines = lines.min(lines.slide_within_blocks::<2>(lines));
        lines.min(lines.slide_within_blocks::<1>(lines))
    }
}

/// The numbers in the top and bottom halves of four boards, and 16 bits a board of which any
/// means that it does not fit the layout.
#[inline(always)]
fn numbers<S: Simd, const N: usize>(simd: S, boards: [&[u8; N]; 4]) -> ([u8x64<S>; 2], u64) {
    let mut model = ROW;
    let mut misfits = 0;
    if N == CRLF {
        model[15] = b'\r';
        // The two bytes that no row's load covers.
        for (lane, board) in boards.iter().enumerate() {
            misfits |= u64::from((board[0] != b'\r') | (board[N - 1] != b'\n')) << (16 * lane);
        }
    }
    let zero = u8x64::splat(simd, 0);
    let (mut largest, mut tens, mut ones) = (zero, [zero; 2], [zero; 2]);
    for row in 0..5 {
        let place = row_start::<N>(row) - 1;
        let [a, b, c, d] = boards.map(|board| &board[place..place + 16]);
        let front = u8x16::from_slice(simd, a).combine(u8x16::from_slice(simd, b));
        let back = u8x16::from_slice(simd, c).combine(u8x16::from_slice(simd, d));
        let digits = front.combine(back) ^ lanes(simd, model);
        largest = largest.max(digits);
        tens[row / 3] |= shuffle(digits, gather(row % 3, 1));
        ones[row / 3] |= shuffle(digits, gather(row % 3, 2));
    }
    let top = lanes(simd, TENS).swizzle_dyn_within_blocks(tens[0] & 15) + ones[0];
    let bottom = lanes(simd, TENS).swizzle_dyn_within_blocks(tens[1] & 15) + ones[1];
    let wrong = largest.saturating_sub(lanes(simd, ROW_LIMITS)) | (top | bottom) & 128;
    ([top, bottom], misfits | wrong.simd_ne(0).to_bitmask())
}

/// Moves one digit of each of a row's numbers to that row's five bytes. The other bytes are
/// taken from the line end, which is 0 in a row that fits.
#[inline(always)]
fn gather(row: usize, digit: usize) -> [u8; 16] {
    std::array::from_fn(|byte| if byte / 5 == row { (byte % 5 * 3 + digit) as u8 } else { 0 })
}

#[inline(always)]
fn row_start<const N: usize>(row: usize) -> usize {
    if N == LF { 1 + 15 * row } else { 2 + 16 * row }
}

#[inline(always)]
fn lanes<S: Simd>(simd: S, lane: [u8; 16]) -> u8x64<S> {
    u8x64::block_splat(u8x16::load_array(simd, lane))
}

#[inline(always)]
fn shuffle<S: Simd>(bytes: u8x64<S>, from: [u8; 16]) -> u8x64<S> {
    bytes.swizzle_dyn_within_blocks(lanes(bytes.token(), from))
}

/// Enters a batch in the standings. `turns` is `NO_TURN` past the end of `boards`.
#[inline(always)]
fn record<S: Simd, const N: usize>(
    simd: S,
    boards: &[[u8; N]],
    turns: &[u8; BATCH],
    standings: &mut Standings,
) {
    let turns = &turns.as_chunks::<64>().0[..boards.len().div_ceil(64)];
    let (mut earliest, mut latest) = (u8x64::splat(simd, NO_TURN), u8x64::splat(simd, 0));
    let mut winners = 0;
    for turns in turns {
        let turns = u8x64::load_array_ref(simd, turns);
        earliest = earliest.min(turns);
        // Adding one wraps `NO_TURN` round to the bottom.
        latest = latest.max(turns + 1);
        winners += u64::from(turns.simd_ne(NO_TURN).to_bitmask().count_ones());
    }
    let (first, _) = sharing(simd, turns, earliest.reduce_min());
    let (_, last) = sharing(simd, turns, latest.reduce_max().wrapping_sub(1));
    // In the order of `Kept`.
    let places = [first.board as usize, last.board as usize, 1, boards.len()];
    let cells = decode(simd, places.map(|place| &boards[place.min(boards.len()) - 1]));
    let copy =
        |which: Kept, kept: &mut [u32]| kept[..25].copy_from_slice(&cells[which as usize][..25]);
    if winners > 0 {
        standings.offer(first, last, copy);
    }
    if standings.boards == 0 {
        copy(Kept::Opening, standings.keep(Kept::Opening));
    }
    copy(Kept::Closing, standings.keep(Kept::Closing));
    standings.boards += boards.len() as u64;
    standings.never_win += boards.len() as u64 - winners;
}

/// The earliest and latest board in the batch that win on `turn`.
#[inline(always)]
fn sharing<S: Simd>(simd: S, turns: &[[u8; 64]], turn: u8) -> (Contender, Contender) {
    let (mut earliest, mut latest, mut sharing) = (u64::MAX, 0, 0);
    for (before, turns) in (0..).step_by(64).zip(turns) {
        let found = u8x64::load_array_ref(simd, turns).simd_eq(turn).to_bitmask();
        // Arithmetic, not a branch: where the winner lies cannot be predicted.
        let any = u64::from(found != 0);
        earliest = earliest.min((before + u64::from(found.trailing_zeros())) | any.wrapping_sub(1));
        latest = latest.max((before + 64 - u64::from(found.leading_zeros())) * any);
        sharing += u64::from(found.count_ones());
    }
    let contender = |board| Contender { turn: turn.into(), board, sharing };
    (contender(earliest + 1), contender(latest))
}

/// The numbers of four boards that fit, in the first 25 places each.
#[inline(always)]
fn decode<S: Simd, const N: usize>(simd: S, boards: [&[u8; N]; 4]) -> [[u32; 32]; 4] {
    let ([top, bottom], _) = numbers(simd, boards);
    let mut cells = [[0; 32]; 4];
    for (half, start) in [(top, 0), (bottom, 15)] {
        let (front, back) = half.widen();
        let ((a, b), (c, d)) = (front.widen(), back.widen());
        for (cells, lane) in cells.iter_mut().zip([a, b, c, d]) {
            lane.store_slice(&mut cells[start..start + 16]);
        }
    }
    cells
}
