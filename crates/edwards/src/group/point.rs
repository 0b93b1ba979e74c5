//! Points as they lie in memory, in the one form that every backend loads and stores.

use saltflat_field25519::internal::Packed;

/// Extended coordinates: x = X/Z, y = Y/Z and x·y = T/Z.
#[derive(Clone, Copy, Debug)]
pub struct Point {
    pub(crate) x: Packed,
    pub(crate) y: Packed,
    pub(crate) z: Packed,
    pub(crate) t: Packed,
}

/// The coordinates x and y alone, in half the memory of a [`Point`].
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

    /// The same for a public point.
    #[inline(never)]
    pub fn extended_vartime(&self) -> Point {
        Point { x: self.x, y: self.y, z: Packed::ONE, t: self.x.mul_vartime(&self.y) }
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
}

/// 2d, where d = −121665/121666.
pub const D2: Packed =
    Packed::new(0x2406d9dc56dffce7198e80f2eef3d130, 0x00e0149a8283b156ebd69b9426b2f159);

/// 2.
pub const TWO: Packed = Packed::new(0, 2);

/// A point with Z = 1 in a table, ready to be added (after Niels Duif): y + x, y − x, 2d·x·y.
pub type NielsEntry = [Packed; 3];
/// Any point in a table, ready to be added: Y + X, Y − X, 2d·T, 2Z.
pub type CachedEntry = [Packed; 4];

/// The identity as a [`NielsEntry`].
pub const NIELS_IDENTITY: NielsEntry = [Packed::ONE, Packed::ONE, Packed::ZERO];
/// The identity as a [`CachedEntry`].
pub const CACHED_IDENTITY: CachedEntry = [Packed::ONE, Packed::ONE, Packed::ZERO, TWO];
