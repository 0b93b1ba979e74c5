//! Wiping secrets in variables. `stack.rs` clears the copies that the compiler makes.

/// Overwrites secrets with zeros, as fast as a plain `fill`.
#[inline]
pub fn wipe<T: zeroize::DefaultIsZeroes>(secrets: &mut [T]) {
    secrets.fill(T::default());
    zeroize::optimization_barrier(secrets);
}
