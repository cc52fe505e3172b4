using System.Configuration.Assemblies;
using System.Globalization;
using System.IO;
using System.Runtime.Serialization;
using System.Text;
using Interp.Reflection;

namespace System.Reflection;

public sealed class AssemblyName : ICloneable, IDeserializationCallback, ISerializable
{
    private byte[] publicKey, publicKeyToken;
    /// <summary>An assembly may have a culture for which no <see cref="CultureInfo"/> can be made.</summary>
    internal string cultureName;

    public AssemblyName() { }

    public AssemblyName(string assemblyName)
    {
        ArgumentException.ThrowIfNullOrEmpty(assemblyName);
        if (assemblyName[0] == '\0') Fail.Argument("String cannot have zero length.");
        if (!AssemblyNameText.TryParse(assemblyName, this)) throw new FileLoadException("The given assembly name was invalid.", assemblyName);
    }

    public string Name { get; set; }
    public Version Version { get; set; }
    public string CodeBase { get; set; }
    public string EscapedCodeBase => CodeBase is null ? null : EscapeCodeBase(CodeBase);
    public AssemblyNameFlags Flags { get; set => field = value & ~(AssemblyNameFlags)0xEF0; }
    public AssemblyHashAlgorithm HashAlgorithm { get; set; }
    public AssemblyVersionCompatibility VersionCompatibility { get; set; } = AssemblyVersionCompatibility.SameMachine;
    public string FullName => string.IsNullOrEmpty(Name) ? "" : AssemblyNameText.Format(this);

    /// <summary>Kept as text, so that a name may have a culture that the library lacks.</summary>
    public string CultureName { get => cultureName; set => CultureInfo = value is null ? null : new CultureInfo(value); }
    public CultureInfo CultureInfo { get => cultureName is null ? null : new CultureInfo(cultureName); set => cultureName = value?.Name; }

    // .NET keeps three bits of each, and passes over a value that names nothing.
    public AssemblyContentType ContentType { get; set => field = ((int)value & 7) <= 1 ? (AssemblyContentType)((int)value & 7) : field; }
    public ProcessorArchitecture ProcessorArchitecture
    {
        get;
        set => field = ((int)value & 7) <= (int)ProcessorArchitecture.Arm ? (ProcessorArchitecture)((int)value & 7) : field;
    }

    public StrongNameKeyPair KeyPair { get => throw StrongNameKeyPair.NotSupported(); set => throw StrongNameKeyPair.NotSupported(); }

    public static AssemblyName GetAssemblyName(string assemblyFile)
    {
        // A bad path fails as it does for any file, and not as it does for an assembly.
        ArgumentException.ThrowIfNullOrEmpty(assemblyFile);
        IO.File.OpenRead(assemblyFile).Dispose();
        return Assembly.LoadFrom(assemblyFile).GetName();
    }

    public static bool ReferenceMatchesDefinition(AssemblyName reference, AssemblyName definition)
    {
        if (reference == definition) return true;
        ArgumentNullException.ThrowIfNull(reference);
        ArgumentNullException.ThrowIfNull(definition);
        return string.Equals(reference.Name ?? "", definition.Name ?? "", StringComparison.OrdinalIgnoreCase);
    }

    public byte[] GetPublicKey() => publicKey;
    public byte[] GetPublicKeyToken() => publicKeyToken ??= publicKey is null ? null : PublicKeyToken.Of(publicKey);
    public void SetPublicKeyToken(byte[] publicKeyToken) => this.publicKeyToken = publicKeyToken;

    public void SetPublicKey(byte[] publicKey)
    {
        this.publicKey = publicKey;
        Flags = publicKey is null ? Flags & ~AssemblyNameFlags.PublicKey : Flags | AssemblyNameFlags.PublicKey;
    }

    public object Clone()
    {
        var copy = (AssemblyName)MemberwiseClone();
        (copy.publicKey, copy.publicKeyToken) = ((byte[])publicKey?.Clone(), (byte[])publicKeyToken?.Clone());
        return copy;
    }

    public void GetObjectData(SerializationInfo info, StreamingContext context) => throw new PlatformNotSupportedException();
    public void OnDeserialization(object sender) => throw new PlatformNotSupportedException();
    public override string ToString() => FullName;

    /// <summary>Escapes the bytes that a URI may not hold, and leaves its punctuation and its escapes.</summary>
    internal static string EscapeCodeBase(string codeBase)
    {
        var escaped = new StringBuilder();
        byte[] bytes = Encoding.UTF8.GetBytes(codeBase ?? "");
        for (int i = 0; i < bytes.Length; i++)
        {
            char letter = (char)bytes[i];
            bool isEscape = bytes.AsSpan(i) is [(byte)'%', var high, var low, ..]
                && char.IsAsciiHexDigit((char)high) && char.IsAsciiHexDigit((char)low);
            if (isEscape || char.IsAsciiLetterOrDigit(letter) || ";/?:@&=+$,#[]!'()*-._~".Contains(letter)) escaped.Append(letter);
            else escaped.Append('%').Append(bytes[i].ToString("X2"));
        }
        return escaped.ToString();
    }
}

/// <summary>As on .NET, nothing can be signed.</summary>
public class StrongNameKeyPair : IDeserializationCallback, ISerializable
{
    public StrongNameKeyPair(byte[] keyPairArray) => throw NotSupported();
    public StrongNameKeyPair(FileStream keyPairFile) => throw NotSupported();
    public StrongNameKeyPair(string keyPairContainer) => throw NotSupported();
    protected StrongNameKeyPair(SerializationInfo info, StreamingContext context) => throw NotSupported();

    public byte[] PublicKey => throw NotSupported();

    void IDeserializationCallback.OnDeserialization(object sender) => throw NotSupported();
    void ISerializable.GetObjectData(SerializationInfo info, StreamingContext context) => throw NotSupported();

    internal static PlatformNotSupportedException NotSupported() => new("Strong-name signing is not supported on this platform.");
}
