//! Text as people save it: encodings, byte-order marks, line endings and overlong lines.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use anyhow::{Result, anyhow};
use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use saltflat::keys::internal::Encoding;

pub type Reader = Box<dyn Read + Send>;

/// The longest line, in MiB of UTF-8, without its line ending.
pub const MAX_LINE_MIB: usize = 8;
pub const MAX_LINE: usize = MAX_LINE_MIB << 20;
const BOM: &[u8] = "\u{feff}".as_bytes();
const MAX_RAW_LINE: usize = BOM.len() + MAX_LINE + "\r\n".len();

/// Recognises the encoding by the first bytes, and returns the text as UTF-8.
fn decode(mut reader: Reader) -> Result<Reader> {
    let mut start = Vec::new();
    reader.by_ref().take(4).read_to_end(&mut start)?;
    let utf16 = match Encoding::of(&start).map_err(|what| anyhow!("it is {what}"))? {
        Encoding::Utf8 => None,
        Encoding::Utf16Le => Some(UTF_16LE),
        Encoding::Utf16Be => Some(UTF_16BE),
    };
    let whole = Cursor::new(start).chain(reader);
    Ok(match utf16 {
        Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(utf16).build(whole)),
        None => Box::new(whole),
    })
}

/// One line of the input.
#[derive(Debug)]
pub enum Line<'a> {
    /// Without its line ending. Not checked to be UTF-8.
    Text(&'a [u8]),
    /// Over [`MAX_LINE_MIB`], and skipped.
    TooLong,
}

/// Reads numbered lines in bounded memory.
pub struct Lines {
    reader: BufReader<Reader>,
    line: Vec<u8>,
    number: u64,
}

impl Lines {
    /// Fails when the input is of a known kind that is not text.
    pub fn new(reader: Reader) -> Result<Self> {
        Ok(Self {
            reader: BufReader::with_capacity(1 << 16, decode(reader)?),
            line: Vec::with_capacity(MAX_RAW_LINE),
            number: 0,
        })
    }

    /// The next line and its number, counted from 1.
    pub fn next_line(&mut self) -> io::Result<Option<(u64, Line<'_>)>> {
        self.line.clear();
        let mut limited = self.reader.by_ref().take(MAX_RAW_LINE as u64);
        let length = limited.read_until(b'\n', &mut self.line)?;
        if length == 0 {
            return Ok(None);
        }
        if length == MAX_RAW_LINE && !self.line.ends_with(b"\n") {
            self.reader.skip_until(b'\n')?;
        }
        self.number += 1;

        let mut text = &self.line[..];
        // Files joined by `cat` have byte-order marks on later lines too.
        text = text.strip_prefix(BOM).unwrap_or(text);
        text = text.strip_suffix(b"\n").unwrap_or(text);
        text = text.strip_suffix(b"\r").unwrap_or(text);
        let line = if text.len() > MAX_LINE { Line::TooLong } else { Line::Text(text) };
        Ok(Some((self.number, line)))
    }
}
