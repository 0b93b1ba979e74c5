//! What this CPU runs. Every question to the hardware is asked in this file, once.
//!
//! The build script has chosen which kernels are compiled. [`Cpu`] has a field for each of them,
//! and code chooses among them by matching on it.

use core::fmt;

#[cfg(any(kernel = "neon", kernel = "neon_v7"))]
use crate::simd::arm::*;
#[cfg(kernel = "simd128")]
use crate::simd::wasm::Simd128;
#[cfg(kernel = "adx")]
use crate::simd::x86::*;

/// A token for each compiled kernel that this CPU runs, and the few traits that speed depends on.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Cpu {
    /// MULX and ADX. A CPU that has them has `avx2` too.
    #[cfg(kernel = "adx")]
    pub adx: Option<Adx>,
    /// AVX2.
    #[cfg(kernel = "avx2")]
    pub avx2: Option<Avx2>,
    /// AVX-512 with IFMA.
    #[cfg(kernel = "avx512")]
    pub avx512: Option<Avx512>,
    /// Whether an AVX-512 addition takes two cycles, as on Zen 5.
    #[cfg(kernel = "avx512")]
    pub slow_vector_add: bool,
    /// NEON, which every AArch64 CPU has.
    #[cfg(kernel = "neon")]
    pub neon: Option<Neon>,
    /// Whether two NEON lanes outrun the 64-bit multiplier, or the build has no kernel for that.
    #[cfg(kernel = "neon")]
    pub slow_multiplier: bool,
    /// Whether this is a small core that cannot reorder instructions.
    #[cfg(kernel = "neon")]
    pub in_order_core: bool,
    /// NEON on ARMv7.
    #[cfg(kernel = "neon_v7")]
    pub neon_v7: Option<NeonV7>,
    /// WebAssembly SIMD, which an engine has if it loaded the module.
    #[cfg(kernel = "simd128")]
    pub simd128: Option<Simd128>,
}

impl Cpu {
    /// This CPU. After the first call, it costs one load.
    #[inline(always)]
    pub fn get() -> Self {
        #[cfg(any(kernel = "adx", kernel = "neon", kernel = "neon_v7"))]
        let found = detect::Features::get();
        Self {
            #[cfg(kernel = "adx")]
            // SAFETY: the CPU has said that it has them.
            adx: found.has(detect::ADX).then(|| unsafe { Adx::new_unchecked() }),
            #[cfg(kernel = "avx2")]
            // SAFETY: as above.
            avx2: found.has(detect::AVX2).then(|| unsafe { Avx2::new_unchecked() }),
            #[cfg(kernel = "avx512")]
            // SAFETY: as above.
            avx512: found.has(detect::AVX512).then(|| unsafe { Avx512::new_unchecked() }),
            // The project's checks turn this answer round, to run both tunings on one CPU.
            #[cfg(kernel = "avx512")]
            slow_vector_add: found.has(detect::ZEN_5) != cfg!(saltflat_test_other_tuning),
            #[cfg(kernel = "neon")]
            neon: Some(Neon),
            #[cfg(kernel = "neon")]
            slow_multiplier: !cfg!(kernel = "a64") || found.has(detect::SLOW_MULTIPLIER),
            #[cfg(kernel = "neon")]
            in_order_core: found.has(detect::IN_ORDER),
            #[cfg(kernel = "neon_v7")]
            // SAFETY: the system has said that the CPU has it.
            neon_v7: found.has(detect::NEON).then(|| unsafe { NeonV7::new_unchecked() }),
            #[cfg(kernel = "simd128")]
            simd128: Some(Simd128),
        }
    }
}

/// Whether the CPU has the DIT bit. Every Mac with AArch64 does, and Linux and Android are asked.
#[cfg(target_arch = "aarch64")]
#[inline(always)]
pub fn has_dit() -> bool {
    #[cfg(any(kernel = "a64", kernel = "neon"))]
    return cfg!(target_os = "macos") || detect::Features::get().has(detect::DIT);
    #[cfg(not(any(kernel = "a64", kernel = "neon")))]
    false
}

/// The name of the arithmetic in use, through [`Display`](fmt::Display).
///
/// ```
/// # use saltflat_base as saltflat;
/// println!("saltflat runs on {}", saltflat::backend());
/// ```
///
/// | Name | Meaning |
/// | --- | --- |
/// | `u32`, `u64` | Portable code with 32-bit or 64-bit limbs |
/// | `umaal` | 32-bit limbs on the UMAAL instruction of ARMv7-A and Cortex-M4, M7 and M33 |
/// | `umull` | The same limbs on a Cortex-M33 without DSP |
/// | `armv6m` | The same limbs from 16×16-bit products, on Cortex-M0, M0+ and M23 |
/// | `armv6m+umull` | On a Cortex-M3, `armv6m` for secrets and `umull` for verification |
/// | `avx2` | Four AVX2 lanes, and `u64` for serial work |
/// | `avx2+adx` | The same, with MULX and ADX for serial work |
/// | `avx2+adx+avx512` | The same, with four or eight AVX-512 IFMA lanes in place of AVX2's |
/// | `a64+neon` | AArch64's integer multiplier, with NEON for table scans and boxes |
/// | `neon+a64` | The same, and two NEON lanes, on cores whose integer multiplier is slow |
/// | `neon` | NEON throughout, when forced on AArch64 |
/// | `neon+umaal` | Two NEON lanes on ARMv7, and `umaal` for serial work |
/// | `simd128` | Two WebAssembly SIMD lanes, and `u32` for serial work |
/// | `fused` | The same with doubles for the curve, on relaxed SIMD |
/// | `adx`, `a64` | The serial kernel alone, in a build with no optimisation |
///
/// Later releases may add names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BackendName(&'static str);

impl fmt::Display for BackendName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.0)
    }
}

/// Names the arithmetic that this build uses on this CPU.
pub fn backend() -> BackendName {
    BackendName(match Cpu::get() {
        #[cfg(kernel = "avx512")]
        Cpu { avx512: Some(_), adx: Some(_), .. } => "avx2+adx+avx512",
        #[cfg(kernel = "avx2")]
        Cpu { avx2: Some(_), adx: Some(_), .. } => "avx2+adx",
        #[cfg(kernel = "avx2")]
        Cpu { avx2: Some(_), .. } => "avx2",
        #[cfg(kernel = "adx")]
        Cpu { adx: Some(_), .. } => "adx",
        #[cfg(all(kernel = "neon", kernel = "a64"))]
        Cpu { slow_multiplier: true, .. } => "neon+a64",
        #[cfg(kernel = "neon_v7")]
        Cpu { neon_v7: Some(_), .. } => "neon+umaal",
        _ if cfg!(all(kernel = "a64", kernel = "neon")) => "a64+neon",
        _ if cfg!(kernel = "a64") => "a64",
        _ if cfg!(kernel = "neon") => "neon",
        _ if cfg!(kernel = "fused") => "fused",
        _ if cfg!(kernel = "simd128") => "simd128",
        _ if cfg!(kernel = "umaal") => "umaal",
        _ if cfg!(all(kernel = "armv6m", kernel = "umull")) => "armv6m+umull",
        _ if cfg!(kernel = "armv6m") => "armv6m",
        _ if cfg!(kernel = "umull") => "umull",
        _ if cfg!(word32) => "u32",
        _ => "u64",
    })
}

#[cfg(any(kernel = "adx", kernel = "a64", kernel = "neon", kernel = "neon_v7"))]
#[allow(dead_code, reason = "each architecture asks only its own questions")]
mod detect {
    use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

    // Those of different architectures may share a bit.
    pub const DIT: u8 = 1 << 0;
    pub const AVX2: u8 = 1 << 0;
    pub const ADX: u8 = 1 << 1;
    pub const AVX512: u8 = 1 << 2;
    pub const ZEN_5: u8 = 1 << 3;
    pub const NEON: u8 = 1 << 4;
    pub const SLOW_MULTIPLIER: u8 = 1 << 5;
    pub const IN_ORDER: u8 = 1 << 6;
    /// Tells a CPU with no features from one that has not been asked.
    const ASKED: u8 = 1 << 7;

    /// A set of the bits above.
    #[derive(Clone, Copy)]
    pub struct Features(u8);

    impl Features {
        #[inline(always)]
        pub fn get() -> Self {
            static FOUND: AtomicU8 = AtomicU8::new(0);

            #[cold]
            fn first_time() -> u8 {
                let found =
                    ask().iter().fold(ASKED, |set, &(bit, has)| set | (bit * u8::from(has)));
                // The first answer stands, even if another thread has asked another kind of core.
                FOUND.compare_exchange(0, found, Relaxed, Relaxed).err().unwrap_or(found)
            }
            match FOUND.load(Relaxed) {
                0 => Self(first_time()),
                found => Self(found),
            }
        }

        #[inline(always)]
        pub fn has(self, feature: u8) -> bool {
            self.0 & feature != 0
        }
    }

    #[cfg(target_arch = "x86_64")]
    fn ask() -> [(u8, bool); 4] {
        use core::arch::x86_64::__cpuid;

        cpufeatures::new!(avx2, "avx2");
        cpufeatures::new!(adx, "bmi2", "adx");
        cpufeatures::new!(avx512, "avx512f", "avx512vl", "avx512ifma", "bmi2");
        #[allow(unused_unsafe, reason = "later compilers call CPUID safe")]
        let is_zen_5 = || {
            // SAFETY: every x86-64 has these two leaves.
            let [vendor, version] = unsafe { [__cpuid(0).ebx, __cpuid(1).eax] };
            // The vendor is "AuthenticAMD", and family 26 is given as 15 + 11.
            let family = (version >> 8 & 0xf, version >> 20 & 0xff);
            vendor.to_le_bytes() == *b"Auth" && family == (15, 11)
        };
        [
            (AVX2, avx2::get()),
            (ADX, avx2::get() && adx::get()),
            (AVX512, avx2::get() && (avx512::get() || cfg!(saltflat_test_avx512_model))),
            // CPUID faults in an SGX enclave.
            (ZEN_5, !cfg!(target_env = "sgx") && avx512::get() && is_zen_5()),
        ]
    }

    #[cfg(target_arch = "aarch64")]
    fn ask() -> [(u8, bool); 3] {
        const HWCAP_CPUID: u64 = 1 << 11;
        const ARM_LIMITED: u64 = 0x41;
        let (mut id, mut features) = (0u64, 0u64);
        if capabilities() & HWCAP_CPUID != 0 {
            // SAFETY: with that capability, Linux answers reads of these registers.
            unsafe {
                core::arch::asm!(
                    "mrs {}, midr_el1", "mrs {}, id_aa64pfr0_el1",
                    out(reg) id, out(reg) features, options(nomem, nostack),
                );
            }
        }
        let is =
            |parts: &[u64]| id >> 24 & 0xff == ARM_LIMITED && parts.contains(&(id >> 4 & 0xfff));
        [
            // Cortex-A55, A57, A72 and A76, and Neoverse N1, take several cycles to start a product.
            (SLOW_MULTIPLIER, is(&[0xd05, 0xd07, 0xd08, 0xd0b, 0xd0c])),
            // Cortex-A53, A35 and A55.
            (IN_ORDER, is(&[0xd03, 0xd04, 0xd05])),
            (DIT, features >> 48 & 0xf != 0),
        ]
    }

    #[cfg(target_arch = "arm")]
    fn ask() -> [(u8, bool); 1] {
        const HWCAP_NEON: u64 = 1 << 12;
        [(NEON, capabilities() & HWCAP_NEON != 0)]
    }

    /// Linux's list of an ARM CPU's optional features, or none on other systems.
    fn capabilities() -> u64 {
        #[cfg(any(target_os = "linux", target_os = "android"))]
        {
            use core::ffi::c_ulong;

            const AT_HWCAP: c_ulong = 16;
            unsafe extern "C" {
                safe fn getauxval(entry: c_ulong) -> c_ulong;
            }
            getauxval(AT_HWCAP) as u64
        }
        #[cfg(not(any(target_os = "linux", target_os = "android")))]
        0
    }
}
