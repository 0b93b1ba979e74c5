//! What a bootloader needs.
#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    measure::verify();
    measure::exit()
}
