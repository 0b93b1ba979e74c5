//! Each backend that this CPU runs, against big integers, on short programs of field operations.
#![no_main]

use std::array::from_fn;

use arbitrary::Arbitrary;
use saltflat::edwards::Scalar;
use saltflat_base::internal::OneLane;
use saltflat_field25519::internal::{
    Backend, CoordinateLanes, Coordinates, Fe, Mask, Packed, Radix25, dispatch, for_each_backend,
};
use testkit::model::{self, BigUint, int, p};

/// Each changes the first of two elements, and then they trade places.
#[derive(Arbitrary, Clone, Copy, Debug)]
enum Step {
    Add,
    Sub,
    Mul,
    Square,
    MulSmall(u16),
    /// (a − b − b)·(b − a), at magnitudes 5 and 3.
    Loose,
}

fn number(packed: &Packed) -> BigUint {
    model::from_bytes(&packed.to_bytes())
}

fn modelled(step: Step, a: &BigUint, b: &BigUint) -> BigUint {
    let minus_b = model::negate(b);
    let result = match step {
        Step::Add => a + b,
        Step::Sub => a + minus_b,
        Step::Mul => a * b,
        Step::Square => a * a,
        Step::MulSmall(small) => a * int(2 * u64::from(small) + 1),
        Step::Loose => (a + minus_b * int(2)) * (b + model::negate(a)),
    };
    result % p()
}

fn run<B: Backend>(backend: B, start: &[[Packed; 4]; 2], steps: &[Step], expected: &[BigUint; 4]) {
    let [mut a, mut b] = start.each_ref().map(|lanes| Fe::load(backend, |lane| &lanes[lane % 4]));
    for step in steps {
        let result = match *step {
            Step::Add => (&a + &b).carry(),
            Step::Sub => (&a - &b).carry(),
            Step::Mul => &a * &b,
            Step::Square => a.square(),
            Step::MulSmall(small) => a.mul_small(2 * u32::from(small) + 1),
            Step::Loose => (&a - &b - &b) * (&b - &a),
        };
        (a, b) = (b, result);
    }
    b.store(|lane, value| assert_eq!(number(&value), expected[lane % 4]));
}

#[allow(dead_code, reason = "only some targets have such lanes")]
fn run_coordinates<L: CoordinateLanes>(
    token: L,
    start: &[[Packed; 4]; 2],
    steps: &[Step],
    expected: &[BigUint; 4],
) {
    let [mut a, mut b] = start.each_ref().map(|lanes| Coordinates::load(token, lanes.each_ref()));
    let minus = |four: &Coordinates<L>| four.negate(Mask::ALL, 1);
    for step in steps {
        let result = match *step {
            Step::Add => (&a + &b).carry(),
            Step::Sub => (&a + &minus(&b)).carry(),
            Step::Mul => &a * &b,
            Step::Square => a.square(),
            Step::MulSmall(small) => {
                &a * &Coordinates::load(token, [&Packed::new(0, 2 * u128::from(small) + 1); 4])
            }
            Step::Loose => &(&a + &(&b + &b).negate(Mask::ALL, 2)) * &(&b + &minus(&a)),
        };
        (a, b) = (b, result);
    }
    assert_eq!(b.store().each_ref().map(number), *expected);
}

libfuzzer_sys::fuzz_target!(|input: ([[[u8; 32]; 4]; 2], Vec<Step>)| {
    let (bytes, mut steps) = input;
    steps.truncate(12);
    let start = bytes.map(|lanes| lanes.each_ref().map(Packed::from_bytes));
    let expected = from_fn(|lane| {
        let first = start.each_ref().map(|lanes| number(&lanes[lane]));
        let [_, last] =
            steps.iter().fold(first, |[a, b], &step| [b.clone(), modelled(step, &a, &b)]);
        last
    });
    for_each_backend!(|backend| run(backend, &start, &steps, &expected));
    run(Radix25(OneLane), &start, &steps, &expected);
    // A guard that fails is tried on every kernel.
    dispatch! {
        Coordinates(token) if { run_coordinates(token, &start, &steps, &expected); false } => (),
        _ => (),
    }

    let x = &start[0][0];
    assert_eq!(number(&x.invert()) * number(x) % p(), int((number(x) != int(0)).into()));

    let wide: &[u8; 64] = bytes[0].as_flattened().first_chunk().unwrap();
    let (a, b) =
        (Scalar::from_bytes_mod_order_wide(wide), Scalar::from_bytes_mod_order(&bytes[1][0]));
    let (x, y) = (model::from_bytes(wide), model::from_bytes(&bytes[1][0]));
    assert_eq!(model::from_bytes(&(a * b + a).to_bytes()), (&x * y + &x) % model::ell());
});
