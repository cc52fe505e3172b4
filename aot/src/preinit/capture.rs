//! Describes, by names, the statics that a constructor has left, and the objects that they reach.

use hashbrown::HashMap;
use interp_bytecode::{FieldId, Primitive};
use interp_runtime::stored::{Graph, MethodName, Node, Step, Store, TypeName, Value, may_make, may_name, may_store};
use interp_runtime::world::{Assembly, Class, Field, Method, flags};
use interp_runtime::{Object, Runtime};

use super::heap::{self, Found, Hop};
use super::{Evaluated, MAX_STORED, Refusal, too_large};

/// The fewest bytes that a store takes in the file.
const STORE_SIZE: usize = 4;

/// How an object that another class's static leads to can be found again.
#[derive(Clone, Copy)]
enum Foreign {
    /// It is that `readonly` static's value.
    ValueOf(Field),
    Within(Field),
}

struct Capture<'a> {
    runtime: &'a Runtime,
    home: Assembly,
    graph: Graph,
    tie: Option<String>,
    /// These maps are by address where they are of objects.
    foreign: HashMap<usize, Foreign>,
    type_ids: HashMap<Class, u32>,
    path_ids: HashMap<Vec<Hop>, u32>,
    object_ids: HashMap<usize, u32>,
    /// In the order of their ids. Those past the end of the graph's own list are yet to be described.
    objects: Vec<Object>,
    store_count: usize,
}

/// `foreign` has the statics of other classes that were used meanwhile.
pub fn capture(runtime: &Runtime, class: Class, foreign: &[Field]) -> Result<Evaluated, Refusal> {
    let (Some(definition), Some(name)) = (class.definition(), TypeName::of(class)) else { return Err(unnamed(class)) };
    let mut capture = Capture {
        runtime,
        home: definition.assembly,
        graph: Graph { class: name, ..Graph::default() },
        tie: None,
        foreign: foreign_objects(runtime, foreign)?,
        type_ids: HashMap::new(),
        path_ids: HashMap::new(),
        object_ids: HashMap::new(),
        objects: Vec::new(),
        store_count: 0,
    };
    let mut statics = Vec::new();
    for id in definition.record.fields.clone() {
        let field = runtime.field(class, FieldId(id))?;
        if field.record.has_data {
            return Err(Refusal(format!("has a static that starts with data ({field})")));
        }
        if field.is_static() && field.record.flags & flags::field::LITERAL == 0 {
            heap::walk_static(runtime, field, &mut |found| capture.store(&found).map(|store| statics.push(store)))?;
        }
    }
    while let Some(&object) = capture.objects.get(capture.graph.objects.len()) {
        let node = capture.node(object)?;
        capture.graph.objects.push(node);
    }
    Ok(Evaluated { graph: Graph { statics, ..capture.graph }, tie: capture.tie })
}

fn foreign_objects(runtime: &Runtime, fields: &[Field]) -> Result<HashMap<usize, Foreign>, Refusal> {
    let mut objects = HashMap::new();
    for &field in fields {
        for (index, object) in heap::reachable(runtime, field)?.into_iter().enumerate() {
            let known = objects.entry(object.address()).or_insert(Foreign::Within(field));
            if index == 0 && field.ty.is_reference() && field.is_read_only() && matches!(known, Foreign::Within(_)) {
                *known = Foreign::ValueOf(field);
            }
        }
    }
    Ok(objects)
}

fn unnamed(what: impl std::fmt::Display) -> Refusal {
    Refusal(format!("holds {what}, which has no name of its own to be stored by"))
}

impl Capture<'_> {
    fn tie_unless(&mut self, is_portable: bool, class: Class) {
        if !is_portable && self.tie.is_none() {
            self.tie = Some(format!("holds the base library's {class}"));
        }
    }

    fn class(&mut self, class: Class) -> Result<u32, Refusal> {
        if let Some(&id) = self.type_ids.get(&class) {
            return Ok(id);
        }
        let name = TypeName::of(class).filter(|name| name.resolve(self.runtime, self.home) == Ok(class));
        self.tie_unless(may_name(class), class);
        self.graph.types.push(name.ok_or_else(|| unnamed(class))?);
        Ok(*self.type_ids.entry(class).or_insert(self.graph.types.len() as u32 - 1))
    }

    fn field(&mut self, field: Field) -> Result<(u32, String), Refusal> {
        if self.runtime.find_field(field.owner, field.name, |_| true) != Ok(field) {
            return Err(unnamed(field));
        }
        Ok((self.class(field.owner)?, field.name.to_owned()))
    }

    fn path(&mut self, hops: &[Hop]) -> Result<u32, Refusal> {
        if let Some(&id) = self.path_ids.get(hops) {
            return Ok(id);
        }
        let mut steps = Vec::new();
        for &hop in hops {
            steps.push(match hop {
                Hop::Element(index, field) => {
                    self.tie_unless(may_store(field), field.owner);
                    Step::Element { index }
                }
                Hop::Field(field) => {
                    self.tie_unless(may_store(field), field.owner);
                    self.field(field).map(|(owner, name)| Step::Field { owner, name })?
                }
            });
        }
        self.graph.paths.push(steps);
        Ok(*self.path_ids.entry(hops.to_vec()).or_insert(self.graph.paths.len() as u32 - 1))
    }

    fn store(&mut self, found: &Found) -> Result<Store, Refusal> {
        self.store_count += 1;
        if self.store_count > MAX_STORED / STORE_SIZE {
            return Err(too_large());
        }
        Ok(Store { element: found.element, path: self.path(found.path)?, value: self.value(found)? })
    }

    fn value(&mut self, found: &Found) -> Result<Value, Refusal> {
        let fields =
            || found.path.iter().filter_map(|&hop| if let Hop::Field(field) = hop { Some(field) } else { None });
        if let Some(object) = found.object() {
            if !self.runtime.tables.is_instance(object, found.class()) {
                return Err(Refusal("holds one object in overlapping fields of different types".into()));
            }
            let next = self.objects.len() as u32;
            let id = *self.object_ids.entry(object.address()).or_insert(next);
            self.objects.extend((id == next).then_some(object));
            return Ok(Value::Object { object: id });
        }
        // The base library keeps the runtime's handles in native integers.
        let is_native = matches!(found.class().primitive(), Some(Primitive::ISize | Primitive::USize));
        let holder = fields().next_back().filter(|&field| is_native && !may_store(field));
        match holder {
            Some(field) if field.owner.is_library("System.Delegate") => {
                // SAFETY: a delegate's code is the offset of an entry.
                self.code(unsafe { self.runtime.context().entry(found.bits() as u32) }.method)
            }
            None if heap::is_number(self.runtime, found.class()) => Ok(Value::Bits { bits: found.bits() }),
            _ => Err(Refusal("holds an address".into())),
        }
    }

    fn code(&mut self, called: Method) -> Result<Value, Refusal> {
        let (thunk, method) = called.thunk.map_or((None, called), |(thunk, target)| (Some(thunk), target));
        let leads_back = |name: &String| {
            let found = MethodName::find(self.runtime, method.owner, name);
            found.is_some_and(|found| self.runtime.instantiate_method(found, &method.type_args) == Ok(method))
        };
        let name = MethodName::spell(self.runtime, method).filter(leads_back).ok_or_else(|| unnamed(method))?;
        let method = MethodName {
            owner: self.class(method.owner)?,
            name,
            type_args: method.type_args.iter().map(|&arg| self.class(arg)).collect::<Result<_, _>>()?,
            thunk,
        };
        Ok(Value::Code { method: Box::new(method) })
    }

    fn node(&mut self, object: Object) -> Result<Node, Refusal> {
        let (runtime, class) = (self.runtime, self.runtime.tables.class_of(object));
        let is_interned =
            heap::is_string(class) && runtime.objects.interned(runtime.objects.chars(&object)) == Some(object);
        if heap::is_type_object(class) {
            self.tie_unless(false, runtime.library_class("System.Type", &[])?);
            return Ok(Node::Type { class: self.class(runtime.objects.class_of_type(object)?)? });
        }
        if !is_interned && let Some(&foreign) = self.foreign.get(&object.address()) {
            return self.shared(foreign, class);
        }
        if heap::is_string(class) {
            return Ok(Node::Text { units: runtime.objects.chars(&object).to_vec(), is_interned });
        }
        self.tie_unless(class.element().is_some() || may_make(runtime, class), class);
        let (id, mut stores) = (self.class(class)?, Vec::new());
        heap::walk_object(runtime, object, &mut |found| self.store(&found).map(|store| stores.push(store)))?;
        Ok(match class.element() {
            Some(_) => {
                let (lengths, bytes) = (heap::lengths(runtime, object), heap::number_bytes(runtime, object)?);
                Node::Array { class: id, lengths, bytes, stores }
            }
            None => Node::Instance { class: id, stores },
        })
    }

    /// A copy would be another object, so it must be found where its owner keeps it.
    fn shared(&mut self, foreign: Foreign, class: Class) -> Result<Node, Refusal> {
        match (foreign, class.element()) {
            (Foreign::ValueOf(field), Some(element)) if field.owner.is_library("System.Array+EmptyOf`1") => {
                Ok(Node::EmptyArray { element: self.class(element)? })
            }
            (Foreign::ValueOf(field), _) => {
                self.tie_unless(
                    field.owner.definition().is_some_and(|owner| !owner.assembly.trust.hides_internals()),
                    class,
                );
                self.field(field).map(|(owner, field)| Node::Shared { owner, field })
            }
            (Foreign::Within(field), _) => Err(Refusal(format!("shares a {class} with {field}"))),
        }
    }
}
