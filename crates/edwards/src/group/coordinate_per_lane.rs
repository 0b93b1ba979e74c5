//! The group law with one point's four coordinates in four lanes (Hisil, Wong, Carter and Dawson,
//! "Twisted Edwards curves revisited", section 4.2). A step is two rounds of four products.
//!
//! After each line, a comment gives what the lanes hold and then their magnitudes, as
//! [`Backend`](saltflat_field25519::internal::Backend) defines them. The rules are:
//!
//! - a load, product, square or carry has magnitude 1, and a zero has 0;
//! - magnitudes add in a sum, and `negate(_, m)` takes up to m and gives m + 1;
//! - a product takes up to 8 on its left and 3 on its right, and a square up to 3.
//!
//! | Form | Lanes | Magnitudes |
//! | --- | --- | --- |
//! | Accumulator | Y, X, Z, T | 1, 1, 1, 1 |
//! | Addend | Y + X, Y − X, 2Z, 2d·T | 1, 1, 1, and 2 if negated |

use saltflat_base::internal::{LaneBits, outline, outline_for_size};
use saltflat_field25519::internal::{
    CoordinateLanes, Coordinates, MAX_LANES, Mask, Packed, Shuffle,
};

use super::{
    formulas::{ConstantTimeFormulas, Formulas},
    point::{D2, NielsEntry, Point, TWO},
};

/// An accumulator's side of an addition: (Y + X, Y − X, Z, T) at magnitudes 2, 3, 1, 1.
#[inline(always)]
#[rustfmt::skip]
fn sum_and_difference<L: CoordinateLanes>(p: &Coordinates<L>) -> Coordinates<L> {
    let swapped = p.shuffle(Shuffle([1, 0, 3, 2])); //  X      Y      T  Z    1 1 1 1
    let left = swapped.only(Mask([1, 1, 0, 0]));    //  X      Y      0  0    1 1 0 0
    let right = p.negate(Mask([0, 1, 0, 0]), 1);    //  Y      −X     Z  T    1 2 1 1
    &left + &right                                  //  Y + X  Y − X  Z  T    2 3 1 1
}

/// The opposite of an addend. The opposite of a point has −X and −T.
#[inline(always)]
#[rustfmt::skip]
fn negated<L: CoordinateLanes>(addend: &Coordinates<L>) -> Coordinates<L> {
    let swapped = addend.shuffle(Shuffle([1, 0, 2, 3])); //  Y − X  Y + X  2Z  2dT     1 1 1 1
    swapped.negate(Mask([0, 0, 0, 1]), 1)                //  Y − X  Y + X  2Z  −2dT    1 1 1 2
}

/// An accumulator's point as an addend: (Y + X, Y − X, Z, T) times (1, 1, 2, 2d).
#[inline(always)]
fn to_addend<L: CoordinateLanes>(lanes: L, point: &Coordinates<L>) -> Coordinates<L> {
    let factors = [&Packed::ONE, &Packed::ONE, &TWO, &D2];
    outline_for_size!(lanes, &sum_and_difference(point) * &Coordinates::load(lanes, factors))
}

/// Adds an addend, or subtracts it if `negative` is 1.
#[inline(always)]
fn add_signed<L: CoordinateLanes>(
    lanes: L,
    sum: &mut Coordinates<L>,
    addend: &Coordinates<L>,
    negative: u32,
) {
    let signed = outline_for_size!(lanes, Coordinates::select(negative, &negated(addend), addend));
    add(lanes, sum, &signed);
}

/// Adds an addend.
///
/// ```text
/// A = (Y₁ − X₁)·(Y₂ − X₂)    E = B − A    X₃ = E·F
/// B = (Y₁ + X₁)·(Y₂ + X₂)    F = D − C    Y₃ = H·G
/// C = T₁·2d·T₂               G = D + C    Z₃ = G·F
/// D = Z₁·2·Z₂                H = B + A    T₃ = E·H
/// ```
#[inline(always)]
#[rustfmt::skip]
fn add<L: CoordinateLanes>(lanes: L, sum: &mut Coordinates<L>, addend: &Coordinates<L>) {
    outline_for_size!(lanes, {
        let first = sum_and_difference(sum);             //  Y₁ + X₁  Y₁ − X₁  Z₁  T₁    2 3 1 1
        let products = &first * addend;                  //  B        A        D   C     1 1 1 1
        let hegf = products.sums_and_differences();      //  H        E        G   F     2 3 2 3
        let left = hegf.shuffle(Shuffle([0, 1, 2, 1]));  //  H        E        G   E     2 3 2 3
        let right = hegf.shuffle(Shuffle([2, 3, 3, 0])); //  G        F        F   H     2 3 3 2
        *sum = &left * &right;                           //  Y₃       X₃       Z₃  T₃    1 1 1 1
    });
}

impl<L: CoordinateLanes> Formulas for L {
    type Accumulator = Coordinates<L>;
    /// The addend and its opposite, since a branch on the sign would often be mispredicted.
    type Addend = [Coordinates<L>; 2];

    #[inline(always)]
    fn start(self, Point { x, y, z, t }: &Point) -> Coordinates<L> {
        Coordinates::load(self, [y, x, z, t])
    }

    #[inline(always)]
    fn finish(self, sum: &Coordinates<L>) -> Point {
        let [y, x, z, t] = sum.store();
        Point { x, y, z, t }
    }

    #[inline(always)]
    fn blank(self) -> Self::Addend {
        [self.start(&Point::BLANK); 2]
    }

    #[inline(always)]
    fn odd_multiples(self, point: &Point, multiples: &mut [Self::Addend]) {
        let mut sum = self.start(point);
        // By the addition, which is complete: the doubling would need a copy of its own here.
        let (mut twice, mut addend) = (sum, self.entry(&sum));
        self.add_entry(&mut twice, &addend, 0);
        let twice = self.entry(&twice);
        for (i, multiple) in multiples.iter_mut().enumerate() {
            if i > 0 {
                self.add_entry(&mut sum, &twice, 0);
                addend = self.entry(&sum);
            }
            *multiple = [addend, negated(&addend)];
        }
    }

    /// F and H are the opposites of the paper's, which negates all four results and so leaves the
    /// point the same. With S = (X + Y)²:
    ///
    /// ```text
    /// H = Y² + X²    E = S − H      X₃ = E·F    Z₃ = F·G
    /// G = Y² − X²    F = 2Z² − G    Y₃ = H·G    T₃ = E·H
    /// ```
    #[inline(always)]
    #[rustfmt::skip]
    fn double(self, sum: &mut Coordinates<L>) {
        outline_for_size!(self, {
            let yx = sum.shuffle(Shuffle([0, 1, 0, 1]));       //  Y    X    Y    X        1 1 1 1
            let xy = yx.shuffle(Shuffle([1, 0, 3, 2]));        //  X    Y    X    Y        1 1 1 1
            let both = &yx + &xy;                              //  X + Y in every lane     2 2 2 2
            let roots = sum.with(Mask([0, 0, 0, 1]), &both);   //  Y    X    Z    X + Y    1 1 1 2
            let squares = roots.square();                      //  Y²   X²   Z²   S        1 1 1 1

            let low = squares.shuffle(Shuffle([0, 1, 0, 1]));  //  Y²   X²   Y²   X²       1 1 1 1
            let yy = low.shuffle(Shuffle([0, 0, 2, 2]));       //  Y²   Y²   Y²   Y²       1 1 1 1
            let xx = low.shuffle(Shuffle([1, 1, 3, 3]));       //  X²   X²   X²   X²       1 1 1 1
            let signed = xx.negate(Mask([0, 1, 1, 0]), 1);     //  X²   −X²  −X²  X²       1 2 2 1
            let hggh = &yy + &signed;                          //  H    G    G    H        2 3 3 2

            let high = squares.only(Mask([0, 0, 1, 1]));       //  0    0    Z²   S        0 0 1 1
            let zz = squares.only(Mask([0, 0, 1, 0]));         //  0    0    Z²   0        0 0 1 0
            let high = &high + &zz;                            //  0    0    2Z²  S        0 0 2 1
            let signed = hggh.negate(Mask([0, 0, 1, 1]), 3);   //  H    G    −G   −H       2 3 4 4
            let hgfe = &signed + &high;                        //  H    G    F    E        2 3 6 5
            // F is too large for a right-hand factor, so all four are carried. IFMA takes 8 on the
            // right: it skips the carry, and keeps the magnitudes above until the product.
            let hgfe = hgfe.as_factor();                       //  H    G    F    E        1 1 1 1

            let left = hgfe.shuffle(Shuffle([0, 3, 2, 3]));    //  H    E    F    E        1 1 1 1
            let right = hgfe.shuffle(Shuffle([1, 2, 1, 0]));   //  G    F    G    H        1 1 1 1
            *sum = &left * &right;                             //  Y₃   X₃   Z₃   T₃       1 1 1 1
        });
    }

    #[inline(always)]
    fn add_vartime(self, sum: &mut Coordinates<L>, addend: &Self::Addend, negative: u32) {
        add(self, sum, &addend[negative as usize & 1]);
    }

    #[inline(always)]
    fn add_entry_vartime(self, sum: &mut Coordinates<L>, entry: &NielsEntry, negative: u32) {
        // An entry has Z = 1, and so 2Z = 2.
        let [y_plus_x, y_minus_x, t2d] = entry;
        add_signed(self, sum, &Coordinates::load(self, [y_plus_x, y_minus_x, &TWO, t2d]), negative);
    }
}

impl<L: CoordinateLanes> ConstantTimeFormulas for L {
    const POINTS: usize = 1;
    type Entry = Coordinates<L>;

    #[inline(always)]
    fn start_each(self, points: &[Point; MAX_LANES]) -> Coordinates<L> {
        outline!(self, self.start(&points[0]))
    }

    #[inline(always)]
    fn finish_each(self, sum: &Coordinates<L>, points: &mut [Point; MAX_LANES]) {
        outline!(self, points[0] = self.finish(sum));
    }

    #[inline(always)]
    fn entry(self, sum: &Coordinates<L>) -> Coordinates<L> {
        outline!(self, to_addend(self, sum))
    }

    #[inline(always)]
    fn pick<const N: usize>(
        self,
        table: &[Coordinates<L>; N],
        wanted: &[LaneBits; N],
        otherwise: &Coordinates<L>,
    ) -> Coordinates<L> {
        let mut found = *otherwise;
        for (entry, &bit) in table.iter().zip(wanted) {
            found = Coordinates::select(bit, entry, &found);
        }
        found
    }

    #[inline(always)]
    fn add_entry(self, sum: &mut Coordinates<L>, entry: &Coordinates<L>, negative: LaneBits) {
        outline!(self, add_signed(self, sum, entry, negative));
    }

    #[inline(always)]
    fn double_times(self, sum: &mut Coordinates<L>, times: u32) {
        outline!(self, {
            // A copy can stay in registers.
            let mut point = *sum;
            for _ in 0..times {
                self.double(&mut point);
            }
            *sum = point;
        });
    }
}
