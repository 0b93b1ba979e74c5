//! `every_format FOLDER`: writes one example key of each kind in each format that can hold it.

use std::{env, error::Error, fs, path::PathBuf};

use saltflat_keys::{Format::*, Kind, Parser};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("usage: every_format FOLDER")?);
    let formats = [
        Pkcs8Pem,
        Pkcs8Der,
        Pkcs8V2Pem,
        Pkcs8V2Der,
        SpkiPem,
        SpkiDer,
        OpenSshPrivate,
        OpenSshPublic,
        Jwk,
        JwkSet,
        Hex,
        Base64,
        Raw,
        Base58,
        JsonArray,
        Tendermint,
    ];
    for kind in [Kind::Ed25519Secret, Kind::X25519Secret] {
        let secret = Parser::new().bare(kind).parse([0x80; 32])?.key;
        for key in [secret.public(), secret] {
            for format in formats {
                if let Ok(bytes) = key.encode_named(format, "name") {
                    fs::write(folder.join(format!("{:?}.{format:?}", key.kind())), &bytes)?;
                }
            }
        }
    }
    Ok(())
}
