//! Reads the records of the base library that a program is likely to need as it starts.
//!
//! It reads as the runtime does: a class that is only named needs its own record, and one that is used needs the names
//! of all its members. A record that is missed here is found in the image all the same, at the cost of some pages.

use std::collections::HashSet;
use std::error::Error;

use interp_bytecode::{
    BodyId, ClassId, FieldId, Instr, MethodDef, MethodId, MethodRefId, Module, Primitive, Reference, SignatureId, Type,
    TypeId,
};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// The runtime lays these out before it runs any code.
const FIRST_CLASSES: [&str; 3] = ["System.String", "Interp.RuntimeType", "Interp.Vector`1"];
/// Nearly every program calls these.
const FIRST_METHODS: [(&str, &str); 2] = [("System.Console", "Write"), ("System.Console", "WriteLine")];
/// How many calls deep code is followed. Further on, most of it is for errors and rare cases.
const CALL_DEPTH: usize = 4;

pub fn read(library: &Module) -> Result {
    let mut reader = Reader { library, named: HashSet::new(), used: HashSet::new(), called: Vec::new() };
    library.name(library.header().name)?;
    for primitive in Primitive::ALL {
        reader.name_class(reader.find(primitive.class_name())?)?;
    }
    for class in FIRST_CLASSES {
        reader.use_class(reader.find(class)?)?;
    }
    for (class, name) in FIRST_METHODS {
        let overloads = reader.overloads(reader.find(class)?, name)?;
        reader.called.extend(overloads.iter().filter_map(|method| method.body));
    }
    let mut seen = HashSet::new();
    for _ in 0..CALL_DEPTH {
        for body in std::mem::take(&mut reader.called) {
            if seen.insert(body) {
                reader.body(body)?;
            }
        }
    }
    Ok(())
}

struct Reader<'a> {
    library: &'a Module,
    named: HashSet<ClassId>,
    used: HashSet<ClassId>,
    /// The bodies that are one call deeper than those being read.
    called: Vec<BodyId>,
}

impl Reader<'_> {
    fn find(&self, class: &str) -> Result<ClassId> {
        Ok(self.library.find_class(class)?.ok_or_else(|| format!("the base library has no class {class}"))?)
    }

    fn name_class(&mut self, id: ClassId) -> Result {
        if !self.named.insert(id) {
            return Ok(());
        }
        let class = self.library.class(id)?;
        self.find(self.library.name(class.name)?)?;
        class.base.into_iter().try_for_each(|base| self.name_type(base).map(drop))
    }

    fn use_class(&mut self, id: ClassId) -> Result {
        if !self.used.insert(id) {
            return Ok(());
        }
        self.name_class(id)?;
        self.interfaces(id)?;
        let class = self.library.class(id)?;
        for field in class.fields {
            let field = self.library.field(FieldId(field))?;
            self.library.name(field.name)?;
            self.name_type(field.ty)?;
        }
        let initializers = self.overloads(id, ".cctor")?;
        self.called.extend(initializers.iter().filter_map(|method| method.body));
        class.base.into_iter().try_for_each(|base| self.use_type(base).map(drop))
    }

    fn interfaces(&mut self, class: ClassId) -> Result {
        for interface in self.library.class(class)?.interfaces {
            if let Some(interface) = self.name_type(interface)? {
                self.interfaces(interface)?;
            }
        }
        Ok(())
    }

    /// Gives the class that declares the type's members, if it has any.
    fn name_type(&mut self, id: TypeId) -> Result<Option<ClassId>> {
        let class = match self.library.ty(id)? {
            Type::Class(class) => class,
            Type::Primitive(primitive) => self.find(primitive.class_name())?,
            Type::Instance { generic, args } => {
                args.into_iter().try_for_each(|arg| self.name_type(arg).map(drop))?;
                return self.name_type(generic);
            }
            Type::Array(part) | Type::MultiArray { element: part, .. } | Type::ByRef(part) | Type::Pointer(part) => {
                return self.name_type(part).map(|_| None);
            }
            Type::Extern { .. } | Type::FunctionPointer(_) | Type::ClassParam(_) | Type::MethodParam(_) => {
                return Ok(None);
            }
        };
        self.name_class(class)?;
        Ok(Some(class))
    }

    fn use_type(&mut self, id: TypeId) -> Result<Option<ClassId>> {
        let class = self.name_type(id)?;
        class.into_iter().try_for_each(|class| self.use_class(class))?;
        Ok(class)
    }

    fn overloads(&mut self, class: ClassId, name: &str) -> Result<Vec<MethodDef>> {
        self.use_class(class)?;
        let mut overloads = Vec::new();
        for id in self.library.class(class)?.methods {
            let method = self.library.method(MethodId(id))?;
            if self.library.name(method.name)? == name {
                self.signature(method.signature)?;
                overloads.push(method);
            }
        }
        Ok(overloads)
    }

    fn signature(&mut self, id: SignatureId) -> Result {
        let signature = self.library.signature(id)?;
        signature.params.into_iter().chain([signature.result]).try_for_each(|ty| self.name_type(ty).map(drop))
    }

    fn body(&mut self, id: BodyId) -> Result {
        let body = self.library.body(id)?;
        let mut references: Vec<_> = body.registers.into_iter().chain(body.locals).map(Reference::Type).collect();
        for instr in &body.code {
            instr.for_each_reference(|reference| references.push(reference));
            if let Instr::String { literal, .. } = instr {
                self.library.literal(*literal)?;
            }
        }
        references.into_iter().try_for_each(|reference| match reference {
            Reference::Type(ty) => self.name_type(ty).map(drop),
            Reference::Field(field) => self.use_type(self.library.field_ref(field)?.owner).map(drop),
            Reference::Method(method) => self.call(method),
        })
    }

    fn call(&mut self, id: MethodRefId) -> Result {
        let callee = self.library.method_ref(id)?;
        callee.type_args.into_iter().try_for_each(|ty| self.name_type(ty).map(drop))?;
        let Some(class) = self.name_type(callee.owner)? else { return Ok(()) };
        let overloads = self.overloads(class, self.library.name(callee.name)?)?;
        self.called.extend(overloads.iter().filter(|it| it.signature == callee.signature).filter_map(|it| it.body));
        Ok(())
    }
}
