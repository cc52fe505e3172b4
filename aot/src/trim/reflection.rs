//! Keeps what the program's own use of reflection is likely to ask for, and warns of each use.
//!
//! It goes by which calls the program makes and which strings it holds, not by where they flow. What it misses is an
//! error at run time, never another answer.

use std::collections::BTreeSet;

use hashbrown::{HashMap, HashSet};
use interp_bytecode::{BlobId, LinePoint, MethodRef, MethodRefId, Type};
use interp_runtime::world::is_framework_name;
use interp_runtime::world::trimmed::Dropped::{self, Constructor, Event, Field, NestedClass, Property};
use interp_runtime::world::trimmed::folded;

use super::program::{Class, In, Method, Named};
use super::reach::{Need, Reach, is_constructible};

/// No class or member has a longer name.
const MAX_NAME: usize = 1024;

#[derive(Clone, Copy, PartialEq)]
enum Use {
    /// Lists the members of a kind.
    List(Dropped),
    /// Looks for a member of a kind by name.
    Find(Dropped),
    /// Looks for members by the start of their names, as in `GetMember("Pre*")`.
    FindByPrefix,
    Construct,
    Initialize,
    FindClass,
    ListClasses,
    /// Gets hold of one of the program's own assemblies.
    OwnAssembly,
    LoadPlugIn,
}

fn uses_of(owner: &str, name: &str, parameter_count: usize) -> Vec<Use> {
    let every = |using: fn(Dropped) -> Use| Dropped::MEMBERS.map(using).to_vec();
    let owner = owner.rsplit('.').next().unwrap_or_default();
    match (owner, name) {
        ("Type", "GetType") if parameter_count > 0 => vec![Use::FindClass],
        // The type arguments may be for `new()` parameters.
        ("Type", "MakeGenericType") | ("MethodInfo", "MakeGenericMethod") => vec![Use::Construct],
        ("Type", "get_Assembly" | "get_Module") | ("MemberInfo", "get_Module") | ("AppDomain", "GetAssemblies") => {
            vec![Use::OwnAssembly]
        }
        ("Type" | "TypeInfo" | "TypeDelegator" | "IReflect" | "TypeExtensions", "GetMember") => {
            [every(Use::Find), vec![Use::FindByPrefix]].concat()
        }
        // It can also construct, and an empty name stands for the default member, which an attribute names.
        ("Type" | "TypeDelegator" | "IReflect", "InvokeMember") => {
            [every(Use::Find), vec![Use::FindByPrefix, Use::Construct]].concat()
        }
        ("Type" | "TypeInfo" | "TypeDelegator" | "IReflect" | "RuntimeReflectionExtensions" | "TypeExtensions", _) => {
            let prefixes = ["Get", "get_", "Find", "Runtime", "Declared"];
            match prefixes.iter().fold(name, |rest, prefix| rest.strip_prefix(prefix).unwrap_or(rest)) {
                "Methods" | "InterfaceMap" => vec![Use::List(Dropped::Method)],
                "Properties" => vec![Use::List(Property)],
                "Fields" => vec![Use::List(Field)],
                "Events" => vec![Use::List(Event)],
                "NestedTypes" => vec![Use::List(NestedClass)],
                "Members" | "DefaultMembers" | "MemberWithSameMetadataDefinitionAs" => every(Use::List),
                "Method" => vec![Use::Find(Dropped::Method)],
                "Property" => vec![Use::Find(Property)],
                "Field" => vec![Use::Find(Field)],
                "Event" => vec![Use::Find(Event)],
                "NestedType" => vec![Use::Find(NestedClass)],
                "Constructor" | "Constructors" => vec![Use::List(Constructor)],
                "TypeInitializer" => vec![Use::Initialize],
                _ => Vec::new(),
            }
        }
        ("Activator" | "AppDomain", _) if name.starts_with("CreateInstance") && parameter_count > 1 => {
            vec![Use::Construct, Use::FindClass]
        }
        ("Activator", "CreateInstance") if parameter_count > 0 => vec![Use::Construct],
        ("RuntimeHelpers" | "FormatterServices", "GetUninitializedObject") | ("Marshal", "PtrToStructure") => {
            vec![Use::Construct]
        }
        ("RuntimeHelpers", "RunClassConstructor") => vec![Use::Initialize],
        // An enabled source reads its events from its methods, and an event's data from its properties.
        ("EventListener", "EnableEvents") => vec![Use::List(Dropped::Method), Use::List(Property)],
        ("Delegate", "CreateDelegate") => vec![Use::Find(Dropped::Method)],
        ("Assembly" | "Module", "GetType") if parameter_count > 0 => vec![Use::FindClass],
        ("Assembly", "CreateInstance") => vec![Use::FindClass, Use::Construct],
        (
            "Assembly" | "Module",
            "GetTypes" | "FindTypes" | "GetExportedTypes" | "get_DefinedTypes" | "get_ExportedTypes",
        ) => {
            vec![Use::ListClasses]
        }
        ("Assembly", "GetAssembly" | "GetEntryAssembly" | "GetExecutingAssembly" | "GetCallingAssembly") => {
            vec![Use::OwnAssembly]
        }
        ("Assembly" | "AssemblyLoadContext" | "AppDomain", _) if name.starts_with("Load") => vec![Use::LoadPlugIn],
        _ => Vec::new(),
    }
}

#[derive(Default)]
pub(super) struct Reflection {
    uses: Vec<Use>,
    /// The names in the program's strings, folded to one case, since any search may ignore it.
    names: HashSet<String>,
    /// Likewise, the names that a star follows.
    prefixes: BTreeSet<String>,
    /// The program's own strings that could name a class of .NET's without its assembly, and have yet to be looked up.
    bare_framework_names: BTreeSet<String>,
    seen_arguments: HashSet<In<BlobId>>,
    warnings: BTreeSet<String>,
}

/// The names that a type's name is made of, as in ``Box`1[[Item, shop]][]``.
fn names_in(text: &str) -> impl Iterator<Item = &str> {
    text.split(['[', ']', ',', '&', '*']).map(str::trim).filter(|name| (1..=MAX_NAME).contains(&name.len()))
}

impl Reflection {
    fn note_text(&mut self, text: &str) {
        // The names of explicit implementations, as in `IMap<K,V>.Find`, have commas and brackets of their own.
        if text.len() <= MAX_NAME {
            self.names.insert(folded(text));
            self.prefixes.extend(text.strip_suffix('*').map(folded));
        }
        names_in(text).for_each(|name| self.note_name(name));
    }

    /// A type resolver finds `Outer+Inner` by steps.
    fn note_name(&mut self, name: &str) {
        self.names.extend(name.split('+').chain([name]).map(folded));
    }

    /// What tells the runtime that a search by one of the prefixes misses nothing.
    pub fn kept_prefix_hashes(&self) -> Vec<u64> {
        if !self.has(Use::FindByPrefix) {
            return Vec::new();
        }
        self.prefixes.iter().flat_map(|prefix| Dropped::MEMBERS.map(|kind| kind.kept_prefix_hash(prefix))).collect()
    }

    pub fn into_warnings(self) -> Vec<String> {
        self.warnings.into_iter().collect()
    }

    fn note(&mut self, found: Use) {
        if !self.has(found) {
            self.uses.push(found);
        }
    }

    fn has(&self, wanted: Use) -> bool {
        self.uses.contains(&wanted)
    }

    fn has_prefix_of(&self, name: &str) -> bool {
        self.prefixes.iter().any(|prefix| name.starts_with(prefix))
    }

    fn wants(&self, kind: Dropped, name: &str) -> bool {
        self.has(Use::List(kind))
            || self.has(Use::Find(kind)) && self.names.contains(&folded(name))
            || self.has(Use::FindByPrefix) && self.has_prefix_of(&folded(name))
            || self.has(Use::Construct) && name == ".ctor"
            || self.has(Use::Initialize) && name == ".cctor"
    }
}

impl Reach<'_> {
    /// Takes note of a string that `module` holds.
    pub(super) fn text(&mut self, module: usize, units: &[u16]) {
        let text = String::from_utf16_lossy(units);
        self.reflection.note_text(&text);
        self.qualified_framework_names(&text);
        if !self.program.is_framework(module) {
            let bare = names_in(&text).filter(|name| name.starts_with("System.") && !is_framework_name(name));
            self.reflection.bare_framework_names.extend(bare.map(str::to_owned));
        }
    }

    /// Needs each class that the text names with one of .NET's assemblies, as those do to load one another.
    fn qualified_framework_names(&mut self, text: &str) {
        // The assembly comes after a generic class's arguments, so any earlier name may be its class.
        let (mut names, mut seen, mut names_tried_in) = (Vec::<&str>::new(), HashSet::new(), HashMap::new());
        for name in names_in(text) {
            if is_framework_name(name) {
                let tried = names_tried_in.insert(name, names.len()).unwrap_or(0);
                names[tried..].iter().for_each(|class| self.framework_class(self.program.bind_name(name, class)));
            } else if seen.insert(name) {
                names.push(name);
            }
        }
    }

    /// Looks at a method that `user` refers to, in case it is one of the base library's that find things by themselves.
    pub(super) fn library_call(&mut self, user: Method, place: Option<&LinePoint>, id: MethodRefId) {
        let program = self.program;
        let reference = &program.modules[user.0].method_refs[id.index()];
        let Named::Library(owner) = program.named(user.with(reference.owner)) else { return };
        let name = program.name(user.with(reference.name));
        self.construction_by_argument(user, owner, name, reference);

        let uses = uses_of(owner, name, program.parameter_types(user.with(reference.signature)).len());
        uses.iter().for_each(|&found| self.reflection.note(found));
        let (what, risk) = match uses.first() {
            None | Some(Use::OwnAssembly) => return,
            Some(_) if program.is_framework(user.0) => return,
            Some(Use::LoadPlugIn) => ("loads a plug-in", "what the plug-in uses"),
            Some(_) => ("uses reflection", "what it looks for"),
        };
        let place = place.map(|point| format!("{}:{}: ", program.name(user.with(point.file)), point.line));
        self.reflection.warnings.insert(format!(
            "{}{}.{} {what} ({owner}.{name}); {risk} may be trimmed unless --keep names it",
            place.unwrap_or_default(),
            program.class_name(program.owner(user)),
            program.method_name(user),
        ));
    }

    /// The base library's methods that construct a type argument although it has no `new()` constraint.
    fn construction_by_argument(&mut self, user: Method, owner: &str, name: &str, reference: &MethodRef) {
        let program = self.program;
        let mut params = program.parameter_types(user.with(reference.signature)).iter();
        let is_given_one = params.any(|&param| {
            *program.ty(user.with(param)) == Type::ClassParam(0)
                || program.named(user.with(param)) == Named::Library("System.Func`1")
        });
        let class_args = match program.ty(user.with(reference.owner)) {
            Type::Instance { args, .. } => args.as_slice(),
            _ => &[],
        };
        let made = match (owner, name) {
            ("System.Activator", "CreateInstance") => reference.type_args.first(),
            ("System.Threading.LazyInitializer", _) if !is_given_one => reference.type_args.first(),
            ("System.Lazy`1" | "System.Lazy`2", ".ctor") if !is_given_one => class_args.first(),
            ("System.Runtime.CompilerServices.ConditionalWeakTable`2", "GetOrCreateValue") => class_args.last(),
            _ => None,
        };
        let Some(made) = made.map(|&ty| user.with(ty)) else { return };
        let own_params = program.details(user.with(program.method(user).details)).map_or(&[][..], |it| &it.generics);
        let param = match *program.ty(made) {
            Type::ClassParam(index) => program.class(program.owner(user)).generics.get(usize::from(index)),
            Type::MethodParam(index) => own_params.get(usize::from(index)),
            _ => return self.construct_default(made),
        };
        if !param.is_some_and(is_constructible) {
            self.construct_any();
        }
    }

    pub(super) fn construct_any(&mut self) {
        self.reflection.note(Use::Construct);
    }

    /// Arguments name types and enums by strings that follow their lengths. Anything that could be one is taken to be.
    pub(super) fn attribute_arguments(&mut self, id: In<BlobId>) {
        let (program, bytes) = (self.program, &self.program.modules[id.0].blobs[id.1.index()]);
        if !self.reflection.seen_arguments.insert(id) {
            return;
        }
        for start in 0..bytes.len() {
            let (length, rest) = match bytes[start..] {
                [length @ ..0x80, ref rest @ ..] => (usize::from(length), rest),
                [high @ 0x80..0x88, low, ref rest @ ..] => (usize::from(u16::from_be_bytes([high & 0x3f, low])), rest),
                _ => continue,
            };
            let Some(text) = rest.get(..length).and_then(|text| str::from_utf8(text).ok()) else { continue };
            self.qualified_framework_names(text);
            for name in names_in(text) {
                let classes = program.classes_named(name).iter().copied();
                self.need_all(classes.filter(|&class| program.can_be_named(class)).map(Need::Class));
                self.reflection.note_name(name);
            }
        }
    }

    pub(super) fn classes_for_reflection(&mut self) {
        if self.reflection.has(Use::FindClass) {
            for name in std::mem::take(&mut self.reflection.bare_framework_names) {
                self.framework_class(self.program.bind_name("corelib", &name));
            }
        }
        let (program, reflection) = (self.program, &self.reflection);
        let lists_all = reflection.has(Use::ListClasses) && reflection.has(Use::OwnAssembly);
        let is_wanted = |&class: &Class| {
            let name = program.class_name(class);
            let is_nested_in_kept = program.class(class).enclosing.is_some_and(|outer| {
                self.kept.has(Need::Class(class.with(outer)))
                    && reflection.wants(NestedClass, name.rsplit('+').next().unwrap_or_default())
            });
            let is_listed = lists_all && !program.is_framework(class.0);
            let is_named = reflection.has(Use::FindClass) && reflection.names.contains(&folded(name));
            (is_listed || is_nested_in_kept || is_named) && program.can_be_named(class)
        };
        let wanted: Vec<_> = program
            .all_classes()
            .filter(|&it| !self.kept.has(Need::Class(it)))
            .filter(is_wanted)
            .map(Need::Class)
            .collect();
        self.need_all(wanted);
    }

    pub(super) fn members_for_reflection(&mut self, class: Class) {
        if self.reflection.uses.is_empty() || !self.program.can_be_named(class) {
            return;
        }
        self.need_all(self.members(class, |kind, name| self.reflection.wants(kind, name)));
        if self.reflection.has(Use::Construct) {
            self.need(Need::Instances(class));
        }
    }

    /// What it takes to keep the members of `class` that `accepts`.
    pub(super) fn members(&self, class: Class, accepts: impl Fn(Dropped, &str) -> bool) -> Vec<Need> {
        let program = self.program;
        let is_wanted = |&method: &Method| {
            let name = program.method_name(method);
            accepts(Dropped::method(name), name)
        };
        let mut methods: Vec<_> = program.methods_of(class).filter(is_wanted).collect();
        if let Some(details) = program.details(class.with(program.class(class).details)) {
            let properties = details.properties.iter().map(|it| (Property, it.name, [it.getter, it.setter]));
            let events = details.events.iter().map(|it| (Event, it.name, [it.adder, it.remover]));
            let wanted =
                properties.chain(events).filter(|&(kind, name, _)| accepts(kind, program.name(class.with(name))));
            methods.extend(wanted.flat_map(|(.., accessors)| accessors).flatten().map(|id| class.with(id)));
        }
        let fields = program.fields_of(class).filter(|&field| accepts(Field, program.field_name(field)));
        methods.into_iter().map(Need::Body).chain(fields.map(|field| Need::Field(class, field))).collect()
    }
}
