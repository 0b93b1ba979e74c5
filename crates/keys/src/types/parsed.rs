//! What reading a file gives.

use alloc::string::String;

use saltflat_base::internal::secret_clone;

use super::{format::Format, key::Key};

/// A key, and what its file said about it.
///
/// ```
/// # mod saltflat { pub use saltflat_keys as keys; }
/// use saltflat::keys::{self, Format};
///
/// let found = keys::parse(
///     "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIBm/RAlphM3+hUG6wWfcO5bIUIaqMLa2ywxcOK1wMWbh deploy",
/// )?;
/// assert_eq!((found.format, found.name.as_deref()), (Format::OpenSshPublic, Some("deploy")));
/// # Ok::<(), keys::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Parsed {
    /// The key.
    pub key: Key,
    /// The format that it was in.
    pub format: Format,
    /// Its OpenSSH comment or JWK `kid`. Escape this before showing it on a terminal.
    pub name: Option<String>,
    /// Whether it was under a passphrase.
    pub encrypted: bool,
}

secret_clone!(Parsed { key, format, name, encrypted });

impl Parsed {
    pub(crate) fn new(key: Key, format: Format) -> Self {
        Self { key, format, name: None, encrypted: false }
    }
}
