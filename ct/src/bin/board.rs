//! The probe for Cortex-M. It prints the backend, then the name of each operation and planted leak.
#![no_std]
#![no_main]

use cortex_m_semihosting::{debug, hprintln};
use panic_semihosting as _;
use saltflat_ct::{Arena, OPERATIONS, PLANTED, secrets, trace};

#[global_allocator]
static ALLOCATOR: Arena = Arena;

#[cortex_m_rt::entry]
fn main() -> ! {
    hprintln!("{}", saltflat::backend());
    for &(name, operation) in OPERATIONS.iter().chain(PLANTED) {
        hprintln!("{}", name);
        // These cores take millions of instructions for each product of a point.
        trace(operation, &secrets()[..4], |_| ());
    }
    loop {
        debug::exit(debug::EXIT_SUCCESS);
    }
}
