//! The randomizers, hashed from everything that the sum depends on.
//!
//! A forger who could change any A, R, S or message while the randomizers stayed the same could
//! choose errors that cancel in the sum. So all of them go into one seed, the message by way of its
//! challenge, and every randomizer is hashed from that seed.

use saltflat_ed25519::internal::Hash;

use crate::{Item, Verifier, chunk::Entry};

/// Gives each entry a nonzero 128-bit randomizer.
pub fn derive(options: &Verifier, items: &[Item<'_>], entries: &mut [Entry]) {
    let (rules, count) = ([options.rules as u8], (items.len() as u32).to_le_bytes());
    let mut hash = Hash::of(&[b"saltflat Ed25519 batch seed", &rules, &count, &options.randomness]);
    for (item, entry) in items.iter().zip(&*entries) {
        hash.update(item.public_key);
        hash.update(item.signature);
        hash.update(&entry.challenge.to_bytes());
    }
    let seed = hash.finish();
    for (counter, entries) in (0u32..).zip(entries.chunks_mut(4)) {
        hash = Hash::of(&[b"saltflat Ed25519 batch values", &*seed, &counter.to_le_bytes()]);
        for (entry, bytes) in entries.iter_mut().zip(hash.finish().as_chunks().0) {
            entry.randomizer = u128::from_le_bytes(*bytes).max(1);
        }
    }
}
