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
/// Only [`finish`](Self::finish) ends the stream, so that work which failed halfway never passes for
/// a whole file. A writer that is dropped sends all that it holds, and a reader then gets every byte
/// and [`Truncated`](crate::Error::Truncated). `flush` sends only full chunks, since a short one must be the last.
#[must_use = "the stream is not whole until `finish` is called"]
pub struct Writer<W> {
    /// Absent once `finish` has given it back, and after it has panicked: nobody knows how much of
    /// that call it wrote.
    inner: Option<W>,
    /// [`Self::send_the_rest`]. `Drop` cannot ask for `W: Write` unless every user of the type does.
    on_drop: fn(&mut Self) -> io::Result<()>,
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
        let (inner, on_drop) = (Some(inner), Self::send_the_rest);
        Ok(Self { inner, on_drop, encryptor, room, gathered: 0, unsent: 0..HEADER })
    }

    /// Writes the final chunk, flushes, and gives the inner writer back.
    ///
    /// That chunk is never a full one, and so may be empty: libsodium's file example knows the end
    /// of a file by a short read.
    ///
    /// # Errors
    ///
    /// Those of the inner writer, together with this one, which has lost nothing and can be finished
    /// again. `?` turns the error into an [`io::Error`] and drops the writer, which tries once more: if
    /// the final chunk was made, the stream may still end up whole.
    pub fn finish(mut self) -> Result<W, FinishError<W>> {
        match self.send_the_end().and_then(|()| self.take_inner()) {
            Ok(inner) => Ok(inner),
            Err(error) => Err(FinishError { error, writer: Box::new(self) }),
        }
    }

    fn send_the_end(&mut self) -> io::Result<()> {
        self.send()?;
        if !self.encryptor.0.ended {
            self.encrypt(Tag::Final)?;
        }
        self.flush()
    }

    /// Sends what is held, and leaves the stream without its end.
    fn send_the_rest(&mut self) -> io::Result<()> {
        self.send()?;
        if self.gathered > 0 {
            self.encrypt(Tag::Message)?;
        }
        self.flush()
    }

    fn take_inner(&mut self) -> io::Result<W> {
        self.inner.take().ok_or_else(|| io::Error::other("the inner writer has panicked"))
    }

    /// Calls the inner writer, and keeps it unless it panics.
    fn with_inner<T>(
        &mut self,
        call: impl FnOnce(&mut W, &[u8]) -> io::Result<T>,
    ) -> io::Result<T> {
        let mut inner = self.take_inner()?;
        let result = call(&mut inner, &self.room.bytes[self.unsent.clone()]);
        self.inner = Some(inner);
        result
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
            match self.with_inner(W::write) {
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
        // No byte is taken that could never be sent.
        self.encryptor.0.check_open().map_err(io::Error::other)?;
        self.with_inner(|_, _| Ok(()))?;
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
        self.with_inner(|inner, _| inner.flush())
    }
}

impl<W> Drop for Writer<W> {
    fn drop(&mut self) {
        if self.inner.is_some() {
            // There is nobody to tell. The reader will find that the stream is not whole.
            _ = (self.on_drop)(self);
        }
    }
}

impl<W> fmt::Debug for Writer<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").finish_non_exhaustive()
    }
}

/// Why [`Writer::finish`] failed, and the writer, to try again with.
pub struct FinishError<W> {
    error: io::Error,
    writer: Box<Writer<W>>,
}

impl<W> FinishError<W> {
    /// The kind of the inner writer's error, such as [`ErrorKind::WouldBlock`].
    pub fn kind(&self) -> ErrorKind {
        self.error.kind()
    }

    /// The writer. Its next `finish` goes on where this one stopped.
    pub fn into_writer(self) -> Writer<W> {
        *self.writer
    }
}

impl<W> From<FinishError<W>> for io::Error {
    fn from(failed: FinishError<W>) -> Self {
        failed.error
    }
}

impl<W> fmt::Debug for FinishError<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl<W> fmt::Display for FinishError<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl<W> core::error::Error for FinishError<W> {}
