//! Watches a static constructor run, and stops it at the first thing that makes the time of its running matter.
//!
//! The constructors that it starts, the base library's too, are held to the same rules. So they have no effects either,
//! and it is safe for them to run later, or never.

use std::cell::{Cell, RefCell};

use hashbrown::HashSet;
use interp_runtime::code::effects::{Calls, Flow, Memory, OpEffects, Throws, Touch};
use interp_runtime::code::{Callee, Draft, Monitor, Op, Pc, Probe};
use interp_runtime::natives::leaves::{Effect, KEEP_ALIVE, SUPPRESS_FINALIZER};
use interp_runtime::world::{Category, Class, Field, Method};
use interp_runtime::{Fault, FaultKind, Objects, Runtime};

use super::Refusal;
use super::heap::is_constant;

/// A step is an op, or this many bytes that one op moves.
const MAX_STEPS: u64 = 100_000_000;
const BYTES_PER_STEP: u64 = 16;
const STEPS_PER_NATIVE: u64 = 100;
pub const MAX_ALLOCATED: usize = 256 << 20;
pub const THROWS: &str = "throws an exception";

/// The natives whose result depends on their arguments alone, and that change nothing else.
const PURE_NATIVES: &str = "CloneObject ObjectData ArrayGetBoxed ArraySetBoxed NewArray FieldCount FieldBoxed \
    MulticastCode DoubleDigits SingleDigits ParseDouble ParseSingle ToUpper ToLower UnicodeCategoryOf TypeName \
    DescribeType TypeSize BaseType Supertypes IsAssignable InstantiateType ComposeType TypeDetails DeclaredFields NewInstance \
    NeedsOneConstruction IsInlineArray";

#[derive(Clone, Copy)]
enum Event {
    Steps(u64),
    /// The operand is their number.
    MovesBytes,
    StartsConstructor(Class),
    EndsConstructor,
    Initializes(Class),
    Reads(Field),
    Writes(Field),
    Hashes,
    Forbidden(&'static str),
}

#[derive(Default)]
pub struct Sandbox {
    /// By the ids of their probes.
    events: RefCell<Vec<Event>>,
    steps: Cell<u64>,
    /// The classes whose constructors are under way, outermost first.
    running: RefCell<Vec<Class>>,
    /// The statics that were used from outside their classes' constructors, in order of first use.
    foreign: RefCell<(Vec<Field>, HashSet<Field>)>,
    has_hashed: Cell<bool>,
    stopped_for: RefCell<Option<String>>,
}

/// Why the base library's method must not run now, if it must not.
fn objection(method: Method, code: &Draft) -> Option<String> {
    let owner = method.owner.definition().filter(|owner| owner.assembly.trust.defines_known_classes())?.name;
    Some(match (owner, method.name) {
        ("Interp.Hooks", "RegisterFinalizer") => "makes an object that has a finalizer".into(),
        ("Interp.Hooks", "CallImport" | "CallPointer" | "CallbackAddress") => "uses native code".into(),
        ("Interp.Hooks", _) => THROWS.into(),
        ("System.Console", name) => format!("does I/O (Console.{name})"),
        ("System.Delegate" | "System.RuntimeFieldHandle" | "System.RuntimeMethodHandle", "GetHashCode")
        | ("System.RuntimeTypeHandle" | "System.RuntimeFieldHandle" | "System.RuntimeMethodHandle", "get_Value") => {
            format!("reads an address ({method})")
        }
        (_, name) if code.native.is_none() || PURE_NATIVES.split(' ').any(|pure| pure == name) => return None,
        (_, "RandomSeed" | "FillSecureRandomPiece") => "takes a random seed".into(),
        (_, name) if name.starts_with("Culture") || name.starts_with("Icu") => "depends on the culture".into(),
        (_, name) if ["File", "Path", "Directory", "Console"].iter().any(|it| name.contains(it)) => {
            format!("does I/O ({name})")
        }
        (_, name) => format!("depends on the state of the process ({name})"),
    })
}

/// A static that only saves making an object again: a compiler's cached delegate, the pool of string builders, answers
/// about characters, or the thread's id, by which an iterator decides whether to copy itself.
fn is_scratch(field: Field) -> bool {
    let is_cached_delegate = field.name.starts_with('<')
        && field.ty.category() == Some(Category::Delegate)
        && field.owner.definition().is_some_and(|owner| owner.name.contains("+<"));
    is_cached_delegate
        || field.owner.is_library("System.Text.StringBuilder")
        || field.owner.is_library("Interp.ThreadIds")
        || field.owner.is_library("Interp.UnicodeAnswers")
}

fn event_of(user: Method, op: &Op) -> Option<Event> {
    let OpEffects { flow, throws, memory, calls } = op.effects();
    if throws == Throws::Object {
        return Some(Event::Forbidden(THROWS));
    }
    if flow == Flow::Returns && user.name == ".cctor" {
        return Some(Event::EndsConstructor);
    }
    match memory {
        Memory::Static(field, Touch::Read) => Some(Event::Reads(field)),
        Memory::Static(field, Touch::TakeAddress) if field.is_read_only() => Some(Event::Reads(field)),
        Memory::Static(field, Touch::TakeAddress | Touch::Write | Touch::Replace) => Some(Event::Writes(field)),
        Memory::Nothing | Memory::Address | Memory::Reads | Memory::Writes | Memory::Local(..) => {
            event_of_call(user, calls)
        }
    }
}

fn event_of_call(user: Method, calls: Calls) -> Option<Event> {
    Some(match calls {
        Calls::Constructor(class) => Event::Initializes(class),
        Calls::Leaf(function) if let Some(why) = function.needs_run_time => Event::Forbidden(why),
        Calls::Leaf(function) if *function == SUPPRESS_FINALIZER || *function == KEEP_ALIVE => return None,
        Calls::Leaf(function) if function.effect != Effect::None => Event::MovesBytes,
        Calls::Method(callee) => match callee {
            Callee::Direct(callee) | Callee::Virtual(callee, _)
                if is_hash(callee) && !user.assembly.trust.comes_with_runtime() =>
            {
                Event::Hashes
            }
            Callee::Direct(callee) if callee.record.body.is_none() => Event::Steps(STEPS_PER_NATIVE),
            _ => return None,
        },
        Calls::Nothing | Calls::Leaf(_) | Calls::Runtime => return None,
    })
}

fn is_hash(method: Method) -> bool {
    method.assembly.trust.defines_known_classes()
        && (method.name == "GetHashCode" || method.owner.is_library("System.HashCode"))
}

/// The first op of each run that has no jump into it or out of it, then the end.
fn block_starts(code: &Draft) -> Vec<Pc> {
    let branches = (1..).zip(&code.ops).filter(|(_, op)| !op.targets().is_empty());
    let mut starts: Vec<Pc> = branches.flat_map(|(next, op)| op.targets().iter().copied().chain([next])).collect();
    starts.extend([0, code.ops.len() as Pc]);
    starts.sort_unstable();
    starts.dedup();
    starts
}

impl Monitor for Sandbox {
    fn review(&self, method: Method, code: &Draft) -> Result<Vec<Probe>, Fault> {
        if let Some(why) = objection(method, code) {
            return Err(FaultKind::Limit.with(why));
        }
        let (mut events, mut probes) = (self.events.borrow_mut(), Vec::new());
        let mut add = |before, event, operand| {
            probes.push(Probe { before, id: events.len() as u64, operand });
            events.push(event);
        };
        if method.name == ".cctor" && !code.ops.is_empty() {
            add(0, Event::StartsConstructor(method.owner), None);
        }
        for &[start, end] in block_starts(code).array_windows() {
            add(start, Event::Steps((end - start).into()), None);
            for (pc, op) in (start..end).zip(&code.ops[start as usize..]) {
                let size = if let Op::CallLeaf(call) = op { call.args.last().copied() } else { None };
                event_of(method, op).into_iter().for_each(|event| add(pc, event, size));
            }
        }
        Ok(probes)
    }

    fn allows(&self, runtime: &Runtime, probe: u64, operand: u64) -> bool {
        let event = self.events.borrow()[probe as usize];
        let Err(Refusal(why)) = self.judge(runtime, event, operand) else { return true };
        self.stopped_for.borrow_mut().get_or_insert(why);
        false
    }
}

impl Sandbox {
    /// Why the run ended. `message` is that of the fault, which says it unless a probe stopped the run.
    pub fn refusal(&self, message: String) -> Refusal {
        let why = self.stopped_for.take().unwrap_or(message);
        Refusal(match self.running.borrow().get(1) {
            Some(other) => format!("starts the static constructor of {other}, which {why}"),
            None => why,
        })
    }

    pub fn foreign_statics(&self) -> Vec<Field> {
        self.foreign.borrow().0.clone()
    }

    /// Whether the program's own code saw one of the base library's hash codes.
    pub fn has_hashed(&self) -> bool {
        self.has_hashed.get()
    }

    fn judge(&self, runtime: &Runtime, event: Event, operand: u64) -> Result<(), Refusal> {
        let is_innermost = |class| self.running.borrow().last() == Some(&class);
        let refuse = |why| Err(Refusal(why));
        match event {
            Event::Steps(count) => return self.spend(&runtime.objects, count),
            Event::MovesBytes => return self.spend(&runtime.objects, operand / BYTES_PER_STEP),
            // A constructor that jumps back to its start has not started again.
            Event::StartsConstructor(class) if is_innermost(class) => {}
            Event::StartsConstructor(class) => self.running.borrow_mut().push(class),
            Event::EndsConstructor => drop(self.running.borrow_mut().pop()),
            Event::Initializes(class) if !is_innermost(class) && self.running.borrow().contains(&class) => {
                return refuse(format!("is in a cycle with the static constructor of {class}"));
            }
            Event::Initializes(_) => {}
            Event::Reads(field) | Event::Writes(field) if is_innermost(field.owner) => {}
            Event::Writes(field) if !is_scratch(field) => {
                return refuse(format!("writes another class's state ({field})"));
            }
            Event::Reads(field) | Event::Writes(field) => {
                let (in_order, seen) = &mut *self.foreign.borrow_mut();
                if seen.insert(field) {
                    in_order.push(field);
                    if !is_scratch(field) && !is_constant(runtime, field)? {
                        return refuse(format!("reads state that can change ({field})"));
                    }
                }
            }
            Event::Hashes => self.has_hashed.set(true),
            Event::Forbidden(why) => return refuse(why.into()),
        }
        Ok(())
    }

    fn spend(&self, objects: &Objects, steps: u64) -> Result<(), Refusal> {
        self.steps.set(self.steps.get().saturating_add(steps));
        if self.steps.get() > MAX_STEPS {
            return Err(Refusal(format!("exceeds the budget of {} million steps", MAX_STEPS / 1_000_000)));
        }
        if objects.heap_statistics().allocated_bytes > MAX_ALLOCATED as u64 {
            return Err(Refusal(format!("allocates more than {} MiB", MAX_ALLOCATED >> 20)));
        }
        Ok(())
    }
}
