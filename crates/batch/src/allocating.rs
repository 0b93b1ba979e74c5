//! Batches that take their working memory from the allocator.

use alloc::{vec, vec::Vec};
use core::fmt;

#[cfg(feature = "rayon")]
use rayon::prelude::*;
use saltflat_ed25519::Error as Cause;
use saltflat_edwards::internal::{Term, sum_vartime};

use crate::{
    Item, Verifier,
    chunk::{Entry, MAX_ITEMS},
    search::{Costs, Scratch, Search, find_invalid},
};

/// Verifies a batch with the default options. Needs the `alloc` feature.
///
/// # Errors
///
/// The error names every item that is malformed or invalid.
#[doc(alias = "verify_batch")]
pub fn verify(items: &[Item<'_>]) -> Result<(), Error> {
    Verifier::new().verify(items)
}

/// The items of a batch that failed. All the others are valid.
///
/// ```
/// # mod saltflat { pub use {saltflat_batch as batch, saltflat_ed25519 as ed25519}; }
/// use saltflat::batch::{self, Item};
///
/// let error = batch::verify(&[Item::new(&[0; 32], b"", &[0; 64])]).unwrap_err();
/// for (index, cause) in error.failures() {
///     println!("item {index}: {cause}");
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    invalid: Vec<usize>,
    causes: Vec<Cause>,
}

impl Error {
    /// The indices of the bad items, ascending. Never empty.
    pub fn invalid(&self) -> &[usize] {
        &self.invalid
    }

    /// For each of those, the error that it gives when decoded and verified alone.
    pub fn causes(&self) -> &[Cause] {
        &self.causes
    }

    /// Each bad item's index with its cause, ascending.
    pub fn failures(&self) -> impl Iterator<Item = (usize, Cause)> {
        self.invalid.iter().copied().zip(self.causes.iter().copied())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((index, cause)) = self.failures().next() {
            write!(f, "item {index} of the batch failed: {cause}")?;
        }
        match self.invalid.len() {
            0 | 1 => Ok(()),
            count => write!(f, " ({count} items failed in all)"),
        }
    }
}

impl core::error::Error for Error {}

impl Verifier {
    /// Verifies a batch. Needs the `alloc` feature.
    ///
    /// # Errors
    ///
    /// The error names every item that is malformed or invalid.
    pub fn verify(&self, items: &[Item<'_>]) -> Result<(), Error> {
        let size = self.chunk_size(items.len());
        let faults_in = |(number, chunk): (usize, &[Item<'_>])| {
            // Failures come in no order, so they are put in place. A valid chunk needs no room.
            let mut causes = Vec::new();
            self.with_scratch(chunk.len(), |scratch| {
                find_invalid(self, chunk, scratch, &mut |i, cause| {
                    causes.resize(chunk.len(), None);
                    causes[i] = Some(cause);
                });
            });
            (number * size..).zip(causes).filter_map(|(index, cause)| Some((index, cause?)))
        };
        let serial = || items.chunks(size).enumerate().flat_map(faults_in).unzip();
        #[cfg(feature = "rayon")]
        let (invalid, causes): (Vec<_>, _) = if self.parallel {
            items.par_chunks(size).enumerate().flat_map_iter(faults_in).unzip()
        } else {
            serial()
        };
        #[cfg(not(feature = "rayon"))]
        let (invalid, causes): (Vec<_>, _) = serial();
        if invalid.is_empty() { Ok(()) } else { Err(Error { invalid, causes }) }
    }

    /// Whether every item is valid. It stops at the first failure and does not search for the
    /// culprit. Needs the `alloc` feature.
    #[must_use]
    pub fn all_valid(&self, items: &[Item<'_>]) -> bool {
        let size = self.chunk_size(items.len());
        let valid = |chunk: &[Item<'_>]| {
            self.with_scratch(chunk.len(), |scratch| {
                let mut well_formed = true;
                let search = Search::new(self, chunk, scratch, &mut |_, _| well_formed = false);
                well_formed && search.all_hold()
            })
        };
        #[cfg(feature = "rayon")]
        if self.parallel {
            return items.par_chunks(size).all(valid);
        }
        items.chunks(size).all(valid)
    }

    /// The items in each chunk. Chunks are near equal, because a short one costs more for each item.
    /// In parallel their number is a multiple of the threads used, which get 8 items or more each.
    pub(crate) fn chunk_size(&self, items: usize) -> usize {
        let chunks = items.div_ceil(MAX_ITEMS).max(1);
        #[cfg(feature = "rayon")]
        let chunks = if self.parallel {
            chunks.next_multiple_of(rayon::current_num_threads().min(items / 8).max(1))
        } else {
            chunks
        };
        items.div_ceil(chunks).max(1)
    }

    fn with_scratch<T>(&self, items: usize, work: impl FnOnce(Scratch<'_>) -> T) -> T {
        work(Scratch {
            entries: &mut vec![Entry::BLANK; items],
            terms: &mut vec![Term::BLANK; 2 * items],
            sum: &|base, terms| sum_vartime(self.method, base, terms),
            costs: Costs::here(),
        })
    }
}
