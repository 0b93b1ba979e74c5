//! PKCS#8 under PBES2 (RFC 8018), with PBKDF2 or scrypt (RFC 7914).
//!
//! The pkcs5 crate writes it. It would read it too, but has no room for a salt of over 32 bytes.

use alloc::vec;

use aes::{Aes128, Aes192, Aes256};
use aes_gcm::{Aes128Gcm, Aes256Gcm, aead::AeadInOut};
use cbc::cipher::{BlockCipherDecrypt, BlockModeDecrypt, KeyInit, KeyIvInit, block_padding::Pkcs7};
use pbkdf2::pbkdf2_hmac;
use pkcs8::der::asn1::{AnyRef, OctetStringRef};
use pkcs8::der::{self, Decode, Encode, Reader};
use pkcs8::pkcs5::pbes2::{
    EncryptionScheme, PBES2_OID, PBKDF2_OID, Parameters, Pbkdf2Prf, SCRYPT_OID,
};
use pkcs8::{AlgorithmIdentifierRef, EncryptedPrivateKeyInfoRef};
use sha2::{Sha224, Sha256, Sha384, Sha512};

use super::{BAD_COST, Salt, afford};
use crate::spelling::text;
use crate::{Bytes, Error};

const MAX_PBKDF2_ITERATIONS: (u64, &str) = (10_000_000, "10,000,000 PBKDF2 iterations");
const MAX_SCRYPT_BYTES: (u64, &str) = (256 << 20, "256 MiB for scrypt's 128·N·r·p");
/// scrypt hashes the salt 4·r·p times.
const MAX_SALT_BYTES: (u64, &str) = (1024, "1,024 bytes of salt");
const UNSUPPORTED: Error = Error::UnsupportedEncryption;

/// OWASP's advice for PBKDF2-HMAC-SHA256. Its advice for scrypt takes 128 MiB, which OpenSSL refuses.
const PBKDF2_ITERATIONS: u32 = 600_000;

/// Makes an `EncryptedPrivateKeyInfo` of a key's DER.
pub fn seal_pkcs8(plain: &[u8], passphrase: &[u8], salt: &Salt) -> Option<Bytes> {
    let Salt { for_derivation, rest: iv } = salt;
    let scheme =
        Parameters::generate_pbkdf2_sha256_aes256cbc(PBKDF2_ITERATIONS, for_derivation, *iv)
            .ok()?;
    // The padding takes up to a block.
    let mut buffer = text::join(&[plain, &[0; 16]]);
    let data = scheme.encrypt_in_place(passphrase, &mut buffer, plain.len()).ok()?;
    let encrypted_data = OctetStringRef::new(data).ok()?;
    let info = EncryptedPrivateKeyInfoRef { encryption_algorithm: scheme.into(), encrypted_data };
    info.to_der().ok().map(Bytes::new)
}

/// Decrypts the two fields of an `EncryptedPrivateKeyInfo`.
pub fn open_pkcs8(
    algorithm: AnyRef<'_>,
    data: &[u8],
    passphrase: Option<&[u8]>,
) -> Result<Bytes, Error> {
    let (kdf, scheme) = parameters(algorithm).ok_or(UNSUPPORTED)?;
    kdf.check_cost()?;
    if kdf.key_length.is_some_and(|length| usize::from(length) != scheme.key_size()) {
        return Err(BAD_COST);
    }
    let mut key = Bytes::new(vec![0; scheme.key_size()]);
    kdf.derive(passphrase.ok_or(Error::Encrypted)?, &mut key)?;
    let mut plain = text::join(&[data]);
    match scheme {
        EncryptionScheme::Aes128Cbc { iv } => open_cbc::<Aes128>(&key, &iv, &mut plain),
        EncryptionScheme::Aes192Cbc { iv } => open_cbc::<Aes192>(&key, &iv, &mut plain),
        EncryptionScheme::Aes256Cbc { iv } => open_cbc::<Aes256>(&key, &iv, &mut plain),
        EncryptionScheme::DesEde3Cbc { iv } => open_cbc::<des::TdesEde3>(&key, &iv, &mut plain),
        EncryptionScheme::Aes128Gcm { nonce } => open_gcm::<Aes128Gcm>(&key, &nonce, &mut plain),
        EncryptionScheme::Aes256Gcm { nonce } => open_gcm::<Aes256Gcm>(&key, &nonce, &mut plain),
        _ => return Err(UNSUPPORTED),
    }
    .ok_or(Error::WrongPassphrase)?;
    Ok(plain)
}

fn parameters(algorithm: AnyRef<'_>) -> Option<(Kdf<'_>, EncryptionScheme)> {
    let algorithm: AlgorithmIdentifierRef<'_> = algorithm.decode_as().ok()?;
    let pair = algorithm.parameters.filter(|_| algorithm.oid == PBES2_OID)?;
    let [kdf, cipher]: [AlgorithmIdentifierRef<'_>; 2] =
        pair.sequence(|fields| der::Result::Ok([fields.decode()?, fields.decode()?])).ok()?;
    // pkcs5 panics on an IV that is shorter than a DES block.
    cipher.parameters.filter(|iv| iv.value().len() >= 8)?;
    Some((Kdf::decode(kdf).ok()?, cipher.try_into().ok()?))
}

struct Kdf<'a> {
    salt: &'a [u8],
    key_length: Option<u16>,
    function: Function,
}

enum Function {
    Pbkdf2 { iterations: u32, prf: Pbkdf2Prf },
    Scrypt { n: u64, r: u16, p: u16 },
}

impl<'a> Kdf<'a> {
    fn decode(kdf: AlgorithmIdentifierRef<'a>) -> der::Result<Self> {
        let unknown = der::Error::from(der::ErrorKind::OidUnknown { oid: kdf.oid });
        kdf.parameters.ok_or(unknown)?.sequence(|fields| {
            let salt = <&OctetStringRef>::decode(fields)?.as_bytes();
            match kdf.oid {
                PBKDF2_OID => {
                    let (iterations, key_length) = (fields.decode()?, fields.decode()?);
                    let prf: Option<AlgorithmIdentifierRef<'_>> = fields.decode()?;
                    let prf = prf.map_or(Ok(Pbkdf2Prf::HmacWithSha1), Pbkdf2Prf::try_from)?;
                    Ok(Self { salt, key_length, function: Function::Pbkdf2 { iterations, prf } })
                }
                SCRYPT_OID => {
                    let (n, r, p) = (fields.decode()?, fields.decode()?, fields.decode()?);
                    let key_length = fields.decode()?;
                    Ok(Self { salt, key_length, function: Function::Scrypt { n, r, p } })
                }
                _ => Err(unknown),
            }
        })
    }

    fn check_cost(&self) -> Result<(), Error> {
        // An empty salt is poor, but valid.
        afford(self.salt.len().max(1) as u64, MAX_SALT_BYTES)?;
        match self.function {
            Function::Pbkdf2 { iterations, .. } => afford(iterations.into(), MAX_PBKDF2_ITERATIONS),
            Function::Scrypt { n, r, p } => {
                afford(n.saturating_mul(128 * u64::from(r) * u64::from(p)), MAX_SCRYPT_BYTES)?;
                if n >= 2 && n.is_power_of_two() { Ok(()) } else { Err(BAD_COST) }
            }
        }
    }

    fn derive(&self, passphrase: &[u8], key: &mut [u8]) -> Result<(), Error> {
        match self.function {
            Function::Pbkdf2 { iterations, prf } => {
                let pbkdf2 = match prf {
                    Pbkdf2Prf::HmacWithSha1 => pbkdf2_hmac::<sha1::Sha1>,
                    Pbkdf2Prf::HmacWithSha224 => pbkdf2_hmac::<Sha224>,
                    Pbkdf2Prf::HmacWithSha256 => pbkdf2_hmac::<Sha256>,
                    Pbkdf2Prf::HmacWithSha384 => pbkdf2_hmac::<Sha384>,
                    Pbkdf2Prf::HmacWithSha512 => pbkdf2_hmac::<Sha512>,
                    _ => return Err(UNSUPPORTED),
                };
                pbkdf2(passphrase, self.salt, iterations, key);
                Ok(())
            }
            Function::Scrypt { n, r, p } => {
                let cost = scrypt::Params::new(n.ilog2() as u8, r.into(), p.into());
                scrypt::scrypt(passphrase, self.salt, &cost.or(Err(BAD_COST))?, key)
                    .or(Err(BAD_COST))
            }
        }
    }
}

fn open_cbc<C: BlockCipherDecrypt + KeyInit>(
    key: &[u8],
    iv: &[u8],
    data: &mut Bytes,
) -> Option<()> {
    let cipher = cbc::Decryptor::<C>::new_from_slices(key, iv).ok()?;
    let length = cipher.decrypt_padded::<Pkcs7>(data).ok()?.len();
    data.truncate(length);
    Some(())
}

fn open_gcm<C: AeadInOut + KeyInit>(key: &[u8], nonce: &[u8], data: &mut Bytes) -> Option<()> {
    C::new_from_slice(key).ok()?.decrypt_in_place(nonce.try_into().ok()?, &[], &mut **data).ok()
}
