//! The numbers in any text, gathered into runs by what stands between them.

use std::ops::Range;

/// A gap is compared many times over, so only a bound on it keeps the search linear.
pub(super) const MAX_GAP: usize = 512;

/// One or two digits that stand free, as all the puzzle's numbers do.
#[derive(Clone)]
pub(super) struct Number {
    pub value: u32,
    pub place: Range<usize>,
}

pub(super) fn numbers(text: &[u8]) -> Vec<Number> {
    let (mut numbers, mut start) = (Vec::new(), 0);
    while let Some(skipped) = text[start..].iter().position(u8::is_ascii_digit) {
        let (before, rest) = text.split_at(start + skipped);
        let (digits, after) = rest.split_at(rest.iter().take_while(|b| b.is_ascii_digit()).count());
        start = before.len() + digits.len();
        if digits.len() <= 2 && !is_part_of_a_name(before, after) {
            let value = digits.iter().fold(0, |value, digit| 10 * value + u32::from(digit - b'0'));
            numbers.push(Number { value, place: before.len()..start });
        }
    }
    numbers
}

/// Digits between these belong to a name such as `board7`, or to a heading such as `Board 7`.
fn is_part_of_a_name(before: &[u8], after: &[u8]) -> bool {
    match (before, after) {
        (_, [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..]) => true,
        ([.., b'\\', b'n' | b'r' | b't'], _) => false,
        ([.., b'a'..=b'z' | b'A'..=b'Z' | b'_'], _) => true,
        ([.., b'a'..=b'z' | b'A'..=b'Z' | b'#', b' '] | [.., b'#'], [b'\r' | b'\n', ..]) => true,
        _ => false,
    }
}

/// The stretches of three or more numbers that are all parted alike.
pub(super) fn runs(text: &[u8], numbers: &[Number]) -> Vec<Range<usize>> {
    let (mut runs, mut rest) = (Vec::new(), numbers);
    while let [first, second, ..] = rest {
        let model = between(text, first, second);
        let gaps = rest.windows(2).map(|pair| between(text, &pair[0], &pair[1]));
        let length = 1 + gaps.take_while(|gap| look_alike(gap, model)).count();
        let start = numbers.len() - rest.len();
        runs.extend((length >= 3).then_some(start..start + length));
        rest = &rest[if length >= 3 { length } else { 1 }..];
    }
    runs
}

pub(super) fn between<'a>(text: &'a [u8], one: &Number, next: &Number) -> &'a [u8] {
    &text[one.place.end..next.place.start]
}

pub(super) fn look_alike(one: &[u8], other: &[u8]) -> bool {
    one == other || one.len().max(other.len()) <= MAX_GAP && look(one) == look(other)
}

/// A gap between numbers, without what a formatter may vary: spacing, a single line break,
/// escaped or not, and a comma before a closing bracket. Digits all look like `0`.
pub(super) fn look(gap: &[u8]) -> Vec<u8> {
    let (mut look, mut breaks) = (Vec::new(), 0);
    let mut bytes = gap.iter().copied().peekable();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => breaks += usize::from(bytes.next_if(|b| b"nrt".contains(b)) == Some(b'n')),
            b'\n' => breaks += 1,
            // The last two make up a no-break space.
            b' ' | b'\t' | b'\r' | 0xC2 | 0xA0 => {}
            b'0'..=b'9' if bytes.peek().is_some_and(u8::is_ascii_digit) => {}
            b'0'..=b'9' => look.push(b'0'),
            b']' | b'}' | b')' => {
                look.pop_if(|last| *last == b',');
                look.push(byte);
            }
            _ => look.push(byte),
        }
    }
    match &look[..] {
        // A string that ends in a comma goes on in the next.
        [b',', b'"' | b'\'', joint @ ..] if joint.iter().all(|b| b"\"'+&,".contains(b)) => {
            look.truncate(1)
        }
        _ if breaks > 1 => look.push(b'\n'),
        _ => {}
    }
    look
}
