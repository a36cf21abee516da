//! Programs that rely on the layout of their input: its spacing, its line ends or its ending.

use super::{in_project, own_game, solves, spoiled};
use crate::{checked, crashes, prints};
use squid_bingo::Part;
use squid_bingo::program::{Channel, Handover, Request};
use squid_bingo::report::for_terminal;
use squid_bingo::report::verdict::closing;

#[test]
fn a_bug_that_another_file_ending_cures_is_said_to_be_in_the_reading() {
    let checked = in_project(&[("a.py", b""), ("in", own_game().as_bytes())], |open, _| {
        let text = open("in");
        if text.ends_with(b"\n") { spoiled(solves(&text)) } else { solves(&text) }
    });
    checked.because("wrong-answer").says("a file that lacks the final newline");
}

#[test]
fn a_program_that_needs_crlf_gets_that_where_its_input_is_missing() {
    let checked = in_project(&[], |open, _| match open("input.txt") {
        text if text.is_empty() => crashes("ENOENT: no such file or directory, open 'input.txt'"),
        text if text.contains(&b'\r') => solves(&text),
        _ => prints("Part 1: undefined"),
    });
    checked.passes().says("needs CRLF");
}

#[test]
fn a_program_that_cannot_read_the_crlf_of_its_own_input_is_told_that() {
    let own = own_game().replace('\n', "\r\n");
    let checked =
        in_project(&[("a.js", b""), ("in", own.as_bytes())], |open, _| match open("in") {
            text if text.is_empty() || text.contains(&b'\r') => prints("Part 1: undefined"),
            text => solves(&text),
        });
    checked.because("layout").says("Failed: the program cannot read the CRLF line ends");
}

#[test]
fn a_program_that_needs_crlf_fails_beside_an_input_without_it_and_is_told_why() {
    let own = own_game();
    let files = [("a.js", &b"read('in')"[..]), ("in", own.as_bytes())];
    let checked = in_project(&files, |open, _| match open("in") {
        text if text.contains(&b'\r') => solves(&text),
        _ => crashes("TypeError: Cannot read properties of undefined"),
    });
    checked.because("crash").says("Failed: the program crashes before it gives any answer.");
    checked.says("a file that has CRLF line ends.").says("had the right answers to both parts.");
    let closing = for_terminal(&[closing(&checked.verdict, |_| String::new())]);
    assert!(closing.contains("where it cuts the input into lines"), "{closing}");
}

#[test]
fn a_file_that_only_turns_a_crash_into_wrong_answers_is_no_cure() {
    let own = own_game();
    let files = [("a.js", &b"read('in')"[..]), ("in", own.as_bytes())];
    let checked = in_project(&files, |open, _| match open("in") {
        text if text.contains(&b'\r') => prints("Part 1: 7001\nPart 2: 7002\n"),
        _ => crashes("TypeError: Cannot read properties of undefined"),
    });
    assert!(!checked.because("crash").text.contains("As a test"), "{}", checked.text);
}

#[test]
fn a_cure_of_one_part_claims_nothing_of_the_other() {
    let checked = in_project(&[("a.py", b""), ("in", own_game().as_bytes())], |open, _| {
        let Ok(outcome) = squid_bingo::solve(&open("in")[..]) else { return crashes("no game") };
        let [one, two] = Part::BOTH.map(|part| outcome.score(part).unwrap());
        let slip = if open("in").ends_with(b"\n\n") { 0 } else { 100_003 };
        prints(format!("Part 1: {}\nPart 2: {}\n", one + slip, two + 100_003))
    });
    checked.says("ends with a blank line.").says("had the right answer to part 1.").says("Clues");
}

#[test]
fn a_bug_that_two_digits_cure_is_said_to_be_in_the_rows() {
    let checked = in_project(&[("a.py", b""), ("in", own_game().as_bytes())], |open, _| {
        let text = open("in");
        if text.windows(2).any(|pair| pair == b"\n ") {
            spoiled(solves(&text))
        } else {
            solves(&text)
        }
    });
    checked.says("a file that has 07").says("cut into numbers");
}

#[test]
fn a_strict_check_keeps_the_rest_of_a_files_layout() {
    let own = own_game().replace("\n\n", "\n");
    let request = Request { strict: true, ..Request::default() };
    let checked =
        checked(request, &[("in", own.as_bytes())], |handover| match &handover.files[..] {
            [(_, bytes)] if !bytes.trim_ascii_end().windows(2).any(|pair| pair == b"\n\n") => {
                solves(bytes)
            }
            _ => crashes("a blank line"),
        });
    checked.passes();
}

#[test]
fn a_program_may_rely_on_its_owners_layout() {
    let needs = |files: &[(&str, &[u8])], is_fine: fn(&str) -> bool| {
        in_project(files, |_, handover| match is_fine(&handover.text) {
            _ if handover.channel != Channel::StandardInput => crashes("ValueError: true"),
            true => solves(handover.text.as_bytes()),
            false => crashes(format!("ValueError: {}", handover.text.is_empty())),
        })
    };
    needs(&[], |text| text.ends_with(char::is_numeric)).passes().says("without a final newline");
    let same_error = |handover: &Handover| match handover.text.ends_with(char::is_numeric) {
        true => solves(handover.text.as_bytes()),
        false => crashes("ParseIntError { kind: Empty }"),
    };
    checked(Request::default(), &[], same_error).passes().says("without a final newline");
    let own = own_game() + "\n";
    needs(&[("in", own.as_bytes())], |text| text.ends_with("\n\n")).passes().says("that of in");
    let opens = |is_fine: fn(&[u8]) -> bool| {
        in_project(&[("a.py", b""), ("in", own.as_bytes())], |open, _| match open("in") {
            text if is_fine(&text) => solves(&text),
            _ => crashes("IndexError"),
        })
    };
    opens(|text| text.ends_with(b"\n\n"))
        .passes()
        .says("Your file ends with a blank line, and the program relies on that");
    let takes_a_path = |_: &dyn Fn(&str) -> Vec<u8>, handover: &Handover| match handover.channel {
        Channel::Argument if handover.text.ends_with("\n\n") => solves(handover.text.as_bytes()),
        _ => crashes("IndexError"),
    };
    in_project(&[("in", own.as_bytes())], takes_a_path)
        .passes()
        .says("Your file ends with a blank line, and the program relies on that");
    let has_stumbled = std::cell::Cell::new(false);
    let stumbles =
        in_project(&[("a.py", b""), ("in", own.as_bytes())], |open, _| match open("in") {
            text if text.ends_with(b"\n\n") || has_stumbled.replace(true) => solves(&text),
            _ => crashes("MemoryError"),
        });
    assert!(has_stumbled.get() && !stumbles.passes().text.contains("as the site gives it"));
    assert!(!opens(|_| true).passes().text.contains("as the site gives it"));
}

#[test]
fn a_rare_failure_on_the_ending_of_the_owners_file_is_not_excused() {
    let loses_last_board = |own: &str| {
        in_project(&[("a.py", b""), ("in", own.as_bytes())], |_, handover| {
            let text = &handover.text;
            let is_lost = text.ends_with('\n') && handover.channel == Channel::StandardInput;
            solves(
                text.rsplit_once("\n\n")
                    .filter(|_| is_lost)
                    .map_or(&**text, |(kept, _)| kept)
                    .as_bytes(),
            )
        })
    };
    loses_last_board(&own_game()).because("wrong-answer").says("last-board-dropped");
    loses_last_board(own_game().trim_end()).passes().says("goes wrong on the final newline");
}
