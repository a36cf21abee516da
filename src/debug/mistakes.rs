//! The table of mistakes. Each is an edit to one stage of the right model, so they combine.

use super::mistake::{Does, Mistake};
use super::model::{
    Board, Draw, End, Factor, Integer, LineTest, Matching, Model, Order, Pick, Skip, Sum, Until,
    Winners, Zero,
};

macro_rules! does {
    ($phrase:literal) => {
        Does { sentence: concat!("The program ", $phrase, "."), phrase: $phrase }
    };
}

const ROW_1: u32 = 0b11111;
const ROW_5: u32 = ROW_1 << 20;
const COLUMN_1: u32 = 0b00001_00001_00001_00001_00001;
const COLUMN_5: u32 = COLUMN_1 << 4;

/// This many mistakes at the start of the table are common. Only those are tried three at a time, and
/// only those show on a telling game.
pub(super) const COMMON: usize = 32;

pub(super) static TABLE: &[Mistake] = &[
    Mistake {
        id: "diagonals",
        does: does!("lets a diagonal win"),
        fix: "Check only the five rows and the five columns.",
        forms: &[|m| m.diagonals = 0b11, |m| m.diagonals = 0b01, |m| m.diagonals = 0b10],
    },
    Mistake {
        id: "rows-only",
        does: does!("answers as if only rows could win"),
        fix: "Check the columns too. If you already do, look for swapped or repeated indices, and see that the result is used.",
        forms: &[|m| m.columns = 0],
    },
    Mistake {
        id: "columns-only",
        does: does!("answers as if only columns could win"),
        fix: "Check the rows too. If you already do, look for swapped or repeated indices, and see that the result is used.",
        forms: &[|m| m.rows = 0],
    },
    Mistake {
        id: "row-stride",
        does: does!("starts row r at cell r of a flat list of 25 cells"),
        fix: "Counting from 0, row r is cells 5r to 5r + 4.",
        forms: &[|m| m.row_stride = 1],
    },
    Mistake {
        id: "one-winner-per-draw",
        does: does!("retires one winner a draw, so the others of that draw are scored late"),
        fix: "After each draw, retire every complete board, not just the first you find.",
        forms: &[
            |m| (m.after_winner, m.skipped_are_marked) = (Skip::Rest, true),
            |m| {
                (m.after_winner, m.skipped_are_marked, m.walks_backwards) = (Skip::Rest, true, true)
            },
            |m| {
                (m.after_winner, m.skipped_are_marked, m.marks_final_draw) =
                    (Skip::Rest, true, false)
            },
        ],
    },
    Mistake {
        id: "stop-at-winner",
        does: does!("stops marking at a winner, so later boards miss that draw"),
        fix: "Mark every board first, then look for winners in a second loop.",
        forms: &[
            |m| m.after_winner = Skip::Rest,
            |m| (m.after_winner, m.walks_backwards) = (Skip::Rest, true),
        ],
    },
    Mistake {
        id: "remove-while-iterating",
        does: does!(
            "passes over the board that follows a winner in its list, so that board misses the draw"
        ),
        fix: "Do not remove from a list while you walk it. Walk a copy, or remove the winners after the loop.",
        forms: &[|m| m.after_winner = Skip::Next],
    },
    Mistake {
        id: "remove-skips-check",
        does: does!("checks the board after a winner in its list only at the next draw"),
        fix: "Do not remove from a list while you walk it. Collect the winners first, and remove them after the loop.",
        forms: &[|m| (m.after_winner, m.skipped_are_marked) = (Skip::Next, true)],
    },
    Mistake {
        id: "winners-keep-playing",
        does: does!("keeps boards in play after they win, so they win again on every draw"),
        fix: "Remember which boards have won, and neither mark nor score them again.",
        forms: &[
            |m| m.winners = Winners::WinOnEachDraw,
            |m| (m.winners, m.marks_final_draw) = (Winners::WinOnEachDraw, false),
            |m| (m.winners, m.last) = (Winners::WinOnEachDraw, Pick::CountedToBoards),
            |m| (m.winners, m.last) = (Winners::WinOnEachDraw, Pick::CountedToHundred),
        ],
    },
    Mistake {
        id: "last-scored-early",
        does: does!("scores the last board as soon as it is the only one left"),
        fix: "Keep drawing until that board has won too, and score it then.",
        forms: &[
            |m| m.last = Pick::OnlyOneLeft(0, Draw::Current),
            |m| m.last = Pick::OnlyOneLeft(0, Draw::Next),
            |m| m.last = Pick::OnlyOneLeft(0, Draw::LatestMark),
        ],
    },
    Mistake {
        id: "last-board-dropped",
        does: does!("leaves the last board in the file out of the game"),
        fix: "See that each loop reaches the last board. No blank line follows it, so store it when the input ends. The final newline may also give it an empty row.",
        forms: &[|m| m.reads_last_board = false],
    },
    Mistake {
        id: "batches-of-five",
        does: does!("looks for winners only after every fifth draw"),
        fix: "Draw one number at a time, and check the boards after each.",
        forms: &[|m| m.draws_at_once = 5],
    },
    Mistake {
        id: "zero-as-mark",
        does: does!("takes a cell that holds 0 for marked from the start"),
        fix: "Keep marks apart from the numbers: do not mark with 0, nor take a line that sums to 0 for full.",
        forms: &[|m| m.zero = Zero::StartsMarked],
    },
    Mistake {
        id: "winning-number-unmarked",
        does: does!("leaves the winning number in the unmarked sum"),
        fix: "Mark the number before you sum. A slice of the draws must include the current one.",
        forms: &[|m| m.sums_drawn = true],
    },
    Mistake {
        id: "sum-of-marked",
        does: does!("sums the marked numbers"),
        fix: "Turn the test round: sum the numbers that are not marked.",
        forms: &[|m| m.sum = Sum::Marked],
    },
    Mistake {
        id: "overflow-u16",
        does: does!("lets its score wrap round as an unsigned 16-bit number"),
        fix: "Widen the sum and the draw to 32 bits or more before you multiply.",
        forms: &[|m| m.integer = Integer::U16],
    },
    Mistake {
        id: "overflow-i16",
        does: does!("lets its score wrap round as a signed 16-bit number, so it may turn negative"),
        fix: "Widen the sum and the draw to 32 bits or more before you multiply.",
        forms: &[|m| m.integer = Integer::I16],
    },
    Mistake {
        id: "line-missed",
        does: does!("never lets some of the rows or columns win"),
        fix: "See that each loop over the lines runs all five times. An open line must not end the loop, or undo a win.",
        #[rustfmt::skip]
        forms: &[
            miss::<0b10000, 0b10000>, miss::<0b10000, 0>, miss::<0, 0b10000>,
            miss::<0b00001, 0b00001>, miss::<0b00001, 0>, miss::<0, 0b00001>,
            miss::<0b11110, 0b11110>, miss::<0b11110, 0>, miss::<0, 0b11110>,
            miss::<0b01111, 0b01111>, miss::<0b01111, 0>, miss::<0, 0b01111>,
            miss::<0b00010, 0>, miss::<0, 0b00010>,
            miss::<0b00100, 0>, miss::<0, 0b00100>,
            miss::<0b01000, 0>, miss::<0, 0b01000>,
        ],
    },
    Mistake {
        id: "zero-never-marked",
        does: does!("never takes 0 for marked, so no line that holds it wins"),
        fix: "Keep marks apart from the numbers: 0 negated is still 0, and 0 tests as false.",
        forms: &[|m| m.zero = Zero::NeverMarked],
    },
    Mistake {
        id: "next-to-last-scored",
        does: does!("scores the last winner but one"),
        fix: "Play on until no board is left, and score the one that wins then.",
        forms: &[|m| m.last = Pick::NextToLast],
    },
    Mistake {
        id: "lines-counted",
        does: does!("counts a board as another winner with each new line, so it stops early"),
        fix: "Count boards, not lines: pass over a board that has already won.",
        forms: &[|m| m.winners = Winners::WinWithEachLine],
    },
    Mistake {
        id: "double-win-counted",
        does: does!(
            "counts two winners when a board completes a row and a column at once, so it stops early"
        ),
        fix: "Ask once for each board whether any line is full, and count it once.",
        forms: &[|m| m.winners = Winners::LeaveCountedByLine],
    },
    Mistake {
        id: "last-board-loses-columns",
        does: does!("never lets the last board in the file win by a column"),
        fix: "Trim the input: its final newline can make an empty sixth row, and transposing that leaves no columns.",
        forms: &[|m| m.last_board_has_columns = false],
    },
    Mistake {
        id: "winner-marked-afterwards",
        does: does!("goes on marking a winner, and scores it with those later marks"),
        fix: "Work out the score at the moment of the win, or keep a copy of the board.",
        forms: &[
            |m| m.last = Pick::LastMarkedOn(Draw::Current),
            |m| m.last = Pick::LastMarkedOn(Draw::Final),
            |m| (m.last, m.marks_final_draw) = (Pick::LastMarkedOn(Draw::Current), false),
            |m| m.first_marked_until = Until::LastWin,
            |m| m.first_marked_until = Until::FinalDraw,
        ],
    },
    Mistake {
        id: "last-gets-one-draw",
        does: does!(
            "gives the only board left one more draw, and scores it whether or not it has won"
        ),
        fix: "The last board may need many more draws. Loop until no board is left, not until one is.",
        forms: &[|m| m.last = Pick::OnlyOneLeft(1, Draw::Current)],
    },
    Mistake {
        id: "late-first-check",
        does: does!("starts to look for a winner too late"),
        fix: "Five draws can fill a line. Look for winners after every draw, from the first.",
        #[rustfmt::skip]
        forms: &[
            look_from::<6>, look_from::<7>, look_from::<8>, look_from::<9>,
            look_from::<10>, look_from::<11>, look_from::<12>,
        ],
    },
    Mistake {
        id: "fixed-multiplier",
        does: does!("multiplies the sum by a fixed number"),
        fix: "Multiply by the number that was just drawn. Look for a number that is typed into the formula.",
        // The example's first winner wins on 24. The search reads any other factor off the answers.
        forms: &[|m| m.factor = Factor::Fixed(24)],
    },
    Mistake {
        id: "marks-in-the-sum",
        does: does!("marks a cell with -1, and then adds those -1s to the sum"),
        fix: "Leave the marked cells out when you sum the board.",
        forms: &[|m| m.sum = Sum::MarksAsMinusOne],
    },
    Mistake {
        id: "marks-shared",
        does: does!("keeps one list of marks for all five rows, so one draw marks a whole column"),
        fix: "Make a new list for each row. `[[False] * 5] * 5` and `Array(5).fill([])` repeat one list.",
        forms: &[|m| m.rows_share_marks = true],
    },
    Mistake {
        id: "first-board-scored",
        does: does!("answers with a score of the file's first board in every game"),
        fix: "Score the board that won. See that the loop gets past board 1, and that a win removes only one board. Keep winners in a list, not a set or object.",
        forms: &[
            |m| m.board = Board::OnlyPlayer(End::First),
            |m| m.board = Board::InPlaceOfWinner(End::First),
        ],
    },
    Mistake {
        id: "last-board-scored",
        does: does!("answers with a score of the file's last board in every game"),
        fix: "Score the board that won. Leave the loop at a winner, or keep the winners in a list. See that no two boards share one list.",
        forms: &[
            |m| m.board = Board::OnlyPlayer(End::Last),
            |m| m.board = Board::InPlaceOfWinner(End::Last),
        ],
    },
    Mistake {
        id: "draws-used-up",
        does: does!("plays part 2 without the draws that part 1 has used"),
        fix: "Give part 2 all the draws again. `shift`, `pop` and an iterator such as `map` use them up.",
        forms: &[|m| m.skips_draws_of_part_1 = true],
    },
    // The rare mistakes.
    Mistake {
        id: "first-board-dropped",
        does: does!("leaves the first board in the file out of the game"),
        fix: "See how many lines are skipped before the boards, and where the loop over them starts.",
        forms: &[|m| m.reads_first_board = false],
    },
    Mistake {
        id: "first-draw-unmarked",
        does: does!("never marks the first draw"),
        fix: FIRST_DRAWS,
        forms: &[|m| m.ignored_draws = 1],
    },
    Mistake {
        id: "first-draws-unmarked",
        does: does!("never marks the first four or five draws"),
        fix: FIRST_DRAWS,
        forms: &[|m| m.ignored_draws = 4, |m| m.ignored_draws = 5],
    },
    Mistake {
        id: "short-numbers-unmarked",
        does: does!("never marks a one-digit number"),
        fix: "See how a row is split. A one-digit number has an extra space before it.",
        forms: &[|m| m.matching = Matching::EqualInTwoDigits],
    },
    Mistake {
        id: "draw-found-in-cell",
        does: does!("marks 17 and 70 too when 7 is drawn"),
        fix: TEXT_SEARCH,
        forms: &[|m| m.matching = Matching::DrawInCell],
    },
    Mistake {
        id: "cell-found-in-draw",
        does: does!("marks 1 and 7 too when 17 is drawn"),
        fix: TEXT_SEARCH,
        forms: &[|m| m.matching = Matching::CellInDraw],
    },
    Mistake {
        id: "top-row-unmarked",
        does: does!("never marks the top row"),
        fix: MARKING_LOOP,
        forms: &[|m| m.never_marked |= ROW_1],
    },
    Mistake {
        id: "bottom-row-unmarked",
        does: does!("never marks the bottom row"),
        fix: MARKING_LOOP,
        forms: &[|m| m.never_marked |= ROW_5],
    },
    Mistake {
        id: "left-column-unmarked",
        does: does!("never marks the left column"),
        fix: MARKING_LOOP,
        forms: &[|m| m.never_marked |= COLUMN_1],
    },
    Mistake {
        id: "right-column-unmarked",
        does: does!("never marks the rightmost column"),
        fix: "See where the marking loop ends, and whether a row's last number keeps its newline.",
        forms: &[|m| m.never_marked |= COLUMN_5],
    },
    Mistake {
        id: "row-of-four",
        does: does!("lets a row win without its last cell"),
        fix: LINE_TEST,
        forms: &[|m| m.row_test = LineTest::FirstFour],
    },
    Mistake {
        id: "column-of-four",
        does: does!("lets a column win without its bottom cell"),
        fix: LINE_TEST,
        forms: &[|m| m.column_test = LineTest::FirstFour],
    },
    Mistake {
        id: "row-count-runs-on",
        does: does!("counts marks on from one row into the next"),
        fix: COUNT_OF_MARKS,
        forms: &[|m| m.row_test = LineTest::RunningOn],
    },
    Mistake {
        id: "column-count-runs-on",
        does: does!("counts marks on from one column into the next"),
        fix: COUNT_OF_MARKS,
        forms: &[|m| m.column_test = LineTest::RunningOn],
    },
    Mistake {
        id: "lines-seen-late",
        does: does!("sees each full line one draw late"),
        fix: LATE_TEST,
        forms: &[|m| (m.row_test, m.column_test) = (LineTest::Late, LineTest::Late)],
    },
    Mistake {
        id: "rows-seen-late",
        does: does!("sees a full row one draw late"),
        fix: LATE_TEST,
        forms: &[|m| m.row_test = LineTest::Late],
    },
    Mistake {
        id: "columns-seen-late",
        does: does!("sees a full column one draw late"),
        fix: LATE_TEST,
        forms: &[|m| m.column_test = LineTest::Late],
    },
    Mistake {
        id: "sum-of-board",
        does: does!("sums the whole board"),
        fix: "Sum only the numbers that are not marked. If you have a test for that, it lets every number through.",
        forms: &[|m| m.sum = Sum::WholeBoard],
    },
    Mistake {
        id: "sum-outside-line",
        does: does!("sums every number outside the winning line, marked or not"),
        fix: "Leave all the marked numbers out of the sum, not only the five that win.",
        forms: &[|m| m.sum = Sum::OutsideTheLine],
    },
    Mistake {
        id: "win-on-zero-overlooked",
        does: does!("overlooks a win when 0 is drawn"),
        fix: "That win scores 0. Look for a test such as `if score:`, which takes 0 for no win.",
        forms: &[|m| m.wins_on_zero = false],
    },
    Mistake {
        id: "sorted-by-draw",
        does: does!("sorts the winners by the number that they win on"),
        fix: SORTING,
        forms: &[|m| m.order = Order::NumberDrawn],
    },
    Mistake {
        id: "sorted-by-marks",
        does: does!("sorts the winners by how many marks they have"),
        fix: SORTING,
        forms: &[|m| m.order = Order::Marks],
    },
    Mistake {
        id: "sorted-by-score",
        does: does!("sorts the winners by their scores"),
        fix: SORTING,
        forms: &[|m| m.order = Order::Score],
    },
    Mistake {
        id: "sum-misses-row",
        does: does!("leaves row 5 out of the sum"),
        fix: SUMMING_LOOP,
        forms: &[|m| m.left_out_of_sum |= ROW_5],
    },
    Mistake {
        id: "sum-misses-column",
        does: does!("leaves column 5 out of the sum"),
        fix: SUMMING_LOOP,
        forms: &[|m| m.left_out_of_sum |= COLUMN_5],
    },
    Mistake {
        id: "draw-added",
        does: does!("adds the number drawn to the sum, where it should multiply"),
        fix: "Multiply the unmarked sum by the number that was just drawn.",
        forms: &[|m| m.factor = Factor::Added],
    },
    Mistake {
        id: "later-draw-multiplied",
        does: does!("multiplies the sum by a number that is drawn after the win"),
        fix: "Keep the number that was drawn at the win. Look for an index that is off by one, or a variable that later draws overwrite.",
        // An earlier draw is no form. Together with `lines-seen-late`, it would give the answers of
        // a program that has neither mistake, and only marks one draw too many.
        forms: &[
            |m| m.factor = Factor::Drawn(Draw::Next),
            |m| m.factor = Factor::Drawn(Draw::OfTheLastWin),
            |m| m.factor = Factor::Drawn(Draw::Final),
        ],
    },
    Mistake {
        id: "one-cell-wins",
        does: does!("lets a line win as soon as its first or last cell is marked"),
        fix: "Decide after the loop over the five cells. Look for a `return` or an `else` that is indented too far, or a flag that each cell overwrites.",
        forms: &[
            |m| (m.row_test, m.column_test) = (LineTest::OneCell(0), LineTest::OneCell(0)),
            |m| (m.row_test, m.column_test) = (LineTest::OneCell(4), LineTest::OneCell(4)),
            |m| m.row_test = LineTest::OneCell(0),
            |m| m.row_test = LineTest::OneCell(4),
            |m| m.column_test = LineTest::OneCell(0),
            |m| m.column_test = LineTest::OneCell(4),
        ],
    },
];

const FIRST_DRAWS: &str = "Mark every draw. See where the loop over the draws starts.";
const TEXT_SEARCH: &str = "Split the text into a list of numbers first. On a text, `in`, `includes` and `replace` also find a part of a number.";
const MARKING_LOOP: &str =
    "See where the marking loops start and end. Look for a test of an index too, such as `> 0`.";
const LINE_TEST: &str = "The test for a full line must cover all five cells.";
const COUNT_OF_MARKS: &str = "Start the count of marks at 0 for each row and each column.";
const LATE_TEST: &str = "Mark the draw on the whole board first, and then test its lines.";
const SORTING: &str = "Store the turn of each win, and sort or compare by that. The turn is how many numbers have been drawn so far.";
const SUMMING_LOOP: &str = "See that the loops which sum a board run all five times.";

fn look_from<const TURN: u32>(model: &mut Model) {
    model.first_look = TURN;
}

/// Leaves these rows and columns unchecked: a bit each, the lowest for the first.
fn miss<const ROWS: u8, const COLUMNS: u8>(model: &mut Model) {
    model.rows &= !ROWS;
    model.columns &= !COLUMNS;
}
