//! Writes methods, and calls to them.

use std::mem;

use super::types::Type;
use super::{Generator, TICKS};
use crate::tree::Piece;

/// Compiling takes most of a run's time, so methods are kept small.
const STATIC_BUDGET: Budget = Budget { statements: 40, names: 22 };
const OVERRIDE_BUDGET: Budget = Budget { statements: 20, names: 8 };
const RUN_BUDGET: Budget = Budget { statements: 60 * TICKS, names: 16 };
/// In names, for each of the calls that `Run` always makes.
const CALL_SIZE: u32 = 8;
const MAX_RECURSION: u32 = 2;

/// Once a method has used this up, the statements under way are finished as simply as they can be.
#[derive(Clone, Copy, Default)]
pub struct Budget {
    /// Roughly how many one call may run.
    statements: u32,
    /// Registers and labels, as a measure of size.
    names: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dispatch {
    Static,
    /// A static method whose first parameter says how often it calls itself.
    Recursive,
    Virtual,
    Interface,
    Struct,
    /// The targets of delegates: the virtual `Node::Apply`, and the static `Program::Apply`.
    Delegate,
}

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub ty: Type,
    pub storage: Storage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    Register,
    /// A register that statements must not assign, such as a loop's counter.
    Fixed,
    Local,
    Byref,
}

/// A method with all its overrides.
#[derive(Clone)]
pub struct Callee {
    name: String,
    dispatch: Dispatch,
    params: Vec<Variable>,
    result: Type,
    cost: u32,
}

/// What is known at the current point of the method that is being written.
#[derive(Default)]
pub struct Body {
    /// Those that live for the whole method, and the code that gives them their first values.
    pub variables: Vec<Variable>,
    pub prologue: Vec<Piece>,
    /// Those that only the enclosing statements have.
    pub scoped: Vec<Variable>,
    /// Labels that `break`, `continue` and `return` may jump to.
    pub exits: Vec<String>,
    /// The counter and array of each enclosing loop over an array.
    pub traversals: Vec<(String, String, Type)>,
    pub nesting: u32,
    /// How often the current point may run in one call.
    pub repeats: u32,
    /// The statements that one call may run so far, and their limit.
    pub cost: u32,
    pub max_cost: u32,
    /// The name with which the method is large enough.
    pub last_name: u32,
}

impl Body {
    pub fn affords(&self, cost: u32) -> bool {
        self.cost + self.repeats * cost <= self.max_cost
    }
}

impl Generator {
    pub(super) fn write_methods(&mut self) {
        use Dispatch::*;
        let mut dispatches = vec![self.pick(&[Static, Static, Static, Recursive, Virtual, Virtual, Virtual])];
        for (ty, dispatch) in [(Type::Shape, Interface), (Type::Pair, Struct), (Type::Function, Delegate)] {
            dispatches.extend(self.palette.contains(&ty).then_some(dispatch));
        }
        if dispatches.len() == 1 && self.chance(50) {
            dispatches.push(self.pick(&[Static, Virtual]));
        }
        self.random.shuffle(&mut dispatches);
        dispatches.into_iter().for_each(|dispatch| self.write_callee(dispatch));
        let run = self.method("public static noinline Run()", Vec::new(), RUN_BUDGET, Self::run);
        let main = if self.is_threaded() { Self::threaded_main } else { Self::main };
        let main = self.method("public static Main() -> i32", Vec::new(), Budget::default(), main);
        let finish = self.method("public static noinline Finish()", Vec::new(), Budget::default(), |g| {
            g.observe_statics();
            g.publish_hash();
            emit!(g, "return");
        });
        self.members.extend([run, finish, main].map(|method| ("Program", method)));
    }

    /// Storing to the clock first spares every program the same invalidations.
    fn main(&mut self) {
        emit!(self, "static.set Clock::tick, hash");
        emit!(self, "static.set Clock::sum, hash");
        emit!(self, "call Program::Run");
        self.part(|g| emit!(g, "call Program::Finish"));
        emit!(self, "hash = static.get Clock::sum");
        emit!(self, "return hash");
    }

    fn run(&mut self) {
        emit!(self, "tick: i32 = {}", if self.is_threaded() { "static.get Clock::tick" } else { "zero" });
        emit!(self, "turn:");
        emit!(self, "static.set Clock::tick, tick");
        self.body.repeats = TICKS;
        self.body.scoped.push(Variable { name: "tick".to_owned(), ty: Type::I32, storage: Storage::Fixed });
        self.catch_all(|g| {
            if g.is_threaded() {
                g.begin_threaded_tick();
                g.body.last_name = g.names + RUN_BUDGET.names;
            }
            let calls = g.pick(&[0, 1, 1, 1, 1, 2]);
            if calls == 0 || g.chance(30) {
                g.block(1..4);
            } else if g.chance(60) {
                g.part(Self::late_store);
            }
            for callee in g.callees.clone().iter().rev().take(calls) {
                g.body.last_name = g.names + CALL_SIZE;
                g.part(|g| g.call_and_use(callee));
            }
        });
        emit!(self, "tick = add tick, 1");
        emit!(self, "br.lt tick, {TICKS}, turn");
        self.observe_variables(50);
        self.publish_hash();
        emit!(self, "return");
    }

    pub(super) fn has_room(&self) -> bool {
        self.names < self.body.last_name
    }

    /// Every method has a register `hash`, for what it has observed.
    pub(super) fn method(
        &mut self,
        header: &str,
        variables: Vec<Variable>,
        budget: Budget,
        write: impl FnOnce(&mut Self),
    ) -> Piece {
        let (max_cost, last_name) = (budget.statements, self.names + budget.names);
        self.body = Body { variables, max_cost, last_name, repeats: 1, ..Body::default() };
        let code = self.detached(write);
        let mut pieces = vec![Piece::Line(format!("method {header} {{")), Piece::Line("hash: i32 = zero".to_owned())];
        pieces.extend(mem::take(&mut self.body.prologue).into_iter().chain(code).chain([Piece::EndOfMethod]));
        Piece::Part(pieces)
    }

    /// Declares a method that takes and gives nothing.
    pub(super) fn add_method(&mut self, header: &str, write: impl FnOnce(&mut Self)) {
        let method = self.method(header, Vec::new(), Budget::default(), |g| {
            write(g);
            emit!(g, "return");
        });
        self.pieces.push(method);
    }

    fn choose_signature(&mut self, dispatch: Dispatch) -> Callee {
        let first = |storage| Variable { name: "first".to_owned(), ty: Type::I32, storage };
        if dispatch == Dispatch::Delegate {
            let params = vec![first(Storage::Register)];
            return Callee { name: "Apply".to_owned(), dispatch, params, result: Type::I32, cost: 0 };
        }
        let mut params = Vec::from_iter((dispatch == Dispatch::Recursive).then(|| first(Storage::Fixed)));
        // A long list spills out of the argument registers.
        for _ in 0..if self.chance(4) { 9 } else { self.random.u32(0..3) } {
            let (ty, is_byref) = (self.any_type(), self.chance(25));
            let (ty, storage) = if is_byref { (ty, Storage::Byref) } else { (ty.widened(), Storage::Register) };
            params.push(Variable { name: self.name("p"), ty, storage });
        }
        Callee { name: self.name("Method"), dispatch, params, result: self.any_type().widened(), cost: 0 }
    }

    fn write_callee(&mut self, dispatch: Dispatch) {
        let mut callee = self.choose_signature(dispatch);
        if matches!(dispatch, Dispatch::Static | Dispatch::Recursive | Dispatch::Delegate) {
            let method = self.implement(&mut callee, "static", None);
            self.members.push(("Program", method));
        }
        if matches!(dispatch, Dispatch::Struct | Dispatch::Interface) {
            let flags = if dispatch == Dispatch::Struct { "hidebysig" } else { "virtual final newslot" };
            let method = self.implement(&mut callee, flags, Some((Type::Pair, Storage::Byref)));
            self.members.push(("Pair", method));
        }
        if dispatch == Dispatch::Interface {
            let declaration = Piece::Line(format!("method public abstract virtual newslot {}", signature(&callee)));
            self.members.push(("Shape", Piece::Part(vec![declaration])));
        }
        if matches!(dispatch, Dispatch::Virtual | Dispatch::Interface | Dispatch::Delegate) {
            for index in 0..self.classes.len() {
                if index == 0 || self.chance(if self.classes[index].first_tick > 0 { 65 } else { 35 }) {
                    let flags = if index == 0 { "virtual newslot" } else { "virtual" };
                    let method = self.implement(&mut callee, flags, Some((Type::Node, Storage::Fixed)));
                    self.classes[index].methods.push(method);
                }
            }
        }
        self.callees.push(callee);
    }

    fn implement(&mut self, callee: &mut Callee, flags: &str, this: Option<(Type, Storage)>) -> Piece {
        let this = this.map(|(ty, storage)| Variable { name: "this".to_owned(), ty, storage });
        let variables = callee.params.iter().cloned().chain(this).collect();
        let inlining = self.pick(&["", "", "", "inline ", "noinline "]);
        let header = format!("public {inlining}{flags} {}", signature(callee));
        let is_single = matches!(callee.dispatch, Dispatch::Static | Dispatch::Recursive | Dispatch::Struct);
        let budget = if is_single { STATIC_BUDGET } else { OVERRIDE_BUDGET };
        let method = self.method(&header, variables, budget, |g| {
            g.body.exits.push("done".to_owned());
            g.block(if is_single { 2..5 } else { 0..2 });
            if callee.dispatch == Dispatch::Recursive {
                g.part(|g| g.unless("le first, 0", |g| g.recurse(callee)));
            }
            emit!(g, "done:");
            g.observe_variables(30);
            let result = g.value(callee.result, 1);
            g.publish_hash();
            emit!(g, "return {result}");
        });
        let runs = if callee.dispatch == Dispatch::Recursive { 1 + MAX_RECURSION } else { 1 };
        callee.cost = callee.cost.max((self.body.cost + 1) * runs);
        method
    }

    fn recurse(&mut self, callee: &Callee) {
        let depth = compute!(self, "i32", "sub first, 1");
        let arguments = self.arguments(&callee.params[1..]);
        let result = compute!(self, callee.result, "call Program::{}, {depth}{arguments}", callee.name);
        self.consume(&result, callee.result);
    }

    /// Calls some method, if the budget allows.
    pub(super) fn call_statement(&mut self) {
        let affordable: Vec<_> = self.callees.iter().filter(|callee| self.body.affords(callee.cost)).cloned().collect();
        match self.random.choice(affordable) {
            Some(callee) => self.call_and_use(&callee),
            None => self.assignment(),
        }
    }

    fn call_and_use(&mut self, callee: &Callee) {
        self.body.cost += self.body.repeats * callee.cost;
        let (name, mut params) = (&callee.name, &callee.params[..]);
        let call = match callee.dispatch {
            Dispatch::Static => format!("call Program::{name}"),
            Dispatch::Recursive => {
                params = &params[1..];
                let depth = self.value(Type::I32, 1);
                let depth = compute!(self, "i32", "rem.un {depth}, {}", MAX_RECURSION + 1);
                format!("call Program::{name}, {depth}")
            }
            Dispatch::Virtual => format!("call.virtual Node::{name}, {}", self.value(Type::Node, 2)),
            Dispatch::Interface => format!("call.virtual Shape::{name}, {}", self.value(Type::Shape, 2)),
            Dispatch::Struct => format!("call Pair::{name}, {}", self.address(Type::Pair, 1)),
            Dispatch::Delegate => {
                format!("call.virtual {}::Invoke(this, !0) -> !1, {}", Type::Function, self.value(Type::Function, 2))
            }
        };
        let arguments = self.arguments(params);
        let result = compute!(self, callee.result, "{call}{arguments}");
        self.consume(&result, callee.result);
    }

    fn arguments(&mut self, params: &[Variable]) -> String {
        let argument = |param: &Variable| match param.storage {
            Storage::Byref => format!(", {}", self.address(param.ty, 1)),
            _ => format!(", {}", self.value(param.ty, 1)),
        };
        params.iter().map(argument).collect()
    }
}

fn signature(callee: &Callee) -> String {
    let declare = |Variable { name, ty, storage }: &Variable| {
        format!("{name}: {ty}{}", if *storage == Storage::Byref { "&" } else { "" })
    };
    let params: Vec<_> = callee.params.iter().map(declare).collect();
    format!("{}({}) -> {}", callee.name, params.join(", "), callee.result)
}
