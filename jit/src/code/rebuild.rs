//! Rebuilds interpreter frames when compiled code is left.
//!
//! One machine frame becomes one interpreter frame for each inlined method, outermost first. Making an object that the
//! code did without can start a collection. The machine frame pins everything that it names until then, and each new
//! object is rooted as soon as it is made.
//!
//! To the program those objects exist already, so they are made even if the heap is full. The method then loses its code,
//! and never does without an object again, which bounds how far the heap passes its limit.

use interp_runtime::memory::write;
use interp_runtime::{Fault, Object, RebuiltFrame, Runtime, Symbol};

use super::{CompiledFrame, Jit};
use crate::backend::stubs::SavedRegisters;
use crate::backend::{FrameLayout, Location, Storage, abi};
use crate::ir::{Key, LocalSlot, Reason, Removed, Value};

/// Reads the values that a frame's site names.
pub(super) struct Reader<'a> {
    runtime: &'a Runtime,
    frame: &'a CompiledFrame,
    /// Meaningful only in the innermost frame: a call leaves nothing in registers.
    registers: &'a SavedRegisters,
    own_locals: usize,
    inlined_locals: usize,
    /// The address that each recipe has filled.
    made: Vec<usize>,
}

impl<'a> Reader<'a> {
    pub fn new(runtime: &'a Runtime, frame: &'a CompiledFrame, registers: &'a SavedRegisters) -> Self {
        let (layout, top) = (frame.code.frame, runtime.context().thread.locals_top.get());
        // Code that kept all its locals in registers has taken no room for them, so they go at the top.
        let (own_locals, inlined_locals) = match layout.reserves_locals {
            true => (frame.saved(layout.own_locals()), frame.saved(layout.inlined_locals())),
            false => (top, top + layout.locals.size as usize),
        };
        Self { runtime, frame, registers, own_locals, inlined_locals, made: Vec::new() }
    }

    fn local(&self, slot: LocalSlot) -> usize {
        slot.offset as usize + if slot.is_inlined { self.inlined_locals } else { self.own_locals }
    }

    fn value_of(&self, symbol: Key<Symbol>) -> u64 {
        self.frame.code.mentions.value_of(symbol)
    }

    pub fn read(&self, value: Value) -> u64 {
        let (location, addend) = self.frame.site().locate(value);
        let bits = match location {
            Location::Integer(register) => self.registers.integers[usize::from(register)],
            Location::Float(register) => self.registers.float(register, 0),
            Location::InVector(register, start) => self.registers.float(register, start),
            Location::Stack(offset) => self.frame.word(offset) as u64,
            Location::Const(bits) => bits,
            Location::Symbol(symbol) => self.value_of(symbol),
            Location::Region(symbol) => self.runtime.context().base() as u64 + self.value_of(symbol),
            Location::Local(slot) => self.local(slot) as u64,
            Location::Made(recipe) => self.made[recipe] as u64,
            Location::Operand(_) | Location::InOperand(..) => {
                unreachable!("operands have their places by the time code runs")
            }
        };
        bits.wrapping_add_signed(addend.into())
    }
}

impl Jit {
    pub(super) fn rebuild(&self, mut reader: Reader) -> Result<Vec<RebuiltFrame>, Fault> {
        let (runtime, frame, context) = (reader.runtime, reader.frame, reader.runtime.context());
        let (site, layout) = (frame.site(), frame.code.frame);
        let code_of = |method| runtime.code(method);
        let (innermost, mut end_of_locals) = (frame.innermost(), reader.inlined_locals);
        if innermost.is_inlined {
            end_of_locals += (innermost.locals_offset + code_of(innermost.method)?.locals_size) as usize;
        }
        if end_of_locals > context.thread.locals_limit.get() {
            return Err(
                interp_runtime::FaultKind::StackOverflow.with("Stack overflow: locals pass their stack's limit.")
            );
        }
        // What `stackalloc` took lies above the inlined methods' locals, and must outlast them.
        let allocates_stack = code_of(frame.code.method)?.allocates_stack;
        let top = if allocates_stack { end_of_locals.max(context.thread.locals_top.get()) } else { end_of_locals };
        context.thread.locals_top.set(top);

        // All objects are made before any is filled, so they can refer to one another. Where the code has made one, its
        // address may be that of a later recipe.
        reader.made = vec![0; site.recipes.len()];
        let (mut unfilled, mut is_heap_full) = (Vec::new(), site.reason == Reason::HeapFull);
        for (index, recipe) in site.recipes.iter().enumerate().rev() {
            let (pointer, fields) = match (recipe.storage, &recipe.fields[..]) {
                (Storage::Heap { .. }, [(Removed::POINTER_OFFSET, _, pointer), fields @ ..]) => {
                    (reader.read(*pointer), fields)
                }
                (_, fields) => (Removed::UNMADE, fields),
            };
            if pointer != Removed::UNMADE {
                reader.made[index] = pointer as usize;
                continue;
            }
            let address = match recipe.storage {
                Storage::Heap { table, length } => {
                    // SAFETY: a class counts as instantiated even if the code did without its objects.
                    unsafe { make_object(runtime, reader.value_of(table) as u32, length, &mut is_heap_full) }?.address()
                }
                Storage::Local(slot) => reader.local(slot),
            };
            self.thread.rebuilding.borrow_mut().push(address);
            reader.made[index] = address;
            unfilled.push((recipe.storage, fields, address));
        }
        for (storage, fields, address) in unfilled.into_iter().rev() {
            // SAFETY: this is the object or local that the code would have had, and these are its fields.
            unsafe {
                if let Storage::Local(LocalSlot { size, is_adopted: false, .. }) = storage {
                    (address as *mut u8).write_bytes(0, size as usize);
                }
                fields.iter().for_each(|&(offset, scalar, value)| {
                    write(context, address + offset as usize, scalar, reader.read(value))
                });
            }
        }
        self.thread.rebuilding.borrow_mut().clear();

        let mut frames = Vec::new();
        for running in frame.running() {
            let kinds = &code_of(running.method)?.registers;
            let registers = running
                .registers
                .iter()
                .map(|&(at, value)| (at, abi::normalize(kinds[at as usize], reader.read(value))));
            let inlined = reader.inlined_locals + running.locals_offset as usize;
            let (locals, locals_top_after) = if running.is_inlined {
                (inlined, if allocates_stack { top } else { inlined })
            } else if layout.reserves_locals {
                (reader.own_locals, frame.saved(FrameLayout::LOCALS_TOP_AFTER))
            } else {
                (reader.own_locals, reader.own_locals)
            };
            frames.push(RebuiltFrame {
                method: running.method,
                pc: running.pc,
                registers: registers.collect(),
                locals,
                locals_top_after,
            });
        }
        frames.reverse();
        if is_heap_full {
            code_of(frame.code.method)?.profile.has_met_full_heap.set(true);
            self.discard(runtime, &frame.code);
        }
        Ok(frames)
    }
}

/// Sets `is_heap_full` if it finds that out.
///
/// # Safety
/// `table` must be that of a class which counts as instantiated.
unsafe fn make_object(runtime: &Runtime, table: u32, length: u32, is_heap_full: &mut bool) -> Result<Object, Fault> {
    if !*is_heap_full {
        // SAFETY: the caller vouches for the table.
        if let Ok(object) = unsafe { runtime.objects.allocate_by_table(table, length) } {
            return Ok(object);
        }
        *is_heap_full = true;
        runtime.objects.close_reserve();
    }
    // SAFETY: as above.
    unsafe { runtime.objects.allocate_past_limit(table, length) }
}
