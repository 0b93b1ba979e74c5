//! A stream as a file: the header, and then chunks whose messages all have one size, but the last.

mod reader;
mod writer;

use alloc::{boxed::Box, vec};
use std::io::{self, ErrorKind};

pub use reader::Reader;
use saltflat_base::internal::wipe;
pub use writer::{FinishError, Writer};

use super::chunk::OVERHEAD;

const HEADER: usize = 24;

/// Room for one chunk, or for the header. It wipes itself when dropped.
struct Room {
    bytes: Box<[u8]>,
    /// The length of a full chunk.
    full: usize,
}

impl Room {
    fn new(chunk_size: usize) -> io::Result<Self> {
        if !(1..=1 << 28).contains(&chunk_size) {
            let reason = "a secretstream's chunk size must be from 1 byte to 256 MiB";
            return Err(io::Error::new(ErrorKind::InvalidInput, reason));
        }
        let full = chunk_size + OVERHEAD;
        Ok(Self { bytes: vec![0; full.max(HEADER)].into(), full })
    }
}

impl Drop for Room {
    fn drop(&mut self) {
        wipe(&mut self.bytes);
    }
}
