// The scripts of examples/game_loop.rs. With RELOADED defined, this is their second version.
using System;
using System.Collections.Generic;
using System.Threading.Tasks;

// The host's components. It lends its own vectors of them.
public record struct Position(float X, float Y);
public record struct Velocity(float X, float Y);

// The host's world, whose members are written in Rust.
public sealed class World
{
    public extern int Frame { get; }
    public extern void Announce(string text);
    public extern Task<int> NextWave();
}

// The host finds each class that implements this, and runs it in every frame.
public interface ISystem
{
    void Update(World world, Span<Position> positions, Span<Velocity> velocities, float seconds);
}

// A system that players wrote, which the host gives little time.
public sealed class ModAttribute : Attribute;

// What a reload carries over.
public class Progress
{
    public long Bounces;
    public List<int> Waves = [];
#if RELOADED
    public float Gravity = 9.8f;
#endif
}

public static class Game
{
    public static Progress Progress = new();

    // A coroutine. It goes on only where the host runs it, and starts no thread.
    public static async Task<int> Direct(World world)
    {
        while (Progress.Waves.Count < 3)
        {
            int enemies = await world.NextWave();
            for (int frame = 0; frame < 10; frame++) await Task.Yield();
            Progress.Waves.Add(enemies);
            world.Announce($"wave {Progress.Waves.Count} has {enemies} enemies");
        }
        return Progress.Waves.Count;
    }
}

class Movement : ISystem
{
    public void Update(World world, Span<Position> positions, Span<Velocity> velocities, float seconds)
    {
        for (int i = 0; i < positions.Length; i++)
        {
#if RELOADED
            velocities[i].Y -= Game.Progress.Gravity * seconds;
#endif
            positions[i].X += velocities[i].X * seconds;
            positions[i].Y += velocities[i].Y * seconds;
        }
    }
}

class Walls : ISystem
{
    const float Edge = 100;

    public void Update(World world, Span<Position> positions, Span<Velocity> velocities, float seconds)
    {
        for (int i = 0; i < positions.Length; i++)
        {
            ref Velocity velocity = ref velocities[i];
            velocity = new(Bounce(positions[i].X, velocity.X), Bounce(positions[i].Y, velocity.Y));
        }
    }

    static float Bounce(float place, float speed)
    {
        if (Math.Abs(place) < Edge || place * speed < 0) return speed;
        Game.Progress.Bounces++;
        return -speed;
    }
}

#if !RELOADED
[Mod]
class Autopilot : ISystem
{
    public void Update(World world, Span<Position> positions, Span<Velocity> velocities, float seconds)
    {
        if (world.Frame < 200) return;
        while (positions[0].X < 1000) velocities[0].X++;
    }
}
#endif
