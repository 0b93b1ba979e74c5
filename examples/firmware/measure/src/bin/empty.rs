//! The harness alone, whose size is taken off the others'.
#![no_std]
#![no_main]

#[cortex_m_rt::entry]
fn main() -> ! {
    measure::measure("nothing", &mut || true);
    measure::exit()
}
