//! Encrypting through `std::io::Write`.

use alloc::boxed::Box;
use core::{fmt, ops::Range};
use std::io::{self, ErrorKind, Write};

use saltflat_base::internal::{WRAPPER_STACK, scrubbed};

use super::{HEADER, Room};
use crate::secretstream::{Encryptor, OVERHEAD, Tag};

/// Encrypts all that is written to it, and holds one chunk in memory. Needs the `std` feature.
///
/// ```
/// # mod saltflat { pub use saltflat_salsa_poly as nacl; }
/// use std::io::{Read, Write};
///
/// use saltflat::nacl::secretstream::{Reader, Writer};
///
/// # let key = [7; 32];
/// # #[cfg(feature = "getrandom")] {
/// let mut writer = Writer::new(&key, 4096, Vec::new())?;
/// writer.write_all(b"attack at dawn")?;
/// let file = writer.finish()?;
///
/// let mut text = String::new();
/// Reader::new(&key, 4096, &file[..])?.read_to_string(&mut text)?;
/// assert_eq!(text, "attack at dawn");
/// # }
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// **Call [`finish`](Self::finish).** Dropping a writer does not end its stream, so that work which
/// failed halfway never passes for a whole file. `flush` sends on only the chunks that are full.
#[must_use = "the stream cannot be read unless `finish` is called"]
pub struct Writer<W> {
    inner: W,
    /// On the heap, so that moving the writer leaves no copy of the key.
    encryptor: Box<Encryptor>,
    room: Room,
    /// How much of the next message is in the room, after the chunk's first byte.
    gathered: usize,
    /// What is encrypted in the room and not yet written. Nothing is gathered meanwhile.
    unsent: Range<usize>,
}

impl<W: Write> Writer<W> {
    saltflat_base::if_system_random! {
        /// Starts a stream with `chunk_size` bytes of message in each chunk. The stream does not
        /// record that size, so its reader must be told. The file example in libsodium's manual has
        /// 4096. Needs the `getrandom` feature.
        ///
        /// # Errors
        ///
        /// The size is not from 1 byte to 256 MiB, or the system's generator failed.
        pub fn new(key: &[u8; 32], chunk_size: usize, inner: W) -> io::Result<Self> {
            let fill = |header: &mut [u8]| saltflat_base::internal::system_random(header).map_err(io::Error::other);
            Self::new_with(fill, key, chunk_size, inner)
        }
    }

    /// `new` with a generator of your own, which must fill its slice with cryptographically secure
    /// random bytes.
    ///
    /// # Errors
    ///
    /// The size is not from 1 byte to 256 MiB, or `fill` failed.
    pub fn new_with(
        fill: impl FnOnce(&mut [u8]) -> io::Result<()>,
        key: &[u8; 32],
        chunk_size: usize,
        inner: W,
    ) -> io::Result<Self> {
        let mut room = Room::new(chunk_size)?;
        let encryptor = scrubbed::<WRAPPER_STACK, io::Result<_>>(|| {
            let (encryptor, header) = Encryptor::new_with(fill, key)?;
            room.bytes[..HEADER].copy_from_slice(&header);
            Ok(Box::new(encryptor))
        })?;
        Ok(Self { inner, encryptor, room, gathered: 0, unsent: 0..HEADER })
    }

    /// Writes the final chunk, flushes, and gives the inner writer back.
    ///
    /// That chunk is never a full one, and so may be empty: libsodium's file example knows the end
    /// of a file by a short read.
    ///
    /// # Errors
    ///
    /// Those of the inner writer.
    pub fn finish(mut self) -> io::Result<W> {
        self.send()?;
        self.encrypt(Tag::Final)?;
        self.flush()?;
        Ok(self.inner)
    }

    fn encrypt(&mut self, tag: Tag) -> io::Result<()> {
        let chunk = &mut self.room.bytes[..self.gathered + OVERHEAD];
        self.encryptor.push_in_place(&[], chunk, tag).map_err(io::Error::other)?;
        (self.gathered, self.unsent) = (0, 0..chunk.len());
        Ok(())
    }

    /// Unlike `write_all`, this knows after an error how far it came, so the caller may try again.
    fn send(&mut self) -> io::Result<()> {
        while !self.unsent.is_empty() {
            match self.inner.write(&self.room.bytes[self.unsent.clone()]) {
                Ok(0) => return Err(ErrorKind::WriteZero.into()),
                Ok(count) => self.unsent.start += count,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

impl<W: Write> Write for Writer<W> {
    /// A chunk that this fills is sent by the next call, since an error must mean that no byte was taken.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.send()?;
        let free = self.room.full - OVERHEAD - self.gathered;
        let count = free.min(bytes.len());
        self.room.bytes[1 + self.gathered..][..count].copy_from_slice(&bytes[..count]);
        self.gathered += count;
        if count == free {
            self.encrypt(Tag::Message)?;
        }
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.send()?;
        self.inner.flush()
    }
}

impl<W> fmt::Debug for Writer<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").finish_non_exhaustive()
    }
}
