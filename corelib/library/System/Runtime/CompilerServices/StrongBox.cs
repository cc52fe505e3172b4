namespace System.Runtime.CompilerServices;

public class StrongBox<T>
{
    public T Value;

    public StrongBox() { }
    public StrongBox(T value) => Value = value;
}
