//! Finds a method's saved code, checks its assumptions against the world so far, and gives it this run's addresses.

use std::cell::RefCell;

use hashbrown::HashMap;
use interp_bytecode::BlobId;
use interp_profiler::wire::{Wire, take_bytes};
use interp_profiler::{Effort, NameId, NameTable};
use interp_runtime::code::intrinsics::leaf_named;
use interp_runtime::saved::{Named, Names};
use interp_runtime::world::{Assembly, Method};
use interp_runtime::{Assumption, Cause, Initialization, Object, Runtime, Symbol};

use super::save::held_by;
use super::{Record, SavedAssumption, SavedSymbol, identity, section_name};
use crate::backend::MachineCode;
use crate::compiler::Compilation;
use crate::mentions::Mentions;
use crate::packed_sites::PackedSites;
use crate::{Stage, Start};

pub struct SavedCode {
    /// The base library, the program, then those linked in.
    assemblies: Vec<Assembly>,
    pub stage: Stage,
    names: Names,
    /// Each is taken out when it is first asked for, so code that has been thrown away does not come back.
    records: RefCell<HashMap<(NameId, Start), &'static [u8]>>,
}

impl SavedCode {
    /// None if the program has no code for this build and these settings.
    pub fn open(runtime: &Runtime, program: Assembly) -> Option<Self> {
        let section = |polls| program.get().module.section(&section_name(polls));
        let content = section(runtime.settings.polls).or_else(|| section(true))?;
        let mut rest = content.strip_prefix(&identity(runtime)[..])?;
        let linked = runtime.with_linked(program).ok()?;
        // An assembly of the same name that was loaded earlier would take the place of the one that the code is for.
        if linked.iter().any(|&assembly| runtime.find_assembly(&assembly.name) != Ok(assembly)) {
            return None;
        }
        let (stage, table) = <(Stage, NameTable)>::take(&mut rest).ok()?;
        let mut records = HashMap::new();
        while !rest.is_empty() {
            records.insert(Wire::take(&mut rest).ok()?, take_bytes(&mut rest).ok()?);
        }
        let assemblies = [&[runtime.corelib()], &linked[..]].concat();
        Some(Self { assemblies, stage, names: Names::new(table), records: RefCell::new(records) })
    }

    /// None if there is no such code. Otherwise it is ready to install, or this says why it cannot be used.
    /// Runs no managed code, but may invalidate other code.
    pub fn take(&self, runtime: &Runtime, method: Method, start: Start) -> Option<Result<Compilation, String>> {
        let name = self.names.find(runtime, Named::Method(method))?;
        let record = self.records.borrow_mut().remove(&(name, start))?;
        Some(self.load(runtime, record).unwrap_or_else(|| Err("something that it names cannot be loaded".into())))
    }

    fn load(&self, runtime: &Runtime, mut rest: &'static [u8]) -> Option<Result<Compilation, String>> {
        let (record, bytes) = (Record::take(&mut rest).ok()?, take_bytes(&mut rest).ok()?.to_vec());
        runtime.assumptions.mark_saved_code();
        // This comes first, since a method that is refused cannot be lowered below.
        for assumption in &record.assumptions {
            let &SavedAssumption::MayPun(name) = assumption else { continue };
            let method = self.names.method(runtime, name)?;
            if !runtime.settings.unsafe_code.allows_pointers() {
                return Some(Err(format!("it assumes that {}", Assumption::MayPun(method))));
            }
            runtime.assumptions.mark_punned(Cause::UnsafeMethod(method));
        }
        let mut mentions = Mentions::default();
        for &(key, name, has_handlers) in &record.methods {
            let method = self.names.method(runtime, name)?;
            // A stack trace knows each method by its entry, inlined ones too.
            runtime.tables.entry(method).ok()?;
            // The others are lowered when their frames are looked at, where a failure cannot lose a handler.
            if has_handlers {
                runtime.code(method).ok()?;
            }
            mentions.methods.insert(key, method);
        }
        for &(key, name) in &record.classes {
            mentions.classes.insert(key, self.names.class(runtime, name)?);
        }
        // Whatever changes the world comes before the checks.
        for flag in &record.relied_on {
            runtime.establish(self.symbol(runtime, flag)?.0).ok()?;
        }
        for assumption in &record.assumptions {
            let SavedAssumption::AllSubtypes(_, subtypes) = assumption else { continue };
            for &subtype in subtypes {
                runtime.assumptions.mark_instantiated(self.names.class(runtime, subtype)?).ok()?;
            }
        }
        let mut assumptions = Vec::new();
        for saved in &record.assumptions {
            match self.assumption(runtime, saved)? {
                (assumption, true) => assumptions.push(assumption),
                (assumption, false) => return Some(Err(format!("it assumes that {assumption}"))),
            }
        }
        for (key, saved) in &record.symbols {
            mentions.symbols.insert(*key, self.symbol(runtime, saved)?);
        }
        let Record { instructions_size, frame, relocations, .. } = record;
        let mut machine_code = MachineCode { bytes, instructions_size, frame, relocations, origins: Vec::new() };
        machine_code.relocate(|symbol| mentions.value_of(symbol));
        Some(Ok(Compilation {
            effort: Effort::Full,
            revision: 0,
            machine_code,
            sites: PackedSites::saved(rest),
            mentions,
            assumptions,
            relied_on: Vec::new(),
            stage: self.stage,
        }))
    }

    /// With whether it holds.
    fn assumption(&self, runtime: &Runtime, saved: &SavedAssumption) -> Option<(Assumption, bool)> {
        let (class, method) = (|id| self.names.class(runtime, id), |id| self.names.method(runtime, id));
        Some(match *saved {
            SavedAssumption::OnlyTarget(receiver, called, target) => {
                let (receiver, method, target) = (class(receiver)?, method(called)?, method(target)?);
                let subtypes = runtime.assumptions.instantiated_subtypes(receiver, u32::MAX as usize)?;
                let holds =
                    subtypes.into_iter().all(|class| runtime.tables.virtual_target(class, method) == Ok(target));
                (Assumption::OnlyTarget { receiver, method, target }, holds)
            }
            SavedAssumption::AllSubtypes(name, ref subtypes) => {
                let class = class(name)?;
                (
                    Assumption::AllSubtypes(class),
                    runtime.assumptions.instantiated_subtypes(class, subtypes.len()).is_some(),
                )
            }
            SavedAssumption::Unchanged(name) => {
                let field = self.names.field(runtime, name)?;
                let is_set = runtime.statics.initialization(field.owner) == Ok(Initialization::Done);
                (Assumption::Unchanged(field), is_set && !field.is_changing())
            }
            SavedAssumption::Unpunned => (Assumption::Unpunned, !runtime.assumptions.is_punned()),
            SavedAssumption::OneThread => (Assumption::OneThread, !runtime.assumptions.is_threaded()),
            SavedAssumption::MayPun(name) => (Assumption::MayPun(method(name)?), runtime.assumptions.is_punned()),
        })
    }

    fn symbol(&self, runtime: &Runtime, saved: &SavedSymbol) -> Option<(Symbol, u64)> {
        let (class, method) = (|id| self.names.class(runtime, id), |id| self.names.method(runtime, id));
        let field = |id| self.names.field(runtime, id);
        let object = |object: Object| (Symbol::Object(runtime.tables.class_of(object)), object.address() as u64);
        let symbol = match *saved {
            SavedSymbol::Table(name) => Symbol::Table(class(name)?),
            SavedSymbol::Entry(name) => Symbol::Entry(method(name)?),
            SavedSymbol::Static(name) => Symbol::Static(field(name)?),
            SavedSymbol::Initialized(name) => Symbol::Initialized(class(name)?),
            SavedSymbol::Instantiated(name) => Symbol::Instantiated(class(name)?),
            SavedSymbol::Changing(name) => Symbol::Changing(field(name)?),
            SavedSymbol::Budget(name) => Symbol::Budget(method(name)?),
            SavedSymbol::Dispatch(name) => Symbol::Dispatch(method(name)?),
            SavedSymbol::Selector(name) => Symbol::Selector(class(name)?),
            SavedSymbol::ClassHandle(name) => Symbol::ClassHandle(class(name)?),
            SavedSymbol::MethodHandle(name) => Symbol::MethodHandle(method(name)?),
            SavedSymbol::Region => Symbol::Region,
            SavedSymbol::Data(index, blob, is_bytes) => {
                Symbol::Data(*self.assemblies.get(index)?, BlobId(blob), is_bytes)
            }
            SavedSymbol::Leaf(ref name) => Symbol::Leaf(leaf_named(name)?),
            SavedSymbol::Literal(ref text) => {
                return runtime
                    .objects
                    .intern(&text.iter().map(|&unit| unit as u16).collect::<Vec<_>>())
                    .ok()
                    .map(object);
            }
            SavedSymbol::TypeObject(name) => return runtime.objects.type_object(class(name)?).ok().map(object),
            SavedSymbol::HeldBy(name, offset) => return held_by(runtime, field(name)?, offset).map(object),
        };
        Some((symbol, runtime.symbols.value_of(symbol).ok()?))
    }
}
