//! A way of reaching the op that is being built, and how several are merged.

use interp_bytecode::{Condition, Primitive};
use interp_runtime::Symbol;
use interp_runtime::code::Reg;
use interp_runtime::world::Kind;

use super::Builder;
use super::types::KnownType;
use crate::ir::{Args, Block, Folded, Operator, Value};

/// A path remembers this many facts, and then forgets those about the oldest values.
const MAX_FACTS: usize = 96;

#[derive(Clone)]
pub struct Path {
    pub block: Block,
    /// Those of the innermost method.
    pub registers: Vec<Option<Value>>,
    /// What checks have shown, beyond what each value's own type says. Sorted by value.
    pub facts: Vec<(Value, KnownType)>,
    /// The flags that have been tested on the way.
    pub prepared: Vec<Symbol>,
    /// An exit that is always taken has been added, so nothing after it matters.
    pub is_dead: bool,
}

impl Path {
    pub fn new(block: Block, registers: usize) -> Self {
        Self { block, registers: vec![None; registers], facts: Vec::new(), prepared: Vec::new(), is_dead: false }
    }

    pub fn set(&mut self, register: Reg, value: Value) {
        self.registers[register as usize] = Some(value);
    }

    pub fn get(&self, register: Reg) -> Value {
        self.registers[register as usize].expect("verified code writes a register before it reads it")
    }

    fn fact(&self, value: Value) -> Option<KnownType> {
        self.facts.binary_search_by_key(&value, |&(known, _)| known).ok().map(|index| self.facts[index].1)
    }
}

impl Builder<'_, '_> {
    pub(super) fn weight(&self, path: &Path) -> f32 {
        self.graph[path.block].weight
    }

    pub(super) fn type_of(&self, path: &Path, value: Value) -> KnownType {
        path.fact(value).unwrap_or(self.own_type(value))
    }

    pub(super) fn is_non_null(&self, path: &Path, value: Value) -> bool {
        self.type_of(path, value).non_null || self.type_of(path, self.graph.base_of(value).0).non_null
    }

    /// Adds to what the path knows of a value.
    pub(super) fn learn(&self, path: &mut Path, value: Value, new: KnownType) {
        let old = self.type_of(path, value);
        let is_narrower = match (old.class, new.class) {
            (_, None) => false,
            (None, _) => true,
            _ if old.exact || new.exact => !old.exact,
            (Some(old), Some(new)) => {
                !self.runtime.is_assignable(old, new)
                    && (!new.is_interface() || old.is_interface() || old.primitive() == Some(Primitive::Object))
            }
        };
        let refined = KnownType { non_null: old.non_null || new.non_null, ..if is_narrower { new } else { old } };
        match path.facts.binary_search_by_key(&value, |&(known, _)| known) {
            _ if refined == old => {}
            Ok(index) => path.facts[index].1 = refined,
            Err(index) => path.facts.insert(index, (value, refined)),
        }
        if path.facts.len() > MAX_FACTS {
            path.facts.remove(MAX_FACTS / 4);
        }
    }

    /// What is true of a value that has either type. A merge loses exactness unless the classes agree.
    fn either(&self, a: KnownType, b: KnownType) -> KnownType {
        let class = match (a.class, b.class) {
            (Some(a), Some(b)) if self.runtime.is_assignable(a, b) => Some(b),
            (Some(a), Some(b)) if self.runtime.is_assignable(b, a) => Some(a),
            (Some(a), Some(b)) => self.runtime.common_base(a, b).filter(|base| !base.is_library("Interp.Vector`1")),
            _ => None,
        };
        KnownType { class, exact: a.exact && b.exact && a.class == b.class, non_null: a.non_null && b.non_null }
    }

    /// Joins paths into one. Only the registers in `live` keep a value.
    pub(super) fn merge(&mut self, mut paths: Vec<Path>, live: impl Iterator<Item = (Reg, Kind)>) -> Path {
        if paths.len() == 1 {
            return paths.swap_remove(0);
        }
        let block = self.graph.new_block(paths.iter().map(|path| self.weight(path)).sum());
        let mut merged = Path::new(block, paths[0].registers.len());
        let mut args = vec![Args::new(); paths.len()];
        for (register, kind) in live {
            let Some(values) = paths.iter().map(|path| path.registers[register as usize]).collect::<Option<Args>>()
            else {
                continue;
            };
            if values.iter().all(|&value| value == values[0]) {
                merged.set(register, values[0]);
                continue;
            }
            let param = self.graph.add_param(block, kind);
            if matches!(kind, Kind::Ref | Kind::Addr) {
                let objects = paths.iter().zip(&values).filter(|&(_, &value)| self.graph.bits(value) != Some(0));
                let ty = objects.map(|(path, &value)| self.type_of(path, value)).reduce(|a, b| self.either(a, b));
                let non_null = paths.iter().zip(&values).all(|(path, &value)| self.is_non_null(path, value));
                self.set_own_type(param, KnownType { non_null, ..ty.unwrap_or_default() });
                self.predict_merge(param, &values);
            }
            args.iter_mut().zip(values).for_each(|(args, value)| args.push(value));
            merged.set(register, param);
        }
        for &(value, first) in &paths[0].facts {
            let shared = paths[1..].iter().try_fold(first, |ty, path| Some(self.either(ty, path.fact(value)?)));
            merged.facts.extend(shared.map(|ty| (value, ty)));
        }
        merged
            .prepared
            .extend(paths[0].prepared.iter().filter(|flag| paths.iter().all(|it| it.prepared.contains(flag))));
        paths.iter().zip(args).for_each(|(path, args)| self.graph.jump(path.block, block, &args));
        merged
    }

    /// The outcome of a comparison, if the path settles it.
    pub(super) fn decide(&self, path: &Path, condition: Condition, lhs: Value, rhs: Value) -> Option<bool> {
        let is_null_test = self.graph.bits(rhs) == Some(0) && matches!(self.graph.kind(lhs), Kind::Ref | Kind::Addr);
        match condition {
            Condition::Eq | Condition::Ne if is_null_test && self.is_non_null(path, lhs) => {
                Some(condition == Condition::Ne)
            }
            _ => self.graph.decide(condition, lhs, rhs),
        }
    }

    /// Notes what follows from a comparison that holds.
    pub(super) fn learn_from(&self, path: &mut Path, condition: Condition, lhs: Value, rhs: Value) {
        match (condition, self.graph[lhs].op, self.graph[rhs].op) {
            (Condition::Ne, _, Operator::Const(0, _)) if matches!(self.graph.kind(lhs), Kind::Ref | Kind::Addr) => {
                self.learn(path, lhs, KnownType::NON_NULL);
            }
            (Condition::Eq, Operator::TableOf, _) if let Some(Symbol::Table(class)) = self.symbol_of(rhs) => {
                self.learn(path, self.graph[lhs].args[0], KnownType::exactly(class));
            }
            _ => {}
        }
    }

    /// Splits a path in two: where the comparison holds, with this probability, and where it does not.
    pub(super) fn fork(
        &mut self,
        path: Path,
        condition: Condition,
        lhs: Value,
        rhs: Value,
        probability: f32,
    ) -> [Option<Path>; 2] {
        let folded = match self.decide(&path, condition, lhs, rhs) {
            Some(holds) => Folded::Decided(holds),
            None => self.graph.fold(Operator::Branch(condition), &[lhs, rhs], None),
        };
        let Folded::Inst(op @ Operator::Branch(condition), args) = folded else {
            return if matches!(folded, Folded::Decided(true)) { [Some(path), None] } else { [None, Some(path)] };
        };
        let (from, weight) = (path.block, self.weight(&path));
        self.graph.append(from, op, &args, None);
        let opposite = crate::ir::negate(condition, self.graph.kind(args[0]));
        [(path.clone(), condition, probability), (path, opposite, 1.0 - probability)].map(|(mut path, holds, share)| {
            path.block = self.graph.new_block(weight * share);
            self.graph.add_successor(from, path.block);
            self.learn_from(&mut path, holds, args[0], args[1]);
            Some(path)
        })
    }
}
