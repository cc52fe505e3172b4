//! Selects single instructions on vectors. One operation may take several, with registers of their own between them.

use interp_bytecode::Number;
use interp_runtime::code::vector::{Bits, Parts};
use interp_runtime::world::Kind;

use super::Selector;
use crate::backend::operand::{RegClass, Role, VReg};
use crate::backend::x64::inst::Scale;
use crate::backend::x64::template::{Addressing, ImmOr, Input, Operand, Template, VectorTemplate};
use crate::backend::x64::vector::Mnemonic;
use crate::ir::{Operator, Value, VectorAccess};

/// What an instruction reads.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Value(Value),
    Register(VReg),
    Constant(Bits),
}

impl Source {
    pub fn filled(lane: Number, bits: u64) -> Self {
        Self::Constant(Bits::of_lanes(lane, |_| bits))
    }
}

/// An instruction, with its width.
#[derive(Clone, Copy)]
pub(super) struct Named(pub Mnemonic, pub bool);

impl Named {
    pub fn template(self, first: Option<Operand>, second: Option<Operand>, rm: Input) -> VectorTemplate {
        VectorTemplate { mnemonic: self.0, is_wide: self.1, first, second, rm, last: None }
    }
}

impl Selector<'_, '_> {
    pub(super) fn make_room_for(&mut self, kind: Kind) {
        if kind.is_vector() {
            self.function.flow.float_words = self.function.flow.float_words.max(Parts::Words.count_in(kind));
        }
    }

    /// Makes a register that has been written the home of a value.
    pub(super) fn bind(&mut self, value: Value, source: Source) {
        let kind = self.graph.kind(value);
        self.make_room_for(kind);
        self.registers[value.index()] = Some(self.in_register(source, kind == Kind::V256));
    }

    pub(super) fn fresh_def(&mut self, class: RegClass) -> (VReg, Operand) {
        let register = self.function.flow.new_value(class);
        (register, self.add(register, Role::Def))
    }

    pub(super) fn push_vector(&mut self, template: VectorTemplate) {
        self.make_room_for(if template.is_wide { Kind::V256 } else { Kind::V128 });
        self.push(Template::Vector(template));
    }

    /// This may take an instruction, so it must come before any operand of the next is declared.
    pub(super) fn in_register(&mut self, source: Source, is_wide: bool) -> VReg {
        match source {
            Source::Value(value) => self.materialize(value),
            Source::Register(register) => register,
            Source::Constant(bits) if bits == Bits::default() => {
                let (register, dst) = self.fresh_def(RegClass::Float);
                self.push(Template::FloatConstant { dst, bits: 0 });
                register
            }
            Source::Constant(_) => self.one_to(RegClass::Float, Named(Mnemonic::Vmovups, is_wide), source, None),
        }
    }

    pub(super) fn use_of(&mut self, register: VReg) -> Operand {
        self.add(register, Role::Use)
    }

    /// A load becomes the operand only if it has at least the `size` bytes that the instruction reads.
    pub(super) fn vector_input(&mut self, source: Source, size: u32) -> Input {
        let register = match source {
            Source::Constant(bits) => {
                self.function.vector_constants.push(bits);
                return Input::Vector(self.function.vector_constants.len() - 1);
            }
            Source::Value(value) if self.is_deferred[value.index()] && self.size_read_by(value) >= size => {
                return Input::Memory(self.address_read_by(value));
            }
            Source::Value(value) => self.materialize(value),
            Source::Register(register) => register,
        };
        // A spill slot is as large as any vector of the function, but an integer's is not.
        let role = if self.function.flow.class_of(register) == RegClass::Float { Role::AnyUse } else { Role::Use };
        Input::Operand(self.add(register, role))
    }

    fn size_read_by(&self, load: Value) -> u32 {
        match self.graph[load].op {
            Operator::LoadVector(access) => access.size.into(),
            Operator::Load(memory) => memory.scalar.size(),
            _ => 0,
        }
    }

    pub(super) fn vector_address(&mut self, inst: Value, access: VectorAccess) -> Addressing {
        let args = &self.graph[inst].args;
        let index = Scale::of(access.scale.into()).map(|scale| (self.reg(args[1]), scale));
        Addressing { index, ..self.based(args[0], access.offset) }
    }

    /// `name dst, a`, where `a` may be `size` bytes of memory.
    pub(super) fn one_reading(&mut self, name: Named, a: Source, size: u32) -> Source {
        let rm = self.vector_input(a, size);
        let (register, dst) = self.fresh_def(RegClass::Float);
        self.push_vector(name.template(Some(dst), None, rm));
        Source::Register(register)
    }

    /// `name dst, a, immediate`. An instruction that gives an integer takes no memory.
    pub(super) fn one_to(&mut self, class: RegClass, name: Named, a: Source, immediate: Option<u8>) -> VReg {
        let rm = match class {
            RegClass::Int => {
                let a = self.in_register(a, name.1);
                Input::Operand(self.use_of(a))
            }
            _ => self.vector_input(a, whole(name)),
        };
        let (register, dst) = self.fresh_def(class);
        self.push_vector(VectorTemplate { last: immediate.map(ImmOr::Imm), ..name.template(Some(dst), None, rm) });
        register
    }

    pub(super) fn one(&mut self, name: Named, a: Source) -> Source {
        self.one_reading(name, a, whole(name))
    }

    pub(super) fn one_with(&mut self, name: Named, a: Source, immediate: u8) -> Source {
        Source::Register(self.one_to(RegClass::Float, name, a, Some(immediate)))
    }

    /// `name dst, a, b`. The result is of `a`'s class.
    pub(super) fn two(&mut self, name: Named, a: Source, b: Source) -> Source {
        self.two_and(name, a, b, None)
    }

    pub(super) fn two_with(&mut self, name: Named, a: Source, b: Source, immediate: u8) -> Source {
        self.two_and(name, a, b, Some(ImmOr::Imm(immediate)))
    }

    pub(super) fn two_and(&mut self, name: Named, a: Source, b: Source, last: Option<ImmOr<VReg, u8>>) -> Source {
        let a = self.in_register(a, name.1);
        let (rm, second) = (self.vector_input(b, whole(name)), self.use_of(a));
        let last = last.map(|last| match last {
            ImmOr::Imm(immediate) => ImmOr::Imm(immediate),
            ImmOr::Other(register) => ImmOr::Other(self.use_of(register)),
        });
        let (register, dst) = self.fresh_def(self.function.flow.class_of(a));
        self.push_vector(VectorTemplate { last, ..name.template(Some(dst), Some(second), rm) });
        Source::Register(register)
    }

    /// For a shift by an immediate, which names its result second.
    pub(super) fn shifted(&mut self, name: Named, a: Source, count: u8) -> Source {
        let a = self.in_register(a, name.1);
        let (rm, (register, dst)) = (Input::Operand(self.use_of(a)), self.fresh_def(RegClass::Float));
        self.push_vector(VectorTemplate { last: Some(ImmOr::Imm(count)), ..name.template(None, Some(dst), rm) });
        Source::Register(register)
    }

    /// For an instruction that names its result last.
    pub(super) fn extracted(&mut self, class: RegClass, name: Named, a: Source, index: u8) -> Source {
        let a = self.in_register(a, name.1);
        let (first, (register, dst)) = (self.use_of(a), self.fresh_def(class));
        let template = name.template(Some(first), None, Input::Operand(dst));
        self.push_vector(VectorTemplate { last: Some(ImmOr::Imm(index)), ..template });
        Source::Register(register)
    }

    /// For an operand that several instructions read: a load is made once.
    pub(super) fn shared(&mut self, source: Source) -> Source {
        if let Source::Value(value) = source { Source::Register(self.materialize(value)) } else { source }
    }
}

fn whole(Named(_, is_wide): Named) -> u32 {
    if is_wide { 32 } else { 16 }
}
