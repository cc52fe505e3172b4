//! Compiles methods for a file, and replaces each of their addresses by a name.

use bumpalo::Bump;
use interp_profiler::wire::{Wire, put_bytes};
use interp_profiler::{NameId, Policy};
use interp_runtime::memory::read_reference;
use interp_runtime::saved::{Named, Names};
use interp_runtime::world::{Assembly, Class, Field, Method};
use interp_runtime::{Assumption, Object, Runtime, Symbol};

use super::{Record, SavedAssumption, SavedSymbol, identity};
use crate::compiler::{Compilation, begin};
use crate::events::{Audience, Recorder};
use crate::packed_sites::can_be_saved;
use crate::sketch::Sketches;
use crate::{Optimization, Request, Settings, Stage, Start};

pub struct Precompiler<'a> {
    runtime: &'a Runtime,
    /// The base library, the program, then those linked in.
    assemblies: Vec<Assembly>,
    settings: Settings,
    stage: Stage,
    names: Names,
    ir_memory: Bump,
    sketches: Sketches,
    records: Vec<((NameId, Start), Vec<u8>)>,
}

impl<'a> Precompiler<'a> {
    /// `runtime` must have run nothing. `program` is the main assembly, then those linked in.
    pub fn new(runtime: &'a Runtime, program: &[Assembly], is_profiled: bool) -> Self {
        runtime.training.anticipate();
        let mut settings = Settings::default();
        if !is_profiled {
            // With nothing to go by, a guess would as often as not throw the code away at its first call.
            settings.policy = Policy::EAGER;
            settings.debugging.disabled = vec![Optimization::Sealing, Optimization::Guards, Optimization::Hoisting];
        }
        Self {
            runtime,
            assemblies: [&[runtime.corelib()], program].concat(),
            settings,
            stage: if is_profiled { Stage::Profiled } else { Stage::Unprofiled },
            names: Names::default(),
            ir_memory: Bump::new(),
            sketches: Sketches::default(),
            records: Vec::new(),
        }
    }

    /// Gives the methods whose entries the code uses, or why it cannot be saved.
    pub fn add(&mut self, method: Method, start: Start) -> Result<Vec<Method>, String> {
        let compilation = self.compile(method, start)?;
        let saved = self.method(method).and_then(|name| Some(((name, start), self.record(&compilation)?)));
        self.records.push(saved.ok_or("it uses something that has no lasting name")?);
        let callee = |symbol| if let Symbol::Entry(it) = symbol { Some(it) } else { None };
        Ok(compilation.mentions.symbols().filter_map(callee).collect())
    }

    /// Restores the preinitialized classes that the code turns out to use, so that their statics can be folded.
    fn compile(&mut self, method: Method, start: Start) -> Result<Compilation, String> {
        loop {
            let request = Request::full(method, start, self.stage);
            let (runtime, settings, recorder) =
                (self.runtime, &self.settings, Recorder::new(&Audience::default(), method, start));
            let memory = std::mem::take(&mut self.ir_memory);
            let (job, basis) = begin(memory, &self.sketches, runtime, settings, &recorder, request)?;
            let (compilation, memory) = job.run(settings).complete(runtime, settings, &recorder, request, basis);
            self.ir_memory = memory;
            let compilation = compilation?;
            let flags = compilation.mentions.symbols().filter(|it| matches!(it, Symbol::Initialized(_)));
            if flags.filter(|&flag| self.runtime.establish(flag).is_ok()).count() == 0 {
                return Ok(compilation);
            }
        }
    }

    /// The content of the section.
    pub fn finish(self) -> Vec<u8> {
        let mut bytes = identity(self.runtime);
        self.stage.put(&mut bytes);
        self.names.table.put(&mut bytes);
        for (key, record) in &self.records {
            key.put(&mut bytes);
            put_bytes(record, &mut bytes);
        }
        bytes
    }

    fn class(&mut self, class: Class) -> Option<NameId> {
        self.names.add(self.runtime, Named::Class(class))
    }

    fn method(&mut self, method: Method) -> Option<NameId> {
        self.names.add(self.runtime, Named::Method(method))
    }

    fn field(&mut self, field: Field) -> Option<NameId> {
        self.names.add(self.runtime, Named::Field(field))
    }

    fn record(&mut self, compilation: &Compilation) -> Option<Vec<u8>> {
        let Compilation { machine_code, sites, mentions, assumptions, relied_on, .. } = compilation;
        if !sites.unpack_all().sites.iter().all(can_be_saved) {
            return None;
        }
        let mut record = Record {
            symbols: Vec::new(),
            relied_on: relied_on.iter().map(|&flag| self.symbol(flag, 0, assumptions)).collect::<Option<_>>()?,
            assumptions: assumptions.iter().map(|&it| self.assumption(it)).collect::<Option<_>>()?,
            relocations: machine_code.relocations.clone(),
            instructions_size: machine_code.instructions_size,
            frame: machine_code.frame,
            methods: Vec::new(),
            classes: Vec::new(),
        };
        for (key, (symbol, value)) in mentions.symbols.iter() {
            record.symbols.push((key, self.symbol(symbol, value, assumptions)?));
        }
        for (key, method) in mentions.methods.iter() {
            let has_handlers = method.code().is_some_and(|code| !code.handlers.is_empty());
            record.methods.push((key, self.method(method)?, has_handlers));
        }
        for (key, class) in mentions.classes.iter() {
            record.classes.push((key, self.class(class)?));
        }
        let (mut unrelocated, mut bytes) = (machine_code.clone(), Vec::new());
        unrelocated.relocate(|symbol| mentions.value_of(symbol).wrapping_neg());
        record.put(&mut bytes);
        put_bytes(&unrelocated.bytes, &mut bytes);
        bytes.extend(sites.bytes());
        Some(bytes)
    }

    fn symbol(&mut self, symbol: Symbol, value: u64, assumptions: &[Assumption]) -> Option<SavedSymbol> {
        Some(match symbol {
            Symbol::Table(class) => SavedSymbol::Table(self.class(class)?),
            Symbol::Entry(method) => SavedSymbol::Entry(self.method(method)?),
            Symbol::Static(field) => SavedSymbol::Static(self.field(field)?),
            Symbol::Initialized(class) => SavedSymbol::Initialized(self.class(class)?),
            Symbol::Instantiated(class) => SavedSymbol::Instantiated(self.class(class)?),
            Symbol::Changing(field) => SavedSymbol::Changing(self.field(field)?),
            Symbol::Budget(method) => SavedSymbol::Budget(self.method(method)?),
            // Only live code takes samples.
            Symbol::UntilSample(_) => return None,
            Symbol::Dispatch(method) => SavedSymbol::Dispatch(self.method(method)?),
            Symbol::Selector(class) => SavedSymbol::Selector(self.class(class)?),
            // SAFETY: the symbol's value is the object, and nothing has collected since the compile.
            Symbol::Object(_) => self.object(unsafe { Object::from_address(value as usize) }?, assumptions)?,
            Symbol::ClassHandle(class) => SavedSymbol::ClassHandle(self.class(class)?),
            Symbol::MethodHandle(method) => SavedSymbol::MethodHandle(self.method(method)?),
            Symbol::Region => SavedSymbol::Region,
            Symbol::Data(assembly, blob, is_bytes) => {
                SavedSymbol::Data(self.assemblies.iter().position(|&it| it == assembly)?, blob.0, is_bytes)
            }
            Symbol::Leaf(function) => SavedSymbol::Leaf(function.name.into()),
        })
    }

    /// Says how to come by the same object in another run.
    fn object(&mut self, object: Object, assumptions: &[Assumption]) -> Option<SavedSymbol> {
        let runtime = self.runtime;
        if runtime.objects.interned(runtime.objects.chars(&object)) == Some(object) {
            return Some(SavedSymbol::Literal(
                runtime.objects.chars(&object).iter().map(|&unit| unit.into()).collect(),
            ));
        }
        if let Ok(class) = runtime.objects.class_of_type(object) {
            return self.class(class).map(SavedSymbol::TypeObject);
        }
        let (field, offset) = assumptions.iter().find_map(|assumption| {
            let &Assumption::Unchanged(field) = assumption else { return None };
            let mut offsets = runtime.layout(field.ty).ok()?.references();
            offsets.find(|&offset| held_by(runtime, field, offset) == Some(object)).map(|offset| (field, offset))
        })?;
        Some(SavedSymbol::HeldBy(self.field(field)?, offset))
    }

    fn assumption(&mut self, assumption: Assumption) -> Option<SavedAssumption> {
        Some(match assumption {
            Assumption::OnlyTarget { receiver, method, target } => {
                SavedAssumption::OnlyTarget(self.class(receiver)?, self.method(method)?, self.method(target)?)
            }
            Assumption::AllSubtypes(class) => {
                let subtypes = self.runtime.assumptions.instantiated_subtypes(class, u32::MAX as usize)?;
                let subtypes = subtypes.into_iter().map(|subtype| self.class(subtype)).collect::<Option<_>>()?;
                SavedAssumption::AllSubtypes(self.class(class)?, subtypes)
            }
            Assumption::Unchanged(field) => SavedAssumption::Unchanged(self.field(field)?),
            Assumption::Initializing(_) | Assumption::Fixed(_) | Assumption::NoSavedCode => {
                return None;
            }
            Assumption::Unpunned => SavedAssumption::Unpunned,
            Assumption::OneThread => SavedAssumption::OneThread,
            Assumption::MayPun(method) => SavedAssumption::MayPun(self.method(method)?),
        })
    }
}

/// The object that a static refers to at an offset, if it has a reference there.
pub(super) fn held_by(runtime: &Runtime, field: Field, offset: u32) -> Option<Object> {
    runtime.layout(field.ty).ok()?.references().find(|&known| known == offset)?;
    let address = runtime.context().base() + (runtime.statics.static_offset(field).ok()? + offset) as usize;
    // SAFETY: the static lies at this offset of the region, and this part of it is a reference.
    unsafe { read_reference(address) }
}
