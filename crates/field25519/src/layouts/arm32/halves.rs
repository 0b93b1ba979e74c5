//! Products from a multiplier that gives only 32 bits, so that its factors can have only 16.
//!
//! Cut a and b into sixteen halves each. The product aᵢ·bⱼ fills two halves from column i + j up. One
//! half of a, times every other half of b, thus gives whole words that do not overlap: a *row*. A row
//! joins a sum in one chain of `adcs`, since `muls` and `mov` leave the carry flag alone.
//!
//! Rows that start in even columns go to a sum E, and the others to a sum O, so a·b = E + 2^16·O.
//! Nothing is shifted until the reduction joins the two.
//!
//! | Place | Holds |
//! | --- | --- |
//! | r8–r12, lr, r6, r7 | Eight halves of b |
//! | r0–r4, in turns | Four words of the sum, and a half of a |
//! | r5 | A product |
//! | Words 0–31 of the stack | E and O |
//! | Words 32–47 | The halves of a |
//! | Words 48 and 49 | The addresses of the result and of b |

use core::arch::naked_asm;

use super::Limbs;

/// Defines a product. `.Lsquare` and the other names that start with `.L` are the assembler's variables.
macro_rules! product {
    ($(#[$doc:meta])* fn $name:ident($($argument:ident),*) { $($line:expr,)+ }) => {
        $(#[$doc])*
        // SAFETY: `reduce` restores r4–r11 and sp. The two read the arguments' 32 bytes each, and write
        // only the result and stack that they have reserved.
        #[unsafe(naked)]
        pub extern "C" fn $name<const THUMB2: bool>($($argument: &Limbs),*) -> Limbs {
            naked_asm!(
                ".set .Lthumb2, {thumb2}",
                $($line,)+
                "bl {reduce}",
                thumb2 = const THUMB2 as u8,
                reduce = sym reduce,
            )
        }
    };
}

/// Saves the caller's registers and reserves the stack. r0 then points to the place for a's halves.
macro_rules! enter {
    () => {
        concat!(
            "push {{r4-r7, lr}}; mov r4, r8; mov r5, r9; mov r6, r10; mov r7, r11\n",
            "push {{r0, r2, r4-r7}}; sub sp, #4 * 48; add r0, sp, #4 * 32",
        )
    };
}

/// Loads or stores word `.Lword` of E or O, in the order that `reduce` pops them.
macro_rules! of_sum {
    ($name:ident $register:tt) => {
        on_stack!($name $register, "4 * ((.Lword + 1) % 8) + 2 * (1 - .Lword / 8) + .Lodd")
    };
}

/// Adds to a word the product of a's half `.Li` and b's half `.Lfirst + $j`, which is in `$b`. A
/// square takes only those below the diagonal.
macro_rules! term {
    ($word:ident, $a:ident, $j:literal, $b:ident) => {
        concat!(
            ".if .Lsquare == 0 || .Lfirst + ", $j, " < .Li\n",
            ".set .Ltops, .Ltops + (", $j, " / 6)\n",
            // A pass's first row has nothing to add to, and a row's last product may overwrite a's half.
            ".if .Lempty\n",
                op!(mov $word, $b), op!(muls $word, $a, $word),
            ".elseif ", $j, " >= 6\n",
                op!(muls $a, $b, $a), op!(adcs $word, $a),
            ".elseif .Lthumb2\n",
                op!(mul r5, $a, $b), op!(adcs $word, r5),
            ".else\n",
                op!(mov r5, $b), op!(muls r5, $a, r5), op!(adcs $word, r5),
            ".endif\n.endif\n",
        )
    };
}

/// Adds a's half `.Li`, if there is one, times four halves of b.
macro_rules! row {
    ($a:ident, $lowest:literal: $($word:ident += $j:literal $b:ident),+) => {
        concat!(
            ".if .Li >= 0 && .Li < 16 && (.Lsquare == 0 || .Lfirst + ", $lowest, " < .Li)\n",
            on_stack!(ldr $a, "32 + .Li"),
            $(term!($word, $a, $j, $b),)+
            ".set .Lempty, 0\n",
            ".endif\n",
        )
    };
}

/// At each step, adds the two rows that start at one word, and stores that word.
///
/// The highest of the four words starts as a carry, 0 or 1, and a product is at most 2^32 − 2^17 + 1.
/// So only a second row to reach it can carry out, which `.Ltops` counts, and that carry becomes the next
/// highest word. A row of a square that stops short cannot either, since its last word was zero.
macro_rules! steps {
    ([$step:literal $($later:literal)*] $w0:ident $w1:ident $w2:ident $w3:ident $a:ident) => {
        concat!(
            ".set .Lword, .Lfirst / 2 + ", $step, "\n",
            ".set .Li, 2 * ", $step, " + .Lodd - 1; .set .Ltops, 0\n",
            row!($a, 1: $w0 += 1 r9, $w1 += 3 r11, $w2 += 5 lr, $w3 += 7 r7),
            ".set .Li, .Li + 1\n",
            row!($a, 0: $w0 += 0 r8, $w1 += 2 r10, $w2 += 4 r12, $w3 += 6 r6),
            op!(movs $a, 0), ".if .Ltops == 2\n", op!(adcs $a, $a), ".endif\n",
            // This addition's carry enters the next row.
            ".if .Lword < .Lfilled\n", of_sum!(ldr r5), op!(adds $w0, r5), ".endif\n",
            of_sum!(str $w0),
            steps!([$($later)*] $w1 $w2 $w3 $a $w0),
        )
    };
    ([] $w0:ident $w1:ident $w2:ident $w3:ident $a:ident) => {
        concat!(op!(movs $a, 0), last!($w0, $a), last!($w1, $a), last!($w2, $a), last!($w3, $a))
    };
}

/// Stores a word that is left after the steps. A product has no seventeenth.
macro_rules! last {
    ($word:ident, $zero:ident) => {
        concat!(
            ".set .Lword, .Lword + 1\n",
            ".if .Lword < 16\n",
            ".if .Lword < .Lfilled\n", of_sum!(ldr r5), op!(adcs $word, r5),
            ".elseif .Lfilled\n", op!(adcs $word, $zero),
            ".endif\n",
            of_sum!(str $word),
            ".endif\n",
        )
    };
}

/// Adds to E or O the rows of the eight halves that are in registers. So far it has `$filled` words.
macro_rules! pass {
    (odd: $odd:literal, filled: $filled:literal, steps: $steps:tt) => {
        concat!(
            ".set .Lodd, ", $odd, "\n.set .Lfilled, ", $filled, "\n",
            // Either clears the carry flag. A square's first rows are short.
            ".set .Lempty, 1 - .Lsquare\n",
            ".if .Lsquare\n movs r0, #0; movs r1, #0; movs r2, #0; adds r3, r0, #0\n",
            ".else\n adds r0, #0\n .endif\n",
            steps!($steps r0 r1 r2 r3 r4),
        )
    };
}

/// Takes eight halves of b into registers, from half `$first` up. A square takes those of 2a.
macro_rules! hold {
    ($first:literal) => {
        concat!(
            ".set .Lfirst, ", $first, "\n",
            on_stack!(ldr r2, 49),
            // This also clears the carry flag.
            "adds r2, #2 * .Lfirst\n",
            ".if .Lsquare && .Lfirst\n", "subs r2, #4; ldm r2!, {{r5}}; adds r5, r5\n", ".endif\n",
            "ldm r2!, {{r0, r1, r3, r7}}\n",
            ".if .Lsquare\n", "adcs r0, r0; adcs r1, r1; adcs r3, r3; adcs r7, r7\n", ".endif\n",
            "uxth r5, r0; mov r8, r5; lsrs r0, #16; mov r9, r0\n",
            "uxth r5, r1; mov r10, r5; lsrs r1, #16; mov r11, r1\n",
            "uxth r5, r3; mov r12, r5; lsrs r3, #16; mov lr, r3\n",
            "uxth r6, r7; lsrs r7, #16",
        )
    };
}

/// Stores the next four halves of a, which stay in r4–r7.
macro_rules! split {
    () => {
        concat!(
            "ldm r1!, {{r4, r6}}; lsrs r5, r4, #16; uxth r4, r4; lsrs r7, r6, #16; uxth r6, r6\n",
            "stm r0!, {{r4-r7}}",
        )
    };
}

product! {
    /// a·b.
    fn mul(a, b) {
        ".set .Lsquare, 0",
        enter!(),
        ".rept 4", split!(), ".endr",
        hold!(0),
        pass!(odd: 0, filled: 0, steps: [0 1 2 3 4 5 6 7 8]),
        pass!(odd: 1, filled: 0, steps: [0 1 2 3 4 5 6 7]),
        hold!(8),
        pass!(odd: 0, filled: 13, steps: [0 1 2 3 4 5 6 7 8]),
        pass!(odd: 1, filled: 12, steps: [0 1 2 3 4 5 6 7]),
    }
}

/// Starts the next word of E as aᵢ·(aᵢ + tᵢ), with tᵢ in r2.
macro_rules! diagonal {
    ($($a:ident)+) => {
        concat!($(
            op!(adds r2, $a), op!(muls r2, $a, r2), of_sum!(str r2), op!(lsrs r2, $a, 15),
            ".set .Lword, .Lword + 1\n",
        )+)
    };
}

product! {
    /// a², with no doubling of the sums.
    ///
    /// Half aᵢ multiplies itself and twice all that lies below it. That double has the halves of 2a
    /// below i, and above them tᵢ, the top bit of aᵢ₋₁.
    fn square(a) {
        ".set .Lsquare, 1; .set .Lodd, 0; .set .Lword, 0",
        "movs r2, r1",
        enter!(),
        "movs r2, #0",
        ".rept 4", split!(), diagonal!(r4 r5 r6 r7), ".endr",
        hold!(0),
        pass!(odd: 0, filled: 16, steps: [1 2 3 4 5 6 7 8]),
        pass!(odd: 1, filled: 0, steps: [0 1 2 3 4 5 6 7]),
        hold!(8),
        pass!(odd: 0, filled: 16, steps: [5 6 7 8]),
        pass!(odd: 1, filled: 12, steps: [4 5 6 7]),
    }
}

/// a to the power 2^times, for times ≥ 1.
// SAFETY: it only calls `square`, and restores the registers that it uses.
#[unsafe(naked)]
pub extern "C" fn square_times<const THUMB2: bool>(a: &Limbs, times: u32) -> Limbs {
    square_times!(square::<THUMB2>)
}

/// Pops words k + 8 and k of E and O, and leaves word k of the result in r4: 2^256 ≡ 38, which r7 holds.
///
/// r1 is the carry. r2 is the high half of O's word k + 7, which falls in E's word k + 8.
macro_rules! reduce_word {
    () => {
        concat!(
            // The two halves of the product's word k + 8, times 38, go to r1 and r3.
            "pop {{r3, r4}}\n",
            "uxth r5, r3; adds r2, r5; muls r2, r7, r2; adds r1, r2\n",
            "lsrs r3, #16; uxth r5, r4; adds r3, r5; muls r3, r7, r3; lsrs r2, r4, #16\n",
            "pop {{r4, r5}}\n",
            "uxth r6, r5; adds r3, r6; lsrs r5, #16; lsls r6, r3, #16; lsrs r3, #16\n",
            "adds r4, r6; adcs r3, r5; adds r4, r1; movs r1, #0; adcs r1, r3",
        )
    };
}

/// The end of both products, which returns to their caller.
///
/// The top word goes first, so that all from bit 255 up, times 19, can be the first carry. It takes the
/// high halves of O's words 6 and 14 with it, which keeps the last carry below 2^8.
// SAFETY: only `product!` calls it, with the frame that it expects.
#[unsafe(naked)]
unsafe extern "C" fn reduce() {
    naked_asm!(
        on_stack!(ldr r0, 48),
        "movs r7, #38",
        ".set .Lodd, 1; .set .Lword, 14",
        of_sum!(ldr r2),
        "lsrs r2, #16",
        ".set .Lword, 6",
        of_sum!(ldr r1),
        "uxth r3, r1; lsrs r1, #16",
        of_sum!(str r3),
        reduce_word!(),
        "adds r4, r4; adcs r1, r1; lsrs r4, #1; mov r12, r4; movs r3, #19; muls r1, r3, r1",
        ".rept 7",
        reduce_word!(),
        "stm r0!, {{r4}}",
        ".endr",
        "add r1, r12; str r1, [r0]",
        "add sp, #4 * 18; pop {{r4-r7}}; mov r8, r4; mov r9, r5; mov r10, r6; mov r11, r7",
        "pop {{r4-r7, pc}}",
    )
}
