using System.Reflection;

namespace Interp.Reflection;

/// <summary>A member that the runtime describes.</summary>
internal interface IRuntimeMember : IAttributed
{
    /// <summary>One of <c>Public</c> and <c>NonPublic</c>, with one of <c>Static</c> and <c>Instance</c>.</summary>
    BindingFlags Binding { get; }
    /// <summary>Whether subclasses show the member, as they do unless it is private.</summary>
    bool IsInherited { get; }
    bool CanHide { get; }

    /// <summary>Whether this member keeps one of a base class, with the same name, out of lists of members.</summary>
    bool Hides(MemberInfo inherited);
    /// <summary>The same member with another <c>ReflectedType</c>.</summary>
    MemberInfo Through(RuntimeType reflected);
}

/// <summary>
/// The members that one type declares or inherits, the most derived class's first. Each has one object for each type that it
/// is found through, so members compare by reference.
/// </summary>
internal sealed class VisibleMembers(RuntimeType type)
{
    private Entry[] fields, methods, constructors, properties, events, nestedTypes;
    private Dictionary<nint, MethodBase> inheritedMethods;
    private bool? isTrimmed;

    internal static BindingFlags BindingOf(bool isPublic, bool isStatic) =>
        (isPublic ? BindingFlags.Public : BindingFlags.NonPublic) | (isStatic ? BindingFlags.Static : BindingFlags.Instance);

    /// <summary>The method as found through this type.</summary>
    internal MethodBase Method(Callable code)
    {
        if ((object)code.Owner == type || code.Member is ConstructorInfo) return code.Member;
        inheritedMethods ??= [];
        if (!inheritedMethods.TryGetValue(code.Handle, out MethodBase method))
            inheritedMethods[code.Handle] = method = new RuntimeMethodInfo(code, type);
        return method;
    }

    internal T[] Find<T>(MemberTypes kind, MemberSearch search) where T : MemberInfo
    {
        var found = new List<MemberInfo>();
        AddFound(kind, search, found);
        var members = new T[found.Count];
        for (int i = 0; i < members.Length; i++) members[i] = (T)found[i];
        return members;
    }

    /// <summary>The array is of the kind's own class if only one kind is asked for.</summary>
    internal MemberInfo[] FindAll(MemberTypes kinds, MemberSearch search)
    {
        if ((kinds & MemberTypes.TypeInfo) != 0) kinds = kinds & ~MemberTypes.TypeInfo | MemberTypes.NestedType;
        var found = new List<MemberInfo>();
        foreach (MemberTypes kind in (ReadOnlySpan<MemberTypes>)
            [MemberTypes.Method, MemberTypes.Constructor, MemberTypes.Property, MemberTypes.Event, MemberTypes.Field, MemberTypes.NestedType])
        {
            if ((kinds & kind) != 0) AddFound(kind, search, found);
        }
        MemberInfo[] members = kinds switch
        {
            MemberTypes.Method => new MethodInfo[found.Count],
            MemberTypes.Constructor => new ConstructorInfo[found.Count],
            MemberTypes.Method | MemberTypes.Constructor => new MethodBase[found.Count],
            MemberTypes.Property => new PropertyInfo[found.Count],
            MemberTypes.Event => new EventInfo[found.Count],
            MemberTypes.Field => new FieldInfo[found.Count],
            MemberTypes.NestedType => new Type[found.Count],
            _ => new MemberInfo[found.Count],
        };
        for (int i = 0; i < members.Length; i++) members[i] = found[i];
        return members;
    }

    private static MemberInfo[] ConstantsFirst(FieldInfo[] fields) =>
        [.. Array.FindAll(fields, field => field.IsLiteral), .. Array.FindAll(fields, field => !field.IsLiteral)];

    private void AddFound(MemberTypes kind, MemberSearch search, List<MemberInfo> found)
    {
        if (isTrimmed ??= HasTrimmedAncestor()) RequireKept(kind, search);
        Entry[] entries = kind switch
        {
            MemberTypes.Field => fields ??= Gather(kind),
            MemberTypes.Method => methods ??= Gather(kind),
            MemberTypes.Constructor => constructors ??= Gather(kind),
            MemberTypes.Property => properties ??= Gather(kind),
            MemberTypes.Event => events ??= Gather(kind),
            _ => nestedTypes ??= Gather(kind),
        };
        // With DeclaredOnly turned over, a member is found if the search has every flag that the member needs.
        BindingFlags granted = search.flags ^ BindingFlags.DeclaredOnly;
        foreach (Entry entry in entries)
        {
            if ((entry.needs & ~granted) == 0 && search.Fits(entry.name)) found.Add(entry.shown ??= entry.member.Through(type));
        }
    }

    private Entry[] Gather(MemberTypes kind)
    {
        List<Entry> entries = [], hiders = [];
        // A type parameter counts these as its own.
        RuntimeType own = kind is MemberTypes.Property or MemberTypes.Event or MemberTypes.NestedType ? type.Bound : type;
        foreach (RuntimeType level in Levels(kind))
        {
            int nearerHiders = hiders.Count;
            foreach (MemberInfo declared in level.IsInterface && level != type ? ConstantsFirst(level.Declared.Fields) : level.Declared.OfKind(kind))
            {
                var entry = new Entry(declared, isInherited: (object)level != own);
                if ((object)level != type && kind != MemberTypes.NestedType && !entry.member.IsInherited) continue;
                bool isHidden = false;
                for (int i = 0; i < nearerHiders && !isHidden; i++) isHidden = hiders[i].name == entry.name && hiders[i].member.Hides(declared);
                if (isHidden) continue;
                entries.Add(entry);
                if (entry.member.CanHide) hiders.Add(entry);
            }
        }
        return entries.ToArray();
    }

    /// <summary>The types whose members this one shows. The static fields of its interfaces are among those.</summary>
    private List<RuntimeType> Levels(MemberTypes kind)
    {
        if (kind is MemberTypes.Constructor or MemberTypes.NestedType) return [kind == MemberTypes.NestedType ? type.Bound : type];
        List<RuntimeType> levels = [type];
        for (RuntimeType level = type.Base; level is not null; level = level.Base) levels.Add(level);
        if (kind != MemberTypes.Field) return levels;
        foreach (Type contract in type.Bound.GetInterfaces()) levels.Add((RuntimeType)contract);
        return levels;
    }

    private bool HasTrimmedAncestor()
    {
        foreach (RuntimeAssembly assembly in RuntimeAssembly.Loaded())
        {
            if (assembly.IsTrimmed) return Levels(MemberTypes.Field).Exists(level => level.Home.IsTrimmed);
        }
        return false;
    }

    /// <summary>Throws if trimming may have changed what a search finds.</summary>
    private void RequireKept(MemberTypes kind, MemberSearch search)
    {
        const BindingFlags HiddenStatic = BindingFlags.Static | BindingFlags.NonPublic;
        foreach (RuntimeType level in (search.flags & BindingFlags.DeclaredOnly) != 0 ? [type] : Levels(kind))
        {
            bool showsStatics = level == type || (search.flags & BindingFlags.FlattenHierarchy) != 0;
            BindingFlags flags = showsStatics ? search.flags : search.flags & ~BindingFlags.Static;
            if (kind == MemberTypes.Constructor)
            {
                if ((flags & HiddenStatic) == HiddenStatic && search.Fits(".cctor")) Natives.RequireMembersKept(level.handle, kind, ".cctor", 0);
                if ((flags & BindingFlags.Instance) != 0 && search.Fits(".ctor")) Natives.RequireMembersKept(level.handle, kind, ".ctor", 0);
            }
            // Instance fields are never trimmed.
            else if (kind != MemberTypes.Field || (flags & BindingFlags.Static) != 0)
            {
                Natives.RequireMembersKept(level.handle, kind, search.name, search.how);
            }
        }
    }

    private sealed class Entry
    {
        internal readonly IRuntimeMember member;
        internal readonly string name;
        internal readonly BindingFlags needs;
        internal MemberInfo shown;

        internal Entry(MemberInfo declared, bool isInherited)
        {
            (member, name) = ((IRuntimeMember)declared, declared is Type ? TypeName.Unescape(declared.Name) : declared.Name);
            needs = member.Binding;
            if (isInherited) needs |= BindingFlags.DeclaredOnly | ((needs & BindingFlags.Static) != 0 ? BindingFlags.FlattenHierarchy : 0);
        }
    }
}
