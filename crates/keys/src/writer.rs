//! Writing a key in each format.

use base64ct::Base64;
use saltflat_base::internal::scrubbed;

use crate::formats::{der, json, jwk, openssh, pem, tendermint};
use crate::spelling::{base58, text};
use crate::{Bytes, Error, Format, Key};

impl Key {
    /// The contents of a key file, unencrypted. Text ends with a line feed.
    ///
    /// Formats for public keys get a secret key's public half. The JSON formats and the bare ones
    /// hold the key as it is, so call [`public`](Self::public) first to publish one.
    ///
    /// # Errors
    ///
    /// [`Error::CannotEncode`]: a public key in a format for secrets, or X25519 in OpenSSH's or
    /// Tendermint's.
    pub fn encode(&self, format: Format) -> Result<Bytes, Error> {
        self.encode_named(format, "")
    }

    /// [`encode`](Self::encode) with a name: OpenSSH's comment or a JWK's `kid`. The other formats
    /// have no place for one.
    pub fn encode_named(&self, format: Format, name: &str) -> Result<Bytes, Error> {
        scrubbed::<{ 6 << 10 }, _>(|| self.write(format, name))
    }

    fn write(&self, format: Format, name: &str) -> Result<Bytes, Error> {
        let private = |der: Bytes| pem::write(pem::PRIVATE, &der, 64);
        let file = match format {
            Format::Pkcs8Pem => der::write_pkcs8(self, false).map(private),
            Format::Pkcs8Der => der::write_pkcs8(self, false),
            Format::Pkcs8V2Pem => der::write_pkcs8(self, true).map(private),
            Format::Pkcs8V2Der => der::write_pkcs8(self, true),
            Format::SpkiPem => der::write_spki(self).map(|der| pem::write(pem::PUBLIC, &der, 64)),
            Format::SpkiDer => der::write_spki(self),
            Format::OpenSshPrivate => {
                openssh::write_private(self, name).map(|blob| pem::write(pem::OPENSSH, &blob, 70))
            }
            Format::OpenSshPublic => openssh::write_public(self, name),
            Format::Jwk => Some(text::join(&[&jwk::write(self, name), b"\n"])),
            Format::JwkSet => Some(text::join(&[b"{\"keys\":[", &jwk::write(self, name), b"]}\n"])),
            Format::Hex => Some(text::join(&[&text::hex(self.as_bytes()), b"\n"])),
            Format::Base64 => Some(text::join(&[&text::base64::<Base64>(self.as_bytes()), b"\n"])),
            Format::Raw => Some(text::join(&[self.as_bytes()])),
            Format::Base58 => Some(base58::write_vartime(self)),
            Format::JsonArray => Some(json::write_numbers_vartime(self)),
            Format::Tendermint => tendermint::write(self),
        };
        file.ok_or(Error::CannotEncode(self.kind(), format))
    }
}
