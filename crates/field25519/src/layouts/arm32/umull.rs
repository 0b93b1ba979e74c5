//! Products on `umull lo, hi, x, y`, which sets hi:lo to x·y and leaves the flags alone.
//!
//! `umlal` would add as well, but on a Cortex-M3 it takes as long as the two additions that it
//! replaces, and it gives no carry.

use core::arch::naked_asm;

use super::Limbs;

/// Defines a product, whose lines write sixteen words to the stack. Word 17 is the address in r2.
macro_rules! product {
    ($(#[$doc:meta])* fn $name:ident($($argument:ident),*) { $($line:expr,)+ }) => {
        $(#[$doc])*
        // SAFETY: `reduce` restores r4–r11 and sp. The two read the arguments' 32 bytes each, and write
        // only the result and stack that they have reserved.
        #[unsafe(naked)]
        pub extern "C" fn $name($($argument: &Limbs),*) -> Limbs {
            naked_asm!("push {{r0, r2, r4-r11, lr}}; sub sp, #64", $($line,)+ "b {}", sym reduce)
        }
    };
}

/// Adds x·y to two words, along the carry flag.
macro_rules! add_product {
    ($first:ident $low:ident, $high:ident, $x:ident * $y:ident) => {
        concat!(op!(umull r2, r12, $x, $y), op!($first $low, r2), op!(adcs $high, r12))
    };
}

/// Adds a·(r8–r11)·2^(32·`$at`) to the product on the stack.
///
/// Products two words apart do not overlap, so a row takes two chains of carries. Five registers take
/// turns: a row finishes its lowest word, and starts a new highest.
macro_rules! half_product {
    ($at:literal) => {
        half_product!($at,
            0: r3 r4 r5 r6 r7, 1: r4 r5 r6 r7 r3, 2: r5 r6 r7 r3 r4, 3: r6 r7 r3 r4 r5,
            4: r7 r3 r4 r5 r6, 5: r3 r4 r5 r6 r7, 6: r4 r5 r6 r7 r3, 7: r5 r6 r7 r3 r4)
    };
    ($at:literal, $($i:literal: $w0:ident $w1:ident $w2:ident $w3:ident $w4:ident),+) => {
        concat!(
            "movs r3, #0; movs r4, #0; movs r5, #0; movs r6, #0\n",
            $(
                "ldr r0, [r1, #4 * ", $i, "]\n",
                ".if ", $at, "\n",
                    on_stack!(ldr r2, $at, "+", $i), op!(adds $w0, r2),
                    add_product!(adcs $w1, $w2, r0 * r9),
                ".else\n",
                    add_product!(adds $w1, $w2, r0 * r9),
                ".endif\n",
                op!(umull r2, $w4, r0, r11), op!(adcs $w3, r2), op!(adc $w4, $w4, 0),
                add_product!(adds $w0, $w1, r0 * r8), add_product!(adcs $w2, $w3, r0 * r10),
                op!(adc $w4, $w4, 0),
                on_stack!(str $w0, $at, "+", $i),
            )+
            on_stack!(str r6, $at, "+ 8"), on_stack!(str r7, $at, "+ 9"),
            on_stack!(str r3, $at, "+ 10"), on_stack!(str r4, $at, "+ 11"),
        )
    };
}

product! {
    /// a·b.
    fn mul(a, b) {
        "ldm r2, {{r8-r11}}",
        half_product!(0),
        on_stack!(ldr r2, 17), "adds r2, #16; ldm r2, {{r8-r11}}",
        half_product!(4),
    }
}

/// Finishes a word of the sum of cross products. Three registers take turns at holding that word and
/// the two above it.
macro_rules! column {
    ($index:literal, $w0:ident $w1:ident $w2:ident: $($x:ident * $y:ident),+) => {
        concat!(
            op!(movs $w2, 0),
            $(add_product!(adds $w0, $w1, $x * $y), op!(adc $w2, $w2, 0),)+
            on_stack!(str $w0, $index),
        )
    };
}

/// Doubles the next two words and adds a limb's square, along the carry flag. r3 is the word before.
macro_rules! diagonal {
    ($($index:literal: $limb:ident),+) => {
        concat!($(
            on_stack!(ldr r0, $index), "lsr r1, r3, #31; orr r1, r1, r0, lsl #1\n",
            on_stack!(ldr r3, $index, "+ 1"), "lsr r0, r0, #31; orr r0, r0, r3, lsl #1\n",
            add_product!(adcs r1, r0, $limb * $limb),
            on_stack!(str r1, $index), on_stack!(str r0, $index, "+ 1"),
        )+)
    };
}

product! {
    /// a².
    fn square(a) {
        "ldm r1, {{r4-r11}}",
        "umull r0, r1, r4, r5; str r0, [sp, #4]; movs r3, #0; str r3, [sp]; str r3, [sp, #60]",
        column!(2, r1 r3 r0: r4 * r6),
        column!(3, r3 r0 r1: r4 * r7, r5 * r6),
        column!(4, r0 r1 r3: r4 * r8, r5 * r7),
        column!(5, r1 r3 r0: r4 * r9, r5 * r8, r6 * r7),
        column!(6, r3 r0 r1: r4 * r10, r5 * r9, r6 * r8),
        column!(7, r0 r1 r3: r4 * r11, r5 * r10, r6 * r9, r7 * r8),
        column!(8, r1 r3 r0: r5 * r11, r6 * r10, r7 * r9),
        column!(9, r3 r0 r1: r6 * r11, r7 * r10, r8 * r9),
        column!(10, r0 r1 r3: r7 * r11, r8 * r10),
        column!(11, r1 r3 r0: r8 * r11, r9 * r10),
        column!(12, r3 r0 r1: r9 * r11),
        // The sum is below 2^480, so this is its last word, and the flag ends clear.
        add_product!(adds r0, r1, r10 * r11), "str r0, [sp, #52]; str r1, [sp, #56]; movs r3, #0",
        diagonal!(0: r4, 2: r5, 4: r6, 6: r7, 8: r8, 10: r9, 12: r10, 14: r11),
    }
}

/// a to the power 2^times, for times ≥ 1.
// SAFETY: it only calls `square`, and restores the registers that it uses.
#[unsafe(naked)]
pub extern "C" fn square_times(a: &Limbs, times: u32) -> Limbs {
    square_times!(square)
}

/// Adds 38 times a word of the high half, which is now at the top of the stack.
macro_rules! add_high {
    ($first:ident $low:ident, $high:ident, $index:literal) => {
        concat!(on_stack!(ldr r0, $index), add_product!($first $low, $high, r0 * r3))
    };
}

/// The end of both products, which returns to their caller: 2^256 ≡ 38.
///
/// The top word goes first, so that all from bit 255 up, times 19, can start a chain of carries.
// SAFETY: only `product!` comes here, with the frame that it expects.
#[unsafe(naked)]
unsafe extern "C" fn reduce() {
    naked_asm!(
        "pop {{r4-r11}}; movs r3, #38; movs r1, #0",
        add_high!(adds r11, r1, 7),
        "adds r11, r11; adcs r1, r1; lsr r11, r11, #1; movs r0, #19; muls r1, r0, r1; adds r4, r1",
        add_high!(adcs r5, r6, 1),
        add_high!(adcs r7, r8, 3),
        add_high!(adcs r9, r10, 5),
        "adc r11, r11, #0",
        add_high!(adds r4, r5, 0),
        add_high!(adcs r6, r7, 2),
        add_high!(adcs r8, r9, 4),
        add_high!(adcs r10, r11, 6),
        "ldr r0, [sp, #32]; add sp, #40; stm r0, {{r4-r11}}; pop {{r4-r11, pc}}",
    )
}
