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
    use super::{BadNumber::*, parse};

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
