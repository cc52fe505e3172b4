//! Makes the objects of a stored graph, and fills in them and the class's statics. Every store is type-checked.

use hashbrown::HashMap;
use interp_bytecode::Primitive;
use interp_gc::Object;

use super::graph::{Graph, MethodName, Node, Step, Store, Value, malformed};
use super::limits::{may_make, may_name, may_store};
use crate::memory::{ARRAY_DATA_OFFSET, HEADER_SIZE, read_reference, write};
use crate::verify::overlaps_references;
use crate::world::{Class, Definition, Field, Form, Scalar};
use crate::{Abrupt, Fault, FaultKind, Runtime};

/// Where a path starts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Root {
    /// Offsets count from the base of the shared region.
    Statics(Class),
    Object(Class),
    /// An element, or the contents of a box.
    Variable(Class),
}

/// Where a path ends: at a number or a reference.
#[derive(Clone, Copy)]
struct PathEnd {
    offset: usize,
    class: Class,
    scalar: Scalar,
}

struct Restorer<'a> {
    runtime: &'a Runtime,
    graph: &'a Graph,
    is_trusted: bool,
    types: Vec<Class>,
    path_ends: HashMap<(Root, u32), PathEnd>,
}

pub(super) fn restore(runtime: &Runtime, class: Class, graph: &Graph, is_trusted: bool) -> Result<(), Abrupt> {
    // One graph may wait for another, in a chain of any length.
    if !runtime.engine().has_stack_room() {
        return Err(FaultKind::StackOverflow.with(format!("Stack overflow while initializing {class}.")).into());
    }
    let home = named(class)?.assembly;
    if let Some(initializer) = home.module.header().initializer {
        runtime.initialize(runtime.method_of(home, initializer)?.owner)?;
    }
    let types = graph.types.iter().map(|name| name.resolve(runtime, home)).collect::<Result<Vec<_>, _>>()?;
    let mut restorer = Restorer { runtime, graph, is_trusted, types, path_ends: HashMap::new() };
    restorer.types.iter().try_for_each(|&class| restorer.permit(may_name(class), &class))?;

    // The array keeps the objects alive while more are made. Nothing is allocated after that.
    let any = runtime.primitive(Primitive::Object)?;
    let objects =
        runtime.objects.new_array_of(any, graph.objects.len(), |at| restorer.make(&graph.objects[at]).map(Some))?;
    for (index, node) in (0..).zip(&graph.objects) {
        if let Node::Instance { stores, .. } | Node::Array { stores, .. } = node {
            restorer.fill(restorer.object(objects, index)?, stores, objects)?;
        }
    }
    for store in &graph.statics {
        // SAFETY: the places of statics count from here.
        unsafe { restorer.store(Root::Statics(class), runtime.context().base(), store, objects) }?;
    }
    Ok(())
}

fn named(class: Class) -> Result<Definition, Fault> {
    class.definition().ok_or_else(|| malformed(format_args!("{class} has no members")))
}

impl Restorer<'_> {
    fn permit(&self, is_safe: bool, what: &dyn std::fmt::Display) -> Result<(), Fault> {
        if is_safe || self.is_trusted { Ok(()) } else { Err(malformed(format_args!("they may not hold {what}"))) }
    }

    fn class(&self, index: u32) -> Result<Class, Fault> {
        self.types.get(index as usize).copied().ok_or_else(|| malformed("a type's index"))
    }

    fn field(&self, owner: u32, name: &str) -> Result<Field, Fault> {
        let owner = self.class(owner)?;
        self.runtime.find_field(owner, name, |field| field.owner == owner)
    }

    fn object(&self, objects: Object, index: u32) -> Result<Object, Fault> {
        let slot = (index < self.runtime.objects.length_of(objects))
            .then(|| self.runtime.objects.array_data(objects) + 8 * index as usize);
        // SAFETY: this is an element of an array of references.
        let object = slot.and_then(|slot| unsafe { read_reference(slot) });
        object.ok_or_else(|| malformed("an object's index"))
    }

    fn make(&self, node: &Node) -> Result<Object, Abrupt> {
        let runtime = self.runtime;
        Ok(match *node {
            Node::Text { ref units, is_interned: true } => runtime.objects.intern(units)?,
            Node::Text { ref units, is_interned: false } => runtime.objects.new_string_of(units)?,
            Node::Instance { class, .. } => {
                let class = self.class(class)?;
                self.permit(may_make(runtime, class), &class)?;
                runtime.objects.new_object(class)?
            }
            Node::Array { class, ref lengths, ref bytes, .. } => self.make_array(self.class(class)?, lengths, bytes)?,
            Node::EmptyArray { element } => {
                let empty = runtime.required_method(runtime.library_class("System.Array", &[])?, "Empty")?;
                let element = self.class(element)?;
                self.permit(may_name(runtime.class(Form::Array(element))?), &element)?;
                let empty = runtime.instantiate_method(empty, &[element])?;
                // SAFETY: the method takes nothing, and returns an array.
                unsafe { Object::from_address(runtime.engine().call(empty, &[])?[0] as usize) }
                    .ok_or(FaultKind::NullReference)?
            }
            Node::Shared { owner, ref field } => self.shared(self.field(owner, field)?)?,
            Node::Type { class } => runtime.objects.type_object(self.class(class)?)?,
        })
    }

    fn make_array(&self, class: Class, lengths: &[u32], bytes: &[u8]) -> Result<Object, Fault> {
        let runtime = self.runtime;
        let (element, dimensions) = match class.form {
            Form::Array(element) if lengths.len() == 1 => (element, &[][..]),
            Form::MultiArray(element, rank) if lengths.len() == usize::from(rank) => (element, lengths),
            _ => return Err(malformed(format_args!("{class} is not an array of rank {}", lengths.len()))),
        };
        let times =
            |total: u32, &length: &u32| if i32::try_from(length).is_ok() { total.checked_mul(length) } else { None };
        let total = lengths.iter().try_fold(1, times).ok_or_else(|| malformed("an array's length"))?;
        let is_number = element.is_value_type() && runtime.underlying(element)?.primitive().is_some();
        if bytes.len() > if is_number { total as usize * runtime.layout(element)?.size as usize } else { 0 } {
            return Err(malformed(format_args!("the bytes do not fit a {class}")));
        }
        let array = runtime.objects.allocate(class, total)?;
        // SAFETY: the array has these dimensions, and its elements are numbers that take at least this many bytes.
        unsafe {
            ((array.address() + ARRAY_DATA_OFFSET as usize) as *mut u32)
                .copy_from(dimensions.as_ptr(), dimensions.len());
            (runtime.objects.array_data(array) as *mut u8).copy_from(bytes.as_ptr(), bytes.len());
        }
        Ok(array)
    }

    fn shared(&self, field: Field) -> Result<Object, Abrupt> {
        let runtime = self.runtime;
        self.permit(!named(field.owner)?.assembly.trust.hides_internals(), &field)?;
        let address = runtime.context().base() + runtime.statics.static_offset(field)? as usize;
        runtime.initialize(field.owner)?;
        // SAFETY: this is a static of a reference type.
        let object = if field.ty.is_reference() { unsafe { read_reference(address) } } else { None };
        Ok(object.ok_or_else(|| malformed(format_args!("{field} holds no object")))?)
    }

    fn fill(&mut self, object: Object, stores: &[Store], objects: Object) -> Result<(), Fault> {
        let runtime = self.runtime;
        let class = runtime.tables.class_of(object);
        let (root, start, count, size) = match class.element() {
            Some(element) => {
                let size = runtime.layout(element)?.size;
                (Root::Variable(element), runtime.objects.array_data(object), runtime.objects.length_of(object), size)
            }
            None if class.is_value_type() => (Root::Variable(class), object.address() + HEADER_SIZE as usize, 1, 0),
            None => (Root::Object(class), object.address(), 1, 0),
        };
        for store in stores {
            if store.element >= count {
                return Err(malformed("an element's index"));
            }
            // SAFETY: the root is the object itself, or a variable within it.
            unsafe { self.store(root, start + store.element as usize * size as usize, store, objects) }?;
        }
        Ok(())
    }

    /// # Safety
    /// `address` must be that of `root`.
    unsafe fn store(&mut self, root: Root, address: usize, store: &Store, objects: Object) -> Result<(), Fault> {
        let PathEnd { offset, class, scalar } = match self.path_ends.get(&(root, store.path)) {
            Some(&known) => known,
            None => {
                let path = self.graph.paths.get(store.path as usize).ok_or_else(|| malformed("a path's index"))?;
                let end = self.follow(root, path)?;
                *self.path_ends.entry((root, store.path)).or_insert(end)
            }
        };
        let bits = match store.value {
            Value::Bits { bits } if scalar != Scalar::Ref => Some(bits),
            Value::Object { object } if scalar == Scalar::Ref => {
                let object = self.object(objects, object)?;
                self.runtime.tables.is_instance(object, class).then_some(object.address() as u64)
            }
            Value::Code { ref method } if scalar == Scalar::I64 && self.is_trusted => Some(self.code(method)?.into()),
            _ => None,
        };
        let bits = bits.ok_or_else(|| malformed(format_args!("a value is not of type {class}")))?;
        // SAFETY: the place lies within the root, and the value is of its type.
        unsafe { write(self.runtime.context(), address + offset, scalar, bits) };
        Ok(())
    }

    fn follow(&self, root: Root, path: &[Step]) -> Result<PathEnd, Fault> {
        let (runtime, astray) = (self.runtime, || malformed("a path leads to no number or reference"));
        let (mut at, mut offset) = (root, 0);
        for step in path {
            let (inner, class) = match (step, at) {
                (&Step::Field { owner, ref name }, _) => {
                    let field = self.field(owner, name)?;
                    self.permit(may_store(field) && !overlaps_references(runtime, field)?, &field)?;
                    let inner = match at {
                        Root::Statics(class) if class == field.owner => runtime.statics.static_offset(field)?,
                        _ if field.is_static() => return Err(astray()),
                        Root::Object(class) if runtime.ancestors(class)?.contains(&field.owner) => field.offset(),
                        Root::Variable(class) if class == field.owner && class.is_value_type() => field.offset(),
                        _ => return Err(astray()),
                    };
                    (inner, field.ty)
                }
                (&Step::Element { index }, Root::Variable(class)) if index < named(class)?.record.inline_length => {
                    let fields = &runtime.field_layout(class)?.fields;
                    let (&[field], true) = (&**fields, class.is_value_type()) else { return Err(astray()) };
                    self.permit(may_store(field), &field)?;
                    (field.offset() + index * runtime.layout(field.ty)?.size, field.ty)
                }
                (Step::Element { .. }, _) => return Err(astray()),
            };
            (at, offset) = (Root::Variable(class), offset + inner as usize);
        }
        let Root::Variable(class) = at else { return Err(astray()) };
        match *runtime.layout(class)?.leaves {
            [leaf] if class.is_reference() || runtime.underlying(class)?.primitive().is_some() => {
                Ok(PathEnd { offset, class, scalar: leaf.access.scalar })
            }
            _ => Err(astray()),
        }
    }

    /// The offset of the method's entry.
    fn code(&self, name: &MethodName) -> Result<u32, Fault> {
        let (runtime, owner) = (self.runtime, self.class(name.owner)?);
        let method = MethodName::find(runtime, owner, &name.name)
            .ok_or_else(|| malformed(format_args!("{owner} has no method {}", name.name)))?;
        let type_args = name.type_args.iter().map(|&arg| self.class(arg)).collect::<Result<Vec<_>, _>>()?;
        let method = runtime.instantiate_method(method, &type_args)?;
        Ok(runtime.tables.entry(name.thunk.map_or(method, |thunk| runtime.thunk(thunk, method)))?.offset)
    }
}
