//! The example's steps, one at a time.
#![no_std]
#![no_main]

use firmware::{Memory, STEPS};

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MEMORY: Memory = Memory::new();

    for (name, step) in STEPS {
        firmware_figures::measure(name, &mut || step(MEMORY));
    }
    firmware_figures::exit()
}
