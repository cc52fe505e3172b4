using System.ComponentModel;
using System.Numerics;

namespace System.Drawing;

[Serializable]
public struct RectangleF(float x, float y, float width, float height) : IEquatable<RectangleF>
{
    public static readonly RectangleF Empty;

    public RectangleF(PointF location, SizeF size) : this(location.X, location.Y, size.Width, size.Height) { }
    public RectangleF(Vector4 vector) : this(vector.X, vector.Y, vector.Z, vector.W) { }

    [Browsable(false)] public PointF Location { readonly get => new(X, Y); set => (X, Y) = (value.X, value.Y); }
    [Browsable(false)] public SizeF Size { readonly get => new(Width, Height); set => (Width, Height) = (value.Width, value.Height); }
    private float x = x;
    private float y = y;
    private float width = width;
    private float height = height;

    public float X { readonly get => x; set => x = value; }
    public float Y { readonly get => y; set => y = value; }
    public float Width { readonly get => width; set => width = value; }
    public float Height { readonly get => height; set => height = value; }
    [Browsable(false)] public readonly float Left => X;
    [Browsable(false)] public readonly float Top => Y;
    [Browsable(false)] public readonly float Right => X + Width;
    [Browsable(false)] public readonly float Bottom => Y + Height;
    [Browsable(false)] public readonly bool IsEmpty => Width <= 0 || Height <= 0;

    public static bool operator ==(RectangleF left, RectangleF right) => left.Location == right.Location && left.Size == right.Size;
    public static bool operator !=(RectangleF left, RectangleF right) => !(left == right);
    public static implicit operator RectangleF(Rectangle r) => new(r.X, r.Y, r.Width, r.Height);
    public static explicit operator RectangleF(Vector4 vector) => new(vector);
    public static explicit operator Vector4(RectangleF rectangle) => rectangle.ToVector4();

    public static RectangleF FromLTRB(float left, float top, float right, float bottom) => new(left, top, right - left, bottom - top);
    public static RectangleF Inflate(RectangleF rect, float x, float y) =>
        new(rect.X - x, rect.Y - y, rect.Width + 2 * x, rect.Height + 2 * y);
    public static RectangleF Union(RectangleF a, RectangleF b) =>
        FromLTRB(Math.Min(a.X, b.X), Math.Min(a.Y, b.Y), Math.Max(a.Right, b.Right), Math.Max(a.Bottom, b.Bottom));

    public static RectangleF Intersect(RectangleF a, RectangleF b)
    {
        (float left, float top) = (Math.Max(a.X, b.X), Math.Max(a.Y, b.Y));
        (float right, float bottom) = (Math.Min(a.Right, b.Right), Math.Min(a.Bottom, b.Bottom));
        return right >= left && bottom >= top ? FromLTRB(left, top, right, bottom) : Empty;
    }

    public readonly bool Contains(float x, float y) => x >= X && x < Right && y >= Y && y < Bottom;
    public readonly bool Contains(PointF pt) => Contains(pt.X, pt.Y);
    public readonly bool Contains(RectangleF rect) => X <= rect.X && rect.Right <= Right && Y <= rect.Y && rect.Bottom <= Bottom;
    public readonly bool IntersectsWith(RectangleF rect) => rect.X < Right && X < rect.Right && rect.Y < Bottom && Y < rect.Bottom;
    public void Intersect(RectangleF rect) => this = Intersect(this, rect);
    public void Inflate(float x, float y) => this = Inflate(this, x, y);
    public void Inflate(SizeF size) => Inflate(size.Width, size.Height);
    public void Offset(float x, float y) => Location += new SizeF(x, y);
    public void Offset(PointF pos) => Offset(pos.X, pos.Y);

    public readonly Vector4 ToVector4() => new(X, Y, Width, Height);
    public readonly bool Equals(RectangleF other) => this == other;
    public override readonly bool Equals(object obj) => obj is RectangleF other && this == other;
    public override readonly int GetHashCode() => HashCode.Combine(X, Y, Width, Height);
    public override readonly string ToString() => $"{{X={X},Y={Y},Width={Width},Height={Height}}}";
}
