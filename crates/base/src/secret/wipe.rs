//! Wiping secrets that have a name.

/// Overwrites secrets with zeros, as fast as a plain `fill`.
#[inline]
pub fn wipe<T: zeroize::DefaultIsZeroes>(secrets: &mut [T]) {
    secrets.fill(T::default());
    zeroize::optimization_barrier(secrets);
}
