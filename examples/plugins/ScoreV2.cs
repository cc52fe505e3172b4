// The next version of ScoreV1.cs, in which a hit is worth more.
public static class Game
{
    static int score;

    public static int Tick(int hits) => score += 10 * hits;
    public static int Save() => score;
    public static void Restore(int saved) => score = saved;
}
