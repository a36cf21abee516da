//! Collects one output stream of a program.
//!
//! It is a pipe, since a program that reopens `/dev/stdout` would empty a file. A process that
//! outlives the program may hold the pipe open, so its end is marked and not waited for.

use memchr::memmem;
use squid_bingo::program::MAX_OUTPUT;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

const END_MARK: &[u8] = b"\0\xFFsquid-bingo: end of run\xFF\0";

pub struct Capture {
    inlet: PipeWriter,
    reader: JoinHandle<io::Result<Vec<u8>>>,
    is_flooded: Arc<AtomicBool>,
}

impl Capture {
    pub fn start() -> io::Result<Self> {
        let (outlet, inlet) = io::pipe()?;
        let is_flooded = Arc::new(AtomicBool::new(false));
        let flag = is_flooded.clone();
        let reader = thread::Builder::new().spawn(move || read_to_mark(outlet, &flag))?;
        Ok(Self { inlet, reader, is_flooded })
    }

    pub fn inlet(&self) -> io::Result<PipeWriter> {
        self.inlet.try_clone()
    }

    pub fn is_flooded(&self) -> bool {
        self.is_flooded.load(Ordering::Relaxed)
    }

    /// All that was written so far, or `None` if that was too much.
    pub fn finish(mut self) -> io::Result<Option<String>> {
        // Node leaves its pipes in a mode in which a full one refuses to wait.
        while self
            .inlet
            .write(END_MARK)
            .is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock)
        {
            thread::yield_now();
        }
        let bytes = self.reader.join().map_err(|_| io::Error::other("the output was lost"))??;
        let text = String::from_utf8(bytes)
            .unwrap_or_else(|e| String::from_utf8_lossy(e.as_bytes()).into());
        Ok((!self.is_flooded.load(Ordering::Relaxed)).then_some(text))
    }
}

fn read_to_mark(mut outlet: PipeReader, is_flooded: &AtomicBool) -> io::Result<Vec<u8>> {
    let (mut bytes, mut buffer) = (Vec::new(), vec![0; 64 << 10]);
    let mark = memmem::Finder::new(END_MARK);
    loop {
        let searched = bytes.len().saturating_sub(END_MARK.len());
        let length = outlet.read(&mut buffer)?;
        bytes.extend_from_slice(&buffer[..length]);
        if let Some(end) = mark.find(&bytes[searched..]).or((length == 0).then_some(0)) {
            bytes.truncate(searched + end);
            return Ok(bytes);
        }
        if bytes.len() > MAX_OUTPUT {
            is_flooded.store(true, Ordering::Relaxed);
            bytes.drain(..searched);
        }
    }
}
