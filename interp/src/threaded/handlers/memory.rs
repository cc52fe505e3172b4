//! Loads, stores and addresses. The verifier has shown that each base, unless null, points to what is accessed.

use interp_bytecode::enum_with_codes;
use interp_runtime::memory::{LENGTH_OFFSET, read, write};
use interp_runtime::world::{Class, Field, Scalar};
use interp_runtime::{FaultKind, Object, Runtime};

use crate::threaded::Slot;
use crate::threaded::dispatch::{Instruction, Next, SlowPath, Step};

/// Gives the address of a variable, or the fault that finding it raises.
pub trait Address: Copy + 'static {
    fn find(&self, step: Step, size: u32) -> Result<usize, FaultKind>;
}

/// At an offset from a reference, a byref, or the frame's block of locals.
#[derive(Clone, Copy)]
pub struct Based {
    pub base: Slot,
    pub offset: u32,
}

impl Address for Based {
    #[inline(always)]
    fn find(&self, step: Step, _: u32) -> Result<usize, FaultKind> {
        match step.get(self.base) as usize {
            0 => Err(FaultKind::NullReference),
            base => Ok(base.wrapping_add(self.offset as usize)),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Element {
    pub array: Slot,
    pub index: Slot,
    pub start: u32,
}

impl Address for Element {
    #[inline(always)]
    fn find(&self, step: Step, size: u32) -> Result<usize, FaultKind> {
        let array = step.object(self.array).ok_or(FaultKind::NullReference)?.address();
        let index = step.get(self.index);
        // SAFETY: every array and string keeps its length here.
        if index >= unsafe { read(array + LENGTH_OFFSET as usize, Scalar::I32) } {
            return Err(FaultKind::IndexOutOfRange);
        }
        Ok(array + self.start as usize + index as usize * size as usize)
    }
}

/// At an offset in the shared region.
#[derive(Clone, Copy)]
pub struct Static(pub u32);

impl Address for Static {
    #[inline(always)]
    fn find(&self, step: Step, _: u32) -> Result<usize, FaultKind> {
        Ok(step.context.base() + self.0 as usize)
    }
}

#[derive(Clone, Copy)]
pub struct Load<A, const SCALAR: u8> {
    pub dst: Slot,
    pub from: A,
}

impl<A: Address, const SCALAR: u8> Instruction for Load<A, SCALAR> {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        let scalar = const { Scalar::from_code(SCALAR).unwrap() };
        match self.from.find(step, scalar.size()) {
            // SAFETY: see the module's comment.
            Ok(address) => step.give(self.dst, unsafe { read(address, scalar) }),
            Err(kind) => step.fault(kind),
        }
    }
}

#[derive(Clone, Copy)]
pub struct Store<A, const SCALAR: u8> {
    pub src: Slot,
    pub to: A,
}

impl<A: Address, const SCALAR: u8> Instruction for Store<A, SCALAR> {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        let scalar = const { Scalar::from_code(SCALAR).unwrap() };
        match self.to.find(step, scalar.size()) {
            // SAFETY: see the module's comment.
            Ok(address) => unsafe { write(step.context, address, scalar, step.get(self.src)) },
            Err(kind) => return step.fault(kind),
        }
        step.next()
    }
}

/// A store into an array that may be of a narrower type than it is declared to be.
#[derive(Clone, Copy)]
pub struct StoreCovariant(pub Store<Element, { Scalar::Ref as u8 }>);

impl StoreCovariant {
    #[inline(always)]
    fn operands(&self, step: Step) -> Option<(Object, Object)> {
        step.object(self.0.to.array).zip(step.object(self.0.src))
    }
}

impl Instruction for StoreCovariant {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        match self.operands(step) {
            Some((array, value)) if !step.context.known_to_fit(array, value) => step.slowly::<Self>(),
            _ => self.0.run(step),
        }
    }
}

impl SlowPath for StoreCovariant {
    fn run_slowly(self, step: Step, runtime: &Runtime) -> Next {
        let fits = self.operands(step).is_none_or(|(array, value)| runtime.tables.fits_array(array, value));
        if fits || self.0.to.find(step, 8).is_err() {
            self.0.run(step)
        } else {
            step.fault(FaultKind::ArrayTypeMismatch)
        }
    }
}

#[derive(Clone, Copy)]
pub struct AddressOf<A> {
    pub dst: Slot,
    pub of: A,
    pub size: u32,
}

impl<A: Address> Instruction for AddressOf<A> {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        match self.of.find(step, self.size) {
            Ok(address) => step.give(self.dst, address as u64),
            Err(kind) => step.fault(kind),
        }
    }
}

/// Takes the address of an element, which must be of exactly the type that will be stored through it.
#[derive(Clone, Copy)]
pub struct AddressOfExact {
    pub address: AddressOf<Element>,
    pub table: u32,
}

impl Instruction for AddressOfExact {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        let element = &self.address.of;
        let differs = step.object(element.array).is_some_and(|array| step.context.table_of(array).1 != self.table);
        if differs && element.find(step, 8).is_ok() {
            step.fault(FaultKind::ArrayTypeMismatch)
        } else {
            self.address.run(step)
        }
    }
}

enum_with_codes! {
    #[derive(Clone, Copy)]
    pub enum IndexMode {
        /// An `i32` that must be below the length.
        Checked = 0,
        I32 = 1,
        I64 = 2,
    }
}

/// Adds a scaled index to an address.
#[derive(Clone, Copy)]
pub struct Index<const MODE: u8> {
    pub dst: Slot,
    pub base: Slot,
    pub index: Slot,
    pub length: Slot,
    pub scale: u32,
}

impl<const MODE: u8> Instruction for Index<MODE> {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        let index = match (const { IndexMode::from_code(MODE).unwrap() }, step.get(self.index)) {
            (IndexMode::Checked, index) if index >= step.get(self.length) => {
                return step.fault(FaultKind::IndexOutOfRange);
            }
            (IndexMode::I32, index) => index as i32 as u64,
            (IndexMode::Checked | IndexMode::I64, index) => index,
        };
        step.give(self.dst, step.get(self.base).wrapping_add(index.wrapping_mul(self.scale.into())))
    }
}

#[derive(Clone, Copy)]
pub struct NullCheck(pub Slot);

impl Instruction for NullCheck {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        if step.get(self.0) == 0 { step.fault(FaultKind::NullReference) } else { step.next() }
    }
}

#[derive(Clone, Copy)]
pub struct BoundsCheck {
    pub index: Slot,
    pub length: Slot,
}

impl Instruction for BoundsCheck {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        if step.get(self.index) >= step.get(self.length) { step.fault(FaultKind::IndexOutOfRange) } else { step.next() }
    }
}

#[derive(Clone, Copy)]
pub struct Clear {
    pub at: Based,
    pub size: u32,
}

impl Instruction for Clear {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        match self.at.find(step, 0) {
            // SAFETY: see the module's comment.
            Ok(address) => unsafe { (address as *mut u8).write_bytes(0, self.size as usize) },
            Err(kind) => return step.fault(kind),
        }
        step.next()
    }
}

/// Copies a bulky struct to `offset` bytes past `to`.
#[derive(Clone, Copy)]
pub struct CopyBlock {
    pub to: Slot,
    pub offset: u32,
    pub from: Slot,
    pub size: u32,
    pub has_references: bool,
}

impl Instruction for CopyBlock {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        let (to, size) = (step.get(self.to) as usize + self.offset as usize, self.size as usize);
        if self.has_references {
            step.context.mark_cards(to, size);
        }
        // SAFETY: see the module's comment.
        unsafe { (to as *mut u8).copy_from(step.get(self.from) as *const u8, size) };
        step.next()
    }
}

/// Takes zeroed bytes from the stack of locals, and gives their address, or None if it is full.
#[inline(always)]
fn push_locals(step: Step, size: u64) -> Option<u64> {
    let top = step.context.thread.locals_top.get();
    if size > step.context.thread.locals_limit.get().saturating_sub(top) as u64 {
        return None;
    }
    step.context.thread.locals_top.set(top + size.next_multiple_of(8) as usize);
    // SAFETY: these bytes are within the stack of locals, above everything that is in use.
    unsafe { (top as *mut u8).write_bytes(0, size as usize) };
    Some(top as u64)
}

#[derive(Clone, Copy)]
pub struct StackAlloc {
    pub dst: Slot,
    pub size: Slot,
}

impl Instruction for StackAlloc {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        match push_locals(step, step.get(self.size)) {
            Some(address) => step.give(self.dst, address),
            None => step.go(super::shared::STACK_OVERFLOW.ip()),
        }
    }
}

/// Gives a frame its block of locals. `slot` is the first of the frame's two slots for it.
#[derive(Clone, Copy)]
pub struct EnterLocals {
    pub slot: Slot,
    pub size: u32,
}

impl Instruction for EnterLocals {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        let Some(block) = push_locals(step, self.size.into()) else {
            return step.go(super::shared::STACK_OVERFLOW.ip());
        };
        step.frame.set(self.slot.next(), block);
        step.give(self.slot, block)
    }
}

#[derive(Clone, Copy)]
pub struct LeaveLocals(pub Slot);

impl Instruction for LeaveLocals {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        step.context.thread.locals_top.set(step.get(self.0) as usize);
        step.next()
    }
}

/// Something that the runtime must hear of before the next instruction first runs.
#[derive(Clone, Copy)]
pub enum Prepare {
    Initialize(Class),
    Store(Field),
    TakeAddress(Field),
}

/// What a [`Prepare`] becomes once its work is done.
#[derive(Clone, Copy)]
struct Prepared {
    _former: Prepare,
}

impl Instruction for Prepared {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        step.next()
    }
}

impl Instruction for Prepare {
    #[inline(always)]
    fn run(&self, step: Step) -> Next {
        step.slowly::<Self>()
    }
}

impl SlowPath for Prepare {
    fn run_slowly(self, step: Step, runtime: &Runtime) -> Next {
        let is_done = match self {
            Self::Initialize(class) => match runtime.initialize(class) {
                Ok(()) => runtime.statics.initialization(class) == Ok(interp_runtime::Initialization::Done),
                Err(abrupt) => return step.throw(abrupt),
            },
            Self::Store(field) => runtime.statics.prepare_static_store(field),
            Self::TakeAddress(field) => {
                runtime.statics.prepare_static_address(field);
                true
            }
        };
        if is_done {
            step.rewrite::<Self, _>(Prepared { _former: self });
        }
        step.next()
    }
}
