// The rarer searches of spans, also through the overloads on writable spans that compilers before C# 14 choose.
using System.Buffers;
using System.Text;

Span<int> numbers = [3, 1, 4, 1, 5, 9, 2, 6, 3];
SearchValues<char> vowels = SearchValues.Create("aeiou");
Span<char> word = "education".ToCharArray();

Show(MemoryExtensions.ContainsAny(numbers, 7, 8), MemoryExtensions.ContainsAny(numbers, 7, 8, 9), MemoryExtensions.ContainsAny(word, vowels));
Show(MemoryExtensions.ContainsAnyExcept(numbers[..1], 3), MemoryExtensions.ContainsAnyExcept(numbers[..4], 1, 3));
Show(MemoryExtensions.IndexOfAny(numbers, 9, 5, 2), MemoryExtensions.IndexOfAnyExcept(numbers, 3, 1, 4));
Show(MemoryExtensions.LastIndexOfAny(numbers, 1, 4), MemoryExtensions.LastIndexOfAnyExcept(word[..8], vowels));
Show(MemoryExtensions.IndexOfAnyInRange(numbers, 4, 5), MemoryExtensions.LastIndexOfAnyInRange(numbers, 4, 5));
Show(MemoryExtensions.LastIndexOfAnyExceptInRange(numbers, 2, 6), numbers.LastIndexOfAnyInRange(10, 20));
Show(MemoryExtensions.Overlaps(numbers, numbers[2..], out int offset), offset, MemoryExtensions.Count(numbers, [1, 5]));
Show(string.Join(",", MemoryExtensions.Trim(numbers, [3, 6, 1]).ToArray()), numbers.CountAny(1, 3), word.CountAny(vowels));

ReadOnlySpan<string> names = ["a", "B", "c", "A"];
IEqualityComparer<string> anyCase = StringComparer.OrdinalIgnoreCase;
Show(names.IndexOfAny("x", "y", "b", anyCase), names.LastIndexOfAny("b", "C", anyCase), names.LastIndexOfAnyExcept("a", anyCase));
Show(names.ContainsAnyExcept("a", "b", "C", anyCase), names.IndexOfAnyExcept("A", "b", anyCase), names.CountAny(["a"], anyCase));
var replaced = new string[5];
names.Replace(replaced, "A", "z", anyCase);
Show(string.Join(",", replaced));
word.ReplaceAnyExcept(vowels, '-');
Show(word.ToString());
word.ReplaceAny(vowels, '*');
Show(word.ToString());

Memory<char> padded = "  pad ".ToCharArray();
ReadOnlyMemory<int> zeros = new[] { 0, 0, 7, 0, 8, 0 };
Show($"[{padded.Trim()}] [{padded.TrimStart()}] [{padded.TrimEnd(' ')}]", zeros.Trim(0).Length, zeros.TrimStart([0, 7]).Length);
var segment = new ArraySegment<int>([1, 2, 3, 4, 5], 1, 3);
Show(segment.AsMemory(1).Length, segment.AsMemory(1, 1).Span[0], segment.AsSpan(^1)[0]);

CompositeFormat pair = CompositeFormat.Parse("{0,3}:{1:F1} ");
Show(new StringBuilder().AppendFormat(null, pair, 1, 2.0).AppendFormat(null, pair, "a", 3, "unused"));

static void Show(params object[] values) => Console.WriteLine(string.Join(" | ", values));
