//! The options of a batch, and its division into chunks.

use alloc::vec::Vec;
use core::fmt;

#[cfg(feature = "rayon")]
use rayon::prelude::*;

use crate::{Cause, Error, Item, curve::Faults};

/// Larger sums gain little more, and this bounds the working memory.
const MAX_CHUNK: usize = 4096;

/// Verifies a batch with the default options.
///
/// # Errors
///
/// The error names every item that is malformed or invalid.
#[doc(alias = "verify_batch")]
pub fn verify(items: &[Item<'_>]) -> Result<(), Error> {
    Verifier::new().verify(items)
}

/// Verifies one item, and returns the id to give to [`Item::with_recovery_id`] next time.
///
/// # Errors
///
/// The item is malformed or invalid.
pub fn recovery_id(item: &Item<'_>) -> Result<u8, Cause> {
    (item.curve.engine().recovery_id)(item)
}

/// How a batch is checked. It changes the speed, never a verdict.
///
/// The names are those of Karati, Das and Roychoudhury, "Randomized Batch Verification of Standard
/// ECDSA Signatures". Items that a method cannot use or does not accept are verified one by one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// N′ for items with a recovery id, tables for signers who repeat, and the rest one by one.
    #[default]
    Auto,
    /// One by one. Only inversions and the decoding of keys are shared.
    Individual,
    /// Algorithm N: tries every sign of every R, in groups of at most 8.
    ///
    /// On a Koblitz curve r leaves several choices for x(R), so it needs recovery ids there.
    N(Randomization),
    /// Algorithm N′: one multi-scalar multiplication for all the items that have a recovery id.
    NPrime,
    /// Algorithm S2′: keeps each y(R) as a symbol and eliminates them, in groups of at most 8.
    ///
    /// Like N, it needs recovery ids on a Koblitz curve.
    S2Prime(Randomization),
}

/// How N and S2′ multiply a point R by its randomizer, when only x(R) is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Randomization {
    /// Montgomery's ladder, which never needs y.
    Ladder,
    /// Solves for one of the two y, then multiplies as usual.
    Numeric,
    /// Multiplies with y as a symbol, whose coefficient alone is computed.
    Seminumeric,
}

/// Batch verification with options.
///
/// ```
/// # use saltflat_ecdsa_batch::{Method, Randomization, Verifier};
/// # let items = [];
/// Verifier::new().reject_high_s().verify(&items)?;
/// Verifier::new().method(Method::S2Prime(Randomization::Seminumeric)).verify(&items)?;
/// # Ok::<(), saltflat_ecdsa_batch::Error>(())
/// ```
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct Verifier {
    pub(crate) method: Method,
    pub(crate) reject_high_s: bool,
    pub(crate) half_length: bool,
    pub(crate) randomness: [u8; 32],
    #[cfg(feature = "rayon")]
    parallel: bool,
}

impl Verifier {
    /// [`Method::Auto`] with 128-bit randomizers, on the calling thread. A high s is valid.
    pub const fn new() -> Self {
        Self {
            method: Method::Auto,
            reject_high_s: false,
            half_length: false,
            randomness: [0; 32],
            #[cfg(feature = "rayon")]
            parallel: false,
        }
    }

    /// Sets the algorithm.
    pub const fn method(mut self, method: Method) -> Self {
        self.method = method;
        self
    }

    /// Refuses an s above half the group order, as Bitcoin and Ethereum do. Without this, anyone
    /// can turn a valid signature (r, s) into a second one, (r, −s).
    #[doc(alias = "low_s")]
    pub const fn reject_high_s(mut self) -> Self {
        self.reject_high_s = true;
        self
    }

    /// Uses 256-bit randomizers on P-521 and K-571, to match the strength of those curves.
    pub const fn half_length_randomizers(mut self) -> Self {
        self.half_length = true;
        self
    }

    /// Mixes your own random bytes into the randomizers. They are sound without.
    pub const fn extra_randomness(mut self, bytes: &[u8; 32]) -> Self {
        self.randomness = *bytes;
        self
    }

    /// Shares the work among the threads of the current rayon pool. Needs the `rayon` feature.
    #[cfg(feature = "rayon")]
    pub const fn parallel(mut self) -> Self {
        self.parallel = true;
        self
    }

    /// Verifies a batch.
    ///
    /// # Errors
    ///
    /// The error names every item that is malformed or invalid.
    pub fn verify(&self, items: &[Item<'_>]) -> Result<(), Error> {
        // Sorting by key too keeps a signer's items in one chunk, where they share work.
        let mut order: Vec<usize> = (0..items.len()).collect();
        order.sort_by_key(|&index| (items[index].curve, items[index].public_key));
        let chunks: Vec<&[usize]> = order
            .chunk_by(|&a, &b| items[a].curve == items[b].curve)
            .flat_map(|run| run.chunks(run.len().div_ceil(self.chunk_count(run.len()))))
            .collect();
        let mut faults = self.gather(&chunks, |indices| {
            let chunk: Vec<Item<'_>> = indices.iter().map(|&index| items[index]).collect();
            let faults = (chunk[0].curve.engine().faults)(self, &chunk);
            faults.into_iter().map(|(place, cause)| (indices[place], cause)).collect()
        });
        if faults.is_empty() {
            return Ok(());
        }
        faults.sort_unstable_by_key(|&(index, _)| index);
        let (invalid, causes) = faults.into_iter().unzip();
        Err(Error { invalid, causes })
    }

    fn gather(&self, chunks: &[&[usize]], work: impl Fn(&[usize]) -> Faults + Sync) -> Faults {
        #[cfg(feature = "rayon")]
        if self.parallel {
            return chunks.par_iter().flat_map_iter(|chunk| work(chunk)).collect();
        }
        chunks.iter().flat_map(|chunk| work(chunk)).collect()
    }

    /// The fewest that fit, or a like number for each thread if none of them gets a sliver.
    fn chunk_count(&self, items: usize) -> usize {
        let fewest = items.div_ceil(MAX_CHUNK);
        #[cfg(feature = "rayon")]
        if self.parallel {
            return fewest.next_multiple_of(rayon::current_num_threads().min(items.div_ceil(16)));
        }
        fewest
    }
}

impl fmt::Debug for Verifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier")
            .field("method", &self.method)
            .field("reject_high_s", &self.reject_high_s)
            .field("half_length_randomizers", &self.half_length)
            .finish_non_exhaustive()
    }
}
