//! Branches, loops, switches and exception handlers.

use std::mem;

use super::Generator;
use super::methods::Storage;
use super::types::Type::{I32, Object};
use super::values::MAX_LENGTH;
use crate::tree::Piece;

const CAUGHT: &[&str] = &[
    "Exception",
    "Exception",
    "ArithmeticException",
    "IndexOutOfRangeException",
    "NullReferenceException",
    "InvalidCastException",
    "InvalidOperationException",
];

impl Generator {
    pub(super) fn branch(&mut self, test: &str, then: impl FnOnce(&mut Self), otherwise: impl FnOnce(&mut Self)) {
        let end = self.name("end");
        self.unless(test, |g| {
            otherwise(g);
            emit!(g, "jump {end}");
        });
        then(self);
        emit!(self, "{end}:");
    }

    pub(super) fn conditional(&mut self) {
        let test = self.comparison(1);
        self.branch(&test, |g| g.block(1..3), |g| g.block(0..2));
    }

    pub(super) fn rare_branch(&mut self) {
        let early = self.early();
        self.unless(&early, |g| g.block(1..2));
    }

    /// A call that runs once early on, so that it is compiled as a cold one, and on every tick in the end.
    pub(super) fn warming_call(&mut self) {
        let (tick, first, late) = (self.tick(), self.random.u32(..3), self.late_tick());
        let (call, skip) = (self.name("call"), self.name("skip"));
        emit!(self, "br.eq {tick}, {first}, {call}");
        emit!(self, "br.lt {tick}, {late}, {skip}");
        emit!(self, "{call}:");
        self.part(Self::call_statement);
        emit!(self, "{skip}:");
    }

    /// Now and then breaks, continues, returns or throws.
    pub(super) fn leave(&mut self) {
        let test = if self.chance(50) { self.early() } else { self.comparison(1) };
        self.unless(&test, |g| match g.random.choice(g.body.exits.clone()) {
            Some(exit) if g.chance(65) => emit!(g, "jump {exit}"),
            _ => emit!(g, "throw {}", compute!(g, Object, "new System.InvalidOperationException::.ctor()")),
        });
    }

    pub(super) fn switch(&mut self) {
        let raw = if self.chance(50) { self.tick() } else { self.value(I32, 1) };
        let index = compute!(self, I32, "{} {raw}, {}", self.pick(&["rem", "and", "shr"]), self.random.u32(2..8));
        let (cases, end): (Vec<_>, _) =
            ((0..self.random.u32(1..4)).map(|_| self.name("case")).collect(), self.name("end"));
        let targets: Vec<_> = (0..self.random.u32(1..8)).map(|_| self.pick(&cases)).collect();
        emit!(self, "switch {index}, {}", targets.join(", "));
        for (number, case) in cases.iter().enumerate() {
            self.block(0..2);
            emit!(self, "hash = add hash, {number}");
            if self.chance(80) {
                emit!(self, "jump {end}");
            }
            emit!(self, "{case}:");
        }
        self.block(1..2);
        emit!(self, "{end}:");
    }

    /// Runs `body` while `test` holds, stepping the counter. `turns` is the most that this can take.
    pub(super) fn repeat(
        &mut self,
        (counter, step): (&str, i32),
        turns: u32,
        test: impl Fn(&mut Self) -> String,
        body: impl FnOnce(&mut Self),
    ) {
        let [top, next, check, end] = ["top", "next", "check", "end"].map(|prefix| self.name(prefix));
        match self.random.u32(..12) {
            0..6 => emit!(self, "jump {check}"),
            // A second way in makes the loop irreducible.
            6 => emit!(self, "br.{}, {check}", self.comparison(0)),
            7 => {}
            _ => {
                emit!(self, "br.{}, {top}", test(self));
                emit!(self, "jump {end}");
            }
        }
        emit!(self, "{top}:");
        let (repeats, exits) = (self.body.repeats, self.body.exits.len());
        self.body.repeats *= turns;
        self.body.exits.extend([next.clone(), end.clone()]);
        body(self);
        self.body.repeats = repeats;
        self.body.exits.truncate(exits);
        emit!(self, "{next}:");
        emit!(self, "{counter} = add {counter}, {step}");
        emit!(self, "{check}:");
        emit!(self, "br.{}, {top}", test(self));
        emit!(self, "{end}:");
    }

    pub(super) fn counted_loop(&mut self) {
        let (turns, step) = (self.random.i32(2..5), self.pick(&[1, 1, 1, -1, -1, 2, -3]));
        let start = self.pick(&[0, 0, 0, 1, -2, 4, i32::MAX - 16, i32::MIN + 16]);
        let counter = compute!(self, I32, "const {start}");
        let test = format!("{} {counter}, {}", if step > 0 { "lt" } else { "gt" }, start + turns * step);
        self.repeat(
            (&counter, step),
            turns as u32,
            |_| test.clone(),
            |g| g.block_with(&counter, I32, Storage::Fixed, 1..3),
        );
    }

    /// Goes up or down an array, and sometimes one step too far. The body may assign the array's variable.
    pub(super) fn array_loop(&mut self) {
        let Some(ty) = self.favoured(|ty| ty.element().is_some()) else { return self.counted_loop() };
        let (array, element) = (self.value(ty, 1), ty.element().expect("an array"));
        let measured = if self.chance(88) { array.clone() } else { self.value(ty, 0) };
        let length = |g: &mut Self| compute!(g, I32, "array.length {measured}");
        let (step, overruns) = (self.pick(&[1, 1, 1, 2, -1, -1, -2]), self.chance(12));
        let counter = match step {
            1.. => compute!(self, I32, "const {}", self.pick(&[0, 0, 0, 0, 0, 0, 1, 1, -1])),
            _ => compute!(self, I32, "sub {}, {}", length(self), self.pick(&[1, 1, 1, 1, 1, 1, 2, 0])),
        };
        let test = |g: &mut Self| match step {
            1.. => format!("{} {counter}, {}", if overruns { "le" } else { "lt" }, length(g)),
            _ => format!("ge {counter}, {}", -i32::from(overruns)),
        };
        self.repeat((&counter, step), MAX_LENGTH.div_ceil(2), test, |g| {
            g.part(|g| {
                let place = g.element_near(counter.clone(), array.clone());
                if g.chance(50) {
                    let value = g.read(&place, element);
                    g.consume(&value, element);
                } else {
                    let value = g.value(element, 1);
                    g.write(&place, element, &value);
                }
            });
            g.body.traversals.push((counter.clone(), array.clone(), element));
            g.block_with(&counter, I32, Storage::Fixed, 0..2);
            g.body.traversals.pop();
        });
    }

    /// `clause` is what stands between the range and `into`. The handler is given the exception's register.
    fn protect(&mut self, clause: &str, body: impl FnOnce(&mut Self), handler: impl FnOnce(&mut Self, &str)) {
        let [start, stop, end, exception] = ["try", "handler", "end", "e"].map(|prefix| self.name(prefix));
        emit!(self, "reg {exception}: object");
        emit!(self, "{start}:");
        body(self);
        emit!(self, "jump {end}");
        emit!(self, "{stop}:");
        emit!(self, "try {start} to {stop} {clause} into {exception} at {stop}");
        handler(self, &exception);
        emit!(self, "{end}:");
    }

    pub(super) fn catch_all(&mut self, body: impl FnOnce(&mut Self)) {
        self.protect("catch System.Exception", body, Self::observe_exception);
    }

    pub(super) fn protected(&mut self) {
        let body = |g: &mut Self| {
            g.block(1..3);
            if g.chance(40) {
                g.part(Self::leave);
            }
        };
        let catch = |g: &mut Self, exception: &str| {
            g.observe_exception(exception);
            g.block(0..2);
        };
        match self.random.u32(..4) {
            0 => {
                let state = self.name("state");
                emit!(self, "reg {state}: i32");
                self.protect(&format!("fault {state}"), body, |g, exception| {
                    let exits = mem::take(&mut g.body.exits);
                    g.block(1..2);
                    g.body.exits = exits;
                    emit!(g, "resume {exception}, {state}");
                });
            }
            1 => {
                let filter = self.filter();
                self.protect(&format!("filter {filter}"), body, catch);
            }
            _ => {
                let clause = format!("catch System.{}", self.pick(CAUGHT));
                self.protect(&clause, body, catch);
            }
        }
    }

    /// A filter that reads and changes a local. Gives its label.
    fn filter(&mut self) -> String {
        let (label, local) = (self.name("filter"), self.variable(I32, &[Storage::Local]));
        let code = self.detached(|g| {
            emit!(g, "{label}:");
            let (seen, sum) = (compute!(g, I32, "local.get {local}"), compute!(g, I32, "static.get Clock::sum"));
            emit!(g, "{seen} = add {seen}, {sum}");
            emit!(g, "local.set {local}, {seen}");
            emit!(g, "static.set Clock::sum, {seen}");
            emit!(g, "end.filter {}", compute!(g, I32, "and {seen}, 6"));
        });
        let outline = |piece| if let Piece::Line(line) = piece { Piece::Outlined(line) } else { piece };
        self.pieces.extend(code.into_iter().map(outline));
        label
    }
}
