//! Who may name what: the visibility of types and members, and the library's members that are not memory-safe.

use std::fmt::Display;

use hashbrown::HashSet;
use smallvec::{SmallVec, smallvec};

use super::attributes::shares_internals;
use super::{Checked, Verifier, require};
use crate::Fault;
use crate::world::flags::{access, class};
use crate::world::{Assembly, Class, Definition, Form, Method, World, cached};

/// The library's classes that trust their callers, each with those of its members that do not. What Roslyn does with
/// the first two for safe C# has instructions of its own.
const UNCHECKED_CLASSES: &[(&str, &[&str])] = &[
    ("System.Runtime.CompilerServices.Unsafe", &[]),
    (MEMORY_MARSHAL, &[]),
    ("System.Runtime.InteropServices.Marshal", CHECKED_MARSHAL_MEMBERS),
    ("System.Runtime.InteropServices.NativeMemory", &[]),
    (SAFE_BUFFER, &["get_ByteLength"]),
];

const MEMORY_MARSHAL: &str = "System.Runtime.InteropServices.MemoryMarshal";

const CHECKED_MARSHAL_MEMBERS: &[&str] = &[
    "GetExceptionForHR",
    "GetHRForException",
    "GetHRForLastWin32Error",
    "GetLastPInvokeError",
    "GetLastSystemError",
    "GetLastWin32Error",
    "IsComObject",
    "OffsetOf",
    "SetLastPInvokeError",
    "SetLastSystemError",
    "SizeOf",
    "ThrowExceptionForHR",
];

/// It stands for the memory at whatever address it is given, so it counts as a pointer.
const SAFE_BUFFER: &str = "System.Runtime.InteropServices.SafeBuffer";

/// Whether the library's members of this name trust their callers, whatever their parameters.
pub(super) fn is_unchecked_name(class: &str, member: &str) -> bool {
    let reaches_raw_memory = match member {
        // A vector is loaded from as far past the reference as it likes.
        "LoadUnsafe" => true,
        "Box" | "AllocateTypeAssociatedMemory" => class == "System.Runtime.CompilerServices.RuntimeHelpers",
        // These make a struct of any type out of bytes.
        "Read" | "ReadArray" => class == "System.IO.UnmanagedMemoryAccessor",
        _ => false,
    };
    // These own native memory, and each copy of one would free it again.
    let is_marshaller =
        class.starts_with("System.Runtime.InteropServices.Marshalling.") && class.contains("Marshaller");
    reaches_raw_memory
        || (is_marshaller && !class.contains("Attribute"))
        || UNCHECKED_CLASSES.iter().any(|(name, checked)| class == *name && !checked.contains(&member))
}

/// Whether a method trusts its caller to keep memory safe. One that is verified itself never does.
pub(crate) fn is_unchecked_member(world: &World, method: Method) -> Result<bool, Fault> {
    if !method.assembly.trust.relies_on_its_users() {
        return Ok(false);
    }
    cached(&method.is_unchecked, || trusts_its_caller(world, method)).copied()
}

fn trusts_its_caller(world: &World, method: Method) -> Result<bool, Fault> {
    if method.is_named_as_unchecked() {
        return Ok(true);
    }
    let is_pointer = |param: &Class| {
        matches!(param.form, Form::Pointer(_) | Form::FunctionPointer(_)) || param.is_library(SAFE_BUFFER)
    };
    Ok(method.owner.definition().is_some_and(|owner| is_unchecked_name(owner.name, method.name))
        || world.signature(method)?.params.iter().any(is_pointer))
}

/// Whether `part` is among the types that make up any of these. They may share their parts many times over.
fn mentions(mut pending: Vec<Class>, part: Definition) -> bool {
    let mut seen = HashSet::new();
    while let Some(class) = pending.pop() {
        if class.definition() == Some(part) {
            return true;
        }
        pending.extend(class.form.parts().iter().filter(|&&inner| seen.insert(inner)));
    }
    false
}

/// A class, then those that it is nested in. Each `+` in its name stands for one, which bounds a cyclic chain.
fn scopes(world: &World, innermost: Definition) -> Checked<SmallVec<[Definition; 4]>> {
    let (mut scopes, mut last) = (smallvec![innermost], innermost);
    let mut separators = innermost.name.bytes().rev().filter(|&byte| byte == b'+');
    while let Some(outer) = last.record.enclosing
        && separators.next().is_some()
    {
        last = world.definition(innermost.assembly, outer)?;
        scopes.push(last);
    }
    Ok(scopes)
}

/// A module sees all its own classes.
fn is_own_or_public(definition: Definition, user: Assembly) -> bool {
    definition.assembly == user || definition.record.flags & class::VISIBILITY_MASK == class::PUBLIC
}

#[inline]
pub(super) fn is_visible(world: &World, definition: Definition, user: Assembly) -> Checked<bool> {
    if is_own_or_public(definition, user) { Ok(true) } else { is_each_scope_visible(world, definition, user) }
}

fn is_each_scope_visible(world: &World, definition: Definition, user: Assembly) -> Checked<bool> {
    for scope in scopes(world, definition)? {
        let is_visible = match scope.record.flags & class::VISIBILITY_MASK {
            class::PUBLIC | class::NESTED_PUBLIC | class::NESTED_PROTECTED | class::NESTED_PROTECTED_INTERNAL => true,
            class::NESTED_PRIVATE => false,
            _ => shares_internals(scope.assembly, user)?,
        };
        if !is_visible {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether any of the assembly's code may name the class. False also where that would take long to find out.
fn is_plainly_visible(world: &World, class: Class, user: Assembly) -> bool {
    if class.seen_by.get() == Some(user) {
        return true;
    }
    // The note of who sees it is left to an assembly for which that is harder to find out.
    if class.type_args().is_empty() && class.definition().is_some_and(|definition| is_own_or_public(definition, user)) {
        class.seen_by.update(|known| known.or(Some(user)));
        return true;
    }
    let is_seen = class.is_short()
        && class.definition().is_none_or(|definition| is_visible(world, definition, user) == Ok(true))
        && class.form.parts().iter().all(|&part| is_plainly_visible(world, part, user));
    if is_seen {
        class.seen_by.set(Some(user));
    }
    is_seen
}

impl Verifier<'_> {
    /// Generic code may use any type that it was given as an argument.
    pub(super) fn require_visible(&self, class: Class) -> Checked {
        if class.seen_by.get() == Some(self.method.assembly) {
            return Ok(());
        }
        let generics = self.method.generics();
        match &class.form {
            _ if generics.class.contains(&class) || generics.method.contains(&class) => Ok(()),
            _ if is_plainly_visible(self.world, class, self.method.assembly) => Ok(()),
            Form::Named(definition, args) => {
                let is_given = || mentions([generics.class, generics.method].concat(), *definition);
                let is_seen = is_visible(self.world, *definition, self.method.assembly)? || is_given();
                require!(is_seen, "{} is not visible outside {}", definition.name, definition.assembly);
                args.iter().try_for_each(|&arg| self.require_visible(arg))
            }
            Form::Array(inner) | Form::MultiArray(inner, _) | Form::ByRef(inner) | Form::Pointer(inner) => {
                self.require_visible(*inner)
            }
            Form::FunctionPointer(_) | Form::ClassParam(_) | Form::MethodParam(_) | Form::Parameter(..) => Ok(()),
        }
    }

    /// Being given one of the library's own types does not let generic code name its members.
    #[inline]
    pub(super) fn require_owner(&self, class: Class) -> Checked {
        if let Some(owner) = class.definition().filter(|owner| owner.assembly.trust.hides_internals()) {
            let is_seen = is_visible(self.world, owner, self.method.assembly)?;
            require!(is_seen, "{} is not visible outside {}", owner.name, owner.assembly);
        }
        self.require_usable(class)
    }

    /// Checks a use of a field or method. `receivers` are the classes of the objects that it may be used on.
    #[inline]
    pub(super) fn require_access(
        &self,
        member: &dyn Display,
        owner: Class,
        flags: u16,
        receivers: &[Class],
    ) -> Checked {
        let level = flags & access::MASK;
        let (Some(owner), Some(user)) = (owner.definition(), self.method.owner.definition()) else { return Ok(()) };
        if level == access::PUBLIC || owner == user {
            return Ok(());
        }
        self.require_level(member, level, (owner, user), receivers)
    }

    #[inline(never)]
    fn require_level(
        &self,
        member: &dyn Display,
        level: u16,
        (owner, user): (Definition, Definition),
        receivers: &[Class],
    ) -> Checked {
        let is_internal = || shares_internals(owner.assembly, user.assembly);
        let is_inside = || Ok(scopes(self.world, user)?.contains(&owner));
        let is_heir = || self.is_heir(user, owner, receivers);
        let (is_allowed, keywords): (Checked<bool>, _) = match level {
            access::INTERNAL => (is_internal(), "internal"),
            access::PROTECTED => (is_heir(), "protected"),
            access::PROTECTED_INTERNAL => (Ok(is_internal()? || is_heir()?), "protected internal"),
            access::PRIVATE_PROTECTED => (Ok(is_internal()? && is_heir()?), "private protected"),
            _ => (is_inside(), "private"),
        };
        require!(is_allowed?, "{member} is {keywords}");
        Ok(())
    }

    /// A class reaches the protected members that it inherits, but only on objects of its own kind.
    fn is_heir(&self, user: Definition, owner: Definition, receivers: &[Class]) -> Checked<bool> {
        for scope in scopes(self.world, user)? {
            let is_own = |&receiver: &Class| receiver.is_open || self.inherits(receiver, scope);
            if self.inherits(self.world.instantiate(scope, &[])?, owner) && receivers.iter().all(is_own) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn inherits(&self, class: Class, from: Definition) -> bool {
        let ancestors = self.world.ancestors(class).unwrap_or_default().iter().copied();
        ancestors.chain(self.world.interfaces(class)).any(|ancestor| ancestor.definition() == Some(from))
    }

    /// Whether the method only shows a span of plain data as one of other plain data, which keeps its bounds and its life.
    fn is_plain_cast(&self, method: Method) -> Checked<bool> {
        if !matches!(method.name, "Cast" | "AsBytes") || !method.owner.is_library(MEMORY_MARSHAL) {
            return Ok(false);
        }
        for &element in &method.type_args {
            if !element.is_open && !self.world.is_plain_data(element)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(super) fn require_safe_member(&self, method: Method) -> Checked {
        if !self.is_lenient() && self.is_plain_cast(method)? {
            self.verdict.borrow_mut().is_unsafe = true;
            return Ok(());
        }
        if is_unchecked_member(self.world, method)? {
            return self.require_unsafe(method);
        }
        Ok(())
    }
}
