//! Moving elements between AArch64's two NEON lanes.

use core::arch::aarch64::*;

use saltflat_base::internal::{Neon, lane_operations};

use super::Radix25;
use crate::element::TwoLanes;

type Limbs = [uint32x2_t; 10];

impl TwoLanes for Radix25<Neon> {
    lane_operations! {
        unsafe:
        fn firsts(a: &Limbs, b: &Limbs) -> Limbs = ten!(|i| vzip1_u32(a[i], b[i]));
        fn seconds(a: &Limbs, b: &Limbs) -> Limbs = ten!(|i| vzip2_u32(a[i], b[i]));
    }
}
