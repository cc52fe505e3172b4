//! Finds the definitions that a program's references stand for, across its modules.

use std::cell::RefCell;

use hashbrown::{HashMap, HashSet};
use interp_bytecode::{
    ClassDef, ClassId, Details, DetailsId, FieldDef, FieldId, FieldRefId, MethodDef, MethodId, MethodRefId, ModuleData,
    NameId, SignatureId, Type, TypeId,
};
use interp_runtime::stored::TypeName;
use interp_runtime::world::{World, flags, is_framework_name, outermost_class};

use super::binding::Binding;

/// An id, with the index of the module that it belongs to.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct In<Id>(pub usize, pub Id);

pub type Class = In<ClassId>;
pub type Method = In<MethodId>;
pub type Field = In<FieldId>;

impl<Id> In<Id> {
    /// Another id of the same module.
    pub fn with<Other>(self, id: Other) -> In<Other> {
        In(self.0, id)
    }
}

/// The class that a type is an instance of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Named<'a> {
    Own(Class),
    /// The base library's, or one of .NET's that is not linked in.
    Library(&'a str),
    /// Of an assembly that is not linked in, or not a class at all.
    Unknown,
}

pub struct Program<'a> {
    pub modules: &'a [ModuleData],
    /// Knows the base library and the framework.
    pub world: &'a World,
    pub(super) framework_modules: Vec<bool>,
    /// By name in lower case.
    assemblies: HashMap<String, usize>,
    /// From a module and a class's name to the assembly that the class has moved to.
    forwards: HashMap<(usize, &'a str), &'a str>,
    classes: HashMap<&'a str, Vec<Class>>,
    methods: HashMap<(Class, &'a str), Vec<Method>>,
    pub(super) bindings: RefCell<HashMap<In<TypeId>, Option<Binding>>>,
}

impl<'a> Program<'a> {
    pub fn new(modules: &'a [ModuleData], world: &'a World) -> Self {
        let (framework_modules, assemblies, forwards, classes, methods, bindings) = Default::default();
        let mut program = Self { modules, world, framework_modules, assemblies, forwards, classes, methods, bindings };
        for (index, module) in modules.iter().enumerate() {
            let name = program.module_name(index);
            program.framework_modules.push(index > 0 && is_framework_name(name));
            program.assemblies.entry(name.to_ascii_lowercase()).or_insert(index);
            for id in program.details(In(index, module.header.details)).iter().flat_map(|it| &it.forwards) {
                if let Type::Extern { assembly, name } = module.types[id.index()] {
                    program.forwards.insert((index, &module.names[name.index()]), &module.names[assembly.index()]);
                }
            }
        }
        for class in program.all_classes() {
            let name = program.class_name(class);
            program.classes.entry(name).or_default().push(class);
            for method in program.methods_of(class) {
                let name = program.method_name(method);
                program.methods.entry((class, name)).or_default().push(method);
            }
        }
        program
    }

    pub fn name(&self, In(module, id): In<NameId>) -> &'a str {
        &self.modules[module].names[id.index()]
    }

    pub fn module_name(&self, module: usize) -> &'a str {
        self.name(In(module, self.modules[module].header.name))
    }

    pub fn ty(&self, In(module, id): In<TypeId>) -> &'a Type {
        &self.modules[module].types[id.index()]
    }

    pub fn class(&self, In(module, id): Class) -> &'a ClassDef {
        &self.modules[module].classes[id.index()]
    }

    pub fn method(&self, In(module, id): Method) -> &'a MethodDef {
        &self.modules[module].methods[id.index()]
    }

    pub fn field(&self, In(module, id): Field) -> &'a FieldDef {
        &self.modules[module].fields[id.index()]
    }

    pub fn details(&self, In(module, id): In<Option<DetailsId>>) -> Option<&'a Details> {
        id.map(|id| &self.modules[module].details[id.index()])
    }

    pub fn class_name(&self, class: Class) -> &'a str {
        self.name(class.with(self.class(class).name))
    }

    pub fn method_name(&self, method: Method) -> &'a str {
        self.name(method.with(self.method(method).name))
    }

    pub fn field_name(&self, field: Field) -> &'a str {
        self.name(field.with(self.field(field).name))
    }

    pub fn owner(&self, method: Method) -> Class {
        method.with(self.method(method).owner)
    }

    pub fn has_flag(&self, method: Method, flag: u16) -> bool {
        self.method(method).flags & flag != 0
    }

    pub fn is_interface(&self, class: Class) -> bool {
        self.class(class).flags & flags::class::INTERFACE != 0
    }

    pub fn all_classes(&self) -> impl Iterator<Item = Class> + use<'a> {
        let modules = self.modules.iter().enumerate();
        modules.flat_map(|(index, module)| (0..module.classes.len() as u32).map(move |id| In(index, ClassId(id))))
    }

    pub fn methods_of(&self, class: Class) -> impl Iterator<Item = Method> + use<> {
        self.class(class).methods.clone().map(move |id| class.with(MethodId(id)))
    }

    pub fn fields_of(&self, class: Class) -> impl Iterator<Item = Field> + use<> {
        self.class(class).fields.clone().map(move |id| class.with(FieldId(id)))
    }

    pub fn methods_named(&self, class: Class, name: &'a str) -> impl Iterator<Item = Method> {
        self.methods.get(&(class, name)).into_iter().flatten().copied()
    }

    /// In any module.
    pub fn classes_named(&self, name: &str) -> &[Class] {
        self.classes.get(name).map_or(&[], Vec::as_slice)
    }

    /// The assembly that a class is in, after any forwarding. A cycle is given up on.
    pub(super) fn home_of<'n>(&self, mut assembly: &'n str, name: &str) -> &'n str
    where
        'a: 'n,
    {
        let outermost = outermost_class(name);
        for _ in self.modules {
            let module = self.assemblies.get(&assembly.to_ascii_lowercase());
            match module.and_then(|&module| self.forwards.get(&(module, outermost))) {
                Some(next) => assembly = next,
                None => break,
            }
        }
        assembly
    }

    pub(super) fn find_class(&self, assembly: &str, name: &str) -> Option<Class> {
        let module = *self.assemblies.get(&self.home_of(assembly, name).to_ascii_lowercase())?;
        self.classes_named(name).iter().copied().find(|class| class.0 == module)
    }

    /// The program's own classes that a stored type mentions.
    pub fn classes_in(&self, ty: &TypeName) -> impl Iterator<Item = Class> {
        ty.classes().filter_map(|(assembly, name)| self.find_class(assembly, name))
    }

    /// The program's own class of which a stored type is an instance.
    pub fn class_of(&self, ty: &TypeName) -> Option<Class> {
        ty.definition().and_then(|(assembly, name)| self.find_class(assembly, name))
    }

    pub fn named(&self, ty: In<TypeId>) -> Named<'a> {
        match self.binding(ty) {
            Some(Binding::Linked(class)) => Named::Own(class),
            Some(_) => self.plain_name(ty).map_or(Named::Unknown, Named::Library),
            None => self.named_outside_framework(ty),
        }
    }

    fn named_outside_framework(&self, ty: In<TypeId>) -> Named<'a> {
        match *self.ty(ty) {
            Type::Class(id) => Named::Own(ty.with(id)),
            Type::Primitive(primitive) => Named::Library(primitive.class_name()),
            Type::Instance { generic, .. } => self.named(ty.with(generic)),
            Type::Extern { assembly, name } => {
                let [assembly, name] = [assembly, name].map(|id| self.name(ty.with(id)));
                self.find_class(assembly, name).map_or(Named::Unknown, Named::Own)
            }
            _ => Named::Unknown,
        }
    }

    pub fn own(&self, ty: In<TypeId>) -> Option<Class> {
        if let Named::Own(class) = self.named(ty) { Some(class) } else { None }
    }

    pub fn base(&self, class: Class) -> Option<Named<'a>> {
        self.class(class).base.map(|base| self.named(class.with(base)))
    }

    /// The class, then its bases as far as they are the program's. A cyclic chain is followed once.
    pub fn ancestors(&self, class: Class) -> Vec<Class> {
        let (base, mut seen) = (|&class: &Class| self.own(class.with(self.class(class).base?)), HashSet::new());
        std::iter::successors(Some(class), base).take_while(|&class| seen.insert(class)).collect()
    }

    /// The field that a reference names, with its class, if it is the program's.
    pub fn resolve_field(&self, id: In<FieldRefId>) -> Vec<(Class, Field)> {
        let reference = &self.modules[id.0].field_refs[id.1.index()];
        let name = self.name(id.with(reference.name));
        let owners = self.own(id.with(reference.owner)).into_iter().flat_map(|class| self.ancestors(class));
        let fields = owners.flat_map(|owner| self.fields_of(owner).map(move |field| (owner, field)));
        fields.filter(|&(_, field)| self.field_name(field) == name).collect()
    }

    /// The program's methods that a reference may name. There is more than one only where type arguments or
    /// modifiers would decide.
    pub fn resolve_method(&self, id: In<MethodRefId>) -> Vec<Method> {
        let reference = &self.modules[id.0].method_refs[id.1.index()];
        let Some(class) = self.own(id.with(reference.owner)) else { return Vec::new() };
        let (name, wanted) = (self.name(id.with(reference.name)), id.with(reference.signature));
        let declared_in = |owner, params| {
            self.methods_named(owner, name).filter(move |&it| self.signatures_agree(self.signature(it), wanted, params))
        };
        let own: Vec<_> = declared_in(class, Parameters::AsDeclared).collect();
        if !own.is_empty() {
            return own;
        }
        self.ancestors(class).into_iter().flat_map(|owner| declared_in(owner, Parameters::Any)).collect()
    }

    pub fn signature(&self, method: Method) -> In<SignatureId> {
        method.with(self.method(method).signature)
    }

    pub fn parameter_types(&self, In(module, id): In<SignatureId>) -> &'a [TypeId] {
        &self.modules[module].signatures[id.index()].params
    }

    /// The virtual methods of `class` that, for some type arguments, have the name and signature of `model`.
    pub fn virtual_like(&self, class: Class, model: Method) -> impl Iterator<Item = Method> {
        self.methods_named(class, self.method_name(model)).filter(move |&method| {
            self.has_flag(method, flags::method::VIRTUAL)
                && self.signatures_agree(self.signature(method), self.signature(model), Parameters::Any)
        })
    }

    fn signatures_agree(&self, a: In<SignatureId>, b: In<SignatureId>, params: Parameters) -> bool {
        let [left, right] = [a, b].map(|In(module, id)| &self.modules[module].signatures[id.index()]);
        (left.has_this, left.generic_count) == (right.has_this, right.generic_count)
            && self.types_agree(a.with(left.result), b.with(right.result), params)
            && self.lists_agree(a.with(&left.params), b.with(&right.params), params)
    }

    fn lists_agree(&self, a: In<&[TypeId]>, b: In<&[TypeId]>, params: Parameters) -> bool {
        a.1.len() == b.1.len() && a.1.iter().zip(b.1).all(|(&x, &y)| self.types_agree(a.with(x), b.with(y), params))
    }

    fn types_agree(&self, a: In<TypeId>, b: In<TypeId>, params: Parameters) -> bool {
        let agree = |x, y| self.types_agree(a.with(x), b.with(y), params);
        match (self.ty(a), self.ty(b)) {
            (Type::ClassParam(_), _) | (_, Type::ClassParam(_)) if params == Parameters::Any => true,
            (Type::ClassParam(x), Type::ClassParam(y)) | (Type::MethodParam(x), Type::MethodParam(y)) => x == y,
            (Type::Instance { generic: x, args: xs }, Type::Instance { generic: y, args: ys }) => {
                agree(*x, *y) && self.lists_agree(a.with(xs), b.with(ys), params)
            }
            (&Type::Array(x), &Type::Array(y))
            | (&Type::ByRef(x), &Type::ByRef(y))
            | (&Type::Pointer(x), &Type::Pointer(y)) => agree(x, y),
            (&Type::MultiArray { element: x, rank }, &Type::MultiArray { element: y, rank: other }) => {
                rank == other && agree(x, y)
            }
            (&Type::FunctionPointer(x), &Type::FunctionPointer(y)) => {
                self.signatures_agree(a.with(x), b.with(y), params)
            }
            _ => self
                .plain_name(a)
                .zip(self.plain_name(b))
                .is_some_and(|(x, y)| x == y && self.named(a) == self.named(b)),
        }
    }

    fn plain_name(&self, ty: In<TypeId>) -> Option<&'a str> {
        match *self.ty(ty) {
            Type::Primitive(primitive) => Some(primitive.class_name()),
            Type::Class(id) => Some(self.class_name(ty.with(id))),
            Type::Extern { name, .. } => Some(self.name(ty.with(name))),
            _ => None,
        }
    }
}

/// What a class's type parameter agrees with.
#[derive(Clone, Copy, PartialEq)]
enum Parameters {
    AsDeclared,
    Any,
}
