//! Runs each operation on several secrets, marked for Valgrind and for the QEMU plugin.
//!
//! It prints the backend, then each operation's name. With the argument `branch` or `index`, it
//! runs only a planted leak of that kind.

mod operations;

use std::hint::black_box;

use operations::{OPERATIONS, Operation, Secret};

/// The start of a stretch that the QEMU plugin traces.
#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn trace_begin() {
    black_box(1);
}

/// Its end.
#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn trace_end() {
    black_box(2);
}

/// Tells Valgrind that the bytes are undefined, so that it reports any branch or address that
/// depends on them. Elsewhere it does nothing.
fn mark_secret(bytes: &mut [u8]) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the rotations add up to none, and Valgrind only reads the request.
    unsafe {
        let request = [0x4d43_0001, bytes.as_mut_ptr() as usize, bytes.len(), 0, 0, 0];
        std::arch::asm!(
            "rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") request.as_ptr(), inout("rdx") 0usize => _, inout("rdi") 0usize => _,
        );
    }
    black_box(bytes);
}

/// The extremes, the group's order less one, and some bytes of no pattern.
fn secrets() -> Vec<[u8; 32]> {
    let order_less_one = (-saltflat::edwards::Scalar::ONE).to_bytes();
    let plain = (0..4).map(|n| *saltflat::nacl::hsalsa20(&[n; 32], &[0; 16]));
    [[0; 32], [0xff; 32], [0x88; 32], order_less_one].into_iter().chain(plain).collect()
}

const PLANTED: [(&str, Operation); 2] = [
    ("branch", |secret| {
        if secret[0] & 1 == 1 {
            black_box(3);
        }
    }),
    ("index", |secret| {
        black_box(black_box(&[0u8; 256])[usize::from(secret[0])]);
    }),
];

fn main() {
    let planted = std::env::args().nth(1);
    let wanted = |name: &str| planted.as_deref() == Some(name);
    let operations: Vec<_> = match planted {
        Some(_) => PLANTED.iter().filter(|(name, _)| wanted(name)).collect(),
        None => OPERATIONS.iter().collect(),
    };
    println!("{}", saltflat::backend());
    // One buffer serves all secrets, so that their address never changes.
    let (secrets, mut buffer): (_, Secret) = (secrets(), [0; operations::LENGTH]);
    for (name, operation) in operations {
        println!("{name}");
        // A first run settles CPU detection and the allocator's free lists.
        (0..2).for_each(|_| operation(&buffer));
        for secret in &secrets {
            buffer.as_chunks_mut().0.fill(*secret);
            mark_secret(&mut buffer);
            trace_begin();
            black_box(operation)(&buffer);
            trace_end();
        }
    }
}
