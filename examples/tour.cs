// The program that docs/architecture.md follows through the runtime.
using System;

abstract class Shape { public abstract double Area(); }
class Square(double side) : Shape { public override double Area() => side * side; }
class Circle(double radius) : Shape { public override double Area() => Math.PI * radius * radius; }

static class Program
{
    static double Twice(Shape shape) => 2 * shape.Area();

    static void Main()
    {
        Shape square = new Square(3), circle = new Circle(1);
        for (int i = 0; i < 100; i++) Twice(square);
        Console.WriteLine(Twice(circle));
    }
}
