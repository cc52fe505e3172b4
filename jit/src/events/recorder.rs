//! Collects one compile's decisions, which are told once it is known how the compile ended.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::rc::Rc;
use std::time::Duration;

use interp_profiler::Effort;
use interp_runtime::world::{Class, Method};
use interp_runtime::{Activity, Runtime};

use super::{Audience, Compile, Decision, Event, Listing, Origin, escapes};
use crate::compiler::Compilation;
use crate::ir::{Graph, Legend, Value};
use crate::{Settings, Start};

pub struct Recorder {
    /// What the compile's steps have taken, on whichever thread.
    time: Cell<Duration>,
    is_listed: bool,
    /// None while nothing listens.
    compile: Option<RefCell<Compile>>,
    /// The index of each allocation's decision, which is open until the passes have run, and its object.
    allocations: RefCell<Vec<(usize, Value)>>,
    method: Method,
    start: Start,
}

impl Recorder {
    pub fn new(audience: &Audience, method: Method, start: Start) -> Self {
        let blank = || Compile {
            method,
            start,
            version: 0,
            is_precompiled: false,
            effort: Effort::Full,
            time: Duration::ZERO,
            address: 0,
            bytes: 0,
            frame_size: 0,
            inlined: Vec::new(),
            decisions: Vec::new(),
            origins: Vec::new(),
            listing: None,
        };
        let compile = audience.is_listening().then(|| RefCell::new(blank()));
        let is_listed = audience.observer.get().is_some_and(|observer| observer.wants_listing());
        Self { time: Cell::default(), is_listed, compile, allocations: RefCell::default(), method, start }
    }

    pub fn spend(&self, time: Duration) {
        self.time.update(|spent| spent + time);
    }

    pub fn is_on(&self) -> bool {
        self.compile.is_some()
    }

    pub fn decide(&self, origin: Origin, decision: Decision) {
        let Some(mut compile) = self.compile.as_ref().map(RefCell::borrow_mut) else { return };
        if let Decision::Inline { callee, .. } = decision {
            compile.inlined.push((callee, origin));
        }
        compile.decisions.push((origin, decision));
    }

    pub fn allocate(&self, origin: Origin, class: Class, object: Value) {
        let index = self.compile.as_ref().map(|compile| (compile.borrow().decisions.len(), object));
        self.allocations.borrow_mut().extend(index);
        self.decide(origin, Decision::Allocate { class, escape: None });
    }

    /// Takes what only the optimized graph and its machine code can tell.
    pub fn generated(
        &self,
        runtime: &Runtime,
        settings: &Settings,
        graph: &Graph,
        legend: &Legend,
        code: &Compilation,
    ) {
        let Some(mut compile) = self.compile.as_ref().map(RefCell::borrow_mut) else { return };
        runtime.observation.during(Activity::Observer, || {
            let mut escapes = escapes::explain(graph, legend, settings, code.effort);
            for (index, object) in self.allocations.take() {
                if let (_, Decision::Allocate { escape, .. }) = &mut compile.decisions[index] {
                    *escape = escapes.remove(&object);
                }
            }
            let loops = graph.vectorized.iter().map(|&(origin, lanes)| (origin, Decision::Vectorize { lanes }));
            compile.decisions.extend(loops);
            compile
                .decisions
                .extend(graph.uncopied.iter().map(|&(origin, bytes)| (origin, Decision::Uncopied { bytes })));
            self.take_code(&mut compile, code, &graph.display(Some(legend)));
        });
    }

    /// Takes code that was saved when the program was built.
    pub fn loaded(&self, runtime: &Runtime, code: &Compilation) {
        let Some(mut compile) = self.compile.as_ref().map(RefCell::borrow_mut) else { return };
        compile.is_precompiled = true;
        runtime.observation.during(Activity::Observer, || {
            // Source lines are found through lowered code. A method that has none goes without.
            runtime.code(self.method).ok();
            self.take_code(&mut compile, code, &"");
        });
    }

    fn take_code(&self, compile: &mut Compile, code: &Compilation, ir: &dyn Display) {
        compile.frame_size = code.machine_code.frame.size;
        compile.origins.clone_from(&code.machine_code.origins);
        compile.effort = code.effort;
        compile.listing = self.is_listed.then(|| Listing { ir: ir.to_string(), assembly: code.listing() });
    }

    pub fn installed(self, audience: &Audience, runtime: &Runtime, version: u32, address: usize, bytes: usize) {
        let Some(compile) = self.compile else { return };
        let compile = Compile { version, time: self.time.get(), address, bytes, ..compile.into_inner() };
        audience.tell(runtime, || Event::Compiled(Rc::new(compile)));
    }

    pub fn refused(self, audience: &Audience, runtime: &Runtime, reason: String) {
        audience.tell(runtime, || Event::Refused { method: self.method, start: self.start, reason });
    }
}
