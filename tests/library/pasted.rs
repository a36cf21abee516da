//! Games inside programs: they are found, and damage to them is never hidden.

use crate::{EXAMPLE, MODEST, solve_everywhere};
use squid_bingo::{DrawsFile, Error, ErrorKind, Game, Generator, Options, Warning};

const COMMENTS: [&str; 6] =
    ["# the winner, I think", "//TODO", "#Winner", "## see C#", "/* half */", "// ----"];
const MAX_SEARCH: usize = 4 << 20;

fn dealt(seed: u64, boards: u64) -> Game {
    Generator::new(seed).boards(boards).game().unwrap()
}

/// The game as a program in each of several languages would hold it.
fn programs(game: &Game) -> Vec<String> {
    let (text, draws) = (game.to_string(), game.draws());
    let boards = text.split_once("\n\n").unwrap().1;
    let cells = Vec::from_iter(game.boards().flat_map(|board| board.numbers()));
    let rows = Vec::from_iter(cells.chunks(5));
    let nested = Vec::from_iter(rows.chunks(5));
    let lines = Vec::from_iter(text.split_inclusive('\n'));
    let lists = format!("{nested:?}").replace("], ", "],\n");
    vec![
        format!("export default `{}`;", text.trim_end()),
        format!("SIDE = 5\nTEXT = \"\"\"\\\n{text}\"\"\"\n\nprint(TEXT[0:25], 1, 2, 3)\n"),
        format!("let called = {draws:?};\nlet cards = `{}`.split('\\n');", boards.trim_end()),
        format!("const INPUT: &str = {text:?};"),
        format!("{{\"boards\": {nested:?}, \"draws\": {draws:?}}}"),
        format!("{{\"cells\": [{{\"source\": {lines:#?}, \"execution_count\": 1}}]}}"),
        format!("val d = {draws:?}\nval b = {lists}").replace('[', "listOf(").replace(']', ")"),
        format!("int d[100] = {draws:?};\nint b[100][5][5] = {lists};\nint main() {{}}"),
    ]
}

fn read(text: &str) -> Result<Game, Error> {
    let game = text.parse::<Game>();
    let solved = solve_everywhere(&Options::new(), text.as_bytes());
    assert_eq!(solved.as_ref().ok(), game.as_ref().ok().map(Game::outcome));
    game
}

#[track_caller]
fn refusal(text: &str) -> (ErrorKind, u64) {
    let error = read(text).expect_err(text);
    (error.kind(), error.line().unwrap())
}

#[test]
fn a_game_is_found_in_any_program_and_beside_the_example() {
    let examples = programs(&EXAMPLE.parse().unwrap());
    for seed in 0..20 {
        let game = dealt(seed, 2 + 5 * seed);
        for (program, example) in programs(&game).iter().zip(&examples) {
            assert_eq!(read(example).unwrap(), EXAMPLE.parse().unwrap());
            for text in [format!("{example}\n{program}"), format!("{program}\n{example}")] {
                assert_eq!(read(&text).expect(&text), game);
            }
            assert_eq!(read(program).expect(program), game);
            let wide = format!("\u{feff}{}", program.replace('\n', "\r\n"));
            let wide = Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes));
            assert_eq!(Options::new().read_game(&wide[..]).unwrap(), game);
        }
    }
}

#[test]
fn either_half_may_be_in_a_program_of_its_own() {
    let game = dealt(1, 9);
    let text = game.to_string();
    let (draws, boards) = text.split_once("\n\n").unwrap();
    let draws = format!("import sys\nrows = range(0, 25, 5)\ndraws = list([{draws}])\nplay(draws)");
    let boards = format!("export default `{}`;", boards.trim_end());
    assert_eq!(
        (refusal(&draws), refusal(&boards)),
        ((ErrorKind::NoBoards, 3), (ErrorKind::NoDraws, 1))
    );

    let options = Options::new().draws(DrawsFile::read(draws.as_bytes()).unwrap().numbers);
    assert_eq!(options.read_game(boards.as_bytes()).unwrap(), game);
    // The example does not stand in for the half that is missing.
    assert_eq!(refusal(&format!("{draws}\ntest = `{EXAMPLE}`")), (ErrorKind::NoBoards, 3));
}

#[test]
fn two_games_are_refused_but_one_game_twice_is_not() {
    let (hers, his) = (dealt(1, 4), dealt(2, 4));
    let error = read(&format!("\na = `{hers}`\nb = `{his}`")).unwrap_err();
    assert_eq!((error.kind(), error.line()), (ErrorKind::SecondDraws, Some(28)));
    assert!(error.message().contains("line 2,"), "{error}");
    assert_eq!(read(&format!("one(`{hers}`)\ntwo(`{hers}`)")).unwrap(), hers);
}

#[test]
fn a_typo_in_the_middle_is_an_error_at_that_typo() {
    for game in [dealt(1, 4), EXAMPLE.parse().unwrap()] {
        for program in programs(&game) {
            let digits = program.match_indices(|c: char| c.is_ascii_digit());
            for (place, typo) in digits.zip(["z", "B", "#", "-", "$"].iter().cycle()) {
                let (before, after) = (&program[..place.0], &program[place.0 + 1..]);
                let text = format!("{before}{typo}{after}");
                // A typo in the code around the game does no harm.
                let Err(error) = read(&text).map(|read| assert_eq!(read, game, "{text}")) else {
                    continue;
                };
                let line = before.matches('\n').count() as u64 + 1;
                let column = before.len() - before.rfind('\n').map_or(0, |end| end + 1);
                let is_in_its_row = error.column().unwrap().abs_diff(column as u64) <= 32;
                assert!(error.line() == Some(line) && is_in_its_row, "{line}: {error}\n{text}");
            }
        }
    }
}

#[test]
fn a_typo_that_adds_numbers_does_not_hide_the_draws_before_it() {
    let game = dealt(1, 4);
    let (text, later) = (game.to_string(), &game.draws()[10..]);
    let (first, rest) = text.trim_end().split_once(',').unwrap();
    let typo = format!("{} {};\n", later[0], later[1]);
    assert_eq!(refusal(&format!("play(`{first},{typo}{rest}`, 2);")).1, 1);
}

#[test]
fn what_is_lost_or_disguised_never_leaves_a_shorter_game() {
    let text = dealt(1, 4).to_string();
    let lines = Vec::from_iter(text.lines());
    let pasted = |lines: &[&str]| format!("run(`{}`)", lines.join("\n"));
    for lost in (2..lines.len()).filter(|&index| !lines[index].is_empty()) {
        let (_, line) = refusal(&pasted(&[&lines[..lost], &lines[lost + 1..]].concat()));
        assert!(line.abs_diff(lost as u64 + 1) <= 5, "line {line} for {lost}");
    }
    let disguises: [fn(&str) -> String; 6] = [
        |number| format!("**{number}**"),
        |number| format!("\x1b[1m{number}\x1b[0m"),
        |number| number.chars().map(|c| char::from_u32(c as u32 + 0xFEE0).unwrap()).collect(),
        |number| format!("{number}00"),
        |_| "...".into(),
        |_| "<<<<<<<".into(),
    ];
    for disguise in disguises {
        for board in lines[1..].chunks(6) {
            let row = |row: &&str| Vec::from_iter(row.split_whitespace().map(disguise)).join(" ");
            let disguised = Vec::from_iter(board.iter().map(row)).join("\n");
            refusal(&pasted(&lines).replace(&board.join("\n"), &disguised));
        }
    }
}

#[test]
fn only_a_modest_text_is_searched_and_each_board_is_visited_once() {
    let program = format!("draws = [7];\nboards = [\n[1, 2],\n[3, 4]]\ntext = `{EXAMPLE}`");
    let mut visited = Vec::new();
    Options::new().for_each_board(program.as_bytes(), |board| visited.push(board.index())).unwrap();
    assert_eq!(visited, [1, 2, 3]);

    let padded = |length: usize| program.clone() + &" ".repeat(length - program.len());
    assert!(read(&padded(MODEST)).is_ok() && read(&padded(MAX_SEARCH - 1)).is_ok());
    assert!(squid_bingo::solve_reader(padded(MAX_SEARCH - 1).as_bytes()).is_ok());
    let error = squid_bingo::solve_reader(padded(MAX_SEARCH).as_bytes()).unwrap_err();
    assert!(error.help().unwrap().contains("4 MiB"), "{error}");
}

#[test]
fn a_long_game_in_brackets_is_read_whole_on_either_side_of_the_limit() {
    for boards in [10_000, 60_000] {
        let game = Generator::new(1).boards(boards).allow_ties(true).game().unwrap();
        let rows = game.to_string().lines().map(|row| format!("[{row}]\n")).collect::<String>();
        assert_eq!(Options::new().read_game(rows.as_bytes()).unwrap(), game);
    }
}

#[test]
fn a_comment_at_the_end_of_any_line_gives_the_same_game_or_an_error() {
    let mut random = fastrand::Rng::with_seed(1);
    for seed in 0..4 {
        let game = dealt(seed, 6);
        let cells = Vec::from_iter(game.boards().flat_map(|board| board.numbers()));
        let lists = |numbers: &[u32], width| -> String {
            numbers
                .chunks(width)
                .map(|some| format!("  {},\n", format!("{some:?}").trim_matches(['[', ']'])))
                .collect()
        };
        let rows = |board: &[u32]| format!("  {:?},\n", Vec::from_iter(board.chunks(5)));
        let boards: String = game.boards().map(|board| rows(board.numbers())).collect();
        let cells = Vec::from_iter(cells.into_iter().copied());
        let listed = [
            format!("draws = [\n{}]\nboards = [\n{boards}]\n", lists(game.draws(), 1)),
            format!(
                "int d[] = {{\n{}}};\nint b[] = {{\n{}}};\n",
                lists(game.draws(), 20),
                lists(&cells, 5)
            ),
        ];
        for program in programs(&game).iter().chain(&listed) {
            for (end, _) in program.match_indices('\n') {
                let commented =
                    |comment: &str| format!("{}  {comment}{}", &program[..end], &program[end..]);
                let marker = ["#", "//"][random.usize(..2)];
                let words = commented(random.choice(COMMENTS).unwrap());
                assert_eq!(read(&words).expect(&words), game);
                let (one, other) = (random.u32(..100), random.u32(..100));
                for comment in [
                    format!("{marker} turn {one}"),
                    format!("{marker} {one}, not {other}, was right"),
                ] {
                    let text = commented(&comment);
                    if let Ok(read) = read(&text) {
                        assert_eq!(read.draws(), game.draws(), "{text}");
                        assert_eq!(read, game, "{text}");
                    }
                }
            }
        }
    }
}

#[test]
fn a_comment_that_holds_or_stands_for_a_part_of_the_game_is_an_error() {
    let game = dealt(1, 4);
    let boards = Vec::from_iter(game.boards().map(|board| format!("{:?},\n", board.numbers())));
    let (draws, all) = (game.draws(), boards.concat());
    refusal(&format!("d = {draws:?}\nb = [\n# {all}]"));
    let (front, back) = (boards[..2].concat(), &boards[3]);
    refusal(&format!("d = {draws:?}\nb = [\n{front}# ... and so on\n{back}]"));
    let spaced = |draws: &[u32]| format!("{draws:?}").replace([',', '[', ']'], "");
    let (first, later) = (spaced(&draws[..10]), spaced(&draws[10..]));
    refusal(&format!("d = ({first} # the first 10 draws\n{later})\nb = [\n{all}]"));
}

#[test]
fn a_type_suffix_is_read_past() {
    let game = dealt(1, 4);
    let cells = Vec::from_iter(game.boards().flat_map(|board| board.numbers()));
    let text = format!("let draws = {:?};\nlet cells = {cells:?};", game.draws());
    for typed in [text.replacen(',', "u8,", 1), text.replace(',', "_usize,")] {
        assert_eq!(read(&typed).expect(&typed), game);
    }
}

#[test]
fn a_hundred_draws_with_a_few_boards_are_in_doubt_only_inside_a_program() {
    let warnings = |text: String| squid_bingo::solve_str(&text).unwrap().warnings();
    assert_eq!(warnings(format!("run(`{}`)", dealt(1, 3))), [Warning::FewBoards]);
    assert_eq!(warnings(format!("run(`{}`)", dealt(1, 99))), [Warning::FewBoards]);
    assert_eq!(warnings(format!("text = '\n{}'", dealt(1, 3))), [Warning::FewBoards]);
    assert_eq!(warnings(format!("run(`{}`)", dealt(1, 100))), []);
    assert_eq!(warnings(dealt(1, 3).to_string()), []);
}

#[test]
fn a_title_does_not_hide_what_the_reader_knows() {
    let cut = &EXAMPLE[..EXAMPLE.len() - 15];
    assert_eq!(refusal(&format!("Day 4 (bingo) [mine]\n{cut}")).0, refusal(cut).0);
}
