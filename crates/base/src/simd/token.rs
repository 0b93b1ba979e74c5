//! Tokens: values that prove that the CPU has some instructions.

/// A value that cannot be made unless the CPU has certain instructions, so that code which holds
/// one can use them safely.
///
/// # Inlining
///
/// Code that is generic over a token must be `#[inline(always)]` from the nearest
/// [`outline`](Self::outline) down, closures included, or each intrinsic becomes a call.
pub trait Token: Copy {
    /// Runs `f` in its own function, with the instructions enabled.
    #[inline(never)]
    fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        f()
    }

    /// Runs `f` in line, or in its own function where code size and stack matter more than a call.
    #[inline(always)]
    fn outline_for_size<R>(self, f: impl FnOnce() -> R) -> R {
        if cfg!(unoptimised) { self.outline(f) } else { f() }
    }
}

/// Evaluates an expression through [`Token::outline`].
#[doc(hidden)]
#[macro_export]
macro_rules! outline {
    ($token:expr, $body:expr) => {
        $crate::internal::Token::outline(
            $token,
            #[inline(always)]
            || $body,
        )
    };
}

/// Evaluates an expression through [`Token::outline_for_size`].
#[doc(hidden)]
#[macro_export]
macro_rules! outline_for_size {
    ($token:expr, $body:expr) => {
        $crate::internal::Token::outline_for_size(
            $token,
            #[inline(always)]
            move || $body,
        )
    };
}

/// Makes a wrapper a [`Token`] for the same instructions as its first field.
#[doc(hidden)]
#[macro_export]
macro_rules! wrapped_token {
    (impl$(<$Inner:ident: $Bound:path>)? for $Wrapper:ty) => {
        impl$(<$Inner: $Bound>)? $crate::internal::Token for $Wrapper {
            #[inline(always)]
            fn outline<R>(self, f: impl FnOnce() -> R) -> R {
                $crate::internal::Token::outline(self.0, f)
            }
        }
    };
}
