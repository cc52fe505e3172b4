//! Removes what filling in type arguments has made pointless.
//!
//! Generic C# asks about its type arguments with boxes and `typeof`: `key == null`, `(int)(object)value`,
//! `typeof(T) == typeof(int)`, `typeof(T).IsValueType`. Once `T` is known these have fixed answers, and without
//! this pass the interpreter would allocate to find them.

use std::ops::Range;

use interp_bytecode::Condition;
use interp_gc::Object;

use crate::code::arithmetic::compare;
use crate::code::intrinsics::{self, Becomes, Fold};
use crate::code::{Call, Callee, Draft, Op, Reg, Source};
use crate::memory::HEADER_SIZE;
use crate::natives::leaves::CompilesTo;
use crate::world::Class;
use crate::{Objects, Runtime};

#[derive(Clone)]
enum Known {
    Const(u64),
    /// A box that nothing else has seen, of the values that are still in these registers.
    Box(Class, Range<Reg>),
    /// What `GetType` gave, which is never of a program's own subclass of `Type`.
    OwnType,
}

/// What is known of a few registers, within one block.
#[derive(Default)]
struct Knowledge(Vec<(Reg, Known)>);

impl Knowledge {
    fn get(&self, register: Reg) -> Option<&Known> {
        self.0.iter().find(|(known, _)| *known == register).map(|(_, value)| value)
    }

    /// Whatever sees a box might change its contents.
    fn forget_boxes_seen_by(&mut self, op: &Op) {
        if self.0.iter().any(|(_, value)| matches!(value, Known::Box(..))) {
            let mut is_seen = false;
            op.for_each_use(|used| is_seen |= matches!(self.get(used), Some(Known::Box(..))));
            self.0.retain(|(_, value)| !(is_seen && matches!(value, Known::Box(..))));
        }
    }

    fn overwrite(&mut self, defs: Range<Reg>, learnt: Option<Known>) {
        self.0.retain(|(register, value)| {
            !defs.contains(register)
                && !matches!(value, Known::Box(_, values) if defs.clone().any(|def| values.contains(&def)))
        });
        self.0.extend(learnt.map(|value| (defs.start, value)));
    }
}

pub(super) fn fold(runtime: &Runtime, code: &mut Draft) {
    let (starts_block, mut keep) = (code.listing().joins(), vec![true; code.ops.len()]);
    let mut known = Knowledge::default();
    for pc in 0..code.ops.len() {
        if starts_block[pc] {
            known.0.clear();
        }
        let decide = |condition, lhs: Reg, rhs| {
            let rhs = match rhs {
                Source::Imm(bits) => bits,
                Source::Reg(rhs) => match known.get(rhs)? {
                    Known::Const(bits) => *bits,
                    Known::Box(..) | Known::OwnType => return None,
                },
            };
            match known.get(lhs)? {
                Known::Const(bits) => Some(compare(condition, code.registers[lhs as usize], *bits, rhs)),
                Known::Box(..) => (rhs == 0).then_some(condition != Condition::Eq),
                Known::OwnType => None,
            }
        };
        let boxed = |src: Reg| {
            if let Some(Known::Box(class, values)) = known.get(src) { Some((*class, values.clone())) } else { None }
        };
        let mut learnt = None;
        let folded = match code.ops[pc] {
            Op::Compare { condition, dst, lhs, rhs } => {
                decide(condition, lhs, rhs).map(|holds| Some(Op::Const { dst, bits: holds.into() }))
            }
            Op::Branch { condition, lhs, rhs, target } => {
                decide(condition, lhs, rhs).map(|holds| holds.then_some(Op::Jump { target }))
            }
            Op::Cast { dst, src, class, throws } => boxed(src).and_then(|(actual, values)| {
                if runtime.is_assignable(actual, class) {
                    learnt = Some(Known::Box(actual, values));
                    return Some(Some(Op::Move { dst, src }));
                }
                (!throws).then_some(Some(Op::Const { dst, bits: 0 }))
            }),
            Op::CheckBox { src, class } => {
                boxed(src).filter(|&(actual, _)| runtime.unboxes_as(actual, class)).map(|_| None)
            }
            Op::Load { dst, base, offset, access } => boxed(base).and_then(|(actual, values)| {
                let mut leaves = runtime.layout(actual).ok().filter(|layout| !layout.is_bulky)?.leaves.iter();
                let index =
                    leaves.position(|l| (HEADER_SIZE + l.offset, l.access.scalar) == (offset, access.scalar))?;
                Some(Some(Op::Move { dst, src: values.start + index as Reg }))
            }),
            Op::NullCheck { src } => matches!(known.get(src), Some(Known::Const(1..) | Known::Box(..))).then_some(None),
            Op::Call(ref call) => fold_call(runtime, call, &known).map(Some),
            _ => None,
        };
        if folded.is_none() {
            known.forget_boxes_seen_by(&code.ops[pc]);
        }
        match folded {
            Some(Some(op)) => code.ops[pc] = op,
            Some(None) => keep[pc] = false,
            None => {}
        }
        let learnt = learnt.or(match code.ops[pc] {
            Op::Const { bits, .. } => Some(Known::Const(bits)),
            Op::Box { class, ref values, .. } => Some(Known::Box(class, values.clone())),
            Op::CallLeaf(ref call) if call.function.compiles_to == CompilesTo::TypeOfTable => Some(Known::OwnType),
            _ => None,
        });
        known.overwrite(code.ops[pc].defs(), learnt);
    }
    super::retain(code, &keep);
}

fn fold_call(runtime: &Runtime, call: &Call, known: &Knowledge) -> Option<Op> {
    let (Callee::Direct(method) | Callee::Virtual(method, _)) = call.callee else { return None };
    let argument = |index: usize| known.get(*call.args.get(index)?);
    let Becomes::Folded(fold) = intrinsics::find(method)?.becomes else { return None };
    match (fold, argument(0), argument(1)) {
        (Fold::CompareTypes(condition), lhs, rhs) => compare_types(runtime, call, condition, [lhs, rhs]),
        (Fold::TypeProperty(property), Some(&Known::Const(receiver)), _) => {
            // SAFETY: a constant receiver is null or a permanent object.
            let receiver = unsafe { Object::from_address(receiver as usize) }?;
            Some(Op::Const {
                dst: call.results.start,
                bits: type_property(&runtime.objects, property, receiver)?.into(),
            })
        }
        (Fold::HasFlag, Some(Known::Box(class, value)), Some(Known::Box(other, flag))) if class == other => {
            let is_wide = runtime.layout(*class).ok()?.size == 8;
            let unboxed =
                runtime.required_method(method.owner, if is_wide { "HasLongFlag" } else { "HasIntFlag" }).ok()?;
            runtime.tables.entry(unboxed).ok()?;
            let args = [value.start, flag.start].into_iter().collect();
            Some(Op::Call(Box::new(Call {
                callee: Callee::Direct(unboxed),
                args,
                results: call.results.clone(),
                is_tail: false,
            })))
        }
        (Fold::TypeProperty(_) | Fold::HasFlag, ..) => None,
    }
}

/// Null and the runtime's own types equal only themselves. Two of a program's own subclass have to be asked.
fn compare_types(runtime: &Runtime, call: &Call, condition: Condition, sides: [Option<&Known>; 2]) -> Option<Op> {
    let plain = |side: Option<&Known>| {
        let &Known::Const(bits) = side? else { return None };
        // SAFETY: a constant that is passed as a `Type` is null or a permanent object.
        unsafe { Object::from_address(bits as usize) }
            .is_none_or(|object| runtime.objects.class_of_type(object).is_ok())
            .then_some(bits)
    };
    let dst = call.results.start;
    match sides.map(plain) {
        [None, None] if !sides.iter().any(|side| matches!(side, Some(Known::OwnType))) => None,
        [Some(lhs), Some(rhs)] => Some(Op::Const { dst, bits: ((lhs == rhs) == (condition == Condition::Eq)).into() }),
        _ => Some(Op::Compare { condition, dst, lhs: call.args[0], rhs: Source::Reg(call.args[1]) }),
    }
}

/// The answer, if `receiver` is the runtime's own `Type` for a class that is there.
fn type_property(objects: &Objects, property: fn(Class) -> bool, receiver: Object) -> Option<bool> {
    let class = objects.class_of_type(receiver).ok()?;
    class.lack().is_none().then(|| property(class))
}
