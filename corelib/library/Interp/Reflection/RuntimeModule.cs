using System.IO;
using System.Reflection;
using System.Runtime.Serialization;

namespace Interp.Reflection;

/// <summary>An assembly has exactly one.</summary>
internal sealed class RuntimeModule(RuntimeAssembly assembly) : Module, IAttributed
{
    private const string NoFile = "<Unknown>";
    private const BindingFlags Own = BindingFlags.DeclaredOnly;

    public override Assembly Assembly => assembly;
    public override string ScopeName => assembly.IsLibrary ? "System.Private.CoreLib.dll" : assembly.Record.name + ".dll";
    public override string Name => assembly.Location == "" && !assembly.IsLibrary ? NoFile : ScopeName;
    public override string FullyQualifiedName => assembly.Location == "" ? NoFile : assembly.Location;
    public override Guid ModuleVersionId => assembly.Manifest.versionId is { Length: 16 } bytes ? new Guid(bytes) : Guid.Empty;
    public override int MDStreamVersion => 0x20000;
    public override int MetadataToken => 1;

    /// <summary>The class that holds what belongs to no other. Null in the base library.</summary>
    internal RuntimeType Globals => (RuntimeType)assembly.FindDefinition(RuntimeType.GlobalsName, ignoreCase: false);

    AttributeRecord[] IAttributed.Records => Natives.AssemblyAttributes(assembly.handle, ofModule: true);
    IAttributed IAttributed.Parent => null;
    RuntimeAssembly IAttributed.Home => assembly;

    public override bool IsResource() => false;
    public override void GetPEKind(out PortableExecutableKinds peKind, out ImageFileMachine machine) =>
        (peKind, machine) = (PortableExecutableKinds.ILOnly, ImageFileMachine.I386);

    public override Type[] GetTypes() => assembly.GetTypes();
    public override Type GetType(string className, bool throwOnError, bool ignoreCase) => assembly.GetType(className, throwOnError, ignoreCase);
    public override FieldInfo[] GetFields(BindingFlags bindingFlags) => Globals?.GetFields(bindingFlags | Own) ?? [];
    public override MethodInfo[] GetMethods(BindingFlags bindingFlags) => Globals?.GetMethods(bindingFlags | Own) ?? [];
    public override FieldInfo GetField(string name, BindingFlags bindingAttr) =>
        Globals?.GetField(name, bindingAttr) ?? (name is null ? throw new ArgumentNullException(nameof(name)) : null);

    public override Type ResolveType(int metadataToken, Type[] genericTypeArguments, Type[] genericMethodArguments) =>
        Resolve<Type>(metadataToken);
    public override FieldInfo ResolveField(int metadataToken, Type[] genericTypeArguments, Type[] genericMethodArguments) =>
        Resolve<FieldInfo>(OfSomeRow(metadataToken));
    public override MethodBase ResolveMethod(int metadataToken, Type[] genericTypeArguments, Type[] genericMethodArguments) =>
        Resolve<MethodBase>(metadataToken);
    public override MemberInfo ResolveMember(int metadataToken, Type[] genericTypeArguments, Type[] genericMethodArguments) =>
        Resolve<MemberInfo>(metadataToken);
    public override byte[] ResolveSignature(int metadataToken) => throw Unresolved(OfSomeRow(metadataToken));
    public override string ResolveString(int metadataToken) => throw Unresolved(metadataToken);

    public override object[] GetCustomAttributes(bool inherit) => AttributeSearch.Create(this, typeof(object), false);
    public override object[] GetCustomAttributes(Type attributeType, bool inherit) => AttributeSearch.Create(this, attributeType, false);
    public override bool IsDefined(Type attributeType, bool inherit) => AttributeSearch.Any(this, attributeType, false);
    public override IList<CustomAttributeData> GetCustomAttributesData() => AttributeSearch.Describe(this);
    public override void GetObjectData(SerializationInfo info, StreamingContext context) => throw new PlatformNotSupportedException();

    protected override MethodInfo GetMethodImpl(string name, BindingFlags bindingAttr, Binder binder, CallingConventions callConvention,
        Type[] types, ParameterModifier[] modifiers) =>
        Overloads.ForTypes(Globals?.Methods(name, bindingAttr | Own) ?? [], bindingAttr, binder, callConvention, types, modifiers);

    private static Exception Unresolved(int metadataToken) => Tokens.IsFoundOnlyInIL(metadataToken)
        ? Fail.Lacking("Only the tokens of types, fields and methods that the module defines can be resolved.")
        : new ArgumentException($"Token 0x{metadataToken:x8} is not valid here.", nameof(metadataToken));

    private T Resolve<T>(int metadataToken) where T : MemberInfo
    {
        int table = metadataToken & Tokens.TableMask;
        if (table is not (Tokens.Type or Tokens.Field or Tokens.Method)) throw Unresolved(metadataToken);
        foreach (RuntimeType type in GetTypes())
        {
            MemberInfo[] members = table == Tokens.Type ? [type] : table == Tokens.Field ? type.Declared.Fields
                : [.. type.Declared.Methods, .. type.Declared.Constructors];
            if (Array.Find(members, member => member.MetadataToken == metadataToken) is { } found)
                return found as T ?? throw Unresolved(metadataToken);
        }
        throw OutOfScope(metadataToken);
    }

    private int OfSomeRow(int metadataToken) => Tokens.CanNameRow(metadataToken) ? metadataToken : throw OutOfScope(metadataToken);

    private ArgumentOutOfRangeException OutOfScope(int metadataToken) =>
        new(nameof(metadataToken), $"Token 0x{metadataToken:x8} is not valid in the scope of module {this}.");
}
