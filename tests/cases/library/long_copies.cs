// Runs of memory that are taken in several pieces, overlapping in both directions.
const int Length = 3_000_000;
int[] numbers = [.. Enumerable.Range(0, Length)];
Array.Copy(numbers, 0, numbers, 3, Length - 3);
Console.WriteLine(Enumerable.Range(3, Length - 3).Count(index => numbers[index] != index - 3));
Array.Copy(numbers, 5, numbers, 0, Length - 5);
Console.WriteLine(Enumerable.Range(0, Length - 5).Count(index => numbers[index] != index + 2));
var clone = (int[])numbers.Clone();
Console.WriteLine(clone.AsSpan().SequenceEqual(numbers));
clone[^1]++;
Console.WriteLine(clone.AsSpan().SequenceEqual(numbers));
Array.Clear(clone, 1, Length - 2);
Console.WriteLine(clone.Count(number => number != 0));
