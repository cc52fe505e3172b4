using System.Diagnostics.CodeAnalysis;

namespace System.Reflection;

public enum NullabilityState { Unknown, NotNull, Nullable }

public sealed class NullabilityInfo
{
    internal NullabilityInfo(Type type, NullabilityState state, NullabilityInfo elementType, NullabilityInfo[] arguments) =>
        (Type, ReadState, WriteState, ElementType, GenericTypeArguments) = (type, state, state, elementType, arguments);

    public Type Type { get; }
    public NullabilityState ReadState { get; internal set; }
    public NullabilityState WriteState { get; internal set; }
    public NullabilityInfo ElementType { get; }
    public NullabilityInfo[] GenericTypeArguments { get; }
}

/// <summary>Reads the annotations that the C# compiler leaves. It knows them by name, since an assembly may have its own copies.</summary>
public sealed class NullabilityInfoContext
{
    private const string CompilerNamespace = "System.Runtime.CompilerServices.", AnalysisNamespace = "System.Diagnostics.CodeAnalysis.";

    public NullabilityInfo Create(FieldInfo fieldInfo)
    {
        ArgumentNullException.ThrowIfNull(fieldInfo);
        IList<CustomAttributeData> marks = fieldInfo.GetCustomAttributesData();
        return Adjusted(Describe(fieldInfo, fieldInfo.FieldType, AsDeclared(fieldInfo).FieldType, marks), marks, marks);
    }

    public NullabilityInfo Create(EventInfo eventInfo)
    {
        ArgumentNullException.ThrowIfNull(eventInfo);
        return Describe(eventInfo, eventInfo.EventHandlerType, AsDeclared(eventInfo).EventHandlerType, eventInfo.GetCustomAttributesData());
    }

    public NullabilityInfo Create(PropertyInfo propertyInfo)
    {
        ArgumentNullException.ThrowIfNull(propertyInfo);
        (MethodInfo getter, MethodInfo setter) = (propertyInfo.GetMethod, propertyInfo.SetMethod);
        NullabilityInfo info =
            Describe(propertyInfo, propertyInfo.PropertyType, AsDeclared(propertyInfo).PropertyType, propertyInfo.GetCustomAttributesData());
        Adjusted(info, getter?.ReturnParameter.GetCustomAttributesData() ?? [], setter?.GetParameters()[^1].GetCustomAttributesData() ?? []);
        if (getter is null) info.ReadState = NullabilityState.Unknown;
        if (setter is null) info.WriteState = NullabilityState.Unknown;
        return info;
    }

    public NullabilityInfo Create(ParameterInfo parameterInfo)
    {
        ArgumentNullException.ThrowIfNull(parameterInfo);
        MemberInfo declared = AsDeclared(parameterInfo.Member);
        Type declaredType = parameterInfo.Position < 0 ? ((MethodInfo)declared).ReturnType
            : Interp.Reflection.Overloads.ParametersOf(declared)[parameterInfo.Position].ParameterType;
        IList<CustomAttributeData> marks = parameterInfo.GetCustomAttributesData();
        return Adjusted(Describe(parameterInfo.Member, parameterInfo.ParameterType, declaredType, marks), marks, marks);
    }

    /// <summary>The member with its class's and its own type parameters in place of the arguments.</summary>
    private static T AsDeclared<T>(T member) where T : MemberInfo
    {
        if (member.DeclaringType is { IsConstructedGenericType: true } owner)
            return (T)owner.GetGenericTypeDefinition().GetMemberWithSameMetadataDefinitionAs(member);
        return member is MethodInfo { IsConstructedGenericMethod: true } method ? (T)(MemberInfo)method.GetGenericMethodDefinition() : member;
    }

    private static CustomAttributeData Named(IList<CustomAttributeData> marks, string fullName) =>
        Array.Find([.. marks], mark => mark.AttributeType.FullName == fullName);

    private static NullabilityInfo Adjusted(NullabilityInfo info, IList<CustomAttributeData> onReading, IList<CustomAttributeData> onWriting)
    {
        bool Says(IList<CustomAttributeData> marks, string name) => Named(marks, AnalysisNamespace + name) is not null;
        Type type = info.Type.IsByRef || info.Type.IsPointer ? info.Type.GetElementType() : info.Type;
        bool canBeNull = !type.IsValueType || type.NullableOf is not null;
        if (Says(onReading, nameof(NotNullAttribute))) info.ReadState = NullabilityState.NotNull;
        else if (canBeNull && (Says(onReading, nameof(MaybeNullAttribute)) || Says(onReading, nameof(MaybeNullWhenAttribute))))
            info.ReadState = NullabilityState.Nullable;
        if (Says(onWriting, nameof(DisallowNullAttribute))) info.WriteState = NullabilityState.NotNull;
        else if (canBeNull && Says(onWriting, nameof(AllowNullAttribute))) info.WriteState = NullabilityState.Nullable;
        return info;
    }

    private static NullabilityInfo Describe(MemberInfo member, Type type, Type declared, IList<CustomAttributeData> marks) =>
        new Annotations(member, marks).Describe(type, declared);

    /// <summary>One state for each reference type and generic struct in a type, in the order in which they are written.</summary>
    private sealed class Annotations(MemberInfo member, IList<CustomAttributeData> marks)
    {
        private readonly object stated = Named(marks, CompilerNamespace + nameof(NullableAttribute))?.ConstructorArguments[0].Value;
        private int index;

        internal NullabilityInfo Describe(Type type, Type declared)
        {
            (Type value, declared) = (Referent(type), Referent(declared));
            if (declared.IsGenericParameter) return Substituted(type, declared, Next());
            NullabilityState state = NullabilityState.NotNull;
            if (value.NullableOf is { } inner) (value, declared, state) = (inner, declared.NullableOf, NullabilityState.Nullable);
            if (!value.IsValueType) state = Next();
            else if (value.IsGenericType || declared.IsGenericParameter) Next();
            if (declared.IsGenericParameter) declared = value;
            return new(type, state, value.IsArray ? Describe(value.GetElementType(), declared.GetElementType()) : null, Arguments(value, declared));
        }

        private static Type Referent(Type type) => type.IsByRef || type.IsPointer ? type.GetElementType() : type;

        private NullabilityInfo[] Arguments(Type type, Type declared)
        {
            if (!type.IsGenericType) return [];
            (Type[] arguments, Type[] asDeclared) = (type.GetGenericArguments(), declared.GetGenericArguments());
            var described = new NullabilityInfo[arguments.Length];
            for (int i = 0; i < described.Length; i++) described[i] = Describe(arguments[i], asDeclared[i]);
            return described;
        }

        /// <summary>A plain <c>T</c> may be null unless its constraints, or the subclass that gave it a value, say otherwise.</summary>
        private NullabilityInfo Substituted(Type type, Type parameter, NullabilityState written)
        {
            NullabilityInfo info = new Annotations(null, []).Describe(type, Referent(type).IsGenericParameter ? typeof(object) : type);
            if (Referent(type).IsValueType) return info;
            if (written == NullabilityState.NotNull && GivenBySubclass(parameter) is { } given) return given;
            if (written == NullabilityState.NotNull) written = new Annotations(parameter, parameter.GetCustomAttributesData()).Next();
            (info.ReadState, info.WriteState) = (written, written);
            return info;
        }

        private NullabilityInfo GivenBySubclass(Type parameter)
        {
            Type heir = member?.ReflectedType;
            if (parameter.IsGenericMethodParameter || heir == member?.DeclaringType) return null;
            while (heir is not null && heir.BaseType != member.DeclaringType) heir = heir.BaseType;
            if (heir is null) return null;
            Type definition = heir.IsGenericType ? heir.GetGenericTypeDefinition() : heir;
            NullabilityInfo inherited = NullabilityInfoContext.Describe(heir, heir.BaseType, definition.BaseType, heir.GetCustomAttributesData());
            return inherited.GenericTypeArguments[parameter.GenericParameterPosition];
        }

        private NullabilityState Next()
        {
            object state = stated is IList<CustomAttributeTypedArgument> each ? (index < each.Count ? each[index++].Value : null) : stated;
            for (MemberInfo scope = member; state is null && scope is not null; scope = Around(scope))
                state = Named(scope.GetCustomAttributesData(), CompilerNamespace + nameof(NullableContextAttribute))?.ConstructorArguments[0].Value;
            return state is byte number and <= (byte)NullabilityState.Nullable ? (NullabilityState)number : NullabilityState.Unknown;
        }

        private static MemberInfo Around(MemberInfo scope) =>
            scope is Type { IsGenericMethodParameter: true } parameter ? parameter.DeclaringMethod : scope.DeclaringType;
    }
}
