// The library has the member, and cannot do what it is asked.
int swallowed = 0;
for (int turn = 0; turn < 3; turn++)
{
    try { Array.CreateInstance(typeof(int), [2], [1]); }
    catch (NotSupportedException) { swallowed++; }
}
Console.WriteLine($"swallowed {swallowed}");
