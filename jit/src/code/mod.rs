//! Installed code: entering it, walking its frames, leaving it, and throwing it away.

mod compiling;
mod exits;
mod frames;
mod helpers;
mod invalidation;
mod pacing;
mod precompiled;
mod queue;
mod rebuild;
mod sampling;
mod scheduling;
mod space;
mod stress;
mod transfer;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Write};
use std::ops::Range;
use std::rc::Rc;

use bumpalo::Bump;
use hashbrown::{HashMap, HashSet};
use interp_gc::Allowance;
use interp_profiler::{Effort, Policy};
use interp_runtime::memory::{Context, Entry};
use interp_runtime::world::Method;
use interp_runtime::{Assumption, CodeId, Escape, Fault, RebuiltFrame, Runtime, Symbol, Words};

pub use self::frames::CompiledFrame;
use self::frames::ReturnSlot;
pub use self::pacing::Pacing;
pub use self::precompiled::Precompiled;
use self::queue::Queue;
pub use self::scheduling::Answer;
use self::space::CodeSpace;
use self::stress::Stress;
use self::transfer::Transfer;
use crate::backend::stubs::{self, Callbacks, Stub, Stubs, Trampoline};
use crate::backend::{FrameLayout, MachineCode};
use crate::compiler::{Compilation, title};
use crate::events::{Audience, Observer};
use crate::mentions::Mentions;
use crate::packed_sites::LazySites;
use crate::saved::SavedCode;
use crate::sketch::Sketches;
use crate::{Settings, Stage, Start};

/// How a run of compiled code that the interpreter started has ended, if it has not simply returned.
pub enum Outcome {
    Escaped(Escape),
    /// It made a tail call to a method that is not compiled, with these arguments.
    TailCall(&'static Entry, Words),
    /// The interpreter is to go on in these frames, outermost first, or to unwind them.
    Deoptimized(Vec<RebuiltFrame>, Option<Escape>),
}

/// One compilation. It outlives its machine code for as long as invalidated frames of it are on the stack.
struct Compiled {
    id: CodeId,
    method: Method,
    start: Start,
    address: usize,
    size: usize,
    frame: FrameLayout,
    stage: Stage,
    effort: Effort,
    sites: LazySites,
    mentions: Mentions,
    /// The addresses of those that it embeds.
    objects: Box<[usize]>,
    /// The revision of its method's hot sites that it was compiled with.
    revision: u32,
    /// How often it has been left for code that had never run.
    surprises: Cell<u32>,
    /// How often it has had the runtime prepare an op.
    preparations: Cell<u32>,
}

#[derive(Default)]
struct Installed {
    by_address: BTreeMap<usize, Rc<Compiled>>,
    by_id: HashMap<CodeId, Rc<Compiled>>,
    /// The newest code of each. An older one may still have frames.
    by_start: HashMap<(Method, Start), Rc<Compiled>>,
    refused: HashSet<(Method, Start)>,
    /// How often each has been compiled.
    versions: HashMap<(Method, Start), u32>,
    next_id: u32,
}

/// What frames need as they leave compiled code. Only the invalidated ones outlast a turn.
#[derive(Default)]
struct Leaving {
    /// The frames of invalidated code, by where their return address was, each with the offset that it led to.
    invalidated_frames: RefCell<HashMap<ReturnSlot, (Rc<Compiled>, u32)>>,
    /// What the innermost run of compiled code ended with, on its way back through the trampoline.
    outcome: Cell<Option<Box<Outcome>>>,
    /// Why the last helper failed.
    fault: Cell<Option<Fault>>,
    /// References that only a deoptimization under way knows of.
    rebuilding: RefCell<Vec<usize>>,
}

pub struct Jit {
    settings: Settings,
    space: RefCell<CodeSpace>,
    /// What the IR of earlier compiles was built in.
    ir_memory: RefCell<Vec<Bump>>,
    sketches: Sketches,
    queue: Queue,
    pub pacing: Pacing,
    /// With addresses in place of offsets. They are made along with the first compiled code.
    stubs: OnceCell<Stubs>,
    installed: RefCell<Installed>,
    thread: Leaving,
    stress: Stress,
    audience: Audience,
    perf_map: Option<File>,
    saved: RefCell<Vec<Rc<SavedCode>>>,
}

impl Jit {
    /// Whether this processor can run generated code.
    pub fn is_supported() -> bool {
        crate::backend::is_supported()
    }

    /// None where the system forbids making memory executable.
    pub fn new(settings: Settings, allowance: Allowance) -> io::Result<Option<Self>> {
        let space = match CodeSpace::new(allowance, settings.places_in_background) {
            Err(error) if error.kind() == io::ErrorKind::PermissionDenied => return Ok(None),
            space => space?,
        };
        let perf_map =
            settings.debugging.perf_map.then(|| File::create(format!("/tmp/perf-{}.map", std::process::id())));
        Ok(Some(Self {
            stress: Stress::new(settings.stress_seed.or(settings.background_stress_seed).unwrap_or(0)),
            settings,
            queue: Queue::new(space.frontier.clone()),
            space: RefCell::new(space),
            sketches: Sketches::default(),
            ir_memory: RefCell::default(),
            pacing: Pacing::default(),
            stubs: OnceCell::new(),
            installed: RefCell::default(),
            thread: Leaving::default(),
            audience: Audience::default(),
            perf_map: perf_map.transpose()?,
            saved: RefCell::default(),
        }))
    }

    /// # Safety
    /// Neither may move afterwards, and the compiler must live as long as the runtime runs code.
    pub unsafe fn attach(&self, runtime: &Runtime) {
        runtime.context().thread.stress_countdown.set(self.stress.next_countdown());
    }

    /// Must come before any other code is installed, so that the stubs lie at the start of the space.
    fn require_stubs(&self, context: &Context) -> io::Result<()> {
        if self.stubs.get().is_some() {
            return Ok(());
        }
        let callbacks = Callbacks {
            interpret: exits::interpret,
            exit: exits::exit,
            allocate: helpers::allocate,
            instance_of: helpers::instance_of,
            fits_array: helpers::fits_array,
            find_method: helpers::find_method,
        };
        let mut stubs = stubs::generate(&callbacks);
        let base = self.space.borrow_mut().install(&stubs.bytes)?;
        let offsets = [&mut stubs.trampoline, &mut stubs.trampoline_return, &mut stubs.invalidated_return];
        offsets.into_iter().chain(&mut stubs.table).for_each(|offset| *offset += base);
        assert_eq!(stubs.table[Stub::Interpret.index()], self.interpreter_entry());
        self.name_for_perf(base, stubs.bytes.len(), &"stubs");
        // SAFETY: `attach`'s caller keeps the compiler in place, and it owns the stubs' memory.
        unsafe { context.vm.link_jit(std::ptr::from_ref(self).cast(), &stubs.table) };
        self.stubs.get_or_init(|| stubs);
        Ok(())
    }

    #[inline]
    fn stubs(&self) -> &Stubs {
        self.stubs.get().expect("the stubs are installed before any compiled code")
    }

    fn of(context: &Context) -> &Self {
        // SAFETY: only attached compilers make code that calls back, and `attach`'s caller keeps them in place.
        unsafe { &*context.vm.jit().cast() }
    }

    /// Where compiled code goes to call a method that is not compiled. It is known before the stubs are made.
    pub fn interpreter_entry(&self) -> usize {
        self.code_space().start
    }

    fn current(&self, method: Method, start: Start) -> Option<Rc<Compiled>> {
        self.installed.borrow().by_start.get(&(method, start)).cloned()
    }

    /// Names the code that will rest on these assumptions.
    fn register(&self, runtime: &Runtime, assumptions: &[Assumption]) -> CodeId {
        let mut installed = self.installed.borrow_mut();
        let id = CodeId(installed.next_id);
        installed.next_id += 1;
        assumptions.iter().for_each(|&assumption| runtime.assumptions.depend(id, assumption));
        id
    }

    /// A compiler keeps its first observer.
    pub fn observe(&self, observer: Rc<dyn Observer>) {
        self.audience.observer.get_or_init(|| observer);
    }

    /// The addresses that all generated code lies within.
    pub fn code_space(&self) -> Range<usize> {
        self.space.borrow().frontier.addresses()
    }

    fn install(
        &self,
        runtime: &Runtime,
        id: CodeId,
        (method, start): (Method, Start),
        compilation: Compilation,
        placed_at: Option<usize>,
    ) -> io::Result<(Rc<Compiled>, u32)> {
        compilation.dump_if_wanted(&self.settings, method, start);
        let Compilation { machine_code, sites, mut mentions, stage, effort, revision, .. } = compilation;
        let MachineCode { bytes, frame, .. } = machine_code;
        self.require_stubs(runtime.context())?;
        let size = bytes.len();
        for symbol in mentions.symbols() {
            let count = match symbol {
                Symbol::UntilSample(_) => self.sampling().first_period(size) as i32,
                // Quick code was given its budget when it was ordered.
                Symbol::Budget(_) if stage == Stage::Live => continue,
                Symbol::Budget(_) if self.settings.stress_seed.is_some() => self.stress.next_countdown(),
                Symbol::Budget(_) => Policy::budget(stage != Stage::Unprofiled, size),
                _ => continue,
            };
            runtime.symbols.cell(symbol).map_err(io::Error::other)?.set(count);
        }
        let address = placed_at.map_or_else(|| self.space.borrow_mut().install(&bytes), Ok)?;
        let objects = mentions.symbols.values().filter(|(symbol, _)| matches!(symbol, Symbol::Object(_)));
        let objects = objects.map(|(_, address)| address as usize).collect();
        mentions.forget_relocations();
        if let Some(earlier) = self.current(method, start) {
            self.retire(runtime, &earlier);
        }
        let installed = &mut *self.installed.borrow_mut();
        let code = Rc::new(Compiled {
            id,
            method,
            start,
            address,
            size,
            frame,
            stage,
            effort,
            sites: LazySites::new(sites),
            mentions,
            objects,
            revision,
            surprises: Cell::new(0),
            preparations: Cell::new(0),
        });
        installed.by_address.insert(address, code.clone());
        installed.by_id.insert(id, code.clone());
        installed.by_start.insert((method, start), code.clone());
        self.name_for_perf(address, size, &std::fmt::from_fn(|f| f.write_str(&title(method, start))));
        let version = installed.versions.entry((method, start)).or_default();
        *version += 1;
        Ok((code, *version))
    }

    fn name_for_perf(&self, address: usize, size: usize, name: &dyn std::fmt::Display) {
        if let Some(mut file) = self.perf_map.as_ref() {
            // A profile without names is no reason to stop the program.
            let _ = writeln!(file, "{address:x} {size:x} {}", name.to_string().replace(char::is_control, " "));
        }
    }

    /// Runs compiled code in place of an interpreted frame. Gives None if it has returned.
    ///
    /// # Safety
    /// `address` must be valid code for the entry's method from `start`. `registers` must be the frame's, holding its
    /// arguments or standing at that loop, and `results` must have room for the method's result.
    #[inline(always)]
    pub unsafe fn run(
        &self,
        runtime: &Runtime,
        entry: &Entry,
        address: usize,
        start: Start,
        registers: *mut u64,
        results: *mut u64,
    ) -> Option<Box<Outcome>> {
        let (context, scalars) = (runtime.context(), entry.scalars);
        // SAFETY: the caller vouches for the code and both pointers, and the trampoline has this signature.
        unsafe {
            match start {
                Start::Call => Transfer::arguments(scalars)
                    .write(context, std::slice::from_raw_parts(registers, scalars.params.len())),
                Start::Loop(_) => context.thread.transfer[0].set(registers as u64),
            }
            std::mem::transmute::<usize, Trampoline>(self.stubs().trampoline)(context, address, entry.offset);
            let outcome = self.thread.outcome.take();
            if outcome.is_none() {
                Transfer::results(scalars).read(context, |index, bits| results.add(index).write(bits));
            }
            outcome
        }
    }

    /// Shows the objects that code embeds or is rebuilding, which must neither move nor die.
    pub fn scan_roots(&self, visit: &mut dyn FnMut(&[usize])) {
        let (installed, invalidated) = (self.installed.borrow(), self.thread.invalidated_frames.borrow());
        let all = installed.by_id.values().chain(invalidated.values().map(|(code, _)| code));
        all.filter(|code| !code.objects.is_empty()).for_each(|code| visit(&code.objects));
        visit(&self.thread.rebuilding.borrow());
        self.queue.scan_roots(visit);
    }
}
