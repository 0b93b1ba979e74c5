//! Products of four-word integers, for code that holds no token.

use crate::{cpu::Cpu, simd::lanes::Row};

/// The halves of a·b, or of a² if there is no b, if this CPU has a kernel for them.
#[inline(always)]
#[allow(unused_variables, clippy::match_single_binding, reason = "only x86-64 has one")]
pub fn tuned_product(a: &Row, b: Option<&Row>) -> Option<[Row; 2]> {
    match Cpu::get() {
        #[cfg(kernel = "adx")]
        Cpu { adx: Some(adx), .. } => Some(match b {
            Some(b) => adx.product(a, b),
            None => adx.squared(a),
        }),
        _ => None,
    }
}
