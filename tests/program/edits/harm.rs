//! The search must not make a program delete files, write files or start processes.

use super::{COPY, SOURCE, plays, suggested};
use crate::{checked, crashes};
use squid_bingo::program::Request;

#[test]
fn no_edit_touches_a_path_or_a_line_that_can_do_harm() {
    let kept = [
        "os.remove('4.tmp')",
        "subprocess.run(['make', '1'], check=False)",
        "file_name = f'day{day + 1}'",
    ];
    let opened = ["open(sys.argv[1], mode)", "'../4/out.txt'"];
    let source = format!(
        "{}\ndata = {}.read()\nsave({}, 1)\n{SOURCE}",
        kept.join("\n"),
        opened[0],
        opened[1]
    );
    let mut edited = 0;
    suggested(&source, |tried, it| {
        edited += usize::from(tried != source);
        assert!(kept.iter().all(|line| tried.lines().any(|it| it == *line)), "{tried}");
        assert!(opened.iter().all(|path| tried.contains(path)), "{tried}");
        plays(&it.text, "", &[COPY])
    });
    assert!(edited > 100, "{edited}");
}

#[test]
fn no_edit_is_tried_where_one_could_set_a_harmful_line_off() {
    let risks = [
        "if tidy: os.remove('x')",
        "else:\n    os.remove('x')",
        "os.system(\n    f'kill {n + 1}')",
        "from subprocess import run",
        "os.rename(old, new)",
        "unlink(\"$old\");",
        "exec($command);",
        "folder = Path.home()\n(folder / name).write_text(answer)",
    ];
    for risk in risks {
        let source = format!("{SOURCE}{risk}\n");
        let checked = suggested(&source, |tried, it| {
            assert_eq!(tried, source);
            plays(&it.text, "", &[COPY])
        });
        checked.says("No edit was tried").says("can change files");
    }
}

#[test]
fn a_line_that_only_looks_harmful_does_not_stop_the_search() {
    for line in ["print('Bingo system', n)", "table.rename(names)", "pattern.exec(row)"] {
        suggested(&format!("{SOURCE}{line}\n"), |source, it| plays(&it.text, source, &[COPY]))
            .says("To mend it");
    }
}

#[test]
fn a_function_that_writes_a_file_is_not_called_in_place_of_another() {
    let source = "def save(p):\n    open(p, 'w')\ndef load(p):\n    return p\nx = load(home)\n";
    suggested(source, |tried, it| {
        assert!(!tried.contains("save(home)"), "{tried}");
        plays(&it.text, "", &[COPY])
    })
    .says("No edit was found");
}

#[test]
fn a_harmful_line_behind_a_crash_stops_the_search() {
    let request = Request { suggest: true, ..Request::default() };
    let files: [(&str, &[u8]); 2] =
        [("day4.py", b"start()\nimport tidy\n"), ("tidy.py", b"if old:\n    os.remove(name)\n")];
    checked(request, &files, |_| crashes("NameError")).says("can change files");
}
