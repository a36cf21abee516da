//! Bingo as it is played at a table: call a number, mark it, look for a full line.
//! It shares nothing with the product.

#[derive(Clone, Debug)]
pub struct Game {
    pub draws: Vec<u32>,
    pub boards: Vec<Board>,
}

pub type Board = Vec<Vec<u32>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    pub board: u64,
    pub turn: u32,
    pub score: u128,
}

impl Game {
    /// Reads the site's layout, and trusts it.
    pub fn parse(text: &str) -> Self {
        let number = |word: &str| word.parse().unwrap();
        let row = |line: &str| line.split_whitespace().map(number).collect();
        let mut paragraphs = text.split("\n\n");
        let draws = paragraphs.next().unwrap().split(',').map(number).collect();
        Self { draws, boards: paragraphs.map(|board| board.lines().map(row).collect()).collect() }
    }

    /// The finishing order.
    pub fn wins(&self, diagonals: bool) -> Vec<Win> {
        let blank = |board: &Board| vec![vec![false; board[0].len()]; board.len()];
        let mut playing: Vec<_> =
            (1..).zip(&self.boards).map(|(index, b)| (index, b, blank(b))).collect();
        let mut wins = Vec::new();
        for (turn, &called) in (1..).zip(&self.draws) {
            playing.retain_mut(|(index, board, marks)| {
                let won = mark(board, marks, called) && has_bingo(marks, diagonals);
                if won {
                    let score = unmarked_sum(board, marks) * u128::from(called);
                    wins.push(Win { board: *index, turn, score });
                }
                !won
            });
        }
        wins
    }

    pub fn answers(&self) -> [u128; 2] {
        let wins = self.wins(false);
        [wins[0].score, wins[wins.len() - 1].score]
    }
}

/// Returns whether the number is on the board.
fn mark(board: &Board, marks: &mut [Vec<bool>], called: u32) -> bool {
    let cells = board.iter().flatten().zip(marks.iter_mut().flatten());
    cells.filter(|(number, _)| **number == called).map(|(_, mark)| *mark = true).count() > 0
}

fn has_bingo(marks: &[Vec<bool>], diagonals: bool) -> bool {
    let side = marks.len();
    marks.iter().any(|row| row.iter().all(|&marked| marked))
        || (0..marks[0].len()).any(|column| marks.iter().all(|row| row[column]))
        || diagonals && (0..side).all(|i| marks[i][i])
        || diagonals && (0..side).all(|i| marks[i][side - 1 - i])
}

fn unmarked_sum(board: &Board, marks: &[Vec<bool>]) -> u128 {
    let cells = board.iter().flatten().zip(marks.iter().flatten());
    cells.filter(|(_, marked)| !**marked).map(|(&number, _)| u128::from(number)).sum()
}
