//! A method's body as both tiers run it.
//!
//! Lowering fills in type arguments, resolves every name, splits structs into scalar registers and expands
//! intrinsics. What is left is a small set of [`Op`]s over 64-bit registers. The interpreter threads them, the JIT
//! compiles them, and an index into them is the program counter that the two agree on. It depends on nothing that
//! the run has done so far, so saved code can use it too.

pub mod accessors;
pub mod arithmetic;
mod coverage;
pub mod effects;
pub mod intrinsics;
mod liveness;
mod lower;
mod op;
mod operands;
mod probes;
mod tidy;
mod transplant;
pub mod vector;
pub mod writes;

use std::cell::OnceCell;

use interp_bytecode::LinePoint;
use interp_profiler::{BranchProfile, MethodProfile, ReceiverProfile};

use self::coverage::Coverage;
use self::effects::Calls;
pub use self::liveness::{Liveness, VariableSet};
pub use self::op::{Call, Callee, Element, LeafCall, Op, Pc, Reg, Source};
pub use self::probes::{Monitor, Probe};
use crate::natives::Native;
use crate::world::{Class, Kind, Method, MethodData, cached};
use crate::{Abrupt, Fault, FaultKind, Runtime, Symbol};

/// A variable in the frame's block on the stack of locals.
#[derive(Clone, Copy, Debug)]
pub struct Local {
    pub class: Class,
    pub offset: u32,
    pub size: u32,
}

#[derive(Clone, Copy, Debug)]
pub enum HandlerKind {
    Catch(Class),
    Filter(Pc),
    Fault { state: Reg },
}

#[derive(Clone, Copy, Debug)]
pub struct Handler {
    pub start: Pc,
    pub end: Pc,
    pub kind: HandlerKind,
    pub target: Pc,
    pub exception: Reg,
}

#[derive(Default)]
pub struct Code {
    /// Empty for a native method.
    pub ops: Vec<Op>,
    pub native: Option<Native>,
    /// The first registers hold the arguments.
    pub registers: Vec<Kind>,
    pub locals: Vec<Local>,
    /// The size of the block of locals, a multiple of 8.
    pub locals_size: u32,
    /// Inner ones first.
    pub handlers: Vec<Handler>,
    /// For each op, the bytecode instruction that it came from.
    pub origins: Vec<u32>,
    /// The constants that are neither plain numbers nor objects, by their instruction and bits.
    symbols: Vec<((u32, u64), Symbol)>,
    /// Views memory as more than one type, so the places of its accesses prove nothing.
    pub puns: bool,
    /// Passed the verifier only as unsafe code, so it may hand punned memory to any other.
    /// [`mark_punned`](crate::Assumptions::mark_punned) must come before any of these ops runs, wherever they are
    /// copied to.
    pub is_unsafe: bool,
    pub allocates_stack: bool,
    pub profile: MethodProfile,
    /// For each op, the index of its first branch or receiver profile.
    sites: Vec<u32>,
    liveness: OnceCell<Box<Liveness>>,
    /// Whatever moves the handlers empties this.
    coverage: OnceCell<Box<Coverage>>,
    /// Read from the module when a source line is first asked for.
    pub(crate) lines: OnceCell<Vec<LinePoint>>,
}

impl Code {
    /// Whether a frame of this method has a block on the stack of locals.
    pub fn has_locals_block(&self) -> bool {
        self.locals_size > 0 || self.allocates_stack
    }

    /// A filter reads the locals of a frame that is still suspended, so they must stay in memory.
    pub fn has_filter(&self) -> bool {
        self.handlers.iter().any(|handler| matches!(handler.kind, HandlerKind::Filter(_)))
    }

    fn is_free_of_initialization(&self) -> bool {
        !self.ops.iter().any(|op| matches!(op.effects().calls, Calls::Constructor(_)))
    }

    pub fn has_tail_call(&self) -> bool {
        self.ops.iter().any(|op| matches!(op, Op::Call(call) if call.is_tail))
    }

    pub fn handlers_at(&self, pc: Pc) -> impl Iterator<Item = &Handler> {
        self.handler_indices_at(pc).map(|index| &self.handlers[index])
    }

    pub fn handler_indices_at(&self, pc: Pc) -> impl Iterator<Item = usize> {
        let coverage =
            || self.coverage.get_or_init(|| Box::new(Coverage::of(self.handlers.iter().map(|it| it.start..it.end))));
        let indices = if self.handlers.is_empty() { &[] } else { coverage().at(pc) };
        indices.iter().map(|&index| index as usize)
    }

    /// What the constant at `pc` stands for, if it is an address or an offset.
    pub fn symbol_at(&self, pc: Pc) -> Option<Symbol> {
        let Op::Const { bits, .. } = self.ops[pc as usize] else { return None };
        let key = (self.origins[pc as usize], bits);
        let first = self.symbols.partition_point(|&((origin, _), _)| origin < key.0);
        let mut candidates = self.symbols[first..].iter().take_while(|&&((origin, _), _)| origin == key.0);
        candidates.find(|&&(other, _)| other == key).map(|&(_, symbol)| symbol)
    }

    pub fn liveness(&self) -> &Liveness {
        self.liveness.get_or_init(|| Box::new(Liveness::of(self)))
    }

    /// The counts of the jump or branch at `pc`; for a `switch`, those of each case and then of falling through.
    pub fn branch_profiles(&self, pc: Pc) -> &[BranchProfile] {
        let first = self.sites[pc as usize] as usize;
        &self.profile.branches[first..first + self.ops[pc as usize].branch_profile_count()]
    }

    /// What the call or cast at `pc` has seen.
    pub fn receiver_profile(&self, pc: Pc) -> &ReceiverProfile {
        &self.profile.receivers[self.sites[pc as usize] as usize]
    }

    fn add_profile(&mut self) {
        let (mut branches, mut receivers) = (0, 0);
        self.sites.reserve_exact(self.ops.len());
        for op in &self.ops {
            self.sites.push(if op.has_receiver_profile() { receivers } else { branches } as u32);
            branches += op.branch_profile_count();
            receivers += usize::from(op.has_receiver_profile());
        }
        self.profile = MethodProfile::new(branches, receivers);
    }
}

impl MethodData {
    /// The method's code, if it has been made.
    #[inline]
    pub fn code(&self) -> Option<&Code> {
        self.lowered.get()?.downcast_ref()
    }
}

impl Runtime {
    /// Verifies and lowers a method, the first time that it is asked for. Runs no managed code and never collects, so
    /// it fails if the method names an assembly that the program may still supply.
    pub fn code(&self, method: Method) -> Result<&'static Code, Fault> {
        self.code_without(method, &[]).map_err(|refusal| match refusal {
            Refusal::Wants(name) => FaultKind::FileNotFound.with(format!("the assembly {name} is not loaded")),
            Refusal::Fault(fault) => fault,
        })
    }

    /// The code of a method that is being called. The program is first asked for each assembly that is not found.
    pub fn code_to_run(&self, method: Method) -> Result<&'static Code, Abrupt> {
        let mut asked = Vec::new();
        loop {
            match self.code_without(method, &asked) {
                Ok(code) => return Ok(code),
                Err(Refusal::Fault(fault)) => return Err(fault.into()),
                Err(Refusal::Wants(name)) => {
                    self.hooks.ask_for_assembly(&name, method.assembly)?;
                    asked.push(name);
                }
            }
        }
    }

    fn code_without(&self, method: Method, absent: &[String]) -> Result<&'static Code, Refusal> {
        let lowered = cached(&method.get().lowered, || {
            let mut code = match self.searching(absent, || lower::lower(self, method)) {
                (_, Some(wanted)) => return Err(Refusal::Wants(wanted)),
                (lowered, None) => lowered.map_err(|fault| Refusal::Fault(fault.within(method)))?,
            };
            if let Some(monitor) = self.monitor.get() {
                code.add_probes(&monitor.review(method, &code).map_err(Refusal::Fault)?);
            }
            code.add_profile();
            self.training.seed_profile(method, &code);
            Ok(Box::new(code) as Box<_>)
        })?;
        Ok(lowered.downcast_ref().expect("only code is kept there"))
    }
}

enum Refusal {
    /// The name of an assembly.
    Wants(String),
    Fault(Fault),
}
