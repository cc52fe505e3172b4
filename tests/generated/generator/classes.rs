//! Chooses the class hierarchy, and declares every type once its methods are written.

use super::Generator;
use super::threads::THREAD_STATIC;
use super::types::Type;
use crate::tree::Piece;

/// `Node`, or a class under it.
pub struct Class {
    pub name: String,
    pub parent: Option<usize>,
    /// It has no instance before this tick.
    pub first_tick: u32,
    pub methods: Vec<Piece>,
}

impl Generator {
    pub(super) fn choose_classes(&mut self) {
        let count = self.random.usize(2..7);
        let surely_early = self.random.usize(..count);
        for index in 0..count {
            let name = if index == 0 { Type::Node.to_string() } else { format!("Node{index}") };
            let parent = self.random.choice(0..index);
            let first_tick = if index == surely_early || self.chance(40) { 0 } else { self.late_tick() };
            self.classes.push(Class { name, parent, first_tick, methods: Vec::new() });
        }
    }

    pub(super) fn any_class(&mut self) -> String {
        self.classes[self.random.usize(..self.classes.len())].name.clone()
    }

    /// The names and types of the fields of a struct or of `Node`. The first is always an `i32`.
    pub(super) fn fields(&self, owner: Type) -> Vec<(String, Type)> {
        let types: &[Type] = match owner {
            Type::Pair => &self.pair_fields,
            Type::Nest => &[Type::I32, Type::Pair, Type::I16],
            _ => &self.palette,
        };
        types.iter().enumerate().map(|(index, &ty)| (format!("{owner}::f{index}"), ty)).collect()
    }

    pub(super) fn declare_all(&mut self) {
        emit!(self, "module Generated");
        emit!(self, "entry Program::Main");
        self.declare("class Clock", |g| {
            for name in ["tick", "sum"] {
                if g.is_threaded() {
                    emit!(g, "{THREAD_STATIC}");
                }
                emit!(g, "field public static {name}: i32");
            }
        });
        self.declare("interface Marked", |_| {});
        self.declare("interface Shape", |g| g.add_members("Shape"));
        self.declare("struct Pair implements Shape", |g| {
            g.declare_fields(Type::Pair);
            g.add_members("Pair");
        });
        self.declare("struct Nest", |g| g.declare_fields(Type::Nest));
        (0..self.classes.len()).for_each(|index| self.declare_class(index));
        self.declare_statics();
        if self.is_threaded() {
            self.declare_shared();
        }
        self.declare("class Program", |g| {
            g.declare_exception_code();
            g.add_members("Program");
        });
    }

    pub(super) fn declare(&mut self, header: &str, members: impl FnOnce(&mut Self)) {
        self.part(|g| {
            emit!(g, "{header} {{");
            members(g);
            emit!(g, "}}");
        });
    }

    fn add_members(&mut self, owner: &str) {
        self.pieces.extend(self.members.extract_if(.., |member| member.0 == owner).map(|member| member.1));
    }

    fn declare_fields(&mut self, owner: Type) {
        // Unused fields on both sides make a struct one that is copied as a block, in place or by a call.
        let ballast = if owner == Type::Node { 0 } else { self.pick(&[0, 0, 0, 0, 8, 9, 20]) };
        self.declare_ballast("before", ballast);
        for (index, (_, ty)) in self.fields(owner).into_iter().enumerate() {
            self.part(|g| emit!(g, "field public f{index}: {ty}"));
        }
        self.declare_ballast("after", ballast);
    }

    fn declare_ballast(&mut self, prefix: &str, count: usize) {
        self.part(|g| (0..count).for_each(|index| emit!(g, "field public {prefix}{index}: i64")));
    }

    /// The methods are virtual, so that nothing lowers them before their first call.
    fn declare_fixed_field(&mut self) {
        emit!(self, "field public fixed: i32");
        self.declare("method public virtual newslot StoreFixed(value: i32)", |g| {
            emit!(g, "field.set this, Node::fixed, value");
            emit!(g, "return");
        });
        self.declare("method public virtual newslot LendFixed(value: i32)", |g| {
            emit!(g, "store {}, value, i32", compute!(g, "i32&", "field.addr this, Node::fixed"));
            emit!(g, "return");
        });
    }

    fn declare_class(&mut self, index: usize) {
        let parent = self.classes[index].parent.map(|parent| self.classes[parent].name.clone());
        let is_leaf = self.classes.iter().all(|class| class.parent != Some(index));
        let sealed = if is_leaf && self.chance(30) { "sealed " } else { "" };
        let bases = match &parent {
            Some(parent) if self.chance(30) => format!("extends {parent} implements Marked"),
            Some(parent) => format!("extends {parent}"),
            None => "implements Shape".to_owned(),
        };
        self.declare(&format!("class {sealed}{} {bases}", self.classes[index].name), |g| {
            if parent.is_none() {
                g.declare_fields(Type::Node);
                g.declare_fixed_field();
            }
            g.declare("method public specialname rtspecialname .ctor(value: i32)", |g| {
                match parent {
                    Some(parent) => emit!(g, "call {parent}::.ctor, this, value"),
                    None => emit!(g, "field.set this, Node::f0, value"),
                }
                g.part(|g| emit!(g, "field.set this, Node::fixed, value"));
                emit!(g, "return");
            });
            g.pieces.append(&mut g.classes[index].methods);
        });
    }
}
