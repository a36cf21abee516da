//! Where results go: standard output, or a file that appears whole or not at all.

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use squid_bingo::report::for_terminal;
use squid_bingo::report::paragraph::Paragraph;
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

pub fn to_stdout(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    on_stdout(buffered(io::stdout().lock(), write))
}

/// For a report's text, whose styles are stripped unless standard output takes colour.
pub fn styled(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    on_stdout(buffered(anstream::stdout().lock(), write))
}

/// A closed pipe ends the writing quietly. It changes no verdict.
fn on_stdout(result: io::Result<()>) -> Result<()> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

pub fn print(text: impl Display) -> Result<()> {
    styled(|out| write!(out, "{text}"))
}

pub fn print_report(paragraphs: &[Paragraph]) -> Result<()> {
    print(for_terminal(&crate::screen::for_stdout(paragraphs)))
}

pub fn print_json(value: &impl serde::Serialize) -> Result<()> {
    let json = serde_json::to_string(value)?;
    to_stdout(|out| writeln!(out, "{json}"))
}

fn buffered(
    out: impl Write,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, out);
    write(&mut out)?;
    out.flush()
}

/// Writes beside `path` and then renames, so that a failure leaves what was there.
/// `-` is standard output.
pub fn to_file(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    if path == "-" {
        return to_stdout(write);
    }
    replace(path, write).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    // Windows has devices such as NUL in every folder, and tells so only in their full paths.
    if cfg!(windows) && std::path::absolute(path)?.to_string_lossy().starts_with(r"\\.\") {
        return buffered(File::options().write(true).open(path)?, write);
    }
    let existing = fs::metadata(path).ok();
    if let Some(existing) = &existing {
        // A device, a pipe or an open stream is written to, never replaced.
        if !existing.is_file() || is_open_stream(path) {
            return buffered(File::options().append(true).open(path)?, write);
        }
        // Renaming would get round that, and so would being root.
        if existing.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let fill = |file: &File| {
        existing.map_or(Ok(()), |existing| file.set_permissions(existing.permissions()))?;
        buffered(file, write)
    };
    let mut drafts = tempfile::Builder::new();
    drafts.prefix(".squid-bingo-");

    // A file that gets its name only once it is whole leaves nothing behind on Ctrl-C.
    #[cfg(target_os = "linux")]
    if let Some((file, link)) = unnamed_file(folder) {
        use rustix::fs::{AtFlags, CWD, linkat};
        fill(&file)?;
        let name = |draft: &Path| Ok(linkat(CWD, &link, CWD, draft, AtFlags::SYMLINK_FOLLOW)?);
        return Ok(drafts.make_in(folder, name)?.persist(&path)?);
    }
    // Unlike a temporary file's, these permissions are those of any new file.
    let draft = drafts.make_in(folder, |draft| File::create_new(draft))?;
    fill(draft.as_file())?;
    draft.persist(&path)?;
    Ok(())
}

/// Whether it is one of our own descriptors by name, as `/dev/stdout` is, or by a link to that.
fn is_open_stream(path: &Path) -> bool {
    let follow = |link: &PathBuf| Some(link.parent()?.join(fs::read_link(link).ok()?));
    let mut names = std::iter::successors(Some(path.to_path_buf()), follow).take(40);
    let descriptors = fs::canonicalize("/dev/fd").ok();
    names.any(|name| {
        name.parent()
            .and_then(|folder| folder.canonicalize().ok())
            .is_some_and(|folder| Some(folder) == descriptors)
    })
}

/// The file and a link to it, where the system can make them.
#[cfg(target_os = "linux")]
fn unnamed_file(folder: &Path) -> Option<(File, String)> {
    use rustix::fs::{Mode, OFlags, open};
    use std::os::fd::AsRawFd;
    let file =
        open(folder, OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC, Mode::from(0o666)).ok()?;
    let link = format!("/proc/self/fd/{}", file.as_raw_fd());
    Path::new(&link).exists().then(|| (file.into(), link))
}

/// Refuses an output that is one of the inputs under any name. `-` is standard input.
pub fn keep_apart<'a>(output: &Path, inputs: impl IntoIterator<Item = &'a Path>) -> Result<()> {
    use same_file::Handle;
    // Opening a named pipe would wait for its other end.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok())?;
    let Some(target) = handle(output) else { return Ok(()) };
    for input in inputs {
        let input = if input == "-" { Handle::stdin().ok() } else { handle(input) };
        ensure!(
            input.as_ref() != Some(&target),
            "{} is an input; choose another name",
            output.display()
        );
    }
    Ok(())
}

/// Progress on standard error, if that is a terminal and the work has lasted a moment.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(template: &str) -> Self {
        let style = ProgressStyle::with_template(template).expect("the templates are fixed");
        Self(ProgressBar::with_draw_target(None, ProgressDrawTarget::hidden()).with_style(style))
    }

    pub fn say(&self, message: String) {
        self.0.set_message(message);
    }

    pub fn advance(&self, amount: u64) {
        if self.0.is_hidden() && self.0.elapsed() > Duration::from_millis(300) {
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.inc(amount);
        self.0.tick();
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
