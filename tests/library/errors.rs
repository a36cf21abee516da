//! Each cause is named, at its place; and endless input is refused.

use crate::{EXAMPLE, solve_everywhere};
use squid_bingo::ErrorKind::{self, *};
use squid_bingo::{DrawsFile, Game, Generator, Options, Size, Warning};
use std::io::{self, Read};

#[track_caller]
fn fails(options: &Options, text: &str, kind: ErrorKind, place: Option<(u64, u64)>) {
    let error = solve_everywhere(options, text.as_bytes()).unwrap_err();
    assert_eq!((error.kind(), error.line().zip(error.column())), (kind, place), "{error}");
}

#[test]
fn damage_to_the_example_is_named_at_its_place() {
    let edit = |from, to| EXAMPLE.replacen(from, to, 1);
    let boards = EXAMPLE.split_once("\n\n").unwrap().1;
    let cases = [
        (edit("20 11", "2O 11"), NotANumber, (12, 1)),
        (edit("20 11", "20\u{a0}é1"), NotANumber, (12, 4)),
        (edit("20 11", "20\"11"), NotANumber, (12, 3)),
        (edit("20 11", "note\n20 11"), NotANumber, (12, 1)),
        (edit("7,4", "O,4"), NotANumber, (1, 1)),
        (edit(" 3 18", "-3 18"), OutOfRange, (6, 7)),
        (edit(" 3 18", "3.5 18"), OutOfRange, (6, 7)),
        (edit("22 13", "22 4294967296"), OutOfRange, (3, 4)),
        (edit("7,4", "7,"), LostValue, (1, 2)),
        (edit("7,4,", "7\t\t"), LostValue, (1, 2)),
        (edit("7,4", ",4"), LostValue, (1, 2)),
        (edit("7,4,", "7,\n,"), LostValue, (2, 2)),
        (edit("20 11", "20,,11"), LostValue, (12, 3)),
        (edit(" 25 23\n", " 25\n"), RowLength, (11, 12)),
        (edit(" 25 23\n", " 25 23 1\n"), RowLength, (11, 16)),
        (edit("19  8  7 25 23\n", ""), BoardLength, (12, 15)),
        (edit("19  8  7 25 23\n", "1 2 3 4 5\n1 2 3 4 5\n"), BoardLength, (14, 15)),
        (edit("14 21 16 12  6\n", "\nBoard 3"), BoardLength, (12, 15)),
        (edit(" 2  0 12  3  7\n", ""), Truncated, (18, 15)),
        (edit("21,24", "21,\n24").replacen("26,1", "26,", 1), UnfinishedDraws, (2, 43)),
        (edit(",1\n\n", ",1,\n"), UnfinishedDraws, (2, 1)),
        (EXAMPLE.repeat(2), SecondDraws, (20, 12)),
        (boards.into(), NoDraws, (1, 1)),
        (boards.replace("\n\n", "\n"), NoDraws, (1, 1)),
        (edit("20 11", "20\0"), Binary, (12, 1)),
        (edit("20 11", "2) 11"), NotANumber, (12, 2)),
        (edit("20 11", "'0 11"), NotANumber, (12, 1)),
        (edit("11,17", "1},17"), NotANumber, (1, 10)),
        (edit("7,4", "=,4"), NotANumber, (1, 1)),
        (edit("7,4", "Draws,#N/A,4"), NotANumber, (1, 1)),
        (edit("\n\n14", "\n\n... 70 more items\n14"), Truncated, (15, 1)),
        (edit("\n\n14", "\n\n<<<<<<< HEAD\n14"), NotANumber, (15, 1)),
        (boards.replace('\n', ",\n").replace(",\n,\n", "\n\n"), NoDraws, (1, 1)),
    ];
    for (text, kind, place) in cases {
        fails(&Options::new(), &text, kind, Some(place));
    }
}

#[test]
fn any_one_changed_byte_gives_an_error_a_warning_or_the_same_game() {
    let dealt = Generator::new(1).game().unwrap().to_string();
    let ends = |place: &usize| !(450..dealt.len() - 80).contains(place) || place.is_multiple_of(41);
    let places = [Vec::from_iter(0..EXAMPLE.len()), (0..dealt.len()).filter(ends).collect()];
    let others = b"aeEx\0\x1a\x1b\x7f\x80".iter().copied();
    let typos = Vec::from_iter((0..0x80).filter(u8::is_ascii_punctuation).chain(others));
    for (text, places) in [EXAMPLE, &dealt].into_iter().zip(places) {
        let game: Game = text.parse().unwrap();
        for place in places {
            let mut text = text.as_bytes().to_vec();
            for &byte in &typos {
                text[place] = byte;
                if let Ok(read) = Options::new().read_game(&text[..]) {
                    let is_told = read == game || !read.outcome().warnings().is_empty();
                    assert!(is_told, "{:?} at {place}", char::from(byte));
                }
            }
        }
    }
}

#[test]
fn a_row_punctuated_unlike_the_others_is_named() {
    let odd_row = |text: &str| {
        let warnings = solve_everywhere(&Options::new(), text.as_bytes()).unwrap().warnings();
        warnings.iter().find_map(|warning| match warning {
            Warning::OddRow { line, .. } => Some(*line),
            _ => None,
        })
    };
    for typo in ["2, 11", "2; 11", "2| 11", "2. 11", "+0 11", ",0 11", "2) (1"] {
        assert_eq!(odd_row(&EXAMPLE.replace("20 11", typo)), Some(12), "{typo}");
    }
    for (from, to, line) in
        [("22 13", "2, 13", 3), ("14 21 17", "(4 21 17", 15), ("15 19", "15 1]", 7)]
    {
        assert_eq!(odd_row(&EXAMPLE.replace(from, to)), Some(line), "{to}");
    }
    let lists = "1,2,3\n\n[[[1, 2],\n  [3, 4]],\n [[1, 3],\n  [2, 4]]]\n";
    for even in [lists, &lists.replace(',', ""), "1,2\n\n1,2,\n3,4\n", "1,2\n\n[1 2\n3 4]\n"] {
        assert_eq!(odd_row(&even.replacen("123", "1,2,3", 1)), None, "{even}");
    }
}

#[test]
fn a_line_that_may_hold_part_of_the_game_is_no_label() {
    for row in ["**1** **2**", "`1` `2`", "\x1b[1m1\x1b[0m \x1b[1m2\x1b[0m", "１ ２"] {
        let text = format!("1,2\n\n1 2\n3 4\n\n{row}\n{row}\n");
        fails(&Options::new(), &text, NotANumber, Some((6, 1)));
    }
    for label in [
        "# Saved 2021-12-04 05:00, 100 boards",
        "#7",
        "Draws: 27",
        "Day 4,",
        "Wait...",
        "V1,V2,V3,V4,V5",
    ] {
        let outcome = squid_bingo::solve(format!("{label}\n{EXAMPLE}").as_bytes()).unwrap();
        assert_eq!(outcome.labels().map(|labels| labels.count), Some(1), "{label}");
    }
    let game: Game = EXAMPLE.parse().unwrap();
    for start in ["draws = [7,\n", "Draws,7,\n"] {
        assert_eq!(EXAMPLE.replacen("7,", start, 1).parse::<Game>().unwrap(), game, "{start}");
    }
    // Skipping the first of these would lose a draw, and the 27 in the others is no draw.
    for (start, column) in [("d <- c(7,\n", 1), ("Draws (27) 7,", 1), ("int draws[27] {7,", 13)] {
        fails(&Options::new(), &EXAMPLE.replacen("7,", start, 1), NotANumber, Some((1, column)));
    }
}

#[test]
fn what_is_no_game_is_recognised() {
    let options = Options::new();
    fails(&options, "\u{feff} \r\n", Empty, None);
    fails(&options, "just words\n", NoDraws, None);
    fails(&options, "1,2,3\n\n", NoBoards, None);
    fails(&options, "\n<!DOCTYPE html>\n", Html, Some((2, 1)));
    fails(&options, "Please log in.", LoginReply, Some((1, 1)));
    fails(&options, "\x7fELF\x02\x01", Binary, Some((1, 1)));
    assert_eq!(squid_bingo::solve_path("src").unwrap_err().kind(), Io);
}

#[test]
fn an_error_prints_its_path_and_its_help_names_no_flag() {
    let error = squid_bingo::solve_path("tests/inputs/made/3x5.txt").unwrap_err();
    assert!(error.to_string().starts_with("tests/inputs/made/3x5.txt: line "), "{error}");
    assert!(error.help().unwrap().ends_with("give the size as 3x5"), "{error:?}");
}

#[test]
fn a_size_in_doubt_is_asked_for() {
    let nine = "1 2 3 4 5 6 7 8 9\n";
    let cases = [
        ("1,2\n\n1\n2\n3\n4\n".into(), Size::new(2, 2)),
        ("1,2\n\n1 2 3 4\n5 6 7 8\n\n1 2 3 4\n5 6 7 9\n".into(), Size::new(2, 4)),
        (format!("1,2\n\n{}", nine.repeat(18)), Size::new(3, 3)),
    ];
    for (text, size) in cases {
        fails(&Options::new(), &text, SizeInDoubt, Some((3, 1)));
        assert!(Options::new().size(size.unwrap()).solve(text.as_bytes()).is_ok());
    }
    let three = Options::new().size(Size::new(3, 3).unwrap());
    fails(&three, &nine.repeat(3), NoDraws, Some((1, 1)));
    fails(&three, "1,2\n1 2 3 4 5 6\n", RowLength, Some((2, 12)));
}

#[test]
fn a_draws_file_takes_labels_only_above_and_below() {
    let read =
        |text: &str| DrawsFile::read(text.as_bytes()).map_err(|error| (error.kind(), error.line()));
    let file = read("V1\n1\n\n2 3,\n4\n```\n").unwrap();
    assert_eq!((file.numbers, file.labels.unwrap().count), (vec![1, 2, 3, 4], 2));
    let empty_cell = |text| read(text).unwrap().empty_cell;
    assert_eq!((empty_cell("1\n2\n\n4\n"), empty_cell("1\n\n2\n\n3\n\n")), (Some(3), None));
    assert_eq!(read("1\nNaN\n3\n"), Err((NotANumber, Some(2))));
    assert_eq!(read("1,\n,3\n"), Err((LostValue, Some(2))));
}

#[test]
fn a_long_line_is_quoted_clipped_around_its_place() {
    let text = format!("{}x{}", "1,".repeat(400_000), ",2".repeat(100));
    let error = squid_bingo::solve_reader(text.as_bytes()).unwrap_err();
    let (before, after) = error.excerpt().unwrap();
    assert_eq!(error.column(), Some(800_001));
    assert!(before.starts_with("...1,") && after.starts_with("x,2") && after.len() < 60);
}

struct Endless(std::iter::Cycle<std::str::Bytes<'static>>);

impl Read for Endless {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        Ok(buffer.iter_mut().zip(&mut self.0).map(|(to, byte)| *to = byte).count())
    }
}

#[test]
fn endless_input_is_refused() {
    let cases = [
        ("", "\0", Binary),
        ("", "1", Limit),
        ("", "x", Limit),
        ("", "y\n", Limit),
        ("", " ", Limit),
        ("", "1,", Limit),
        ("1,2\n", "\n", Limit),
        ("1,2\n", "1 ", Limit),
        ("1,2\n1 2\n", "1 ", RowLength),
    ];
    for (start, repeated, kind) in cases {
        let input = start.as_bytes().chain(Endless(repeated.bytes().cycle()));
        assert_eq!(squid_bingo::solve_reader(input).unwrap_err().kind(), kind, "{repeated:?}");
    }
}

#[test]
fn a_failed_read_is_an_error_and_never_an_early_end() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("unplugged"))
        }
    }
    let error = squid_bingo::solve_reader(EXAMPLE.as_bytes().chain(Failing)).unwrap_err();
    assert_eq!((error.kind(), error.message()), (Io, "cannot read: unplugged"));
}
