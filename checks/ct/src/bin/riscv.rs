//! The probe for bare-metal RV32. It prints the backend, then the name of each operation and planted
//! leak. QEMU runs it as a Linux program, so two system calls stand in for a board.
#![no_std]
#![no_main]

use core::fmt::{self, Write};

use saltflat_ct::{Arena, Operation, PLANTED, secrets, trace, traced};

#[global_allocator]
static ALLOCATOR: Arena = Arena;

struct Stdout;

impl Write for Stdout {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        // SAFETY: Linux's `write` only reads these bytes.
        unsafe {
            core::arch::asm!(
                "ecall", in("a7") 64, inout("a0") 1 => _, in("a1") text.as_ptr(), in("a2") text.len(),
            );
        }
        Ok(())
    }
}

fn exit(status: u32) -> ! {
    // SAFETY: Linux's `exit` does not return.
    unsafe { core::arch::asm!("ecall", in("a7") 93, in("a0") status, options(noreturn)) }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    let _ = writeln!(Stdout, "{info}");
    exit(1)
}

#[unsafe(no_mangle)]
extern "C" fn _start() -> ! {
    let _ = writeln!(Stdout, "{}", saltflat::backend());
    for &Operation { name, run, .. } in traced().chain(PLANTED) {
        let _ = writeln!(Stdout, "{name}");
        trace(run, &secrets()[..4], |_| ());
    }
    exit(0)
}
