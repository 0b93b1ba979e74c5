//! What to do about a key file that did not load, for the command that wanted it.

use saltflat::ed25519::SigningKey;
use saltflat::keys::{Error, Key, Kind, Parser};
use saltflat::x25519::StaticSecret;

/// What follows the error's own text. `serves` says whether the command can use a key, and `named`
/// whether `--kid` was given.
pub fn on(error: &Error, file: &[u8], named: bool, serves: impl Fn(&Key) -> bool) -> String {
    match error {
        Error::KindNeeded => return on_bare_key(file, serves),
        Error::Encrypted => "; use --passphrase-file, or a terminal",
        Error::FormatNeeded => {
            "; say which with --key-format base58 or --key-format base64 (Solana uses base58)"
        }
        Error::SeveralKeys(names) if !named && !names.is_empty() => "; choose one with --kid",
        Error::SeveralKeys(_) => "; save the one that you mean in a file by itself",
        _ => "",
    }
    .into()
}

/// Offers the secret kinds that the command can use. It spells out no public one, since a secret that
/// is called public is printed, or sealed to, as it stands.
fn on_bare_key(file: &[u8], serves: impl Fn(&Key) -> bool) -> String {
    let as_32_bytes = Parser::new().bare(Kind::X25519Secret).parse(file);
    if matches!(as_32_bytes, Err(Error::Length { found: 64, .. })) {
        return "; of all keys only an Ed25519 secret has 64, so give --kind ed25519-secret".into();
    }
    let secrets: [(&str, Key); 2] = [
        ("ed25519", SigningKey::from_bytes(&[1; 32]).into()),
        ("x25519", StaticSecret::from_bytes(&[1; 32]).into()),
    ];
    let serving = secrets.iter().filter(|(_, key)| serves(key));
    let options =
        Vec::from_iter(serving.map(|(curve, _)| format!("--kind {curve}-secret"))).join(" or ");
    if secrets.iter().any(|(_, key)| serves(&key.public())) {
        format!(
            "; if it is a secret key or a seed, give {options}. For a key that you know its owner has \
             published, --help lists the other kinds"
        )
    } else {
        format!("; this command needs a secret key, so if it is one, give {options}")
    }
}
