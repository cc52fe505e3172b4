//! Finds the instantiations of the program's methods that its entry point can reach.
//!
//! It follows lowered code, through the base library too, which may call back. Whatever it misses is interpreted.

use hashbrown::HashSet;
use interp_runtime::code::{Callee, Code, Op};
use interp_runtime::saved::{Named, Names};
use interp_runtime::world::{Assembly, Class, Method};
use interp_runtime::{Fault, Initialization, Runtime, Symbol};

/// Generic recursion can reach methods without end, so the search stops at the nearest of them.
const MAX_METHODS: usize = 20_000;

struct Search<'a> {
    runtime: &'a Runtime,
    /// In the order that they were found.
    methods: Vec<Method>,
    instantiated: Vec<Class>,
    virtual_calls: Vec<Method>,
    seen: HashSet<Symbol>,
    names: Names,
}

/// A library has no entry point, so all its methods that need no type arguments count.
pub fn program_methods(runtime: &Runtime, program: &[Assembly]) -> Result<Vec<Method>, Fault> {
    let (methods, instantiated, virtual_calls, seen, names) = Default::default();
    let mut search = Search { runtime, methods, instantiated, virtual_calls, seen, names };
    let module = &program[0].module;
    match module.header().entry {
        Some(entry) => search.call(runtime.method_of(program[0], entry)?),
        None => (0..module.method_count())
            .filter_map(|id| runtime.method_of(program[0], interp_bytecode::MethodId(id)).ok())
            .for_each(|method| search.call(method)),
    }
    let mut visited = 0;
    while let Some(&method) = search.methods.get(visited) {
        runtime.code(method).into_iter().for_each(|code| search.visit(code));
        visited += 1;
    }
    search.methods.retain(|method| !method.assembly.trust.comes_with_runtime() && !method.is_abstract());
    Ok(search.methods)
}

impl Search<'_> {
    fn call(&mut self, method: Method) {
        if self.methods.len() < MAX_METHODS
            && self.seen.insert(Symbol::Entry(method))
            && self.names.add(self.runtime, Named::Method(method)).is_some()
        {
            self.methods.push(method);
        }
    }

    fn visit(&mut self, code: &Code) {
        for (pc, op) in (0..).zip(&code.ops) {
            match *op {
                Op::Call(ref call) => match call.callee {
                    Callee::Direct(method) => self.call(method),
                    Callee::Virtual(method, _) => self.call_virtual(method),
                    Callee::Delegate(_) | Callee::Indirect(_) => {}
                },
                Op::FindVirtual { method, .. } => self.call_virtual(method),
                Op::New { class, .. } | Op::NewArray { class, .. } | Op::Box { class, .. } => self.instantiate(class),
                Op::Initialize { class } => {
                    if let Ok(Initialization::Pending(Some(constructor))) = self.runtime.statics.initialization(class)
                        && !self.runtime.statics.is_preinitialized(class)
                    {
                        self.call(constructor);
                    }
                }
                _ => {
                    if let Some(Symbol::Entry(method)) = code.symbol_at(pc) {
                        self.call(method);
                    }
                }
            }
        }
    }

    fn call_virtual(&mut self, method: Method) {
        if self.seen.insert(Symbol::Dispatch(method)) {
            self.virtual_calls.push(method);
            (0..self.instantiated.len()).for_each(|index| self.dispatch(self.instantiated[index], method));
        }
    }

    fn instantiate(&mut self, class: Class) {
        if self.seen.insert(Symbol::Instantiated(class)) {
            self.instantiated.push(class);
            (0..self.virtual_calls.len()).for_each(|index| self.dispatch(class, self.virtual_calls[index]));
        }
    }

    fn dispatch(&mut self, class: Class, method: Method) {
        if self.methods.len() < MAX_METHODS
            && self.runtime.is_assignable(class, method.owner)
            && let Ok(target) = self.runtime.tables.virtual_target(class, method)
        {
            self.call(target);
        }
    }
}
