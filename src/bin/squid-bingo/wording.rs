//! The command's words for each next step that a report suggests.

use squid_bingo::report::Advice;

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
        Advice::SupplyModule => "install it, or check the command that you usually run".into(),
        Advice::BeStrict => "pass --strict".into(),
        Advice::RunAnyway => "pass --never-submits".into(),
        Advice::SaveGame => "pass --save FILE".into(),
    }
}

pub fn wording_once_saved(advice: &Advice) -> String {
    match advice {
        Advice::SaveGame => "see the file that was saved".into(),
        _ => wording(advice),
    }
}
