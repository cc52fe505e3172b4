using System.Configuration.Assemblies;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Runtime.Serialization;
using System.Security;
using Interp.Reflection;

namespace System.Reflection;

public abstract class Assembly : ICustomAttributeProvider, ISerializable
{
    private const BindingFlags PublicInstance = BindingFlags.Public | BindingFlags.Instance;

    private static Assembly chosenEntry;
    private static bool isEntryChosen;

    protected Assembly() { }

    public virtual event ModuleResolveEventHandler ModuleResolve
    {
        add => throw Unanswered.NotImplemented();
        remove => throw Unanswered.NotImplemented();
    }

    public virtual string FullName => throw Unanswered.NotImplemented();
    public virtual string Location => throw Unanswered.NotImplemented();
    public virtual string CodeBase => throw Unanswered.NotImplemented();
    public virtual string EscapedCodeBase => AssemblyName.EscapeCodeBase(CodeBase);
    public virtual string ImageRuntimeVersion => throw Unanswered.NotImplemented();
    public virtual bool IsDynamic => false;
    public virtual bool IsCollectible => true;
    public bool IsFullyTrusted => true;
    public virtual bool ReflectionOnly => throw Unanswered.NotImplemented();
    public virtual bool GlobalAssemblyCache => throw Unanswered.NotImplemented();
    public virtual long HostContext => throw Unanswered.NotImplemented();
    public virtual SecurityRuleSet SecurityRuleSet => SecurityRuleSet.None;
    public virtual MethodInfo EntryPoint => throw Unanswered.NotImplemented();
    public virtual Module ManifestModule => throw Unanswered.NotImplemented();
    public virtual IEnumerable<Module> Modules => GetLoadedModules(true);
    public virtual IEnumerable<TypeInfo> DefinedTypes => Array.ConvertAll(GetTypes(), type => type.GetTypeInfo());
    public virtual IEnumerable<Type> ExportedTypes => GetExportedTypes();
    public virtual IEnumerable<CustomAttributeData> CustomAttributes => GetCustomAttributesData();

    public static bool operator ==(Assembly left, Assembly right) => (object)left == right || (right is not null && left?.Equals(right) == true);
    public static bool operator !=(Assembly left, Assembly right) => !(left == right);

    public static Assembly GetAssembly(Type type) => (type ?? throw new ArgumentNullException(nameof(type))).Module?.Assembly;
    public static Assembly GetEntryAssembly() => isEntryChosen ? chosenEntry : RuntimeAssembly.Entry;
    // A direct call goes to Caller instead, which knows the calling assembly.
    public static Assembly GetExecutingAssembly() => RuntimeAssembly.Entry ?? RuntimeAssembly.Library;
    public static string CreateQualifiedName(string assemblyName, string typeName) => $"{typeName}, {assemblyName}";

    [StackTraceHidden]
    public static Assembly GetCallingAssembly() => (new StackFrame(1).GetMethod() ?? new StackFrame().GetMethod())?.Module.Assembly;

    public static void SetEntryAssembly(Assembly assembly)
    {
        if (assembly is not (null or RuntimeAssembly)) Fail.Argument("Assembly must be a runtime Assembly object.");
        (chosenEntry, isEntryChosen) = (assembly, true);
    }

    public static Assembly Load(string assemblyString) => Load(new AssemblyName(assemblyString));
    public static Assembly Load(AssemblyName assemblyRef) =>
        AssemblyLoading.ByName(assemblyRef ?? throw new ArgumentNullException(nameof(assemblyRef)), null);
    public static Assembly Load(byte[] rawAssembly) => Load(rawAssembly, null);
    public static Assembly Load(byte[] rawAssembly, byte[] rawSymbolStore) =>
        AssemblyLoading.FromBytes(rawAssembly ?? throw new ArgumentNullException(nameof(rawAssembly)));
    public static Assembly UnsafeLoadFrom(string assemblyFile) => LoadFrom(assemblyFile);
    public static Assembly LoadFrom(string assemblyFile, byte[] hashValue, AssemblyHashAlgorithm hashAlgorithm) =>
        throw new NotSupportedException("Assembly.LoadFrom with hashValue is not supported.");

    public static Assembly LoadFrom(string assemblyFile)
    {
        ArgumentException.ThrowIfNullOrEmpty(assemblyFile);
        return AssemblyLoading.FromFile(assemblyFile);
    }

    public static Assembly LoadFile(string path)
    {
        ArgumentNullException.ThrowIfNull(path);
        if (!Path.IsPathRooted(path)) Fail.Argument($"Path \"{path}\" is not an absolute path.", nameof(path));
        return AssemblyLoading.FromFile(path);
    }

    public static Assembly LoadWithPartialName(string partialName)
    {
        try
        {
            return Load(partialName);
        }
        catch (FileNotFoundException)
        {
            return null;
        }
    }

    public static Assembly ReflectionOnlyLoad(byte[] rawAssembly) => throw Unanswered.ReflectionOnly();
    public static Assembly ReflectionOnlyLoad(string assemblyString) => throw Unanswered.ReflectionOnly();
    public static Assembly ReflectionOnlyLoadFrom(string assemblyFile) => throw Unanswered.ReflectionOnly();

    public virtual AssemblyName GetName() => GetName(false);
    public virtual AssemblyName GetName(bool copiedName) => throw Unanswered.NotImplemented();
    public virtual AssemblyName[] GetReferencedAssemblies() => throw Unanswered.NotImplemented();
    public virtual Assembly GetSatelliteAssembly(CultureInfo culture) => throw Unanswered.NotImplemented();
    public virtual Assembly GetSatelliteAssembly(CultureInfo culture, Version version) => throw Unanswered.NotImplemented();

    public virtual Module GetModule(string name) => throw Unanswered.NotImplemented();
    public Module[] GetModules() => GetModules(false);
    public virtual Module[] GetModules(bool getResourceModules) => throw Unanswered.NotImplemented();
    public Module[] GetLoadedModules() => GetLoadedModules(false);
    public virtual Module[] GetLoadedModules(bool getResourceModules) => throw Unanswered.NotImplemented();
    public Module LoadModule(string moduleName, byte[] rawModule) => LoadModule(moduleName, rawModule, null);
    public virtual Module LoadModule(string moduleName, byte[] rawModule, byte[] rawSymbolStore) => throw Unanswered.NotImplemented();

    public virtual Type[] GetExportedTypes() => throw Unanswered.NotImplemented();
    public virtual Type[] GetForwardedTypes() => throw Unanswered.NotImplemented();
    public virtual Type GetType(string name) => GetType(name, false, false);
    public virtual Type GetType(string name, bool throwOnError) => GetType(name, throwOnError, false);
    public virtual Type GetType(string name, bool throwOnError, bool ignoreCase) => throw Unanswered.NotImplemented();

    public virtual Type[] GetTypes()
    {
        Type[] types = [];
        foreach (Module module in GetModules(false)) types = [.. types, .. module.GetTypes()];
        return types;
    }

    public object CreateInstance(string typeName) => CreateInstance(typeName, false);
    public object CreateInstance(string typeName, bool ignoreCase) =>
        CreateInstance(typeName, ignoreCase, PublicInstance, null, null, null, null);
    public virtual object CreateInstance(string typeName, bool ignoreCase, BindingFlags bindingAttr, Binder binder, object[] args,
        CultureInfo culture, object[] activationAttributes) => GetType(typeName, false, ignoreCase) is { } type
        ? Activator.CreateInstance(type, bindingAttr, binder, args, culture, activationAttributes) : null;

    public virtual string[] GetManifestResourceNames() => throw Unanswered.NotImplemented();
    public virtual ManifestResourceInfo GetManifestResourceInfo(string resourceName) => throw Unanswered.NotImplemented();
    public virtual Stream GetManifestResourceStream(string name) => throw Unanswered.NotImplemented();
    public virtual Stream GetManifestResourceStream(Type type, string name) => throw Unanswered.NotImplemented();
    public virtual FileStream GetFile(string name) => throw Unanswered.NotImplemented();
    public virtual FileStream[] GetFiles() => GetFiles(false);
    public virtual FileStream[] GetFiles(bool getResourceModules) => throw Unanswered.NotImplemented();

    public virtual object[] GetCustomAttributes(bool inherit) => throw Unanswered.NotImplemented();
    public virtual object[] GetCustomAttributes(Type attributeType, bool inherit) => throw Unanswered.NotImplemented();
    public virtual bool IsDefined(Type attributeType, bool inherit) => throw Unanswered.NotImplemented();
    public virtual IList<CustomAttributeData> GetCustomAttributesData() => throw Unanswered.NotImplemented();
    public virtual void GetObjectData(SerializationInfo info, StreamingContext context) => throw Unanswered.NotImplemented();
    public override bool Equals(object o) => (object)this == o;
    public override int GetHashCode() => Natives.IdentityHash(this);
    public override string ToString() => FullName ?? base.ToString();
}

public delegate Module ModuleResolveEventHandler(object sender, ResolveEventArgs e);

public class ManifestResourceInfo(Assembly containingAssembly, string containingFileName, ResourceLocation resourceLocation)
{
    public virtual Assembly ReferencedAssembly => containingAssembly;
    public virtual string FileName => containingFileName;
    public virtual ResourceLocation ResourceLocation => resourceLocation;
}
