//! Checks the bytes of four boards, one in each 16-byte lane, and gathers their numbers.
//!
//! A row is one load. Its tens and ones are shuffled into place beside those of the other rows.

use fearless_simd::{prelude::*, u8x16, u8x64};

/// The bytes in a blank line and five rows.
pub const LF: usize = 76;
pub const CRLF: usize = 82;

/// A row with the byte before and after it, XORed with this, leaves digits and zeros.
/// A space in the tens leaves 16.
const ROW: [u8; 16] = *b"\n00 00 00 00 00\n";
const ROW_LIMITS: [u8; 16] = [0, 16, 9, 0, 16, 9, 0, 16, 9, 0, 16, 9, 0, 16, 9, 0];
/// The top bit marks what is neither a digit nor a space.
const TENS: [u8; 16] = [0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 128, 128, 128, 128, 128, 128];

/// The numbers in the top three and the bottom two rows of four boards,
/// and 16 bits a board, of which any means that it does not fit the layout.
#[inline(always)]
pub fn numbers<S: Simd, const N: usize>(simd: S, boards: [&[u8; N]; 4]) -> ([u8x64<S>; 2], u64) {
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
pub fn lanes<S: Simd>(simd: S, lane: [u8; 16]) -> u8x64<S> {
    u8x64::block_splat(u8x16::load_array(simd, lane))
}

#[inline(always)]
pub fn shuffle<S: Simd>(bytes: u8x64<S>, from: [u8; 16]) -> u8x64<S> {
    bytes.swizzle_dyn_within_blocks(lanes(bytes.token(), from))
}

/// The numbers of four boards that fit, in the first 25 places each.
#[inline(always)]
pub fn decode<S: Simd, const N: usize>(simd: S, boards: [&[u8; N]; 4]) -> [[u32; 32]; 4] {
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
