//! The sorts of register, and what it takes to read one as some type or to write one.

use std::fmt;

use interp_bytecode::{Def, Primitive, Reg};

use super::generics::is_subtype;
use super::{Checked, Fact, Slot, Verifier, reject, require};
use crate::world::{Class, Form};

/// What a register's declaration says of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    I32,
    I64,
    F32,
    F64,
    Ref,
    ByRef(Class),
    Struct(Class),
    /// A type parameter with no value, which may turn out to be any of the others.
    Open,
}

impl Sort {
    pub fn is_integer(self) -> bool {
        matches!(self, Self::I32 | Self::I64 | Self::Open)
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64 | Self::Open)
    }

    pub fn holds_byrefs(self) -> bool {
        matches!(self, Self::ByRef(_)) || matches!(self, Self::Struct(class) if class.is_byref_like())
    }
}

impl fmt::Display for Sort {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::I32 => f.write_str("i32"),
            Self::I64 => f.write_str("i64"),
            Self::F32 => f.write_str("f32"),
            Self::F64 => f.write_str("f64"),
            Self::Ref => f.write_str("a reference"),
            Self::ByRef(target) => write!(f, "ref {target}"),
            Self::Struct(class) => write!(f, "{class}"),
            Self::Open => f.write_str("a type parameter"),
        }
    }
}

pub(super) fn is_parameter(class: Class) -> bool {
    matches!(class.form, Form::ClassParam(_) | Form::MethodParam(_))
}

impl Verifier<'_> {
    pub(super) fn sort_of(&self, class: Class) -> Checked<Sort> {
        use Primitive::{F32, F64, I64, ISize, U64, USize, Void};
        Ok(match class.form {
            _ if class.is_reference() => Sort::Ref,
            Form::ByRef(target) => Sort::ByRef(target),
            Form::Pointer(_) | Form::FunctionPointer(_) => Sort::I64,
            Form::ClassParam(_) | Form::MethodParam(_) => Sort::Open,
            _ => match self.world.underlying(class)?.primitive() {
                None => Sort::Struct(class),
                Some(Void) => reject!("void is used as the type of a value"),
                Some(I64 | U64 | ISize | USize) => Sort::I64,
                Some(F32) => Sort::F32,
                Some(F64) => Sort::F64,
                Some(_) => Sort::I32,
            },
        })
    }

    pub(super) fn sort(&self, reg: Reg) -> Sort {
        self.declared[reg.0 as usize].1
    }

    pub(super) fn agree(&self, a: Sort, b: Sort) -> bool {
        match (a, b) {
            (Sort::Open, _) | (_, Sort::Open) => true,
            (Sort::ByRef(_), Sort::ByRef(_)) if self.is_lenient() => true,
            _ => a == b,
        }
    }

    pub(super) fn expect_sort(&self, reg: Reg, wanted: Sort) -> Checked {
        require!(self.agree(self.sort(reg), wanted), "register {} is {}, not {wanted}", reg.0, self.sort(reg));
        Ok(())
    }

    pub(super) fn read(&self, reg: Reg) -> Checked<Fact> {
        let fact = self.facts[reg.0 as usize];
        let hint = if self.in_filter { " (a filter starts with only its exception)" } else { "" };
        require!(fact.is_written, "register {} may be read before it is written{hint}", reg.0);
        Ok(fact)
    }

    pub(super) fn read_sort(&self, reg: Reg, wanted: Sort) -> Checked<Fact> {
        self.expect_sort(reg, wanted)?;
        self.read(reg)
    }

    pub(super) fn read_integer(&self, reg: Reg) -> Checked {
        require!(self.sort(reg).is_integer(), "register {} is {}, not an integer", reg.0, self.sort(reg));
        self.read(reg).map(drop)
    }

    /// Reads a register whose value must be one that a variable of type `wanted` can hold.
    pub(super) fn read_as(&self, reg: Reg, wanted: Class) -> Checked<Fact> {
        let fact = self.read_sort(reg, self.sort_of(wanted)?)?;
        if wanted.is_reference() {
            self.require_instance(reg, fact, wanted)?;
        }
        Ok(fact)
    }

    pub(super) fn require_instance(&self, reg: Reg, fact: Fact, wanted: Class) -> Checked {
        for &class in self.class_sets.members(fact.classes) {
            require!(!class.is_byref_like(), "register {} holds a boxed {class}, which is a ref struct", reg.0);
            let converts = self.is_subtype(class, wanted)? || self.narrows_at_run_time(reg, class, wanted);
            require!(converts, "register {} may hold {class}, which is not {wanted}", reg.0);
        }
        Ok(())
    }

    pub(super) fn is_subtype(&self, class: Class, wanted: Class) -> Checked<bool> {
        is_subtype(self.world, class, wanted)
    }

    pub(super) fn set(&mut self, slot: Slot, fact: Fact) {
        self.facts[slot] = fact;
        self.changed.push(slot);
    }

    pub(super) fn write(&mut self, Def(dst): Def, sort: Sort, fact: Fact) -> Checked {
        require!(
            self.agree(self.sort(dst), sort),
            "the result is {sort}, but register {} is {}",
            dst.0,
            self.sort(dst)
        );
        self.set(dst.0 as usize, fact);
        Ok(())
    }

    /// Writes a value of which only the type is known. Any byrefs in it point to the heap.
    pub(super) fn write_as(&mut self, dst: Def, class: Class) -> Checked {
        let fact = self.fact_of(class);
        self.write(dst, self.sort_of(class)?, fact)
    }

    pub(super) fn fact_of(&mut self, class: Class) -> Fact {
        if class.is_reference() { self.instance_of(class) } else { Fact::ZERO }
    }

    /// A reference to an object of the class, or to a box of it.
    pub(super) fn instance_of(&mut self, class: Class) -> Fact {
        Fact { classes: self.class_sets.single(class), ..Fact::ZERO }
    }

    pub(super) fn exception_class(&self) -> Checked<Class> {
        self.world.library_class("System.Exception", &[])
    }
}
