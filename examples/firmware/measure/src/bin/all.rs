//! Key derivation and all three operations.
#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    measure::sign();
    measure::verify();
    measure::x25519();
    measure::exit()
}
