//! A program for the tests of `check`.
//!
//! `bug=ID+ID` plants bugs. `file=PATH` and `draws=PATH` say where the game is, if not on standard
//! input. `say=TEXT` is the output, in which `<1>` and `<2>` are the answers, `<log>` is every
//! win, and `<noise>` differs from run to run.

mod buggy;

fn argument(name: &str) -> Option<String> {
    std::env::args().find_map(|word| Some(word.strip_prefix(name)?.strip_prefix('=')?.into()))
}

fn main() {
    let bug = argument("bug").unwrap_or_default();
    let read = |path| std::fs::read_to_string(path).unwrap();
    let text =
        argument("file").map_or_else(|| std::io::read_to_string(std::io::stdin()).unwrap(), read);
    let text = argument("draws").map_or(String::new(), |path| read(path) + "\n") + &text;
    match &*bug {
        "needs-no-newline" if text.ends_with('\n') => panic!("an empty row"),
        "needs-single-spaces" if text.contains("  ") || !text.contains('\r') => {
            panic!("an empty cell")
        }
        "needs-lf" if text.contains('\r') => panic!("a carriage return"),
        _ => {}
    }
    let buggy::Played { scores, last } = buggy::play(&text, &bug.split('+').collect::<Vec<_>>());
    if bug == "overflow-crash" {
        i16::try_from(scores[0]).unwrap();
    }
    let log: String = scores.iter().map(|score| format!("a board wins with {score}\n")).collect();
    let show = |score: Option<&i64>| score.map_or(String::new(), i64::to_string);
    let say = argument("say").unwrap_or("Part 1: <1>\nPart 2: <2>".into());
    let say = say.replace("<1>", &show(scores.first())).replace("<2>", &show(last.as_ref()));
    let say = say.replace("<log>", &log).replace("<noise>", &std::process::id().to_string());
    let (stdout, stderr) = say.split_once("<stderr>").unwrap_or((&say, ""));
    println!("{stdout}");
    eprintln!("{stderr}");
    std::process::exit(argument("exit").map_or(0, |code| code.parse().unwrap()));
}
