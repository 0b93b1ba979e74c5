//! Keys under a passphrase. The file sets the cost of deriving the key, so that is checked first,
//! even before a passphrase is asked for.

use alloc::vec;

use pkcs8::pkcs5::{self, pbes2::Kdf};
use pkcs8::{EncryptedPrivateKeyInfoRef, der::Decode};
use ssh_cipher::{Cipher, Tag};

use crate::openssh::{Envelope, Wire};
use crate::{Bytes, Error, text};

const MAX_PBKDF2_ITERATIONS: (u64, &str) = (10_000_000, "10,000,000 PBKDF2 iterations");
const MAX_SCRYPT_BYTES: (u64, &str) = (256 << 20, "256 MiB for scrypt's 128·N·r·p");
const MAX_BCRYPT_ROUNDS: (u64, &str) = (1024, "1,024 bcrypt rounds");
const BAD_COST: Error = Error::Malformed("the key derivation's parameters are not valid");

fn afford(cost: u64, (limit, description): (u64, &'static str)) -> Result<(), Error> {
    match cost {
        0 => Err(BAD_COST),
        _ if cost > limit => Err(Error::TooCostly(description)),
        _ => Ok(()),
    }
}

pub fn open_pkcs8(der: &[u8], passphrase: Option<&[u8]>) -> Result<Bytes, Error> {
    let info = EncryptedPrivateKeyInfoRef::from_der(der).or(Err(Error::UnsupportedEncryption))?;
    let scheme = info.encryption_algorithm.pbes2().ok_or(Error::UnsupportedEncryption)?;
    match &scheme.kdf {
        Kdf::Pbkdf2(kdf) => afford(kdf.iteration_count.into(), MAX_PBKDF2_ITERATIONS)?,
        Kdf::Scrypt(kdf) => {
            let lanes = 128 * u64::from(kdf.block_size) * u64::from(kdf.parallelization);
            afford(kdf.cost_parameter.saturating_mul(lanes), MAX_SCRYPT_BYTES)?;
            if kdf.cost_parameter < 2 || !kdf.cost_parameter.is_power_of_two() {
                return Err(BAD_COST);
            }
        }
        _ => return Err(Error::UnsupportedEncryption),
    }
    let passphrase = passphrase.ok_or(Error::Encrypted)?;
    let mut plain = text::join(&[info.encrypted_data.as_bytes()]);
    let length = match scheme.decrypt_in_place(passphrase, &mut plain) {
        Ok(unpadded) => unpadded.len(),
        Err(pkcs5::Error::UnsupportedAlgorithm { .. }) => return Err(Error::UnsupportedEncryption),
        Err(pkcs5::Error::AlgorithmParametersInvalid { .. }) => return Err(BAD_COST),
        Err(_) => return Err(Error::WrongPassphrase),
    };
    plain.truncate(length);
    Ok(plain)
}

pub fn open_openssh(envelope: &Envelope<'_>, passphrase: Option<&[u8]>) -> Result<Bytes, Error> {
    let cipher = str::from_utf8(envelope.cipher).ok().and_then(|name| Cipher::new(name).ok());
    let cipher = cipher.filter(|&cipher| cipher != Cipher::TdesCbc && envelope.kdf == b"bcrypt");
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
