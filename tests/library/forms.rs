//! Any game, in any mixture of the accepted forms, and what damage does to it.

use crate::games::{random_game, random_size};
use crate::{MODEST, Pieces, as_oracle, assert_same, oracle, solve_everywhere};
use fastrand::Rng;
use squid_bingo::{DrawsFile, Options, Size};
use std::io::Read;

/// Writes text in one habit, from which it strays with some chance.
struct Typist {
    rng: Rng,
    habit: usize,
    straying: f64,
}

impl Typist {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        let strays = self.rng.f64() < self.straying;
        let habit = Rng::with_seed((self.habit * choices.len()) as u64).usize(..choices.len());
        choices[if strays { self.rng.usize(..choices.len()) } else { habit }]
    }

    fn number(&mut self, number: u32) -> String {
        match self.pick(&[0, 0, 0, 0, 0, 0, 1, 1, 2, 3, 4, 5]) {
            0 => format!("{number}"),
            1 => format!("{number:3}"),
            2 => format!("{number:04}"),
            3 => format!("{number}.0"),
            4 => format!("{:.18e}", f64::from(number)),
            _ => format!("\"{number}\""),
        }
    }

    fn numbers(&mut self, numbers: &[u32]) -> String {
        let mut line = self.number(numbers[0]);
        for &number in &numbers[1..] {
            line += self.pick(&[" ", " ", "  ", ",", ", ", " ;", "\t", "\u{a0}", "],["]);
            line += &self.number(number);
        }
        line
    }

    fn row(&mut self, numbers: &[u32]) -> String {
        let (before, after) = self.pick(&[
            ("", ""),
            ("", ""),
            ("  ", " "),
            ("[", "],"),
            (",", ";;;"),
            ("\u{feff}", ""),
            ("", "\t"),
        ]);
        format!("{before}{}{after}", self.numbers(numbers))
    }

    fn blank(&mut self) -> String {
        self.pick(&["", "", " ", ",,,,", "],"]).into()
    }

    fn between_boards(&mut self) -> Vec<String> {
        match self.pick(&[0, 0, 0, 1, 2, 3, 4, 0]) {
            0 => vec![self.blank()],
            1 => vec![],
            2 => vec![self.blank(), self.blank()],
            3 => vec![self.blank(), format!("Board {}:", self.rng.u8(..))],
            _ => vec!["---".into()],
        }
    }

    fn draws(&mut self, draws: &[u32]) -> Vec<String> {
        let mut lines = Vec::from_iter(
            self.pick(&[None, None, Some("Día 4"), Some("sep=;")]).map(String::from),
        );
        let mut heading =
            if draws.len() > 4 { self.pick(&["", "", "Draws: ", "numbers = [", ""]) } else { "" };
        let wrap = self.pick(&[usize::MAX, usize::MAX, 7]);
        for (index, chunk) in draws.chunks(wrap).enumerate() {
            let comma = if draws.len() - index * wrap > wrap { "," } else { "" };
            lines.push(format!("{}{}{comma}", std::mem::take(&mut heading), self.numbers(chunk)));
        }
        lines
    }

    fn encode(&mut self, lines: &[String]) -> Vec<u8> {
        let mut text = String::new();
        for line in lines {
            // CR, an empty line and LF would be one line end.
            text += if line.is_empty() && text.ends_with('\r') { " " } else { line };
            text += self
                .pick(&["\n", "\n", "\n", "\n", "\n", "\n", "\n", "\r\n", "\r\n", "\r\n", "\r"]);
        }
        let text = match self.rng.u8(..4) {
            0 => text.trim_end().into(),
            1 => text + "\x1a",
            _ => text,
        };
        let wide = || format!("\u{feff}{text}").encode_utf16().collect::<Vec<_>>().into_iter();
        match self.rng.u8(..8) {
            0 => wide().flat_map(u16::to_le_bytes).collect(),
            1 => wide().flat_map(u16::to_be_bytes).collect(),
            2 => format!("\u{feff}{text}").into(),
            _ => text.into(),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Debug)]
enum Damage {
    None,
    LostRow,
    LostCell,
}

fn write(seed: u64, damage: Damage) -> Option<(oracle::Game, Options, Vec<u8>)> {
    let mut rng = Rng::with_seed(seed);
    let size = random_size(&mut rng);
    let game = random_game(&mut rng, size);
    let straying = rng.choice([0.0, 0.0, 0.002, 0.5]).unwrap();
    let mut typist = Typist { rng: rng.fork(), habit: rng.usize(..1 << 20), straying };
    let width =
        rng.choice([size.columns(), size.columns(), size.columns(), 1, size.cells()]).unwrap();
    let flat = width != size.columns();
    let double_spaced = rng.u8(..6) == 0;

    let mut options = Options::new();
    if flat || size.rows() != size.columns() || size == Size::new(1, 1).unwrap() || rng.bool() {
        options = options.size(size);
    }
    let mut lines = typist.draws(&game.draws);
    if flat && game.draws.len() == width || rng.u8(..5) == 0 {
        let file = typist.encode(&std::mem::take(&mut lines));
        options = options.draws(DrawsFile::read(&file[..]).unwrap().numbers);
    }

    let lines_a_board = size.cells() / width;
    // Without a board of one line, or the only number of a line, a well-formed game is left.
    if damage != Damage::None && lines_a_board == 1 && (damage == Damage::LostRow || width <= 2) {
        return None;
    }
    let damaged = (rng.usize(..game.boards.len()), rng.usize(..lines_a_board));
    for (index, board) in game.boards.iter().enumerate() {
        lines.extend(typist.between_boards());
        for (line, mut numbers) in board.concat().chunks(width).enumerate() {
            if (index, line) == damaged && damage != Damage::None {
                numbers = &numbers[if damage == Damage::LostRow { width } else { 1 }..];
            }
            lines.extend((!numbers.is_empty()).then(|| typist.row(numbers)));
            lines.extend(double_spaced.then(|| typist.blank()));
        }
    }
    Some((game, options, typist.encode(&lines)))
}

/// On every backend and in reads of any size, all alike.
fn solve(
    seed: u64,
    options: &Options,
    text: &[u8],
) -> Result<squid_bingo::Outcome, squid_bingo::Error> {
    let result = solve_everywhere(options, text);
    let mut rng = Rng::with_seed(seed);
    let longest = rng.choice([1, 7, 300, 5000]).unwrap();
    // Only what lies past the first read is taken as it arrives.
    let lead = " ".repeat(if seed.is_multiple_of(8) { MODEST } else { 0 });
    let text = [lead.as_bytes(), text].concat();
    let whole = options.solve(&text);
    let streamed = options.solve_reader(
        text[..lead.len()].chain(Pieces(&text[lead.len()..], || rng.usize(1..=longest))),
    );
    assert_same(&streamed, &whole, &format!("seed {seed}"));
    result
}

#[test]
fn every_mixture_of_forms_gives_the_oracles_result() {
    for seed in 0..3000 {
        let (game, options, text) = write(seed, Damage::None).unwrap();
        let outcome =
            solve(seed, &options, &text).unwrap_or_else(|error| panic!("seed {seed}: {error:?}"));
        let wins = game.wins(false);
        assert_eq!(outcome.draws(), game.draws, "seed {seed}");
        assert_eq!(outcome.first().map(as_oracle).as_ref(), wins.first(), "seed {seed}");
        assert_eq!(outcome.last().map(as_oracle).as_ref(), wins.last(), "seed {seed}");
        let read = options.read_game(&text[..]).unwrap();
        assert!(
            read.boards().flat_map(|b| b.numbers()).eq(game.boards.iter().flatten().flatten()),
            "seed {seed}"
        );
    }
}

#[test]
fn a_lost_row_or_cell_is_an_error_in_every_form() {
    for seed in 0..3000 {
        for damage in [Damage::LostRow, Damage::LostCell] {
            if let Some((_, options, text)) = write(seed, damage) {
                assert!(solve(seed, &options, &text).is_err(), "seed {seed}, {damage:?}");
            }
        }
    }
}

#[test]
fn other_ordinary_forms_are_read() {
    let forms: [&[u8]; 7] = [
        b"(4, 1, 2, 3)\n(1, 2),\n(3, 4),\n",
        b"draws = ['4', '1', '2', '3']\n{{1, 2},\n {3, 4}}\n",
        b"Numbers drawn,4,1,2,3\nB|I\n1|2\n3|4\n",
        b"Caf\xe9\n4,1,2,3\n\n\xa01 \xa02\n\xa03 \xa04\n",
        b",4,1,2,3\n,,,,\n,1,2,,\n,3,4,,\n",
        b"[\n  4,\n  1,\n  2,\n  3\n]\n[[1,2],\n[3,4]]",
        b"4,1,2,3,\n\n+1 2.\n3 4\x1a",
    ];
    for text in forms {
        let outcome = solve_everywhere(&Options::new(), text).unwrap();
        assert_eq!((outcome.draws(), crate::scores(&outcome)), (&[4, 1, 2, 3][..], [6, 6]));
    }
}
