namespace System;

public struct RuntimeTypeHandle
{
    internal readonly RuntimeType type;

    internal RuntimeTypeHandle(RuntimeType type) => this.type = type;
}

public struct RuntimeFieldHandle
{
    internal RuntimeFieldHandle(nint value) => Value = value;

    public nint Value { get; }
}

public struct RuntimeMethodHandle
{
    internal RuntimeMethodHandle(nint value) => Value = value;

    public nint Value { get; }
}
