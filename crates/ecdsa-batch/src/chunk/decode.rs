//! From items to a chunk.

use alloc::vec::Vec;

use super::data::{Chunk, Entry};
use super::encoding;
use super::randomizers::Seed;
use crate::api::{Cause, Failures, Item, Options};
use crate::math::{Group, Uint, invert_all};

/// The chunk of the well-formed items, and the failures of the others. All must be on the curve
/// `G`. Adjacent items with the same key bytes share one decoded key.
pub fn decode<G: Group>(options: &Options, items: &[Item<'_>]) -> (Chunk<G>, Failures) {
    let group = G::new();
    let (mut keys, mut entries, mut inverses) = (Vec::new(), Vec::new(), Vec::new());
    let mut malformed = Vec::new();
    let mut seed = Seed::new(options, &G::ORDER, G::WIDTH, items.len());
    let mut place = 0;
    for run in items.chunk_by(|a, b| a.public_key == b.public_key) {
        let key = encoding::public_key(&group, run[0].curve, run[0].public_key).map(|point| {
            keys.push(point);
            keys.len() - 1
        });
        for item in run {
            match key.and_then(|key| Ok((key, numbers::<G>(options, item)?))) {
                Ok((key, [e, r, s])) => {
                    seed.absorb(item, [&e, &r, &s]);
                    let (u, v, hint) = (G::scalar(&e), G::scalar(&r), item.recovery_id);
                    entries.push(Entry { place, key, r, u, v, hint, randomizer: Uint::ZERO });
                    inverses.push(G::scalar(&s));
                }
                Err(cause) => malformed.push((place, cause)),
            }
            place += 1;
        }
    }
    // So far u and v hold e and r. The divisions by s share one inversion, and the randomizers
    // depend on every item, so both had to wait for the last one.
    invert_all(&mut inverses);
    for ((entry, inverse), value) in entries.iter_mut().zip(inverses).zip(seed.expand()) {
        (entry.u, entry.v, entry.randomizer) = (entry.u * inverse, entry.v * inverse, value);
    }
    (Chunk { group, keys, entries }, malformed)
}

/// The item's e, r and s.
fn numbers<G: Group>(options: &Options, item: &Item<'_>) -> Result<[Uint; 3], Cause> {
    let [r, s] = encoding::signature(item.signature, &G::ORDER, G::WIDTH)?;
    if options.reject_high_s && s > G::ORDER.shr_vartime(1) {
        return Err(Cause::HighS);
    }
    Ok([encoding::digest(item.message, &G::ORDER)?, r, s])
}
