//! Two backends as one, for a CPU that can work on both at once.
//!
//! A product is a long chain of dependent steps, and uses either the vector unit or the integer one.
//! Written next to it, an independent product runs in the slots that the first leaves idle.

use saltflat_base::internal::{LaneBits, Token};

use crate::element::{Backend, Packed};

/// The lanes of `A`, and then those of `B`. Outlining `A` must also enable what `B` needs.
#[derive(Clone, Copy, Debug)]
pub struct Beside<A, B>(pub A, pub B);

impl<A: Token, B: Copy> Token for Beside<A, B> {
    #[inline(always)]
    fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        self.0.outline(f)
    }
}

/// Runs each method on both backends, each with its own part of the arguments.
macro_rules! on_both {
    ($(fn $name:ident($($argument:ident: $Type:ty),*);)+) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $Type),*) -> Self::Limbs {
            (self.0.$name($(&$argument.0),*), self.1.$name($(&$argument.1),*))
        }
    )+};
}

impl<A: Backend, B: Backend> Backend for Beside<A, B> {
    const LANES: usize = A::LANES + B::LANES;
    type Limbs = (A::Limbs, B::Limbs);
    type Mask = (A::Mask, B::Mask);

    #[inline(always)]
    fn outline_if_long<R>(self, f: impl FnOnce() -> R) -> R {
        self.outline(f)
    }

    #[inline(always)]
    fn load<'a>(self, lane: impl Fn(usize) -> &'a Packed) -> Self::Limbs {
        (self.0.load(&lane), self.1.load(|i| lane(A::LANES + i)))
    }

    #[inline(always)]
    fn store(self, a: &Self::Limbs, mut lane: impl FnMut(usize, Packed)) {
        self.0.store(&a.0, &mut lane);
        self.1.store(&a.1, |i, value| lane(A::LANES + i, value));
    }

    on_both! {
        fn add(a: &Self::Limbs, b: &Self::Limbs);
        fn sub(a: &Self::Limbs, b: &Self::Limbs);
        fn carry(a: &Self::Limbs);
        fn mul(a: &Self::Limbs, b: &Self::Limbs);
        fn square(a: &Self::Limbs);
    }

    #[inline(always)]
    fn mul_small(self, a: &Self::Limbs, small: u32) -> Self::Limbs {
        (self.0.mul_small(&a.0, small), self.1.mul_small(&a.1, small))
    }

    #[inline(always)]
    fn mask(self, bits: LaneBits) -> Self::Mask {
        (self.0.mask(bits), self.1.mask(bits >> A::LANES))
    }

    #[inline(always)]
    fn select(
        self,
        mask: Self::Mask,
        picked: &Self::Limbs,
        otherwise: &Self::Limbs,
    ) -> Self::Limbs {
        (
            self.0.select(mask.0, &picked.0, &otherwise.0),
            self.1.select(mask.1, &picked.1, &otherwise.1),
        )
    }
}
