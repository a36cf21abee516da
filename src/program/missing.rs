//! Makes up the input files that a program misses.

use super::output::Transcript;
use super::project::{Project, is_near, is_source};
use super::runner::{Channel, Runner};
use super::session::Session;
use super::template::Half;
use super::way::{Served, Way};
use crate::input::EXAMPLE_TEXT;
use crate::{Game, Part};
use std::path::{Path, PathBuf};

/// A file that the program says is missing, and empty ones that it names. A C program that misses
/// its input only crashes, so then the inputs that its source names are taken to be missing.
pub fn absent_files(project: &Project, first: &Transcript, own: Option<&Served>) -> Vec<Served> {
    let mut missing = Vec::from_iter(first.missing_file());
    if missing.is_empty() && own.is_none() && first.failed() {
        let is_absent_input =
            |path: &PathBuf| is_named_as_input(path) && project.file(path).is_none();
        missing.extend(project.quoted_paths().filter(is_absent_input));
    }
    let empty =
        project.files.iter().filter(|file| file.text.trim().is_empty()).map(|file| &*file.path);
    let absent = missing
        .iter()
        .map(PathBuf::as_path)
        .chain(empty.filter(|path| project.mentions(path) && is_near(path)))
        .filter(|path| !is_source(path));
    absent.map(|path| own.map_or(Served::made_up(path, None), |own| own.moved_to(path))).collect()
}

/// Some people keep their draws apart, and their input file holds only boards. This gives each
/// `absent` file the boards, and keeps those `present` files that hold only draws.
pub fn boards_beside_draws(absent: &[Served], present: &[Served]) -> Vec<Served> {
    let boards = absent.iter().map(|file| Served::made_up(&file.path, Some(Half::Boards)));
    let draws = present.iter().filter(|file| !file.template.holds(Half::Boards));
    boards.chain(draws.cloned()).collect()
}

pub fn is_named_as_input(path: &Path) -> bool {
    let name = path.to_string_lossy();
    (name.ends_with("input") || name.ends_with(".txt") || name.ends_with(".in"))
        && !name.contains([' ', '{', '%', '\n'])
}

/// What a made-up file holds.
#[derive(Clone, Copy)]
enum Content {
    Example,
    Game(Option<Half>),
}

/// What a program that opens two files may expect in the first, and in the second. The halves come
/// first, because a program that joins its files can also be right on a game joined to the example.
const PAIRS: [[Content; 2]; 4] = [
    [Content::Game(Some(Half::Draws)), Content::Game(Some(Half::Boards))],
    [Content::Game(Some(Half::Boards)), Content::Game(Some(Half::Draws))],
    [Content::Example, Content::Game(None)],
    [Content::Game(None), Content::Example],
];

/// The file that the program misses first, and another that it misses once it has that.
pub fn two_files<R: Runner>(
    session: &mut Session<R>,
    first: &Transcript,
    game: &Game,
) -> Result<Option<[PathBuf; 2]>, R::Error> {
    let Some(one) = first.missing_file() else { return Ok(None) };
    for [content, _] in PAIRS {
        let way = with_file(Way::by(Channel::Files), &one, content);
        if let Some(other) = session.play(&way, game)?.missing_file().filter(|path| *path != one) {
            return Ok(Some([one, other]));
        }
    }
    Ok(None)
}

/// Files that hold the wrong things could make a right program look wrong. So a way through two
/// made-up files counts only if it leads to a right answer.
pub fn through_both<R: Runner>(
    session: &mut Session<R>,
    [one, other]: &[PathBuf; 2],
    games: &[Game],
) -> Result<Option<Way>, R::Error> {
    for [for_one, for_other] in PAIRS {
        let way = with_file(with_file(Way::by(Channel::Files), one, for_one), other, for_other);
        for (game, transcript) in games.iter().zip(session.play_all(&way, games)?) {
            if Part::BOTH.into_iter().any(|part| transcript.holds_answer(game, part)) {
                return Ok(Some(way));
            }
        }
    }
    // Or the program would go on reading what was last put into the files.
    session.runner.start_afresh();
    Ok(None)
}

fn with_file(mut way: Way, path: &Path, content: Content) -> Way {
    match content {
        Content::Example => way.fixed.push((path.into(), EXAMPLE_TEXT.into())),
        Content::Game(half) => way.files.push(Served::made_up(path, half)),
    }
    way
}
