//! What a bootloader needs.
#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    firmware_figures::verify();
    firmware_figures::exit()
}
