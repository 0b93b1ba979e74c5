//! Every kernel that this CPU runs, on a made-up cipher: none may rely on Salsa20's rounds.

use alloc::vec;

use saltflat_base::internal::Cpu;

use crate::keystream::{self, Arx, Kernel, Keystream, Pending, Quarters, Rounds};

/// Other positions, other rotations and another place for the block number.
#[derive(Clone, Copy)]
struct MadeUp;

impl Rounds for MadeUp {
    const COUNTER: usize = 12;
    const COUNTER_HIGH: Option<usize> = Some(13);
    const QUARTERS: [Quarters; 2] = [
        [[0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15]],
        [[0, 5, 10, 15], [1, 6, 11, 12], [2, 7, 8, 13], [3, 4, 9, 14]],
    ];

    fn count(self) -> u32 {
        6
    }

    #[inline(always)]
    fn step<A: Arx>(w: A, x: &mut [A::Vector], [a, b, c, d]: [usize; 4], step: usize) {
        let [a, b, c] = if step.is_multiple_of(2) { [a, b, d] } else { [c, d, b] };
        x[a] = w.add(x[a], x[b]);
        x[c] = w.xor_rotated::<11>(x[c], x[a]);
        x[b] = w.rotated_xor::<24>(x[b], x[c]);
        x[a] = w.rotated_xor::<5>(x[a], x[b]);
    }
}

fn model(mut input: [u32; 16], number: u64) -> impl Iterator<Item = u8> {
    [input[12], input[13]] = [number as u32, (number >> 32) as u32];
    let mut x = input;
    for &[a, b, c, d] in MadeUp::QUARTERS.as_flattened().iter().cycle().take(6 * 4) {
        for [a, b, c] in [[a, b, d], [c, d, b], [a, b, d], [c, d, b]] {
            x[a] = x[a].wrapping_add(x[b]);
            x[c] ^= x[a].rotate_left(11);
            x[b] = (x[b] ^ x[c]).rotate_left(24);
            x[a] = (x[a] ^ x[b]).rotate_left(5);
        }
    }
    x.into_iter().zip(input).flat_map(|(x, input)| x.wrapping_add(input).to_le_bytes())
}

/// Two groups and a part, over the carry between the block number's words.
fn check<const BLOCKS: usize>(kernel: impl Kernel<MadeUp, BLOCKS>) {
    let state = core::array::from_fn(|i| 0x9e37_79b9_u32.wrapping_mul(i as u32 + 1));
    let (first, mut data) = ((1 << 32) - 1, vec![0; 3 * 64 * BLOCKS - 5]);
    Pending { stream: &Keystream { state, rounds: MadeUp }, first, data: &mut data }
        .take(kernel, 0);
    let expected = (first..).flat_map(|number| model(state, number));
    assert!(expected.take(data.len()).eq(data), "{}", core::any::type_name_of_val(&kernel));
}

#[test]
fn kernels_run_any_cipher_s_rounds() {
    let _cpu = Cpu::get();
    check(keystream::Portable);
    #[cfg(kernel = "avx2")]
    if let Some(w) = _cpu.avx2 {
        check(w);
        check(keystream::diagonals::Diagonals(keystream::diagonals::TwoShifts(w), w));
    }
    #[cfg(kernel = "avx512")]
    if let Some(w) = _cpu.avx512 {
        let half = saltflat_base::internal::Avx512Half(w);
        check(w);
        check(half);
        check(keystream::diagonals::Diagonals(half, w.avx2()));
        check(keystream::plus_one::PlusOne(w));
        check(keystream::two_groups::TwoGroups(w));
    }
    #[cfg(kernel = "neon")]
    if let Some(w) = _cpu.neon {
        check(w);
        check(keystream::both_units::BothUnits);
    }
    #[cfg(kernel = "simd128")]
    if let Some(w) = _cpu.simd128 {
        check(w);
    }
}
