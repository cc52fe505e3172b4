// Long delegates and immutable collections take random edits, beside plain collections that take the same.
using System.Collections.Immutable;

static class Program
{
    static readonly Random random = new(7);
    static readonly List<int> called = [];

    record struct Clashing(int Value)
    {
        public override int GetHashCode() => Value % 13;
    }

    static void Main()
    {
        Delegates();
        Lists();
        Maps();
        CallbacksThatRead();
    }

    static long Digest(IEnumerable<int> items) => items.Aggregate(0L, (digest, item) => digest * 31 + item);

    static void Delegates()
    {
        Func<int>[] handlers = [.. Enumerable.Range(0, 40).Select(id => (Func<int>)(() => { called.Add(id); return id; }))];
        Func<int> all = null;
        var kept = new List<Func<int>>();
        for (int step = 0; step < 6000; step++)
        {
            Func<int> handler = handlers[random.Next(handlers.Length)];
            if (random.Next(100) == 0) handler += handlers[random.Next(handlers.Length)];
            all = random.Next(10) < (step < 3000 ? 9 : 0) ? all + handler : all - handler;
            if (step % 500 == 20) kept.Add(all);
        }
        foreach (Func<int> version in kept)
        {
            called.Clear();
            int last = version();
            Delegate[] singles = version.GetInvocationList();
            Delegate rebuilt = Delegate.Combine(singles);
            Console.WriteLine($"{singles.Length} {Digest(called)} {last} {version.Target == handlers[last].Target} "
                + $"{rebuilt.Equals(version)} {rebuilt.GetHashCode() == version.GetHashCode()} {singles.All(one => one.HasSingleTarget)}");
            Delegate rest = version;
            foreach (Delegate single in singles[..^1]) rest = Delegate.Remove(rest, single);
            Console.WriteLine($"{rest.HasSingleTarget} {rest.Equals(handlers[last])} {Delegate.Remove(rest, singles[^1]) is null} "
                + $"{Delegate.Remove(version, Delegate.Combine(singles[1..])).Equals(singles[0])}");
        }

        // The newest comes and goes again and again, which must not make the calls nest ever deeper.
        all = null;
        for (int i = 0; i < 3000; i++) all = all + handlers[0] + handlers[1] - handlers[1];
        all = (() => new System.Diagnostics.StackTrace().FrameCount) + all + (() => new System.Diagnostics.StackTrace().FrameCount);
        Console.WriteLine($"{all.GetInvocationList().Length} {all() < 20}");
    }

    static void Lists()
    {
        List<int> model = [.. Enumerable.Range(0, 3000)];
        ImmutableList<int>.Builder builder = ImmutableList.CreateBuilder<int>();
        builder.AddRange(model);
        var versions = new List<(ImmutableList<int> List, long Digest)>();
        for (int step = 0; step < 600; step++)
        {
            int at = random.Next(3) == 0 ? model.Count - 1 - random.Next(9) : random.Next(model.Count);
            int count = random.Next(Math.Min(60, model.Count - at)), item = random.Next(5000);
            int[] items = [.. Enumerable.Range(item, random.Next(90))];
            switch (random.Next(12))
            {
                case 0: builder.Add(item); model.Add(item); break;
                case 1: builder.Insert(at, item); model.Insert(at, item); break;
                case 2: builder.RemoveAt(at); model.RemoveAt(at); break;
                case 3: builder.InsertRange(at, items); model.InsertRange(at, items); break;
                case 4: builder.RemoveRange(at, count); model.RemoveRange(at, count); break;
                case 5: builder.AddRange(items); model.AddRange(items); break;
                case 6: for (int i = 0; i < 3 * count; i++) builder[i * 7] = model[i * 7] = item + i; break;
                case 7: Require(builder.Remove(item) == model.Remove(item)); break;
                case 8: Require(builder.GetRange(at, count).SequenceEqual(model.GetRange(at, count))); break;
                case 9:
                    Require(builder.FindIndex(at, count, x => x % 17 == 0) == model.FindIndex(at, count, x => x % 17 == 0));
                    Require(builder.FindLastIndex(at, at / 90, x => x % 17 == 0) == model.FindLastIndex(at, at / 90, x => x % 17 == 0));
                    break;
                case 10:
                    var copy = new int[count + 1];
                    builder.CopyTo(at, copy, 1, count);
                    Require(copy.Skip(1).SequenceEqual(model.GetRange(at, count)));
                    break;
                case 11 when step % 4 == 0:
                    builder.Reverse(at, count);
                    model.Reverse(at, count);
                    versions.Add((builder.ToImmutable(), Digest(model)));
                    Require(builder.ToImmutable() == versions[^1].List);
                    builder = versions[^1].List.ToBuilder();
                    break;
            }
            Require(builder.Count == model.Count && builder[at / 2] == model[at / 2] && builder.ItemRef(model.Count - 1) == model[^1]);
        }
        Console.WriteLine($"{builder.Count} {Digest(builder)} {versions.Count} {versions.All(it => Digest(it.List) == it.Digest)}");
    }

    static void Maps()
    {
        var model = new Dictionary<Clashing, int>();
        var map = ImmutableDictionary<Clashing, int>.Empty;
        for (int step = 0; step < 1000; step++)
        {
            var key = new Clashing(random.Next(200));
            Require(map.TryGetValue(key, out int value) == model.TryGetValue(key, out int expected) && value == expected);
            if (step % 3 == 0) map = model.Remove(key) ? map.Remove(key) : map;
            else map = map.SetItem(key, model[key] = step);
        }
        Console.WriteLine($"{map.Count} {Digest(map.Values.Order())}");
    }

    static void CallbacksThatRead()
    {
        ImmutableList<int>.Builder Filled(params int[] items)
        {
            var filled = ImmutableList.CreateBuilder<int>();
            foreach (int item in items) filled.Add(item);
            return filled;
        }

        var builder = Filled(1, 2, 3, 4);
        Console.WriteLine($"{builder.RemoveAll(x => builder.Exists(y => y < 0) || x < 3)} {string.Join(' ', builder)}");
        builder = Filled(7, 7, 7, 5, 5, 9);
        builder.Sort((x, y) => builder.Count(z => z == x) - builder.Count(z => z == y));
        Console.WriteLine(string.Join(' ', builder));

        var words = ImmutableList.CreateBuilder<string>();
        words.Add("kept");
        ref readonly string word = ref words.ItemRef(0);
        Console.WriteLine($"{words.ToImmutable().Count} {word}");
    }

    static void Require(bool holds)
    {
        if (!holds) throw new InvalidOperationException("The collections differ.");
    }
}
