//! The type verifier. Lowering and both tiers rely on what it establishes, and check none of it again.
//!
//! It runs on one instantiation of a method. A register's declaration gives its `Sort`; what else is known of it at
//! each instruction is a `Fact`, found by dataflow. Facts only weaken, so the first broken rule is final.
//!
//! A method may also be verified with its type parameters left open. Whatever depends on them then passes.

mod access;
mod arrays;
mod attributes;
mod blocks;
mod calls;
mod classes;
mod construction;
mod contracts;
mod facts;
mod flow;
mod generics;
mod instructions;
mod lifetimes;
mod memory;
mod missing;
mod operands;
mod pointer_search;
mod survey;
mod unsafe_code;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};

use interp_bytecode::{Body, Instr};

pub(crate) use self::access::is_unchecked_member;
pub(crate) use self::classes::{overlaps_references, require_implementable, require_instantiable, require_sound_class};
pub(crate) use self::construction::{guarded_state_of, trusted_state_of};
pub use self::contracts::read_only_params;
pub(crate) use self::contracts::{keeps_contract, require_substitute};
use self::facts::{Fact, Life, Sets, Slot};
pub(crate) use self::generics::require_valid_arguments;
pub use self::generics::{require_class_constraints, require_method_constraints, require_well_formed};
use self::lifetimes::Promise;
pub use self::missing::{Failure, Narrowing};
use self::operands::Sort;
pub use self::survey::{Finding, Survey};
pub use self::unsafe_code::{UnsafeCode, verify};
use crate::world::{Class, Method, References, World};
use crate::{Fault, FaultKind};

type Checked<T = ()> = Result<T, Fault>;

/// Fails verification with the cause, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($cause:tt)+) => {
        if !$condition {
            $crate::verify::reject!($($cause)+);
        }
    };
}

macro_rules! reject {
    ($($cause:tt)+) => {
        return Err($crate::verify::rejection(format_args!($($cause)+)))
    };
}

use {reject, require};

#[cold]
fn rejection(cause: std::fmt::Arguments) -> Fault {
    FaultKind::Verification.with(cause.to_string())
}

fn located(fault: Fault, place: String) -> Fault {
    if fault.kind == FaultKind::Verification { fault.kind.with(format!("{place}: {fault}")) } else { fault }
}

fn at_instruction(fault: Fault, at: u32, instr: &Instr) -> Fault {
    located(fault, format!("instruction {at} ({})", instr.mnemonic()))
}

/// What lowering must know of a method that has passed. It names instructions by their index.
#[derive(Default)]
pub struct Verdict {
    /// The instructions that need something missing.
    pub failures: BTreeMap<u32, Failure>,
    /// What must be tested before an instruction runs.
    pub narrowings: BTreeMap<u32, Vec<Narrowing>>,
    /// The calls that may be given a byref into the caller's frame.
    pub lends_frame: BTreeSet<u32>,
    /// The throws of something that may not be an exception.
    pub throws_object: BTreeSet<u32>,
    /// It may pun memory: it passed only because unsafe code is allowed, or it casts a span of plain data.
    pub is_unsafe: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Rules {
    All,
    /// Pointers are admitted. They can break any rule about byrefs, so those rules are waived.
    ForUnsafeCode,
}

/// How a method fared under one set of rules.
struct Attempt {
    verdict: Checked<Verdict>,
    met_pointers: bool,
}

struct Verifier<'a> {
    world: &'a World,
    references: &'a References<'a>,
    method: Method,
    body: &'a Body,
    rules: Rules,
    met_pointers: Cell<bool>,
    is_open: bool,
    /// For each slot, the declared type and its sort.
    declared: Vec<(Class, Sort)>,
    /// For each slot, what is known before the current instruction.
    facts: Vec<Fact>,
    /// The register that the current instruction has written.
    written: Option<Slot>,
    /// The other slots that it has.
    changed: Vec<Slot>,
    in_filter: bool,
    /// A filter may run during the current instruction.
    is_filtered: bool,
    class_sets: Sets<Class>,
    variable_sets: Sets<Slot>,
    /// One for each parameter, if any of them or the result holds a byref.
    promises: Vec<Promise>,
    returns_read_only: bool,
    /// The current instruction.
    at: u32,
    verdict: RefCell<Verdict>,
}

fn verify_by(references: &References, body: &Body, rules: Rules) -> Attempt {
    let slots = body.registers.len() + body.locals.len();
    let mut verifier = Verifier {
        world: references.world,
        references,
        method: references.user,
        body,
        rules,
        met_pointers: Cell::new(false),
        is_open: references.user.is_open(),
        declared: Vec::with_capacity(slots),
        facts: Vec::with_capacity(slots),
        written: None,
        changed: Vec::new(),
        in_filter: false,
        is_filtered: false,
        class_sets: Sets::default(),
        variable_sets: Sets::default(),
        promises: Vec::new(),
        returns_read_only: false,
        at: 0,
        verdict: RefCell::default(),
    };
    let outcome = verifier.run();
    Attempt { verdict: outcome.map(|()| verifier.verdict.into_inner()), met_pointers: verifier.met_pointers.get() }
}

impl Verifier<'_> {
    fn run(&mut self) -> Checked {
        self.declare_variables()?;
        self.receive_arguments()?;
        flow::run(self)
    }

    fn is_lenient(&self) -> bool {
        self.rules == Rules::ForUnsafeCode
    }

    fn declare_variables(&mut self) -> Checked {
        // A few types make up most declarations. This holds a type and a slot that has it, by the type's low bits.
        let mut recent = [None; 8];
        for types in [&self.body.registers, &self.body.locals] {
            for &ty in types {
                let known = &mut recent[ty.index() % 8];
                let declared = match *known {
                    Some((other, slot)) if other == ty => self.declared[slot as usize],
                    _ => {
                        *known = Some((ty, self.declared.len() as u32));
                        let class = self.class(ty)?;
                        (class, self.sort_of(class)?)
                    }
                };
                self.declared.push(declared);
            }
        }
        self.facts.resize(self.body.registers.len(), Fact::UNWRITTEN);
        self.facts.resize(self.declared.len(), Fact::ZERO);
        Ok(())
    }

    fn receive_arguments(&mut self) -> Checked {
        let signature = self.world.signature(self.method)?;
        let params = &signature.params;
        let (wanted, declared) = (params.len(), self.body.registers.len());
        require!(wanted <= declared, "the method takes {wanted} arguments, but has only {declared} registers");
        for (slot, &param) in params.iter().enumerate() {
            let (class, sort) = self.declared[slot];
            require!(self.agree(sort, self.sort_of(param)?), "argument {slot} is {param}, but its register is {class}");
            self.facts[slot] = self.fact_of(param);
        }
        self.receive_byrefs(signature)
    }

    fn require_unsafe(&self, what: impl std::fmt::Display) -> Checked {
        require!(self.is_lenient(), "{what} is not memory-safe, and needs --allow-unsafe");
        self.met_pointers.set(true);
        Ok(())
    }
}
