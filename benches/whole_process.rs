//! The command on large files, beside `wc -l`: `cargo bench --bench whole_process [-- FILTER]`.
//!
//! It needs a Unix shell, GNU time, and 800 MB under `target/`. Each file is one block of boards
//! written over and over, so the oracle's answers for the block are those for the file.

#[path = "../tests/common/oracle.rs"]
mod oracle;

use squid_bingo::{Backend, Generator, Size};
use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

const LENGTH: usize = 760_000_000;
/// A race goes on until it has had both.
const FEWEST_ROUNDS: usize = 3;
const PATIENCE: Duration = Duration::from_secs(3);
const PAGE: usize = 4096;
/// The command, with its peak memory written to a file.
const OURS: &str = "env time -f %M -o peak \"$0\"";

struct Bench {
    folder: PathBuf,
    filter: String,
}

impl Bench {
    /// Milliseconds, and what it printed.
    fn run(&self, script: &str) -> (f64, String) {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_squid-bingo")]).current_dir(&self.folder);
        let start = Instant::now();
        let output = shell.output().unwrap();
        let elapsed = start.elapsed().as_secs_f64() * 1000.0;
        assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
        (elapsed, String::from_utf8(output.stdout).unwrap())
    }

    /// Prints a row: the fastest backend's time and memory, and each backend's time over `wc`'s.
    fn race(&self, name: &str, ours: &str, wc: &str, check: impl Fn(&str)) {
        print!("{name:34}");
        for (index, backend) in Backend::available().into_iter().enumerate() {
            let ours = format!("export {}={}; {ours}", Backend::VARIABLE, backend.name());
            let (time, ratio) = self.beside(wc, || {
                let (time, printed) = self.run(&ours);
                check(&printed);
                time
            });
            if index == 0 {
                let peak = fs::read_to_string(self.folder.join("peak")).unwrap();
                print!(" {time:8.1} {:8.1}", peak.trim().parse::<f64>().unwrap() / 1024.0);
            }
            print!(" {ratio:8.2}");
        }
        println!();
    }

    /// The median of a job's milliseconds, and that over the median of `wc`, which takes turns with it.
    fn beside(&self, wc: &str, job: impl Fn() -> f64) -> (f64, f64) {
        let (start, mut times) = (Instant::now(), [Vec::new(), Vec::new()]);
        while times[0].len() < FEWEST_ROUNDS || start.elapsed() < PATIENCE {
            times[0].push(job());
            times[1].push(self.run(wc).0);
        }
        let [job, wc] = times.map(|mut times| {
            times.sort_by(f64::total_cmp);
            times[times.len() / 2]
        });
        (job, job / wc)
    }

    /// The milliseconds that two threads take only to read a half of `game` each.
    fn bare_read(&self) -> f64 {
        let read = |half: u64| {
            let mut file = File::open(self.folder.join("game")).unwrap();
            let length = file.metadata().unwrap().len() / 2 / PAGE as u64 * PAGE as u64;
            file.seek(SeekFrom::Start(half * length)).unwrap();
            let (mut file, mut buffer) = (file.take(length), vec![0; 65 * PAGE]);
            let start = buffer.as_ptr().align_offset(PAGE);
            while file.read(&mut buffer[start..][..64 * PAGE]).unwrap() > 0 {}
        };
        let start = Instant::now();
        std::thread::scope(|scope| {
            scope.spawn(|| read(1));
            read(0);
        });
        start.elapsed().as_secs_f64() * 1000.0
    }

    /// Writes the file `game`, and returns the right output for it.
    fn write(&self, generator: Generator, length: usize, rewrite: fn(&str) -> String) -> String {
        let block = generator.game().unwrap().to_string();
        let [first, last] = oracle::Game::parse(&block).answers();
        let block = rewrite(&block);
        let (draws, boards) = block.split_at(block.find('\n').unwrap() + 1);
        let mut file = File::create(self.folder.join("game")).unwrap();
        file.write_all(draws.as_bytes()).unwrap();
        (0..length / boards.len()).for_each(|_| file.write_all(boards.as_bytes()).unwrap());
        file.sync_all().unwrap();
        format!("Part 1: {first}\nPart 2: {last}\n")
    }

    fn solve(&self, name: &str, generator: Generator, length: usize, rewrite: fn(&str) -> String) {
        if !name.contains(&self.filter) {
            return;
        }
        let right = self.write(generator, length, rewrite);
        let check = |printed: &str| assert_eq!(printed, right);
        self.race(name, &format!("{OURS} game --threads 2"), "wc -l game", check);
        if name == "puzzle layout" {
            let (time, ratio) = self.beside("wc -l game", || self.bare_read());
            println!("{:34} {time:8.1} {:8} {ratio:8.2}", "  a bare read on two threads", "");
            self.race("  one thread", &format!("{OURS} game --threads 1"), "wc -l game", check);
            self.race("  from a pipe", &format!("cat game | {OURS}"), "cat game | wc -l", check);
        }
    }

    fn rank_and_generate(&self) {
        if !"rank generate".contains(&self.filter) {
            return;
        }
        let generate = format!("{OURS} generate --seed 1 --boards 1000000");
        self.run(&format!("{generate} -o game && \"$0\" rank game --csv > order"));
        self.race(
            "generate, a million boards",
            &format!("{generate} | wc -c"),
            "wc -l game",
            |printed| {
                assert_eq!(printed.trim(), "76000290");
            },
        );

        let text = fs::read_to_string(self.folder.join("game")).unwrap();
        let wins = oracle::Game::parse(&text).wins(false);
        let check = |csv: &str, rows: usize| {
            assert_eq!(csv.lines().count(), rows + 1);
            for (line, win) in csv.lines().skip(1).zip(&wins) {
                let fields: Vec<u128> =
                    line.split(',').map(|field| field.parse().unwrap()).collect();
                assert_eq!(
                    [fields[1], fields[2], fields[5]],
                    [win.board.into(), win.turn.into(), win.score]
                );
            }
        };
        // A new file each time: some file systems flush one that is truncated and written again.
        let (rank, ranked) = (format!("{OURS} rank game --csv"), self.folder.join("ranked"));
        self.race(
            "rank --csv, a million boards",
            &format!("{rank} > ranked"),
            "wc -l game order",
            |_| {
                check(&fs::read_to_string(&ranked).unwrap(), wins.len());
                fs::remove_file(&ranked).unwrap();
            },
        );
        self.race("  --top 10", &format!("{rank} --top 10"), "wc -l game", |csv| check(csv, 10));
        fs::write(self.folder.join("game"), labelled(&text)).unwrap();
        self.race("  --top 10, labelled", &format!("{rank} --top 10"), "wc -l game", |csv| {
            check(csv, 10)
        });
    }
}

fn single_spaced(text: &str) -> String {
    text.replace("  ", " ").replace("\n ", "\n")
}

fn labelled(text: &str) -> String {
    text.replace("\n\n", "\n\nBoard\n")
}

fn main() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("whole_process");
    fs::create_dir_all(&folder).unwrap();
    let filter = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let bench = Bench { folder, filter };
    let puzzle = || Generator::new(1).boards(10_000);
    let square = |side| Generator::new(1).boards(200).size(Size::new(side, side).unwrap());

    print!("{:34} {:>8} {:>8}", "760 MB, 2 threads, times wc -l", "ms", "MiB");
    Backend::available().iter().for_each(|backend| print!(" {:>8}", backend.name()));
    println!();
    bench.solve("puzzle layout", puzzle(), LENGTH, str::to_owned);
    bench.solve("  a tenth of the boards", puzzle(), LENGTH / 10, str::to_owned);
    bench.solve("CRLF", puzzle(), LENGTH, |text| text.replace('\n', "\r\n"));
    bench.solve("single-spaced", puzzle(), LENGTH, single_spaced);
    bench.solve("CSV", puzzle(), LENGTH, |text| single_spaced(text).replace(' ', ","));
    bench.solve("15x15, padded", square(15), LENGTH, str::to_owned);
    bench.solve("30x30, padded", square(30), LENGTH, str::to_owned);
    bench.solve("no blank lines", puzzle(), LENGTH, |text| text.replace("\n\n", "\n"));
    bench.solve("a label on each board", puzzle(), LENGTH, labelled);
    bench.solve("six-digit numbers", puzzle().boards(200).numbers(200_000), LENGTH, str::to_owned);
    bench.rank_and_generate();
    fs::remove_dir_all(&bench.folder).unwrap();
}
