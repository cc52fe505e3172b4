//! The statics of one class, and the objects that they reach. Nothing here nests, so no walk over it recurses.

use crate::world::{Assembly, Class, Form, Method, Thunk, World};
use crate::{Fault, FaultKind, Runtime};

/// Whatever no store names is zero. Numbers that stand for a type, a path or an object index these lists.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Graph {
    pub class: TypeName,
    pub types: Vec<TypeName>,
    /// Each leads from an object, an element or the class to a number or a reference.
    pub paths: Vec<Vec<Step>>,
    pub statics: Vec<Store>,
    pub objects: Vec<Node>,
}

/// In postfix order: each part takes the types that it is made of from those before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TypeName(pub Vec<TypePart>);

#[derive(Clone, Debug, PartialEq)]
pub enum TypePart {
    /// `assembly` is empty for the base library.
    Named {
        assembly: String,
        name: String,
        arguments: u32,
    },
    Array,
    MultiArray {
        rank: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    Field {
        owner: u32,
        name: String,
    },
    /// Of an inline array.
    Element {
        index: u32,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Store {
    /// 0 outside an array.
    pub element: u32,
    pub path: u32,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Bits {
        bits: u64,
    },
    Object {
        object: u32,
    },
    /// What a delegate calls.
    Code {
        method: Box<MethodName>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct MethodName {
    pub owner: u32,
    /// With its parameters, which tell overloads apart.
    pub name: String,
    pub type_args: Vec<u32>,
    pub thunk: Option<Thunk>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Node {
    Text {
        units: Vec<u16>,
        is_interned: bool,
    },
    /// An object or a box.
    Instance {
        class: u32,
        stores: Vec<Store>,
    },
    /// An array of numbers starts with `bytes`.
    Array {
        class: u32,
        lengths: Vec<u32>,
        bytes: Vec<u8>,
        stores: Vec<Store>,
    },
    /// The one that `Array.Empty` gives.
    EmptyArray {
        element: u32,
    },
    /// The very object that another class has in a `readonly` static.
    Shared {
        owner: u32,
        field: String,
    },
    Type {
        class: u32,
    },
}

pub(super) fn malformed(what: impl std::fmt::Display) -> Fault {
    FaultKind::BadImageFormat.with(format!("malformed stored statics: {what}"))
}

impl TypeName {
    /// None for a type that is made with a pointer, a byref or a type parameter.
    pub fn of(class: Class) -> Option<Self> {
        if !class.has_lasting_name() {
            return None;
        }
        let mut name = Self::default();
        name.push(class).map(|()| name)
    }

    fn push(&mut self, class: Class) -> Option<()> {
        class.element().iter().chain(class.type_args()).try_for_each(|&part| self.push(part))?;
        self.0.push(match class.form {
            Form::Named(definition, ref arguments) => TypePart::Named {
                assembly: if definition.assembly.trust.comes_with_runtime() {
                    String::new()
                } else {
                    definition.assembly.name.clone()
                },
                name: definition.name.to_owned(),
                arguments: arguments.len() as u32,
            },
            Form::Array(_) => TypePart::Array,
            Form::MultiArray(_, rank) => TypePart::MultiArray { rank: rank.into() },
            _ => return None,
        });
        Some(())
    }

    /// `home` goes before any other assembly of its name.
    pub fn resolve(&self, world: &World, home: Assembly) -> Result<Class, Fault> {
        let (mut stack, bad_name) = (Vec::new(), || malformed("a type's name"));
        for part in &self.0 {
            let form = match part {
                TypePart::Named { assembly, name, arguments } => {
                    let assembly = match assembly.as_str() {
                        "" => world.corelib(),
                        own if own == home.name => home,
                        other => world.find_assembly(other)?,
                    };
                    let first = stack.len().checked_sub(*arguments as usize).ok_or_else(bad_name)?;
                    Form::Named(world.find_definition(assembly, name)?, stack.split_off(first).into())
                }
                TypePart::Array => Form::Array(stack.pop().ok_or_else(bad_name)?),
                &TypePart::MultiArray { rank: rank @ 1..=32 } => {
                    Form::MultiArray(stack.pop().ok_or_else(bad_name)?, rank as u8)
                }
                TypePart::MultiArray { .. } => return Err(bad_name()),
            };
            stack.push(world.class(form)?);
        }
        if let [class] = *stack { Ok(class) } else { Err(bad_name()) }
    }

    /// The assembly and name of the class that it is an instance of. An array has none.
    pub fn definition(&self) -> Option<(&str, &str)> {
        self.0.last()?.class()
    }

    /// The assembly and name of each class that it mentions.
    pub fn classes(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().filter_map(TypePart::class)
    }
}

impl TypePart {
    fn class(&self) -> Option<(&str, &str)> {
        if let Self::Named { assembly, name, .. } = self { Some((assembly, name)) } else { None }
    }
}

impl MethodName {
    /// The [`name`](Self::name) of a method, which trimming does not change as it does its place.
    pub fn spell(runtime: &Runtime, method: Method) -> Option<String> {
        let signature = runtime.signature_hash(method.assembly, method.record.signature)?;
        Some(format!("{}`{}#{signature:x}", method.name, method.generic_count))
    }

    /// The first of a class's methods with this [`name`](Self::name).
    pub fn find(runtime: &Runtime, owner: Class, name: &str) -> Option<Method> {
        let definition = owner.definition()?;
        let candidates = definition.methods().ok()?.filter(|(.., start)| name.starts_with(start));
        let mut methods = candidates.filter_map(|(id, ..)| runtime.method(owner, id).ok());
        methods.find(|&method| Self::spell(runtime, method).is_some_and(|spelling| spelling == name))
    }
}
