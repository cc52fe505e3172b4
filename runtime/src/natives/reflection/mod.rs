//! The primitives under `System.Reflection`. Filtering, overload binding and attribute decoding are written in C#.
//!
//! Memory safety is settled here: [`access`] checks every receiver and argument, and [`exposure`] keeps the
//! base library's insides out of reach.

mod access;
mod assemblies;
mod exposure;
mod members;
mod own_members;
mod records;
mod trimming;
mod types;

use self::access::{
    delegate_for_pointer, delegate_method, foreign_delegate, function_pointer, invoke, new_delegate, packing_delegate,
    plain_field_place, run_class_constructor, unpacking_delegate,
};
pub use self::access::{field_address, get_field, make_delegate, new_instance, set_field, writable_field_address};
use self::assemblies::{
    assembly_attributes, assembly_resource, assembly_resource_names, assembly_type, assembly_type_names,
    describe_assembly, describe_manifest, library_aliases, load_assembly_bytes, load_assembly_file, load_assembly_name,
    loaded_assemblies, row_counts, why_assembly_is_absent,
};
pub(super) use self::exposure::require_cloneable;
pub use self::exposure::{
    hides_fields, is_exposed_definition, is_exposed_field, is_guarded_field, is_guarded_secret, needs_one_construction,
    require_callable,
};
use self::members::{
    declared_fields, declared_methods, describe_method, fields_to_marshal, instantiate_method, method_details,
    method_implementation, method_slot, type_details,
};
pub(super) use self::members::{declared_parameter_types, details};
use self::own_members::{initialize_own, invoke_own, new_own_delegate, own_methods};
use self::trimming::{require_members_kept, require_types_kept};
use self::types::{
    base_type, compose_type, describe_type, instantiate_type, is_assignable, require_present, supertypes, type_name,
    type_size,
};

natives! {
    TypeName => type_name(_, _),
    DescribeType => describe_type(_),
    TypeSize => type_size(_),
    RequirePresent => require_present(_),
    BaseType => base_type(_),
    Supertypes => supertypes(_),
    IsAssignable => is_assignable(_, _),
    InstantiateType => instantiate_type(_, _),
    ComposeType => compose_type(_, _, _),
    TypeDetails => type_details(_),
    DeclaredFields => declared_fields(_),
    HidesFields => hides_fields(_),
    DeclaredMethods => declared_methods(_),
    DescribeMethod => describe_method(_),
    MethodSlot => method_slot(_),
    MethodDetails => method_details(_),
    InstantiateMethod => instantiate_method(_, _),
    MethodImplementation => method_implementation(_, _),
    NewInstance => new_instance(_),
    NeedsOneConstruction => needs_one_construction(_),
    RunClassConstructor => run_class_constructor(_),
    GetField => get_field(_, _),
    SetField => set_field(_, _, _),
    PlainFieldPlace => plain_field_place(_, _),
    Invoke => invoke(_, _, _, _),
    NewDelegate => new_delegate(_, _, _, _),
    OwnMethods => own_methods(_, _),
    InitializeOwn => initialize_own(_, _),
    InvokeOwn => invoke_own(_, _, _, _),
    NewOwnDelegate => new_own_delegate(_, _, _),
    DelegateForPointer => delegate_for_pointer(_, _, _),
    ForeignDelegate => foreign_delegate(_, _),
    FieldsToMarshal => fields_to_marshal(_),
    PackingDelegate => packing_delegate(_, _),
    UnpackingDelegate => unpacking_delegate(_, _, _),
    FunctionPointer => function_pointer(_),
    DelegateMethod => delegate_method(_),
    LoadAssemblyFile => load_assembly_file(_),
    LoadAssemblyBytes => load_assembly_bytes(_),
    LoadAssemblyName => load_assembly_name(_),
    WhyAssemblyIsAbsent => why_assembly_is_absent(_),
    LibraryAliases => library_aliases(),
    LoadedAssemblies => loaded_assemblies(),
    DescribeAssembly => describe_assembly(_),
    AssemblyAttributes => assembly_attributes(_, _),
    DescribeManifest => describe_manifest(_),
    RowCounts => row_counts(_, _),
    AssemblyTypeNames => assembly_type_names(_),
    AssemblyType => assembly_type(_, _),
    AssemblyResourceNames => assembly_resource_names(_),
    RequireMembersKept => require_members_kept(_, _, _, _),
    RequireTypesKept => require_types_kept(_, _),
    AssemblyResource => assembly_resource(_, _),
}
