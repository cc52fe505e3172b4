//! Makes objects and delegates, reads and writes fields, and calls methods, checking every type involved.

use interp_bytecode::Primitive;
use interp_gc::Object;

use super::exposure::{
    is_always_writable, is_exposed_field, is_guarded_field, is_guarded_secret, require_callable, require_writable_in,
};
use crate::code::intrinsics::{self, Becomes};
use crate::memory::{read_reference, write};
use crate::verify::{keeps_contract, overlaps_references, require_well_formed};
use crate::world::trimmed::{ANY, Dropped};
use crate::world::{Category, Class, Field, Form, Method, Place, Thunk};
use crate::{Abrupt, Cause, Fault, FaultKind, Runtime, Words};

fn wrong_type(class: Class) -> Fault {
    FaultKind::Argument.with(format!("The value is not of type {class}."))
}

fn require_boxable(class: Class) -> Result<(), Fault> {
    let is_boxable = (class.is_reference() || class.is_value_type()) && !class.is_byref_like() && !class.is_void();
    if is_boxable && !class.is_open {
        return Ok(());
    }
    Err(FaultKind::NotSupported.with(format!("A value of type {class} cannot be held in an object.")))
}

/// The type as which an object holds a value of `class`. Where pointers are allowed, one travels as an `nint`.
fn held_as(runtime: &Runtime, class: Class) -> Result<Class, Fault> {
    if runtime.settings.unsafe_code.allows_pointers()
        && matches!(class.form, Form::Pointer(_) | Form::FunctionPointer(_))
    {
        return runtime.primitive(Primitive::ISize);
    }
    require_boxable(class).map(|()| class)
}

/// A zeroed object or box, on which no constructor has run.
pub fn new_instance(runtime: &Runtime, class: Class) -> Result<Object, Fault> {
    require_boxable(class)?;
    let is_plain = matches!(class.category(), Some(Category::Class | Category::Struct | Category::Enum))
        && class.primitive() != Some(Primitive::String)
        && class.nullable_of().is_none()
        && class != runtime.objects.type_class()?;
    if !is_plain || class.is_abstract() {
        return Err(FaultKind::Argument.with(format!("A blank instance of {class} cannot be made.")));
    }
    runtime.check_inherited(class, Dropped::Instances, ANY, FaultKind::NotSupported)?;
    runtime.objects.new_object(class)
}

pub fn run_class_constructor(runtime: &Runtime, class: Class) -> Result<(), Abrupt> {
    if is_guarded_secret(class) && class.category() != Some(Category::Enum) {
        return Err(FaultKind::NotSupported.with(format!("{class} cannot be initialized through reflection.")).into());
    }
    initialize_class(runtime, class)
}

/// [`run_class_constructor`], for a class that its caller may see.
pub(super) fn initialize_class(runtime: &Runtime, class: Class) -> Result<(), Abrupt> {
    require_well_formed(runtime, class)?;
    if !runtime.statics.is_preinitialized(class)
        && let Some(owner) = class.definition()
    {
        Dropped::Constructor.check_member(owner, ".cctor", FaultKind::NotSupported)?;
    }
    if class.is_open { Ok(()) } else { runtime.initialize(class) }
}

/// Where a field lies that reflection may read. A static one's class is initialized first.
pub fn field_address(runtime: &Runtime, field: Field, target: Option<Object>) -> Result<usize, Abrupt> {
    if !field.owner.definition().is_some_and(|owner| is_exposed_field(owner, field.record.flags)) {
        return Err(FaultKind::NotSupported.with(format!("{field} cannot be reached through reflection.")).into());
    }
    held_as(runtime, field.ty)?;
    if field.owner.is_open {
        return Err(FaultKind::InvalidOperation.with(format!("{field} has type parameters with no values")).into());
    }
    if overlaps_references(runtime, field)? {
        if !runtime.settings.unsafe_code.allows_pointers() {
            let message = format!("{field} overlaps a reference of another type, and unsafe code is not allowed.");
            return Err(FaultKind::Verification.with(message).into());
        }
        runtime.assumptions.mark_punned(Cause::UnsafeReflection);
    }
    if field.is_static() {
        run_class_constructor(runtime, field.owner)?;
        return Ok(runtime.context().base() + runtime.statics.static_offset(field)? as usize);
    }
    let target = target.filter(|&target| runtime.tables.is_instance(target, field.owner));
    runtime.field_layout(field.owner)?;
    Ok(target.ok_or_else(|| wrong_type(field.owner))?.address() + field.offset_in_object() as usize)
}

pub fn get_field(runtime: &Runtime, field: Field, target: Option<Object>) -> Result<Option<Object>, Abrupt> {
    let address = field_address(runtime, field, target)?;
    // SAFETY: this is the field, in an object that has it.
    Ok(unsafe { runtime.objects.read_boxed(address, held_as(runtime, field.ty)?) }?)
}

/// Must precede each store to the field. None if it may not be changed any more.
pub fn writable_field_address(
    runtime: &Runtime,
    field: Field,
    target: Option<Object>,
) -> Result<Option<usize>, Abrupt> {
    let address = field_address(runtime, field, target)?;
    let is_settled =
        field.is_static() && runtime.statics.initialization(field.owner)? != crate::Initialization::Running;
    if field.is_read_only() && (is_settled || is_guarded_field(field)) {
        return Ok(None);
    }
    if field.is_static() {
        runtime.statics.prepare_static_store(field);
    } else if let Some(target) = target {
        require_writable_in(field, runtime.tables.class_of(target))?;
        prepare_instance_store(runtime, field);
    }
    Ok(Some(address))
}

fn prepare_instance_store(runtime: &Runtime, field: Field) {
    runtime.assumptions.note_write(field, Cause::Store);
    runtime.assumptions.settle_writes();
}

/// False if the field may not be changed any more.
pub fn set_field(
    runtime: &Runtime,
    field: Field,
    target: Option<Object>,
    value: Option<Object>,
) -> Result<bool, Abrupt> {
    let Some(address) = writable_field_address(runtime, field, target)? else { return Ok(false) };
    // SAFETY: this is the field, in an object that has it.
    let fits = unsafe { runtime.objects.write_boxed(address, held_as(runtime, field.ty)?, value) }?;
    if fits { Ok(true) } else { Err(wrong_type(field.ty).into()) }
}

/// The offset of a field in an object, or the address of a static, for the base library to use from now on with no check
/// but of types. 0 if the functions above may give another answer for another object, or at another time.
pub fn plain_field_place(runtime: &Runtime, field: Field, is_for_writing: bool) -> Result<usize, Fault> {
    let is_exposed = field.owner.definition().is_some_and(|owner| is_exposed_field(owner, field.record.flags));
    let is_plain = field.place() == Place::Field(field) && !field.owner.is_open && require_boxable(field.ty).is_ok();
    if !is_exposed || !is_plain || (is_for_writing && !is_always_writable(field)) {
        return Ok(0);
    }
    if !field.is_static() {
        runtime.field_layout(field.owner)?;
        if is_for_writing {
            prepare_instance_store(runtime, field);
        }
        return Ok(field.offset_in_object() as usize);
    }
    if runtime.statics.initialization(field.owner)? != crate::Initialization::Done {
        return Ok(0);
    }
    if is_for_writing {
        runtime.statics.prepare_static_store(field);
    }
    Ok(runtime.context().base() + runtime.statics.static_offset(field)? as usize)
}

/// The address of the variable in a cell, which is an array of one element of exactly that type.
fn cell_address(runtime: &Runtime, cell: Option<Object>, class: Class) -> Result<usize, Fault> {
    let class = held_as(runtime, class)?;
    let cell = cell
        .filter(|&cell| runtime.tables.class_of(cell).element() == Some(class) && runtime.objects.length_of(cell) == 1);
    Ok(runtime.objects.array_data(cell.ok_or_else(|| wrong_type(class))?))
}

/// What a call of `method` on `target` reaches, taking the object itself as its first argument.
fn bind_to_object(runtime: &Runtime, method: Method, target: Object) -> Result<Method, Fault> {
    if !runtime.tables.is_instance(target, method.owner) {
        return Err(wrong_type(method.owner));
    }
    runtime.tables.virtual_target(runtime.tables.class_of(target), method)
}

/// A string is made by a static method that stands in for its constructor.
fn stand_in(runtime: &Runtime, method: Method) -> Result<Method, Fault> {
    let makes_string = method.owner.primitive() == Some(Primitive::String) && method.name == ".ctor";
    if makes_string { runtime.string_factory(method) } else { Ok(method) }
}

/// Calls a method with the values in `cells`, or with byrefs to them, and leaves its result in the cell `result`.
/// `this` is `target` unless that is null, in which case it is in the first cell.
pub fn invoke(
    runtime: &Runtime,
    method: Method,
    target: Option<Object>,
    cells: Object,
    result: Option<Object>,
) -> Result<(), Abrupt> {
    require_callable(runtime, method)?;
    invoke_in_cells(runtime, method, target, cells, result)
}

/// [`invoke`], for a method that has been found callable.
pub(super) fn invoke_in_cells(
    runtime: &Runtime,
    method: Method,
    target: Option<Object>,
    cells: Object,
    result: Option<Object>,
) -> Result<(), Abrupt> {
    let mut words: Words = target.iter().map(|target| target.address() as u64).collect();
    let callee = match (stand_in(runtime, method)?, target) {
        (callee, None) => callee,
        (callee, Some(_)) if callee.is_static() => return Err(wrong_type(method.owner).into()),
        (callee, Some(target)) => bind_to_object(runtime, callee, target)?,
    };
    runtime.tables.entry(callee)?;
    if callee.is_object_constructor() {
        runtime.assumptions.note_construction_again(callee.owner)?;
        runtime.assumptions.settle_writes();
    }
    let signature = runtime.signature(callee)?;
    let params = &signature.params[words.len()..];
    if params.len() != runtime.objects.length_of(cells) as usize {
        return Err(FaultKind::Argument.with("Parameter count mismatch.").into());
    }
    let referent = |class: Class| if let Form::ByRef(target) = class.form { Some(target) } else { None };
    // Nothing allocates from here to the call, so the words stay valid even where the collector cannot see them.
    for (index, &param) in params.iter().enumerate() {
        // SAFETY: `cells` is an `Array[]` of this length.
        let cell = unsafe { read_reference(runtime.objects.array_data(cells) + 8 * index) };
        match referent(param) {
            Some(class) => words.push(cell_address(runtime, cell, class)? as u64),
            // SAFETY: the cell holds a variable of this type.
            None => words.extend(unsafe { runtime.objects.read_value(cell_address(runtime, cell, param)?, param) }?),
        }
    }
    // An override may return a subtype, so the cell is of the type that the caller knows.
    let declared = runtime.signature(if callee.is_static() { callee } else { method })?.result;
    let class = referent(declared).unwrap_or(declared);
    if class.is_void() {
        // SAFETY: each argument was read from a cell of its parameter's type.
        return unsafe { runtime.engine().call(callee, &words) }.map(drop);
    }
    let address = cell_address(runtime, result, class)?;
    if runtime.scalar_signature(callee)?.has_bulky_result {
        words.push(address as u64);
    }
    // SAFETY: each argument was read from a cell of its parameter's type.
    let mut value = unsafe { runtime.engine().call(callee, &words) }?;
    // SAFETY: the method returned a value of this type or a byref to one, and `address` pins the cell.
    unsafe {
        if class != declared {
            let source = value.first().filter(|&&source| source != 0).ok_or(FaultKind::NullReference)?;
            value = runtime.objects.read_value(*source as usize, class)?;
        }
        Ok(runtime.objects.write_value(address, class, &value)?)
    }
}

/// The base library and the methods of structs count on having a receiver.
fn takes_null_this(method: Method) -> bool {
    !method.assembly.trust.relies_on_its_users() && method.owner.is_reference() && method.record.body.is_some()
}

/// Whether `method` may be called as `invoke`, given what each says of its byrefs.
fn admits_contract(runtime: &Runtime, invoke: Method, method: Method) -> Result<bool, Fault> {
    if keeps_contract(runtime, invoke, method)? {
        return Ok(true);
    }
    let unsafe_code = runtime.settings.unsafe_code;
    let is_waived =
        unsafe_code.waives_byref_rules(invoke.assembly)? || unsafe_code.waives_byref_rules(method.assembly)?;
    if is_waived {
        runtime.assumptions.mark_punned(Cause::UnsafeReflection);
    }
    Ok(is_waived)
}

/// A delegate of `class` for `method`, or null if their signatures do not agree.
/// A closed delegate passes `target` as the first argument.
pub fn new_delegate(
    runtime: &Runtime,
    class: Class,
    method: Method,
    target: Option<Object>,
    is_closed: bool,
) -> Result<Option<Object>, Fault> {
    require_callable(runtime, method)?;
    bind_delegate(runtime, class, method, target, is_closed)
}

/// [`new_delegate`], for a method that has been found callable.
pub(super) fn bind_delegate(
    runtime: &Runtime,
    class: Class,
    method: Method,
    target: Option<Object>,
    is_closed: bool,
) -> Result<Option<Object>, Fault> {
    let is_callable = !method.is_open() && method.name != ".ctor" && !(method.is_static() && method.is_abstract());
    if class.category() != Some(Category::Delegate) || class.is_open || !is_callable {
        return Ok(None);
    }
    runtime.ancestors(class)?;
    let invoke = runtime.required_method(class, "Invoke")?;
    let (wanted, actual) = (runtime.signature(invoke)?, runtime.signature(method)?);
    let converts = |from: Class, to: Class| {
        (from.is_reference() && runtime.is_assignable(from, to)) || runtime.unboxes_as(from, to)
    };
    let (given, Some(taken)) = (&wanted.params[1..], actual.params.get(usize::from(is_closed)..)) else {
        return Ok(None);
    };
    let agrees = given.len() == taken.len()
        && given.iter().zip(taken).all(|(&given, &taken)| converts(given, taken))
        && converts(actual.result, wanted.result)
        && admits_contract(runtime, invoke, method)?;
    let accepts = |class: Class| target.is_none_or(|target| runtime.tables.is_instance(target, class));
    let callee = match target {
        _ if !agrees => return Ok(None),
        _ if !is_closed => runtime.thunk(Thunk::DropTarget, method),
        Some(target) if !method.is_static() && accepts(method.owner) => bind_to_object(runtime, method, target)?,
        None if !method.is_static() && takes_null_this(method) => method,
        None if !method.is_static() => runtime.thunk(Thunk::NullTarget, method),
        _ if method.is_static() && actual.params[0].is_reference() && accepts(actual.params[0]) => method,
        _ => return Ok(None),
    };
    make_delegate(runtime, class, if is_closed { target } else { None }, callee).map(Some)
}

pub fn delegate_for_pointer(
    runtime: &Runtime,
    class: Class,
    target: Option<Object>,
    code: u32,
) -> Result<Object, Fault> {
    if code == 0 {
        return Err(FaultKind::Argument.with("A delegate needs a method."));
    }
    // SAFETY: only code that may use pointers gets here, and it vouches for its function pointers.
    let method = unsafe { runtime.context().entry(code) }.method;
    make_delegate(runtime, class, target, runtime.delegate_callee(class, method)?)
}

/// A delegate of `class` that gives its arguments to `handler` in an array, or null if they cannot all be boxed.
pub fn packing_delegate(runtime: &Runtime, class: Class, handler: Object) -> Result<Option<Object>, Fault> {
    if class.category() != Some(Category::Delegate) || class.is_open {
        return Ok(None);
    }
    require_well_formed(runtime, class)?;
    let invoke = runtime.required_method(class, "Invoke")?;
    let signature = runtime.signature(invoke)?;
    let is_boxable = |class: Class| class.is_reference() || (class.is_value_type() && !class.is_byref_like());
    let is_packable = |param: &Class| is_boxable(if let Form::ByRef(target) = param.form { target } else { *param });
    if !signature.params.iter().all(is_packable) || !(signature.result.is_void() || is_boxable(signature.result)) {
        return Ok(None);
    }
    make_delegate(runtime, class, Some(handler), runtime.thunk(Thunk::Packing, invoke)).map(Some)
}

/// A delegate of `class` for the method's [`Thunk::Unpacking`], or null if only [`invoke`] can call the method.
pub fn unpacking_delegate(
    runtime: &Runtime,
    class: Class,
    method: Method,
    target: Object,
) -> Result<Option<Object>, Fault> {
    let (signature, owner) = (runtime.signature(method)?, method.owner);
    let is_held =
        |class: &Class| require_boxable(if let Form::ByRef(referent) = class.form { referent } else { *class }).is_ok();
    let has_boxes = signature.params.iter().all(is_held)
        && (signature.result.is_void() || is_held(&signature.result))
        && (method.is_static() || owner.nullable_of().is_none());
    let has_instances = || {
        !owner.is_abstract() && runtime.check_inherited(owner, Dropped::Instances, ANY, FaultKind::NotSupported).is_ok()
    };
    // It would take the thunk for its caller.
    let asks_for_caller = intrinsics::find(method).is_some_and(|row| matches!(row.becomes, Becomes::CallWithCaller));
    let is_callable = !method.is_open() && !asks_for_caller && require_callable(runtime, method).is_ok();
    if !has_boxes || !is_callable || (method.name == ".ctor" && !has_instances()) {
        return Ok(None);
    }
    make_delegate(runtime, class, Some(target), runtime.thunk(Thunk::Unpacking, method)).map(Some)
}

/// A delegate of `class` that calls the native function that `target` stands for.
pub fn foreign_delegate(runtime: &Runtime, class: Class, target: Object) -> Result<Object, Fault> {
    crate::natives::foreign::require_native_code(runtime)?;
    let invoke = runtime.required_method(class, "Invoke")?;
    make_delegate(runtime, class, Some(target), runtime.thunk(Thunk::Foreign, invoke))
}

/// `callee` must take `target`, and then what the delegate type's `Invoke` takes.
pub fn make_delegate(runtime: &Runtime, class: Class, target: Option<Object>, callee: Method) -> Result<Object, Fault> {
    let (code, delegate) = (runtime.tables.entry(callee)?.offset, runtime.objects.new_object(class)?);
    let target = target.map_or(0, |target| target.address() as u64);
    for (bits, (offset, access)) in [target, code.into()].into_iter().zip(runtime.delegate_fields()?) {
        // SAFETY: every delegate has these two fields.
        unsafe { write(runtime.context(), delegate.address() + offset as usize, access.scalar, bits) };
    }
    Ok(delegate)
}

/// What a function pointer to the method holds. Only unsafe code can call through one.
pub fn function_pointer(runtime: &Runtime, method: Method) -> Result<u64, Fault> {
    require_callable(runtime, method)?;
    if method.is_open() {
        return Err(FaultKind::InvalidOperation.with(format!("{method} has type parameters with no values")));
    }
    Ok(runtime.tables.entry(method)?.offset.into())
}

pub fn delegate_method(runtime: &Runtime, code: u32) -> Method {
    // SAFETY: a delegate's code is the offset of an entry.
    unsafe { runtime.context().entry(code) }.method
}
