//! The value of one number, however it is spelled: `12`, `012`, `12.0`, `1.200e+01`.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BadNumber {
    Word,
    Negative,
    Fraction,
    TooLarge,
}

pub(super) fn starts_like_number(text: &[u8]) -> bool {
    matches!(text, [b'0'..=b'9', ..] | [b'+' | b'-' | b'.', b'0'..=b'9', ..])
}

/// The commonest step along a line, all within eight bytes: digits, one separator and any spaces,
/// up to the start of another number. Returns the value, whether the separator is more than a space,
/// and the distance to that next number.
///
/// It works on the bytes as one integer, because the lengths involved cannot be predicted.
#[inline(always)]
pub(super) fn plain_step(text: &[u8]) -> Option<(u32, bool, usize)> {
    const EACH: u64 = 0x0101_0101_0101_0101;
    let bytes = u64::from_le_bytes(*text.first_chunk()?);
    let values = bytes ^ (EACH * b'0' as u64);
    let others = (((values & (EACH * 0x7F)) + EACH * (0x80 - 10)) | values) & (EACH * 0x80);
    let starts = !others & others << 8;
    // Both in bits.
    let (length, step) = (others.trailing_zeros() & !7, starts.trailing_zeros() & !7);
    if length == 0 || starts == 0 && (others == 0 || !text.get(8)?.is_ascii_digit()) {
        return None;
    }
    let padding = ((bytes ^ (EACH * b' ' as u64)) & (u64::MAX >> (64 - step))) >> length >> 8;
    let separator = (bytes >> length) as u8;
    if padding != 0 || !matches!(separator, b' ' | b',' | b';') {
        return None;
    }
    let digits = values << (64 - length);
    let pairs = (digits * 10 + (digits >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    Some((fours as u32 * 10_000 + (fours >> 32) as u32, separator != b' ', step as usize / 8))
}

/// Exact: no floating point is involved.
pub(super) fn parse(word: &[u8]) -> Result<u32, BadNumber> {
    let text = str::from_utf8(word).map_err(|_| BadNumber::Word)?;
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let exponent: i16 = exponent.parse().map_err(|_| BadNumber::Word)?;
    let digits = whole.bytes().chain(fraction.bytes());
    if whole.len() + fraction.len() == 0 || !digits.clone().all(|digit| digit.is_ascii_digit()) {
        return Err(BadNumber::Word);
    }
    if text.starts_with('-') {
        return Err(BadNumber::Negative);
    }

    let before_point = whole.len().saturating_add_signed(exponent.into());
    let mut digits = digits.map(|digit| u32::from(digit - b'0'));
    if digits.clone().skip(before_point).any(|digit| digit != 0) {
        return Err(BadNumber::Fraction);
    }
    // Eleven zeros after the written digits overflow anything but 0.
    (0..before_point.min(word.len() + 11))
        .try_fold(0u32, |value, _| value.checked_mul(10)?.checked_add(digits.next().unwrap_or(0)))
        .ok_or(BadNumber::TooLarge)
}

#[cfg(test)]
mod tests {
    use super::{BadNumber::*, parse, plain_step};

    #[test]
    fn a_plain_step_is_taken_only_between_plain_numbers() {
        assert_eq!(plain_step(b"7  1 2 3"), Some((7, false, 3)));
        assert_eq!(plain_step(b"999999,1"), Some((999_999, true, 7)));
        assert_eq!(plain_step(b"9999999 1"), Some((9_999_999, false, 8)));
        assert_eq!(plain_step(b"123456789"), None);
        assert_eq!(plain_step(b"012; 5\n\n"), Some((12, true, 5)));
        for other in [b"7,,1 2 3", b"7 x1 2 3", b"7\n1 2 34", b"7.0 1 23", b"1234567 ", b"+7 1 2 3"]
        {
            assert_eq!(plain_step(other), None, "{}", other.escape_ascii());
        }
    }

    #[test]
    fn every_spelling_has_its_exact_value() {
        let cases = [
            ("012", Ok(12)),
            ("+12", Ok(12)),
            ("12.", Ok(12)),
            ("1.200e+01", Ok(12)),
            ("1200E-2", Ok(12)),
            (".5e1", Ok(5)),
            ("0e9999", Ok(0)),
            ("4.294967295000000000e+09", Ok(u32::MAX)),
            ("4.294967296e9", Err(TooLarge)),
            ("1e9999", Err(TooLarge)),
            ("12.000000000000000000001", Err(Fraction)),
            ("1e-9999", Err(Fraction)),
            ("-3", Err(Negative)),
            ("1e", Err(Word)),
            ("1.2.3", Err(Word)),
            ("2O", Err(Word)),
            (".", Err(Word)),
        ];
        for (word, expected) in cases {
            assert_eq!(parse(word.as_bytes()), expected, "{word}");
        }
    }
}
