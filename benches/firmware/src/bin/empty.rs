//! The harness alone, whose size is taken off the others'.
#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    firmware_figures::measure("nothing", &mut || true);
    firmware_figures::exit()
}
