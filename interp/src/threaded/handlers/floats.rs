//! Operations on `f64`s, which pass their result on in a machine register, the *accumulator*.
//!
//! A float that goes through its slot reaches the next instruction some ten cycles late. Each result is still written
//! to its slot, so nothing outside these instructions needs to know of the accumulator.

use interp_bytecode::BinaryOp;
use interp_runtime::code::arithmetic;
use interp_runtime::memory::{read, write};
use interp_runtime::world::{Kind, Scalar};

use super::memory::Address;
use crate::threaded::dispatch::{Instruction, Next, Step, Threaded};
use crate::threaded::{Ip, Slot};

/// A slot, whose value is also in the accumulator if `IS_HELD`.
#[derive(Clone, Copy)]
pub struct Float<const IS_HELD: bool>(pub Slot);

impl<const IS_HELD: bool> Float<IS_HELD> {
    #[inline(always)]
    fn get(self, step: Step) -> u64 {
        if IS_HELD { step.accumulator.to_bits() } else { step.get(self.0) }
    }
}

#[derive(Clone, Copy)]
pub struct FloatBinary<const OP: u8, const LHS: bool, const RHS: bool> {
    pub dst: Slot,
    pub lhs: Float<LHS>,
    pub rhs: Float<RHS>,
}

impl<const OP: u8, const LHS: bool, const RHS: bool> Instruction for FloatBinary<OP, LHS, RHS> {
    #[inline(always)]
    fn accumulate(&self, step: Step) -> f64 {
        let result = arithmetic::binary(
            const { BinaryOp::from_code(OP).unwrap() },
            Kind::F64,
            self.lhs.get(step),
            self.rhs.get(step),
        );
        f64::from_bits(result.unwrap_or(0))
    }

    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        step.give(self.dst, self.accumulate(step).to_bits())
    }
}

#[derive(Clone, Copy)]
pub struct SquareRoot<const SRC: bool> {
    pub dst: Slot,
    pub src: Float<SRC>,
}

impl<const SRC: bool> Instruction for SquareRoot<SRC> {
    #[inline(always)]
    fn accumulate(&self, step: Step) -> f64 {
        f64::from_bits(arithmetic::unary(arithmetic::Unary::Sqrt, Kind::F64, self.src.get(step)).unwrap_or(0))
    }

    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        step.give(self.dst, self.accumulate(step).to_bits())
    }
}

#[derive(Clone, Copy)]
pub struct FloatLoad<A> {
    pub dst: Slot,
    pub from: A,
}

impl<A: Address> Instruction for FloatLoad<A> {
    #[inline(always)]
    fn accumulate(&self, step: Step) -> f64 {
        match self.from.find(step, 8) {
            // SAFETY: the verifier has shown that the address is that of an `f64`.
            Ok(address) => f64::from_bits(unsafe { read(address, Scalar::F64) }),
            Err(_) => step.accumulator,
        }
    }

    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        match self.from.find(step, 8) {
            Ok(_) => step.give(self.dst, self.accumulate(step).to_bits()),
            Err(kind) => step.fault(kind),
        }
    }
}

/// Stores the accumulator.
#[derive(Clone, Copy)]
pub struct FloatStore<A>(pub A);

impl<A: Address> Instruction for FloatStore<A> {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        match self.0.find(step, 8) {
            // SAFETY: the verifier has shown that the address is that of an `f64`.
            Ok(address) => unsafe { write(step.context, address, Scalar::F64, step.accumulator.to_bits()) },
            Err(kind) => return step.fault(kind),
        }
        step.next()
    }
}

/// Fills the accumulator from the context's `helper_argument`, and goes on at the context's `ip`.
pub(in crate::threaded) static REFILL: Threaded<Refill> = Threaded::new(Refill);

#[derive(Clone, Copy)]
pub struct Refill;

impl Instruction for Refill {
    #[inline(always)]
    fn accumulate(&self, step: Step) -> f64 {
        f64::from_bits(step.context.thread.helper_argument.get())
    }

    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        step.go(Ip(step.context.thread.ip.get()))
    }
}
