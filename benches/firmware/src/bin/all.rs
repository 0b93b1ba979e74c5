//! Key derivation and all three operations.
#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    firmware_figures::sign();
    firmware_figures::verify();
    firmware_figures::x25519();
    firmware_figures::exit()
}
