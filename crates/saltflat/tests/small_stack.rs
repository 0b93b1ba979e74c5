//! Every operation fits a 2 MiB thread. It matters most with `--profile dev`, where forced
//! inlining makes frames huge.
#![cfg(all(feature = "alloc", feature = "batch"))]

use saltflat::{
    batch::{Item, Method, Verifier, Workspace},
    ed25519::{PreparedKey, Rules, SigningKey},
    x25519::{StaticSecret, x25519, x25519_many},
};

fn every_operation() {
    let key = SigningKey::from_bytes(&[1; 32]);
    let (public, signature) = (key.verifying_key(), key.sign(b"yes"));
    assert_eq!(public.verify(b"yes", &signature), Ok(()));
    assert_eq!(PreparedKey::new(&public).verify(b"yes", &signature), Ok(()));

    let mut items = [Item::new(public.as_bytes(), b"yes", signature.as_bytes()); 9];
    items[3] = Item::new(public.as_bytes(), b"no", signature.as_bytes());
    for method in [Method::Straus, Method::Pippenger, Method::BosCoster] {
        assert_eq!(Verifier::new().method(method).verify(&items).unwrap_err().invalid(), [3]);
    }
    let (verifier, mut verdicts) = (Verifier::new().rules(Rules::Libsodium), [false; 9]);
    assert!(verifier.verify_into(&items, &mut Workspace::<16>::new(), &mut verdicts).is_err());
    assert_eq!(verdicts.map(u8::from), [1, 1, 1, 0, 1, 1, 1, 1, 1]);

    let point = StaticSecret::from_bytes(&key.to_x25519()).public_key().to_bytes();
    assert_eq!(public.to_x25519(), Ok(point));
    let mut out = [[0; 32]; 9];
    x25519_many(&[[2; 32]; 9], &[point; 9], &mut out).unwrap();
    assert_eq!(out, [x25519([2; 32], point); 9]);
}

#[test]
fn two_mebibytes_are_enough() {
    let thread = std::thread::Builder::new().stack_size(2 << 20);
    thread.spawn(every_operation).unwrap().join().unwrap();
}
