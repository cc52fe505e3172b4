//! Prints a method's body. Registers are numbered in the order of their declarations, so each is declared as late as
//! that order allows: usually by the instruction that first writes it.

use std::fmt::Display;

use super::{Printed, Printer};
use crate::*;

/// Starts a statement's line.
const STATEMENT: &str = "\n        ";

/// For each instruction, and for the end of the code, whether anything refers to it.
fn labelled(body: &Body) -> Vec<bool> {
    let mut labelled = vec![false; body.code.len() + 1];
    let mut mark = |label: Label| labelled[label.0 as usize] = true;
    body.code.iter().flat_map(Instr::targets).copied().for_each(&mut mark);
    for handler in &body.handlers {
        [handler.start, handler.end, handler.target].into_iter().for_each(&mut mark);
        if let HandlerKind::Filter(entry) = handler.kind {
            mark(entry);
        }
    }
    labelled
}

impl Printer<'_> {
    pub(super) fn body(&mut self, body: &Body) -> Printed {
        self.put(" {")?;
        for (index, &ty) in body.locals.iter().enumerate() {
            self.put(format_args!("{STATEMENT}local ${index}: "))?;
            self.ty(ty)?;
        }
        let mut declared = self.register_names.len();
        let mut lines = body.lines.iter().peekable();
        let mut file = None;
        for (index, is_labelled) in labelled(body).into_iter().enumerate() {
            if is_labelled {
                self.put(format_args!("\n    L{index}:"))?;
            }
            while let Some(point) = lines.next_if(|point| point.start.0 as usize == index) {
                self.put(format_args!("{STATEMENT}line {}", point.line))?;
                self.after(" ", (file.replace(point.file) != Some(point.file)).then_some(point.file), Self::name)?;
            }
            if let Some(instr) = body.code.get(index) {
                self.instruction(instr, &body.registers, &mut declared)?;
            }
        }
        self.declare(&body.registers, &mut declared)?;
        body.handlers.iter().try_for_each(|handler| self.handler(handler))?;
        self.put("\n    }")
    }

    /// Declares those of the registers that are not declared yet.
    fn declare(&mut self, registers: &[TypeId], declared: &mut usize) -> Printed {
        for run in registers.get(*declared..).unwrap_or_default().chunk_by(PartialEq::eq) {
            self.put(STATEMENT)?;
            self.list(["reg %", ", %", ": "], *declared..*declared + run.len(), Self::put)?;
            self.ty(run[0])?;
            *declared += run.len();
        }
        Ok(())
    }

    fn instruction(&mut self, instr: &Instr, registers: &[TypeId], declared: &mut usize) -> Printed {
        let mut needed = instr.def().map_or(0, |def| def.0 as usize);
        instr.for_each_use(|reg| needed = needed.max(reg.0 as usize + 1));
        self.declare(&registers[..needed], declared)?;
        self.put(STATEMENT)?;
        if let Some(def) = instr.def() {
            self.register(def)?;
            if def.0 as usize == *declared {
                self.put(": ")?;
                self.ty(registers[*declared])?;
                *declared += 1;
            }
            self.put(" = ")?;
        }
        self.put(instr.mnemonic())?;
        instr.print_operands(&mut OperandPrinter { printer: self, left: instr.opcode().operands.len(), is_first: true })
    }

    fn register(&mut self, reg: Reg) -> Printed {
        match self.register_names.get(reg.0 as usize) {
            Some(&Some(name)) => self.put(name),
            _ => self.put(format_args!("%{}", reg.0)),
        }
    }

    fn label(&mut self, label: Label) -> Printed {
        self.put(format_args!("L{}", label.0))
    }

    fn handler(&mut self, handler: &Handler) -> Printed {
        self.put(STATEMENT)?;
        self.list(["try ", " to ", ""], [handler.start, handler.end], Self::label)?;
        match handler.kind {
            HandlerKind::Catch(ty) => self.after(" catch ", Some(ty), Self::ty),
            HandlerKind::Filter(entry) => self.after(" filter ", Some(entry), Self::label),
            HandlerKind::Fault { state } => self.after(" fault ", Some(state), Self::register),
        }?;
        self.after(" into ", Some(handler.exception), Self::register)?;
        self.after(" at ", Some(handler.target), Self::label)
    }
}

/// Takes an instruction's operands, in the order of the opcode table.
pub(crate) struct OperandPrinter<'p, 'a> {
    printer: &'p mut Printer<'a>,
    /// How many operands come after the current one.
    left: usize,
    is_first: bool,
}

impl<'a> OperandPrinter<'_, 'a> {
    pub(crate) fn operand(&mut self, operand: &impl Print) -> Printed {
        self.left -= 1;
        operand.print(self)
    }

    /// Starts an operand that is written after the mnemonic.
    fn next(&mut self) -> Result<&mut Printer<'a>, super::TooLong> {
        self.printer.put(if std::mem::take(&mut self.is_first) { " " } else { ", " })?;
        Ok(self.printer)
    }

    fn plain(&mut self, operand: impl Display) -> Printed {
        self.next()?.put(operand)
    }

    /// A list needs brackets only if other operands follow it.
    fn list<T: Copy>(&mut self, items: &[T], print: impl Fn(&mut Printer<'a>, T) -> Printed) -> Printed {
        if self.left == 0 {
            return items.iter().try_for_each(|&item| print(self.next()?, item));
        }
        self.plain('[')?;
        self.printer.list(["", ", ", ""], items.iter().copied(), print)?;
        self.printer.put(']')
    }
}

pub(crate) trait Print {
    /// Prints nothing, for an operand that is written in or before the mnemonic.
    fn print(&self, _to: &mut OperandPrinter) -> Printed {
        Ok(())
    }
}

impl Print for BinaryOp {}
impl Print for UnaryOp {}
impl Print for Condition {}
impl Print for Number {}
impl Print for Def {}
impl Print for Option<Def> {}

macro_rules! operands {
    (|$value:ident, $to:ident| $($ty:ty: $print:expr;)*) => {$(
        impl Print for $ty {
            fn print(&self, $to: &mut OperandPrinter) -> Printed {
                let $value = self;
                $print
            }
        }
    )*};
}

operands! { |value, to|
    Reg: to.next()?.register(*value);
    Option<Reg>: value.map_or(Ok(()), |reg| reg.print(to));
    List<Reg>: to.list(value, Printer::register);
    Local: to.plain(format_args!("${}", value.0));
    Label: to.next()?.label(*value);
    List<Label>: to.list(value, Printer::label);
    Source: match value {
        Self::Reg(reg) => reg.print(to),
        Self::Imm(integer) => integer.print(to),
    };
    i64: to.plain(value);
    FloatBits: to.next()?.float(value.0);

    NameId: to.next()?.name(*value);
    LiteralId: to.next()?.literal(*value);
    BlobId: to.next()?.blob(*value);
    TypeId: to.next()?.ty(*value);
    SignatureId: to.next()?.signature(*value, false, 0);
    FieldRefId: to.next()?.field_ref(*value);
    MethodRefId: to.next()?.method_ref(*value);
}
