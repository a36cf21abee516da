//! A window on the input's bytes, in memory or streamed, with a little kept behind the cursor.

use super::search::has_code;
use encoding_rs_io::DecodeReaderBytes;
use std::borrow::Cow;
use std::io::{self, Read};

/// How far behind the cursor bytes are always kept, for quoting in errors.
pub(super) const HISTORY: usize = 4096;
/// The most that may be asked of `fill`.
pub(crate) const MAX_FILL: usize = 64 << 10;
/// Copies into a buffer that is off a page boundary are several times slower on some processors.
pub(crate) const PAGE: usize = 4096;

const READ: usize = 256 << 10;
/// A text must be shorter than this to be searched for a game.
pub(crate) const MAX_SEARCH: usize = 4 << 20;

pub(crate) struct Source<'a> {
    bytes: Cow<'a, [u8]>,
    /// `bytes[start..end]` is input, and `bytes[start]` lies at `start_offset` in it.
    start: usize,
    start_offset: u64,
    cursor: usize,
    end: usize,
    /// `None` once there is nothing after `end`.
    reader: Option<Box<dyn Read + 'a>>,
}

impl<'a> Source<'a> {
    pub fn bytes(bytes: &'a [u8]) -> Self {
        let end = bytes.len();
        Self { bytes: bytes.into(), start: 0, start_offset: 0, cursor: 0, end, reader: None }
    }

    pub fn reader(reader: impl Read + 'a) -> Self {
        let bytes = vec![0; HISTORY + MAX_FILL + PAGE + READ];
        let start = landing(&bytes);
        let reader = Some(Box::new(reader) as Box<dyn Read>);
        Self { bytes: bytes.into(), start, start_offset: 0, cursor: start, end: start, reader }
    }

    /// All of an input that may be searched for a game. Nothing may have been read yet.
    #[inline]
    pub fn whole(&mut self) -> io::Result<Option<&[u8]>> {
        if self.reader.is_some() {
            self.read_more(READ)?;
        }
        let is_whole = self.ahead().len() < READ || self.has_code() && self.read_to_the_limit()?;
        Ok(is_whole.then(|| self.ahead()))
    }

    /// Whether the first read holds code. A long text without code is not worth keeping for a search.
    pub fn has_code(&self) -> bool {
        has_code(&self.ahead()[..READ.min(self.ahead().len())])
    }

    /// Says whether the input ends before the limit.
    #[cold]
    fn read_to_the_limit(&mut self) -> io::Result<bool> {
        let Some(mut reader) = self.reader.take() else { return Ok(self.end < MAX_SEARCH) };
        let mut text = self.ahead().to_vec();
        reader.by_ref().take((MAX_SEARCH - text.len()) as u64).read_to_end(&mut text)?;
        if text.len() < MAX_SEARCH {
            *self = Self { end: text.len(), bytes: text.into(), ..Self::bytes(&[]) };
            return Ok(true);
        }
        *self = Self::reader(io::Cursor::new(text).chain(reader));
        self.read_more(READ).map(|()| false)
    }

    pub fn is_utf16(&mut self) -> io::Result<bool> {
        Ok(matches!(self.fill(2)?, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]))
    }

    #[cold]
    pub fn decode(&mut self) {
        *self = Self::reader(DecodeReaderBytes::new(std::mem::replace(self, Self::bytes(&[]))));
    }

    /// The bytes from the cursor on: at least `wanted` of them, unless the input ends sooner.
    #[inline(always)]
    pub fn fill(&mut self, wanted: usize) -> io::Result<&[u8]> {
        if self.end - self.cursor < wanted && self.reader.is_some() {
            self.read_more(wanted)?;
        }
        Ok(self.ahead())
    }

    #[inline(always)]
    pub fn ahead(&self) -> &[u8] {
        &self.bytes[self.cursor..self.end]
    }

    pub fn holds_the_end(&self) -> bool {
        self.reader.is_none()
    }

    #[inline(always)]
    pub fn advance(&mut self, length: usize) {
        self.cursor += length;
    }

    /// How much of the input is behind the cursor.
    #[inline(always)]
    pub fn offset(&self) -> u64 {
        self.start_offset + (self.cursor - self.start) as u64
    }

    /// What the window still holds before `offset`, and from it on.
    pub fn around(&self, offset: u64) -> Option<(&[u8], &[u8])> {
        let place = usize::try_from(offset.checked_sub(self.start_offset)?).ok()?;
        self.bytes[self.start..self.end].split_at_checked(place)
    }

    #[cold]
    fn read_more(&mut self, wanted: usize) -> io::Result<()> {
        debug_assert!(wanted <= MAX_FILL || self.start == self.end);
        let bytes = self.bytes.to_mut();
        let landing = landing(bytes);
        if self.end > landing + READ / 2 {
            let from = self.start.max(self.cursor - HISTORY);
            let to = landing - (self.end - from);
            bytes.copy_within(from..self.end, to);
            self.start_offset += (from - self.start) as u64;
            (self.start, self.cursor, self.end) = (to, to + self.cursor - from, landing);
        }
        while self.end - self.cursor < wanted
            && let Some(reader) = &mut self.reader
        {
            match reader.read(&mut bytes[self.end..landing + READ]) {
                Ok(0) => self.reader = None,
                Ok(length) => self.end += length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

/// Where reads begin: on a page boundary, with room before it for what is carried over.
fn landing(buffer: &[u8]) -> usize {
    let address = buffer.as_ptr().addr();
    (address + HISTORY + MAX_FILL).next_multiple_of(PAGE) - address
}

impl Read for Source<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill(1)?.read(buffer)?;
        self.advance(length);
        Ok(length)
    }
}
