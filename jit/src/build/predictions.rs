//! Guesses at what a value is, from what the caller stored or from what is on the heap right now.
//!
//! A shared method's profile mixes all its callers, so it is often megamorphic where each caller passes one class or
//! one lambda. A prediction picks the target instead. It is only ever used behind a guard, which later passes remove
//! when they can prove it, so nothing here needs to be right.

use hashbrown::HashMap;
use interp_runtime::Object;
use interp_runtime::memory::{DELEGATE_CODE_OFFSET, read};
use interp_runtime::saved::Expected;
use interp_runtime::world::{Category, Class, Field, FieldLayout, Kind, Scalar};

use super::Builder;
use crate::Stage;
use crate::ir::{MemoryAccess, Operator, Value};

#[derive(Clone, Copy)]
enum Prediction {
    /// Another value of the graph.
    Same(Value),
    /// An object that exists now. Nothing collects during a compile.
    Object(Object),
    /// What a static that is still null came to hold in training.
    Trained(Expected),
}

#[derive(Default)]
pub(super) struct Predictions {
    values: HashMap<Value, Prediction>,
    /// The last value stored in each field of the objects and locals that this code makes.
    stored: HashMap<(Value, i32), Value>,
}

impl Builder<'_, '_> {
    fn prediction(&self, value: Value) -> Prediction {
        let known = self.constant_object(value).map(Prediction::Object);
        known.or_else(|| self.predictions.values.get(&value).copied()).unwrap_or(Prediction::Same(value))
    }

    pub(super) fn note_store(&mut self, store: Value) {
        if let (Operator::Store { memory: MemoryAccess { offset, .. }, .. }, &[base, value]) =
            (self.graph[store].op, &self.graph[store].args[..])
            && let Prediction::Same(base) = self.prediction(base)
            && matches!(self.graph[base].op, Operator::New(_) | Operator::Local(_))
        {
            self.predictions.stored.insert((base, offset), value);
        }
    }

    /// What was last stored in a field of an object that this code makes.
    pub(super) fn stored_in(&self, object: Value, offset: u32) -> Option<Value> {
        self.predictions.stored.get(&(object, offset as i32)).copied()
    }

    pub(super) fn predict_load(&mut self, value: Value) {
        let (Operator::Load(memory), &[base]) = (self.graph[value].op, &self.graph[value].args[..]) else { return };
        match self.prediction(base) {
            _ if !matches!(memory.scalar, Scalar::Ref | Scalar::Addr) => {}
            Prediction::Trained(_) => {}
            Prediction::Same(base) => {
                let stored = self.stored_in(base, memory.offset as u32).map(|stored| self.prediction(stored));
                self.predictions.values.extend(stored.map(|prediction| (value, prediction)));
            }
            Prediction::Object(object) => {
                let class = self.runtime.tables.class_of(object);
                let holds_reference = |fields: &FieldLayout| fields.references.contains(&(memory.offset as u32));
                if class.category() == Some(Category::Class)
                    && self.runtime.field_layout(class).is_ok_and(holds_reference)
                {
                    // SAFETY: the object is live, and has a reference at this offset.
                    self.predict_bits(value, unsafe { read(object.address() + memory.offset as usize, Scalar::Ref) });
                }
            }
        }
    }

    /// `bits` is what the variable that `value` was loaded from holds now.
    pub(super) fn predict_bits(&mut self, value: Value, bits: u64) {
        if self.graph.kind(value) != Kind::Ref {
            return;
        }
        // SAFETY: the variable holds a reference, and nothing collects during a compile.
        if let Some(object) = unsafe { Object::from_address(bits as usize) } {
            self.predictions.values.insert(value, Prediction::Object(object));
        }
    }

    /// Gives whether the static held an object in training.
    pub(super) fn predict_from_training(&mut self, value: Value, field: Field) -> bool {
        let expected = if self.stage == Stage::Live { None } else { self.runtime.training.expected_in(field) };
        self.predictions.values.extend(expected.map(|expected| (value, Prediction::Trained(expected))));
        expected.is_some()
    }

    /// A merge keeps a prediction only if all its inputs would lead to the same target.
    pub(super) fn predict_merge(&mut self, param: Value, inputs: &[Value]) {
        let target = |&input: &Value| (self.predicted_class(input), self.predicted_delegate(input));
        if inputs.iter().all(|input| target(input) == target(&inputs[0])) && target(&inputs[0]).0.is_some() {
            self.predictions.values.insert(param, self.prediction(inputs[0]));
        }
    }

    /// Whether the value is expected to be one particular object, or one like it.
    pub(super) fn is_predicted(&self, value: Value) -> bool {
        !matches!(self.prediction(value), Prediction::Same(_))
    }

    pub(super) fn predicted_class(&self, value: Value) -> Option<Class> {
        match self.prediction(value) {
            Prediction::Same(value) => self.own_type(value).exact_class(),
            Prediction::Object(object) => Some(self.runtime.tables.class_of(object)),
            Prediction::Trained(expected) => Some(expected.class),
        }
    }

    /// The offset of the entry that a delegate is expected to call.
    pub(super) fn predicted_delegate(&self, value: Value) -> Option<u32> {
        self.predicted_class(value).filter(|class| class.category() == Some(Category::Delegate))?;
        match self.prediction(value) {
            Prediction::Same(value) => {
                let target = self.entry_of(self.stored_in(value, DELEGATE_CODE_OFFSET)?)?;
                Some(self.runtime.tables.entry(target).ok()?.offset)
            }
            Prediction::Trained(expected) => expected.entry,
            Prediction::Object(object) => {
                // SAFETY: the object is a live delegate.
                Some(unsafe { read(object.address() + DELEGATE_CODE_OFFSET as usize, Scalar::I32) } as u32)
            }
        }
    }

    /// Whether the value seems to be something that the caller made, which inlining might let it do without.
    pub(super) fn is_made_here(&self, value: Value) -> bool {
        let Prediction::Same(value) = self.prediction(self.graph.base_of(value).0) else { return false };
        matches!(self.graph[value].op, Operator::New(_) | Operator::Local(_))
    }
}
