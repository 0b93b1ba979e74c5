//! The group law once more, with one point's four coordinates across the lanes (Hisil, Wong, Carter
//! and Dawson, section 4.2). A step is two rounds of four products. A name lists its lanes.

use saltflat_field25519::internal::{Four, Packed, Quad, share};

use crate::{
    chain::Chain,
    formulas::{D2, NielsEntry, TWO},
    point::Point,
};

/// A sum holds Y, X, Z and T. An addend holds Y + X, Y − X, 2Z and 2d·T.
#[derive(Clone, Copy)]
pub struct Across<Q>(pub Q);

/// Y + X, Y − X, Z and T.
#[inline(always)]
fn sides<Q: Quad>(yxzt: &Four<Q>) -> Four<Q> {
    &yxzt.permute([1, 0, 3, 2]).only([1, 1, 0, 0]) + &yxzt.negate([0, 1, 0, 0], 1)
}

/// The opposite of an addend.
#[inline(always)]
fn negated<Q: Quad>(addend: &Four<Q>) -> Four<Q> {
    addend.permute([1, 0, 2, 3]).negate([0, 0, 0, 1], 1)
}

impl<Q: Quad> Across<Q> {
    /// A sum as an addend.
    #[inline(always)]
    pub fn addend(self, point: &Four<Q>) -> Four<Q> {
        let factors = [&Packed::ONE, &Packed::ONE, &TWO, &D2];
        share!(self.0, &sides(point) * &Four::load(self.0, factors))
    }

    /// A sum of one point, or of its opposite if `negative` is 1.
    #[inline(always)]
    pub fn start_signed(self, point: &Point, negative: u32) -> Four<Q> {
        let sum = self.start(point);
        Four::select(negative, &sum.negate([0, 1, 0, 1], 1).carry(), &sum)
    }

    /// Adds an addend, or subtracts it if `negative` is 1.
    #[inline(always)]
    pub fn add_signed(self, sum: &mut Four<Q>, addend: &Four<Q>, negative: u32) {
        self.add(sum, &share!(self.0, Four::select(negative, &negated(addend), addend)));
    }

    /// Adds an addend.
    #[inline(always)]
    pub fn add(self, sum: &mut Four<Q>, addend: &Four<Q>) {
        share!(self.0, {
            let hegf = (&sides(sum) * addend).hadamard();
            *sum = &hegf.permute([0, 1, 2, 1]) * &hegf.permute([2, 3, 3, 0]);
        });
    }
}

impl<Q: Quad> Chain for Across<Q> {
    type Sum = Four<Q>;
    /// Both signs, since a branch on the sign would often be mispredicted.
    type Addend = [Four<Q>; 2];

    #[inline(always)]
    fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        self.0.outline(f)
    }

    #[inline(always)]
    fn start(self, Point { x, y, z, t }: &Point) -> Four<Q> {
        Four::load(self.0, [y, x, z, t])
    }

    #[inline(always)]
    fn finish(self, sum: &Four<Q>) -> Point {
        let [y, x, z, t] = sum.store();
        Point { x, y, z, t }
    }

    #[inline(always)]
    fn blank(self) -> Self::Addend {
        [self.start(&Point::BLANK); 2]
    }

    #[inline(always)]
    fn odd_multiples<const N: usize>(self, point: &Point, multiples: &mut [Self::Addend; N]) {
        let mut sum = self.start(point);
        let mut twice = sum;
        self.double(&mut twice);
        let twice = self.addend(&twice);
        for (i, multiple) in multiples.iter_mut().enumerate() {
            if i > 0 {
                self.add(&mut sum, &twice);
            }
            let addend = self.addend(&sum);
            *multiple = [addend, negated(&addend)];
        }
    }

    #[inline(always)]
    fn double(self, sum: &mut Four<Q>) {
        share!(self.0, {
            let yxyx = sum.permute([0, 1, 0, 1]);
            let squares = sum.with([0, 0, 0, 1], &(&yxyx + &yxyx.permute([1, 0, 3, 2]))).square();
            // H, G = Y² ± X², and then F = 2Z² − G and E = (X + Y)² − H.
            let low = squares.permute([0, 1, 0, 1]);
            let hggh =
                &low.permute([0, 0, 2, 2]) + &low.permute([1, 1, 3, 3]).negate([0, 1, 1, 0], 1);
            let high = &squares.only([0, 0, 1, 1]) + &squares.only([0, 0, 1, 0]);
            let hgfe = (&hggh.negate([0, 0, 1, 1], 3) + &high).as_factor();
            *sum = &hgfe.permute([0, 3, 2, 3]) * &hgfe.permute([1, 2, 1, 0]);
        });
    }

    #[inline(always)]
    fn add_vartime(self, sum: &mut Four<Q>, addend: &Self::Addend, negative: u32) {
        self.add(sum, &addend[negative as usize & 1]);
    }

    #[inline(always)]
    fn add_entry_vartime(self, sum: &mut Four<Q>, [plus, minus, t2d]: &NielsEntry, negative: u32) {
        self.add_signed(sum, &Four::load(self.0, [plus, minus, &TWO, t2d]), negative);
    }
}
