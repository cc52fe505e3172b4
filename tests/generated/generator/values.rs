//! Expressions of any type. Each gives the register that holds its value, and `depth` limits how far it nests.

use super::Generator;
use super::methods::{Storage, Variable};
use super::places::Intent;
use super::types::Type::{self, Array, Function, I32, Nest, Node, Object, Pair, Shape};
use crate::tree::Piece;

pub const MAX_LENGTH: u32 = 7;

impl Generator {
    pub(super) fn value(&mut self, ty: Type, depth: u32) -> String {
        let ty = ty.widened();
        let Some(depth) = depth.checked_sub(1).map(|depth| if self.has_room() { depth } else { 0 }) else {
            return self.variable(ty, &[Storage::Register, Storage::Fixed]);
        };
        match (self.random.u32(..20), ty) {
            (0..4, _) => self.value(ty, 0),
            (4..10, _) => self.read_some(ty, depth),
            (10, _) => {
                let test = if self.chance(40) { self.early() } else { self.comparison(depth) };
                self.either(ty, &test, |g| g.value(ty, depth), |g| g.value(ty, depth))
            }
            (11, _) if ty != Object && self.palette.contains(&Object) => self.unboxed(ty, depth),
            (12, Node) => self.downcast(depth),
            (_, Node) => self.new_node(depth),
            (_, Shape | Object) => self.upcast(ty, depth),
            (_, Function) => self.new_delegate(depth),
            (_, Pair | Nest) => self.new_struct(ty, |g, field| g.value(field, depth)),
            (_, Array(&element)) if self.chance(40) => {
                let mut length = compute!(self, I32, "and {}, {MAX_LENGTH}", self.value(I32, depth));
                if self.chance(15) {
                    length = compute!(self, I32, "sub {length}, 1");
                }
                compute!(self, ty, "array.new {length}, {element}")
            }
            (13, _) | (_, Array(_)) => self.initial(ty),
            _ => self.arithmetic(ty, depth),
        }
    }

    /// A value that depends on no variable, and cannot throw.
    pub(super) fn initial(&mut self, ty: Type) -> String {
        match ty {
            Shape | Object if self.chance(30) => compute!(self, ty, "box {}, Pair", self.initial(Pair)),
            Node | Shape | Object => compute!(self, Node, "new {}::.ctor, {}", self.early_class(), self.constant(I32)),
            Function if self.chance(50) => {
                compute!(self, ty, "delegate.new {ty}, {}, Program::Apply", compute!(self, Object, "zero"))
            }
            Function => compute!(self, ty, "delegate.virtual {ty}, {}, Node::Apply", self.initial(Node)),
            Pair | Nest => self.new_struct(ty, Self::initial),
            Array(&element) => self.new_array(element),
            _ => self.constant(ty),
        }
    }

    /// A variable of the method, which may be made on the spot.
    pub(super) fn variable(&mut self, ty: Type, storages: &[Storage]) -> String {
        let known = self.variables(ty, storages);
        if !known.is_empty() && self.chance(if known.len() < 3 && self.has_room() { 80 } else { 97 }) {
            return self.pick(&known);
        }
        let (name, storage) = (self.name("v"), storages[0]);
        let declaration = self.detached(|g| {
            if storage == Storage::Local {
                emit!(g, "local {name}: {ty}");
                if g.chance(70) {
                    emit!(g, "local.set {name}, {}", g.initial(ty));
                }
            } else {
                let first = if g.chance(50) { g.initial(ty) } else { g.read_static(ty) };
                emit!(g, "{name}: {ty} = move {first}");
            }
        });
        self.body.prologue.push(Piece::Part(declaration));
        self.body.variables.push(Variable { name: name.clone(), ty, storage });
        name
    }

    pub(super) fn variables(&self, ty: Type, storages: &[Storage]) -> Vec<String> {
        let all = self.body.variables.iter().chain(&self.body.scoped);
        all.filter(|known| known.ty == ty && storages.contains(&known.storage))
            .map(|known| known.name.clone())
            .collect()
    }

    fn read_some(&mut self, ty: Type, depth: u32) -> String {
        let stored = self.favoured(|stored| stored.widened() == ty).unwrap_or(ty);
        let place = self.place(stored, Intent::Read, depth);
        let value = self.read(&place, stored);
        if ty.is_reference() { self.rarely_null(value, ty) } else { value }
    }

    /// Too many nulls would end most methods at their first statement.
    fn rarely_null(&mut self, value: String, ty: Type) -> String {
        if self.chance(95) {
            self.unless(&format!("ne {value}, 0"), |g| emit!(g, "{value} = move {}", g.value(ty, 0)));
        }
        value
    }

    fn either(
        &mut self,
        ty: Type,
        test: &str,
        then: impl FnOnce(&mut Self) -> String,
        otherwise: impl FnOnce(&mut Self) -> String,
    ) -> String {
        let result = self.name("t");
        emit!(self, "reg {result}: {ty}");
        self.branch(
            test,
            |g| emit!(g, "{result} = move {}", then(g)),
            |g| emit!(g, "{result} = move {}", otherwise(g)),
        );
        result
    }

    pub(super) fn early_class(&mut self) -> String {
        let early = self.classes.iter().filter(|class| class.first_tick == 0).map(|class| class.name.clone());
        self.pick(&early.collect::<Vec<_>>())
    }

    pub(super) fn new_node(&mut self, depth: u32) -> String {
        let class = &self.classes[self.random.usize(..self.classes.len())];
        let (name, first_tick, argument) = (class.name.clone(), class.first_tick, self.value(I32, depth));
        let make = |g: &mut Self, class: &str| compute!(g, Node, "new {class}::.ctor, {argument}");
        if first_tick == 0 {
            return make(self, &name);
        }
        let (test, early) = (format!("ge {}, {first_tick}", self.tick()), self.early_class());
        self.either(Node, &test, |g| make(g, &name), |g| make(g, &early))
    }

    fn new_struct(&mut self, ty: Type, mut field_value: impl FnMut(&mut Self, Type) -> String) -> String {
        let local = self.name("s");
        emit!(self, "local {local}: {ty}");
        emit!(self, "local.clear {local}");
        let address = compute!(self, format!("{ty}&"), "local.addr {local}");
        for (field, field_type) in self.fields(ty) {
            if self.chance(60) {
                emit!(self, "field.set {address}, {field}, {}", field_value(self, field_type));
            }
        }
        compute!(self, ty, "local.get {local}")
    }

    fn new_array(&mut self, element: Type) -> String {
        let length = self.random.u32(1..=MAX_LENGTH);
        let is_covariant = matches!(element, Node | Shape | Object) && self.chance(25);
        let actual = if is_covariant { self.any_class() } else { element.to_string() };
        let array = compute!(self, Object, "array.new {}, {actual}", compute!(self, I32, "const {length}"));
        if !is_covariant && self.chance(60) {
            let index = compute!(self, I32, "const {}", self.random.u32(..length));
            emit!(self, "array.set {array}, {index}, {}, {element}", self.initial(element));
        }
        array
    }

    fn new_delegate(&mut self, depth: u32) -> String {
        match self.random.u32(..4) {
            0 => self.initial(Function),
            1 => compute!(self, Function, "delegate.new {Function}, {}, Node::Apply", self.new_node(depth)),
            _ => compute!(self, Function, "delegate.virtual {Function}, {}, Node::Apply", self.value(Node, depth + 1)),
        }
    }

    fn upcast(&mut self, ty: Type, depth: u32) -> String {
        let source = if ty == Shape { self.pick(&[Node, Node, Pair]) } else { self.any_type() };
        let value = if source == Node { self.value(Node, depth + 1) } else { self.value(source, depth) };
        compute!(
            self,
            ty,
            "{}",
            if source.is_reference() { format!("move {value}") } else { format!("box {value}, {source}") }
        )
    }

    fn unboxed(&mut self, ty: Type, depth: u32) -> String {
        let boxed = self.value(Object, depth + 1);
        let unbox = |g: &mut Self| compute!(g, ty, "unbox {boxed}, {ty}");
        if self.chance(10) {
            return unbox(self);
        }
        let test = format!("ne {}, 0", compute!(self, Object, "cast.try {boxed}, {ty}"));
        self.either(ty, &test, unbox, |g| g.value(ty, 0))
    }

    fn downcast(&mut self, depth: u32) -> String {
        if self.chance(30) {
            return compute!(self, Node, "cast {}, {}", self.value(Node, depth), self.any_class());
        }
        let value = compute!(self, Node, "cast.try {}, {}", self.value(Node, depth), self.any_class());
        self.rarely_null(value, Node)
    }

    pub(super) fn type_test(&mut self, depth: u32) -> String {
        let source = self.favoured(Type::is_reference).unwrap_or(Node);
        let target = match self.random.u32(..6) {
            0 => "Marked".to_owned(),
            1 => self.any_type().to_string(),
            _ if source.element().is_some() => format!("{}[]", self.any_class()),
            _ => self.any_class(),
        };
        compute!(self, Object, "cast.try {}, {target}", self.value(source, depth))
    }
}
