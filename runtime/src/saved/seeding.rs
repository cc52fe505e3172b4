//! Starts this run with what a training run learnt.
//!
//! A profile only ever suggests guesses, which compiled code checks, and makes classes and statics count as used
//! earlier than they are, which is always safe. So a wrong one costs speed. Each method's part is applied when the
//! method is lowered.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use hashbrown::HashMap;
use interp_profiler::{NameId, Position, SavedMethod, SavedProfile, SavedStatic, Thresholds};

use super::hashes::body_hash;
use super::{Named, Names, is_branch, sites};
use crate::code::{Callee, Code, Op, Pc};
use crate::memory::Tables;
use crate::world::{Category, Class, Field, Method, World};
use crate::{Assumptions, Cause};

/// Leaves room to add up every count of a method.
const MAX_COUNT: u64 = 1 << 40;
/// Each class that counts as instantiated makes the compiler's searches longer.
const MAX_INSTANTIATED: usize = 4096;

struct StoredProfile {
    names: Names,
    methods: HashMap<NameId, SavedMethod>,
    statics: HashMap<NameId, SavedStatic>,
    /// The instantiated classes and the changing statics that have not been found yet.
    pending: RefCell<Vec<NameId>>,
    /// How many assemblies were loaded when they were last looked for.
    assemblies: Cell<usize>,
}

/// What a static held at the end of the training run.
#[derive(Clone, Copy)]
pub struct Expected {
    pub class: Class,
    /// For a delegate, the offset of its entry.
    pub entry: Option<u32>,
}

fn at<T>(saved: &[(Position, T)], position: Position) -> Option<&T> {
    saved.binary_search_by_key(&position, |&(position, _)| position).ok().map(|index| &saved[index].1)
}

/// The stored profiles that this run has taken up.
pub struct Training {
    profiles: RefCell<Vec<&'static StoredProfile>>,
    assumptions: Rc<Assumptions>,
    tables: Rc<Tables>,
    world: Rc<World>,
}

impl Training {
    pub(crate) fn new(assumptions: Rc<Assumptions>) -> Self {
        let (world, tables) = (assumptions.world.clone(), assumptions.tables.clone());
        Self { profiles: RefCell::default(), assumptions, tables, world }
    }

    /// Takes effect on the methods that have not been lowered yet. Where two profiles have a method, the first counts.
    pub fn adopt_profile(&self, profile: SavedProfile) {
        let changing = profile.statics.iter().filter(|saved| saved.is_changing).map(|saved| saved.field);
        let stored = self.world.arena.keep(StoredProfile {
            pending: RefCell::new(profile.instantiated.into_iter().take(MAX_INSTANTIATED).chain(changing).collect()),
            names: Names::new(profile.names),
            methods: profile.methods.into_iter().map(|saved| (saved.method, saved)).collect(),
            statics: profile.statics.iter().map(|saved| (saved.field, saved.clone())).collect(),
            assemblies: Cell::new(0),
        });
        self.profiles.borrow_mut().push(stored.get());
    }

    fn profiles(&self) -> impl Iterator<Item = &'static StoredProfile> {
        (0..).map_while(|index| self.profiles.borrow().get(index).copied())
    }

    /// Makes the world look to the compiler as it did in training, so that early code is not invalidated at once.
    /// No static constructor runs, but code may be invalidated.
    pub fn anticipate(&self) {
        for stored in self.profiles() {
            let assemblies = self.world.assemblies().len();
            if stored.assemblies.replace(assemblies) != assemblies {
                self.establish_pending(stored);
            }
        }
    }

    fn establish_pending(&self, stored: &StoredProfile) {
        for id in stored.pending.take() {
            if let Some(class) = stored.names.class(&self.world, id) {
                // A class that cannot have instances is as well left alone.
                let _ = self.assumptions.mark_instantiated(class);
            } else if let Some(field) = stored.names.field(&self.world, id).filter(|field| field.is_static()) {
                self.assumptions.mark_changing(field, Cause::Store);
            } else {
                stored.pending.borrow_mut().push(id);
            }
        }
    }

    fn stored_method(&self, method: Method) -> Option<(&Names, &SavedMethod)> {
        self.profiles()
            .find_map(|it| Some((&it.names, it.methods.get(&it.names.find(&self.world, Named::Method(method))?)?)))
    }

    /// How often the method was called in training, if it was lowered there.
    pub fn calls_in_training(&self, method: Method) -> Option<u64> {
        self.stored_method(method).map(|(_, saved)| saved.calls)
    }

    /// The methods that the first profile has, in the order of their names.
    pub fn trained_methods(&self) -> Vec<Method> {
        let Some(stored) = self.profiles().next() else { return Vec::new() };
        let mut ids: Vec<_> = stored.methods.keys().copied().collect();
        ids.sort_unstable();
        ids.into_iter().filter_map(|id| stored.names.method(&self.world, id)).collect()
    }

    pub fn expected_in(&self, field: Field) -> Option<Expected> {
        let (names, saved) = self
            .profiles()
            .find_map(|it| Some((&it.names, it.statics.get(&it.names.find(&self.world, Named::Field(field))?)?)))?;
        let class = names.class(&self.world, saved.class?).filter(|&class| self.could_be(class, field.ty))?;
        let invoke = match class.category() {
            Some(Category::Delegate) => self.world.required_method(class, "Invoke").ok(),
            _ => None,
        };
        let entry =
            invoke.zip(saved.target).and_then(|(invoke, id)| self.entry_for(invoke, names.method(&self.world, id)?));
        Some(Expected { class, entry })
    }

    /// Whether a variable of type `declared` could hold an object of exactly this class.
    fn could_be(&self, class: Class, declared: Class) -> bool {
        let is_concrete = !class.is_open && !class.is_abstract() && !class.is_byref_like() && !class.is_void();
        is_concrete && (class.is_reference() || class.is_value_type()) && self.world.is_assignable(class, declared)
    }

    /// The offset of the target's entry, if a delegate with this `Invoke` could call it.
    fn entry_for(&self, invoke: Method, target: Method) -> Option<u32> {
        let (wanted, actual) = (self.world.signature(invoke).ok()?, self.world.signature(target).ok()?);
        let passes = |from: Class, to: Class| {
            from == to || (from.is_reference() && to.is_reference() && self.world.is_assignable(from, to))
        };
        let fits = wanted.params.len() == actual.params.len()
            && actual.params.first()?.is_reference()
            && wanted.params.iter().zip(&actual.params).skip(1).all(|(&from, &to)| passes(from, to))
            && passes(actual.result, wanted.result);
        if fits { Some(self.tables.entry(target).ok()?.offset) } else { None }
    }

    /// Fills in the profile of code that has just been lowered.
    pub(crate) fn seed_profile(&self, method: Method, code: &Code) {
        let stored = self.stored_method(method).filter(|(_, saved)| body_hash(method) == Ok(saved.body_hash));
        let Some((names, saved)) = stored else { return };
        code.profile.calls.set(saved.calls.min(MAX_COUNT));
        for (position, pc) in sites(code, is_branch) {
            let (profiles, can_skip) = (code.branch_profiles(pc), matches!(code.ops[pc as usize], Op::Branch { .. }));
            let counts = at(&saved.branches, position).filter(|it| it.len() == profiles.len() + usize::from(can_skip));
            let cells = profiles.iter().map(|profile| &profile.taken).chain([&profiles[0].skipped]);
            cells.zip(counts.into_iter().flatten()).for_each(|(cell, &count)| cell.set(count.min(MAX_COUNT)));
        }
        for (position, pc) in sites(code, Op::has_receiver_profile) {
            let (Some(receivers), profile) = (at(&saved.receivers, position), code.receiver_profile(pc)) else {
                continue;
            };
            profile.add_others(receivers.others.min(MAX_COUNT));
            // A receiver that is not here, such as a plug-in's, is one that the site has yet to meet.
            for &(id, count) in receivers.seen.iter().take(interp_profiler::BUCKETS).filter(|&&(_, count)| count > 0) {
                if let Some(key) = self.receiver_key(names, id, &code.ops[pc as usize]) {
                    profile.add(key, count.min(MAX_COUNT));
                }
            }
        }
        for &(guess, instruction, count) in saved.failures.iter().take(code.ops.len()) {
            let first = code.origins.partition_point(|&origin| origin < instruction);
            let length = code.origins[first..].iter().take_while(|&&origin| origin == instruction).count();
            (first..first + length).for_each(|pc| code.profile.set_failures(guess, pc as Pc, count));
        }
        let is_hot = saved.calls >= Thresholds::USUAL.calls.into() || code.hot_loops().next().is_some();
        code.profile.was_hot.set(is_hot);
    }

    fn receiver_key(&self, names: &Names, id: NameId, op: &Op) -> Option<u32> {
        let declared = match op {
            Op::Call(call) => match call.callee {
                Callee::Virtual(method, _) => method.owner,
                Callee::Delegate(invoke) => return self.entry_for(invoke, names.method(&self.world, id)?),
                Callee::Direct(_) | Callee::Indirect(_) => return None,
            },
            _ => self.world.primitive(interp_bytecode::Primitive::Object).ok()?,
        };
        self.tables.table(names.class(&self.world, id).filter(|&class| self.could_be(class, declared))?).ok()
    }
}

impl Code {
    /// The first op of each loop that has had enough turns to be compiled. One may come more than once.
    pub fn hot_loops(&self) -> impl Iterator<Item = Pc> {
        let turns = u64::from(Thresholds::USUAL.turns);
        sites(self, is_branch).flat_map(move |(_, pc)| {
            let edges = self.ops[pc as usize].targets().iter().zip(self.branch_profiles(pc));
            edges.filter(move |&(&target, edge)| target <= pc && edge.taken.get() >= turns).map(|(&target, _)| target)
        })
    }
}
