//! The entry points, and the division of a batch into chunks.

use alloc::vec::Vec;
use core::fmt;

#[cfg(feature = "rayon")]
use rayon::prelude::*;

use super::engine::Engine;
use crate::api::{Cause, Error, Failures, Item, Method, Options};

/// The most items in a chunk. It bounds the working memory, and larger sums gain little more.
const MAX_CHUNK: usize = 4096;
/// A batch is spread over at most one thread for every so many items.
#[cfg(feature = "rayon")]
const ITEMS_PER_THREAD: usize = 16;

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
    (Engine::of(item.curve).recovery_id)(item)
}

/// Batch verification with options.
///
/// ```
/// # mod saltflat { pub use saltflat_ecdsa_batch as ecdsa_batch; }
/// use saltflat::ecdsa_batch::{Method, Randomization, Verifier};
///
/// # let items = [];
/// Verifier::new().reject_high_s().verify(&items)?;
/// Verifier::new().method(Method::S2Prime(Randomization::Seminumeric)).verify(&items)?;
/// # Ok::<(), saltflat_ecdsa_batch::Error>(())
/// ```
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct Verifier {
    pub(crate) options: Options,
    #[cfg(feature = "rayon")]
    parallel: bool,
}

impl Verifier {
    /// [`Method::Auto`] with 128-bit randomizers, on the calling thread. A high s is valid.
    pub const fn new() -> Self {
        Self {
            options: Options {
                method: Method::Auto,
                reject_high_s: false,
                half_length: false,
                randomness: [0; 32],
            },
            #[cfg(feature = "rayon")]
            parallel: false,
        }
    }

    /// Sets the algorithm.
    pub const fn method(mut self, method: Method) -> Self {
        self.options.method = method;
        self
    }

    /// Refuses an s above half the group order, as Bitcoin and Ethereum do. Without this, anyone
    /// can turn a valid signature (r, s) into a second one, (r, −s).
    #[doc(alias = "low_s")]
    pub const fn reject_high_s(mut self) -> Self {
        self.options.reject_high_s = true;
        self
    }

    /// Uses 256-bit randomizers on P-521 and K-571, to match the strength of those curves.
    pub const fn half_length_randomizers(mut self) -> Self {
        self.options.half_length = true;
        self
    }

    /// Mixes your own random bytes into the randomizers. Verification is sound without them.
    pub const fn extra_randomness(mut self, bytes: &[u8; 32]) -> Self {
        self.options.randomness = *bytes;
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
        let order = by_curve_and_key(items);
        let chunks = self.chunks(items, &order);
        let failures_in = |indices: &&[usize]| {
            let (engine, chunk) = select(items, indices);
            let mut failures = (engine.failures)(&self.options, &chunk);
            failures.iter_mut().for_each(|(place, _)| *place = indices[*place]);
            failures
        };
        let serial = || chunks.iter().flat_map(failures_in).collect();
        #[cfg(feature = "rayon")]
        let mut failures: Failures = if self.parallel {
            chunks.par_iter().flat_map_iter(failures_in).collect()
        } else {
            serial()
        };
        #[cfg(not(feature = "rayon"))]
        let mut failures: Failures = serial();
        if failures.is_empty() {
            return Ok(());
        }
        failures.sort_unstable_by_key(|&(index, _)| index);
        let (invalid, causes) = failures.into_iter().unzip();
        Err(Error { invalid, causes })
    }

    /// Whether every item is valid, as [`verify`](Self::verify) would find. It stops once an item
    /// is known to be bad. A failed sum is not enough for that, since a wrong recovery id on a
    /// valid signature fails it too.
    #[must_use]
    pub fn all_valid(&self, items: &[Item<'_>]) -> bool {
        let order = by_curve_and_key(items);
        let chunks = self.chunks(items, &order);
        let is_valid = |indices: &&[usize]| {
            let (engine, chunk) = select(items, indices);
            (engine.all_valid)(&self.options, &chunk)
        };
        #[cfg(feature = "rayon")]
        if self.parallel {
            return chunks.par_iter().all(is_valid);
        }
        chunks.iter().all(is_valid)
    }

    /// Cuts each curve's indices into chunks of nearly equal length.
    fn chunks<'a>(&self, items: &[Item<'_>], order: &'a [usize]) -> Vec<&'a [usize]> {
        order
            .chunk_by(|&a, &b| items[a].curve == items[b].curve)
            .flat_map(|run| run.chunks(run.len().div_ceil(self.chunk_count(run.len()))))
            .collect()
    }

    /// As few chunks as will hold the items, rounded up so that each thread gets equally many.
    fn chunk_count(&self, items: usize) -> usize {
        let fewest = items.div_ceil(MAX_CHUNK);
        #[cfg(feature = "rayon")]
        if self.parallel {
            let threads = rayon::current_num_threads().min(items.div_ceil(ITEMS_PER_THREAD));
            return fewest.next_multiple_of(threads);
        }
        fewest
    }
}

/// The items' indices, sorted so that a signer's items fall into one chunk, where they share work.
fn by_curve_and_key(items: &[Item<'_>]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..items.len()).collect();
    order.sort_by_key(|&index| (items[index].curve, items[index].public_key));
    order
}

/// The items at these indices, and the engine for the curve that they share.
fn select<'a>(items: &[Item<'a>], indices: &[usize]) -> (Engine, Vec<Item<'a>>) {
    (Engine::of(items[indices[0]].curve), indices.iter().map(|&index| items[index]).collect())
}

impl fmt::Debug for Verifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verifier")
            .field("method", &self.options.method)
            .field("reject_high_s", &self.options.reject_high_s)
            .field("half_length_randomizers", &self.options.half_length)
            .finish_non_exhaustive()
    }
}
