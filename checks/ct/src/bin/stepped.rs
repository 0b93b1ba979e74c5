//! The probe for AVX-512, which neither Valgrind nor QEMU can run. It single-steps itself on the
//! real CPU, and prints what the QEMU plugin would.
//!
//! Its first argument names a file with a line for each instruction of this statically linked
//! program: the address, then the numbers in `gregs` of the registers that make up the addresses that
//! it touches. Any others select operations, by the start of their names.

use std::{
    ffi::c_void,
    fs::File,
    io::{BufRead, BufReader},
    sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed},
};

use saltflat_ct::{
    Arena, Operation, PLANTED, Secret, secrets, trace, trace_begin, trace_end, traced,
};

#[global_allocator]
static ALLOCATOR: Arena = Arena;

/// With this flag, the CPU traps after each instruction.
const TRAP: i64 = 1 << 8;
const NAMED: u32 = 1 << 31;

/// For each byte of code, a bit for each register, and `NAMED` once it has run.
static PLACES: [AtomicU32; 1 << 23] = [const { AtomicU32::new(0) }; 1 << 23];
/// The count of instructions, which is zero between stretches, and the two hashes.
static TRACE: [AtomicU64; 3] = [const { AtomicU64::new(0) }; 3];

unsafe extern "C" {
    static __executable_start: u8;
}

fn mix(hash: &AtomicU64, value: i64) {
    let product = (hash.load(Relaxed) ^ value as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    hash.store(product ^ product >> 32, Relaxed);
}

extern "C" fn step(_signal: i32, _info: *mut c_void, context: &mut libc::ucontext_t) {
    let (registers, [count, path, addresses]) = (&mut context.uc_mcontext.gregs, &TRACE);
    let at = registers[libc::REG_RIP as usize] as usize;
    if at == trace_end as *const () as usize {
        registers[libc::REG_EFL as usize] &= !TRAP;
        let [count, path, addresses] = TRACE.each_ref().map(|word| word.swap(0, Relaxed));
        eprintln!("trace: {count} {path} {addresses}");
    } else if at == trace_begin as *const () as usize || count.load(Relaxed) > 0 {
        let place = PLACES[at - &raw const __executable_start as usize].fetch_or(NAMED, Relaxed);
        assert!(place != 0, "the listing has no instruction at {at:x}");
        if place & NAMED == 0 {
            eprintln!("first: {at:x}");
        }
        count.fetch_add(1, Relaxed);
        mix(path, at as i64);
        (0..16).filter(|i| place >> i & 1 == 1).for_each(|i| mix(addresses, registers[i]));
    }
}

fn start_stepping(_: &mut Secret) {
    // SAFETY: the stack is left as it was, and `main` has installed the handler.
    unsafe { std::arch::asm!("pushfq", "or qword ptr [rsp], {}", "popfq", const TRAP) };
}

fn main() {
    let listing = File::open(std::env::args().nth(1).expect("a listing")).unwrap();
    let (mut listing, mut line) = (BufReader::new(listing), String::new());
    while listing.read_line(&mut line).unwrap() > 0 {
        let mut numbers = line.split_whitespace().map(|n| n.parse::<usize>().unwrap());
        let place = &PLACES[numbers.next().unwrap()];
        place.store(numbers.fold(1 << libc::REG_RSP, |bits, i| bits | 1 << i), Relaxed);
        line.clear();
    }
    // SAFETY: zeros are a valid `sigaction`, and `step` has the signature that the flag promises.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        (action.sa_sigaction, action.sa_flags) = (step as *const () as usize, libc::SA_SIGINFO);
        assert_eq!(libc::sigaction(libc::SIGTRAP, &action, std::ptr::null_mut()), 0);
    }

    println!("{}", saltflat::backend());
    let only: Vec<_> = std::env::args().skip(2).collect();
    let wanted = |name: &str, start: &String| name.starts_with(start);
    assert!(only.iter().all(|start| traced().any(|each| wanted(each.name, start))));
    let selected = traced()
        .filter(|each| only.is_empty() || only.iter().any(|start| wanted(each.name, start)));
    for &Operation { name, run, .. } in selected.chain(PLANTED) {
        println!("{name}");
        // A step takes microseconds.
        trace(run, &secrets()[..3], start_stepping);
    }
}
