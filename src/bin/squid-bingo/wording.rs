//! The command's words for each next step that a report suggests.

use squid_bingo::report::Advice;

const LONGEST_COMMAND: usize = 24;

pub fn wording(advice: &Advice) -> String {
    match advice {
        Advice::CheckProgram => {
            "run `squid-bingo check YOUR-FILE`, or `squid-bingo check -- YOUR COMMAND`".into()
        }
        Advice::TellingGame => {
            "run it on the game from `squid-bingo generate --telling -o telling.txt`,\n\
            and then `squid-bingo diagnose telling.txt ANSWER1 ANSWER2`"
                .into()
        }
        Advice::CheckOnly(part) => format!("pass --part {part}"),
        Advice::GiveDraws => "pass --draws FILE".into(),
        Advice::GiveSize(size) => format!("pass --size {size}"),
        Advice::PointAtAnswers => "pass --pattern REGEX".into(),
        Advice::AllowMoreTime => "pass --timeout SECONDS".into(),
        Advice::SupplyFile => "run the check from a folder that holds that file too".into(),
        Advice::SupplyModule => "install it, or check the command that you usually run".into(),
        Advice::BeStrict => "add --strict".into(),
        Advice::RunAnyway => "pass --never-submits".into(),
        Advice::SaveGame => "pass --save FILE".into(),
        Advice::ShowDetails => "put --details after `check`, and run it again".into(),
        Advice::Suggest => "put --suggest after `check`, and run it again".into(),
    }
}

/// Spells out the user's own command with one more flag, if it is short and needs no quotes.
pub fn wording_with_command(advice: &Advice) -> String {
    let flag = match advice {
        Advice::ShowDetails => "--details",
        Advice::Suggest => "--suggest",
        _ => return wording(advice),
    };
    let words = std::env::args_os().skip(2).map(|word| word.to_string_lossy().into_owned());
    // The search for edits takes long, and need not be made again.
    let words: Vec<String> = words.filter(|word| word != "--suggest").collect();
    let is_plain =
        |word: &String| word.chars().all(|it| it.is_alphanumeric() || "./-_=".contains(it));
    match words.join(" ") {
        rest if rest.len() <= LONGEST_COMMAND && words.iter().all(is_plain) => {
            format!("run `squid-bingo check {flag} {rest}`")
        }
        _ => wording(advice),
    }
}

pub fn wording_once_saved(advice: &Advice) -> String {
    match advice {
        Advice::SaveGame => "use the file that --save wrote".into(),
        _ => wording(advice),
    }
}
