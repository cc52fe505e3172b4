using System.Reflection;

namespace Interp.Reflection;

/// <summary>The filters that <see cref="Type"/> and <see cref="Module"/> offer.</summary>
internal static class MemberFilters
{
    internal static bool HasName(MemberInfo member, object pattern) => NameFits(member, pattern, BindingFlags.Default);
    internal static bool HasNameInAnyCase(MemberInfo member, object pattern) => NameFits(member, pattern, BindingFlags.IgnoreCase);

    /// <summary>The access must be the one asked for, if one is, and the member must have each of the other flags that count.</summary>
    internal static bool HasAttributes(MemberInfo member, object criteria)
    {
        const int Access = (int)MethodAttributes.MemberAccessMask;
        const MethodAttributes OfMethods = MethodAttributes.Static | MethodAttributes.Final | MethodAttributes.Virtual
            | MethodAttributes.Abstract | MethodAttributes.SpecialName;
        const FieldAttributes OfFields = FieldAttributes.Static | FieldAttributes.InitOnly | FieldAttributes.Literal
            | FieldAttributes.NotSerialized | FieldAttributes.PinvokeImpl;
        if (criteria is not null && member is not (MethodBase or FieldInfo)) return false;
        if (criteria is not (int or Enum) || Type.GetTypeCode(criteria.GetType()) != TypeCode.Int32)
            throw new InvalidFilterCriteriaException("An Int32 must be provided for the filter criteria.");
        int wanted = (int)criteria;
        (int actual, int counted) = member is MethodBase method ? ((int)method.Attributes, (int)OfMethods)
            : ((int)((FieldInfo)member).Attributes, (int)OfFields);
        return ((wanted & Access) == 0 || (wanted & Access) == (actual & Access)) && (wanted & counted & ~actual) == 0;
    }

    private static bool NameFits(MemberInfo member, object pattern, BindingFlags flags) => pattern is string text
        ? MemberSearch.ForPattern(flags, text.Trim()).Fits(member.Name)
        : throw new InvalidFilterCriteriaException("A String must be provided for the filter criteria.");
}
