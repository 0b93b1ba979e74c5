//! What Linux tells a program about its ARM CPU.

use core::ffi::c_ulong;

/// The kernel's list of optional features, or none on other systems.
fn capabilities() -> c_ulong {
    #[cfg(any(target_os = "linux", target_os = "android"))]
    {
        const AT_HWCAP: c_ulong = 16;
        unsafe extern "C" {
            safe fn getauxval(entry: c_ulong) -> c_ulong;
        }
        getauxval(AT_HWCAP)
    }
    #[cfg(not(any(target_os = "linux", target_os = "android")))]
    0
}

/// Whether the CPU has NEON.
#[cfg(target_arch = "arm")]
#[inline]
pub fn has_neon() -> bool {
    const HWCAP_NEON: c_ulong = 1 << 12;
    cached!(capabilities() & HWCAP_NEON != 0)
}

/// Whether this is a core that takes several cycles to start each 64-bit multiplication, so that
/// two NEON lanes outrun its integer unit. Only speed depends on the answer.
#[cfg(kernel = "a64")]
#[inline]
pub fn has_slow_multiplier() -> bool {
    // Cortex-A55, A57, A72 and A76, and Neoverse N1.
    cached!(is_arm_part(&[0xd05, 0xd07, 0xd08, 0xd0b, 0xd0c]))
}

/// Whether this core runs instructions in order. Only speed depends on the answer.
#[cfg(target_arch = "aarch64")]
#[inline]
pub fn is_in_order() -> bool {
    // Cortex-A53, A35 and A55.
    cached!(is_arm_part(&[0xd03, 0xd04, 0xd05]))
}

/// Whether the core is known to be one of these designs by Arm.
#[cfg(target_arch = "aarch64")]
fn is_arm_part(parts: &[u64]) -> bool {
    const HWCAP_CPUID: c_ulong = 1 << 11;
    const ARM_LIMITED: u64 = 0x41;
    if capabilities() & HWCAP_CPUID == 0 {
        return false;
    }
    let id: u64;
    // SAFETY: with that capability, the kernel answers reads of the register.
    unsafe { core::arch::asm!("mrs {}, midr_el1", out(reg) id, options(nomem, nostack)) };
    id >> 24 & 0xff == ARM_LIMITED && parts.contains(&(id >> 4 & 0xfff))
}
