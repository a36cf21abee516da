//! A program for the tests of `check`.
//!
//! `bug=ID+ID` plants bugs. `file=PATH` and `draws=PATH` say where the game is, if not on standard
//! input; a path of `<last>` is the last argument. `say=TEXT` is the output, in which `<1>` and `<2>`
//! are the answers, `<log>` is every win, and `<noise>` differs from run to run. `act=WHAT` does
//! something else than solve. `leave=PATH` first starts a process that lives on, and locks
//! `PATH.lock`. That file is not named in full, or the check would point the name into its copy.
//! With `encoding=utf-16`, it reads only such files. `source=PATH` names a file in Latin-1 that has
//! the game's path in quotes, where `\U` is an error, as in Python.
//! `fetch=HOST:PORT` first asks its proxy for a tunnel to there, and prints the reply.
//! `sees=PATH,PATH` fails unless those exist, and `lacks=` unless they do not.
//! `writes=PATH` overwrites that file.

mod buggy;

use std::fs::File;
use std::io::{Read, Write};
use std::net::{Shutdown, TcpStream};
use std::process::{Command, Stdio};

fn argument(name: &str) -> Option<String> {
    std::env::args().find_map(|word| Some(word.strip_prefix(name)?.strip_prefix('=')?.into()))
}

fn act(what: &str) {
    match what {
        "abort" => std::process::abort(),
        "flood" => loop {
            println!("{}", "y".repeat(1 << 16));
        },
        "hang" => std::thread::sleep(std::time::Duration::from_secs(60)),
        "recite" => println!("11774 4495"),
        _ => println!("hello"),
    }
}

fn leave_a_process(path: &str) {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["act=hang", &format!("lock={path}")]).stdout(Stdio::piped());
    command.spawn().unwrap().stdout.unwrap().read_exact(&mut [0]).unwrap();
}

fn lock(path: String) -> File {
    let file = File::options().read(true).write(true).open(path + ".lock").unwrap();
    file.lock_shared().unwrap();
    println!("locked");
    file
}

fn fetch(address: &str) {
    let proxy = std::env::var("https_proxy").unwrap();
    let mut line = TcpStream::connect(proxy.rsplit(['/', '@']).next().unwrap()).unwrap();
    write!(line, "CONNECT {address} HTTP/1.1\r\n\r\nping\r\n\r\n").unwrap();
    line.shutdown(Shutdown::Write).unwrap();
    let mut reply = String::new();
    _ = line.read_to_string(&mut reply);
    println!("{reply}");
}

fn read(path: String) -> String {
    let path = if path == "<last>" { std::env::args().next_back().unwrap() } else { path };
    let bytes = std::fs::read(path).unwrap();
    if argument("encoding").is_none() {
        return String::from_utf8(bytes).unwrap();
    }
    let (units, _) = bytes.strip_prefix(b"\xFF\xFE").unwrap().as_chunks();
    String::from_utf16(&Vec::from_iter(units.iter().copied().map(u16::from_le_bytes))).unwrap()
}

fn quoted_path(source: String) -> String {
    let source: String = std::fs::read(source).unwrap().into_iter().map(char::from).collect();
    assert!(!source.contains(r"\U"), "a bad escape");
    source.split('"').nth(1).unwrap().into()
}

fn main() {
    let _lock = argument("lock").map(lock);
    argument("leave").inspect(|path| leave_a_process(path));
    for (name, exists) in [("sees", true), ("lacks", false)] {
        for path in argument(name).iter().flat_map(|paths| paths.split(',')) {
            assert_eq!(std::fs::exists(path).unwrap(), exists, "{path}");
        }
    }
    argument("writes").inspect(|path| std::fs::write(path, "spoiled").unwrap());
    argument("fetch").inspect(|address| fetch(address));
    if let Some(what) = argument("act") {
        return act(&what);
    }
    let bug = argument("bug").unwrap_or_default();
    let text = argument("source")
        .map(quoted_path)
        .or(argument("file"))
        .map_or_else(|| std::io::read_to_string(std::io::stdin()).unwrap(), read);
    let text = argument("draws").map_or(String::new(), |path| read(path) + "\n") + &text;
    match &*bug {
        "needs-no-newline" if text.ends_with('\n') => panic!("an empty row"),
        "needs-single-spaces" if text.contains("  ") || !text.contains('\r') => {
            panic!("an empty cell")
        }
        "needs-lf" if text.contains('\r') => panic!("a carriage return"),
        _ => {}
    }
    // With an index of 16 bits, it never gets to the later boards.
    let blocks = if bug == "short-index" { 1 << 16 } else { usize::MAX };
    let text = Vec::from_iter(text.split("\n\n").take(blocks)).join("\n\n");
    let buggy::Played { scores, last, .. } =
        buggy::play(&text, &bug.split('+').collect::<Vec<_>>());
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
