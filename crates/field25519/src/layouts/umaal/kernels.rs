//! The routines of the UMAAL backend, each a whole function in the C calling convention.
//!
//! `umaal lo, hi, x, y` sets hi:lo to x·y + lo + hi and leaves the flags alone. A result is written
//! through r0, so the arguments start at r1. The text assembles as both ARM and Thumb-2.

use super::Limbs;

/// Defines a routine that ends with its result in r4–r11.
macro_rules! routine {
    ($(#[$doc:meta])* fn $name:ident($($argument:ident: $Type:ty),*) { $($line:expr,)+ }) => {
        $(#[$doc])*
        // SAFETY: the routine restores r4–r11 and sp. It reads its arguments' 32 bytes each, and
        // writes only the result and stack that it has reserved.
        #[unsafe(naked)]
        pub extern "C" fn $name($($argument: $Type),*) -> Limbs {
            core::arch::naked_asm!(
                // The assembler sees only the target's name, which on ARMv8-M promises no UMAAL.
                ".if {armv8m}", ".cpu cortex-m33", ".endif",
                "push {{r0, r4-r11, lr}}",
                $($line,)+
                "ldr r0, [sp]",
                "stm r0, {{r4-r11}}",
                "pop {{r0, r4-r11, pc}}",
                armv8m = const cfg!(armv8m) as u8,
            )
        }
    };
}

/// One line of assembly.
macro_rules! op {
    ($name:ident $first:tt $(, $operand:tt)*) => {
        concat!(stringify!($name), " ", stringify!($first), $(", ", stringify!($operand),)* "\n")
    };
}

/// Applies `$step` to each pair of registers, with the next two words at r2 in r1 and lr.
macro_rules! by_pairs {
    ($step:ident: $($even:ident $odd:ident),+) => {
        concat!($("ldm r2!, {{r1, lr}}\n", $step!($even, r1), $step!($odd, lr)),+)
    };
}

macro_rules! scaled_word {
    ($limb:ident, $word:ident) => { op!(umaal $limb, r12, $word, r3) };
}

/// Adds r3 times the number at r2 to r4–r11, leaving less than 2^255 + (r3 + 2)·2^224.
///
/// The top word goes first, so that all from bit 255 up, times 19, can be the first carry.
macro_rules! add_scaled {
    () => {
        concat!(
            "ldr r1, [r2, #28]; mov r12, #0\n",
            scaled_word!(r11, r1),
            "adds r11, r11, r11; adc r12, r12, r12; movs r1, #19; mul r12, r12, r1\n",
            by_pairs!(scaled_word: r4 r5, r6 r7, r8 r9),
            "ldr r1, [r2]\n",
            scaled_word!(r10, r1),
            "add r11, r12, r11, lsr #1",
        )
    };
}

/// Pops a product of sixteen words and reduces it: 2^256 ≡ 38.
macro_rules! reduce {
    () => {
        concat!("pop {{r4-r11}}; mov r2, sp; movs r3, #38\n", add_scaled!(), "\nadd sp, #32")
    };
}

routine! {
    /// a + factor·b, for factor < 2^17.
    fn add_scaled(a: &Limbs, b: &Limbs, factor: u32) {
        "ldm r1, {{r4-r11}}",
        add_scaled!(),
    }
}

/// Adds a·(r8–r11)·2^(32·`$at`) to the product on the stack, but for the four top words, which it
/// leaves in r3–r6. `$start` begins each row's carry.
///
/// Five registers take turns: a row finishes its lowest word, and its carry becomes the highest.
macro_rules! half_product {
    ($at:literal, $start:ident) => {
        half_product!($at, $start,
            0: r5 r6 r0 r3 r4, 1: r6 r0 r3 r4 r5, 2: r0 r3 r4 r5 r6, 3: r3 r4 r5 r6 r0,
            4: r4 r5 r6 r0 r3, 5: r5 r6 r0 r3 r4, 6: r6 r0 r3 r4 r5, 7: r0 r3 r4 r5 r6)
    };
    ($at:literal, $start:ident, $($i:literal: $w0:tt $w1:tt $w2:tt $w3:tt $carry:tt),+) => {
        concat!(
            "ldm r2!, {{r8-r11}}; movs r5, #0; movs r6, #0; movs r0, #0; movs r3, #0\n",
            $(
                "ldr r7, [r1, #4 * ", $i, "]\n",
                $start!($carry, $at + $i),
                op!(umaal $w0, $carry, r7, r8), op!(umaal $w1, $carry, r7, r9),
                op!(umaal $w2, $carry, r7, r10), op!(umaal $w3, $carry, r7, r11),
                on_stack!(str $w0, $at + $i),
            )+
            "add r0, sp, #4 * (8 + ", $at, "); stm r0!, {{r3-r6}}",
        )
    };
}

/// Loads or stores a word of the product.
macro_rules! on_stack {
    ($name:ident $register:tt, $index:expr) => {
        concat!(stringify!($name $register), ", [sp, #4 * (", stringify!($index), ")]\n")
    };
}

macro_rules! from_zero {
    ($carry:tt, $index:expr) => { op!(movs $carry, 0) };
}

macro_rules! from_stack {
    ($carry:tt, $index:expr) => { on_stack!(ldr $carry, $index) };
}

routine! {
    /// a·b.
    fn mul(a: &Limbs, b: &Limbs) {
        "sub sp, #64",
        half_product!(0, from_zero),
        half_product!(4, from_stack),
        reduce!(),
    }
}

/// Word `$index` of a square, built in r0.
///
/// Each cross product has its own carry register, which the next column takes up. Their sum is
/// doubled along the carry flag, and then gains `$root`², with lr as that chain's carry.
macro_rules! column {
    ($index:literal: $start:literal $(, $carry:ident += $x:ident * $y:ident)*; $root:ident) => {
        concat!(
            $start, "\n",
            $(op!(umaal r0, $carry, $x, $y),)*
            "adcs r0, r0, r0\n",
            op!(umaal r0, lr, $root, $root),
            on_stack!(str r0, $index),
        )
    };
}

routine! {
    /// a².
    fn square(a: &Limbs) {
        "sub sp, #64; ldm r1, {{r4-r11}}",
        // Odd columns have no square of their own, and use the zero in r12.
        "mov r12, #0; cmn r12, #0",
        "umull r0, lr, r4, r4; str r0, [sp]",
        column!(1: "umull r0, r1, r4, r5"; r12),
        column!(2: "mov r0, r12", r1 += r4 * r6; r5),
        column!(3: "umull r0, r2, r4, r7", r1 += r5 * r6; r12),
        column!(4: "mov r0, r12", r1 += r4 * r8, r2 += r5 * r7; r6),
        column!(5: "umull r0, r3, r4, r9", r1 += r5 * r8, r2 += r6 * r7; r12),
        column!(6: "mov r0, r12", r1 += r4 * r10, r2 += r5 * r9, r3 += r6 * r8; r7),
        // The lowest limb's last product frees its register for the fourth carry.
        column!(7: "umull r0, r4, r4, r11", r1 += r5 * r10, r2 += r6 * r9, r3 += r7 * r8; r12),
        column!(8: "mov r0, r4", r1 += r5 * r11, r2 += r6 * r10, r3 += r7 * r9; r8),
        column!(9: "mov r0, r12", r1 += r6 * r11, r2 += r7 * r10, r3 += r8 * r9; r12),
        column!(10: "mov r0, r3", r1 += r7 * r11, r2 += r8 * r10; r9),
        column!(11: "mov r0, r12", r1 += r8 * r11, r2 += r9 * r10; r12),
        column!(12: "mov r0, r2", r1 += r9 * r11; r10),
        column!(13: "mov r0, r12", r1 += r10 * r11; r12),
        column!(14: "mov r0, r1"; r11),
        column!(15: "mov r0, r12"; r12),
        reduce!(),
    }
}

macro_rules! borrowing_word {
    ($limb:ident, $word:ident) => { op!(sbcs $limb, $limb, $word) };
}

routine! {
    /// a − b, and 38 less if that wrapped around 2^256. With b at magnitude 1 it cannot wrap again.
    fn sub(a: &Limbs, b: &Limbs) {
        "ldm r1, {{r4-r11}}; cmp r0, r0",
        by_pairs!(borrowing_word: r4 r5, r6 r7, r8 r9, r10 r11),
        "sbcs r1, r1; and r1, r1, #38",
        "subs r4, r1; sbcs r5, #0; sbcs r6, #0; sbcs r7, #0",
        "sbcs r8, #0; sbcs r9, #0; sbcs r10, #0; sbc r11, #0",
    }
}

macro_rules! selected_word {
    ($limb:ident, $word:ident) => { op!(sel $limb, $limb, $word) };
}

routine! {
    /// `picked` under a mask of ones, `otherwise` under a mask of zeros.
    fn select(picked: &Limbs, otherwise: &Limbs, mask: u32) {
        // Each byte that overflows sets the flag that `sel` reads for that byte.
        "ldm r1, {{r4-r11}}; uadd8 r3, r3, r3",
        by_pairs!(selected_word: r4 r5, r6 r7, r8 r9, r10 r11),
    }
}
