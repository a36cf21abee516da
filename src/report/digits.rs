//! Numbers to text, for lists of millions. No crate writes straight into the output buffer.

/// Returns how many it wrote. Formatting is most of the work in a long list, so the usual short
/// numbers have all eight digits worked out at once, in the bytes of one integer.
#[inline(always)]
pub fn write_digits(text: &mut [u8], value: u128) -> usize {
    if value >= 100_000_000 {
        let digits = value.to_string();
        text[..digits.len()].copy_from_slice(digits.as_bytes());
        return digits.len();
    }
    let value = value as u64;
    let fours = (value / 10_000) | ((value % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007F_0000_007F;
    let pairs = hundreds | ((fours - hundreds * 100) << 16);
    let tens = ((pairs * 103) >> 10) & 0x000F_000F_000F_000F;
    let digits = tens | ((pairs - tens * 10) << 8);
    let zeros = (digits | 1 << 56).trailing_zeros() / 8;
    text[..8].copy_from_slice(&((digits | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes());
    8 - zeros as usize
}

#[cfg(test)]
mod tests {
    #[test]
    fn digits_are_those_of_the_standard_formatter() {
        let every_half = (0..10_000).flat_map(|half| [half, half * 10_000, half * 10_001]);
        for value in every_half.chain([100_000_000, u128::MAX]) {
            let mut text = [0; 40];
            let length = super::write_digits(&mut text, value);
            assert_eq!(&text[..length], value.to_string().as_bytes());
        }
    }
}
