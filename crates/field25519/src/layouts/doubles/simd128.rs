//! Moving elements between the lanes of WebAssembly's vectors. Four elements are two pairs.

use core::arch::wasm32::*;

use saltflat_base::internal::{Constant, FusedMultiplier, LaneBits, Simd128, lane_operations};

use super::{Doubles, two_to};
use crate::element::{Backend, CoordinateLanes, Packed, TwoLanes};

type Pair = [v128; 6];
type Limbs = [Pair; 2];

const PAIRS: Doubles<Simd128> = Doubles(Simd128);

/// Relaxed SIMD lets an engine round the product before it adds, as long as it always does. Every
/// result would then be wrong.
#[inline(always)]
pub fn stop_unless_fused() {
    // (2^30 + 1)² = 2^60 + 2^31 + 1, and rounding that to 53 bits loses the 1.
    static ROOT: Constant = Constant([two_to(30) + 1.0; 2]);
    static ROUNDED: Constant = Constant([-(two_to(60) + two_to(31)); 2]);
    // Constants are read from memory, so no compiler can work this out in the engine's place.
    let root = Simd128.constant(&ROOT);
    let rest = f64x2_extract_lane::<0>(Simd128.fused(root, root, Simd128.constant(&ROUNDED)));
    assert!(rest == 1.0, "this engine does not fuse: build saltflat without its `fused` backend");
}

/// Builds the two pairs, unrolled.
macro_rules! both {
    (|$half:ident| $pair:expr) => { ten!($half, $pair, 0 1) };
}

/// Four elements, each given as a pair and a lane of it. The compiler makes one shuffle of a vector.
#[inline(always)]
fn gather<'a>(element: impl Fn(usize) -> (&'a Pair, usize)) -> Limbs {
    both!(|half| six!(|i| {
        let [first, second] = both!(|lane| match element(2 * half + lane) {
            (pair, 0) => f64x2_extract_lane::<0>(pair[i]),
            (pair, _) => f64x2_extract_lane::<1>(pair[i]),
        });
        f64x2(first, second)
    }))
}

impl CoordinateLanes for Doubles<Simd128> {
    type Limbs = Limbs;

    #[inline(never)]
    fn store(self, a: &Limbs) -> [Packed; 4] {
        let mut values = [Packed::ZERO; 4];
        for (pair, values) in a.iter().zip(values.as_chunks_mut::<2>().0) {
            Backend::store(self, pair, |lane, value| values[lane] = value);
        }
        values
    }

    lane_operations! {
        fn zero() -> Limbs = [[f64x2_splat(0.0); 6]; 2];
        fn load(values: [&Packed; 4]) -> Limbs =
            both!(|half| Backend::load(PAIRS, |lane| values[2 * half + lane]));
        fn shuffle(a: &Limbs, order: [u8; 4]) -> Limbs =
            gather(#[inline(always)] |i| (&a[usize::from(order[i] / 2)], usize::from(order[i] % 2)));
        fn blend(lanes: LaneBits, picked: &Limbs, otherwise: &Limbs) -> Limbs =
            gather(#[inline(always)] |i| (&[otherwise, picked][lanes as usize >> i & 1][i / 2], i % 2));
        fn select(bit: u32, picked: &Limbs, otherwise: &Limbs) -> Limbs = {
            let mask = PAIRS.mask(bit << 1 | bit);
            both!(|half| Backend::select(PAIRS, mask, &picked[half], &otherwise[half]))
        };
        fn negate(a: &Limbs, lanes: LaneBits, _magnitude: u8) -> Limbs = both!(|half| {
            let [first, second] = both!(|lane| u64::from(lanes >> (2 * half + lane)) << 63);
            six!(|i| v128_xor(a[half][i], u64x2(first, second)))
        });
        fn add(a: &Limbs, b: &Limbs) -> Limbs = both!(|half| Backend::add(PAIRS, &a[half], &b[half]));
        fn carry(a: &Limbs) -> Limbs = both!(|half| Backend::carry(PAIRS, &a[half]));
        fn mul(a: &Limbs, b: &Limbs) -> Limbs = both!(|half| Backend::mul(PAIRS, &a[half], &b[half]));
        fn square(a: &Limbs) -> Limbs = both!(|half| Backend::square(PAIRS, &a[half]));
    }
}

impl TwoLanes for Doubles<Simd128> {
    lane_operations! {
        fn firsts(a: &Pair, b: &Pair) -> Pair = six!(|i| u64x2_shuffle::<0, 2>(a[i], b[i]));
        fn seconds(a: &Pair, b: &Pair) -> Pair = six!(|i| u64x2_shuffle::<1, 3>(a[i], b[i]));
    }
}
