//! Key and signature files: no input panics, and whatever loads can be written and loaded again.
#![no_main]

use saltflat::keys::internal::holds_only;
use saltflat::keys::{Format::*, Kind, Parsed, Parser, parse, parse_signature};

const KINDS: [Kind; 4] =
    [Kind::Ed25519Secret, Kind::Ed25519Public, Kind::X25519Secret, Kind::X25519Public];

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let _ = parse_signature(file).map_err(|error| error.to_string());
    let _ = Parser::new().name("name").parse(file).map_err(|error| error.to_string());
    let bare = Parser::new().bare(KINDS[file.len() % 4]);
    let _ = bare.parse(file).map_err(|error| error.to_string());
    let Ok(found) = parse(file)
        .map_err(|error| error.to_string())
        .or(bare.parse(file))
        .or(bare.format(Base58).parse(file))
    else {
        return;
    };
    holds_only(file, &found, None);
    let Parsed { key, name, .. } = found;
    for format in
        [Pkcs8Pem, Pkcs8V2Der, SpkiPem, OpenSshPrivate, OpenSshPublic, Jwk, JwkSet, Hex, Base64]
            .into_iter()
            .chain([Base58, JsonArray, Tendermint])
    {
        // Not every format holds every kind of key, or every name.
        let Ok(written) = key.encode_named(format, name.as_deref().unwrap_or("")) else { continue };
        let again = Parser::new().bare(key.kind()).format(format).parse(&written).unwrap().key;
        // A public format takes the public half of a secret key.
        let expected =
            if matches!(format, SpkiPem | OpenSshPublic) { key.public() } else { key.clone() };
        assert_eq!(again.kind(), expected.kind());
        assert_eq!(again.encode(Raw).unwrap(), expected.encode(Raw).unwrap());
    }
});
