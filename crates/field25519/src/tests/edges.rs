//! Carries that random inputs never make. The operands, or the result, are built from words at which
//! a carry starts, ripples or just fails to.

use std::vec::Vec;

use testkit::{
    Seeded,
    model::{self, BigUint, int, p},
};

use super::{Layout, TOP_WORD_LIMIT, number, residues};
use crate::element::{Backend, Packed};

/// Every number with such words: 900 of them, of which those with a top word from 2^63 + 2^48 up
/// exist only in the saturated layouts.
fn edges() -> impl Iterator<Item = Packed> {
    const MAX: u64 = u64::MAX;
    let low = [0, 1, 18, 19, 37, 38, MAX - 37, MAX - 18, MAX - 17, MAX];
    let middle = [0, u32::MAX.into(), MAX];
    let top = [
        0,
        1,
        u32::MAX.into(),
        1 << 32,
        1 << 62,
        MAX >> 1,
        1 << 63,
        TOP_WORD_LIMIT - 1,
        MAX - 1,
        MAX,
    ];
    (0..900)
        .map(move |n| Packed([low[n % 10], middle[n / 10 % 3], middle[n / 30 % 3], top[n / 90]]))
}

fn load<B: Layout>(backend: B, value: &BigUint) -> B::Limbs {
    let packed = Packed::from_bytes(&model::to_bytes(&(value % p())));
    backend.load(|_| &packed)
}

#[track_caller]
fn assert_is<B: Layout>(backend: B, limbs: B::Limbs, magnitude: u8, expected: &BigUint) {
    let name = core::any::type_name::<B>();
    assert_eq!(residues(backend, &limbs)[0], expected % p(), "on {name}");
    assert!(backend.within(&limbs, magnitude), "{name} left its bound");
}

#[test]
fn operands_at_the_edges() {
    let (edges, mut seeded) = (edges().collect::<Vec<_>>(), Seeded(1));
    let mut sums = 0;
    for a in &edges {
        let others: [_; 6] = core::array::from_fn(|_| &edges[seeded.below(edges.len())]);
        for_each_layout!(|backend| if let Some(left) = backend.exactly(a) {
            let x = number(a);
            assert_is(backend, backend.square(&left), 1, &x.pow(2));
            assert_is(backend, backend.carry(&left), 1, &x);
            assert_is(backend, backend.mul_small(&left, 121666), 1, &(&x * int(121666)));
            for (b, right) in others.iter().filter_map(|b| Some((b, backend.exactly(b)?))) {
                let y = number(b);
                assert_is(backend, backend.mul(&left, &right), 1, &(&x * &y));
                if b.0[3] < TOP_WORD_LIMIT {
                    assert_is(backend, backend.add(&left, &right), 2, &(&x + &y));
                    assert_is(backend, backend.sub(&left, &right), 3, &(&x + model::negate(&y)));
                    sums += 1;
                }
            }
        });
    }
    assert!(sums > edges.len(), "only {sums} pairs fitted a layout");
}

/// The last step of a reduction adds a small number. It ripples when the result's words are zeros.
#[test]
fn results_at_the_edges() {
    let mut seeded = Seeded(2);
    let b = model::from_bytes(&seeded.array::<32>());
    let [over_b, over_small] = [&b, &int(121666)].map(|divisor| model::divide(&int(1), divisor));
    let mut roots = 0;
    for (n, result) in edges().map(|edge| number(&edge)).enumerate() {
        // A root is slow to find.
        let root = (n % 7 == 0).then(|| model::sqrt(&result)).flatten();
        roots += usize::from(root.is_some());
        for_each_layout!(|backend| {
            let (left, right) = (load(backend, &(&result * &over_b)), load(backend, &b));
            assert_is(backend, backend.mul(&left, &right), 1, &result);
            let scaled = load(backend, &(&result * &over_small));
            assert_is(backend, backend.mul_small(&scaled, 121666), 1, &result);
            assert_is(backend, backend.sub(&load(backend, &(&result + &b)), &right), 3, &result);
            if let Some(root) = &root {
                assert_is(backend, backend.square(&load(backend, root)), 1, &result);
            }
        });
    }
    assert!(roots > 30, "only {roots} results were squares");
}

#[test]
fn packed_negation_at_the_edges() {
    let near_p = (0..60).map(|gap| Packed([!gap, !0, !0, !0 >> 1]));
    for value in edges().filter(|value| value.0[3] < TOP_WORD_LIMIT).chain(near_p) {
        let opposite = number(&value.negated());
        assert!(opposite < (BigUint::from(1u8) << 255) + 19u8);
        assert_eq!((opposite + number(&value)) % p(), BigUint::ZERO);
    }
}
