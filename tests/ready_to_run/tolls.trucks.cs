public class Truck : Vehicle
{
    public override int Toll(int distance) => distance * 7 + 40;
}
