//! The field and the curve in plain big integers, straight from their definitions.

pub use num_bigint::BigUint;
use proptest::prelude::*;

/// A small big integer.
pub fn int(value: u64) -> BigUint {
    BigUint::from(value)
}

/// The field's order, 2^255 − 19.
pub fn p() -> BigUint {
    (int(1) << 255) - int(19)
}

/// The order of the base point.
pub fn ell() -> BigUint {
    (int(1) << 252) + BigUint::from(27742317777372353535851937790883648493_u128)
}

/// The number with these little-endian bytes.
pub fn from_bytes(bytes: &[u8]) -> BigUint {
    BigUint::from_bytes_le(bytes)
}

/// The little-endian bytes of a number below 2^256.
pub fn to_bytes(value: &BigUint) -> [u8; 32] {
    let mut bytes = value.to_bytes_le();
    assert!(bytes.len() <= 32);
    bytes.resize(32, 0);
    bytes.try_into().unwrap()
}

/// `a / b` in the field, and zero when `b` is.
pub fn divide(a: &BigUint, b: &BigUint) -> BigUint {
    a * b.modinv(&p()).unwrap_or_default() % p()
}

/// `-a` in the field.
pub fn negate(a: &BigUint) -> BigUint {
    (p() - a % p()) % p()
}

/// The curve constant −121665/121666.
pub fn d() -> BigUint {
    negate(&divide(&int(121665), &int(121666)))
}

/// The even square root of `a`, if it has one.
pub fn sqrt(a: &BigUint) -> Option<BigUint> {
    let candidate = a.modpow(&((p() + int(3)) >> 3), &p());
    let i = int(2).modpow(&(p() >> 2), &p());
    let roots = [&candidate * i % p(), candidate];
    let root = roots.into_iter().find(|r| r * r % p() == a % p())?;
    Some(if root.bit(0) { negate(&root) } else { root })
}

/// An affine point on −x² + y² = 1 + d·x²·y².
#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    x: BigUint,
    y: BigUint,
}

impl Point {
    /// The point with y = 4/5 and x even.
    pub fn base() -> Self {
        Self::decode(&to_bytes(&divide(&int(4), &int(5)))).unwrap()
    }

    /// Decodes any encoding, canonical or not.
    pub fn decode(bytes: &[u8; 32]) -> Option<Self> {
        let y = from_bytes(bytes) % (int(1) << 255) % p();
        let x = sqrt(&divide(&(&y * &y + p() - int(1)), &(d() * &y * &y + int(1))))?;
        let x = if bytes[31] >> 7 == 1 { negate(&x) } else { x };
        Some(Self { x, y })
    }

    /// The canonical encoding.
    pub fn encode(&self) -> [u8; 32] {
        to_bytes(&(&self.y + (int(self.x.bit(0).into()) << 255)))
    }

    /// The Edwards addition law.
    pub fn add(&self, other: &Self) -> Self {
        let (xx, yy) = (&self.x * &other.x, &self.y * &other.y);
        let cross = &self.x * &other.y + &self.y * &other.x;
        let t = d() * &xx * &yy;
        Self { x: divide(&cross, &(int(1) + &t)), y: divide(&(xx + yy), &(int(1) + negate(&t))) }
    }

    /// Double and add.
    pub fn mul(&self, scalar: &BigUint) -> Self {
        let mut sum = Self { x: int(0), y: int(1) };
        for bit in (0..scalar.bits()).rev() {
            sum = sum.add(&sum);
            if scalar.bit(bit) {
                sum = sum.add(self);
            }
        }
        sum
    }
}

/// The eight points of small order, as the multiples of one of order 8.
pub fn small_order_points() -> Vec<Point> {
    let on_curve = (2..).filter_map(|y| Point::decode(&to_bytes(&int(y))));
    let mut torsion = on_curve.map(|point| point.mul(&ell()));
    let generator = torsion.find(|t| t.mul(&int(4)).y != int(1)).unwrap();
    (0..8).map(|k| generator.mul(&int(k))).collect()
}

/// 256-bit values rich in what breaks carry chains: full and empty words, and neighbours of p and ℓ.
pub fn edgy_bytes() -> impl Strategy<Value = [u8; 32]> + Clone {
    let word = prop_oneof![
        any::<u64>(),
        0..40u64,
        (0..40u64).prop_map(|small| !small),
        (0..64u32).prop_map(|bit| 1 << bit),
        (0..64u32).prop_map(|bit| u64::MAX >> bit),
    ];
    let words = [word.clone(), word.clone(), word.clone(), word];
    let centres = vec![int(20), p(), p() * int(2), ell(), int(1) << 128];
    prop_oneof![
        2 => any::<[u8; 32]>(),
        4 => words.prop_map(|w| w.map(u64::to_le_bytes).concat().try_into().unwrap()),
        2 => (prop::sample::select(centres), 0..40u64)
            .prop_map(|(centre, offset)| to_bytes(&(centre + int(offset) - int(20)))),
    ]
}
