using System.ComponentModel;
using System.Numerics;

namespace System.Drawing;

[Serializable]
[TypeConverter("System.Drawing.PointConverter, " + Converters.Home)]
public struct Point(int x, int y) : IEquatable<Point>
{
    public static readonly Point Empty;

    public Point(Size sz) : this(sz.Width, sz.Height) { }
    public Point(int dw) : this((short)dw, dw >> 16) { }

    [Browsable(false)] public readonly bool IsEmpty => this == default;

    private int x = x;
    private int y = y;

    public int X { readonly get => x; set => x = value; }
    public int Y { readonly get => y; set => y = value; }

    public static Point operator +(Point left, Size right) => new(left.X + right.Width, left.Y + right.Height);
    public static Point Add(Point left, Size right) => left + right;
    public static Point operator -(Point left, Size right) => new(left.X - right.Width, left.Y - right.Height);
    public static Point Subtract(Point left, Size right) => left - right;
    public static bool operator ==(Point left, Point right) => left.X == right.X && left.Y == right.Y;
    public static bool operator !=(Point left, Point right) => !(left == right);
    public static implicit operator PointF(Point p) => new(p.X, p.Y);
    public static explicit operator Size(Point p) => new(p);
    public static Point Round(PointF value) => new((int)Math.Round(value.X), (int)Math.Round(value.Y));
    public static Point Truncate(PointF value) => new((int)Math.Truncate(value.X), (int)Math.Truncate(value.Y));
    public static Point Ceiling(PointF value) => new((int)Math.Ceiling(value.X), (int)Math.Ceiling(value.Y));

    public void Offset(int dx, int dy) => this += new Size(dx, dy);
    public void Offset(Point p) => Offset(p.X, p.Y);
    public readonly bool Equals(Point other) => this == other;
    public override readonly bool Equals(object obj) => obj is Point other && this == other;
    public override readonly int GetHashCode() => HashCode.Combine(X, Y);
    public override readonly string ToString() => $"{{X={X},Y={Y}}}";
}

[Serializable]
public struct PointF(float x, float y) : IEquatable<PointF>
{
    public static readonly PointF Empty;

    public PointF(Vector2 vector) : this(vector.X, vector.Y) { }

    [Browsable(false)] public readonly bool IsEmpty => this == default;

    private float x = x;
    private float y = y;

    public float X { readonly get => x; set => x = value; }
    public float Y { readonly get => y; set => y = value; }

    public static PointF operator +(PointF left, Size right) => new(left.X + right.Width, left.Y + right.Height);
    public static PointF Add(PointF left, Size right) => left + right;
    public static PointF operator -(PointF left, Size right) => new(left.X - right.Width, left.Y - right.Height);
    public static PointF Subtract(PointF left, Size right) => left - right;
    public static PointF operator +(PointF pt, SizeF sz) => new(pt.X + sz.Width, pt.Y + sz.Height);
    public static PointF Add(PointF pt, SizeF sz) => pt + sz;
    public static PointF operator -(PointF pt, SizeF sz) => new(pt.X - sz.Width, pt.Y - sz.Height);
    public static PointF Subtract(PointF pt, SizeF sz) => pt - sz;
    public static explicit operator Vector2(PointF point) => point.ToVector2();
    public static explicit operator PointF(Vector2 vector) => new(vector);
    public static bool operator ==(PointF left, PointF right) => left.X == right.X && left.Y == right.Y;
    public static bool operator !=(PointF left, PointF right) => !(left == right);

    public readonly Vector2 ToVector2() => new(X, Y);
    public readonly bool Equals(PointF other) => this == other;
    public override readonly bool Equals(object obj) => obj is PointF other && this == other;
    public override readonly int GetHashCode() => HashCode.Combine(X, Y);
    public override readonly string ToString() => $"{{X={X}, Y={Y}}}";
}
