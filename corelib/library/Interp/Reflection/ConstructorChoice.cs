using System.Reflection;

namespace Interp.Reflection;

/// <summary>A constructor that the default binder chose. It goes only by the flags and by the arguments' types.</summary>
internal sealed class ConstructorChoice(BindingFlags flags, Type[] types, ConstructorInfo chosen)
{
    /// <summary>Null unless the question is the same again.</summary>
    internal ConstructorInfo For(BindingFlags asked, object[] args)
    {
        if (asked != flags || args.Length != types.Length) return null;
        for (int i = 0; i < args.Length; i++)
        {
            if ((object)args[i]?.GetType() != types[i]) return null;
        }
        return chosen;
    }
}
