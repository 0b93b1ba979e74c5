//! Points at rest, and the operations that take one or two of them.

use saltflat_field25519::internal::{Backend, Fe, Packed, outline, with_serial};

use crate::formulas::{Completed, Extended, small_order_lanes};

/// Extended coordinates: x = X/Z, y = Y/Z and x·y = T/Z.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub(crate) x: Packed,
    pub(crate) y: Packed,
    pub(crate) z: Packed,
    pub(crate) t: Packed,
}

/// A point in half the space.
#[derive(Clone, Copy, Debug)]
pub struct Affine {
    pub(crate) x: Packed,
    pub(crate) y: Packed,
}

impl Affine {
    /// Zeros, to fill memory that will be written before it is read. Not a point.
    pub const BLANK: Self = Self { x: Packed::ZERO, y: Packed::ZERO };

    /// The same point in extended coordinates.
    #[inline(never)]
    pub fn extended(&self) -> Point {
        Point { x: self.x, y: self.y, z: Packed::ONE, t: self.x.mul(&self.y) }
    }
}

impl Point {
    /// Zeros, to fill memory that will be written before it is read. Not a point.
    pub const BLANK: Self = Self { y: Packed::ZERO, z: Packed::ZERO, ..Self::IDENTITY };

    /// The neutral element, (0, 1).
    pub const IDENTITY: Self =
        Self { x: Packed::ZERO, y: Packed::ONE, z: Packed::ONE, t: Packed::ZERO };

    /// B: the point with y = 4/5 and x even.
    pub const BASE: Self = Self {
        x: Packed::new(0x216936d3cd6e53fec0a4e231fdd6dc5c, 0x692cc7609525a7b2c9562d608f25d51a),
        y: Packed::new(0x66666666666666666666666666666666, 0x66666666666666666666666666666658),
        z: Packed::ONE,
        t: Packed::new(0x67875f0fd78b766566ea4e8e64abe37d, 0x20f09f80775152f56dde8ab3a5b7dda3),
    };

    /// The sum.
    pub fn add(&self, other: &Self) -> Self {
        with_serial!(|b| outline!(
            b,
            Extended::splat(b, self).add(&Extended::splat(b, other)).pack()
        ))
    }

    /// The difference.
    pub fn sub(&self, other: &Self) -> Self {
        self.add(&other.neg())
    }

    /// The opposite point.
    pub fn neg(&self) -> Self {
        let negate = |value| with_serial!(|b| (-&Fe::splat(b, value)).pack());
        Self { x: negate(&self.x), t: negate(&self.t), ..*self }
    }

    /// The point times 2^`times`.
    pub fn double_times(&self, times: u32) -> Self {
        with_serial!(|backend| {
            let mut point = Completed::splat(backend, self);
            (0..times).for_each(|_| point.double());
            point.pack()
        })
    }

    /// Whether this is the neutral element: the only point with y = 1.
    pub fn is_identity(&self) -> bool {
        with_serial!(|b| (Fe::splat(b, &self.y) - Fe::splat(b, &self.z)).zero_lanes() == 1)
    }

    /// Whether eight times this point is the neutral element.
    pub fn is_small_order(&self) -> bool {
        with_serial!(|b| small_order_lanes(&Fe::splat(b, &self.x), &Fe::splat(b, &self.y)) == 1)
    }
}
