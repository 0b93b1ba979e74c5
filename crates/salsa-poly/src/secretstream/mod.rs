//! libsodium's `crypto_secretstream_xchacha20poly1305`: a sequence of chunks under one key, none of
//! which can be dropped, moved or repeated unnoticed. There are no nonces to manage.
//!
//! ```
//! # mod saltflat { pub use saltflat_salsa_poly as nacl; }
//! use saltflat::nacl::secretstream::{Decryptor, Encryptor, Tag};
//!
//! # let key = [7; 32];
//! # #[cfg(all(feature = "alloc", feature = "getrandom"))] {
//! let (mut sender, header) = Encryptor::new(&key)?;
//! let chunks = [sender.push(b"", b"attack", Tag::Message)?, sender.push(b"", b"now", Tag::Final)?];
//!
//! let mut receiver = Decryptor::new(&key, &header);
//! for chunk in chunks {
//!     let (message, tag) = receiver.pull(b"", &chunk)?;
//! }
//! receiver.finish()?; // Without this, a stream that was cut off would pass for a whole one.
//! # }
//! # Ok::<(), saltflat_salsa_poly::Error>(())
//! ```
//!
//! A stream is its 24-byte header and then its chunks, whose lengths it does not record. For a file,
//! `Writer` and `Reader` (feature `std`) cut it into chunks of one size, in constant memory.

mod chunk;
mod ends;
#[cfg(feature = "std")]
mod io;
mod state;

pub use chunk::{OVERHEAD, Tag};
pub use ends::{Decryptor, Encryptor};
#[cfg(feature = "std")]
pub use io::{FinishError, Reader, Writer};
