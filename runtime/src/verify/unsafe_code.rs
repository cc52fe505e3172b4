//! Decides which methods are let off which rules.
//!
//! Every method is first held to all of them, so allowing pointers changes nothing for one that passes. One that does
//! not is tried again as unsafe code, with pointers admitted and the rules for byrefs waived.

use interp_bytecode::Body;

use super::pointer_search::uses_pointers;
use super::{Checked, Rules, Verdict, verify_by};
use crate::world::{Assembly, References};

/// What code that needs verifying may do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum UnsafeCode {
    #[default]
    Refused,
    /// It may use pointers. An assembly that uses none is still held to every rule.
    Allowed,
    /// The user vouches for all that is loaded, whether or not it uses pointers.
    VouchedFor,
}

impl UnsafeCode {
    pub fn allows_pointers(self) -> bool {
        match self {
            Self::Refused => false,
            Self::Allowed | Self::VouchedFor => true,
        }
    }

    /// Pointers can break any rule about byrefs, so those rules are waived for an assembly that has them. The base
    /// library's own pointers do not count, as it keeps those rules towards its callers.
    pub(crate) fn waives_byref_rules(self, assembly: Assembly) -> Checked<bool> {
        match self {
            Self::Refused => Ok(false),
            // .NET's own code is written with them, even where trimming has left none.
            Self::Allowed => {
                Ok(assembly.trust.needs_verifying() && (assembly.is_framework || uses_pointers(assembly)?))
            }
            Self::VouchedFor => Ok(true),
        }
    }
}

/// Verifies `body` as the code of the method whose references these are.
pub fn verify(references: &References, body: &Body, unsafe_code: UnsafeCode) -> Checked<Verdict> {
    let as_safe = verify_by(references, body, Rules::All).verdict;
    // An instruction that breaks a rule and also names something missing passes, as one that throws.
    let passes_whole = as_safe.as_ref().is_ok_and(|verdict| verdict.failures.is_empty());
    if passes_whole || !unsafe_code.allows_pointers() {
        return as_safe;
    }
    let as_unsafe = verify_by(references, body, Rules::ForUnsafeCode);
    let gains_nothing = match (&as_safe, &as_unsafe.verdict) {
        (Ok(safe), Ok(other)) => safe.failures == other.failures,
        (Ok(_), Err(_)) => true,
        (Err(_), _) => false,
    };
    if gains_nothing || !(as_unsafe.met_pointers || unsafe_code.waives_byref_rules(references.user.assembly)?) {
        return as_safe;
    }
    Ok(Verdict { is_unsafe: true, ..as_unsafe.verdict? })
}
