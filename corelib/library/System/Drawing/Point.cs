namespace System.Drawing;

public struct Point(int x, int y) : IEquatable<Point>
{
    public static readonly Point Empty;

    public Point(Size sz) : this(sz.Width, sz.Height) { }

    public int X { readonly get; set; } = x;
    public int Y { readonly get; set; } = y;
    public readonly bool IsEmpty => this == default;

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

public struct PointF(float x, float y) : IEquatable<PointF>
{
    public static readonly PointF Empty;

    public float X { readonly get; set; } = x;
    public float Y { readonly get; set; } = y;
    public readonly bool IsEmpty => this == default;

    public static PointF operator +(PointF left, Size right) => new(left.X + right.Width, left.Y + right.Height);
    public static PointF Add(PointF left, Size right) => left + right;
    public static PointF operator -(PointF left, Size right) => new(left.X - right.Width, left.Y - right.Height);
    public static PointF Subtract(PointF left, Size right) => left - right;
    public static bool operator ==(PointF left, PointF right) => left.X == right.X && left.Y == right.Y;
    public static bool operator !=(PointF left, PointF right) => !(left == right);

    public readonly bool Equals(PointF other) => this == other;
    public override readonly bool Equals(object obj) => obj is PointF other && this == other;
    public override readonly int GetHashCode() => HashCode.Combine(X, Y);
    public override readonly string ToString() => $"{{X={X}, Y={Y}}}";
}

public struct Size(int width, int height) : IEquatable<Size>
{
    public static readonly Size Empty;

    public Size(Point pt) : this(pt.X, pt.Y) { }

    public int Width { readonly get; set; } = width;
    public int Height { readonly get; set; } = height;
    public readonly bool IsEmpty => this == default;

    public static Size operator +(Size left, Size right) => new(left.Width + right.Width, left.Height + right.Height);
    public static Size Add(Size left, Size right) => left + right;
    public static Size operator -(Size left, Size right) => new(left.Width - right.Width, left.Height - right.Height);
    public static Size Subtract(Size left, Size right) => left - right;
    public static bool operator ==(Size left, Size right) => left.Width == right.Width && left.Height == right.Height;
    public static bool operator !=(Size left, Size right) => !(left == right);
    public static Size operator *(Size left, int right) => new(left.Width * right, left.Height * right);
    public static Size operator /(Size left, int right) => new(left.Width / right, left.Height / right);
    public static Size operator *(int left, Size right) => right * left;
    public static explicit operator Point(Size size) => new(size);

    public readonly bool Equals(Size other) => this == other;
    public override readonly bool Equals(object obj) => obj is Size other && this == other;
    public override readonly int GetHashCode() => HashCode.Combine(Width, Height);
    public override readonly string ToString() => $"{{Width={Width}, Height={Height}}}";
}
