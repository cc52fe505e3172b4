//! What an object is, and the fields that its accesses divide it into.

use std::ops::Range;

use interp_runtime::memory::{ARRAY_DATA_OFFSET, HEADER_SIZE};
use interp_runtime::world::Scalar;

use crate::ir::{Allocation, Graph, LocalSlot, MemoryAccess, MemoryClass, Operator, Value};
use crate::{Optimization, Settings};

const MAX_FIELDS: usize = 32;
const MAX_ARRAY_LENGTH: u64 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    Local(LocalSlot),
    /// The length is that of an array.
    Heap(Allocation, Option<u32>),
}

impl Shape {
    /// None unless the instruction starts something that could be removed.
    pub fn made_by(graph: &Graph, inst: Value, settings: &Settings) -> Option<Self> {
        match (graph[inst].op, &graph[inst].args[..]) {
            (Operator::Local(slot), _) if !slot.is_pinned && settings.enables(Optimization::Locals) => {
                Some(Self::Local(slot))
            }
            (Operator::New(_), _) if graph.keeps_allocations || !settings.enables(Optimization::Escape) => None,
            (Operator::New(allocation), []) => Some(Self::Heap(allocation, None)),
            (Operator::New(allocation), &[length]) if allocation.base_size == ARRAY_DATA_OFFSET => {
                let length = graph.bits(length).filter(|&length| length <= MAX_ARRAY_LENGTH)?;
                Some(Self::Heap(allocation, Some(length as u32)))
            }
            _ => None,
        }
    }

    /// The offsets that may be accessed.
    pub fn extent(self) -> Range<i64> {
        match self {
            Self::Local(slot) => 0..slot.size.into(),
            Self::Heap(allocation, None) => HEADER_SIZE.into()..allocation.base_size.into(),
            Self::Heap(allocation, Some(length)) => {
                let start = i64::from(ARRAY_DATA_OFFSET);
                start..start + i64::from(length) * i64::from(allocation.element_size)
            }
        }
    }

    /// Each index that an access with one may have, and the access that it then is. None unless those are whole elements.
    pub fn elements(self, memory: MemoryAccess) -> Option<impl Iterator<Item = (i64, MemoryAccess)>> {
        let Self::Heap(allocation, Some(1..)) = self else { return None };
        let (size, start) = (i64::from(memory.scale), i64::from(memory.offset));
        let is_whole = u32::from(memory.scale) == allocation.element_size
            && memory.scalar.size() == allocation.element_size
            && (self.extent().start - start) % size == 0;
        let element = move |at: i64| ((at - start) / size, MemoryAccess { offset: at as i32, scale: 0, ..memory });
        is_whole.then(|| self.extent().step_by(size as usize).map(element))
    }
}

#[derive(Clone, Default)]
pub struct Fields {
    pub list: Vec<MemoryAccess>,
    /// Some field is seen both as a reference and as a number, so a store to it could not be told which it is.
    pub is_punned: bool,
}

fn span(memory: MemoryAccess) -> Range<i64> {
    i64::from(memory.offset)..i64::from(memory.offset) + i64::from(memory.scalar.size())
}

impl Fields {
    /// Gives false if the access cannot be treated as one field of the object.
    pub fn add(&mut self, shape: Shape, memory: MemoryAccess) -> bool {
        let (new, extent) = (span(memory), shape.extent());
        let Some(field) =
            self.list.iter_mut().find(|field| span(**field).start < new.end && new.start < span(**field).end)
        else {
            let fits = self.list.len() < MAX_FIELDS && extent.start <= new.start && new.end <= extent.end;
            if fits {
                self.list.push(memory);
            }
            return fits;
        };
        if span(*field) != new || field.scalar.kind().is_float() != memory.scalar.kind().is_float() {
            return false;
        }
        if (field.scalar == Scalar::Ref) != (memory.scalar == Scalar::Ref) {
            (field.scalar, self.is_punned) = (Scalar::Ref, true);
        }
        if field.class != memory.class {
            field.class = MemoryClass::Unknown;
        }
        true
    }

    pub fn end(&self) -> i64 {
        self.list.iter().map(|&field| span(field).end).max().unwrap_or(0)
    }

    pub fn index_of(&self, offset: i32) -> usize {
        self.list.iter().position(|field| field.offset == offset).expect("the survey saw every access")
    }
}
