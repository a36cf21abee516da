//! Cuts a large input into stretches, and solves them side by side.
//!
//! Threads only ever find results. If any stretch fails, the caller reads the input again in
//! order, so the first error and its place never depend on how it was cut.

use super::{NoVisitor, Options};
use crate::Outcome;
use crate::game::{Rules, Standings};
use crate::input::{PAGE, Reader, Remarks, Shape, Source, seam};
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

/// Below this, a thread costs more to start than it saves.
const SHORTEST_STRETCH: u64 = 2 << 20;
/// Several for each thread, so that a slow core holds nobody up.
const STRETCHES_A_THREAD: u64 = 16;
const MAX_THREADS: usize = 256;
/// How much text is searched for a seam.
const SEAM_SEARCH: usize = 32 << 10;

/// An input that can be read from any place.
pub(super) trait Divisible: Sync {
    fn stretch(&self, range: Range<u64>) -> Source<'_>;
}

impl Divisible for [u8] {
    fn stretch(&self, range: Range<u64>) -> Source<'_> {
        Source::bytes(&self[range.start as usize..range.end as usize])
    }
}

impl Divisible for File {
    fn stretch(&self, range: Range<u64>) -> Source<'_> {
        Source::reader(FileStretch { file: self, range })
    }
}

struct FileStretch<'a> {
    file: &'a File,
    range: Range<u64>,
}

impl Read for FileStretch<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Range { start, end } = self.range;
        // Ending on a page of the file keeps every later read aligned.
        let reach = start + buffer.len() as u64;
        let aligned = Some(reach - reach % PAGE as u64).filter(|&aligned| aligned > start);
        let wanted = (aligned.unwrap_or(reach).min(end) - start) as usize;
        let length = read_at(self.file, &mut buffer[..wanted], start)?;
        if length == 0 && wanted > 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        self.range.start += length as u64;
        Ok(length)
    }
}

fn read_at(_file: &File, _buffer: &mut [u8], _offset: u64) -> io::Result<usize> {
    #[cfg(unix)]
    return std::os::unix::fs::FileExt::read_at(_file, _buffer, _offset);
    #[cfg(windows)]
    return std::os::windows::fs::FileExt::seek_read(_file, _buffer, _offset);
    #[cfg(not(any(unix, windows)))]
    Err(io::ErrorKind::Unsupported.into())
}

struct Solved {
    standings: Standings,
    remarks: Remarks,
    lines: u64,
}

/// `None` where the input is small, cannot be cut, or holds an error.
#[inline]
pub(super) fn solve(
    options: &Options,
    input: &(impl Divisible + ?Sized),
    length: u64,
) -> Option<Outcome> {
    if length < 2 * SHORTEST_STRETCH {
        return None;
    }
    let threads = match options.threads {
        0 => thread::available_parallelism().map_or(1, usize::from),
        threads => threads,
    };
    let threads = threads.min(MAX_THREADS);
    let stretches = (length / SHORTEST_STRETCH).min(threads as u64 * STRETCHES_A_THREAD);
    let cuts = (1..stretches).map(|index| length / stretches * index);
    (threads > 1).then(|| solve_cut(options, input, length, cuts, threads))?
}

fn solve_cut(
    options: &Options,
    input: &(impl Divisible + ?Sized),
    length: u64,
    cuts: impl Iterator<Item = u64>,
    threads: usize,
) -> Option<Outcome> {
    let mut whole = input.stretch(0..length);
    if whole.is_utf16().ok()? {
        return None;
    }
    let mut reader = Reader::new(whole, options.backend);
    let rules = options.read_rules(&mut reader).ok()?;
    // Lines are counted from the end of a board, and none may have been read yet.
    if reader.first_board().is_empty() {
        reader.next_boards().ok()?;
    }
    let (shape, header) = (reader.shape(), reader.offset());
    drop(reader);
    // Or each stretch would take its own first line for the measure of the others.
    if !shape.is_settled() {
        return None;
    }

    let seams = seams(input, shape, header..length, cuts, threads)?;
    let results = side_by_side(&seams, threads, |range| {
        solve_stretch(options, &rules, (range.start > 0).then_some(shape), input.stretch(range))
    });
    let mut results = results?.into_iter();
    let Solved { mut standings, mut remarks, mut lines } = results.next()?;
    for next in results {
        standings.append(&next.standings);
        remarks.append(next.remarks, lines);
        lines += next.lines;
    }
    Some(Outcome { rules, standings, remarks })
}

/// The places near these cuts at which a board ends, with both ends of the input. A cut counts only
/// within `boards`.
fn seams(
    input: &(impl Divisible + ?Sized),
    shape: Shape,
    boards: Range<u64>,
    cuts: impl Iterator<Item = u64>,
    threads: usize,
) -> Option<Vec<u64>> {
    let Range { start: header, end: length } = boards;
    let cuts: Vec<_> = cuts.filter(|&cut| cut >= header).collect();
    let near = |cut: u64, find: &dyn Fn(&[u8]) -> Option<u64>| {
        let mut text = input.stretch(cut..length.min(cut + SEAM_SEARCH as u64));
        Some(cut + find(text.fill(SEAM_SEARCH).ok()?)?)
    };
    let mut seams = vec![0];
    seams.extend(cuts.iter().filter_map(|&cut| near(cut, &|text| seam::after_run(text, shape))));
    // Without blank lines, only a count tells where a board ends. It is worth a pass of its own.
    if seams.len() == 1
        && near(*cuts.first().unwrap_or(&header), &|text| seam::within_run(text, shape, 0))
            .is_some()
    {
        let starts = [&[header], &cuts[..]].concat();
        let counts = side_by_side(&starts, threads, |range| count_lines(input.stretch(range)))?;
        let mut lines = 0;
        for (&cut, count) in cuts.iter().zip(counts) {
            lines += count;
            seams.extend(near(cut, &|text| seam::within_run(text, shape, lines)));
        }
    }
    seams.push(length);
    seams.dedup();
    Some(seams)
}

/// Does `job` between each two neighbouring `bounds`, unless one fails.
fn side_by_side<T: Send + Sync>(
    bounds: &[u64],
    threads: usize,
    job: impl Fn(Range<u64>) -> Option<T> + Sync,
) -> Option<Vec<T>> {
    let results: Vec<_> = bounds.windows(2).map(|_| OnceLock::new()).collect();
    let next = AtomicUsize::new(0);
    let work = || {
        while let index = next.fetch_add(1, Relaxed)
            && let Some(result) = results.get(index)
        {
            match job(bounds[index]..bounds[index + 1]) {
                Some(done) => _ = result.set(done),
                None => next.store(results.len(), Relaxed),
            }
        }
    };
    thread::scope(|scope| {
        for _ in 1..threads.min(results.len()) {
            // If the system has no thread to spare, the others do its share.
            _ = thread::Builder::new().spawn_scoped(scope, work);
        }
        work();
    });
    results.into_iter().map(OnceLock::into_inner).collect()
}

fn count_lines(mut source: Source) -> Option<u64> {
    let mut lines = 0;
    while let text @ [_, ..] = source.fill(1).ok()? {
        let length = text.len();
        lines += memchr::memchr_iter(b'\n', text).count() as u64;
        source.advance(length);
    }
    Some(lines)
}

/// The top of the file has no `shape` yet.
fn solve_stretch(
    options: &Options,
    rules: &Rules,
    shape: Option<Shape>,
    source: Source,
) -> Option<Solved> {
    let mut reader = match shape {
        Some(shape) => Reader::resume(source, shape, options.backend),
        None => Reader::new(source, options.backend),
    };
    if shape.is_none() {
        options.read_rules(&mut reader).ok()?;
    }
    let standings = options.read_boards(rules, &mut reader, &mut NoVisitor).ok()?;
    Some(Solved { standings, remarks: reader.remarks(), lines: reader.lines_passed() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Generator;

    /// Cut at every byte, a file gives the result of reading it in order, or leaves that to do.
    #[test]
    fn a_cut_at_any_byte_changes_nothing() {
        let game = Generator::new(1).boards(12).allow_ties(true).game().unwrap().to_string();
        let unbroken = game.replace("\n\n", "\n");
        let whole = [
            game.clone(),
            game.replace('\n', "\r\n"),
            game.replace("\n\n", "\n\nBoard\n"),
            game.replace("\n\n", "\n,,,\n"),
            game[..game.len() - 2].to_owned(),
            unbroken.clone(),
            unbroken.replacen('\n', "\n\n", 1),
        ];
        let places = (300..unbroken.len() - 20).step_by(47);
        let places = places.flat_map(|place| [game.split_at(place), unbroken.split_at(place)]);
        let damaged = places.flat_map(|(before, after)| {
            let lost_line = after.split_once('\n').unwrap().1;
            [
                format!("{before}{lost_line}"),
                format!("{before}\x1a{after}"),
                format!("{before}\n\n{after}"),
                format!("{before}{}", after.replacen('\n', "\n\n", 1)),
            ]
        });
        let options = Options::new();
        for (index, text) in whole.iter().cloned().chain(damaged).enumerate() {
            let (text, length) = (text.as_bytes(), text.len() as u64);
            let in_order = options.solve(text).ok();
            for cut in 0..length {
                let cuts = [cut, (cut + length) / 2].into_iter();
                let cut_up =
                    solve_cut(&options, text, length, cuts, 1 + usize::from(cut % 64 == 0));
                if cut_up.is_some() || index < whole.len() {
                    assert_eq!(cut_up, in_order, "text {index}, cut at {cut}");
                }
            }
        }
    }

    #[test]
    fn lines_of_several_boards_are_measured_against_the_files_first() {
        let text = format!("1\n{}{}", "1 2\n\n".repeat(9), "1 2 3\n\n".repeat(9));
        let (options, length) = (Options::new().size("1".parse().unwrap()), text.len() as u64);
        for cut in 0..length {
            assert_eq!(solve_cut(&options, text.as_bytes(), length, [cut].into_iter(), 1), None);
        }
    }

    #[test]
    fn a_seam_is_found_after_the_first_whole_board() {
        let options = Options::new();
        let mut reader = Reader::new(Source::bytes(b"1\n\n1 2\n3 4\n"), options.backend);
        options.read_rules(&mut reader).unwrap();
        assert_eq!(seam::after_run(b"2\n3 4\n\n5 6\n7 8\n\n9 1\n", reader.shape()), Some(15));
        assert_eq!(seam::after_run(b"2\n\n3 4\n\n5 6\n\n7 8\n\n", reader.shape()), None);

        let rows = b"2\n3 4\n5 6\n7 8\n9 1\n2 3\n4 5\n";
        assert_eq!(
            [0, 1].map(|lines| seam::within_run(rows, reader.shape(), lines)),
            [Some(14), Some(10)]
        );
    }
}
