using System.ComponentModel;

namespace System.Drawing;

[Serializable]
[TypeConverter("System.Drawing.RectangleConverter, " + Converters.Home)]
public struct Rectangle(int x, int y, int width, int height) : IEquatable<Rectangle>
{
    public static readonly Rectangle Empty;

    public Rectangle(Point location, Size size) : this(location.X, location.Y, size.Width, size.Height) { }

    [Browsable(false)] public Point Location { readonly get => new(X, Y); set => (X, Y) = (value.X, value.Y); }
    [Browsable(false)] public Size Size { readonly get => new(Width, Height); set => (Width, Height) = (value.Width, value.Height); }
    private int x = x;
    private int y = y;
    private int width = width;
    private int height = height;

    public int X { readonly get => x; set => x = value; }
    public int Y { readonly get => y; set => y = value; }
    public int Width { readonly get => width; set => width = value; }
    public int Height { readonly get => height; set => height = value; }
    [Browsable(false)] public readonly int Left => X;
    [Browsable(false)] public readonly int Top => Y;
    [Browsable(false)] public readonly int Right => X + Width;
    [Browsable(false)] public readonly int Bottom => Y + Height;
    [Browsable(false)] public readonly bool IsEmpty => this == default;

    public static bool operator ==(Rectangle left, Rectangle right) => left.Location == right.Location && left.Size == right.Size;
    public static bool operator !=(Rectangle left, Rectangle right) => !(left == right);

    public static Rectangle FromLTRB(int left, int top, int right, int bottom) => new(left, top, right - left, bottom - top);
    public static Rectangle Round(RectangleF value) => new(Point.Round(value.Location), Size.Round(value.Size));
    public static Rectangle Truncate(RectangleF value) => new(Point.Truncate(value.Location), Size.Truncate(value.Size));
    public static Rectangle Ceiling(RectangleF value) => new(Point.Ceiling(value.Location), Size.Ceiling(value.Size));
    public static Rectangle Inflate(Rectangle rect, int x, int y) => FromLTRB(rect.X - x, rect.Y - y, rect.Right + x, rect.Bottom + y);
    public static Rectangle Union(Rectangle a, Rectangle b) =>
        FromLTRB(Math.Min(a.X, b.X), Math.Min(a.Y, b.Y), Math.Max(a.Right, b.Right), Math.Max(a.Bottom, b.Bottom));

    public static Rectangle Intersect(Rectangle a, Rectangle b)
    {
        (int left, int top) = (Math.Max(a.X, b.X), Math.Max(a.Y, b.Y));
        (int right, int bottom) = (Math.Min(a.Right, b.Right), Math.Min(a.Bottom, b.Bottom));
        return right >= left && bottom >= top ? FromLTRB(left, top, right, bottom) : Empty;
    }

    public readonly bool Contains(int x, int y) => x >= X && x < Right && y >= Y && y < Bottom;
    public readonly bool Contains(Point pt) => Contains(pt.X, pt.Y);
    public readonly bool Contains(Rectangle rect) => X <= rect.X && rect.Right <= Right && Y <= rect.Y && rect.Bottom <= Bottom;
    public readonly bool IntersectsWith(Rectangle rect) => rect.X < Right && X < rect.Right && rect.Y < Bottom && Y < rect.Bottom;
    public void Intersect(Rectangle rect) => this = Intersect(this, rect);
    public void Inflate(int width, int height) => this = Inflate(this, width, height);
    public void Inflate(Size size) => Inflate(size.Width, size.Height);
    public void Offset(int x, int y) => Location += new Size(x, y);
    public void Offset(Point pos) => Offset(pos.X, pos.Y);

    public readonly bool Equals(Rectangle other) => this == other;
    public override readonly bool Equals(object obj) => obj is Rectangle other && this == other;
    public override readonly int GetHashCode() => HashCode.Combine(X, Y, Width, Height);
    public override readonly string ToString() => $"{{X={X},Y={Y},Width={Width},Height={Height}}}";
}
