//! Marks what the roots reach, until nothing more is found. The result does not depend on the order of the work.

use hashbrown::{HashMap, HashSet};
use interp_bytecode::{
    Attribute, FieldRefId, GenericParam, HandlerKind, Instr, MethodRefId, Reference, SignatureId, Type, TypeId,
};
use interp_runtime::Fault;
use interp_runtime::stored::{Graph, Node, Step};
use interp_runtime::world::{Assembly, flags};

use super::binding::Binding;
use super::program::{Class, Field, In, Method, Named, Program};
use super::reflection::Reflection;
use crate::statics::StoredStatics;

/// One thing that the program needs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Need {
    Type(In<TypeId>),
    /// Its name, supertypes, attributes and instance fields.
    Class(Class),
    /// Every member, as `--keep` asks.
    Whole(Class),
    /// An object of the class may exist.
    Instances(Class),
    /// Something may start the class's initialization.
    Initialization(Class),
    Field(Class, Field),
    FieldRef(In<FieldRefId>),
    /// That the method exists. For a virtual method, this is what a call through it needs.
    Declaration(Method),
    Body(Method),
    /// An end of an explicit override, both of whose methods stay.
    Override(In<MethodRefId>),
    /// The method that a reference names is called virtually, or exactly.
    Call {
        method: In<MethodRefId>,
        is_virtual: bool,
    },
}

#[derive(Default)]
pub struct Kept {
    needs: HashSet<Need>,
    /// For the `trimmed` section of each module.
    pub prefix_hashes: Vec<u64>,
    /// The framework's assemblies that have a needed class, and that are not among the modules.
    pub unlinked: Vec<Assembly>,
    /// Why one of them could not be read.
    pub unreadable: Option<Fault>,
}

impl Kept {
    pub fn has(&self, need: Need) -> bool {
        self.needs.contains(&need)
    }

    /// Whether a stored graph can be used, and all that it names is still there.
    pub fn covers(&self, program: &Program, graph: &Graph) -> bool {
        let mut mentioned = graph.types.iter().chain([&graph.class]).flat_map(|ty| program.classes_in(ty));
        program.class_of(&graph.class).is_some_and(|class| self.has(Need::Initialization(class)))
            && mentioned.all(|class| self.has(Need::Class(class)))
    }
}

pub struct Reach<'a> {
    pub(super) program: &'a Program<'a>,
    /// The graphs that take the place of a constructor.
    graphs: HashMap<Class, &'a Graph>,
    pub(super) kept: Kept,
    work: Vec<Need>,
    /// The bodies that become needed with a virtual method's declaration.
    waiting: HashMap<Method, Vec<Method>>,
    pub(super) reflection: Reflection,
}

impl<'a> Reach<'a> {
    pub fn new(program: &'a Program<'a>, statics: &'a [StoredStatics]) -> Self {
        let mut reach = Self::without_roots(program, statics);
        (0..program.modules.len()).for_each(|module| reach.module_roots(module));
        reach
    }

    pub fn without_roots(program: &'a Program<'a>, statics: &'a [StoredStatics]) -> Self {
        let graphs = statics.iter().flat_map(|stored| &stored.portable);
        let graphs = graphs.filter_map(|graph| Some((program.class_of(&graph.class)?, graph)));
        Self {
            program,
            graphs: graphs.filter(|&(class, _)| program.class(class).generics.is_empty()).collect(),
            kept: Kept::default(),
            work: Vec::new(),
            waiting: HashMap::new(),
            reflection: Reflection::default(),
        }
    }

    /// Needs what a module has merely by being there.
    pub fn module_roots(&mut self, module: usize) {
        let (program, header) = (self.program, &self.program.modules[module].header);
        self.need_all(header.entry.iter().chain(&header.initializer).map(|&id| Need::Body(In(module, id))));
        self.attributes(module, program.details(In(module, header.details)).iter().flat_map(|it| &it.attributes));
        let globals = program.classes_named("<Module>").iter().filter(|class| class.0 == module);
        self.need_all(globals.copied().map(Need::Class));
    }

    /// Also gives the warnings.
    pub fn finish(mut self) -> (Kept, Vec<String>) {
        let program = self.program;
        while !self.work.is_empty() {
            while let Some(need) = self.work.pop() {
                self.meet(need);
            }
            // These depend on several needs at once, so they are looked at again after each round.
            self.classes_for_reflection();
            for class in program.all_classes() {
                if self.kept.has(Need::Class(class)) {
                    self.members_for_reflection(class);
                    self.properties_and_events(class);
                    self.override_entries(class);
                }
            }
        }
        self.kept.prefix_hashes = self.reflection.kept_prefix_hashes();
        (self.kept, self.reflection.into_warnings())
    }

    pub(super) fn need(&mut self, need: Need) {
        if self.kept.needs.insert(need) {
            self.work.push(need);
        }
    }

    pub(super) fn need_all(&mut self, needs: impl IntoIterator<Item = Need>) {
        needs.into_iter().for_each(|need| self.need(need));
    }

    /// Needs the body of `method` once `slot` is declared.
    pub(super) fn need_with(&mut self, slot: Method, method: Method) {
        if self.kept.has(Need::Declaration(slot)) {
            self.need(Need::Body(method));
        } else {
            self.waiting.entry(slot).or_default().push(method);
        }
    }

    fn meet(&mut self, need: Need) {
        let program = self.program;
        match need {
            Need::Type(ty) => self.ty(ty),
            Need::Class(class) => self.class(class),
            Need::Whole(class) => {
                self.need(Need::Instances(class));
                self.need_all(program.methods_of(class).map(Need::Body));
                self.need_all(program.fields_of(class).map(|field| Need::Field(class, field)));
                self.need_all(
                    program.class(class).base.and_then(|base| program.own(class.with(base))).map(Need::Whole),
                );
            }
            Need::Instances(class) => self.instances(class),
            Need::Initialization(class) => match self.graphs.get(&class) {
                Some(graph) => self.graph(graph),
                None => self.need_all(program.methods_named(class, ".cctor").map(Need::Body)),
            },
            Need::Field(class, field) => {
                let record = program.field(field);
                self.need_all([Need::Class(class), Need::Type(field.with(record.ty))]);
                if let Some(details) = program.details(field.with(record.details)) {
                    self.attributes(field.0, &details.attributes);
                    self.types(field.0, details.modifiers.iter().map(|modifier| &modifier.class));
                }
                if record.flags & (flags::field::STATIC | flags::field::LITERAL) == flags::field::STATIC {
                    self.need(Need::Initialization(class));
                }
            }
            Need::FieldRef(id) => {
                let reference = &program.modules[id.0].field_refs[id.1.index()];
                self.types(id.0, [&reference.owner, &reference.ty]);
                self.need_all(program.resolve_field(id).into_iter().map(|(class, field)| Need::Field(class, field)));
            }
            Need::Declaration(method) => self.declaration(method),
            Need::Body(method) => self.body(method),
            Need::Override(id) => self.method_types(id),
            Need::Call { method, is_virtual } => self.call(method, is_virtual),
        }
    }

    fn types<'t>(&mut self, module: usize, types: impl IntoIterator<Item = &'t TypeId>) {
        self.need_all(types.into_iter().map(|&ty| Need::Type(In(module, ty))));
    }

    fn signature(&mut self, In(module, id): In<SignatureId>) {
        let signature = &self.program.modules[module].signatures[id.index()];
        self.types(module, signature.params.iter().chain([&signature.result]));
        self.types(module, signature.modifiers.iter().map(|modifier| &modifier.class));
    }

    /// The marshaller makes an object of each class that native code hands back, such as a `SafeHandle`.
    fn native_signature(&mut self, id: In<SignatureId>) {
        let (program, signature) = (self.program, &self.program.modules[id.0].signatures[id.1.index()]);
        self.signature(id);
        for &ty in signature.params.iter().chain([&signature.result]) {
            let ty = if let &Type::ByRef(referent) = program.ty(id.with(ty)) { referent } else { ty };
            let Some(class) = program.own(id.with(ty)) else { continue };
            self.need_all(program.methods_named(class, ".ctor").map(Need::Body));
        }
    }

    fn ty(&mut self, ty: In<TypeId>) {
        let program = self.program;
        match program.ty(ty) {
            Type::Class(_) | Type::Extern { .. } => match program.binding(ty) {
                Some(binding) => self.framework_class(binding),
                None => self.need_all(program.own(ty).map(Need::Class)),
            },
            Type::Instance { generic, args } => {
                self.types(ty.0, args.iter().chain([generic]));
                self.arguments(program.own(ty).map_or(&[], |class| &program.class(class).generics), ty.with(args));
            }
            Type::Array(inner)
            | Type::MultiArray { element: inner, .. }
            | Type::ByRef(inner)
            | Type::Pointer(inner) => {
                self.types(ty.0, [inner]);
            }
            &Type::FunctionPointer(signature) => self.signature(ty.with(signature)),
            Type::Primitive(_) | Type::ClassParam(_) | Type::MethodParam(_) => {}
        }
    }

    pub(super) fn framework_class(&mut self, binding: Binding) {
        match binding {
            Binding::Linked(class) => self.need(Need::Class(class)),
            Binding::Unlinked(assembly) if !self.kept.unlinked.contains(&assembly) => self.kept.unlinked.push(assembly),
            Binding::Unreadable(fault) => self.kept.unreadable = Some(fault),
            Binding::Unlinked(_) | Binding::Library => {}
        }
    }

    /// A class that is given for a `new()` parameter may be constructed.
    fn arguments(&mut self, params: &[GenericParam], args: In<&[TypeId]>) {
        for (_, &arg) in params.iter().zip(args.1).filter(|(param, _)| is_constructible(param)) {
            self.construct_default(args.with(arg));
        }
    }

    /// Keeps what `new T()` needs for this type. A `Lazy<T>` goes on to construct its own argument.
    pub(super) fn construct_default(&mut self, ty: In<TypeId>) {
        let program = self.program;
        match (program.named(ty), program.ty(ty)) {
            (Named::Library("System.Lazy`1"), Type::Instance { args, .. }) => {
                for made in args.iter().map(|&arg| ty.with(arg)) {
                    match program.ty(made) {
                        Type::ClassParam(_) | Type::MethodParam(_) => self.construct_any(),
                        _ => self.construct_default(made),
                    }
                }
            }
            _ => program.own(ty).into_iter().for_each(|class| self.default_constructor(class)),
        }
    }

    pub(super) fn default_constructor(&mut self, class: Class) {
        let program = self.program;
        let takes_nothing = |&method: &Method| program.parameter_types(program.signature(method)).is_empty();
        self.need_all(program.methods_named(class, ".ctor").filter(takes_nothing).map(Need::Body));
    }

    fn class(&mut self, class: Class) {
        let (program, record) = (self.program, self.program.class(class));
        let constraints = record.generics.iter().flat_map(|param| &param.constraints);
        self.types(class.0, record.base.iter().chain(&record.interfaces).chain(constraints));
        self.need_all(record.enclosing.map(|id| Need::Class(class.with(id))));
        self.attributes(class.0, program.details(class.with(record.details)).iter().flat_map(|it| &it.attributes));
        let is_instance = |&field: &Field| program.field(field).flags & flags::field::STATIC == 0;
        self.need_all(program.fields_of(class).filter(is_instance).map(|field| Need::Field(class, field)));
        self.static_implementations(class);

        match program.ancestors(class).last().and_then(|&root| program.base(root)) {
            // A struct has instances with no constructor, and `new T()` would not tell that one is gone.
            Some(Named::Library("System.ValueType")) => {
                self.need(Need::Instances(class));
                self.default_constructor(class);
            }
            Some(Named::Library("System.Enum" | "System.MulticastDelegate")) => self.need(Need::Whole(class)),
            // Only reflection makes attributes, from arguments that name any of their members.
            Some(Named::Library(base)) if base.ends_with("Attribute") => self.need(Need::Whole(class)),
            // A plug-in's class needs no constructor of an interface to inherit its default methods.
            _ if program.is_interface(class) => self.need(Need::Instances(class)),
            _ => {}
        }
    }

    fn declaration(&mut self, method: Method) {
        let program = self.program;
        self.need(Need::Class(program.owner(method)));
        self.signature(program.signature(method));
        if let Some(details) = program.details(method.with(program.method(method).details)) {
            self.types(method.0, details.generics.iter().flat_map(|param| &param.constraints));
            let own = details.attributes.iter().filter(|it| !names_state_machine(&program.modules[method.0], it));
            self.attributes(method.0, own.chain(details.params.iter().flat_map(|param| &param.attributes)));
        }
        self.overridden_declarations(method);
        let overriders = self.waiting.remove(&method);
        self.need_all(overriders.into_iter().flatten().map(Need::Body));
    }

    fn body(&mut self, method: Method) {
        let (program, record) = (self.program, self.program.method(method));
        let (owner, name) = (program.owner(method), program.method_name(method));
        self.need(Need::Declaration(method));
        self.attributes(method.0, program.details(method.with(record.details)).iter().flat_map(|it| &it.attributes));
        if name == ".ctor" {
            self.need(Need::Instances(owner));
        }
        if name == ".cctor" || program.class(owner).flags & flags::class::BEFORE_FIELD_INIT == 0 {
            self.need(Need::Initialization(owner));
        }
        if program.has_flag(method, flags::method::PLATFORM_INVOKE) {
            self.native_signature(program.signature(method));
        }
        let module = &program.modules[method.0];
        let Some(body) = record.body.map(|id| &module.bodies[id.index()]) else { return };
        self.types(method.0, body.registers.iter().chain(&body.locals));
        for handler in &body.handlers {
            if let HandlerKind::Catch(ty) = &handler.kind {
                self.types(method.0, [ty]);
            }
        }
        for (at, instr) in (0..).zip(&body.code) {
            let is_virtual = matches!(
                instr,
                Instr::CallVirtual { .. }
                    | Instr::DelegateVirtual { .. }
                    | Instr::FunctionVirtual { .. }
                    | Instr::MethodOf { .. }
            );
            instr.for_each_reference(|reference| match reference {
                Reference::Type(id) => self.need(Need::Type(method.with(id))),
                Reference::Field(id) => self.need(Need::FieldRef(method.with(id))),
                Reference::Method(id) => {
                    self.need(Need::Call { method: method.with(id), is_virtual });
                    self.library_call(method, body.lines.iter().rfind(|point| point.start.0 <= at), id);
                }
            });
            match *instr {
                Instr::String { literal, .. } => self.text(method.0, &module.literals[literal.index()]),
                Instr::CallIndirect { signature, .. } => self.signature(method.with(signature)),
                Instr::CallNative { signature, .. } => self.native_signature(method.with(signature)),
                _ => {}
            }
        }
    }

    fn method_types(&mut self, id: In<MethodRefId>) {
        let reference = &self.program.modules[id.0].method_refs[id.1.index()];
        self.types(id.0, reference.type_args.iter().chain(&reference.constraint).chain([&reference.owner]));
        self.signature(id.with(reference.signature));
    }

    fn call(&mut self, id: In<MethodRefId>, is_virtual: bool) {
        let program = self.program;
        let reference = &program.modules[id.0].method_refs[id.1.index()];
        self.method_types(id);
        for method in program.resolve_method(id) {
            let dispatches = is_virtual && program.has_flag(method, flags::method::VIRTUAL);
            self.need(if dispatches { Need::Declaration(method) } else { Need::Body(method) });
            let details = program.details(method.with(program.method(method).details));
            self.arguments(details.map_or(&[], |it| &it.generics), id.with(&reference.type_args));
        }
    }

    fn attributes<'t>(&mut self, module: usize, attributes: impl IntoIterator<Item = &'t Attribute>) {
        for attribute in attributes {
            self.need(Need::Call { method: In(module, attribute.constructor), is_virtual: false });
            self.attribute_arguments(In(module, attribute.arguments));
        }
    }

    /// One stays if any of its accessors does.
    fn properties_and_events(&mut self, class: Class) {
        let Some(details) = self.program.details(class.with(self.program.class(class).details)) else { return };
        let properties = details.properties.iter().map(|it| ([it.getter, it.setter], None, &it.attributes));
        let events = details.events.iter().map(|it| ([it.adder, it.remover], Some(&it.ty), &it.attributes));
        for (accessors, ty, attributes) in properties.chain(events) {
            if accessors.into_iter().flatten().any(|id| self.kept.has(Need::Declaration(class.with(id)))) {
                self.types(class.0, ty);
                self.attributes(class.0, attributes);
            }
        }
    }

    /// A stored graph needs what its constructor would have made and stored to.
    fn graph(&mut self, graph: &Graph) {
        let program = self.program;
        let class_at = |index: u32| program.class_of(graph.types.get(index as usize)?);
        let fields_at = |owner: u32, name: &str| {
            let fields = class_at(owner).into_iter().flat_map(|it| program.fields_of(it).map(move |field| (it, field)));
            let named = fields.filter(|&(_, field)| program.field_name(field) == name);
            named.map(|(class, field)| Need::Field(class, field)).collect::<Vec<_>>()
        };
        self.need_all(graph.types.iter().flat_map(|ty| program.classes_in(ty)).map(Need::Class));
        for step in graph.paths.iter().flatten() {
            if let Step::Field { owner, name } = step {
                self.need_all(fields_at(*owner, name));
            }
        }
        // Only the constructor may have given a class for a `new()` parameter, which the object's methods then use.
        let generic = graph.types.iter().filter(|ty| {
            program.classes_in(ty).any(|class| program.class(class).generics.iter().any(is_constructible))
        });
        generic.flat_map(|ty| program.classes_in(ty)).for_each(|class| self.default_constructor(class));
        for node in &graph.objects {
            match node {
                Node::Instance { class, .. } => self.need_all(class_at(*class).map(Need::Instances)),
                Node::Shared { owner, field } => self.need_all(fields_at(*owner, field)),
                Node::Text { units, .. } => self.text(0, units),
                Node::Array { .. } | Node::EmptyArray { .. } | Node::Type { .. } => {}
            }
        }
    }
}

pub(super) fn is_constructible(param: &GenericParam) -> bool {
    const DEFAULT_CONSTRUCTOR: u16 = 0x10;
    param.flags & DEFAULT_CONSTRUCTOR != 0
}

/// Such an attribute belongs to its method's body, and goes with it.
pub(super) fn names_state_machine(module: &interp_bytecode::ModuleData, attribute: &Attribute) -> bool {
    let owner = &module.types[module.method_refs[attribute.constructor.index()].owner.index()];
    matches!(owner, Type::Extern { name, .. } if module.names[name.index()].ends_with("StateMachineAttribute"))
}
