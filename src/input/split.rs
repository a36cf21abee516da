//! Vector code that splits text into its skeleton and its numbers, 64 bytes at a time.

use fearless_simd::{mask8x64, prelude::*, u8x64, u64x8};

pub(super) const BLOCK: usize = 64;

/// Where the results go. The first three need room for two blocks more than the text.
pub(super) struct Split<'a> {
    pub skeleton: &'a mut [u8],
    /// Scratch space for each number's last two digits, and for the two before.
    pub pairs: &'a mut [u8],
    /// Half as long as the others.
    pub numbers: &'a mut [u32],
    /// For each block, a bit for each byte that is in the skeleton.
    pub kept: &'a mut [u64],
}

/// Returns the length of the skeleton and the count of numbers. Stops short of five digits.
#[inline(always)]
pub(super) fn split<S: Simd>(simd: S, text: &[u8], into: Split) -> (usize, usize) {
    let (blocks, rest) = text.as_chunks::<BLOCK>();
    let mut padded = [b' '; BLOCK];
    padded[..rest.len()].copy_from_slice(rest);
    let (lows, highs) = into.pairs.split_at_mut(into.pairs.len() / 2);

    let zero = u8x64::splat(simd, 0);
    let (mut length, mut count) = (0, 0);
    let (mut old_values, mut old_pairs, mut old_digits, mut old_returns) = (zero, zero, 0, 0);
    for (index, kept) in into.kept[..=blocks.len()].iter_mut().enumerate() {
        let bytes = u8x64::load_array_ref(simd, blocks.get(index).unwrap_or(&padded));
        let is_digit = (bytes - b'0').simd_lt(10);
        let digits = is_digit.to_bitmask();
        let digit_back = |by: u32| digits << by | old_digits >> (64 - by);
        if digits & digit_back(1) & digit_back(2) & digit_back(3) & digit_back(4) != 0 {
            break;
        }

        // A space after CR stays, or `CR space LF` would pass for one line end.
        let returns = bytes.simd_eq(b'\r').to_bitmask();
        let spaces = bytes.simd_eq(b' ').to_bitmask() & !(returns << 1 | old_returns >> 63);
        *kept = !(spaces | digits & digit_back(1));
        let bones = is_digit.select(u8x64::splat(simd, b'0'), bytes);
        pack(bones, *kept, &mut into.skeleton[length..]);
        length += kept.count_ones() as usize;

        // Each digit and the one before it make a pair; a number is one pair or two.
        let values = is_digit.select(bytes - b'0', zero);
        let pairs = is_digit.select(values + old_values.slide::<63>(values) * 10, zero);
        let ends = digit_back(1) & !digits;
        pack(old_pairs.slide::<63>(pairs), ends, &mut lows[count..]);
        if ends & digit_back(2) & digit_back(3) == 0 {
            highs[count..][..BLOCK / 2].fill(0);
        } else {
            let has_high = mask8x64::from_bitmask(simd, digit_back(2));
            pack(has_high.select(old_pairs.slide::<61>(pairs), zero), ends, &mut highs[count..]);
        }
        count += ends.count_ones() as usize;

        (old_values, old_pairs, old_digits, old_returns) = (values, pairs, digits, returns);
    }
    let whole = count.next_multiple_of(BLOCK / 2);
    for (number, (&low, &high)) in into.numbers[..whole].iter_mut().zip(lows.iter().zip(&*highs)) {
        *number = (u16::from(low) + 100 * u16::from(high)).into();
    }
    (length, count)
}

/// For each choice among eight bytes, the places of those chosen.
static CHOSEN: [u64; 256] = {
    let mut table = [0; 256];
    let mut choice = 1usize;
    while choice < 256 {
        table[choice] = table[choice & (choice - 1)] << 8 | choice.trailing_zeros() as u64;
        choice += 1;
    }
    table
};

/// Writes the chosen bytes side by side, and rubbish for up to a block in all.
#[inline(always)]
fn pack<S: Simd>(bytes: u8x64<S>, chosen: u64, into: &mut [u8]) {
    let (simd, into) = (bytes.token(), &mut into[..BLOCK]);
    if S::u8s::LEN == BLOCK {
        return bytes.compress(mask8x64::from_bitmask(simd, chosen)).store_slice(into);
    }
    // Where no one instruction does it, overlapping stores join the pieces more cheaply than the
    // crate's `compress` does in registers.
    let choices = chosen.to_le_bytes();
    let places = u64x8::from_fn(
        simd,
        #[inline(always)]
        |piece| CHOSEN[usize::from(choices[piece])] + (piece as u64 % 2) * 0x0808_0808_0808_0808,
    );
    let pieces: u64x8<S> = bytes.swizzle_dyn_within_blocks(places.to_bytes()).bitcast();
    let mut place = 0;
    for (piece, choice) in pieces.to_array().into_iter().zip(choices) {
        into[place..place + 8].copy_from_slice(&piece.to_le_bytes());
        place += choice.count_ones() as usize;
    }
}
