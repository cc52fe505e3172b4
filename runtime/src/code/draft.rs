//! A method's code while lowering and tidying still change it.

use interp_profiler::MethodProfile;

use super::{Code, Handler, HandlerKind, Listing, Local, Op, Pc, Reg};
use crate::natives::Native;
use crate::world::Kind;
use crate::{Arena, Symbol};

/// Its fields mean what those of [`Code`] do.
#[derive(Default)]
pub struct Draft {
    pub ops: Vec<Op>,
    pub native: Option<Native>,
    pub(super) registers: Vec<Kind>,
    pub(super) pins: Vec<Reg>,
    pub(super) locals: Vec<Local>,
    pub(super) locals_size: u32,
    pub(super) handlers: Vec<Handler>,
    pub(super) origins: Vec<u32>,
    pub(super) symbols: Vec<((u32, u64), Symbol)>,
    pub(super) puns: bool,
    pub(super) is_unsafe: bool,
    pub(super) allocates_stack: bool,
}

impl Draft {
    pub fn listing(&self) -> Listing<'_> {
        Listing {
            ops: &self.ops,
            handlers: &self.handlers,
            pins: &self.pins,
            registers: self.registers.len(),
            locals: self.locals.len(),
        }
    }

    pub(super) fn retarget(&mut self, new: impl Fn(Pc) -> Pc) {
        for op in &mut self.ops {
            op.targets_mut().iter_mut().for_each(|target| *target = new(*target));
        }
        self.move_handlers(new);
    }

    pub(super) fn move_handlers(&mut self, new: impl Fn(Pc) -> Pc) {
        for handler in &mut self.handlers {
            (handler.start, handler.end, handler.target) = (new(handler.start), new(handler.end), new(handler.target));
            if let HandlerKind::Filter(start) = &mut handler.kind {
                *start = new(*start);
            }
        }
    }

    pub(super) fn finish(self, arena: &Arena) -> Code {
        let (mut branches, mut receivers) = (0, 0);
        for op in &self.ops {
            branches += op.branch_profile_count();
            receivers += usize::from(op.has_receiver_profile());
        }
        Code {
            origins: arena.keep_all(self.origins),
            registers: arena.keep_all(self.registers),
            pins: arena.keep_all(self.pins),
            locals: arena.keep_all(self.locals),
            handlers: arena.keep_all(self.handlers),
            symbols: arena.keep_all(self.symbols),
            ops: arena.keep_all(self.ops),
            native: self.native,
            locals_size: self.locals_size,
            puns: self.puns,
            is_unsafe: self.is_unsafe,
            allocates_stack: self.allocates_stack,
            profile: MethodProfile::new(branches, receivers),
            ..Code::default()
        }
    }
}
