//! Decrypting through `std::io::Read`.

use alloc::boxed::Box;
use core::{fmt, mem, ops::Range};
use std::io::{self, ErrorKind, Read};

use saltflat_base::internal::{WRAPPER_STACK, scrubbed};
use zeroize::Zeroizing;

use super::{HEADER, Room};
use crate::{error::Error, secretstream::Decryptor};

/// Decrypts what a [`Writer`](super::Writer) or libsodium's file example wrote, and holds one chunk
/// in memory. Needs the `std` feature.
///
/// No byte comes out before its chunk is authenticated, and the end of the file only after the final
/// chunk. Until then, what you have read may be only the start of what was written.
///
/// A bad stream gives [`ErrorKind::InvalidData`] with an [`Error`] inside, on that call and every
/// later one. A stream that was cut off does too, since many callers take `UnexpectedEof` for a clean
/// end. After an error of the inner reader, you may try again.
pub struct Reader<R> {
    inner: R,
    stage: Stage,
    room: Room,
    /// How much of the header or the next chunk is in the room.
    filled: usize,
    /// The message's bytes in the room that the caller has not had yet.
    ready: Range<usize>,
    /// Whether a chunk has opened, which shows that the key is right.
    has_opened: bool,
}

/// The secrets are on the heap, so that moving the reader leaves no copy of them.
enum Stage {
    Header(Box<Zeroizing<[u8; 32]>>),
    Chunks(Box<Decryptor>),
    Ended(Result<(), Error>),
}

impl<R: Read> Reader<R> {
    /// Starts on a stream whose writer had this `chunk_size`. Nothing is read yet.
    ///
    /// # Errors
    ///
    /// The size is not from 1 byte to 256 MiB.
    pub fn new(key: &[u8; 32], chunk_size: usize, inner: R) -> io::Result<Self> {
        let room = Room::new(chunk_size)?;
        let key = scrubbed::<WRAPPER_STACK, _>(|| Box::new(Zeroizing::new(*key)));
        Ok(Self {
            inner,
            stage: Stage::Header(key),
            room,
            filled: 0,
            ready: 0..0,
            has_opened: false,
        })
    }

    /// Reads until the room has `wanted` bytes or the file ends, and says how many it has.
    fn fill(&mut self, wanted: usize) -> io::Result<usize> {
        while self.filled < wanted {
            match self.inner.read(&mut self.room.bytes[self.filled..wanted]) {
                Ok(0) => break,
                Ok(count) => self.filled += count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(mem::take(&mut self.filled))
    }

    /// Takes in the header, a chunk, or the end of the file.
    fn advance(&mut self) -> io::Result<()> {
        let wanted = if matches!(self.stage, Stage::Header(_)) { HEADER } else { self.room.full };
        let count = self.fill(wanted)?;
        let bytes = &mut self.room.bytes[..count];
        match &mut self.stage {
            Stage::Header(key) => {
                self.stage = match bytes.first_chunk() {
                    Some(header) => Stage::Chunks(scrubbed::<WRAPPER_STACK, _>(|| {
                        Box::new(Decryptor::new(key, header))
                    })),
                    None => Stage::Ended(Err(Error::Truncated)),
                }
            }
            Stage::Chunks(decryptor) if count == 0 => self.stage = Stage::Ended(decryptor.finish()),
            Stage::Chunks(decryptor) => match decryptor.pull_in_place(&[], bytes) {
                Ok((message, _)) => {
                    (self.ready, self.has_opened) = (1..1 + message.len(), true);
                    // The file has ended already, and a terminal would not say so twice.
                    if count < wanted {
                        self.stage = Stage::Ended(decryptor.finish());
                    }
                }
                Err(Error::Decryption) if !self.has_opened => {
                    self.stage = Stage::Ended(Err(Error::FirstChunk));
                }
                Err(error) => self.stage = Stage::Ended(Err(error)),
            },
            Stage::Ended(_) => {}
        }
        Ok(())
    }
}

impl<R: Read> Read for Reader<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.ready.is_empty() && !out.is_empty() {
            if let Stage::Ended(verdict) = self.stage {
                let invalid = |error| io::Error::new(ErrorKind::InvalidData, error);
                return verdict.map(|()| 0).map_err(invalid);
            }
            self.advance()?;
        }
        let count = (&self.room.bytes[self.ready.clone()]).read(out)?;
        self.ready.start += count;
        Ok(count)
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
