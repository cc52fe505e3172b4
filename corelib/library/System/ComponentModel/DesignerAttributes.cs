namespace System.ComponentModel;

[AttributeUsage(AttributeTargets.All)]
public sealed class BrowsableAttribute(bool browsable) : Attribute
{
    public static readonly BrowsableAttribute Yes = new(true), No = new(false), Default = Yes;

    public bool Browsable => browsable;

    public override bool Equals(object obj) => obj is BrowsableAttribute other && other.Browsable == Browsable;
    public override int GetHashCode() => Browsable.GetHashCode();
    public override bool IsDefaultAttribute() => Equals(Default);
}

[AttributeUsage(AttributeTargets.All)]
public sealed class ReadOnlyAttribute(bool isReadOnly) : Attribute
{
    public static readonly ReadOnlyAttribute Yes = new(true), No = new(false), Default = No;

    public bool IsReadOnly => isReadOnly;

    public override bool Equals(object obj) => obj is ReadOnlyAttribute other && other.IsReadOnly == IsReadOnly;
    public override int GetHashCode() => IsReadOnly.GetHashCode();
    public override bool IsDefaultAttribute() => Equals(Default);
}

[AttributeUsage(AttributeTargets.All)]
public sealed class TypeConverterAttribute(string typeName) : Attribute
{
    public static readonly TypeConverterAttribute Default = new();

    public TypeConverterAttribute() : this("") { }
    public TypeConverterAttribute(Type type) : this((type ?? throw new ArgumentNullException(nameof(type))).AssemblyQualifiedName) { }

    public string ConverterTypeName { get; } = typeName ?? throw new ArgumentNullException(nameof(typeName));

    public override bool Equals(object obj) => obj is TypeConverterAttribute other && other.ConverterTypeName == ConverterTypeName;
    public override int GetHashCode() => ConverterTypeName.GetHashCode();
}
