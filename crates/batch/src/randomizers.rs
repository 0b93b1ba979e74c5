//! The randomizers, hashed from everything that the sum depends on.
//!
//! A forger who could change any A, R, S or message while the randomizers stayed the same could
//! choose errors that cancel in the sum. So all of them go into one seed, by a tree of hashes whose
//! branches are independent and so can share the lanes:
//!
//! ```text
//! challenge i   = H(R, A, M) modulo ℓ
//! branch j      = H(challenge, form and S of items j, j + 8, j + 16, …), cut to 256 bits
//! seed          = H(label, rules, count, the caller's randomness, the branches)
//! randomizers   = H(label, seed, counter), four from each
//! ```
//!
//! An item's *form* is whether it is well formed. The count fixes the tree's shape, so two batches
//! with one seed give a collision in some hash.

use saltflat_sha512::internal::{Hash, hash_each, read_parts};

use crate::{Item, Verifier, chunk::Entry};

const BRANCHES: usize = 8;

/// Gives each entry a nonzero 128-bit randomizer.
pub fn derive(options: &Verifier, items: &[Item<'_>], entries: &mut [Entry]) {
    let seed = seed(options, items, entries);
    hash_each(
        entries.len().div_ceil(4),
        &|counter, offset, block| {
            let counter = (counter as u32).to_le_bytes();
            read_parts(&[b"saltflat Ed25519 batch values", &seed, &counter], offset, block)
        },
        &mut |counter, digest| {
            for (entry, bytes) in entries.iter_mut().skip(4 * counter).zip(digest.as_chunks().0) {
                let value = i128::from_le_bytes(*bytes);
                entry.randomizer = if value == 0 { 1 } else { value };
            }
        },
    );
}

fn seed(options: &Verifier, items: &[Item<'_>], entries: &[Entry]) -> [u8; 64] {
    let mut branches = [[0; 32]; BRANCHES];
    let used = items.len().min(BRANCHES);
    hash_each(
        used,
        &|branch, offset, block| {
            let mut filled = 0;
            for (place, record) in (offset / 64..).zip(block.as_chunks_mut::<64>().0) {
                let i = BRANCHES * place + branch;
                let Some((item, entry)) = items.get(i).zip(entries.get(i)) else { break };
                record[..32].copy_from_slice(&entry.challenge.to_bytes());
                // A challenge is below 2^253, so its top bit is free to say whether the item is summed.
                record[31] |= u8::from(entry.well_formed) << 7;
                record[32..].copy_from_slice(&item.signature[32..]);
                filled += 64;
            }
            filled
        },
        &mut |branch, digest| branches[branch % BRANCHES].copy_from_slice(&digest[..32]),
    );
    let (rules, count) = ([options.rules as u8], (items.len() as u32).to_le_bytes());
    let (label, branches) = (b"saltflat Ed25519 batch seed", branches[..used].as_flattened());
    *Hash::of(&[label, &rules, &count, &options.randomness, branches]).finish()
}
