//! Moves the structs that are too large for registers.
//!
//! Such a value is a byref to a copy in a box of its own. Nothing writes to that copy, so registers may share it.

use super::Builder;
use crate::Fault;
use crate::code::{Op, Reg};
use crate::memory::HEADER_SIZE;
use crate::natives::leaves;
use crate::world::{Class, Kind};

impl Builder<'_> {
    pub(super) fn is_bulky(&self, class: Class) -> Result<bool, Fault> {
        Ok(self.runtime.layout(class)?.is_bulky)
    }

    pub(super) fn zero_bulky(&mut self, dst: Reg, class: Class) {
        let boxed = self.temporary(Kind::Ref);
        self.emit(Op::New { dst: boxed, class });
        self.emit(Op::Offset { dst, base: boxed, offset: HEADER_SIZE });
    }

    pub(super) fn load_bulky(&mut self, dst: Reg, base: Reg, offset: u32, class: Class) -> Result<(), Fault> {
        let (from, copy) = (self.address(base, offset), self.temporary(Kind::Addr));
        self.zero_bulky(copy, class);
        self.move_bulky(copy, from, class)?;
        self.emit(Op::Move { dst, src: copy });
        Ok(())
    }

    pub(super) fn store_bulky(&mut self, base: Reg, offset: u32, src: Reg, class: Class) -> Result<(), Fault> {
        let to = self.address(base, offset);
        self.move_bulky(to, src, class)
    }

    fn address(&mut self, base: Reg, offset: u32) -> Reg {
        let dst = self.temporary(Kind::Addr);
        self.emit(Op::Offset { dst, base, offset });
        dst
    }

    fn move_bulky(&mut self, to: Reg, from: Reg, class: Class) -> Result<(), Fault> {
        let layout = self.runtime.layout(class)?;
        let function =
            if layout.references().next().is_some() { &leaves::MOVE_REFERENCES } else { &leaves::MOVE_BYTES };
        let size = self.constant(Kind::I64, layout.size.into());
        self.call_leaf(None, function, &[to, from, size]);
        Ok(())
    }
}
