using System.Runtime.Serialization;

namespace System.Resources;

[Serializable]
public class MissingManifestResourceException : SystemException
{
    public MissingManifestResourceException() : this(null, null) { }
    public MissingManifestResourceException(string message) : this(message, null) { }
    public MissingManifestResourceException(string message, Exception inner) : base(message ?? "Unable to find manifest resource.", inner) =>
        HResult = unchecked((int)0x80131532);
    protected MissingManifestResourceException(SerializationInfo info, StreamingContext context) : base(info, context) { }
}

[Serializable]
public class MissingSatelliteAssemblyException : SystemException
{
    public MissingSatelliteAssemblyException() : this(null, (Exception)null) { }
    public MissingSatelliteAssemblyException(string message) : this(message, (Exception)null) { }
    public MissingSatelliteAssemblyException(string message, string cultureName) : this(message) => CultureName = cultureName;
    protected MissingSatelliteAssemblyException(SerializationInfo info, StreamingContext context) : base(info, context) { }

    public MissingSatelliteAssemblyException(string message, Exception inner)
        : base(message ?? "Resource lookup fell back to the ultimate fallback resources in a satellite assembly, but that satellite "
            + "either was not found or could not be loaded. Please consider reinstalling or repairing the application.", inner) =>
        HResult = unchecked((int)0x80131536);

    public string CultureName { get; }
}
