//! What an assembly offers to others, in a form that compares across assemblies.

use std::collections::{BTreeMap, BTreeSet};

use interp_bytecode::{
    ClassDef, Constant, Details, FieldDef, GenericParam, MethodDef, ModuleData, NameId, Param, Scope, SignatureId,
    Type, TypeId,
};
use interp_runtime::world::flags::{access, class, field, generic, method, param};

/// By full name.
pub type Surface = BTreeMap<String, Class>;

pub struct Class {
    /// What callers and heirs are compiled to rely on, which must be the same.
    pub traits: String,
    pub is_sealed: bool,
    /// The name of the base class's definition, and its type arguments.
    pub base: Option<(String, Vec<String>)>,
    pub interfaces: BTreeSet<String>,
    pub demands: BTreeSet<String>,
    /// By signature.
    pub members: BTreeMap<String, Member>,
}

#[derive(Clone, Default)]
pub struct Member {
    /// What callers are compiled to rely on, which must be the same.
    pub traits: String,
    /// What it asks of its users. Ours may ask less.
    pub demands: BTreeSet<String>,
    pub is_overridable: bool,
}

struct Reader<'a>(&'a ModuleData);

pub fn read(module: &ModuleData) -> Surface {
    let reader = Reader(module);
    let visible = module.classes.iter().filter(|class| reader.is_visible(class));
    visible.map(|class| (reader.name(class.name).to_owned(), reader.class(class))).collect()
}

fn is_offered(flags: u16) -> bool {
    matches!(flags & access::MASK, access::PUBLIC | access::PROTECTED | access::PROTECTED_INTERNAL)
}

fn access_demands(flags: u16) -> impl Iterator<Item = String> {
    (flags & access::MASK != access::PUBLIC).then(|| "a derived class".to_owned()).into_iter()
}

impl Reader<'_> {
    fn name(&self, id: NameId) -> &str {
        &self.0.names[id.index()]
    }

    fn is_visible(&self, class: &ClassDef) -> bool {
        match class.flags & class::VISIBILITY_MASK {
            class::PUBLIC => true,
            class::NESTED_PUBLIC | class::NESTED_PROTECTED | class::NESTED_PROTECTED_INTERNAL => {
                class.enclosing.is_some_and(|outer| self.is_visible(&self.0.classes[outer.index()]))
            }
            _ => false,
        }
    }

    fn names_hidden_class(&self, id: TypeId) -> bool {
        match self.0.types[id.index()] {
            Type::Class(class) => !self.is_visible(&self.0.classes[class.index()]),
            Type::Instance { generic, .. } => self.names_hidden_class(generic),
            _ => false,
        }
    }

    fn types(&self, ids: &[TypeId]) -> Vec<String> {
        ids.iter().map(|&id| self.ty(id)).collect()
    }

    fn ty(&self, id: TypeId) -> String {
        match &self.0.types[id.index()] {
            Type::Primitive(primitive) => primitive.class_name().to_owned(),
            Type::Class(class) => self.name(self.0.classes[class.index()].name).to_owned(),
            Type::Extern { name, .. } => self.name(*name).to_owned(),
            Type::Instance { generic, args } => format!("{}<{}>", self.ty(*generic), self.types(args).join(", ")),
            Type::Array(element) => self.ty(*element) + "[]",
            Type::MultiArray { element, rank } => format!("{}[rank {rank}]", self.ty(*element)),
            Type::ByRef(target) => self.ty(*target) + "&",
            Type::Pointer(target) => self.ty(*target) + "*",
            Type::FunctionPointer(signature) => format!("fn{}", self.signature(*signature)),
            Type::ClassParam(index) => format!("{{{index}}}"),
            Type::MethodParam(index) => format!("!!{index}"),
        }
    }

    fn signature(&self, id: SignatureId) -> String {
        let signature = &self.0.signatures[id.index()];
        let generics =
            if signature.generic_count > 0 { format!("`{}", signature.generic_count) } else { String::new() };
        format!("{generics}({}) -> {}", self.types(&signature.params).join(", "), self.ty(signature.result))
    }

    fn constraints(&self, params: &[GenericParam]) -> BTreeSet<String> {
        let mut demands = BTreeSet::new();
        for (index, param) in params.iter().enumerate() {
            let special = [
                (param.flags & generic::REFERENCE_TYPE != 0, "class"),
                (param.flags & generic::VALUE_TYPE != 0, "struct"),
                (param.flags & generic::ALLOWS_BYREF_LIKE == 0, "no ref struct"),
            ];
            let special = special.into_iter().filter(|&(holds, _)| holds).map(|(_, name)| name.to_owned());
            demands.extend(special.chain(self.types(&param.constraints)).map(|bound| format!("T{index}: {bound}")));
        }
        demands
    }

    fn class(&self, class: &ClassDef) -> Class {
        const VARIANCE: u16 = generic::COVARIANT | generic::CONTRAVARIANT;
        let base = class.base.map(|base| match &self.0.types[base.index()] {
            Type::Instance { generic, args } => (self.ty(*generic), self.types(args)),
            _ => (self.ty(base), Vec::new()),
        });
        let sort = match base.as_ref().map(|(name, _)| name.as_str()) {
            _ if class.flags & class::INTERFACE != 0 => "interface",
            _ if class.byref_like => "ref struct",
            Some(base @ ("System.ValueType" | "System.Enum" | "System.MulticastDelegate")) => base,
            _ => "class",
        };
        let variance: Vec<_> = class.generics.iter().map(|param| param.flags & VARIANCE).collect();
        let fields = class.fields.clone().map(|id| &self.0.fields[id as usize]).filter(|field| is_offered(field.flags));
        let methods = class.methods.clone().map(|id| &self.0.methods[id as usize]).filter(|m| is_offered(m.flags));
        let interfaces = class.interfaces.iter().filter(|&&interface| !self.names_hidden_class(interface));
        Class {
            traits: format!("{sort} with variance {variance:?}"),
            is_sealed: class.flags & class::SEALED != 0,
            interfaces: interfaces.map(|&interface| self.ty(interface)).collect(),
            demands: self.constraints(&class.generics),
            members: fields.map(|field| self.field(field)).chain(methods.map(|method| self.method(method))).collect(),
            base,
        }
    }

    fn field(&self, field: &FieldDef) -> (String, Member) {
        let keyword = if field.flags & field::STATIC != 0 { "static " } else { "" };
        let traits = match field.constant {
            Some(Constant::String(text)) => String::from_utf16_lossy(&self.0.literals[text.index()]),
            constant => format!("{constant:?}"),
        };
        let member = Member { traits, demands: access_demands(field.flags).collect(), is_overridable: false };
        (format!("{keyword}{}: {}", self.name(field.name), self.ty(field.ty)), member)
    }

    fn method(&self, method: &MethodDef) -> (String, Member) {
        let none = Details::default();
        let details = method.details.map_or(&none, |id| &self.0.details[id.index()]);
        let mut demands = self.constraints(&details.generics);
        demands.extend(access_demands(method.flags));
        demands.extend(details.unscoped_this.then(|| "to keep this".to_owned()));
        let base = self.0.classes[method.owner.index()].base;
        let is_of_struct = base.is_some_and(|base| self.ty(base) == "System.ValueType");
        let writes_this = is_of_struct && method.flags & method::STATIC == 0 && !details.readonly_this;
        demands.extend(writes_this.then(|| "to write this".to_owned()));
        demands.extend(details.readonly_ref.then(|| "that its result is only read".to_owned()));
        let plain = Param::default();
        for (index, &ty) in self.0.signatures[method.signature.index()].params.iter().enumerate() {
            if let Type::ByRef(_) = self.0.types[ty.index()] {
                let param = details.params.get(index).unwrap_or(&plain);
                let is_out = param.flags & (param::IN | param::OUT) == param::OUT;
                demands.extend((!param.readonly_ref).then(|| format!("to write argument {index}")));
                let is_kept = param.scope == Scope::Unscoped || (param.scope == Scope::Default && !is_out);
                demands.extend(is_kept.then(|| format!("to keep argument {index}")));
            } else if self.ty(ty).contains("Span`1")
                && details.params.get(index).unwrap_or(&plain).scope != Scope::Scoped
            {
                demands.insert(format!("to keep argument {index}"));
            }
        }
        let keyword = if method.flags & method::STATIC != 0 { "static " } else { "" };
        let is_overridable = method.flags & (method::VIRTUAL | method::FINAL) == method::VIRTUAL;
        let signature = format!("{keyword}{}{}", self.name(method.name), self.signature(method.signature));
        (signature, Member { traits: String::new(), demands, is_overridable })
    }
}

/// The members that a class declares or inherits. Constructors are not inherited.
pub fn all_members(surface: &Surface, name: &str) -> BTreeMap<String, Member> {
    let Some(class) = surface.get(name) else { return BTreeMap::new() };
    let mut members = BTreeMap::new();
    if let Some((base, args)) = &class.base {
        let inherited = all_members(surface, base).into_iter().filter(|(signature, _)| !signature.starts_with(".ctor"));
        members.extend(inherited.map(|(signature, member)| (substitute(&signature, args), member)));
    }
    members.extend(class.members.clone());
    members
}

/// The interfaces that a class lists or inherits.
pub fn all_interfaces(surface: &Surface, name: &str) -> BTreeSet<String> {
    let Some(class) = surface.get(name) else { return BTreeSet::new() };
    let inherited = class.base.iter().flat_map(|(base, args)| {
        all_interfaces(surface, base).into_iter().map(|interface| substitute(&interface, args))
    });
    inherited.chain(class.interfaces.iter().cloned()).collect()
}

/// Replaces each `{N}` with that type argument.
fn substitute(text: &str, args: &[String]) -> String {
    let pieces = text.split(['{', '}']).enumerate();
    pieces
        .map(|(at, piece)| match piece.parse::<usize>() {
            Ok(number) if at % 2 == 1 => &args[number],
            _ => piece,
        })
        .collect()
}
