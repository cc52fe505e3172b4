namespace System.Reflection;

public sealed class TargetInvocationException(string message, Exception inner) : ApplicationException(message, inner)
{
    public TargetInvocationException(Exception inner) : this("Exception has been thrown by the target of an invocation.", inner) { }
}

public class TargetException(string message, Exception inner) : ApplicationException(message, inner)
{
    public TargetException() : this(null, null) { }
    public TargetException(string message) : this(message, null) { }
}

public sealed class TargetParameterCountException(string message, Exception inner) : ApplicationException(message, inner)
{
    public TargetParameterCountException() : this("Number of parameters specified does not match the expected number.", null) { }
    public TargetParameterCountException(string message) : this(message, null) { }
}

public sealed class AmbiguousMatchException(string message, Exception inner) : SystemException(message, inner)
{
    public AmbiguousMatchException() : this("Ambiguous match found.", null) { }
    public AmbiguousMatchException(string message) : this(message, null) { }
}

public class CustomAttributeFormatException(string message, Exception inner) : FormatException(message, inner)
{
    public CustomAttributeFormatException() : this("Binary format of the specified custom attribute was invalid.", null) { }
    public CustomAttributeFormatException(string message) : this(message, null) { }
}

public sealed class ReflectionTypeLoadException(Type[] classes, Exception[] exceptions, string message) : SystemException(message)
{
    public ReflectionTypeLoadException(Type[] classes, Exception[] exceptions) : this(classes, exceptions, null) { }

    public Type[] Types { get; } = classes ?? [];
    public Exception[] LoaderExceptions { get; } = exceptions ?? [];
}

public class InvalidFilterCriteriaException(string message, Exception inner) : ApplicationException(message, inner)
{
    public InvalidFilterCriteriaException() : this("Specified filter criteria was invalid.") { }
    public InvalidFilterCriteriaException(string message) : this(message, null) { }
}
