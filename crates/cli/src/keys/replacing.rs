//! What writing a key over a file would lose.
//!
//! The file's contents decide, and not its identity: they may have come to us through a pipe.

use anyhow::{Result, ensure};
use saltflat::keys::internal::holds_only;
use saltflat::keys::{Error, Key, Parsed, Parser};
use zeroize::Zeroizing;

use super::destination::Destination;
use super::passphrase::{self, Passphrase};

const REMEDY: &str = "write to another file";

/// A file that `--force` is about to replace.
pub struct OldFile<'a> {
    name: String,
    bytes: Zeroizing<Vec<u8>>,
    /// The key's old passphrase and its new one.
    passphrases: &'a [&'a Passphrase],
}

impl<'a> OldFile<'a> {
    /// `None` if there is no such file. Refuses one that holds a passphrase in use.
    pub fn read(output: &Destination, passphrases: &'a [&'a Passphrase]) -> Result<Option<Self>> {
        let (name, Some(bytes)) = (output.name().to_owned(), output.old_contents()?) else {
            return Ok(None);
        };
        ensure!(
            !passphrases.contains(&&passphrase::first_line(&bytes)),
            "{name} holds the passphrase, which would be lost; {REMEDY}"
        );
        Ok(Some(Self { name, bytes, passphrases }))
    }

    /// Refuses if the file holds `source`, which `parser` read, and anything that `new` would not.
    /// `new_name` is `None` if the user has said what the name is to be.
    pub fn spare(
        &self,
        (source, parser): (&Key, Parser<'_>),
        new: &Key,
        new_name: Option<&str>,
    ) -> Result<()> {
        let name = &self.name;
        // The input's options find the key if this is the input. But they may not suit this file.
        let is_source = |old: &Parsed| old.key.jwk_thumbprint() == source.jwk_thumbprint();
        let (old, opener) = match self.parse(parser) {
            Ok(found) if is_source(&found.0) => found,
            _ => match self.parse(Parser::new().bare(source.kind())) {
                Ok(found) if is_source(&found.0) => found,
                other => {
                    let several = matches!(other, Err(Error::SeveralKeys(_)));
                    ensure!(!several, "{name} holds several keys, which would be lost; {REMEDY}");
                    // Some other file, which is what --force is for.
                    return Ok(());
                }
            },
        };
        ensure!(
            holds_only(&self.bytes, &old, opener),
            "{name} may hold more than this key, and the rest would be lost; {REMEDY}"
        );
        ensure!(
            new.public().kind() == source.public().kind(),
            "{name} holds the Ed25519 key, which would be lost, as its X25519 form cannot be turned \
             back; {REMEDY}"
        );
        // No option lets a public key replace a secret one, so none is suggested for that.
        let is_demoted = old.key.kind().is_secret() && !new.kind().is_secret();
        ensure!(
            is_demoted || old.name.as_deref().zip(new_name).is_none_or(|(old, new)| old == new),
            "{name} gives the key a name, which would be lost; {REMEDY}, or say what the name is to \
             be with --comment, where --comment= means none"
        );
        Ok(())
    }

    /// The file's key, and the passphrase that opened it.
    fn parse(&self, parser: Parser<'_>) -> Result<(Parsed, Option<&'a [u8]>), Error> {
        let mut found = parser.parse(&self.bytes).map(|found| (found, None));
        for &passphrase in self.passphrases {
            if matches!(found, Err(Error::Encrypted | Error::WrongPassphrase)) {
                let opened = parser.passphrase(passphrase).parse(&self.bytes);
                found = opened.map(|found| (found, Some(&passphrase[..])));
            }
        }
        found
    }
}
