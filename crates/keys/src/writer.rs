//! Writing a key in each format.

use base64ct::Base64;
use saltflat_base::internal::{KEY_WRITING_STACK, scrubbed};

use crate::formats::{der, json, jwk, openssh, pem, tendermint};
use crate::spelling::{base58, text};
use crate::{Bytes, Error, Format, Key};
#[cfg(feature = "encrypted")]
use crate::{Salt, encrypted};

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
        scrubbed::<KEY_WRITING_STACK, _>(|| self.write(format, name))
    }

    fn write(&self, format: Format, name: &str) -> Result<Bytes, Error> {
        let private = |der: Bytes| pem::write(pem::PRIVATE, &der);
        let file = match format {
            Format::Pkcs8Pem => der::write_pkcs8(self, false).map(private),
            Format::Pkcs8Der => der::write_pkcs8(self, false),
            Format::Pkcs8V2Pem => der::write_pkcs8(self, true).map(private),
            Format::Pkcs8V2Der => der::write_pkcs8(self, true),
            Format::SpkiPem => der::write_spki(self).map(|der| pem::write(pem::PUBLIC, &der)),
            Format::SpkiDer => der::write_spki(self),
            Format::OpenSshPrivate => {
                openssh::write_private(self, name).map(|blob| pem::write(pem::OPENSSH, &blob))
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

#[cfg(feature = "encrypted")]
impl Key {
    /// [`encode_named`](Self::encode_named) under a passphrase. Needs the `encrypted` feature.
    ///
    /// PKCS#8 gets AES-256-CBC and 600,000 iterations of PBKDF2-HMAC-SHA256. OpenSSH gets
    /// AES-256-CTR and 32 rounds of bcrypt, which indexes tables by secrets and is not constant-time.
    ///
    /// ```
    /// # mod saltflat { pub use saltflat_keys as keys; }
    /// use saltflat::keys::{Format, Salt};
    ///
    /// # let key = saltflat::keys::Key::from(saltflat_ed25519::SigningKey::from_bytes(&[7; 32]));
    /// let pem = key.encode_encrypted(Format::Pkcs8Pem, "", "open sesame", Salt::random()?)?;
    /// assert!(pem.starts_with(b"-----BEGIN ENCRYPTED PRIVATE KEY-----"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::EmptyPassphrase`], [`Error::CannotEncrypt`] unless the format
    /// [takes a passphrase](Format::takes_passphrase), and those of [`encode`](Self::encode).
    #[doc(alias = "to_pkcs8_encrypted_pem", alias = "to_pkcs8_encrypted_der")]
    pub fn encode_encrypted(
        &self,
        format: Format,
        name: &str,
        passphrase: &(impl AsRef<[u8]> + ?Sized),
        salt: Salt,
    ) -> Result<Bytes, Error> {
        scrubbed::<{ encrypted::FILE_STACK }, _>(|| {
            self.write_encrypted(format, name, passphrase.as_ref(), &salt)
        })
    }

    fn write_encrypted(
        &self,
        format: Format,
        name: &str,
        passphrase: &[u8],
        salt: &Salt,
    ) -> Result<Bytes, Error> {
        if passphrase.is_empty() {
            return Err(Error::EmptyPassphrase);
        }
        let pkcs8 = |with_public| {
            encrypted::seal_pkcs8(&der::write_pkcs8(self, with_public)?, passphrase, salt)
        };
        let armoured = |der: Bytes| pem::write(pem::ENCRYPTED, &der);
        let file = match format {
            Format::Pkcs8Pem => pkcs8(false).map(armoured),
            Format::Pkcs8Der => pkcs8(false),
            Format::Pkcs8V2Pem => pkcs8(true).map(armoured),
            Format::Pkcs8V2Der => pkcs8(true),
            Format::OpenSshPrivate => openssh::write_encrypted(self, name, passphrase, salt)
                .map(|blob| pem::write(pem::OPENSSH, &blob)),
            _ => return Err(Error::CannotEncrypt(format)),
        };
        file.ok_or(Error::CannotEncode(self.kind(), format))
    }
}
