//! What the builder knows of values in the runtime's terms, and how it says that in the graph's.

use interp_runtime::natives::LeafFunction;
use interp_runtime::world::{Access, Class, Form, Kind, Method, Place};
use interp_runtime::{Object, Symbol};

use super::{Builder, Path};
use crate::ir::{ClassFacts, MemoryAccess, MemoryClass, Operator, Value, ValueFacts};

/// What is certain of a reference or address. A profile's guesses are never recorded here.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct KnownType {
    /// If it is not null, it is one of these.
    pub class: Option<Class>,
    /// And not of a subtype.
    pub exact: bool,
    pub non_null: bool,
}

impl KnownType {
    pub const NON_NULL: Self = Self { class: None, exact: false, non_null: true };

    pub fn declared(class: Option<Class>) -> Self {
        let class = class.filter(|class| class.is_reference());
        Self { class, exact: class.is_some_and(|class| class.is_exact()), non_null: false }
    }

    pub fn exactly(class: Class) -> Self {
        Self { class: Some(class), exact: true, non_null: true }
    }

    pub fn exact_class(self) -> Option<Class> {
        if self.exact { self.class } else { None }
    }
}

impl Builder<'_, '_> {
    /// What holds of a value on every path.
    pub(super) fn own_type(&self, value: Value) -> KnownType {
        let ValueFacts { class, exact, non_null } = self.graph[value].facts;
        KnownType { class: class.map(|key| self.legend.classes[key]), exact, non_null }
    }

    pub(super) fn set_own_type(&mut self, value: Value, ty: KnownType) {
        self.graph[value].facts = self.facts(ty);
    }

    fn facts(&mut self, KnownType { class, exact, non_null }: KnownType) -> ValueFacts {
        ValueFacts { class: class.map(|class| self.legend.classes.key_of(class)), exact, non_null }
    }

    /// An access with no index.
    pub(super) fn memory(&mut self, offset: u32, access: Access) -> MemoryAccess {
        let class = match access.place {
            Place::Unknown => MemoryClass::Unknown,
            Place::Element => MemoryClass::Element,
            Place::Length => MemoryClass::Length,
            Place::Field(field) => MemoryClass::Field {
                field: self.legend.fields.key_of(field),
                owner: self.legend.classes.key_of(field.owner),
                is_in_struct: field.owner.is_value_type(),
            },
        };
        let holds = self.facts(KnownType::declared(access.class));
        MemoryAccess { offset: offset as i32, scale: 0, scalar: access.scalar, class, holds }
    }

    /// The constant for a symbol whose value in this run is `bits`.
    pub(super) fn symbol(&mut self, kind: Kind, bits: u64, symbol: Symbol) -> Value {
        let value = self.graph.symbol(kind, bits, self.legend.refer_to(symbol, bits));
        if let Symbol::Object(class) = symbol {
            self.set_own_type(value, KnownType::exactly(class));
        }
        value
    }

    /// The symbol that a constant is.
    pub(super) fn symbol_of(&self, value: Value) -> Option<Symbol> {
        let Operator::Const(_, Some(symbol)) = self.graph[value].op else { return None };
        Some(self.legend.symbol(symbol))
    }

    /// The method whose entry a constant is.
    pub(super) fn entry_of(&self, value: Value) -> Option<Method> {
        if let Symbol::Entry(method) = self.symbol_of(value)? { Some(method) } else { None }
    }

    pub(super) fn constant_object(&self, value: Value) -> Option<Object> {
        match (self.graph[value].op, self.symbol_of(value)?) {
            // SAFETY: such a constant is made only of a live object.
            (Operator::Const(bits, _), Symbol::Object(_)) => unsafe { Object::from_address(bits as usize) },
            _ => None,
        }
    }

    pub(super) fn call_of_leaf(&mut self, function: &'static LeafFunction) -> Operator {
        Operator::Leaf(function, self.address_of_leaf(function))
    }

    pub(super) fn address_of_leaf(&mut self, function: &'static LeafFunction) -> crate::ir::SymbolRef {
        self.legend.refer_to(Symbol::Leaf(function), function.call as usize as u64)
    }

    /// For a leaf with no effects.
    pub(super) fn emit_leaf(
        &mut self,
        path: &Path,
        function: &'static LeafFunction,
        args: &[Value],
        kind: Kind,
    ) -> Value {
        let call = self.call_of_leaf(function);
        self.emit(path, call, args, kind)
    }

    /// Answers now whatever the passes may ask about the classes that the graph mentions.
    pub(super) fn describe_classes(&mut self) {
        let mut all = Vec::new();
        for class in self.legend.classes.items().to_vec() {
            let ancestors: Vec<_> =
                class.known_ancestors().iter().filter_map(|&it| self.legend.classes.known_key_of(it)).collect();
            let with_symbol = |table: u32| (table, self.legend.refer_to(Symbol::Table(class), table.into()));
            all.push(ClassFacts {
                table: class.known_table().map(with_symbol),
                is_vector: matches!(class.form, Form::Array(_)),
                ancestors: self.graph.arena.keep_all(&ancestors),
            });
        }
        self.graph.classes = self.graph.arena.keep_all(&all);
    }
}
