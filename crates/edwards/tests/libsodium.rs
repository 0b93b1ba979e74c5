//! ristretto255 against the system's libsodium. `cargo xtask backends` runs this.
#![cfg(target_os = "linux")]

use std::ffi::c_int;

use saltflat_edwards::{RistrettoPoint, Scalar};
use testkit::Seeded;

type Bytes = [u8; 32];

#[test]
#[ignore = "needs libsodium"]
fn ristretto255() {
    macro_rules! function {
        ($name:literal, $($Argument:ty),*) => {
            // SAFETY: libsodium declares it so, with pointers to arrays of these lengths.
            unsafe { sodium::SODIUM.get::<extern "C" fn($($Argument),*) -> c_int>($name) }.unwrap()
        };
    }
    let is_valid = function!("crypto_core_ristretto255_is_valid_point", &Bytes);
    let from_hash = function!("crypto_core_ristretto255_from_hash", &mut Bytes, &[u8; 64]);
    let add = function!("crypto_core_ristretto255_add", &mut Bytes, &Bytes, &Bytes);
    let mul = function!("crypto_scalarmult_ristretto255", &mut Bytes, &Bytes, &Bytes);
    let mul_base = function!("crypto_scalarmult_ristretto255_base", &mut Bytes, &Bytes);
    let invert = function!("crypto_core_ristretto255_scalar_invert", &mut Bytes, &Bytes);

    let result = |call: &dyn Fn(&mut Bytes) -> c_int| {
        let mut out = [0; 32];
        assert_eq!(call(&mut out), 0);
        out
    };
    let (mut seeded, mut valid) = (Seeded(9496), 0);
    for _ in 0..300 {
        let hash = seeded.array();
        let (point, scalar) = (RistrettoPoint::from_uniform_bytes(&hash), seeded.array());
        let scalar = Scalar::from_bytes_mod_order_wide(&scalar);
        let (p, s) = (&point.to_bytes(), &scalar.to_bytes());
        assert_eq!(*p, result(&|out| from_hash(out, &hash)));
        assert_eq!((scalar * point).to_bytes(), result(&|out| mul(out, s, p)));
        assert_eq!(RistrettoPoint::mul_base(&scalar).to_bytes(), result(&|out| mul_base(out, s)));
        assert_eq!(scalar.invert().to_bytes(), result(&|out| invert(out, s)));

        // libsodium up to 1.0.18 ignores the top bit, which the RFC refuses.
        let mut bytes: Bytes = seeded.array();
        bytes[31] &= 0x7f;
        let decoded = RistrettoPoint::from_bytes(&bytes);
        assert_eq!(decoded.is_ok(), is_valid(&bytes) == 1);
        if let Ok(other) = decoded {
            assert_eq!((point + other).to_bytes(), result(&|out| add(out, p, &bytes)));
            valid += 1;
        }
    }
    assert!(valid > 10, "too few encodings were valid to test the sum");
}
