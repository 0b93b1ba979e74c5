//! Batches in memory that the caller provides.

use core::fmt;

use saltflat_edwards::internal::{Term, sum_in_place_vartime};

use crate::{
    Item, Verifier,
    chunk::{Entry, MAX_ITEMS},
    search::{Costs, Scratch, find_invalid},
};

/// Memory to verify `N` signatures at a time with no allocator: under 640 bytes for each.
///
/// ```
/// # mod saltflat { pub use {saltflat_batch as batch, saltflat_ed25519 as ed25519}; }
/// use saltflat::batch::{Item, Verifier, Workspace};
/// use saltflat::ed25519::SigningKey;
///
/// let key = SigningKey::from_bytes(&[7; 32]);
/// let (public, signature) = (key.verifying_key().to_bytes(), key.sign(b"yes").to_bytes());
/// let items = [Item::new(&public, b"yes", &signature), Item::new(&public, b"no", &signature)];
/// let (mut workspace, mut verdicts) = (Workspace::<16>::new(), [false; 2]);
/// assert!(Verifier::new().verify_into(&items, &mut workspace, &mut verdicts).is_err());
/// assert_eq!(verdicts, [true, false]);
/// ```
///
/// `N` is from 1 to 4,096. A batch may be longer than `N`.
pub struct Workspace<const N: usize> {
    entries: [Entry; N],
    terms: [[Term; 2]; N],
}

impl<const N: usize> Workspace<N> {
    /// All zeros, so that a `static` one takes no flash.
    pub const fn new() -> Self {
        const { assert!(N >= 1 && N <= MAX_ITEMS, "a workspace holds 1 to 4,096 items") };
        Self { entries: [Entry::BLANK; N], terms: [[Term::BLANK; 2]; N] }
    }
}

impl<const N: usize> Default for Workspace<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const N: usize> fmt::Debug for Workspace<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Workspace<{N}>")
    }
}

/// Why [`Verifier::verify_into`] failed.
///
/// ```
/// # mod saltflat { pub use {saltflat_batch as batch, saltflat_ed25519 as ed25519}; }
/// use saltflat::batch::{Verifier, Workspace, WorkspaceError};
///
/// let result = Verifier::new().verify_into(&[], &mut Workspace::<1>::new(), &mut [false]);
/// assert_eq!(result, Err(WorkspaceError::UnequalLengths { items: 0, verdicts: 1 }));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WorkspaceError {
    /// Some items are malformed or invalid. The verdicts say which.
    SomeInvalid,
    /// There was not one verdict for each item. Nothing was verified, and all verdicts are false.
    UnequalLengths {
        /// The number of items.
        items: usize,
        /// The room for verdicts.
        verdicts: usize,
    },
}

impl fmt::Display for WorkspaceError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SomeInvalid => f.write_str("some items of the batch failed"),
            Self::UnequalLengths { items, verdicts } => {
                write!(f, "unequal lengths: {items} items, room for {verdicts} verdicts")
            }
        }
    }
}

impl core::error::Error for WorkspaceError {}

impl Verifier {
    /// Verifies a batch with no allocator, and sets `verdicts[i]` to whether item i is valid.
    ///
    /// It runs on the calling thread and sums by [`Method::BosCoster`](crate::Method::BosCoster),
    /// the one method that needs no more memory.
    ///
    /// # Errors
    ///
    /// Any item is bad, or `verdicts` is not as long as `items`.
    pub fn verify_into<const N: usize>(
        &self,
        items: &[Item<'_>],
        workspace: &mut Workspace<N>,
        verdicts: &mut [bool],
    ) -> Result<(), WorkspaceError> {
        verdicts.fill(false);
        if items.len() != verdicts.len() {
            return Err(WorkspaceError::UnequalLengths {
                items: items.len(),
                verdicts: verdicts.len(),
            });
        }
        for (items, verdicts) in items.chunks(N).zip(verdicts.chunks_mut(N)) {
            let scratch = Scratch {
                entries: &mut workspace.entries,
                terms: workspace.terms.as_flattened_mut(),
                sum: &sum_in_place_vartime,
                costs: Costs::here(),
            };
            verdicts.fill(true);
            find_invalid(self, items, scratch, &mut |i, _| {
                verdicts.get_mut(i).into_iter().for_each(|verdict| *verdict = false)
            });
        }
        if verdicts.contains(&false) { Err(WorkspaceError::SomeInvalid) } else { Ok(()) }
    }
}
