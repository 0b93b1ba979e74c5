//! The group law of −x² + y² = 1 + d·x²·y², with one point in each lane.
//!
//! These are the complete formulas of Hisil, Wong, Carter and Dawson in extended coordinates (the
//! Ed25519 paper, section 4): no input is an exception. A number in brackets is a magnitude.

use saltflat_field25519::internal::{Backend, Fe, LaneBits, Packed, outline};

use crate::point::Point;

/// 2d, where d = −121665/121666.
pub const D2: Packed =
    Packed::new(0x2406d9dc56dffce7198e80f2eef3d130, 0x00e0149a8283b156ebd69b9426b2f159);

/// A [`Niels`] point at rest: y + x, y − x, 2d·x·y.
pub type NielsEntry = [Packed; 3];
/// A [`Cached`] point at rest: Y + X, Y − X, 2d·T, 2Z.
pub type CachedEntry = [Packed; 4];

/// The identity as a [`NielsEntry`].
pub const NIELS_IDENTITY: NielsEntry = [Packed::ONE, Packed::ONE, Packed::ZERO];
/// The identity as a [`CachedEntry`].
pub const CACHED_IDENTITY: CachedEntry =
    [Packed::ONE, Packed::ONE, Packed::ZERO, Packed::new(0, 2)];

/// x = X/Z, y = Y/Z and x·y = T/Z, each [1].
#[derive(Clone, Copy)]
pub struct Extended<B: Backend> {
    pub x: Fe<B>,
    pub y: Fe<B>,
    pub z: Fe<B>,
    pub t: Fe<B>,
}

/// x = E/G and y = H/F: a result before its last multiplications, of which a doubling needs only
/// three. F is up to [5], the rest [3].
#[derive(Clone, Copy)]
pub struct Completed<B: Backend> {
    e: Fe<B>,
    f: Fe<B>,
    g: Fe<B>,
    h: Fe<B>,
}

/// A point with Z = 1, ready to be added. Each is up to [3].
#[derive(Clone, Copy)]
pub struct Niels<B: Backend> {
    y_plus_x: Fe<B>,
    y_minus_x: Fe<B>,
    t2d: Fe<B>,
}

/// Any point, ready to be added.
#[derive(Clone, Copy)]
pub struct Cached<B: Backend> {
    niels: Niels<B>,
    z2: Fe<B>,
}

impl<B: Backend> Extended<B> {
    /// Fills lane i from `lane(i)`.
    #[inline(always)]
    pub fn load<'a>(backend: B, lane: impl Fn(usize) -> &'a Point) -> Self {
        Self {
            x: Fe::load(backend, |i| &lane(i).x),
            y: Fe::load(backend, |i| &lane(i).y),
            z: Fe::load(backend, |i| &lane(i).z),
            t: Fe::load(backend, |i| &lane(i).t),
        }
    }

    /// The same point in every lane.
    #[inline(always)]
    pub fn splat(backend: B, point: &Point) -> Self {
        outline!(backend, Self::load(backend, |_| point))
    }

    /// Writes lane i to `points[slot(i)]`.
    #[inline(always)]
    pub fn store(&self, points: &mut [Point], slot: impl Fn(usize) -> usize) {
        self.x.store(|i, x| points[slot(i)].x = x);
        self.y.store(|i, y| points[slot(i)].y = y);
        self.z.store(|i, z| points[slot(i)].z = z);
        self.t.store(|i, t| points[slot(i)].t = t);
    }

    /// The point of a backend with one lane.
    #[inline(always)]
    pub fn pack(&self) -> Point {
        outline!(
            self.x.backend(),
            Point { x: self.x.pack(), y: self.y.pack(), z: self.z.pack(), t: self.t.pack() }
        )
    }

    /// One multiplication.
    #[inline(always)]
    pub fn cached(&self) -> Cached<B> {
        let backend = self.x.backend();
        outline!(
            backend,
            Cached {
                niels: Niels {
                    y_plus_x: &self.y + &self.x,
                    y_minus_x: &self.y - &self.x,
                    t2d: &self.t * Fe::splat(backend, &D2),
                },
                z2: &self.z + &self.z,
            }
        )
    }

    /// Three multiplications.
    #[inline(always)]
    pub fn add_niels(&self, other: &Niels<B>) -> Completed<B> {
        outline!(self.x.backend(), self.add_scaled(other, &(&self.z + &self.z)))
    }

    /// Four multiplications.
    #[inline(always)]
    pub fn add_cached(&self, other: &Cached<B>) -> Completed<B> {
        let backend = self.x.backend();
        outline!(backend, self.add_scaled(&other.niels, &(&self.z * &other.z2)))
    }

    /// The addition, given d = 2·Z₁·Z₂ at up to [2].
    #[inline(always)]
    fn add_scaled(&self, other: &Niels<B>, d: &Fe<B>) -> Completed<B> {
        let a = (&self.y - &self.x) * &other.y_minus_x;
        let b = (&self.y + &self.x) * &other.y_plus_x;
        let c = &self.t * &other.t2d;
        Completed { e: &b - &a, h: &b + &a, f: d - &c, g: d + &c }
    }

    /// Nine multiplications.
    #[inline(always)]
    pub fn add(&self, other: &Self) -> Self {
        self.add_cached(&other.cached()).extended()
    }

    /// Three squarings and a multiplication.
    #[inline(always)]
    pub fn double(&self) -> Completed<B> {
        double(&self.x, &self.y, &self.z)
    }

    /// The point times 2^`times`, for `times` ≥ 1.
    #[inline(always)]
    pub fn double_times(&self, times: u32) -> Self {
        let mut point = self.double();
        for _ in 1..times {
            point = point.double();
        }
        point.extended()
    }
}

#[inline(always)]
fn double<B: Backend>(x: &Fe<B>, y: &Fe<B>, z: &Fe<B>) -> Completed<B> {
    outline!(x.backend(), {
        let (xx, yy, zz) = (x.square(), y.square(), z.square());
        // (x + y)² − x² − y² would save little, and its magnitude would cost a carry.
        let e = (x + x) * y;
        Completed { e, h: &yy + &xx, g: &yy - &xx, f: &zz + &zz + &xx - &yy }
    })
}

impl<B: Backend> Completed<B> {
    /// The identity in every lane.
    #[inline(always)]
    pub fn identity(backend: B) -> Self {
        let one = Fe::splat(backend, &Packed::ONE);
        Self { e: Fe::splat(backend, &Packed::ZERO), f: one, g: one, h: one }
    }

    /// Four multiplications.
    #[inline(always)]
    pub fn extended(&self) -> Extended<B> {
        let Self { e, f, g, h } = self;
        outline!(e.backend(), Extended { x: f * e, y: g * h, z: f * g, t: e * h })
    }

    /// Three squarings and four multiplications.
    #[inline(always)]
    pub fn double(&self) -> Self {
        let Self { e, f, g, h } = self;
        outline!(e.backend(), double(&(f * e), &(g * h), &(f * g)))
    }
}

impl<B: Backend> Niels<B> {
    /// Fills lane i from the first three elements of `lane(i)`.
    #[inline(always)]
    pub fn load<'a, const N: usize>(backend: B, lane: impl Fn(usize) -> &'a [Packed; N]) -> Self {
        Self {
            y_plus_x: Fe::load(backend, |i| &lane(i)[0]),
            y_minus_x: Fe::load(backend, |i| &lane(i)[1]),
            t2d: Fe::load(backend, |i| &lane(i)[2]),
        }
    }

    /// Negates the points in the mask's lanes.
    #[inline(always)]
    pub fn negate_lanes(&self, mask: B::Mask) -> Self {
        Self {
            y_plus_x: Fe::select(mask, &self.y_minus_x, &self.y_plus_x),
            y_minus_x: Fe::select(mask, &self.y_plus_x, &self.y_minus_x),
            t2d: self.t2d.negate_lanes(mask),
        }
    }
}

impl<B: Backend> Cached<B> {
    /// Fills lane i from `lane(i)`.
    #[inline(always)]
    pub fn load<'a>(backend: B, lane: impl Fn(usize) -> &'a CachedEntry) -> Self {
        Self { niels: Niels::load(backend, &lane), z2: Fe::load(backend, |i| &lane(i)[3]) }
    }

    /// Hands `sink` each lane's index, a position in its [`CachedEntry`], and the element there.
    #[inline(always)]
    pub fn store(&self, mut sink: impl FnMut(usize, usize, Packed)) {
        let Niels { y_plus_x, y_minus_x, t2d } = &self.niels;
        for (position, element) in [y_plus_x, y_minus_x, t2d, &self.z2].into_iter().enumerate() {
            element.store(|lane, value| sink(lane, position, value));
        }
    }

    /// Negates the points in the mask's lanes.
    #[inline(always)]
    pub fn negate_lanes(&self, mask: B::Mask) -> Self {
        Self { niels: self.niels.negate_lanes(mask), z2: self.z2 }
    }
}

/// The lanes whose point, with these X and Y, has an order that divides 8.
#[inline(always)]
pub fn small_order_lanes<B: Backend>(x: &Fe<B>, y: &Fe<B>) -> LaneBits {
    // Then twice the point has order 1, 2 or 4: one of its coordinates is zero, and their
    // numerators are 2xy and x² + y².
    outline!(x.backend(), (x * y * (x.square() + y.square())).zero_lanes())
}
