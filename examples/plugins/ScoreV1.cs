// A game's rules, whose state the host carries over to the next version.
public static class Game
{
    static int score;

    public static int Tick(int hits) => score += hits;
    public static int Save() => score;
    public static void Restore(int saved) => score = saved;
}
