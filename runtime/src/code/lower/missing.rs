//! Has an instruction that needs something missing throw when it is reached, and no sooner.

use interp_bytecode::Condition;

use super::Builder;
use crate::Fault;
use crate::code::{Op, Source};
use crate::verify::Narrowing;
use crate::world::Kind;

impl Builder<'_> {
    pub(super) fn fail(&mut self, fault: Fault) {
        self.emit(Op::Fail(fault.within(self.method)));
    }

    /// Lowers one instruction, or puts a throw in its place.
    #[inline]
    pub(super) fn unless_missing(&mut self, lower: impl FnOnce(&mut Self) -> Result<(), Fault>) -> Result<(), Fault> {
        let start = self.code.ops.len();
        match lower(self) {
            Err(fault) if fault.is_lack() => {
                self.code.ops.truncate(start);
                self.code.origins.truncate(start);
                self.rooms.copies.retain(|copy| (copy.pc as usize) < start);
                self.fail(fault);
                Ok(())
            }
            outcome => outcome,
        }
    }

    pub(super) fn narrow(&mut self, narrowing: &Narrowing) {
        let (object, instance, passed) = (self.reg(narrowing.reg), self.temporary(Kind::Ref), self.new_label());
        self.cast(instance, object, narrowing.class, false);
        self.emit(Op::Branch { condition: Condition::Eq, lhs: instance, rhs: Source::Reg(object), target: passed });
        self.fail(narrowing.otherwise.clone());
        self.bind(passed);
    }
}
