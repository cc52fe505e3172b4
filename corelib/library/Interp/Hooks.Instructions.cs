using System.Reflection;

namespace Interp;

// The rare instructions that become calls.
internal static partial class Hooks
{
    internal static Exception AsException(object thrown) =>
        thrown is null or Exception ? (Exception)thrown : new RuntimeWrappedException(thrown);

    internal static RuntimeMethodHandle HandleOfMethod(nint method) => MethodBase.Of(method).MethodHandle;

    internal static RuntimeFieldHandle HandleOfField(Type owner, string name)
    {
        const BindingFlags Declared =
            BindingFlags.DeclaredOnly | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;
        return (owner.GetField(name, Declared) ?? throw new MissingFieldException(owner.FullName, name)).FieldHandle;
    }

    internal static Delegate DelegateForPointer(Type type, object target, nint function) =>
        Natives.DelegateForPointer(type.TypeHandle.Value, target, function);

    /// <summary>How an interpreted expression tree becomes a delegate of any type.</summary>
    internal static Delegate PackingDelegate(Type type, Func<object[], object> handler) =>
        Natives.PackingDelegate(RuntimeType.Of(type).TypeHandle.Value, handler)
        ?? throw Fail.Lacking("An expression tree cannot become a delegate that takes or gives what cannot be boxed.");

    /// <summary>The serializer also lists the members of collections that it writes item by item, so listing must not fail.</summary>
    internal static MemberInfo[] MembersToSerialize(Type type, BindingFlags flags)
    {
        bool missesFields = (flags & BindingFlags.NonPublic) != 0 && type is RuntimeType real && Natives.HidesFields(real.handle);
        return missesFields ? [.. type.GetMembers(flags), new Reflection.HiddenFields(type)] : type.GetMembers(flags);
    }

    internal static object CallPacked(object handler, object[] arguments) => ((Func<object[], object>)handler)(arguments);
}
