namespace System;

[Serializable]
public struct Nullable<T> where T : struct
{
    private readonly bool hasValue;
    internal T value;

    public Nullable(T value)
    {
        this.value = value;
        hasValue = true;
    }

    public readonly bool HasValue => hasValue;

    public readonly T Value
    {
        get
        {
            if (!hasValue) Fail.InvalidOperation("Nullable object must have a value.");
            return value;
        }
    }

    public static implicit operator T?(T value) => new T?(value);
    public static explicit operator T(T? value) => value.Value;

    public readonly T GetValueOrDefault() => value;
    public readonly T GetValueOrDefault(T defaultValue) => hasValue ? value : defaultValue;
    public override bool Equals(object other) => hasValue ? other != null && value.Equals(other) : other == null;
    public override int GetHashCode() => hasValue ? value.GetHashCode() : 0;
    public override string ToString() => hasValue ? value.ToString() : "";
}

public static partial class Nullable
{
    public static int Compare<T>(T? n1, T? n2) where T : struct =>
        n1.HasValue && n2.HasValue ? Comparer<T>.Default.Compare(n1.value, n2.value) : n1.HasValue.CompareTo(n2.HasValue);

    public static bool Equals<T>(T? n1, T? n2) where T : struct =>
        n1.HasValue == n2.HasValue && (!n1.HasValue || EqualityComparer<T>.Default.Equals(n1.value, n2.value));

    public static Type GetUnderlyingType(Type nullableType) =>
        (nullableType ?? throw new ArgumentNullException(nameof(nullableType))).NullableOf;

    public static ref readonly T GetValueRefOrDefaultRef<T>(ref readonly T? nullable) where T : struct => ref nullable.value;
}
