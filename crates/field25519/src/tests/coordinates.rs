//! The kernel that holds a coordinate in each lane, against big integers and at the edges of its bounds.

use core::array::from_fn;

use proptest::{collection::vec, prelude::*};
use testkit::model::{self, BigUint, edgy_bytes, p};

use super::{TOP_WORD_LIMIT, number};
use crate::element::{CoordinateLanes, Coordinates, Mask, Packed, Shuffle};

fn check<L: CoordinateLanes>(
    token: L,
    values: &[Packed],
    order: [u8; 4],
    lanes: [u8; 4],
    bit: u32,
) {
    let assert_is = |four: Coordinates<L>, expected: &dyn Fn(usize) -> BigUint| {
        for (i, value) in four.store().iter().enumerate() {
            assert!(value.0[3] < TOP_WORD_LIMIT);
            assert_eq!(number(value) % p(), expected(i) % p(), "lane {i}");
        }
    };
    let [a, b] = [0, 4].map(|first| Coordinates::load(token, from_fn(|i| &values[first + i])));
    let (x, y) = (|i: usize| number(&values[i]), |i: usize| number(&values[4 + i]));
    let times = |four: &Coordinates<L>, n| (1..n).fold(*four, |sum, _| &sum + four);

    assert_is(a.shuffle(Shuffle(order)), &|i| x(order[i].into()));
    assert_is(a.with(Mask(lanes), &b), &|i| if lanes[i] == 1 { y(i) } else { x(i) });
    assert_is(a.only(Mask(lanes)), &|i| x(i) * lanes[i]);
    assert_is(Coordinates::select(bit, &b, &a), &|i| if bit == 1 { y(i) } else { x(i) });
    assert_is(a.sums_and_differences(), &|i| {
        if i % 2 == 0 { x(i) + x(i + 1) } else { x(i - 1) + model::negate(&x(i)) }
    });
    for n in [1, 3, 7] {
        let signed = |i| if lanes[i] == 1 { model::negate(&x(i)) * n } else { x(i) * n };
        let negated = times(&a, n).negate(Mask(lanes), n);
        assert_is(negated, &signed);
        assert_is(negated.carry().square(), &|i| signed(i).pow(2));
        assert_is(&negated * &times(&b, 3), &|i| signed(i) * y(i) * 3u8);
    }
    assert_is(&times(&a, 8) * &times(&b, 3), &|i| x(i) * y(i) * 24u8);
    assert_is(times(&b, 3).square(), &|i| y(i).pow(2) * 9u8);
}

#[test]
fn four_elements_match_the_model() {
    if crate::dispatch! { Coordinates(_token) => false, _ => true } {
        return testkit::skipped("this CPU has no kernel with a coordinate in each lane");
    }
    proptest!(testkit::seeded(400), |(
        bytes in vec(prop_oneof![edgy_bytes(), Just([0; 32]), Just([255; 32])], 8),
        order in prop::array::uniform4(0..4u8),
        lanes in prop::array::uniform4(0..2u8),
        bit in 0..2u32,
    )| {
        let values: std::vec::Vec<_> = bytes.iter().map(Packed::from_bytes).collect();
        // A guard that fails is tried on every kernel.
        crate::dispatch! {
            Coordinates(token) if { check(token, &values, order, lanes, bit); false } => (),
            _ => (),
        }
    });
}
