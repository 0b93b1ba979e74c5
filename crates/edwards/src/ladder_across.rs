//! The ladder's step, arranged so that a single ladder fills the lanes. Each gives X and Z.

use saltflat_field25519::internal::{Fe, Four, LaneBits, Packed, Paired, Quad, outline};

/// One ladder across two lanes (the NEON paper, section 4): a step's ten products
/// run as five pairs. A name lists what its two lanes hold.
pub fn climb_paired<B: Paired>(backend: B, scalar: &[u8; 32], u: &Packed) -> (Packed, Packed) {
    let pair = |first, second| Fe::load(backend, |lane| [first, second][lane]);
    let (zero, one, constant) = (&Packed::ZERO, &Packed::ONE, &Packed::new(0, 121666));
    let (mut x2_x3, mut z2_z3) = (pair(one, u), pair(zero, one));
    let (zero, u, constant) = (pair(zero, zero), pair(u, u), pair(constant, constant));
    let mut swapped = 0;
    for position in (0..255).rev() {
        let bit = LaneBits::from(scalar[position / 8] >> (position % 8) & 1);
        let change = bit ^ swapped;
        swapped = bit;

        // In a function of its own, the compiler has each result written in place.
        outline!(backend, {
            let (a_c, b_d) = (&x2_x3 + &z2_z3, &x2_x3 - &z2_z3);
            let (a_b, c_d) = (Fe::firsts(&a_c, &b_d), Fe::seconds(&a_c, &b_d));
            let da_cb = &a_b * &Fe::seconds(&b_d, &a_c);
            let aa_bb = Fe::select(backend.mask(change << 1 | change), &c_d, &a_b).square();
            let (aa_da, bb_cb) = (Fe::firsts(&aa_bb, &da_cb), Fe::seconds(&aa_bb, &da_cb));
            let e_difference = &aa_da - &bb_cb;
            let x3_square = Fe::seconds(&(&aa_da + &bb_cb), &e_difference).square();
            let x2_scaled = &Fe::firsts(&aa_da, &e_difference) * &Fe::firsts(&bb_cb, &constant);
            let left = &Fe::seconds(&x2_scaled, &x3_square) + &Fe::firsts(&bb_cb, &zero);
            x2_x3 = Fe::firsts(&x2_scaled, &x3_square);
            z2_z3 = &left * &Fe::firsts(&e_difference, &u);
        });
    }
    let (x2_z2, x3_z3) = (Fe::firsts(&x2_x3, &z2_z3), Fe::seconds(&x2_x3, &z2_z3));
    let mut result = [Packed::ZERO; 2];
    Fe::select(backend.mask(swapped << 1 | swapped), &x3_z3, &x2_z2)
        .store(|lane, value| result[lane] = value);
    result.into()
}

/// One ladder across four lanes, in three rounds of products.
///
/// It keeps A, B = X₂ ± Z₂ and C, D = X₃ ± Z₃. With E = AA − BB, the next A is AA² + 121665·E² and
/// the next B is BB² − 121666·E², so no round has to wait for a small multiple.
pub fn climb_across<Q: Quad>(quad: Q, scalar: &[u8; 32], u: &Packed) -> (Packed, Packed) {
    outline!(quad, {
        let (zero, one) = (&Packed::ZERO, &Packed::ONE);
        let factors = Four::load(quad, [&Packed::new(0, 121665), &Packed::new(0, 121666), u, zero]);
        let mut abcd = Four::load(quad, [one, zero, u, one]).hadamard();
        let mut swapped = 0;
        for position in (0..255).rev() {
            let bit = LaneBits::from(scalar[position / 8] >> (position % 8) & 1);
            abcd = Four::select(bit ^ swapped, &abcd.permute([2, 3, 0, 1]), &abcd);
            swapped = bit;

            let aa_bb_da_cb = &abcd.permute([0, 1, 3, 2]) * &abcd.permute([0, 1, 0, 1]);
            // E², BB², X₃ and Z₃/u.
            let signed =
                aa_bb_da_cb.permute([1, 1, 3, 3]).only([1, 0, 1, 1]).negate([1, 0, 0, 1], 1);
            let squares = (&aa_bb_da_cb.permute([0, 1, 2, 2]) + &signed).square();
            // The two multiples of E², Z₃ and AA².
            let aa = aa_bb_da_cb.permute([0; 4]);
            let products = &squares.permute([0, 0, 3, 3]).with([0, 0, 0, 1], &aa)
                * &factors.with([0, 0, 0, 1], &aa);
            abcd = &squares.permute([1, 1, 2, 2]).with([1, 0, 0, 0], &products.permute([3; 4]))
                + &products.permute([0, 1, 2, 2]).negate([0, 1, 0, 1], 1);
        }
        // A ± B is twice X₂ and Z₂.
        let [x, z, ..] =
            Four::select(swapped, &abcd.permute([2, 3, 0, 1]), &abcd).carry().hadamard().store();
        (x, z)
    })
}
