//! Builds casts, unboxing and the checks on covariant arrays.

use interp_bytecode::Condition;
use interp_runtime::code::Reg;
use interp_runtime::memory::InstanceTest;
use interp_runtime::natives::leaves;
use interp_runtime::world::{Access, Class, Kind};
use interp_runtime::{Assumption, Fault, FaultKind, Symbol};

use super::types::KnownType;
use super::{Builder, Path, ScopedOp};
use crate::Optimization;
use crate::ir::{Comparison, Lookup, MemoryAccess, Operator, Reason, Value};

/// How often a cast is taken to see null, which the profile does not count.
const NULL_SHARE: f32 = 0.05;

impl Builder<'_, '_> {
    pub(super) fn table(&mut self, class: Class) -> Result<Value, Fault> {
        Ok(self.symbol(Kind::I32, self.runtime.tables.table(class)?.into(), Symbol::Table(class)))
    }

    pub(super) fn table_of(&mut self, path: &Path, object: Value) -> Result<Value, Fault> {
        match self.type_of(path, object).exact_class() {
            Some(class) => self.table(class),
            None => Ok(self.emit(path, Operator::TableOf, &[object], Kind::I32)),
        }
    }

    pub(super) fn has_class(&mut self, path: &Path, object: Value, class: Class) -> Result<Comparison, Fault> {
        Ok((Condition::Eq, self.table_of(path, object)?, self.table(class)?))
    }

    /// The one class that an object of type `class` can have in the world so far. The caller must assume it.
    fn only_subtype(&self, class: Class) -> Option<Class> {
        if !self.enables(Optimization::Sealing) {
            return None;
        }
        self.runtime.assumptions.instantiated_subtypes(class, 1)?.first().copied()
    }

    pub(super) fn cast(
        &mut self,
        at: ScopedOp,
        path: Path,
        dst: Reg,
        src: Reg,
        class: Class,
        throws: bool,
    ) -> Result<Vec<Path>, Fault> {
        let (object, null) = (path.get(src), self.graph.constant(Kind::Ref, 0));
        let known = self.type_of(&path, object);
        let give = |mut path: Path, value| {
            path.set(dst, value);
            path
        };
        if known.class.is_some_and(|known| self.runtime.is_assignable(known, class)) {
            return Ok(vec![give(path, object)]);
        }
        let [is_null, is_object] = self.fork(path, Condition::Eq, object, null, NULL_SHARE);
        let narrowed = KnownType { class: Some(class), exact: class.is_exact(), non_null: false };
        let mut paths = Vec::new();
        if let Some(mut path) = is_object {
            let test = self.instance_test(&path, object, class)?;
            if throws {
                self.guard_cast(at, &mut path, test, object, class);
                self.learn(&mut path, object, narrowed);
                paths.push(give(path, object));
            } else {
                let [mut passes, fails] = self.fork(path, test.0, test.1, test.2, self.passing_share(at, class));
                passes.iter_mut().for_each(|path| self.learn(path, object, narrowed));
                paths.extend(
                    passes.map(|path| give(path, object)).into_iter().chain(fails.map(|path| give(path, null))),
                );
            }
        }
        if let Some(mut path) = is_null {
            self.learn(&mut path, object, narrowed);
            paths.push(give(path, if throws { object } else { null }));
        }
        Ok(paths)
    }

    fn guard_cast(&mut self, at: ScopedOp, path: &mut Path, test: Comparison, object: Value, class: Class) {
        let reason = Reason::InvalidCast(self.legend.classes.key_of(class));
        self.guard_about(at, path, test, reason, Some(object));
    }

    fn passing_share(&self, at: ScopedOp, class: Class) -> f32 {
        let seen = at.scope.code.receiver_profile(at.pc).summary().seen;
        let passing = seen.iter().filter(|seen| self.runtime.is_assignable(self.profiled_class(seen.key), class));
        if seen.is_empty() { 0.5 } else { passing.map(|seen| seen.share).sum::<f32>().clamp(0.02, 0.98) }
    }

    pub(super) fn profiled_class(&self, key: u32) -> Class {
        // SAFETY: at virtual calls and casts, the interpreter records the offsets of class tables.
        unsafe { self.runtime.context().table(key) }.class
    }

    /// A comparison that holds if the object, which is not null, is a `class`.
    fn instance_test(&mut self, path: &Path, object: Value, class: Class) -> Result<Comparison, Fault> {
        let (zero, one) = (self.graph.constant(Kind::I32, 0), self.graph.constant(Kind::I32, 1));
        if let Some(exact) = self.type_of(path, object).exact_class() {
            return Ok((Condition::Ne, if self.runtime.is_assignable(exact, class) { one } else { zero }, zero));
        }
        let test = self.runtime.tables.instance_test(class)?;
        if !matches!(test, InstanceTest::Exact(_))
            && let Some(only) = self.only_subtype(class)
        {
            self.assume(Assumption::AllSubtypes(class));
            return self.has_class(path, object, only);
        }
        Ok(match test {
            InstanceTest::Exact(_) => self.has_class(path, object, class)?,
            InstanceTest::Display { probe, .. } => {
                let args = [self.graph.region(), self.table_of(path, object)?];
                let memory = MemoryAccess { scale: 1, ..self.memory(probe, Access::LENGTH) };
                (Condition::Eq, self.emit(path, Operator::Load(memory), &args, Kind::I32), self.table(class)?)
            }
            InstanceTest::Selector(selector) => {
                let lookup = Lookup {
                    key: self.legend.refer_to(Symbol::Selector(class), selector.into()),
                    handle: self.legend.refer_to(Symbol::ClassHandle(class), class.to_word()),
                };
                (Condition::Ne, self.emit(path, Operator::InstanceOf(lookup), &[object], Kind::I32), zero)
            }
        })
    }

    pub(super) fn check_box(&mut self, at: ScopedOp, path: &mut Path, boxed: Value, class: Class) -> Result<(), Fault> {
        let known = self.type_of(path, boxed).exact_class();
        if known.is_some_and(|known| self.runtime.unboxes_as(known, class)) {
            return Ok(());
        }
        let (condition, actual, wanted) = self.has_class(path, boxed, class)?;
        if self.runtime.underlying(class)?.primitive().is_none() {
            self.guard_cast(at, path, (condition, actual, wanted), boxed, class);
            return Ok(());
        }
        // An enum and its integer type may be read as one another.
        let [same, mut other] = self.fork(path.clone(), condition, actual, wanted, 0.999);
        if let Some(path) = &mut other {
            let fits = self.emit_leaf(path, &leaves::UNBOXES_AS, &[actual, wanted], Kind::I32);
            let zero = self.graph.constant(Kind::I32, 0);
            self.guard_cast(at, path, (Condition::Ne, fits, zero), boxed, class);
        }
        *path = self.merge_at(at, same.into_iter().chain(other).collect());
        Ok(())
    }

    /// The array's exact class, if its declared type and the world so far leave only one.
    fn exact_array_class(&mut self, path: &Path, array: Value, is_useful: impl Fn(Class) -> bool) -> Option<Class> {
        let known = self.type_of(path, array);
        if known.exact {
            return known.class.filter(|&class| is_useful(class));
        }
        let declared = known.class.filter(|class| class.element().is_some())?;
        let only = self.only_subtype(declared).filter(|&class| is_useful(class))?;
        self.assume(Assumption::AllSubtypes(declared));
        Some(only)
    }

    pub(super) fn check_array_class(
        &mut self,
        at: ScopedOp,
        path: &mut Path,
        array: Value,
        class: Class,
    ) -> Result<(), Fault> {
        if self.exact_array_class(path, array, |exact| exact == class).is_none() {
            let test = self.has_class(path, array, class)?;
            self.guard(at, path, test, Reason::Fault(FaultKind::ArrayTypeMismatch));
        }
        Ok(())
    }

    pub(super) fn check_array_store(&mut self, at: ScopedOp, path: &mut Path, array: Value, value: Value) {
        let (runtime, stored) = (self.runtime, self.type_of(path, value).class);
        let takes_it = |array: Class| {
            array.element().is_some_and(|element| match stored {
                Some(stored) => runtime.is_assignable(stored, element),
                None => element.primitive() == Some(interp_bytecode::Primitive::Object),
            })
        };
        if self.graph.bits(value) != Some(0) && self.exact_array_class(path, array, takes_it).is_none() {
            let (fits, zero) =
                (self.emit(path, Operator::FitsArray, &[array, value], Kind::I32), self.graph.constant(Kind::I32, 0));
            self.guard(at, path, (Condition::Ne, fits, zero), Reason::Fault(FaultKind::ArrayTypeMismatch));
        }
    }
}
