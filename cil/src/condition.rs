//! The algebra of comparisons.

use interp_bytecode::Condition::{self, *};

/// Holds exactly when `condition` does not. For floats, that flips what happens to NaN.
pub fn negated(condition: Condition, is_float: bool) -> Condition {
    let (of_integers, of_floats) = match condition {
        Eq => (Ne, Ne),
        Ne => (Eq, Eq),
        Lt => (Ge, GeUn),
        Le => (Gt, GtUn),
        Gt => (Le, LeUn),
        Ge => (Lt, LtUn),
        LtUn => (GeUn, Ge),
        LeUn => (GtUn, Gt),
        GtUn => (LeUn, Le),
        GeUn => (LtUn, Lt),
    };
    if is_float { of_floats } else { of_integers }
}

/// Means the same with the operands swapped.
pub fn mirrored(condition: Condition) -> Condition {
    match condition {
        Eq | Ne => condition,
        Lt => Gt,
        Le => Ge,
        Gt => Lt,
        Ge => Le,
        LtUn => GtUn,
        LeUn => GeUn,
        GtUn => LtUn,
        GeUn => LeUn,
    }
}
