//! Runs the bootloader's steps and reports to the host. `cargo run --release` starts it in QEMU.
#![no_std]
#![no_main]

use cortex_m_semihosting::{debug, hio};
use firmware::{Memory, STEPS};
use panic_semihosting as _;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut MEMORY: Memory = Memory::new();

    for (name, step) in STEPS {
        let passed = step(MEMORY);
        if let Ok(mut host) = hio::hstdout() {
            for part in [if passed { "ok: " } else { "FAILED: " }, name, "\n"] {
                let _ = host.write_all(part.as_bytes());
            }
        }
        if !passed {
            exit(debug::EXIT_FAILURE);
        }
    }
    exit(debug::EXIT_SUCCESS)
}

fn exit(status: debug::ExitStatus) -> ! {
    loop {
        debug::exit(status);
    }
}
