using System.Reflection;

namespace System;

// Each handle holds an object rather than a number, so that it cannot be made from plain bytes.

public struct RuntimeTypeHandle : IEquatable<RuntimeTypeHandle>
{
    internal readonly RuntimeType type;

    internal RuntimeTypeHandle(RuntimeType type) => this.type = type;

    public nint Value => type?.handle ?? 0;

    public bool Equals(RuntimeTypeHandle handle) => type == handle.type;
    public override bool Equals(object obj) => obj is RuntimeTypeHandle other && Equals(other);
    public override int GetHashCode() => RuntimeHelpers.GetHashCode(type);
}

public struct RuntimeFieldHandle : IEquatable<RuntimeFieldHandle>
{
    internal readonly FieldInfo field;

    internal RuntimeFieldHandle(FieldInfo field) => this.field = field;

    public nint Value => this.field?.Handle ?? 0;

    public static bool operator ==(RuntimeFieldHandle left, RuntimeFieldHandle right) => left.Value == right.Value;
    public static bool operator !=(RuntimeFieldHandle left, RuntimeFieldHandle right) => left.Value != right.Value;

    public bool Equals(RuntimeFieldHandle handle) => Value == handle.Value;
    public override bool Equals(object obj) => obj is RuntimeFieldHandle other && Equals(other);
    public override int GetHashCode() => Value.GetHashCode();
}

public struct RuntimeMethodHandle : IEquatable<RuntimeMethodHandle>
{
    internal readonly MethodBase method;

    internal RuntimeMethodHandle(MethodBase method) => this.method = method;

    public nint Value => method?.Handle ?? 0;

    public static bool operator ==(RuntimeMethodHandle left, RuntimeMethodHandle right) => left.Value == right.Value;
    public static bool operator !=(RuntimeMethodHandle left, RuntimeMethodHandle right) => left.Value != right.Value;

    public bool Equals(RuntimeMethodHandle handle) => Value == handle.Value;
    public override bool Equals(object obj) => obj is RuntimeMethodHandle other && Equals(other);
    public override int GetHashCode() => Value.GetHashCode();
}
