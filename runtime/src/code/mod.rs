//! A method's body as both tiers run it.
//!
//! Lowering fills in type arguments, resolves every name, splits structs into scalar registers and expands
//! intrinsics. What is left is a small set of [`Op`]s over 64-bit registers. The interpreter threads them, the JIT
//! compiles them, and an index into them is the program counter that the two agree on. It depends on nothing that
//! the run has done so far, so saved code can use it too.

pub mod accessors;
pub mod arithmetic;
mod coverage;
mod draft;
pub mod effects;
pub mod intrinsics;
mod listing;
mod liveness;
mod lower;
mod op;
mod operands;
mod probes;
mod tidy;
mod transplant;
pub mod vector;

use std::cell::OnceCell;

use interp_bytecode::LinePoint;
use interp_profiler::{BranchProfile, MethodProfile, ReceiverProfile};

use self::coverage::Coverage;
pub use self::draft::Draft;
use self::effects::Calls;
pub use self::listing::Listing;
pub use self::liveness::{Liveness, VariableSet};
pub use self::op::{Call, Callee, Element, LeafCall, Op, Pc, Reg, Source};
pub use self::probes::{Monitor, Probe};
use crate::natives::{Native, leaves};
use crate::world::{Class, Kind, Method, MethodData};
use crate::{Abrupt, Fault, FaultKind, Handle, Kept, Runtime, Symbol};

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

/// A jump or branch at `end` that goes back to `head`.
#[derive(Clone, Copy, Debug)]
pub struct BackwardEdge {
    pub head: Pc,
    pub end: Pc,
    /// The index of its branch profile.
    pub branch: u32,
}

#[derive(Default)]
pub struct Code {
    /// Empty for a native method.
    pub ops: Kept<Op>,
    pub native: Option<Native>,
    /// The first registers hold the arguments.
    pub registers: Kept<Kind>,
    /// The registers that hold the objects of `fixed` statements in place. They are live at every op, since tidying or
    /// compiling may remove the way to their next use, and a caller's filter runs after their last.
    pub pins: Kept<Reg>,
    pub locals: Kept<Local>,
    /// The size of the block of locals, a multiple of 8.
    pub locals_size: u32,
    /// Inner ones first.
    pub handlers: Kept<Handler>,
    /// For each op, the bytecode instruction that it came from.
    pub origins: Kept<u32>,
    /// The constants that are neither plain numbers nor objects, by their instruction and bits.
    symbols: Kept<((u32, u64), Symbol)>,
    /// Views memory as more than one type, so the places of its accesses prove nothing.
    pub puns: bool,
    /// Passed the verifier only as unsafe code, so it may hand punned memory to any other.
    /// [`mark_punned`](crate::Assumptions::mark_punned) must come before any of these ops runs, wherever they are
    /// copied to.
    pub is_unsafe: bool,
    pub allocates_stack: bool,
    pub profile: MethodProfile,
    /// Where the interpreter keeps its own form of the code, once it has one.
    pub link_number: OnceCell<u32>,
    derived: OnceCell<Box<Derived>>,
}

/// What is worked out only when it is first asked for. Most methods never need any of it.
#[derive(Default)]
struct Derived {
    /// For each op, the index of its first branch or receiver profile.
    sites: OnceCell<Box<[u32]>>,
    liveness: OnceCell<Liveness>,
    /// In the order of their ends.
    backward_edges: OnceCell<Box<[BackwardEdge]>>,
    keeps_alive: OnceCell<bool>,
    coverage: OnceCell<Box<Coverage>>,
    lines: OnceCell<Box<[LinePoint]>>,
}

impl Code {
    pub fn listing(&self) -> Listing<'_> {
        Listing {
            ops: &self.ops,
            handlers: &self.handlers,
            pins: &self.pins,
            registers: self.registers.len(),
            locals: self.locals.len(),
        }
    }

    #[inline]
    fn derived(&self) -> &Derived {
        self.derived.get_or_init(Box::default)
    }

    /// Whether a frame of this method has a block on the stack of locals.
    pub fn has_locals_block(&self) -> bool {
        self.locals_size > 0 || self.allocates_stack
    }

    pub fn has_filter(&self) -> bool {
        self.listing().has_filter()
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
        let coverage = || self.derived().coverage.get_or_init(|| Box::new(self.listing().coverage()));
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
        self.derived().liveness.get_or_init(|| Liveness::of(self.listing()))
    }

    /// The edges that close the loops around `pc`, outermost first.
    pub fn loops_around(&self, pc: Pc) -> impl Iterator<Item = &BackwardEdge> {
        let edges = self.derived().backward_edges.get_or_init(|| self.find_backward_edges());
        edges[edges.partition_point(|edge| edge.end < pc)..].iter().rev().filter(move |edge| edge.head <= pc)
    }

    fn find_backward_edges(&self) -> Box<[BackwardEdge]> {
        let mut edges = Vec::new();
        for (end, op) in (0..).zip(self.ops.iter()) {
            let branches = self.site(end) as u32..;
            let all = branches.zip(op.targets()).map(|(branch, &head)| BackwardEdge { head, end, branch });
            edges.extend(all.filter(|edge| edge.head <= end));
        }
        edges.into()
    }

    /// Whether it calls `GC.KeepAlive`, as every method with a `fixed` statement does.
    pub fn keeps_alive(&self) -> bool {
        let keeps_alive =
            |op: &Op| matches!(op, Op::CallLeaf(call) if std::ptr::eq(call.function, &leaves::KEEP_ALIVE));
        *self.derived().keeps_alive.get_or_init(|| self.ops.iter().any(keeps_alive))
    }

    /// Calls `read` only the first time.
    pub(crate) fn lines(&self, read: impl FnOnce() -> Vec<LinePoint>) -> &[LinePoint] {
        self.derived().lines.get_or_init(|| read().into())
    }

    /// The counts of the jump or branch at `pc`; for a `switch`, those of each case and then of falling through.
    pub fn branch_profiles(&self, pc: Pc) -> &[BranchProfile] {
        let first = self.site(pc);
        &self.profile.branches[first..first + self.ops[pc as usize].branch_profile_count()]
    }

    /// What the call or cast at `pc` has seen.
    pub fn receiver_profile(&self, pc: Pc) -> &ReceiverProfile {
        &self.profile.receivers[self.site(pc)]
    }

    #[inline]
    fn site(&self, pc: Pc) -> usize {
        self.derived().sites.get_or_init(|| self.number_sites())[pc as usize] as usize
    }

    fn number_sites(&self) -> Box<[u32]> {
        let (mut branches, mut receivers) = (0, 0);
        let number = |op: &Op| {
            let site = if op.has_receiver_profile() { receivers } else { branches };
            branches += op.branch_profile_count() as u32;
            receivers += u32::from(op.has_receiver_profile());
            site
        };
        self.ops.iter().map(number).collect()
    }

    /// For a walk over all the ops in order, which then needs no table of their profiles.
    pub fn profiles_in_order(&self) -> Profiles<'_> {
        Profiles { branches: &self.profile.branches, receivers: &self.profile.receivers }
    }
}

/// The profiles of the ops that a walk has yet to pass. It must take each op's.
pub struct Profiles<'a> {
    branches: &'a [BranchProfile],
    receivers: &'a [ReceiverProfile],
}

impl<'a> Profiles<'a> {
    #[inline]
    pub fn take_branches(&mut self, op: &Op) -> &'a [BranchProfile] {
        self.branches.split_off(..op.branch_profile_count()).expect("each branch has a profile")
    }

    #[inline]
    pub fn take_receiver(&mut self) -> &'a ReceiverProfile {
        self.receivers.split_off_first().expect("each cast and dispatch has a profile")
    }

    pub fn is_empty(&self) -> bool {
        self.branches.is_empty() && self.receivers.is_empty()
    }
}

impl MethodData {
    /// The method's code, if it has been made.
    #[inline]
    pub fn code(&self) -> Option<&'static Code> {
        // SAFETY: only `lower_once` sets the word, from a handle of this type.
        (self.lowered.get() != 0).then(|| unsafe { Handle::<Code>::from_word(self.lowered.get()) }.get())
    }
}

impl Runtime {
    /// Verifies and lowers a method, the first time that it is asked for. Runs no managed code and never collects, so
    /// it fails if the method names an assembly that the program may still supply.
    #[inline]
    pub fn code(&self, method: Method) -> Result<&'static Code, Fault> {
        if let Some(code) = method.code() {
            return Ok(code);
        }
        self.lower_once(method, &[]).map_err(|refusal| match refusal {
            Refusal::Wants(name) => FaultKind::FileNotFound.with(format!("the assembly {name} is not loaded")),
            Refusal::Fault(fault) => fault,
        })
    }

    /// The code of a method that is being called. The program is first asked for each assembly that is not found.
    pub fn code_to_run(&self, method: Method) -> Result<&'static Code, Abrupt> {
        let mut asked = Vec::new();
        loop {
            match self.lower_once(method, &asked) {
                Ok(code) => return Ok(code),
                Err(Refusal::Fault(fault)) => return Err(fault.into()),
                Err(Refusal::Wants(name)) => {
                    self.hooks.ask_for_assembly(&name, method.assembly)?;
                    asked.push(name);
                }
            }
        }
    }

    /// `absent` names the assemblies that the program has already been asked for.
    fn lower_once(&self, method: Method, absent: &[String]) -> Result<&'static Code, Refusal> {
        if let Some(code) = method.code() {
            return Ok(code);
        }
        let mut draft = match self.searching(absent, || lower::lower(self, method)) {
            (_, Some(wanted)) => return Err(Refusal::Wants(wanted)),
            (lowered, None) => lowered.map_err(|fault| Refusal::Fault(fault.within(method)))?,
        };
        if let Some(monitor) = self.monitor.get() {
            draft.add_probes(&monitor.review(method, &draft).map_err(Refusal::Fault)?);
        }
        let code = self.arena.keep(draft.finish(&self.arena));
        self.training.seed_profile(method, &code);
        // Lowering a callee may have lowered this method too.
        Ok(method.code().unwrap_or_else(|| {
            method.lowered.set(code.to_word());
            code.get()
        }))
    }
}

enum Refusal {
    /// The name of an assembly.
    Wants(String),
    Fault(Fault),
}
