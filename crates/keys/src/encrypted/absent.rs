//! Without the `encrypted` feature, all that can be said of an encrypted key is that it is one.

use pkcs8::der::asn1::AnyRef;

use crate::{Bytes, Error, spelling::ssh_wire::Envelope};

/// The stack to clear after reading a file.
pub const STACK: usize = 16 << 10;

pub fn open_pkcs8(_: AnyRef<'_>, _: &[u8], _: Option<&[u8]>) -> Result<Bytes, Error> {
    Err(Error::Encrypted)
}

pub fn open_openssh(_: &Envelope<'_>, _: Option<&[u8]>) -> Result<Bytes, Error> {
    Err(Error::Encrypted)
}
