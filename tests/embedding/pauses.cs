// Replaces old objects, and moves the rest about in every way that has a barrier of its own.
using System.Runtime.CompilerServices;
using System.Threading;

class Entity(int id)
{
    public readonly int Id = id;
    public readonly byte[] Ballast = new byte[500];
    public Item Item = new(id);
}

record Item(int Owner);

static class World
{
    const int Population = 4_000, RespawnsPerFrame = 200;

    static Entity[] entities = new Entity[Population];
    static readonly ConditionalWeakTable<Entity, Item> notes = new();
    static Item spare = new(0);

    static void Step(int frame)
    {
        for (int i = 0; i < RespawnsPerFrame; i++)
        {
            entities[i] = new Entity(frame * RespawnsPerFrame + i);
            if (i % 20 == 0) notes.Add(entities[i], new Item(entities[i].Id));
        }
        Entity[] newest = entities[..RespawnsPerFrame];
        Array.Copy(entities, RespawnsPerFrame, entities, 0, Population - RespawnsPerFrame);
        newest.CopyTo(entities.AsSpan(Population - RespawnsPerFrame));
        if (frame % 10 == 0) entities = (Entity[])entities.Clone();
        for (int i = frame % 7; i < Population; i += 7)
            if (entities[i] is { } entity) spare = Interlocked.Exchange(ref entity.Item, spare);
    }

    static int MajorCollections() => GC.CollectionCount(2);

    static bool IsWhole() =>
        entities.Select((entity, index) => entity.Id - index).Distinct().Count() == 1
        && entities.Select(entity => entity.Item).Append(spare).Distinct(ReferenceEqualityComparer.Instance).Count() == Population + 1
        && entities.Where(entity => entity.Id % 20 == 0).All(entity => notes.TryGetValue(entity, out Item note) && note.Owner == entity.Id);

    static void Main() { }
}
