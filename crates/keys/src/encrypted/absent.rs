//! Without the `encrypted` feature, all that can be said of an encrypted key is that it is one.

use pkcs8::der::asn1::AnyRef;
pub use saltflat_base::internal::KEY_READING_STACK as FILE_STACK;

use crate::{Bytes, Error, spelling::ssh_wire::Envelope};

pub fn open_pkcs8(_: AnyRef<'_>, _: &[u8], _: Option<&[u8]>) -> Result<Bytes, Error> {
    Err(Error::Encrypted)
}

pub fn open_openssh(_: &Envelope<'_>, _: Option<&[u8]>) -> Result<Bytes, Error> {
    Err(Error::Encrypted)
}
