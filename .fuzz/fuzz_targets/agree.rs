//! Any bytes: nothing panics, and every backend and every way of reading gives one result.
//! As a typo in a game inside a program, they never make it shorter.
#![no_main]

use squid_bingo::{Backend, DrawsFile, Generator, Options, Size};
use std::collections::HashSet;
use std::io::Read;
use std::mem::discriminant;
use std::sync::LazyLock;

static PROGRAM: LazyLock<String> =
    LazyLock::new(|| format!("play(`{}`, 2);", Generator::new(1).boards(4).game().unwrap()));

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    if let Some((place, typo)) = text.split_first_chunk() {
        let place = usize::from(u16::from_le_bytes(*place)) % PROGRAM.len();
        let (before, after) = PROGRAM.as_bytes().split_at(place);
        let damaged = [before, &typo[..typo.len() % 8], &after[1..]].concat();
        if let Ok(outcome) = squid_bingo::solve(&damaged) {
            assert!(
                outcome.boards() == 4
                    && (outcome.draws().len() >= 100 || !outcome.warnings().is_empty())
            );
        }
    }

    // The settings come from the length, so that any saved game serves as a seed.
    let choice = text.len();
    let mut options = Options::new().diagonals(choice.is_multiple_of(7));
    if choice.is_multiple_of(5) {
        options = options.size(Size::new(1 + choice / 5 % 5, 1 + choice / 25 % 5).unwrap());
    }
    if choice.is_multiple_of(11) {
        options =
            options.draws(DrawsFile::read(text).map_or((0..100).collect(), |file| file.numbers));
    }

    let expected = options.clone().backend(Backend::PORTABLE).solve(text);
    let expected = expected.map_err(|error| format!("{error:?}"));
    let vectors = Backend::available().into_iter().rev().skip(1);
    let (front, back) = text.split_at(choice * (choice % 13) / 13);
    let streamed = options.rank(front.chain(back)).map(|ranking| ranking.outcome().clone());
    for result in
        vectors.map(|backend| options.clone().backend(backend).solve(text)).chain([streamed])
    {
        assert_eq!(result.map_err(|error| format!("{error:?}")), expected);
    }
    if let Ok(outcome) = expected {
        let warnings = outcome.warnings();
        let kinds = HashSet::<_>::from_iter(warnings.iter().map(discriminant));
        assert_eq!(kinds.len(), warnings.len(), "a kind of warning is given twice");
        assert!(outcome.first().map(|win| win.turn()) <= outcome.last().map(|win| win.turn()));
    }
});
