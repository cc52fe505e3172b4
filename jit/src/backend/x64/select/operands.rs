//! Declares the operands of the template being selected.
//!
//! Constants and the addresses of locals have no lasting register: each use makes them afresh, which is as cheap as a load from the frame.

use interp_runtime::world::Kind;

use super::Selector;
use crate::backend::KeptAddress;
use crate::backend::operand::{self, PReg, RegClass, Role, VReg};
use crate::backend::x64::inst::{Imm, Scale};
use crate::backend::x64::template::{Addressing, ImmOr, Input, Operand, Template};
use crate::ir::{MemoryAccess, Operator, Value};

/// The address of a block of locals stays in its register for this many instructions.
const SHARING_DISTANCE: usize = 4;

fn class_of(kind: Kind) -> RegClass {
    if kind.is_float() { RegClass::Float } else { RegClass::Int }
}

impl Selector<'_, '_> {
    pub(super) fn register_of(&mut self, value: Value) -> VReg {
        self.make_room_for(self.graph.kind(value));
        *self.registers[value.index()]
            .get_or_insert_with(|| self.function.flow.new_value(class_of(self.graph.kind(value))))
    }

    pub(super) fn add(&mut self, value: VReg, role: Role) -> Operand {
        self.pending.push(operand::Operand { value, role });
        Operand(self.pending.len() - 1)
    }

    /// A register that holds the value now, which may take a template ahead of the one being put together.
    pub(super) fn materialize(&mut self, value: Value) -> VReg {
        let is_made_afresh =
            self.graph.is_constant(value) || matches!(self.graph[value].op, Operator::Local(_) | Operator::Part(_));
        if !is_made_afresh && !self.is_deferred[value.index()] {
            return self.register_of(value);
        }
        let interrupted = (std::mem::take(&mut self.pending), std::mem::take(&mut self.clobbers), self.site.take());
        self.registers[value.index()] = None;
        if let Some((vector, index)) = self.graph.as_part(value) {
            self.part(value, vector, index);
        } else if let Operator::LoadVector(access) = self.graph[value].op {
            self.load_vector(value, access);
        } else if is_made_afresh {
            self.make_afresh(value);
        } else {
            self.load(value);
        }
        (self.pending, self.clobbers, self.site) = interrupted;
        self.register_of(value)
    }

    fn make_afresh(&mut self, value: Value) {
        let dst = self.def(value);
        let template = match self.graph[value].op {
            Operator::Const(_, Some(symbol)) => Template::SymbolValue { dst, symbol },
            Operator::Const(bits, None) if self.graph.kind(value).is_float() => Template::FloatConstant { dst, bits },
            Operator::Const(bits, None) => Template::Constant { dst, bits },
            Operator::Region(_, Some(_)) => Template::AddressOf { dst, address: self.based(value, 0) },
            Operator::Region(_, None) => Template::RegionBase { dst },
            Operator::Local(slot) => {
                self.function.reserves_locals = true;
                Template::LocalAddress { dst, kept: self.frame.local(slot) }
            }
            op => unreachable!("{op:?} keeps its register"),
        };
        self.push(template);
    }

    pub(super) fn reg(&mut self, value: Value) -> Operand {
        let register = self.materialize(value);
        self.add(register, Role::Use)
    }

    /// For a value that is still needed after the instruction has begun to write.
    pub(super) fn lasting_reg(&mut self, value: Value) -> Operand {
        let register = self.materialize(value);
        self.add(register, Role::LastingUse)
    }

    /// The number is within the value's class of registers.
    pub(super) fn fixed_reg(&mut self, value: Value, number: impl Into<u8>) {
        let register = self.materialize(value);
        self.add(register, Role::FixedUse(PReg::new(number.into(), class_of(self.graph.kind(value)))));
    }

    pub(super) fn def(&mut self, value: Value) -> Operand {
        let register = self.register_of(value);
        self.add(register, Role::Def)
    }

    /// A result that shares no register with any input.
    pub(super) fn early_def(&mut self, value: Value) -> Operand {
        let register = self.register_of(value);
        self.add(register, Role::EarlyDef)
    }

    /// A result that overwrites `input`.
    pub(super) fn def_over(&mut self, value: Value, input: Value) -> Operand {
        let (input, register) = (self.reg(input), self.register_of(value));
        self.add(register, Role::DefOver(input.0.try_into().expect("the operands of exits come last")))
    }

    pub(super) fn fixed_def(&mut self, value: Value, number: impl Into<u8>) {
        let register = self.register_of(value);
        let physical = PReg::new(number.into(), class_of(self.graph.kind(value)));
        self.clobbers.remove(physical);
        self.add(register, Role::FixedDef(physical));
    }

    /// A constant that an instruction can hold in 32 bits.
    pub(super) fn immediate(&self, value: Value) -> Option<i32> {
        self.graph.integer(value)?.try_into().ok()
    }

    /// The same, for the instructions that can also hold a symbol.
    pub(super) fn immediate_or_symbol(&self, value: Value) -> Option<Imm> {
        match self.graph[value].op {
            Operator::Const(_, Some(symbol)) if !symbol.is_address => Some(Imm::Symbol(symbol.key)),
            _ => self.immediate(value).map(Imm::Number),
        }
    }

    /// Declares the value with `otherwise`, unless the instruction can hold it.
    pub(super) fn immediate_or<T>(&mut self, value: Value, otherwise: fn(&mut Self, Value) -> T) -> ImmOr<T> {
        match self.immediate(value) {
            Some(number) => ImmOr::Imm(number),
            None => ImmOr::Other(otherwise(self, value)),
        }
    }

    pub(super) fn input(&mut self, value: Value) -> Input {
        match self.graph[value].op {
            Operator::Const(_, Some(symbol)) => Input::Symbol(symbol),
            Operator::Const(bits, None) => Input::Constant(bits),
            _ if self.is_deferred[value.index()] => Input::Memory(self.address_read_by(value)),
            _ => {
                let register = self.materialize(value);
                Input::Operand(self.add(register, Role::AnyUse))
            }
        }
    }

    /// For an instruction that has an immediate too. With an operand in the pool as well, it would not fuse with a jump.
    pub(super) fn input_outside_pool(&mut self, value: Value) -> Input {
        if self.graph.is_constant(value) { Input::Operand(self.reg(value)) } else { self.input(value) }
    }

    pub(super) fn address_read_by(&mut self, load: Value) -> Addressing {
        match self.graph[load].op {
            Operator::Load(memory) => self.address(load, memory),
            Operator::LoadVector(access) => self.vector_address(load, access),
            _ => self.based(self.graph[load].args[0], 0),
        }
    }

    pub(super) fn address(&mut self, inst: Value, memory: MemoryAccess) -> Addressing {
        let args = &self.graph[inst].args;
        let index = Scale::of(memory.scale.into()).map(|scale| (self.reg(args[1]), scale));
        Addressing { index, ..self.based(args[0], memory.offset) }
    }

    pub(super) fn based(&mut self, base: Value, offset: i32) -> Addressing {
        match self.graph[base].op {
            Operator::Region(_, symbol) => Addressing { base: None, index: None, offset, symbol },
            Operator::Local(slot) if let Some(offset) = offset.checked_add_unsigned(self.frame.local(slot).addend) => {
                let block = self.locals_block(self.frame.local(slot).word);
                Addressing { base: Some(self.add(block, Role::Use)), index: None, offset, symbol: None }
            }
            _ => Addressing { base: Some(self.reg(base)), index: None, offset, symbol: None },
        }
    }

    /// A register with the address that the frame keeps in this word. Accesses that follow one another share it.
    fn locals_block(&mut self, word: i32) -> VReg {
        let now = self.function.insts.len();
        let is_at_hand =
            |&(known, _, last_used): &(i32, VReg, usize)| known == word && now - last_used <= SHARING_DISTANCE;
        let register = match self.last_locals_block.filter(is_at_hand) {
            Some((_, register, _)) => register,
            None => {
                let interrupted =
                    (std::mem::take(&mut self.pending), std::mem::take(&mut self.clobbers), self.site.take());
                let register = self.function.flow.new_value(RegClass::Int);
                let dst = self.add(register, Role::Def);
                self.function.reserves_locals = true;
                self.push(Template::LocalAddress { dst, kept: KeptAddress { word, addend: 0 } });
                (self.pending, self.clobbers, self.site) = interrupted;
                register
            }
        };
        self.last_locals_block = Some((word, register, now));
        register
    }

    pub(super) fn keep_alive(&mut self, inst: Value) {
        let register = self.materialize(self.graph[inst].args[0]);
        self.add(register, Role::ExitUse);
        self.push(Template::Nothing);
    }

    /// Keeps what the instruction's exit needs alive past the template, anywhere that the allocator likes.
    pub(super) fn keep_exit(&mut self, inst: Value) {
        let (graph, mut sites) = (self.graph, std::mem::take(&mut self.sites));
        let exit = graph[inst].exit.expect("the instruction has an exit");
        let site = sites.site(graph, exit, |value| {
            let register = self.register_of(value);
            self.add(register, Role::ExitUse).0
        });
        (self.sites, self.site) = (sites, Some(Box::new(site)));
    }
}
