//! Moves the structs that are too wide for registers.
//!
//! The one register of such a value points to bytes that nothing changes while the register is live. Whatever gives it
//! a value copies that into a *room*, which is a local of the frame, and `borrowing` then drops the copies that are
//! not needed. An argument points into its caller's room. For a result, the caller passes a room as one more argument.
//! The callee fills it as the last thing that it does, and gives its address back.

use std::collections::BTreeSet;

use interp_bytecode::{Body, HandlerKind};
use smallvec::SmallVec;

use super::{Builder, Value};
use crate::Fault;
use crate::code::{Op, Pc, Reg};
use crate::memory::HEADER_SIZE;
use crate::natives::leaves;
use crate::verify::Verdict;
use crate::world::{Class, Kind};

/// A larger struct has its rooms on the heap, and its copies can be interrupted.
const MAX_ROOM_SIZE: u32 = 16 << 10;
/// Each place that sets a register gets a room of its own, which the compiler follows best, until the locals take this.
const MAX_SPENT_ON_OWN_ROOMS: u32 = 4 << 10;

#[derive(Default)]
pub(super) struct Rooms {
    pub locals: Vec<Room>,
    pub copies: Vec<CopyToRoom>,
    /// The argument that points to the room for this method's result, and that result's class.
    pub result: Option<(Reg, Class)>,
    /// The current instruction is part of a filter.
    pub in_filter: bool,
    /// The method returns just what the current instruction's call does.
    pub returns_call: bool,
    /// The current instruction's call asks to give up the frame.
    pub may_leave_frame: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Room {
    pub local: u32,
    /// The one register that it serves.
    pub owner: Reg,
    /// A filter runs while the frame's callees still read their arguments, so it must write none of their rooms.
    /// Filters may share with each other, since an exception never leaves one.
    is_for_filters: bool,
}

/// A `LocalRoom` at `pc`, and the `Copy` after it.
#[derive(Clone, Copy)]
pub(super) struct CopyToRoom {
    pub pc: Pc,
    /// The register of the bulky value that it copies all or part of. None if it reads a variable.
    pub of_value: Option<Reg>,
}

/// The instructions that the body's filters can run.
pub(super) fn code_of_filters(body: &Body, verdict: &Verdict) -> BTreeSet<u32> {
    let (mut found, mut pending) = (BTreeSet::new(), Vec::new());
    for handler in &body.handlers {
        if let HandlerKind::Filter(start) = handler.kind {
            pending.push(start.0);
        }
    }
    while let Some(index) = pending.pop() {
        if let Some(instr) = body.code.get(index as usize)
            && !verdict.failures.contains_key(&index)
            && found.insert(index)
        {
            pending.extend(instr.targets().iter().map(|target| target.0));
            if !instr.ends() {
                pending.push(index + 1);
            }
        }
    }
    found
}

impl Builder<'_> {
    pub(super) fn is_bulky(&self, class: Class) -> Result<bool, Fault> {
        Ok(self.runtime.layout(class)?.is_bulky)
    }

    pub(super) fn is_bulky_value(&self, value: Value) -> bool {
        value.count == 1 && self.kind(value.first) == Kind::Addr && self.is_bulky(value.class).is_ok_and(|it| it)
    }

    pub(super) fn is_too_large_for_frame(&self, class: Class) -> Result<bool, Fault> {
        let layout = self.runtime.layout(class)?;
        Ok(layout.is_bulky && layout.size > MAX_ROOM_SIZE && !class.is_byref_like())
    }

    /// Its register follows those of the parameters.
    pub(super) fn declare_result_room(&mut self, result: Class) -> Result<(), Fault> {
        if self.is_bulky(result)? {
            self.rooms.result = Some((self.variable(result)?.first, result));
        }
        Ok(())
    }

    /// Points `address` to room for a new value of `owner`. Gives false if that is on the heap.
    fn make_room(&mut self, address: Reg, owner: Value) -> Result<bool, Fault> {
        if self.is_too_large_for_frame(owner.class)? {
            self.make_room_on_heap(address, owner.class);
            return Ok(false);
        }
        let is_for_filters = self.rooms.in_filter;
        let fits = |room: &&Room| room.owner == owner.first && room.is_for_filters == is_for_filters;
        let local = match self.rooms.locals.iter().rfind(fits) {
            Some(room) if self.code.locals_size > MAX_SPENT_ON_OWN_ROOMS => room.local,
            _ => {
                let local = self.add_local(owner.class)?;
                self.rooms.locals.push(Room { local, owner: owner.first, is_for_filters });
                local
            }
        };
        self.emit(Op::LocalRoom { dst: address, local });
        Ok(true)
    }

    fn make_room_on_heap(&mut self, address: Reg, class: Class) {
        let boxed = self.temporary(Kind::Ref);
        self.emit(Op::New { dst: boxed, class });
        self.emit(Op::Offset { dst: address, base: boxed, offset: HEADER_SIZE });
    }

    pub(super) fn zero_bulky(&mut self, dst: Value) -> Result<(), Fault> {
        if self.make_room(dst.first, dst)? {
            self.emit(Op::Clear { base: dst.first, size: self.runtime.layout(dst.class)?.size });
        }
        Ok(())
    }

    /// Reads a variable.
    pub(super) fn load_bulky(&mut self, dst: Value, base: Reg, offset: u32) -> Result<(), Fault> {
        let from = self.address(base, offset);
        self.copy_to_room(dst, from, None)
    }

    /// Reads all or part of another bulky value.
    pub(super) fn take_bulky(&mut self, dst: Value, whole: Value, offset: u32) -> Result<(), Fault> {
        let from = if offset == 0 { whole.first } else { self.address(whole.first, offset) };
        if from == dst.first {
            return Ok(());
        }
        // A room on the heap is written only once, so values may share it. A `ref struct` is in the frame at any size.
        if self.is_too_large_for_frame(whole.class)? && self.is_too_large_for_frame(dst.class)? {
            self.emit(Op::Move { dst: dst.first, src: from });
            return Ok(());
        }
        self.copy_to_room(dst, from, Some(whole.first))
    }

    fn copy_to_room(&mut self, dst: Value, from: Reg, of_value: Option<Reg>) -> Result<(), Fault> {
        let pc = self.code.ops.len() as Pc;
        let is_in_frame = self.make_room(dst.first, dst)?;
        self.copy_block(dst.first, from, dst.class)?;
        if is_in_frame && matches!(self.code.ops.last(), Some(Op::Copy { .. })) {
            self.rooms.copies.push(CopyToRoom { pc, of_value });
        }
        Ok(())
    }

    pub(super) fn store_bulky(&mut self, base: Reg, offset: u32, src: Reg, class: Class) -> Result<(), Fault> {
        let to = self.address(base, offset);
        self.copy_block(to, src, class)
    }

    pub(super) fn store_bulky_local(&mut self, local: u32, src: Reg, class: Class) -> Result<(), Fault> {
        let to = self.temporary(Kind::Addr);
        self.emit(Op::LocalRoom { dst: to, local });
        self.copy_block(to, src, class)
    }

    /// Gives `dst` the value of `src`, whatever their type.
    pub(super) fn assign(&mut self, dst: Value, src: Value) -> Result<(), Fault> {
        if self.is_bulky_value(dst) {
            return self.take_bulky(dst, src, 0);
        }
        self.copy(dst.registers(), src.registers());
        Ok(())
    }

    /// The registers that a call passes: its arguments', and the room for a bulky result.
    pub(super) fn passed(&mut self, args: &[Value], dst: Option<Value>) -> Result<SmallVec<[Reg; 4]>, Fault> {
        let mut registers = SmallVec::new();
        for &arg in args {
            if self.rooms.may_leave_frame && self.is_bulky_value(arg) && !arg.class.is_byref_like() {
                let copy = self.temporary(Kind::Addr);
                self.make_room_on_heap(copy, arg.class);
                self.copy_block(copy, arg.first, arg.class)?;
                registers.push(copy);
            } else {
                arg.registers().for_each(|register| registers.push(register));
            }
        }
        match (dst.filter(|&dst| self.is_bulky_value(dst)), self.rooms.result) {
            (None, _) => {}
            (Some(_), Some((own, _))) if self.rooms.returns_call => registers.push(own),
            (Some(dst), _) => {
                let room = self.temporary(Kind::Addr);
                self.make_room(room, dst)?;
                registers.push(room);
            }
        }
        Ok(registers)
    }

    /// Whether the last op is a call that has been given the room for this method's own result.
    pub(super) fn has_passed_room_on(&self) -> bool {
        let Some((own, _)) = self.rooms.result else { return false };
        matches!(self.code.ops.last(), Some(Op::Call(call)) if call.args.last() == Some(&own))
    }

    pub(super) fn return_value(&mut self, value: Value) -> Result<(), Fault> {
        let mut values = value.registers();
        if let Some((room, class)) = self.rooms.result {
            self.copy_block(room, value.first, class)?;
            values = room..room + 1;
        }
        self.emit(Op::Return { values });
        Ok(())
    }

    fn address(&mut self, base: Reg, offset: u32) -> Reg {
        let dst = self.temporary(Kind::Addr);
        self.emit(Op::Offset { dst, base, offset });
        dst
    }

    fn copy_block(&mut self, to: Reg, from: Reg, class: Class) -> Result<(), Fault> {
        let layout = self.runtime.layout(class)?;
        let has_references = layout.references().next().is_some();
        if layout.size <= MAX_ROOM_SIZE {
            self.emit(Op::Copy { to, from, size: layout.size, has_references });
            return Ok(());
        }
        let function = if has_references { &leaves::MOVE_REFERENCES } else { &leaves::MOVE_BYTES };
        let size = self.constant(Kind::I64, layout.size.into());
        self.call_leaf(None, function, &[to, from, size]);
        Ok(())
    }
}
