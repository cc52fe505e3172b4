using System.Reflection;
using Interp.Reflection;

namespace System;

public abstract partial class Type : MemberInfo
{
    internal readonly nint handle;
    private TypeRecord record;
    private EnumTable enumTable;

    private protected Type() { }

    public override string Name => Natives.TypeName(handle, 0);
    public string FullName => Natives.TypeName(handle, 1);
    public bool IsEnum => Record.kind == TypeKind.Enum;
    public bool IsValueType => Record.kind is TypeKind.Enum or TypeKind.Struct;
    public bool IsArray => Record.kind is TypeKind.Vector or TypeKind.MultiArray;

    internal TypeRecord Record => record ??= Natives.DescribeType(handle);
    internal EnumTable EnumTable => enumTable ??= new EnumTable(this);

    public static Type GetTypeFromHandle(RuntimeTypeHandle handle) => handle.type;
    public static bool operator ==(Type left, Type right) => (object)left == right;
    public static bool operator !=(Type left, Type right) => (object)left != right;

    public Type GetElementType() => IsArray ? Record.inner : null;
    public Type GetEnumUnderlyingType() => Natives.DeclaredFields(handle)[0].type;
    public override bool Equals(object o) => (object)this == o;
    public override int GetHashCode() => Natives.IdentityHash(this);
    public override string ToString() => Natives.TypeName(handle, 2);
}
