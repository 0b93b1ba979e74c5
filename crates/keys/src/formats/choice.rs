//! Choosing the one key among a file's entries. A key may be there twice, or beside its own public
//! half.

use alloc::{boxed::Box, string::String, vec::Vec};

use crate::{Error, Key, Parsed};

/// A name, and a way to read the key. It is boxed so that `choose` is compiled only once, and must
/// not own a secret: moving that out would leave a copy on the heap.
type Entry<'a> = (Option<String>, Box<dyn FnOnce() -> Result<Parsed, Error> + 'a>);

/// Among the parts of a file, such as PEM blocks. Only other algorithms and formats are passed over.
pub fn among_parts<'a>(
    parts: impl Iterator<Item = impl FnOnce() -> Result<Parsed, Error> + 'a>,
) -> Result<Parsed, Error> {
    choose(parts.map(|read| (None, Box::new(read) as _)).collect(), None, is_foreign)
}

/// Among a list's members, each a name and a way to read it. Unusable ones are passed over, as
/// RFC 7517, section 5, asks and as OpenSSH does. Halves that differ are damage to a secret key,
/// which its owner must hear of.
pub fn among_members<'a>(
    members: impl Iterator<Item = (Option<String>, impl FnOnce() -> Result<Parsed, Error> + 'a)>,
    wanted: Option<&str>,
) -> Result<Parsed, Error> {
    let entries = members.map(|(name, read)| (name, Box::new(read) as _));
    choose(entries.collect(), wanted, |error| *error != Error::Mismatch)
}

fn is_foreign(error: &Error) -> bool {
    matches!(error, Error::UnsupportedAlgorithm(_) | Error::UnsupportedFormat(_))
}

fn choose(
    entries: Vec<Entry<'_>>,
    wanted: Option<&str>,
    is_passed_over: fn(&Error) -> bool,
) -> Result<Parsed, Error> {
    let names = entries.iter().filter_map(|(name, _)| name.clone()).collect();
    let (mut chosen, mut damaged, mut foreign) = (None::<Parsed>, None, None);
    for (name, read) in entries {
        if wanted.is_some() && wanted != name.as_deref() {
            continue;
        }
        let mut found = match read() {
            Err(error) if is_passed_over(&error) => {
                if is_foreign(&error) { &mut foreign } else { &mut damaged }.get_or_insert(error);
                continue;
            }
            result => result?,
        };
        found.name = name.or(found.name);
        let identity = |key: &Key| (key.kind().curve(), *key.public().as_bytes());
        match &chosen {
            Some(first) if identity(&first.key) != identity(&found.key) => {
                return Err(Error::SeveralKeys(names));
            }
            Some(_) if !found.key.kind().is_secret() => {}
            _ => chosen = Some(found),
        }
    }
    let absent = if wanted.is_some() { Error::NoSuchKey(names) } else { Error::Empty };
    chosen.ok_or(damaged.or(foreign).unwrap_or(absent))
}
