//! Makes a random, valid program from a seed. Its exit code is a checksum of what it computed.
//!
//! `Run` turns a loop and counts the turns in `Clock::tick`. Conditions on the tick hold things back until the code
//! is hot: a branch, the first instance of a class, the first store to a static.
//!
//! Every program ends: loops are counted, and a method calls only those that were made before it, or itself with a
//! smaller depth. Each program draws on a few types only, so that its statements often touch the same data.

/// Adds a line to the current part.
macro_rules! emit {
    ($generator:expr, $($format:tt)*) => {{
        let line = format!($($format)*);
        $generator.pieces.push($crate::tree::Piece::Line(line));
    }};
}

/// Adds an instruction whose result goes to a new register, and gives the register.
macro_rules! compute {
    ($generator:expr, $ty:expr, $($format:tt)*) => {{
        let instruction = format!($($format)*);
        let register = $generator.name("t");
        emit!($generator, "{register}: {} = {instruction}", $ty);
        register
    }};
}

mod checksum;
mod classes;
mod control;
mod escapes;
mod methods;
mod numbers;
mod places;
mod statements;
mod threads;
mod types;
mod values;
mod vectors;

use std::mem;

use self::classes::Class;
use self::methods::{Body, Callee};
use self::places::Static;
use self::threads::Threads;
use self::types::{COMPOUNDS, ELEMENTS, NUMBERS, Type};
use crate::tree::{Piece, Program};

/// The turns of `Run`'s loop.
const TICKS: u32 = 20;
/// By this tick, most methods have been compiled.
const WARM_TICK: u32 = 9;

struct Generator {
    random: fastrand::Rng,
    /// The part that is being written.
    pieces: Vec<Piece>,
    names: u32,
    /// The types that this program favours, which are also those of `Node`'s fields.
    palette: Vec<Type>,
    pair_fields: Vec<Type>,
    classes: Vec<Class>,
    statics: Vec<Static>,
    /// The methods of `Program` and `Pair`, and the declarations of `Shape`.
    members: Vec<(&'static str, Piece)>,
    callees: Vec<Callee>,
    body: Body,
    threads: Option<Threads>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Plain,
    Threaded,
}

pub fn generate(kind: Kind, seed: u64) -> Program {
    let mut generator = Generator {
        random: fastrand::Rng::with_seed(seed),
        pieces: Vec::new(),
        names: 0,
        palette: vec![Type::I32, Type::Node],
        pair_fields: vec![Type::I32],
        classes: Vec::new(),
        statics: Vec::new(),
        members: Vec::new(),
        callees: Vec::new(),
        body: Body::default(),
        threads: None,
    };
    if kind == Kind::Threaded {
        generator.choose_threads();
    }
    generator.choose_types();
    generator.choose_classes();
    generator.write_methods();
    generator.declare_all();
    Program(generator.pieces)
}

impl Generator {
    fn choose_types(&mut self) {
        let array = Type::Array(&ELEMENTS[self.random.usize(..ELEMENTS.len())]);
        let (number, compound) = (self.pick(NUMBERS), self.pick(COMPOUNDS));
        let (wide, other) = (self.pick(&[Type::I64, Type::I64, Type::F64]), self.pick(COMPOUNDS));
        for (ty, percent) in [(number, 70), (wide, 30), (compound, 80), (other, 30), (array, 75)] {
            if self.chance(percent) {
                self.palette.extend([ty].into_iter().chain(ty.element()));
            }
        }
        for _ in 0..self.random.u32(1..4) {
            let ty = if self.chance(35) { Type::Node } else { self.pick(NUMBERS) };
            self.pair_fields.push(ty);
        }
    }

    fn chance(&mut self, percent: u32) -> bool {
        self.random.u32(..100) < percent
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.random.usize(..choices.len())].clone()
    }

    fn favoured(&mut self, accepts: impl Fn(Type) -> bool) -> Option<Type> {
        self.random.choice(self.palette.iter().copied().filter(|&ty| accepts(ty)).collect::<Vec<_>>())
    }

    fn any_type(&mut self) -> Type {
        self.palette[self.random.usize(..self.palette.len())]
    }

    fn late_tick(&mut self) -> u32 {
        self.random.u32(WARM_TICK..TICKS - 2)
    }

    fn name(&mut self, prefix: &str) -> String {
        self.names += 1;
        format!("{prefix}{}", self.names)
    }

    /// Gives what `write` emits, in place of adding it to the current part.
    fn detached(&mut self, write: impl FnOnce(&mut Self)) -> Vec<Piece> {
        let outer = mem::take(&mut self.pieces);
        write(self);
        mem::replace(&mut self.pieces, outer)
    }

    /// Emits something that shrinking may cut.
    fn part(&mut self, write: impl FnOnce(&mut Self)) {
        let pieces = self.detached(write);
        self.pieces.push(Piece::Part(pieces));
    }

    /// Emits code that is skipped if `test`, such as `eq a, b`, holds.
    fn unless(&mut self, test: &str, write: impl FnOnce(&mut Self)) {
        let skip = self.name("skip");
        emit!(self, "br.{test}, {skip}");
        write(self);
        emit!(self, "{skip}:");
    }
}
