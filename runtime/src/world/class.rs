//! A type: a named class with its type arguments, or one built from others.

use std::cell::{Cell, OnceCell};

use interp_bytecode::{GenericParam, MethodId, Primitive};
use interp_gc::Object;

use super::made::MadeMembers;
use super::{Assembly, Category, Definition, FieldLayout, Layout, Method, flags};
use crate::{Handle, Kept};

pub type Class = Handle<ClassData>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Form {
    /// A generic definition, such as `List<>`, has no arguments.
    Named(Definition, Box<[Class]>),
    Array(Class),
    MultiArray(Class, u8),
    ByRef(Class),
    Pointer(Class),
    /// The types of the parameters, then that of the result.
    FunctionPointer(Box<[Class]>),
    ClassParam(u16),
    MethodParam(u16),
    /// A type parameter that knows the class or method that declares it. Only reflection makes these.
    Parameter(Definition, Option<MethodId>, u16),
}

impl Form {
    /// The types that one of this form is directly made of.
    pub fn parts(&self) -> &[Class] {
        match self {
            Self::Named(_, parts) | Self::FunctionPointer(parts) => parts,
            Self::Array(inner) | Self::MultiArray(inner, _) | Self::ByRef(inner) | Self::Pointer(inner) => {
                std::slice::from_ref(inner)
            }
            Self::ClassParam(_) | Self::MethodParam(_) | Self::Parameter(..) => &[],
        }
    }
}

pub struct ClassData {
    pub form: Form,
    /// Mentions a type parameter, so it can be named but has no instances or code.
    pub is_open: bool,
    /// How many types are nested in this one, counting repeats.
    pub(super) complexity: u32,
    pub(super) depth: u32,
    /// A stand-in for a missing class that it mentions: one that is awaited, if any is.
    pub(super) stand_in_within: Option<Definition>,
    pub(crate) is_known_well_formed: Cell<bool>,
    /// The last assembly that was found to see all its parts, without being given any as a type argument.
    pub(crate) seen_by: Cell<Option<Assembly>>,
    pub(super) ancestors: OnceCell<Kept<Class>>,
    pub(super) interfaces: OnceCell<Kept<Class>>,
    pub(super) layout: OnceCell<&'static Layout>,
    pub(super) field_layout: OnceCell<&'static FieldLayout>,
    pub(super) slot_count: OnceCell<u32>,
    /// For an enum.
    pub(super) underlying: OnceCell<Class>,
    members: OnceCell<Box<MadeMembers>>,
    pub(crate) state: ClassState,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Initialization {
    /// It has a static constructor to run, or stored statics to restore, or both.
    Pending(Option<Method>),
    /// Some thread is in its static constructor.
    Running,
    Done,
    /// The exception is kept at this offset of the shared region.
    Failed(u32),
}

/// What running the program adds to a class.
#[derive(Default)]
pub(crate) struct ClassState {
    pub table: Cell<u32>,
    pub selector: Cell<u32>,
    pub instantiated: Cell<bool>,
    pub initialization: Cell<Option<Initialization>>,
    /// Its initialization has been started, so it had something to run.
    pub has_started: Cell<bool>,
    pub finalizer_owner: OnceCell<Option<Class>>,
    pub type_object: Cell<Option<Object>>,
}

impl ClassData {
    pub(super) fn new(form: Form) -> Self {
        let (definition, is_open) = match &form {
            Form::Named(definition, args) => (Some(*definition), args.len() != definition.record.generics.len()),
            Form::ClassParam(_) | Form::MethodParam(_) | Form::Parameter(..) => (None, true),
            _ => (None, false),
        };
        let parts = form.parts();
        let stand_in = definition.filter(|definition| definition.assembly.lack.is_some());
        let stand_ins = stand_in.into_iter().chain(parts.iter().filter_map(|part| part.stand_in_within));
        Self {
            is_open: is_open || parts.iter().any(|part| part.is_open),
            complexity: parts.iter().fold(1, |sum, part| sum.saturating_add(part.complexity)),
            depth: 1 + parts.iter().map(|part| part.depth).max().unwrap_or(0),
            stand_in_within: stand_ins.min_by_key(|stand_in| !stand_in.is_awaited()),
            is_known_well_formed: Cell::new(false),
            seen_by: Cell::new(None),
            form,
            ancestors: OnceCell::new(),
            interfaces: OnceCell::new(),
            layout: OnceCell::new(),
            field_layout: OnceCell::new(),
            slot_count: OnceCell::new(),
            underlying: OnceCell::new(),
            members: OnceCell::new(),
            state: ClassState::default(),
        }
    }

    #[inline]
    pub(super) fn members(&self) -> &MadeMembers {
        self.members.get_or_init(Box::default)
    }

    /// None if it has made no member yet, as many classes never do.
    pub(super) fn known_members(&self) -> Option<&MadeMembers> {
        self.members.get().map(Box::as_ref)
    }

    /// Whether spelling it out is cheap. Types share their parts, so a large one can take little room.
    pub fn is_short(&self) -> bool {
        self.complexity <= 256
    }

    /// Whether its name would lead back to it in another run, and is short enough to store.
    pub fn has_lasting_name(&self) -> bool {
        self.is_short() && self.stand_in_within.is_none()
    }

    pub fn definition(&self) -> Option<Definition> {
        if let Form::Named(definition, _) = self.form { Some(definition) } else { None }
    }

    pub fn type_args(&self) -> &[Class] {
        if let Form::Named(_, args) = &self.form { args } else { &[] }
    }

    /// The declaration of a [`Form::Parameter`].
    pub fn parameter(&self) -> Option<GenericParam> {
        let Form::Parameter(definition, method, index) = self.form else { return None };
        let module = &definition.assembly.module;
        let declared = match method {
            Some(id) => &module.details(module.method(id).ok()?.details?).ok()?.generics,
            None => &definition.record.generics,
        };
        declared.get(usize::from(index)).cloned()
    }

    pub fn category(&self) -> Option<Category> {
        self.definition().map(|definition| definition.category)
    }

    pub fn primitive(&self) -> Option<Primitive> {
        self.definition()?.primitive
    }

    /// The element type of an array of any rank.
    pub fn element(&self) -> Option<Class> {
        if let Form::Array(element) | Form::MultiArray(element, _) = self.form { Some(element) } else { None }
    }

    pub fn is_value_type(&self) -> bool {
        matches!(self.category(), Some(Category::Struct | Category::Enum))
    }

    pub fn is_reference(&self) -> bool {
        matches!(self.category(), Some(Category::Class | Category::Interface | Category::Delegate))
            || self.element().is_some()
    }

    pub fn is_interface(&self) -> bool {
        self.category() == Some(Category::Interface)
    }

    pub fn is_abstract(&self) -> bool {
        self.definition()
            .is_some_and(|definition| definition.has_flag(flags::class::ABSTRACT | flags::class::INTERFACE))
    }

    pub fn is_byref_like(&self) -> bool {
        self.definition().is_some_and(|definition| definition.record.byref_like)
    }

    pub fn is_void(&self) -> bool {
        self.primitive() == Some(Primitive::Void)
    }

    /// Whether this is the base library's class of that full name, or an instantiation of it.
    pub fn is_library(&self, name: &str) -> bool {
        self.definition().is_some_and(|definition| definition.is_library(name))
    }

    /// Its full name, if it is from .NET's core library.
    pub(crate) fn borrowed_name(&self) -> Option<&'static str> {
        let definition = self.definition()?;
        let is_borrowed = definition.assembly.is_framework && definition.assembly.name == super::CORE;
        is_borrowed.then_some(definition.get().name)
    }

    /// `Vector<T>` declares 16 bytes, and leaves it to the runtime to give it as many as its vectors have.
    pub(super) fn is_widened_vector(&self) -> bool {
        self.borrowed_name() == Some("System.Numerics.Vector`1")
    }

    /// `T`, if this is `Nullable<T>`.
    pub fn nullable_of(&self) -> Option<Class> {
        match self.type_args() {
            &[inner] if self.is_library("System.Nullable`1") => Some(inner),
            _ => None,
        }
    }

    /// Whether an object that is assignable to this type must be of exactly this class. Variance and array
    /// covariance let other classes in even where nothing can derive.
    pub fn is_exact(&self) -> bool {
        match &self.form {
            Form::Named(definition, _) => {
                (definition.has_flag(flags::class::SEALED) || self.is_value_type()) && !self.is_variant()
            }
            Form::Array(element) | Form::MultiArray(element, _) => {
                use Primitive::{Bool, Char, F32, F64, String};
                let interchangeable = element.category() == Some(Category::Enum)
                    || element.primitive().is_some_and(|p| !matches!(p, Bool | Char | F32 | F64 | String));
                element.is_exact() && !interchangeable
            }
            _ => false,
        }
    }

    pub fn is_variant(&self) -> bool {
        const VARIANT: u16 = flags::generic::COVARIANT | flags::generic::CONTRAVARIANT;
        matches!(self.category(), Some(Category::Interface | Category::Delegate))
            && self.definition().is_some_and(|d| d.record.generics.iter().any(|param| param.flags & VARIANT != 0))
    }

    /// Its bases and itself, or nothing if they have not been loaded yet.
    pub fn known_ancestors(&self) -> &[Class] {
        self.ancestors.get().map_or(&[], |ancestors| ancestors)
    }

    /// The offset of the class's table, if it has been made.
    pub fn known_table(&self) -> Option<u32> {
        Some(self.state.table.get()).filter(|&offset| offset != 0)
    }

    /// Whether an instance has ever been made.
    pub fn is_instantiated(&self) -> bool {
        self.state.instantiated.get()
    }
}
