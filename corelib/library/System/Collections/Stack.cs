namespace System.Collections;

[Serializable]
public class Stack : ICollection, ICloneable
{
    private readonly Stack<object> items;

    public Stack() => items = new();
    public Stack(int initialCapacity) => items = new(initialCapacity);
    public Stack(ICollection col) => items = new(ArrayList.Boxed(col));

    public virtual int Count => items.Count;
    public virtual bool IsSynchronized => false;
    public virtual object SyncRoot => this;

    public static Stack Synchronized(Stack stack) =>
        new SynchronizedStack(stack ?? throw new ArgumentNullException(nameof(stack)));

    public virtual void Push(object obj) => items.Push(obj);
    public virtual object Pop() => items.Pop();
    public virtual object Peek() => items.Peek();
    public virtual void Clear() => items.Clear();
    public virtual bool Contains(object obj) => items.Contains(obj);
    public virtual object Clone() => new Stack(new Stack(items));
    public virtual object[] ToArray() => items.ToArray();
    public virtual void CopyTo(Array array, int index)
    {
        Copying.CheckRank(array);
        Copying.Check(CopyRules.Lenient, array, index, Count);
        foreach (object item in items)
        {
            if (array is object[] objects) objects[index++] = item;
            else array.SetValue(item, index++);
        }
    }

    public virtual IEnumerator GetEnumerator() => items.GetEnumerator();
}
