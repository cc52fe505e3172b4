//! Chooses statements, and writes those that move data.

use std::ops::Range;

use super::Generator;
use super::methods::{Storage, Variable};
use super::places::{Changes, Intent, Place};
use super::types::Type::{self, I32, Node};

const MAX_NESTING: u32 = 3;

impl Generator {
    pub(super) fn block(&mut self, length: Range<u32>) {
        self.body.nesting += 1;
        let is_required = length.start > 0;
        for index in 0..self.random.u32(length) {
            if self.has_room() || (index == 0 && is_required) {
                self.part(Self::statement);
            }
        }
        self.body.nesting -= 1;
    }

    /// A block that has one more variable.
    pub(super) fn block_with(&mut self, name: &str, ty: Type, storage: Storage, length: Range<u32>) {
        self.body.scoped.push(Variable { name: name.to_owned(), ty, storage });
        self.block(length);
        self.body.scoped.pop();
    }

    fn statement(&mut self) {
        self.body.cost += self.body.repeats;
        if self.is_threaded() && self.chance(15) {
            return self.shared_statement();
        }
        let may_nest = self.body.nesting <= MAX_NESTING && self.body.affords(3) && self.has_room();
        if may_nest && self.chance(80 - 15 * self.body.nesting) {
            return match self.random.u32(..30) {
                0..3 => self.conditional(),
                3..5 => self.rare_branch(),
                5..8 => self.counted_loop(),
                8..11 => self.array_loop(),
                11 => self.switch(),
                12..15 => self.protected(),
                15..17 => self.with_byref(),
                17 => self.with_vectors(),
                18 | 19 => self.kernel_loop(),
                20..23 => self.with_new_objects(),
                23..27 => self.partial_escape(),
                27 => self.strided_loop(),
                _ => self.detour(),
            };
        }
        match self.random.u32(..22) {
            0..4 => self.assignment(),
            4..9 => self.store(),
            9..11 => self.update(),
            11..14 => self.call_statement(),
            14 => self.warming_call(),
            15 | 16 => self.late_store(),
            17 => self.leave(),
            18 | 19 => self.read_fixed_field(),
            _ => {
                let ty = self.any_type();
                let value = self.value(ty, 2);
                self.observe(&value, ty, 1);
            }
        }
    }

    pub(super) fn assignment(&mut self) {
        let ty = self.any_type().widened();
        let value = self.value(ty, 2);
        emit!(self, "{} = move {value}", self.variable(ty, &[Storage::Register]));
    }

    /// Makes a value count: it is observed, assigned or stored.
    pub(super) fn consume(&mut self, value: &str, ty: Type) {
        self.part(|g| match g.random.u32(..4) {
            0 => emit!(g, "{} = move {value}", g.variable(ty.widened(), &[Storage::Register])),
            1 => {
                let place = g.place(ty, Intent::Write, 0);
                g.write(&place, ty, value);
            }
            _ => g.observe(value, ty, 1),
        });
    }

    fn store(&mut self) {
        let ty = self.any_type();
        if !ty.is_reference() && self.chance(8) {
            return emit!(self, "clear {}, {ty}", self.address(ty, 1));
        }
        let place = self.place(ty, Intent::Write, 1);
        let value = self.value(ty, 2);
        self.write(&place, ty, &value);
    }

    /// Reads a place before and after a store or a call that may write the same memory.
    fn update(&mut self) {
        let ty = self.any_type();
        let place = self.place(ty, Intent::Write, 1);
        let before = self.read(&place, ty);
        self.part(|g| {
            if g.chance(35) {
                return g.call_statement();
            }
            let (other, value) = (g.place(ty, Intent::Write, 0), g.value(ty, 1));
            let target = g.pick(&[&place, &other]);
            g.write(target, ty, &value);
        });
        let after = self.read(&place, ty);
        self.part(|g| g.observe(&before, ty, 0));
        self.part(|g| g.observe(&after, ty, 0));
    }

    /// Reads a place before and after a call or a store that is seldom made.
    fn detour(&mut self) {
        let ty = self.any_type();
        let place = self.place(ty, Intent::Write, 1);
        let before = self.read(&place, ty);
        self.now_and_then(|g| if g.chance(50) { g.call_statement() } else { g.store() });
        self.part(Self::store);
        let after = self.read(&place, ty);
        self.part(|g| g.observe(&before, ty, 1));
        self.part(|g| g.observe(&after, ty, 1));
    }

    /// Reads a field that only constructors have written, before and after something that may come to write it.
    fn read_fixed_field(&mut self) {
        let node = self.value(Node, 1);
        let place = Place::Field { owner: node.clone(), field: "Node::fixed".to_owned() };
        let before = self.read(&place, I32);
        self.part(|g| match g.random.u32(..4) {
            0 => g.store(),
            1 => g.call_statement(),
            _ => {
                let (early, writer) = (g.early(), g.pick(&["StoreFixed", "LendFixed"]));
                g.unless(&early, |g| emit!(g, "call.virtual Node::{writer}, {node}, {}", g.value(I32, 0)));
            }
        });
        let after = self.read(&place, I32);
        self.part(|g| g.observe(&before, I32, 0));
        self.part(|g| g.observe(&after, I32, 0));
    }

    /// Changes a static that hot code has taken for a constant, often to an instance of a new class.
    pub(super) fn late_store(&mut self) {
        let (ty, early) = (if self.chance(40) { Node } else { self.any_type() }, self.early());
        let field = self.static_field(ty, Changes::Late);
        self.unless(&early, |g| {
            let value = if ty == Node { g.new_node(0) } else { g.value(ty, 1) };
            g.write(&Place::Static(field), ty, &value);
        });
    }

    /// Holds a byref across other statements.
    fn with_byref(&mut self) {
        let ty = self.any_type();
        let address = self.address(ty, 1);
        if self.chance(35) {
            let test = self.comparison(0);
            self.unless(&test, |g| emit!(g, "{address} = move {}", g.address(ty, 0)));
        }
        self.block_with(&address, ty, Storage::Byref, 1..3);
        let value = self.read(&Place::Behind(address), ty);
        self.consume(&value, ty);
    }

    /// Holds new objects, perhaps in a cycle, across statements that may leave compiled code.
    fn with_new_objects(&mut self) {
        let ty = self.favoured(Type::is_reference).unwrap_or(Node);
        if ty != Node {
            let object = self.initial(ty);
            self.block_with(&object, ty, Storage::Fixed, 1..3);
            return self.part(|g| g.observe(&object, ty, 1));
        }
        let (first, second) = (self.initial(Node), self.initial(Node));
        self.part(|g| emit!(g, "field.set {first}, Node::f0, {}", g.value(I32, 1)));
        self.part(|g| emit!(g, "field.set {first}, Node::f1, {second}"));
        self.part(|g| emit!(g, "field.set {second}, Node::f1, {}", g.pick(&[&first, &second])));
        self.block_with(&first, Node, Storage::Fixed, 0..2);
        self.part(Self::rare_branch);
        self.part(|g| g.observe(&first, Node, 2));
    }
}
