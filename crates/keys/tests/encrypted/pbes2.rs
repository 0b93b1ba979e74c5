//! PBES2 parameters that OpenSSL reads but does not write.

use aes_gcm::{Aes256Gcm, aead::Aead};
use cbc::cipher::{BlockModeEncrypt, KeyInit, KeyIvInit, block_padding::Pkcs7};
use pkcs8::der::{Encode, Tag, asn1::AnyRef};
use pkcs8::pkcs5::pbes2::{AES_256_CBC_OID, AES_256_GCM_OID, DES_EDE3_CBC_OID};
use pkcs8::pkcs5::pbes2::{PBES2_OID, PBKDF2_OID, SCRYPT_OID};
use saltflat_ed25519::SigningKey;
use saltflat_keys::{Error, Format, Key, Parser};

fn der(tag: Tag, body: &[u8]) -> Vec<u8> {
    AnyRef::new(tag, body).unwrap().to_der().unwrap()
}

fn sequence(fields: &[&[u8]]) -> Vec<u8> {
    der(Tag::Sequence, &fields.concat())
}

fn algorithm(oid: pkcs8::ObjectIdentifier, parameters: &[u8]) -> Vec<u8> {
    sequence(&[&oid.to_der().unwrap(), parameters])
}

/// Each derivation's identifier, and the key that it makes of the passphrase.
fn derivations(salt: &[u8]) -> [(Vec<u8>, [u8; 32]); 2] {
    let (field, two) = (der(Tag::OctetString, salt), der(Tag::Integer, &[2]));
    let (mut by_pbkdf2, mut by_scrypt) = ([0; 32], [0; 32]);
    pbkdf2::pbkdf2_hmac::<sha1::Sha1>(b"example", salt, 2, &mut by_pbkdf2);
    scrypt::scrypt(b"example", salt, &scrypt::Params::new(1, 2, 2).unwrap(), &mut by_scrypt)
        .unwrap();
    [
        (algorithm(PBKDF2_OID, &sequence(&[&field, &two])), by_pbkdf2),
        (algorithm(SCRYPT_OID, &sequence(&[&field, &two, &two, &two])), by_scrypt),
    ]
}

fn open(
    kdf: &[u8],
    cipher: pkcs8::ObjectIdentifier,
    iv: &[u8],
    data: &[u8],
) -> Result<SigningKey, Error> {
    let cipher = algorithm(cipher, &der(Tag::OctetString, iv));
    let scheme = algorithm(PBES2_OID, &sequence(&[kdf, &cipher]));
    let file = sequence(&[&scheme, &der(Tag::OctetString, data)]);
    Parser::new().passphrase("example").parse(file)?.key.signing_key()
}

#[test]
fn a_salt_may_have_up_to_1024_bytes() {
    let secret = SigningKey::from_bytes(&[7; 32]);
    let plain = Key::from(secret.clone()).encode(Format::Pkcs8Der).unwrap();
    for length in [0, 8, 32, 33, 64, 1024, 1025] {
        let too_long = Error::TooCostly("1,024 bytes of salt");
        let expected = if length <= 1024 { Ok(secret.clone()) } else { Err(too_long) };
        for (kdf, key) in derivations(&vec![5; length]) {
            let mut padded = [&plain[..], &[0; 16]].concat();
            let cbc = cbc::Encryptor::<aes::Aes256>::new(&key.into(), &[1; 16].into());
            let data = cbc.encrypt_padded::<Pkcs7>(&mut padded, plain.len()).unwrap();
            assert_eq!(open(&kdf, AES_256_CBC_OID, &[1; 16], data), expected);
            let data = Aes256Gcm::new(&key.into()).encrypt(&[1; 12].into(), &plain[..]).unwrap();
            assert_eq!(open(&kdf, AES_256_GCM_OID, &[1; 12], &data), expected);
        }
    }
}

#[test]
fn a_short_iv_is_refused() {
    let [(kdf, _), _] = derivations(b"salt");
    assert_eq!(open(&kdf, DES_EDE3_CBC_OID, &[1; 7], &[0; 56]), Err(Error::UnsupportedEncryption));
}
