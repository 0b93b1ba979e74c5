//! The probe for Cortex-M. It prints the backend, then the name of each operation and planted leak.
#![no_std]
#![no_main]

use cortex_m_semihosting::{debug, hprintln};
use panic_semihosting as _;
use saltflat_ct::{Arena, Operation, PLANTED, secrets, trace, traced};

#[global_allocator]
static ALLOCATOR: Arena = Arena;

#[cortex_m_rt::entry]
fn main() -> ! {
    hprintln!("{}", saltflat::backend());
    for &Operation { name, run, .. } in traced().chain(PLANTED) {
        hprintln!("{}", name);
        // These cores take millions of instructions for each product of a point.
        trace(run, &secrets()[..4], |_| ());
    }
    loop {
        debug::exit(debug::EXIT_SUCCESS);
    }
}
