//! The randomizers, hashed from everything that the sum depends on.
//!
//! If a forger could change any one value without changing them all, errors could be made to
//! cancel. The message is bound through its challenge.

use sha2::{Digest, Sha512};

use crate::{Item, Verifier, chunk::Entry};

/// Gives each entry a nonzero 128-bit randomizer.
pub fn derive(options: &Verifier, items: &[Item<'_>], entries: &mut [Entry]) {
    let mut hash = Sha512::new_with_prefix(b"saltflat Ed25519 batch seed");
    hash.update([options.rules as u8]);
    hash.update((items.len() as u32).to_le_bytes());
    hash.update(options.randomness);
    for (item, entry) in items.iter().zip(&*entries) {
        hash.update(item.public_key);
        hash.update(item.signature);
        hash.update(entry.challenge.to_bytes());
    }
    let expansion =
        Sha512::new_with_prefix(b"saltflat Ed25519 batch values").chain_update(hash.finalize());
    for (counter, entries) in (0u32..).zip(entries.chunks_mut(4)) {
        let block = expansion.clone().chain_update(counter.to_le_bytes()).finalize();
        for (entry, bytes) in entries.iter_mut().zip(block.as_chunks().0) {
            entry.randomizer = u128::from_le_bytes(*bytes).max(1);
        }
    }
}
