//! The page's words for each next step that a report suggests.

use squid_bingo::report::Advice;

pub fn wording(advice: &Advice) -> String {
    match advice {
        Advice::CheckProgram => "paste the program under \"Check my program\"".into(),
        Advice::TellingGame => "open \"No input, or still unsure?\" above".into(),
        Advice::CheckOnly(part) => format!("choose part {part} under \"Options\""),
        Advice::GiveDraws => "paste them under \"Options\"".into(),
        Advice::GiveSize(size) => format!("give the size as {size} under \"Options\""),
        Advice::PointAtAnswers => "give a pattern under \"Options\"".into(),
        Advice::AllowMoreTime => "allow more seconds under \"Options\"".into(),
        Advice::SupplyFile => "press \"Add files\", or drop the program's whole folder".into(),
        Advice::SupplyModule => {
            "press \"Add files\" if it is your own. The page has NumPy, and no other package".into()
        }
        Advice::BeStrict => "tick the box under \"Options\"".into(),
        Advice::SaveGame => "press \"Download the game\"".into(),
        Advice::Suggest => "press \"Suggest a fix\"".into(),
        Advice::ShowDetails => "open \"Details\"".into(),
        // Never given: a program has no network here, so every one is run.
        Advice::RunAnyway => "check it with the command".into(),
    }
}
