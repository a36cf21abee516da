//! Endless pipes, full disks, links and bash.

use crate::Folder;

#[test]
fn an_output_that_is_cut_short_leaves_what_was_there() {
    let folder = Folder::new();
    folder.sh("mkdir out; echo old > out/game; ln -s out/game link").exits(0);
    folder
        .sh("trap '' XFSZ; ulimit -f 4; squid-bingo generate -o out/game")
        .exits(2)
        .says("cannot write");
    if cfg!(target_os = "linux") {
        folder.sh("timeout -s KILL 0.3 squid-bingo generate --boards 99999999 -o out/game");
    }
    folder.sh("ls -A out; cat out/game").prints("game\nold\n");
    folder.sh("squid-bingo generate -o link && test -L link && squid-bingo out/game").exits(0);
}

#[test]
fn an_output_adds_to_a_log() {
    let folder = Folder::new();
    folder.sh("echo old > log").exits(0);
    folder
        .sh("squid-bingo generate -o /dev/stdout >> log; squid-bingo generate -o /dev/fd/3 3>> log")
        .exits(0);
    folder.sh("head -1 log; grep -c , log").prints("old\n2\n");
}

#[test]
fn replay_stops_reading_at_too_many_draws() {
    Folder::new().sh("yes 1, | squid-bingo replay -o x").exits(2).says("too large for a page");
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let ran = Folder::new().sh(
        r"name=$(printf 'a\033[2Jb'); printf '1,2\n1 \033]0;x\302\233' > $name; CLICOLOR_FORCE=1 squid-bingo $name",
    );
    let stderr = ran.exits(2).says("b:2:3").stderr;
    assert!(!["\x1b[2J", "\x1b]", "\u{9b}"].iter().any(|code| stderr.contains(code)), "{stderr:?}");
}

#[test]
fn bash_completes_values_and_leaves_an_empty_word_to_the_files() {
    let offers = |words: &str, word: &str| {
        Folder::new().sh(&format!(
            r#"bash -c 'eval "$(squid-bingo completions bash)"
            COMP_WORDS=(squid-bingo {words} "{word}") COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
            _squid__bingo squid-bingo "{word}" "${{COMP_WORDS[COMP_CWORD - 1]}}"
            echo "${{COMPREPLY[*]}}"'"#
        ))
    };
    offers("show --part", "").prints("1 2\n");
    offers("show --turn", "").prints("\n");
    offers("show", "").prints("\n");
    offers("show", "--b").prints("--board\n");
    offers("", "sh").prints("show\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_one_line() {
    for command in
        ["made/example.txt", "rank made/example.txt", "generate --seed 1", "completions bash"]
    {
        let ran = Folder::new()
            .sh(&format!("squid-bingo {command} > /dev/full"))
            .exits(2)
            .says("cannot write");
        assert_eq!(ran.stderr.lines().count(), 1);
    }
}

#[test]
fn a_link_to_an_input_is_an_input() {
    Folder::new()
        .sh("ln -s made/ties.txt soft; squid-bingo replay made/ties.txt -o soft")
        .exits(2)
        .says("is an input");
}
