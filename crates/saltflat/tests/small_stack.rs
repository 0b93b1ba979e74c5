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

/// The limits that docs/services.md states for a release build.
#[cfg(all(target_os = "linux", target_arch = "x86_64", not(debug_assertions)))]
mod release {
    use std::{fs::File, hint::black_box, os::unix::fs::FileExt};

    use super::*;

    /// Paints the stack, runs `work`, and checks how deep the paint was disturbed. A small thread
    /// would prove less: glibc may hand it the larger stack of one that has ended.
    #[track_caller]
    fn assert_fits(what: &str, kibibytes: usize, work: &mut dyn FnMut()) {
        const DEPTH: usize = 512 << 10;

        #[inline(never)]
        fn paint() -> usize {
            black_box(&mut [0xa5u8; DEPTH]).as_ptr().expose_provenance()
        }

        let (memory, mut stack) = (File::open("/proc/self/mem").unwrap(), vec![0; DEPTH]);
        let bottom = paint();
        black_box(work)();
        memory.read_exact_at(&mut stack, bottom as u64).unwrap();
        let used = DEPTH - stack.iter().position(|&byte| byte != 0xa5).unwrap();
        println!("{what}: {:.1} KiB", used as f64 / 1024.0);
        assert!(used <= kibibytes << 10, "{what} takes {used} bytes of stack");
    }

    #[test]
    fn single_and_prepared_keys() {
        let key = SigningKey::from_bytes(&[1; 32]);
        let (public, signature) = (key.verifying_key(), key.sign(b"yes"));
        assert_fits("verify", 16, &mut || public.verify(b"yes", &signature).unwrap());
        assert_fits("PreparedKey::new", 112, &mut || {
            black_box(Box::new(PreparedKey::new(&public)));
        });
        assert_fits("PreparedKey::boxed", 32, &mut || {
            PreparedKey::boxed(&public).verify(b"yes", &signature).unwrap();
        });
    }

    #[test]
    fn batches_with_and_without_forgeries() {
        let key = SigningKey::from_bytes(&[1; 32]);
        let (public, signature) = (key.verifying_key(), key.sign(b"yes"));
        let item = |message| Item::new(public.as_bytes(), message, signature.as_bytes());
        // A forgery at the end of a full chunk makes the search recurse deeply.
        for (count, forged) in [(64, 0), (4096, 0), (64, 1), (4096, 1), (64, 64)] {
            let mut items = vec![item(b"yes"); count];
            items[count - forged..].fill(item(b"no"));
            let methods = [Method::Auto, Method::Straus, Method::Pippenger, Method::BosCoster];
            let verifiers = methods.map(|method| Verifier::new().method(method));
            for verifier in verifiers.into_iter().chain([Verifier::new().rules(Rules::Libsodium)]) {
                assert_fits(&format!("{verifier:?}, {forged} of {count} forged"), 64, &mut || {
                    let found = verifier.verify(&items).map_or_else(|e| e.invalid().len(), |()| 0);
                    assert_eq!(found, forged);
                });
            }
        }
    }
}
