//! serde's traits, and the module for curve25519-dalek's forms.

use saltflat_base::internal::serde::*;
use zeroize::Zeroizing;

use crate::{
    public::{EdwardsPoint, MontgomeryPoint, RistrettoPoint},
    scalar::Scalar,
};

/// Each type, and the newtypes that dalek puts around its tuple of 32 numbers.
macro_rules! stored {
    ($($Type:ident $newtypes:expr),+) => {$(
        impl Stored for $Type {
            const LEN: usize = 32;
            // As with all calls on these types, the stack is not cleared.
            const IS_SECRET: bool = false;
            const DALEK_2: Form = Form::Tuple(&$newtypes);
            const DALEK_3: Form = Self::DALEK_2;

            fn stored_bytes(&self) -> impl AsRef<[u8]> {
                Zeroizing::new(self.to_bytes())
            }
        }

        saltflat_base::serde_traits!(@public $Type);
    )+};
}

stored!(Scalar [], EdwardsPoint [], RistrettoPoint [], MontgomeryPoint ["MontgomeryPoint"]);

saltflat_base::serde_dalek_module! {
    /// Scalars and points as curve25519-dalek 4 and 5 store them: name this module in
    /// `#[serde(with = "…")]`.
    serde_dalek, DALEK_3
}
