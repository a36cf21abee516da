//! The decoder for the puzzle's own layout, where every digit has a fixed place. It takes the boards
//! whose every byte fits and stops at any other; it never reports an error.
//!
//! Each 16-byte lane of a vector takes a board. A row is one load, and its tens and
//! ones are shuffled into place beside those of the other rows.

use super::judge::{BATCH, Batch, CELLS, SPILL};
use crate::Error;
use crate::backend::{by_lanes, dispatch, lanes, pattern};
use crate::input::Reader;
use fearless_simd::{Level, prelude::*};

/// The bytes in a blank line and five rows.
const LF: usize = 76;
const CRLF: usize = 82;

/// A row with the byte before and after it, XORed with this, leaves digits and zeros.
/// A space in the tens leaves 16.
const ROW: [u8; 16] = *b"\n00 00 00 00 00\n";
const ROW_LIMITS: [u8; 16] = [0, 16, 9, 0, 16, 9, 0, 16, 9, 0, 16, 9, 0, 16, 9, 0];
/// 100 marks what is not a digit. Every backend's shuffle makes 0 of a space's 16.
const TENS: [u8; 16] = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 100, 100, 100, 100, 100];

/// For each of a lane's three rows, the shuffles that move its tens and its ones to that row's five
/// bytes. The other bytes are taken from the line end, which is 0 in a row that fits.
const GATHER: [[[u8; 16]; 2]; 3] = [gather::<0>(), gather::<1>(), gather::<2>()];

const fn gather<const INDEX: usize>() -> [[u8; 16]; 2] {
    [
        pattern!(|byte| if byte / 5 == INDEX { byte % 5 * 3 + 1 } else { 0 }),
        pattern!(|byte| if byte / 5 == INDEX { byte % 5 * 3 + 2 } else { 0 }),
    ]
}

/// Whether `text` starts with a board in the layout.
#[inline]
pub fn fits(level: Level, text: &[u8]) -> bool {
    dispatch!(level, simd => match (text.first_chunk::<LF>(), text.first_chunk::<CRLF>()) {
        (Some(board @ [b'\n', ..]), _) => numbers(simd, |_| board).1 == 0,
        (_, Some(board)) => numbers(simd, |_| board).1 == 0,
        _ => false,
    })
}

/// Takes up to a batch of boards from the reader, writes their cells, and returns how many.
#[inline(always)]
pub fn decode(level: Level, reader: &mut Reader, cells: &mut Batch) -> Result<usize, Error> {
    let (text, ends_file) = reader.text(CRLF)?;
    // The first row's end spares most boards of other layouts a vain try.
    let (boards, length) = match (text.get(15), text.get(16)) {
        (Some(b'\n'), _) => dispatch!(level, simd => batch::<_, LF>(simd, text, ends_file, cells)),
        (_, Some(b'\r')) => {
            dispatch!(level, simd => batch::<_, CRLF>(simd, text, ends_file, cells))
        }
        _ => (0, 0),
    };
    if boards > 0 {
        reader.skip_boards(boards, length);
    }
    Ok(boards)
}

/// Returns how many boards fit, and their length.
#[inline(always)]
fn batch<S: Simd, const N: usize>(
    simd: S,
    text: &[u8],
    ends_file: bool,
    cells: &mut Batch,
) -> (usize, usize) {
    let (boards, rest) = text[..text.len().min(BATCH * N)].as_chunks::<N>();
    let (mut taken, width) = (0, S::u8s::LEN / 16);
    for step in boards.chunks_exact(width) {
        let misfits = write(simd, |lane| &step[lane], &mut cells[taken * CELLS..]);
        if misfits != 0 {
            taken += misfits.trailing_zeros() as usize / 16;
            return (taken, taken * N);
        }
        taken += width;
    }
    // Too few are left to fill the lanes, and the file's last may lack its newline.
    let line_end: &[u8] = if N == LF { b"\n" } else { b"\r\n" };
    let is_unfinished = ends_file && rest.len() == N - line_end.len();
    if let left @ 1.. = boards.len() - taken + usize::from(is_unfinished) {
        let mut finished = [0; N];
        if is_unfinished {
            finished[..rest.len()].copy_from_slice(rest);
            finished[rest.len()..].copy_from_slice(line_end);
        }
        let board = |lane| boards.get(taken + lane).unwrap_or(&finished);
        let misfits = write(simd, board, &mut cells[taken * CELLS..]);
        taken += left.min(misfits.trailing_zeros() as usize / 16);
    }
    (taken, text.len().min(taken * N))
}

/// Writes the cells of a board for each lane, and returns their misfits.
#[inline(always)]
fn write<'a, S: Simd, const N: usize>(
    simd: S,
    board: impl Fn(usize) -> &'a [u8; N],
    cells: &mut [u8],
) -> u64 {
    let ([top, bottom], misfits) = numbers(simd, board);
    let cells = &mut cells[..S::u8s::LEN / 16 * CELLS + SPILL];
    for lane in 0..S::u8s::LEN / 16 {
        cells[lane * CELLS..][..16].copy_from_slice(&top.as_slice()[16 * lane..][..16]);
        cells[lane * CELLS + 15..][..16].copy_from_slice(&bottom.as_slice()[16 * lane..][..16]);
    }
    misfits
}

/// The numbers in the top three and the bottom two rows of each lane's board,
/// and 16 bits a board, of which any means that it does not fit the layout.
#[inline(always)]
fn numbers<'a, S: Simd, const N: usize>(
    simd: S,
    board: impl Fn(usize) -> &'a [u8; N],
) -> ([S::u8s; 2], u64) {
    let mut model = ROW;
    let mut misfits = 0;
    if N == CRLF {
        model[15] = b'\r';
        // The two bytes that no row's load covers.
        for lane in 0..S::u8s::LEN / 16 {
            let ends = u16::from_le_bytes([board(lane)[0], board(lane)[N - 1]]);
            misfits |= u64::from(ends ^ u16::from_le_bytes(*b"\r\n")) << (16 * lane);
        }
    }
    let zero = S::u8s::splat(simd, 0);
    let (mut largest, mut tens, mut ones) = (zero, [zero; 2], [zero; 2]);
    for row in 0..5 {
        let place = if N == LF { 15 * row } else { 1 + 16 * row };
        let digits = by_lanes(simd, |lane| &board(lane)[place..]) ^ lanes::<_, S::u8s>(simd, model);
        largest = largest.max(digits);
        let [to_tens, to_ones] = GATHER[row % 3];
        tens[row / 3] |= digits.swizzle_dyn_within_blocks(lanes::<_, S::u8s>(simd, to_tens));
        ones[row / 3] |= digits.swizzle_dyn_within_blocks(lanes::<_, S::u8s>(simd, to_ones));
    }
    let (times_ten, limits): (S::u8s, S::u8s) = (lanes(simd, TENS), lanes(simd, ROW_LIMITS));
    let top = times_ten.swizzle_dyn_within_blocks(tens[0]) + ones[0];
    let bottom = times_ten.swizzle_dyn_within_blocks(tens[1]) + ones[1];
    let wrong = largest.saturating_sub(limits) | top.max(bottom).saturating_sub(99);
    ([top, bottom], misfits | wrong.simd_ne(0).to_bitmask())
}
