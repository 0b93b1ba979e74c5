//! Shorthands for writing kernels.

/// Repeats a block for each listed index. Limb loops left to the compiler stay rolled.
#[doc(hidden)]
#[macro_export]
macro_rules! unroll {
    ($index:ident in [$($value:literal),+] $body:block) => {
        $({
            let $index: usize = $value;
            $body
        })+
    };
}

/// Writes one-line trait methods on a token. After `unsafe:`, the bodies may call the intrinsics
/// that the token vouches for, and after `unsafe NAME:` they also have the token by that name.
/// `<N>` after a method's name declares a constant `i32`.
#[doc(hidden)]
#[macro_export]
macro_rules! lane_operations {
    (unsafe: $($methods:tt)+) => {
        $crate::lane_operations!(unsafe _token: $($methods)+);
    };
    (unsafe $token:ident: $(fn $name:ident$(<$N:ident>)?($($argument:ident: $Type:ty),*) -> $Output:ty = $body:expr;)+) => {
        $(
            #[inline(always)]
            #[allow(unused_unsafe, unused_variables)]
            fn $name$(<const $N: i32>)?(self, $($argument: $Type),*) -> $Output {
                let $token = self;
                // SAFETY: `self` exists, so the CPU has these instructions. A body reaches memory
                // only through references.
                unsafe { $body }
            }
        )+
    };
    ($(fn $name:ident$(<$N:ident>)?($($argument:ident: $Type:ty),*) -> $Output:ty = $body:expr;)+) => {
        $(
            #[inline(always)]
            fn $name$(<const $N: i32>)?(self, $($argument: $Type),*) -> $Output {
                $body
            }
        )+
    };
}
