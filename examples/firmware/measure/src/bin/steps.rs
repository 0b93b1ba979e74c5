//! The example's steps, one at a time.
#![no_std]
#![no_main]

use firmware::{Memory, STEPS};

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MEMORY: Memory = Memory::new();

    for (name, step) in STEPS {
        measure::measure(name, &mut || step(MEMORY));
    }
    measure::exit()
}
