// Frames of a game with a world of about 100 MB, in which entities respawn and new features switch on over time.
// Usage: game_frames [FRAMES [SCALE]], where SCALE multiplies the size of the world.
using System.Diagnostics;

class Entity(int id, int gold, Behaviour behaviour)
{
    public readonly int Id = id;
    public readonly Behaviour Behaviour = behaviour;
    public readonly int[] Trail = new int[96];
    public readonly Item Pack = new(id % 13, new Item(id % 7, new Item(id % 5, null)));
    public Entity Next, Previous;
    public int Gold = gold, X = id % 1_000, Y = id / 1_000;
    public string Label;

    public void Pay(Entity other, int amount) => (Gold, other.Gold) = (Gold - amount, other.Gold + amount);
}

record Item(int Weight, Item Below);

abstract class Behaviour { public abstract void Update(Entity self, int frame); }
class Walker : Behaviour { public override void Update(Entity self, int frame) => self.X += frame % 3 - 1; }
class Trader : Behaviour { public override void Update(Entity self, int frame) => self.Pay(self.Next, frame % 5); }
class Scout : Behaviour { public override void Update(Entity self, int frame) => self.Trail[frame % 8] = self.X; }
class Thief : Behaviour { public override void Update(Entity self, int frame) => self.Previous.Pay(self, 2); }
class Miner : Behaviour { public override void Update(Entity self, int frame) => self.Y += self.Pack.Weight % 2; }

class World
{
    const int UpdatesPerFrame = 4_000, RespawnsPerFrame = 500, FramesPerLevel = 300;

    readonly int Population;
    readonly Entity[] entities;
    readonly List<Behaviour> behaviours = [new Walker(), new Trader(), new Scout()];
    readonly string[] display = new string[3];

    public World(int scale)
    {
        Population = 170_000 * scale;
        entities = new Entity[Population];
        for (int id = 0; id < Population; id++) entities[id] = new Entity(id, 100, behaviours[id % 3]);
        for (int id = 0; id < Population; id++) Link(entities[id], entities[(id + 1) % Population]);
    }

    static void Link(Entity first, Entity second) => (first.Next, second.Previous) = (second, first);

    void Respawn(Entity old, int frame)
    {
        Entity fresh = entities[old.Id] = new Entity(old.Id, old.Gold, behaviours[(old.Id + frame) % behaviours.Count]);
        Link(old.Previous, fresh);
        Link(fresh, old.Next);
    }

    public void Step(int frame)
    {
        int level = frame / FramesPerLevel;
        if (frame == 2 * FramesPerLevel) behaviours.Add(new Thief());
        if (frame == 5 * FramesPerLevel) behaviours.Add(new Miner());
        int firstRespawn = (int)((long)frame * RespawnsPerFrame % Population);
        for (int i = 0; i < RespawnsPerFrame; i++) Respawn(entities[firstRespawn + i], frame);
        Entity entity = entities[frame * 7_919L % Population];
        for (int i = 0; i < UpdatesPerFrame; i++, entity = entity.Next) entity.Behaviour.Update(entity, frame);

        var nearby = new ArraySegment<Entity>(entities, firstRespawn, 48);
        if (level >= 1)
            foreach (Entity near in nearby) near.Label = $"#{near.Id:D6} has {near.Gold / 10.0:F1}";
        if (level >= 3)
            display[0] = string.Join(", ", nearby.OrderByDescending(e => e.Gold).Take(5).Select(e => e.Label));
        if (level >= 4)
            display[1] = nearby.GroupBy(e => e.Behaviour).MaxBy(team => team.Average(e => e.X)).First().Label;
        if (level >= 6)
            display[2] = $"{TimeSpan.FromSeconds(frame):c} {nearby.Sum(e => e.Gold * 0.15m):N2} {entity.Pack}";
    }

    // Gold only changes hands, and the ring of entities stays whole, however many frames have run.
    public string Audit()
    {
        int linked = entities.Count(e => e.Next == entities[(e.Id + 1) % Population] && e.Next.Previous == e);
        long weight = entities.Sum(e => (long)e.Pack.Weight + e.Pack.Below.Weight + e.Pack.Below.Below.Weight);
        return $"{linked} linked, {entities.Sum(e => (long)e.Gold)} gold, {weight} carried";
    }
}

static class Program
{
    static void Main(string[] args)
    {
        int rounds = args.Length > 0 ? int.Parse(args[0]) : 1;
        var world = new World(args.Length > 1 ? int.Parse(args[1]) : 1);
        for (int frame = 0; frame < rounds; frame++)
        {
            long start = Stopwatch.GetTimestamp();
            world.Step(frame);
            long ticks = Stopwatch.GetTimestamp() - start;
            Console.Error.WriteLine("round " + ticks * 1_000_000 / Stopwatch.Frequency);
        }
        Console.WriteLine(world.Audit());
    }
}
