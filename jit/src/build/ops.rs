//! Builds the ops that have one way out.

use interp_bytecode::Condition;
use interp_runtime::code::{Element, LeafCall, Op, Reg, Source};
use interp_runtime::memory::{ARRAY_DATA_OFFSET, HEADER_SIZE, LENGTH_OFFSET};
use interp_runtime::world::{Access, Class, Form, Kind, Place, Scalar};
use interp_runtime::{Fault, FaultKind, Object, Symbol};

use super::types::KnownType;
use super::{Builder, Path, ScopedOp};
use crate::ir::{Allocation, Args, Operator, Reason, Value};

impl Builder<'_, '_> {
    pub(super) fn source(&mut self, path: &Path, lhs: Reg, rhs: Source) -> Value {
        match rhs {
            Source::Reg(register) => path.get(register),
            Source::Imm(bits) => self.graph.constant(self.graph.kind(path.get(lhs)), bits),
        }
    }

    /// A constant; a reference must be to a live object.
    pub(super) fn constant(&mut self, kind: Kind, bits: u64) -> Value {
        // SAFETY: references come from lowered code and from statics, and nothing collects during a compile.
        let object = if kind == Kind::Ref { unsafe { Object::from_address(bits as usize) } } else { None };
        match object {
            Some(object) => self.symbol(kind, bits, Symbol::Object(self.runtime.tables.class_of(object))),
            None => self.graph.constant(kind, bits),
        }
    }

    pub(super) fn simple_op(&mut self, at: ScopedOp, path: &mut Path) -> Result<(), Fault> {
        let (scope, op) = (at.scope, &at.scope.code.ops[at.pc as usize]);
        let dst = op.defs().next();
        let kind = dst.map_or(Kind::I32, |dst| scope.code.registers[dst as usize]);
        let result = match *op {
            Op::Move { src, .. } if self.graph.kind(path.get(src)).is_float() == kind.is_float() => path.get(src),
            Op::Move { src, .. } => self.emit(path, Operator::Bitcast, &[path.get(src)], kind),
            Op::Const { bits, .. } => match scope.code.symbol_at(at.pc) {
                Some(symbol) => self.symbol(kind, bits, symbol),
                None => self.constant(kind, bits),
            },
            Op::Binary { op, lhs, rhs, .. } => {
                let rhs = self.source(path, lhs, rhs);
                self.binary(at, path, op, path.get(lhs), rhs, kind)
            }
            Op::Unary { op, src, .. } => self.unary(at, path, op, path.get(src)),
            Op::Compare { condition, lhs, rhs, .. } => {
                let (lhs, rhs) = (path.get(lhs), self.source(path, lhs, rhs));
                let (lhs, rhs) = self.tables_of_types(lhs, rhs).unwrap_or((lhs, rhs));
                match self.decide(path, condition, lhs, rhs) {
                    Some(holds) => self.graph.constant(kind, holds.into()),
                    None => self.emit(path, Operator::Compare(condition), &[lhs, rhs], kind),
                }
            }
            Op::Offset { base, offset, .. } => {
                let base = self.non_null(at, path, base);
                self.emit(path, Operator::Offset(offset as i32), &[base], kind)
            }
            Op::Index { base, index, scale, length, .. } => {
                let index = match length {
                    Some(length) => {
                        self.check_bounds(at, path, path.get(index), path.get(length));
                        path.get(index)
                    }
                    None => self.sign_extend(path, path.get(index)),
                };
                let address = self.emit(path, Operator::Index(scale), &[path.get(base), index], kind);
                if length.is_some() || self.is_non_null(path, path.get(base)) {
                    self.learn(path, address, KnownType::NON_NULL);
                }
                address
            }
            Op::Load { base, offset, access: &access, .. } => {
                let base = self.non_null(at, path, base);
                if (offset, access.place) == (LENGTH_OFFSET, Place::Length) {
                    self.length(path, base)
                } else {
                    let access = self.through_byref(path, base, offset, access)?;
                    self.load(path, base, offset, access)
                }
            }
            Op::LoadElement { element, access: &(mut access), .. } => {
                let declared = self.type_of(path, path.get(element.array)).class.and_then(|array| array.element());
                if access.scalar == Scalar::Ref {
                    access.class = declared.or(access.class);
                }
                let address = self.element_address(at, path, element, access.scalar.size());
                self.load(path, address, element.start.into(), access)
            }
            Op::ElementAddr { element, size, exact, .. } => {
                let address = self.element_address(at, path, element, size);
                if let Some(class) = exact {
                    self.check_array_class(at, path, path.get(element.array), class)?;
                }
                self.learn(path, address, KnownType::NON_NULL);
                self.emit(path, Operator::Offset(element.start.into()), &[address], kind)
            }
            Op::LoadLocal { local, offset, access: &access, .. } => {
                self.load(path, scope.locals[local as usize], offset, access)
            }
            Op::LocalAddr { local, .. } | Op::LocalRoom { local, .. } => scope.locals[local as usize],
            Op::StackAlloc { size, .. } => {
                let address = self.graph.append(path.block, Operator::StackAlloc, &[path.get(size)], Some(kind));
                self.attach_exit(at, path, address, Reason::Interpreted, None);
                address
            }
            Op::LoadStatic { field, offset, access: &access, .. } => {
                self.load_static(at, path, field, offset, access)?
            }
            Op::StaticAddr { field, .. } => self.static_address(at, path, field)?,
            Op::New { class, .. } => self.allocate(at, path, class, None)?,
            Op::NewArray { class, length, .. } => self.allocate(at, path, class, Some(path.get(length)))?,
            Op::Box { class, ref values, .. } if self.runtime.layout(class)?.is_bulky => {
                let (boxed, layout) = (self.allocate(at, path, class, None)?, self.runtime.layout(class)?);
                let contents = self.emit(path, Operator::Offset(HEADER_SIZE as i32), &[boxed], Kind::Addr);
                self.copy(path, contents, path.get(values.start), layout.size, layout.references().next().is_some());
                boxed
            }
            Op::Box { class, ref values, .. } => {
                let boxed = self.allocate(at, path, class, None)?;
                for (leaf, register) in self.runtime.layout(class)?.leaves.iter().zip(values.clone()) {
                    self.store(path, boxed, HEADER_SIZE + leaf.offset, path.get(register), leaf.access);
                }
                boxed
            }
            Op::TableOf { src, .. } => {
                let object = self.non_null(at, path, src);
                self.table_of(path, object)?
            }
            Op::FindVirtual { src, method, dispatch, .. } => {
                let object = self.non_null(at, path, src);
                self.find_method(at, path, object, method, dispatch, kind)
            }
            Op::CallLeaf(ref call) => {
                let LeafCall { function, ref args, .. } = **call;
                let args: Args = args.iter().map(|&arg| path.get(arg)).collect();
                self.leaf(at, path, function, &args, dst.map(|_| kind))?
            }
            _ => return self.effect(at, path, op),
        };
        if let Some(dst) = dst {
            path.set(dst, result);
        }
        Ok(())
    }

    /// The ops that give no value, or several.
    fn effect(&mut self, at: ScopedOp, path: &mut Path, op: &Op) -> Result<(), Fault> {
        match *op {
            Op::Throw { exception, keeps_trace } => {
                let exception = self.non_null(at, path, exception);
                self.exit(at, path, Reason::Throw { keeps_trace }, Some(exception));
            }
            Op::Resume { .. } | Op::EndFilter { .. } | Op::Fail(_) => self.exit(at, path, Reason::Interpreted, None),
            Op::Vector(ref call) => self.vector(path, call),
            Op::NullCheck { src } => self.check_null(at, path, path.get(src)),
            Op::BoundsCheck { index, length } => self.check_bounds(at, path, path.get(index), path.get(length)),
            Op::Store { base, offset, src, access: &access } => {
                let base = self.non_null(at, path, base);
                let access = self.through_byref(path, base, offset, access)?;
                self.store(path, base, offset, path.get(src), access);
            }
            Op::Clear { base, size } => {
                let base = self.non_null(at, path, base);
                self.graph.append(path.block, Operator::Clear(size), &[base], None);
            }
            Op::Copy { to, from, size, has_references } => {
                self.copy(path, path.get(to), path.get(from), size, has_references);
            }
            Op::StoreElement { element, src, access: &access } => {
                let address = self.element_address(at, path, element, access.scalar.size());
                if access.scalar == Scalar::Ref {
                    self.check_array_store(at, path, path.get(element.array), path.get(src));
                }
                self.store(path, address, element.start.into(), path.get(src), access);
            }
            Op::StoreLocal { local, offset, src, access: &access, .. } => {
                self.store(path, at.scope.locals[local as usize], offset, path.get(src), access);
            }
            Op::ClearLocal { local } => self.clear_local(at.scope, path, local)?,
            Op::Initialize { class } => self.initialize(at, path, class)?,
            Op::StoreStatic { field, offset, src, access: &access } => {
                self.before_static_store(at, path, field)?;
                let (address, offset) = self.within_static(field, offset)?;
                self.store(path, address, offset, path.get(src), access);
            }
            Op::CheckBox { src, class } => {
                let boxed = self.non_null(at, path, src);
                self.check_box(at, path, boxed, class)?;
            }
            _ => unreachable!("{op:?} is built by its caller"),
        }
        Ok(())
    }

    pub(super) fn non_null(&mut self, at: ScopedOp, path: &mut Path, register: Reg) -> Value {
        self.check_null(at, path, path.get(register));
        path.get(register)
    }

    fn length(&mut self, path: &Path, array: Value) -> Value {
        match self.constant_object(array) {
            Some(array) => self.graph.constant(Kind::I32, self.runtime.objects.length_of(array).into()),
            None => self.load(path, array, LENGTH_OFFSET, Access::LENGTH),
        }
    }

    /// C# does `counts[i] += n` through a byref, which could point anywhere. This sees that it points to an element.
    fn through_byref(&self, path: &Path, address: Value, offset: u32, access: Access) -> Result<Access, Fault> {
        let (scalar, size) = (access.scalar, access.scalar.size());
        if access.place != Place::Unknown || scalar == Scalar::Ref || offset != 0 {
            return Ok(access);
        }
        let (base, distance) = self.graph.base_of(address);
        let array = if self.graph[base].op == Operator::Index(size) { self.graph[base].args[0] } else { base };
        let Some(class) = self.type_of(path, array).class else { return Ok(access) };
        let Form::Array(element) = class.form else { return Ok(access) };
        // The base library may see an array as numbers of another type.
        let is_alike = |own: Scalar| (own.size(), own.kind()) == (size, scalar.kind());
        let is_element = element.primitive().is_some()
            && self.runtime.layout(element)?.leaves.iter().all(|leaf| is_alike(leaf.access.scalar))
            && distance >= ARRAY_DATA_OFFSET as i32
            && (distance as u32).is_multiple_of(size);
        Ok(if is_element { Access { place: Place::Element, ..access } } else { access })
    }

    /// Checks the element, and gives its address less `element.start`.
    fn element_address(&mut self, at: ScopedOp, path: &mut Path, element: Element, size: u32) -> Value {
        let (array, index) = (self.non_null(at, path, element.array), path.get(element.index));
        if !element.in_range {
            let length = self.length(path, array);
            self.check_bounds(at, path, index, length);
        }
        self.emit(path, Operator::Index(size), &[array, index], Kind::Addr)
    }

    /// Compiled code makes only classes that already count as instantiated, even if the allocation is later removed.
    fn allocate(&mut self, at: ScopedOp, path: &mut Path, class: Class, length: Option<Value>) -> Result<Value, Fault> {
        self.require(at, path, Symbol::Instantiated(class))?;
        if let Some(length) = length {
            let zero = self.graph.constant(Kind::I32, 0);
            self.guard(at, path, (Condition::Ge, length, zero), Reason::Fault(FaultKind::Overflow));
        }
        let (table, layout) = (self.runtime.tables.table(class)?, self.runtime.tables.class_table(class)?.layout);
        let allocation = Allocation {
            class: self.legend.classes.key_of(class),
            table: self.legend.refer_to(Symbol::Table(class), table.into()),
            base_size: layout.base_size,
            element_size: layout.element_size,
        };
        let object = self.graph.append(path.block, Operator::New(allocation), length.as_slice(), Some(Kind::Ref));
        self.attach_exit(at, path, object, Reason::Helper, None);
        self.may_sink = true;
        if !path.is_dead
            && let Some(origin) = self.graph.origin
        {
            self.recorder.allocate(origin, class, object);
        }
        Ok(object)
    }
}
