//! The search for edits. The pretended program looks at its source to know how it behaves.

mod harm;
mod kinds;
mod time;

use crate::{Checked, checked, crashes, hangs, prints};
use serde_json::json;
use squid_bingo::debug::Check;
use squid_bingo::program::{Handover, MOST_EDITS, Request, Run};
use squid_bingo::{Game, Generator, Part};

#[path = "../common/buggy.rs"]
mod buggy;

const SOURCE: &str = "\
blocks = open('input.txt').read().split('\\n\\n')
for draw in draws:
    for board in boards:
        # for board in boards:
        if any(full(board[i][j] for i in range(5)) for j in range(5)):
            boards.remove(board)
";

fn suggested(source: &str, program: impl FnMut(&str, &Handover) -> Run) -> Checked {
    suggested_for("day4.py", source, program)
}

fn suggested_for(
    name: &str,
    source: &str,
    mut program: impl FnMut(&str, &Handover) -> Run,
) -> Checked {
    let request = Request { suggest: true, ..Request::default() };
    checked(request, &[(name, source.as_bytes())], |handover| {
        let served = handover.files.iter().find(|(path, _)| path == name);
        match served.map_or(source, |(_, bytes)| str::from_utf8(bytes).unwrap()) {
            broken if broken.ends_with(")(") => crashes("SyntaxError"),
            source => program(source, handover),
        }
    })
}

/// Each bug is there unless the source has its cure.
fn plays(text: &str, source: &str, cures: &[(&str, &str)]) -> Run {
    if text.parse::<Game>().is_err() {
        return crashes("no game");
    }
    let bugs = cures.iter().filter(|(_, cure)| !source.contains(cure)).map(|&(bug, _)| bug);
    let played = buggy::play(text, &bugs.collect::<Vec<_>>());
    prints(format!("Part 1: {}\nPart 2: {}\n", played.scores[0], played.last.unwrap_or(0)))
}

const COPY: (&str, &str) = ("remove-while-iterating", "in list(boards):\n        #");
const SWAP: (&str, &str) = ("rows-only", "board[j][i]");

#[test]
fn an_edit_is_shown_with_its_line_and_what_it_removes() {
    let checked = suggested(SOURCE, |source, it| plays(&it.text, source, &[COPY]));
    let edit = json!({
        "file": "day4.py", "line": 3, "removes": ["remove-while-iterating"],
        "old": "    for board in boards:", "new": "    for board in list(boards):",
    });
    assert_eq!((&checked.json["edits"], &checked.json["mended"]), (&json!([edit]), &json!(true)));
    checked.because("wrong-answer").says("day4.py:3  -     for board in boards:");
    assert!(checked.text.ends_with("both parts are right on all 53 test games.\n"));
}

#[test]
fn a_program_is_not_called_mended_while_it_fails_the_check_that_the_user_ran() {
    let rare = Check::new(Request::default().seed).games().last().unwrap();
    let checked = suggested(SOURCE, |source, it| match it.text.parse::<Game>() {
        Ok(game) if game.to_string() == rare.to_string() => prints("Part 1: 7001\nPart 2: 7002\n"),
        _ => plays(&it.text, source, &[COPY]),
    });
    assert_eq!(checked.says("+     for board in list(boards):").json["mended"], false);
    checked.says("The program is still wrong.");
}

#[test]
fn an_edit_for_a_fault_without_a_name_comes_with_what_was_seen() {
    let checked = suggested(SOURCE, |source, it| {
        let Ok(outcome) = squid_bingo::solve(it.text.as_bytes()) else { return crashes("no game") };
        let [one, two] = Part::BOTH.map(|part| outcome.score(part).unwrap());
        let times = if source.contains(COPY.1) { 1 } else { 2 };
        prints(format!("Part 1: {one}\nPart 2: {}\n", times * two))
    });
    checked.says("Part 2: All its wrong answers are exactly 2 times the right ones.");
    assert!(!checked.says("To mend it").text.contains("Look at"), "{}", checked.text);
}

#[test]
fn a_program_without_a_score_is_not_called_failed_while_nothing_mends_it() {
    let checked = suggested(SOURCE, |_, _| prints("Part 1: null\nPart 2: null"));
    checked.says("Not checked: the program prints no score").says("Perhaps it finds no winner");
}

#[test]
fn an_edit_that_only_indents_says_so() {
    let source = "def f():\n    for n in row:\n        total += n\n        return total\n";
    let cure = ("sum-of-marked", "+= n\n    return total");
    suggested(source, |source, it| plays(&it.text, source, &[cure]))
        .says("-         return total")
        .says("+     return total")
        .says("Only the indentation changes.");
}

#[test]
fn an_edit_to_a_line_with_tabs_says_that_it_shows_them_as_spaces() {
    let cure = (COPY.0, "in list(boards):\n\t\t#");
    suggested(&SOURCE.replace("    ", "\t"), |source, it| plays(&it.text, source, &[cure]))
        .says("+     for board in list(boards):")
        .says("indented with tabs");
}

#[test]
fn a_sum_is_reset_in_the_innermost_loop_that_works() {
    let source = "sum = 0\nfor draw in draws:\n  for board in boards:\n    sum += draw\n";
    let checked = suggested(source, |source, it| {
        plays(&it.text, source, &[("sum-of-marked", "  sum = 0\n")])
    });
    assert_eq!(checked.json["edits"][0]["new"], "  for board in boards:\n    sum = 0");
}

#[test]
fn the_lines_that_the_right_part_needs_are_edited_last() {
    let shared: String = (0..40).map(|n| format!("v{n} = v{}[2] + 1\n", n / 2)).collect();
    let source = format!("{shared}last = v38\n");
    let edits_tried = |is_needed: bool| {
        let checked = suggested(&source, |tried, it| {
            if is_needed && !tried.starts_with(&shared) {
                return crashes("IndexError");
            }
            plays(&it.text, tried, &[("next-to-last-scored", "last = v39")])
        });
        assert_eq!(checked.json["mended"], true);
        checked.verdict.mending.unwrap().tried
    };
    assert!(4 * edits_tried(true) < edits_tried(false));
}

#[test]
fn a_source_with_no_line_is_searched_in_vain() {
    let checked = suggested("", |source, it| plays(&it.text, source, &[COPY]));
    assert_eq!((&checked.json["edits"], &checked.json["mended"]), (&json!([]), &json!(false)));
}

#[test]
fn two_mistakes_get_an_edit_each() {
    let checked = suggested(SOURCE, |source, it| plays(&it.text, source, &[COPY, SWAP]));
    let edits = checked.json["edits"].as_array().unwrap();
    let removes: Vec<_> = edits.iter().map(|edit| edit["removes"].clone()).collect();
    assert_eq!(removes, [json!([COPY.0]), json!([SWAP.0])]);
    assert_eq!(checked.json["mended"], true);
}

#[test]
fn an_edit_that_removes_one_of_two_mistakes_is_shown_and_is_no_mending() {
    let incurable = ("sum-of-marked", "what no edit writes");
    let checked = suggested(SOURCE, |source, it| plays(&it.text, source, &[COPY, incurable]));
    assert_eq!(checked.json["edits"][0]["removes"], json!([COPY.0]));
    assert_eq!(checked.says("still wrong").json["mended"], false);
}

#[test]
fn an_edit_that_mends_one_part_and_makes_the_other_worse_is_not_shown() {
    let checked = suggested(SOURCE, |source, it| match source.contains(COPY.1) {
        true => plays(&it.text, "", &[("next-to-last-scored", "no cure")]),
        false => plays(&it.text, "", &[("last-board-dropped", "no cure")]),
    });
    assert_eq!(checked.says("No edit was found").json["edits"], json!([]));
}

#[test]
fn a_definition_is_never_moved() {
    let source = "class Board:\n    pass\ndef load():\n    pass\n";
    suggested(source, |tried, it| {
        let (class, function) = (tried.find("class Board:"), tried.find("\ndef "));
        assert!(class.is_some() && class < function, "{tried}");
        plays(&it.text, "", &[COPY])
    })
    .says("No edit was found");
}

/// The first fault hides the second, since it spoils every game.
fn behind_a_crash(source: &str, text: &str, hidden: (&str, &str)) -> Run {
    match source.contains(".read().strip()") {
        false if text.parse::<Game>().is_ok() => crashes("IndexError"),
        _ => plays(text, source, &[hidden]),
    }
}

#[test]
fn a_fault_that_hides_behind_another_is_mended_too() {
    let checked = suggested(SOURCE, |source, it| behind_a_crash(source, &it.text, SWAP));
    let lines = checked.json["edits"].as_array().unwrap().iter().map(|edit| edit["line"].clone());
    assert_eq!(lines.collect::<Vec<_>>(), [1, 5]);
    assert_eq!(checked.json["mended"], true);
}

#[test]
fn an_edit_that_only_makes_more_games_right_is_not_shown() {
    let incurable = ("rows-only", "what no edit writes");
    let checked = suggested(SOURCE, |source, it| behind_a_crash(source, &it.text, incurable));
    assert_eq!(checked.says("No edit was found").json["edits"], json!([]));
}

#[test]
fn a_program_that_crashes_on_any_input_is_searched_from_the_line_of_its_error() {
    let source = format!("def solve(text):\n    pass\n{SOURCE}print(slove(blocks))\n");
    let checked = crashing_until(&source, 9, "NameError", |it| it.contains("print(solve(blocks))"));
    assert_eq!(checked.json["edits"][0]["new"], "print(solve(blocks))", "{}", checked.text);
    assert!(checked.verdict.mending.unwrap().tried < 50);
}

/// Line 6 crashes. A `return` there hides the crash, and leaves part 2 wrong.
fn with_a_crash_to_hide(cure: &str) -> Checked {
    suggested(SOURCE, |source, it| match source.contains("return boards.remove") {
        _ if source.contains(cure) => plays(&it.text, "", &[]),
        true => plays(&it.text, "", &[("one-winner-per-draw", "no cure")]),
        false if it.text.is_empty() => crashes("no game"),
        false => error_on_line(6, "ValueError"),
    })
}

#[test]
fn a_common_edit_goes_before_one_that_hides_the_crash() {
    let checked = with_a_crash_to_hide(COPY.1);
    assert_eq!(checked.json["edits"].as_array().unwrap().len(), 1, "{}", checked.text);
    assert_eq!(checked.json["edits"][0]["line"], 3);
}

#[test]
fn an_edit_that_may_only_hide_a_crash_is_not_said_to_remove_a_fault() {
    let checked = with_a_crash_to_hide("what no edit writes");
    checked.says("To get further").says("may only hide the crash");
}

#[test]
fn a_variable_that_is_never_set_gets_a_first_value() {
    let source = "for line in open('input.txt'):\n    boards.append(line)\n";
    let checked =
        crashing_until(source, 2, "NameError", |it| it.starts_with("boards = []\nfor line"));
    assert_eq!(checked.says("+ boards = []").json["mended"], true);
}

#[test]
fn a_call_that_crashes_gets_its_missing_argument() {
    let source = "board = read()\ndraw = 7\nprint(score(board))\n";
    let checked = crashing_until(source, 3, "TypeError", |it| it.contains("score(board, draw))"));
    assert_eq!(checked.json["edits"][0]["new"], "print(score(board, draw))");
}

#[test]
fn a_missing_import_is_added_at_the_top() {
    let source = "# Day 4\ntext = open('input.txt').read()\ncells = re.findall('[0-9]+', text)\n";
    let error = "NameError: name 're' is not defined";
    let checked = crashing_until(source, 3, error, |it| it.starts_with("# Day 4\nimport re\n"));
    assert_eq!(checked.says("day4.py:2  + import re").json["mended"], true);
}

/// The program crashes on this line. Once an edit has cured its source, it plays every game right.
fn crashing_until(source: &str, line: usize, error: &str, is_cured: fn(&str) -> bool) -> Checked {
    suggested(source, |tried, it| match is_cured(tried) {
        true => plays(&it.text, "", &[]),
        false => error_on_line(line, error),
    })
}

fn error_on_line(line: usize, error: &str) -> Run {
    crashes(format!("Traceback (most recent call last):\n  File \"day4.py\", line {line}\n{error}"))
}

#[test]
fn a_syntax_error_is_mended_on_its_line() {
    let right = "    for board in boards:";
    for wrong in [
        "    for board in boards",
        "    for board in boards:``",
        "    x) for board in boards:",
        "for board in boards:",
    ] {
        let source = SOURCE.replacen(right, wrong, 1);
        let is_cured = |tried: &str| tried.trim_end() == SOURCE.trim_end();
        let checked = crashing_until(&source, 3, "SyntaxError: invalid syntax", is_cured);
        assert_eq!(checked.json["edits"][0]["new"], right, "{}", checked.text);
    }
}

#[test]
fn a_crash_that_hides_a_silent_program_is_a_step() {
    let source = "score = lambda text: 1\nanswer = scoer(input())\nanswer\n";
    for cure in ["print(answer)", "what no edit writes"] {
        let checked = suggested(source, |tried, it| match tried.contains("= score(input())") {
            _ if it.text.is_empty() => crashes("EOFError"),
            true if tried.contains(cure) => plays(&it.text, "", &[]),
            true => prints(""),
            false => error_on_line(2, "NameError"),
        });
        assert_eq!(checked.json["mended"], cure == "print(answer)", "{}", checked.text);
    }
}

#[test]
fn a_crashing_program_that_attempts_only_part_1_can_be_mended() {
    let checked =
        suggested(SOURCE, |source, it| match behind_a_crash(source, &it.text, ("", "")) {
            run if run.stdout.is_empty() => run,
            run => prints(run.stdout.lines().next().unwrap()),
        });
    assert_eq!(checked.says("To mend part 1").says("part 1 is right on all").json["mended"], true);
}

#[test]
fn a_lone_answer_that_was_taken_for_the_wrong_part_is_mended() {
    let checked = suggested(SOURCE, |source, it| match it.text.parse::<Game>() {
        Ok(game) if source.contains(COPY.1) => {
            prints(game.outcome().score(Part::Two).unwrap().to_string())
        }
        Ok(game) => prints((10_007 + 1009 * game.draws()[3]).to_string()),
        Err(_) => crashes("no game"),
    });
    checked.says("was taken for part 1").says("may be meant for part 2");
    assert_eq!(checked.says("part 2 is right on all").json["mended"], true);
}

#[test]
fn a_program_for_part_2_is_not_turned_into_one_for_part_1() {
    let checked = suggested_for("part2.py", SOURCE, |source, it| match it.text.parse::<Game>() {
        Ok(game) if source.contains(COPY.1) => {
            prints(game.outcome().score(Part::One).unwrap().to_string())
        }
        Ok(game) => prints((10_007 + 1009 * game.draws()[3]).to_string()),
        Err(_) => crashes("no game"),
    });
    checked.says("was taken for part 2").says("No edit was found");
}

#[test]
fn an_edit_that_helps_only_on_small_games_is_not_shown() {
    let checked = suggested(SOURCE, |source, it| match it.limit {
        Some(_) => plays(&it.text, source, &[COPY]),
        None => plays(&it.text, "", &[COPY]),
    });
    assert_eq!(checked.says("No edit was found").json["edits"], json!([]));
}

#[test]
fn a_line_whose_edit_is_not_needed_is_put_back() {
    // Only the edit that changes every `range(4)` at once cures it, and the last is harmless.
    let source = "rows = range(4)\ncolumns = range(4)\nunused = range(4)\n";
    let cure = ("line-missed", "rows = range(5)\ncolumns = range(5)");
    let checked = suggested(source, |source, it| plays(&it.text, source, &[cure]));
    let lines = checked.json["edits"].as_array().unwrap().iter().map(|edit| edit["line"].clone());
    assert_eq!(lines.collect::<Vec<_>>(), [1, 2]);
}

#[test]
fn a_source_that_holds_its_game_is_edited_with_its_line_ends_kept() {
    let game = Generator::new(3).game().unwrap();
    let source = format!("text = '''{game}'''\n{SOURCE}").replace('\n', "\r\n");
    let checked = suggested(&source, |source, _| {
        assert_eq!(source.matches('\n').count(), source.matches("\r\n").count());
        let source = source.replace('\r', "");
        plays(source.split("'''").nth(1).unwrap(), &source, &[COPY])
    });
    assert_eq!(checked.json["edits"][0]["line"], 605, "{}", checked.text);
}

#[test]
fn dropping_the_line_that_crashes_is_no_mending() {
    let checked =
        suggested("one = first()\ntwo = last()\n", |source, it| match source.contains("last()") {
            _ if it.text.is_empty() => crashes("EOFError"),
            true => crashes("TypeError"),
            false => prints(plays(&it.text, "", &[]).stdout.lines().next().unwrap()),
        });
    assert_eq!(checked.json["edits"], json!([]), "{}", checked.text);
}

#[test]
fn cutting_the_call_that_has_a_syntax_error_is_no_mending() {
    let checked =
        suggested("print(first())\nprint(last(;;\n", |source, it| match source.contains("last") {
            true => error_on_line(2, "SyntaxError"),
            false => prints(plays(&it.text, "", &[]).stdout.lines().next().unwrap_or_default()),
        });
    assert_eq!(checked.json["edits"], json!([]), "{}", checked.text);
}

#[test]
fn the_search_stops_at_its_budget_and_says_so() {
    let source: String = (0..600).map(|n| format!("v{n} = v{}[2] + 1\n", n / 2)).collect();
    let checked = suggested(&source, |tried, it| match tried == source {
        true => plays(&it.text, "", &[COPY]),
        false => hangs(),
    });
    checked.says("No edit was found").says("stopped at its limit");
    assert_eq!(checked.verdict.mending.unwrap().tried, MOST_EDITS);
}

#[test]
fn a_right_program_gets_no_edit_and_one_that_needs_a_build_is_told_why() {
    let right = suggested(SOURCE, |_, it| plays(&it.text, "", &[]));
    assert_eq!((&right.passes().json["edits"], &right.json["mended"]), (&json!([]), &json!(false)));
    let request = Request { suggest: true, part: Some(Part::Two), ..Request::default() };
    checked(request, &[("day4.rs", b"")], |it| plays(&it.text, "", &[COPY]))
        .says("No edit was tried");
}

#[test]
fn a_program_that_prints_no_score_on_any_input_is_searched_through_its_own_file() {
    let (source, input) = ("draws = read('input.txt').map(parseInt)", Generator::new(1).game());
    let input = input.unwrap().to_string();
    let files = [("day4.js", source.as_bytes()), ("input.txt", input.as_bytes())];
    let checked = checked(Request { suggest: true, ..Request::default() }, &files, |handover| {
        let served = |name: &str| {
            let file = handover.files.iter().find(|(path, _)| path == name)?;
            str::from_utf8(&file.1).ok()
        };
        match served("day4.js").unwrap_or(source) {
            broken if broken.ends_with(")(") => crashes("SyntaxError"),
            tried if tried.contains(".map(Number)") => {
                plays(served("input.txt").unwrap_or(&input), "", &[])
            }
            _ => prints("Part 1: null\nPart 2: null"),
        }
    });
    checked
        .because("no-answer")
        .says("Failed: the program prints no right answer.")
        .says("+ draws =");
    assert!(checked.verdict.failing_game().is_some());
    assert!(!checked.text.contains("Perhaps"), "{}", checked.text);
    assert_eq!(checked.json["mended"], true);
}
