//! Objects that escape on some paths only, and that meet others at merges and in loops.

use super::Generator;
use super::methods::Storage;
use super::places::{Changes, Place};
use super::types::Type::{self, I32, Node, Object};

/// A variable for objects that are all of one shape.
struct Subject {
    name: String,
    ty: Type,
    /// The class of a node, or the length of an array.
    shape: String,
    /// The static that it escapes to.
    outlet: Place,
}

impl Generator {
    pub(super) fn partial_escape(&mut self) {
        let array = if self.chance(30) { self.favoured(|ty| ty.element().is_some()) } else { None };
        let shape = if array.is_some() { self.random.u32(1..5).to_string() } else { self.early_class() };
        let ty = array.unwrap_or(Node);
        let outlet = Place::Static(self.static_field(ty, Changes::Often));
        let subject = Subject { name: self.name("o"), ty, shape, outlet };
        let first = if self.chance(15) { self.value(ty, 1) } else { self.fresh(&subject) };
        emit!(self, "{}: {ty} = move {first}", subject.name);
        self.escape_steps(&subject, 2);
        self.part(|g| g.touch(&subject));
    }

    fn fresh(&mut self, subject: &Subject) -> String {
        let Some(element) = subject.ty.element() else {
            return compute!(self, Node, "new {}::.ctor, {}", subject.shape, self.value(I32, 0));
        };
        compute!(self, Object, "array.new {}, {element}", compute!(self, I32, "const {}", subject.shape))
    }

    fn escape_steps(&mut self, subject: &Subject, depth: u32) {
        for _ in 0..self.random.u32(1..4) {
            self.part(|g| g.escape_step(subject, depth));
        }
    }

    fn escape_step(&mut self, subject: &Subject, depth: u32) {
        let Subject { name, ty, outlet, .. } = subject;
        self.body.cost += self.body.repeats;
        match self.random.u32(..if depth > 0 && self.body.affords(3) { 14 } else { 11 }) {
            0..3 => self.now_and_then(|g| g.write(outlet, *ty, name)),
            3 => self.now_and_then(|g| g.block_with(name, *ty, Storage::Fixed, 1..2)),
            4 => self.now_and_then(|g| emit!(g, "{name} = move {}", g.fresh(subject))),
            5 => emit!(self, "{name} = move {}", self.fresh(subject)),
            6 => {
                // If the object has escaped, this may change it.
                let other = self.read(outlet, *ty);
                self.unless(&format!("eq {other}, 0"), |g| {
                    if *ty == Node {
                        emit!(g, "field.set {other}, Node::f0, {}", g.tick());
                    }
                    if g.chance(30) {
                        g.unless(&format!("eq {other}, {name}"), |g| emit!(g, "hash = add hash, 1"));
                    }
                });
            }
            7 => self.rare_branch(),
            8..11 => self.touch(subject),
            11 => self.catch_all(|g| {
                g.escape_steps(subject, depth - 1);
                g.part(Self::leave);
            }),
            _ => {
                let counter = compute!(self, I32, "zero");
                self.repeat((&counter, 1), 3, |_| format!("lt {counter}, 3"), |g| g.escape_steps(subject, depth - 1));
            }
        }
    }

    /// Code that runs on some of the early ticks, so that it is compiled, but as the less likely way.
    pub(super) fn now_and_then(&mut self, write: impl FnOnce(&mut Self)) {
        let raw = if self.chance(70) { self.tick() } else { "hash".to_owned() };
        let phase = compute!(self, I32, "rem.un {raw}, {}", self.random.u32(2..9));
        self.unless(&format!("ne {phase}, 1"), write);
    }

    /// Reads or writes a field or an element.
    fn touch(&mut self, subject: &Subject) {
        let (place, ty) = match subject.ty.element() {
            Some(element) => {
                let raw = if self.chance(50) { self.constant(I32) } else { self.value(I32, 0) };
                let index = compute!(self, I32, "rem.un {raw}, {}", subject.shape);
                (Place::Element { array: subject.name.clone(), index }, element)
            }
            None => {
                let (field, ty) = self.pick(&self.fields(Node));
                (Place::Field { owner: subject.name.clone(), field }, ty)
            }
        };
        if self.chance(40) {
            let value = self.value(ty, 0);
            self.write(&place, ty, &value);
        }
        let value = self.read(&place, ty);
        self.observe(&value, ty, 0);
    }
}
