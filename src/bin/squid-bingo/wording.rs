//! The command's words for each next step that a report suggests.

use squid_bingo::report::Advice;

pub fn wording(advice: &Advice) -> String {
    match advice {
        Advice::CheckProgram => "run `squid-bingo check -- YOUR COMMAND`".into(),
        Advice::CheckOnly(part) => format!("pass --part {part}"),
        Advice::GiveDraws => "pass --draws FILE".into(),
        Advice::GiveSize(size) => format!("pass --size {size}"),
        Advice::PointAtAnswers => "pass --pattern REGEX".into(),
        Advice::SaveGame => "pass --save FILE".into(),
    }
}
