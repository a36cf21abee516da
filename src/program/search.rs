//! Finds the way in: tries each way of handing a game over, until the output follows the game.

use super::missing::{
    absent_files, boards_beside_draws, is_named_as_input, through_both, two_files,
};
use super::output::Transcript;
use super::project::Project;
use super::runner::{Channel, Ending, Runner};
use super::session::Session;
use super::way::{Served, Way};
use crate::{Game, Part};

/// How plainly a way reaches the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Its answers change with the game.
    Follows,
    /// They do not, but it behaves otherwise when its input is empty.
    Notices,
    /// It answers the game only when the files that it wrote in earlier runs are gone.
    Remembers,
    None,
}

/// `games` are two ordinary ones.
pub fn find<R: Runner>(
    session: &mut Session<R>,
    project: &Project,
    games: &[Game],
) -> Result<(Way, Reach), R::Error> {
    let standard = Way::by(Channel::StandardInput);
    let first = session.play(&standard, &games[0])?;
    let hangs = |transcript: &Transcript| matches!(transcript.ending, Ending::TimedOut(_));
    // After a hang, another way is likelier to show something than another game is.
    if !hangs(&first) && session.learn(&standard, games)?.follow_the_game {
        return Ok((standard, Reach::Follows));
    }
    let mut tried = vec![standard];
    let mut has_hung = hangs(&first);
    for mut way in other_ways(project, &first) {
        if way.made_up().next().is_some()
            && session.play(&way, &games[1])?.failed()
            && let Some(paths) = two_files(session, &first, &games[0])?
        {
            let Some(through_both) = through_both(session, &paths, games)? else { continue };
            way = through_both;
        }
        let transcript = session.play(&way, &games[1])?;
        // The second time, it is taken to hang whatever it is given.
        if hangs(&transcript) && std::mem::replace(&mut has_hung, true) {
            return Ok((tried.swap_remove(0), Reach::None));
        }
        if (transcript.values() != first.values() || hangs(&transcript))
            && session.learn(&way, games)?.follow_the_game
        {
            let way = narrow(session, way, games)?;
            let reach = if way.carries_whole_game() { Reach::Follows } else { Reach::None };
            return Ok((way, reach));
        }
        tried.push(way);
    }
    // A made-up file may upset a program that wants something else in it, such as its settings.
    // Standard input comes last: a program that reads a file may notice that too, at a prompt.
    for way in
        tried[1..].iter().chain(&tried[..1]).filter(|way| way.made_up().all(is_named_as_input))
    {
        if notices_any(session, way, games)? {
            return Ok((way.clone(), Reach::Notices));
        }
    }
    for way in &tried {
        if remembers(session, way, &games[1])? {
            return Ok((way.clone(), Reach::Remembers));
        }
    }
    // The report is about the way by which it got furthest.
    for way in &tried {
        let transcript = session.play(way, &games[1])?;
        let has_answered = transcript.has_a_large_number() && !transcript.failed();
        let has_found_its_input = first.misses_a_file()
            && way.made_up().any(is_named_as_input)
            && !transcript.misses_a_file();
        if has_answered || has_found_its_input {
            return Ok((way.clone(), Reach::None));
        }
    }
    Ok((tried.swap_remove(0), Reach::None))
}

pub fn prove<R: Runner>(
    session: &mut Session<R>,
    way: &Way,
    games: &[Game],
) -> Result<Reach, R::Error> {
    if session.learn(way, games)?.follow_the_game {
        Ok(Reach::Follows)
    } else if notices_any(session, way, games)? {
        Ok(Reach::Notices)
    } else if remembers(session, way, &games[1])? {
        Ok(Reach::Remembers)
    } else {
        Ok(Reach::None)
    }
}

/// Whether a program that printed other numbers for this game answers it after a fresh start.
fn remembers<R: Runner>(
    session: &mut Session<R>,
    way: &Way,
    game: &Game,
) -> Result<bool, R::Error> {
    let before = session.play(way, game)?;
    if before.failed() || before.was_stopped() || !before.has_a_large_number() {
        return Ok(false);
    }
    session.runner.start_afresh();
    // The first two attempts may have been made already.
    let afresh = session.hand_over(&way.handover(game), 2)?;
    let is_new = |part| afresh.holds_answer(game, part) && !before.holds_answer(game, part);
    Ok(Part::BOTH.into_iter().any(is_new))
}

/// A program may be as silent on one game as on none.
fn notices_any<R: Runner>(
    session: &mut Session<R>,
    way: &Way,
    games: &[Game],
) -> Result<bool, R::Error> {
    for game in games {
        if notices(session, way, game)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn notices<R: Runner>(session: &mut Session<R>, way: &Way, game: &Game) -> Result<bool, R::Error> {
    let with_game = session.play(way, game)?;
    // A program that takes the game for the name of a file has not been reached.
    if with_game.misses_a_file() {
        return Ok(false);
    }
    let (full, empty) = (way.handover(game), way.empty_handover(game));
    if with_game.was_stopped() {
        return Ok(!session.hand_over(&empty, 0)?.was_stopped());
    }
    let mut gist = |handover, attempt| Ok(session.hand_over(handover, attempt)?.gist());
    let (usual, unusual) = (with_game.gist(), gist(&empty, 0)?);
    // Some output differs from run to run whatever the input.
    Ok(usual != unusual && gist(&full, 1)? == usual && gist(&empty, 1)? == unusual)
}

/// In the order in which they are tried.
fn other_ways(project: &Project, first: &Transcript) -> Vec<Way> {
    let [mut files, with_example] = [false, true].map(|example| Way::through_all(project, example));
    let has_example =
        !files.files.iter().map(|f| &f.template).eq(with_example.files.iter().map(|f| &f.template));
    // A path will most likely be that of the user's own input, so the game is laid out as that is.
    let own = files.own_input();
    let by_path = |channel| own.iter().fold(Way::by(channel), |way, own| way.imitating(own));
    let absent = absent_files(project, first, own.as_ref());
    let halves = files.with(boards_beside_draws(&absent, &files.files));
    files.files.splice(..0, absent);
    let ways = [files, halves, by_path(Channel::Argument), by_path(Channel::Prompt)];
    ways.into_iter()
        .chain(has_example.then_some(with_example))
        .filter(Way::carries_whole_game)
        .collect()
}

/// Keeps only the files that make a difference to the answers.
fn narrow<R: Runner>(session: &mut Session<R>, way: Way, games: &[Game]) -> Result<Way, R::Error> {
    if way.files.len() < 2 {
        return Ok(way);
    }
    let answers = session.learn(&way, games)?;
    let mut answered = None;
    for game in games {
        let values = answers.values(game, &*session.play(&way, game)?);
        if values.iter().any(|&value| value > Some(0)) {
            answered = Some((game, values));
            break;
        }
    }
    let Some((game, with_all)) = answered else { return Ok(way) };
    // A binary search finds how many files from the front of the list give those answers. The last
    // of them is needed. The search is then repeated on the files before it.
    let (mut needed, mut others) = (Vec::new(), &way.files[..]);
    let mut suffice = |files: Vec<Served>| {
        Ok(!files.is_empty()
            && answers.values(game, &*session.play(&way.with(files), game)?) == with_all)
    };
    while !others.is_empty() && !suffice(needed.clone())? {
        // The first file is the likeliest, so the search starts with that alone.
        let (mut too_few, mut enough, mut tried) = (0, others.len(), 1);
        while enough - too_few > 1 {
            if suffice([&others[..tried], &needed].concat())? {
                enough = tried;
            } else {
                too_few = tried;
            }
            tried = too_few.midpoint(enough);
        }
        needed.insert(0, others[enough - 1].clone());
        others = &others[..enough - 1];
    }
    Ok(way.with(needed))
}
