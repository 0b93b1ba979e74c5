//! Keys under a passphrase. The file sets the cost of deriving the key, so that is checked first,
//! even before a passphrase is asked for.

mod pbes2;
mod salt;

use alloc::vec;

pub use saltflat_base::internal::ENCRYPTED_KEY_STACK as FILE_STACK;
use ssh_cipher::{Cipher, Tag};

pub use self::pbes2::{open_pkcs8, seal_pkcs8};
pub use self::salt::Salt;
use crate::spelling::ssh_wire::{Envelope, Wire, strings};
use crate::spelling::text;
use crate::{Bytes, Error};

/// What `ssh-keygen` writes, though its default is 16 or 24 rounds, by its version.
pub const OPENSSH_CIPHER: Cipher = Cipher::Aes256Ctr;
pub const BCRYPT: &[u8] = b"bcrypt";
const BCRYPT_ROUNDS: u32 = 32;

const MAX_BCRYPT_ROUNDS: (u64, &str) = (1024, "1,024 bcrypt rounds");
const BAD_COST: Error = Error::Malformed("the key derivation's parameters are not valid");

fn afford(cost: u64, (limit, description): (u64, &'static str)) -> Result<(), Error> {
    match cost {
        0 => Err(BAD_COST),
        _ if cost > limit => Err(Error::TooCostly(description)),
        _ => Ok(()),
    }
}

pub fn open_openssh(envelope: &Envelope<'_>, passphrase: Option<&[u8]>) -> Result<Bytes, Error> {
    let cipher = str::from_utf8(envelope.cipher).ok().and_then(|name| Cipher::new(name).ok());
    let cipher = cipher.filter(|&cipher| cipher != Cipher::TdesCbc && envelope.kdf == BCRYPT);
    let cipher = cipher.ok_or(Error::UnsupportedEncryption)?;
    let (key_length, iv_length) = cipher.key_and_iv_size().ok_or(Error::UnsupportedEncryption)?;
    let tag = cipher.has_tag().then(|| Tag::try_from(envelope.tag).or(Err(Error::Truncated)));
    let tag = tag.transpose()?;
    let mut options = Wire(envelope.kdf_options);
    let (salt, rounds) = (options.string()?, options.number()?);
    afford(rounds.into(), MAX_BCRYPT_ROUNDS)?;

    let passphrase = passphrase.ok_or(Error::Encrypted)?;
    // OpenSSH's ChaCha20 takes two keys, of which files use the first, and a nonce of zero.
    let chacha = cipher == Cipher::ChaCha20Poly1305;
    let mut derived = Bytes::new(vec![0; if chacha { 64 } else { key_length + iv_length }]);
    bcrypt_pbkdf::bcrypt_pbkdf(passphrase, salt, rounds, &mut derived)
        .or(Err(Error::WrongPassphrase))?;
    let (key, iv) = derived.split_at(key_length);
    let iv = if chacha { &[0; 8] } else { iv };
    let mut plain = text::join(&[envelope.section]);
    cipher.decrypt(key, iv, &mut plain, tag).or(Err(Error::WrongPassphrase))?;
    Ok(plain)
}

/// Encrypts a secret section in place, and returns the key derivation's options.
pub fn seal_openssh(section: &mut [u8], passphrase: &[u8], salt: &Salt) -> Option<Bytes> {
    let (key_length, iv_length) = OPENSSH_CIPHER.key_and_iv_size()?;
    let mut derived = Bytes::new(vec![0; key_length + iv_length]);
    bcrypt_pbkdf::bcrypt_pbkdf(passphrase, &salt.for_derivation, BCRYPT_ROUNDS, &mut derived)
        .ok()?;
    let (key, iv) = derived.split_at(key_length);
    OPENSSH_CIPHER.encrypt(key, iv, section).ok()?;
    Some(text::join(&[&strings(&[&salt.for_derivation]), &BCRYPT_ROUNDS.to_be_bytes()]))
}
