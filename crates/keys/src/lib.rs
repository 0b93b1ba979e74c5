//! Reads and writes Ed25519 and X25519 keys: PKCS#8, SPKI, PEM, DER, OpenSSH, JWK, and the files of
//! Solana and Tendermint.
//!
//! ```
//! # mod saltflat { pub use saltflat_keys as keys; }
//! use saltflat::keys::{self, Format};
//!
//! # let file = keys::Key::from(saltflat_ed25519::SigningKey::from_bytes(&[7; 32]))
//! #     .encode(Format::OpenSshPrivate)?;
//! let found = keys::parse(&file)?; // the bytes of any key file
//! assert_eq!(found.format, Format::OpenSshPrivate);
//! let signature = found.key.signing_key()?.sign(b"pay Bob 5");
//!
//! let pem = found.key.encode(Format::SpkiPem)?;
//! assert!(pem.starts_with(b"-----BEGIN PUBLIC KEY-----"));
//! # Ok::<(), keys::Error>(())
//! ```
//!
//! Files load as people save them: UTF-8 or UTF-16, with any line endings and line width, indented,
//! with `\n` spelled out, or among other text and certificates. OpenSSH's public keys follow its own
//! grammar. [`Parser`] takes a passphrase, picks a key from a set, and reads bare hex, base64 or base58.
//! With the `encrypted` feature, `Key::encode_encrypted` writes a key under a passphrase.
//!
//! Secrets are written in constant time. In reading, hex and base64 are decoded in constant time;
//! ordinary code finds the line ends and quotes around them. [`Format::Base58`] and
//! [`Format::JsonArray`] are the exceptions: neither is read or written in constant time.
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

// Each layer uses only those above it.
mod types;

mod spelling;

#[cfg_attr(not(feature = "encrypted"), path = "encrypted/absent.rs")]
mod encrypted;

mod formats;

mod parser;
mod writer;

mod alone;

#[cfg(feature = "encrypted")]
pub use encrypted::Salt;
pub use formats::bare::parse_signature;
pub use parser::{Parser, parse};
use types::Bytes;
pub use types::{Error, Format, Key, Kind, MAX_FILE_LEN, Parsed};

/// For saltflat's other crates. No promise covers it.
#[doc(hidden)]
pub mod internal {
    pub use crate::alone::holds_only;
    pub use crate::spelling::encoding::Encoding;
}
