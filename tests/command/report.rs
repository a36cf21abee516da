//! What the report of `check` shows, and what `--game` and `--suggest` add.

use crate::{Folder, PROJECT, run};
use squid_bingo::debug::Mistake;
use squid_bingo::{Game, Generator, Part, Size};

fn rows_on_a_terminal(text: &str) -> usize {
    let options = textwrap::Options::new(80).subsequent_indent("    ");
    text.lines().map(|line| textwrap::wrap(line, &options).len()).sum()
}

#[test]
fn each_mistake_fits_one_screen() {
    let project = Folder::project();
    // With a script to edit, the report has all its rows.
    project.write("day4.py", "");
    for id in Mistake::all().iter().map(Mistake::id) {
        let ran = project.run(&format!("squid-bingo check -- solver day4.py file=in bug={id}"));
        let ran = ran.exits(1).says(&format!("Mistake: {id}")).says("Where: ").says("our own in");
        let report = ran.says("--suggest").says("--details").stdout;
        assert!(rows_on_a_terminal(&report) <= 23, "{report}");
    }
}

#[test]
fn a_long_report_ends_with_its_conclusion() {
    let report =
        run("squid-bingo check --details -- solver bug=diagonals").says("finishing order").stdout;
    let (_, end) = report.rsplit_once("\n\n").unwrap();
    assert!(end.starts_with("In short:\nFailed"), "{report}");
    assert!(end.contains("Mistake: diagonals\n  Fix:"), "{report}");
}

#[test]
fn the_effect_on_the_users_own_input_is_told_without_its_answers() {
    let project = Folder::project();
    let right = project.run("squid-bingo in --part 2").stdout;
    project.run("squid-bingo check --save a-saved-game -- solver bug=rows-only").exits(1);
    let check = |bug| project.run(&format!("squid-bingo check --details -- solver bug={bug}"));
    let ran = check("marks-in-the-sum").says("On your own in, both parts come out too low");
    assert!(!ran.says("exactly those numbers").stdout.contains(right.trim()));
    check("late-first-check").says("Your own in does not show");
}

#[test]
fn a_saved_game_is_played_again_alone() {
    let project = Folder::project();
    let check =
        |flags, bug| project.run(&format!("squid-bingo check {flags} -- solver file=in bug={bug}"));
    let right = check("--json --save small", "rows-only").json()["expected"].to_string();
    let ran = check("--game small", "rows-only").exits(1).says("wrong on small").says("Perhaps");
    assert!(!ran.stdout.contains(&right), "{}", ran.stdout);
    check("--game small --details", "rows-only").says(&right);
    let json = check("--game small --json", "none").exits(0).json();
    assert_eq!(json["games"], serde_json::json!({"played": 1, "right": 1}));
    project.write("lost", "1,2\n\n1 3\n4 2\n");
    check("--game lost", "none").exits(2).says("nobody wins");
}

#[test]
fn a_large_game_shows_a_short_index_and_any_tied_winner_is_right() {
    let folder = Folder::new();
    let game = Generator::new(1).game().unwrap();
    let [first, last] = Part::BOTH.map(|part| game.outcome().winner(part).unwrap());
    let middle = game.boards().find(|it| it.turn() != first.turn() && it.turn() != last.turn());
    // It wins on the same turn as the first winner, with another score.
    let mut twin = first.numbers().to_vec();
    twin[first.cells().iter().position(|cell| cell.marked_on.is_none()).unwrap()] = 100;
    let cells = [&middle.unwrap().numbers().repeat(66_000), first.numbers(), last.numbers(), &twin];
    let large = Game::new(game.draws().into(), Size::PUZZLE, cells.concat()).unwrap();
    folder.write("large", large.to_string());
    let check = |bug| folder.run(&format!("squid-bingo check --game large -- solver bug={bug}"));
    check("none").exits(0);
    check("backwards").exits(0);
    check("short-index").exits(1).says("wrong on large");
}

#[test]
fn a_real_python_program_is_mended_and_left_unchanged() {
    if which::which("python3").is_err() || cfg!(windows) {
        return;
    }
    let project = Folder::project();
    let source = std::fs::read_to_string(format!("{PROJECT}/examples/day4.py")).unwrap();
    project.write("day4.py", &source);
    project
        .run("squid-bingo check day4.py --suggest")
        .exits(1)
        .says("+     for board in list(boards):");
    assert_eq!(project.read("day4.py"), source);
}
