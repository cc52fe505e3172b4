namespace System;

// A multicast delegate's target is an array of members, and its code is a stub that calls each of them. A member may have members
// too, so a long list is a tree, whose nodes are shared: adding or removing a call copies only a few short arrays.
//
// When a node is full, all but its first member become one bundle, which is added to that first member in the same way. So each level
// fills up many times more slowly than the one above it, and the tree stays shallow.
public abstract partial class Delegate
{
    private const int MostMembers = 12;

    private bool IsMulticast => target is Delegate[] && code == MulticastCode;
    private Delegate[] Members => Unsafe.As<Delegate[]>(target);

    /// <summary>The code of every multicast delegate of this type, which the methods below take as <c>stub</c>.</summary>
    private nint MulticastCode
    {
        get
        {
            var type = (RuntimeType)GetType();
            return type.multicastCode != 0 ? type.multicastCode : type.multicastCode = Natives.MulticastCode(this);
        }
    }

    /// <summary>The single delegate that is called last.</summary>
    private Delegate Last => IsMulticast ? Members[^1].Last : this;

    private static Delegate AppendAll(Delegate list, ReadOnlySpan<Delegate> singles)
    {
        foreach (Delegate single in singles) list = list is null ? single : list.Append(single, list.MulticastCode);
        return list;
    }

    private Delegate Append(Delegate next, nint stub)
    {
        if (code != stub) return Calling([this, next], stub);
        Delegate[] members = Members;
        if (members.Length == MostMembers) return Calling([members[0].Append(Calling(Except(members, 0), stub), stub), next], stub);
        var longer = new Delegate[members.Length + 1];
        Array.Copy(members, longer, members.Length);
        longer[^1] = next;
        return Calling(longer, stub);
    }

    /// <summary>Takes out the last call that is the same as a single delegate's.</summary>
    private Delegate WithoutLast(Delegate single)
    {
        if (!IsMulticast) return target == single.target && code == single.code ? null : this;
        Delegate rest = WithoutLastMember(single, code), only = rest;

        // A node may have just one member, which keeps the levels apart. But a delegate with just one call must be single.
        while (only.code == code && only.Members is [var member]) only = member;
        return only.code == code ? rest : only;
    }

    /// <summary>Gives this node if it has no such call, and null if it has no other.</summary>
    private Delegate WithoutLastMember(Delegate single, nint stub)
    {
        Delegate[] members = Members;
        for (int i = members.Length - 1; i >= 0; i--)
        {
            Delegate member = members[i], rest = null;
            if (member.code == stub) rest = member.WithoutLastMember(single, stub);
            else if (member.target != single.target || member.code != single.code) continue;
            if ((object)rest == member) continue;
            if (rest is null) return members.Length == 1 ? null : Calling(Except(members, i), stub);
            var changed = new Delegate[members.Length];
            Array.Copy(members, changed, members.Length);
            changed[i] = rest;
            return Calling(changed, stub);
        }
        return this;
    }

    private static Delegate[] Except(Delegate[] members, int index)
    {
        var rest = new Delegate[members.Length - 1];
        Array.Copy(members, rest, index);
        Array.Copy(members, index + 1, rest, index, rest.Length - index);
        return rest;
    }

    /// <summary>A delegate of this type.</summary>
    private Delegate Calling(Delegate[] members, nint stub)
    {
        var multicast = Unsafe.As<Delegate>(Natives.CloneObject(this));
        multicast.target = members;
        multicast.code = stub;
        return multicast;
    }

    /// <summary>The single delegates, in the order of their calls.</summary>
    private Delegate[] Flatten()
    {
        if (!IsMulticast) return [this];
        var singles = new Delegate[CountCalls(code)];
        CopyCalls(singles, 0, code);
        return singles;
    }

    private int CountCalls(nint stub)
    {
        int count = 0;
        foreach (Delegate member in Members) count += member.code == stub ? member.CountCalls(stub) : 1;
        return count;
    }

    /// <summary>Gives the index after the last.</summary>
    private int CopyCalls(Delegate[] into, int index, nint stub)
    {
        foreach (Delegate member in Members)
        {
            if (member.code == stub) index = member.CopyCalls(into, index, stub);
            else into[index++] = member;
        }
        return index;
    }
}
