//! Writes games in the puzzle site's layout.

use crate::game::width_of;

pub(crate) fn write_draws(text: &mut Vec<u8>, draws: &[u32]) {
    for &number in draws {
        write_number(text, number, width_of(&[number]));
        text.push(b',');
    }
    end_line(text);
}

/// A blank line, then rows of numbers that are right-aligned in `width` characters.
pub(crate) fn write_board(text: &mut Vec<u8>, cells: &[u32], columns: usize, width: usize) {
    text.push(b'\n');
    for row in cells.chunks(columns) {
        for &number in row {
            write_number(text, number, width);
            text.push(b' ');
        }
        end_line(text);
    }
}

fn write_number(text: &mut Vec<u8>, mut number: u32, width: usize) {
    let start = text.len();
    text.resize(start + width, b' ');
    for digit in text[start..].iter_mut().rev() {
        *digit = b'0' + (number % 10) as u8;
        number /= 10;
        if number == 0 {
            break;
        }
    }
}

/// Turns the separator after a line's last number into its end.
fn end_line(text: &mut Vec<u8>) {
    text.pop();
    text.push(b'\n');
}
