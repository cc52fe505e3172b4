using System.ComponentModel;
using System.Numerics;

namespace System.Drawing;

[Serializable]
[TypeConverter("System.Drawing.SizeConverter, " + Converters.Home)]
public struct Size(int width, int height) : IEquatable<Size>
{
    public static readonly Size Empty;

    public Size(Point pt) : this(pt.X, pt.Y) { }

    [Browsable(false)] public readonly bool IsEmpty => this == default;

    private int width = width;
    private int height = height;

    public int Width { readonly get => width; set => width = value; }
    public int Height { readonly get => height; set => height = value; }

    public static Size operator +(Size left, Size right) => new(left.Width + right.Width, left.Height + right.Height);
    public static Size Add(Size left, Size right) => left + right;
    public static Size operator -(Size left, Size right) => new(left.Width - right.Width, left.Height - right.Height);
    public static Size Subtract(Size left, Size right) => left - right;
    public static bool operator ==(Size left, Size right) => left.Width == right.Width && left.Height == right.Height;
    public static bool operator !=(Size left, Size right) => !(left == right);
    public static Size operator *(Size left, int right) => new(left.Width * right, left.Height * right);
    public static Size operator /(Size left, int right) => new(left.Width / right, left.Height / right);
    public static Size operator *(int left, Size right) => right * left;
    public static SizeF operator *(Size left, float right) => (SizeF)left * right;
    public static SizeF operator *(float left, Size right) => (SizeF)right * left;
    public static SizeF operator /(Size left, float right) => (SizeF)left / right;
    public static explicit operator Point(Size size) => new(size);
    public static implicit operator SizeF(Size p) => new(p.Width, p.Height);
    public static Size Round(SizeF value) => new(Point.Round(value.ToPointF()));
    public static Size Truncate(SizeF value) => new(Point.Truncate(value.ToPointF()));
    public static Size Ceiling(SizeF value) => new(Point.Ceiling(value.ToPointF()));

    public readonly bool Equals(Size other) => this == other;
    public override readonly bool Equals(object obj) => obj is Size other && this == other;
    public override readonly int GetHashCode() => HashCode.Combine(Width, Height);
    public override readonly string ToString() => $"{{Width={Width}, Height={Height}}}";
}

[Serializable]
[TypeConverter("System.Drawing.SizeFConverter, " + Converters.Home)]
public struct SizeF(float width, float height) : IEquatable<SizeF>
{
    public static readonly SizeF Empty;

    public SizeF(SizeF size) : this(size.Width, size.Height) { }
    public SizeF(PointF pt) : this(pt.X, pt.Y) { }
    public SizeF(Vector2 vector) : this(vector.X, vector.Y) { }

    [Browsable(false)] public readonly bool IsEmpty => this == default;

    private float width = width;
    private float height = height;

    public float Width { readonly get => width; set => width = value; }
    public float Height { readonly get => height; set => height = value; }

    public static SizeF operator +(SizeF sz1, SizeF sz2) => new(sz1.ToVector2() + sz2.ToVector2());
    public static SizeF operator -(SizeF sz1, SizeF sz2) => new(sz1.ToVector2() - sz2.ToVector2());
    public static SizeF operator *(SizeF left, float right) => new(left.ToVector2() * right);
    public static SizeF operator *(float left, SizeF right) => right * left;
    public static SizeF operator /(SizeF left, float right) => new(left.ToVector2() / right);
    public static bool operator ==(SizeF sz1, SizeF sz2) => sz1.ToVector2() == sz2.ToVector2();
    public static bool operator !=(SizeF sz1, SizeF sz2) => !(sz1 == sz2);
    public static explicit operator Vector2(SizeF size) => size.ToVector2();
    public static explicit operator SizeF(Vector2 vector) => new(vector);
    public static explicit operator PointF(SizeF size) => size.ToPointF();
    public static SizeF Add(SizeF sz1, SizeF sz2) => sz1 + sz2;
    public static SizeF Subtract(SizeF sz1, SizeF sz2) => sz1 - sz2;

    public readonly Vector2 ToVector2() => new(Width, Height);
    public readonly PointF ToPointF() => new(Width, Height);
    public readonly Size ToSize() => Size.Truncate(this);
    public readonly bool Equals(SizeF other) => this == other;
    public override readonly bool Equals(object obj) => obj is SizeF other && this == other;
    public override readonly int GetHashCode() => HashCode.Combine(Width, Height);
    public override readonly string ToString() => $"{{Width={Width}, Height={Height}}}";
}
