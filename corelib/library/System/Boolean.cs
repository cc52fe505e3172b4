namespace System;

public readonly struct Boolean
{
    private readonly bool value;

    public int CompareTo(bool value) => this.value == value ? 0 : value ? -1 : 1;
}
