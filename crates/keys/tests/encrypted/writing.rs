//! Writing keys under a passphrase. The command's tests read them back, as do OpenSSL and ssh-keygen.

use base64ct::{Base64, Encoding};
use pkcs8::EncryptedPrivateKeyInfoRef;
use pkcs8::pkcs5::pbes2::Parameters;
use saltflat_ed25519::SigningKey;
use saltflat_keys::{Error, Format, Key, Salt};

use crate::position;

fn write(key: &Key, format: Format, passphrase: &str) -> Result<Vec<u8>, Error> {
    let salt = Salt::generate_with(|bytes| {
        bytes.copy_from_slice([[1; 16], [2; 16]].as_flattened());
        Ok(())
    });
    Ok(key.encode_encrypted(format, "", passphrase, salt?)?.to_vec())
}

#[test]
fn files_have_the_documented_parameters_and_the_salt_given() {
    let key = Key::from(SigningKey::from_bytes(&[7; 32]));
    let der = write(&key, Format::Pkcs8Der, "example").unwrap();
    let scheme = Parameters::generate_pbkdf2_sha256_aes256cbc(600_000, &[1; 16], [2; 16]).unwrap();
    let info = EncryptedPrivateKeyInfoRef::try_from(&der[..]).unwrap();
    assert_eq!(info.encryption_algorithm, scheme.into());

    let pem = String::from_utf8(write(&key, Format::OpenSshPrivate, "example").unwrap()).unwrap();
    let digits: String = pem.lines().filter(|line| !line.starts_with('-')).collect();
    let blob = Base64::decode_vec(&digits).unwrap();
    let header = [&b"aes256-ctr\0\0\0\x06bcrypt\0\0\0\x18\0\0\0\x10"[..], &[1; 16], &[0, 0, 0, 32]];
    assert_eq!(position(&blob, &header.concat()), 19);
    assert!([der, blob].iter().all(|file| !file.windows(8).any(|piece| piece == [7; 8])));
}

#[test]
fn what_cannot_be_protected_is_refused() {
    use Format::*;
    let key = Key::from(SigningKey::from_bytes(&[7; 32]));
    for format in [Pkcs8Pem, Pkcs8Der, Pkcs8V2Pem, Pkcs8V2Der, OpenSshPrivate] {
        assert!(format.takes_passphrase());
        assert_eq!(write(&key, format, ""), Err(Error::EmptyPassphrase));
        let public = key.public();
        assert_eq!(write(&public, format, "x"), Err(Error::CannotEncode(public.kind(), format)));
    }
    for format in [SpkiPem, OpenSshPublic, Jwk, JwkSet, Hex, Raw, JsonArray, Tendermint] {
        assert!(!format.takes_passphrase());
        assert_eq!(write(&key, format, "x"), Err(Error::CannotEncrypt(format)));
    }
}
