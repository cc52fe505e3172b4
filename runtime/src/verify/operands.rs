//! The sorts of register, and what it takes to read one as some type or to write one.

use std::fmt;

use interp_bytecode::{Def, Primitive, Reg};

use super::generics::is_subtype;
use super::{Checked, Fact, Slot, Verifier, reject, rejection, require};
use crate::Fault;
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
    #[inline]
    pub(super) fn sort_of(&self, class: Class) -> Checked<Sort> {
        if class.is_reference() { Ok(Sort::Ref) } else { self.sort_of_value(class) }
    }

    fn sort_of_value(&self, class: Class) -> Checked<Sort> {
        use Primitive::{F32, F64, I64, ISize, U64, USize, Void};
        Ok(match class.form {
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

    #[inline]
    pub(super) fn agree(&self, a: Sort, b: Sort) -> bool {
        a == b || self.may_agree(a, b)
    }

    #[cold]
    fn may_agree(&self, a: Sort, b: Sort) -> bool {
        match (a, b) {
            (Sort::Open, _) | (_, Sort::Open) => true,
            (Sort::ByRef(_), Sort::ByRef(_)) => self.is_lenient(),
            _ => false,
        }
    }

    #[inline]
    pub(super) fn expect_sort(&self, reg: Reg, wanted: Sort) -> Checked {
        if self.agree(self.sort(reg), wanted) { Ok(()) } else { Err(self.wrong_operand(reg, wanted)) }
    }

    #[cold]
    fn wrong_operand(&self, reg: Reg, wanted: Sort) -> Fault {
        rejection(format_args!("register {} is {}, not {wanted}", reg.0, self.sort(reg)))
    }

    #[inline]
    pub(super) fn read(&self, reg: Reg) -> Checked<Fact> {
        let fact = self.facts[reg.0 as usize];
        if fact.is_written { Ok(fact) } else { Err(self.unwritten(reg)) }
    }

    #[cold]
    fn unwritten(&self, reg: Reg) -> Fault {
        let hint = if self.in_filter { " (a filter starts with only its exception)" } else { "" };
        rejection(format_args!("register {} may be read before it is written{hint}", reg.0))
    }

    #[inline]
    pub(super) fn read_sort(&self, reg: Reg, wanted: Sort) -> Checked<Fact> {
        self.expect_sort(reg, wanted)?;
        self.read(reg)
    }

    pub(super) fn read_integer(&self, reg: Reg) -> Checked {
        require!(self.sort(reg).is_integer(), "register {} is {}, not an integer", reg.0, self.sort(reg));
        self.read(reg).map(drop)
    }

    /// Reads a register whose value must be one that a variable of type `wanted` can hold.
    #[inline]
    pub(super) fn read_as(&self, reg: Reg, wanted: Class) -> Checked<Fact> {
        self.require_value(reg, wanted).map(|()| self.facts[reg.0 as usize])
    }

    /// Does the checks of `read_as`.
    pub(super) fn require_value(&self, reg: Reg, wanted: Class) -> Checked {
        if wanted.is_reference() {
            return self.require_instance(reg, self.read_sort(reg, Sort::Ref)?, wanted);
        }
        if self.declared[reg.0 as usize].0 != wanted {
            self.expect_sort(reg, self.sort_of_value(wanted)?)?;
        }
        self.read(reg).map(drop)
    }

    #[inline(always)]
    pub(super) fn require_instance(&self, reg: Reg, fact: Fact, wanted: Class) -> Checked {
        match self.class_sets.members(fact.classes) {
            [] => Ok(()),
            &[class] if class == wanted && !class.is_byref_like() => Ok(()),
            classes => self.require_conversions(reg, classes, wanted),
        }
    }

    #[inline(never)]
    fn require_conversions(&self, reg: Reg, classes: &[Class], wanted: Class) -> Checked {
        for &class in classes {
            require!(!class.is_byref_like(), "register {} holds a boxed {class}, which is a ref struct", reg.0);
            let converts = self.is_subtype(class, wanted)? || self.narrows_at_run_time(reg, class, wanted);
            require!(converts, "register {} may hold {class}, which is not {wanted}", reg.0);
        }
        Ok(())
    }

    pub(super) fn is_subtype(&self, class: Class, wanted: Class) -> Checked<bool> {
        is_subtype(self.world, class, wanted)
    }

    /// The slot is not a register's.
    pub(super) fn set(&mut self, slot: Slot, fact: Fact) {
        self.facts[slot] = fact;
        self.changed.push(slot);
    }

    /// An instruction does this once, and last.
    #[inline]
    pub(super) fn write(&mut self, Def(dst): Def, sort: Sort, fact: Fact) -> Checked {
        if !self.agree(self.sort(dst), sort) {
            return Err(self.wrong_result(dst, sort));
        }
        self.facts[dst.0 as usize] = fact;
        debug_assert!(self.written.is_none(), "an instruction writes one register at most");
        self.written = Some(dst.0 as usize);
        Ok(())
    }

    #[cold]
    fn wrong_result(&self, dst: Reg, sort: Sort) -> Fault {
        rejection(format_args!("the result is {sort}, but register {} is {}", dst.0, self.sort(dst)))
    }

    /// Writes a value of which only the type is known. Any byrefs in it point to the heap.
    pub(super) fn write_as(&mut self, dst: Def, class: Class) -> Checked {
        self.write_holding(dst, class, Fact::ZERO)
    }

    /// The same, but `byrefs` is what is known of it if it holds any.
    pub(super) fn write_holding(&mut self, dst: Def, class: Class, byrefs: Fact) -> Checked {
        if class.is_reference() {
            let fact = self.instance_of(class);
            return self.write(dst, Sort::Ref, fact);
        }
        let (declared, sort) = self.declared[dst.0.0 as usize];
        let sort = if declared == class { sort } else { self.sort_of_value(class)? };
        self.write(dst, sort, if sort.holds_byrefs() { byrefs } else { Fact::ZERO })
    }

    pub(super) fn fact_of(&mut self, class: Class) -> Fact {
        if class.is_reference() { self.instance_of(class) } else { Fact::ZERO }
    }

    /// A reference to an object of the class, or to a box of it.
    #[inline]
    pub(super) fn instance_of(&mut self, class: Class) -> Fact {
        Fact { classes: self.class_sets.single(class), ..Fact::ZERO }
    }

    pub(super) fn exception_class(&self) -> Checked<Class> {
        self.world.library_class("System.Exception", &[])
    }
}
