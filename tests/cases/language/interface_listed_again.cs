// Listing an interface again changes neither which variant answers, nor which inherited method does.
class A { }
class B : A { }
class C : B { }
interface IMake<out T> { string Make() => "default " + typeof(T).Name; }
interface IUse<in T> { string Use() => "default " + typeof(T).Name; }

class Uses : IUse<A>, IUse<object> { }
class UsesMore : Uses, IUse<B> { }
class UsesAgain : UsesMore, IUse<object> { }

class Makes : IMake<C>, IMake<A> { public virtual string Make() => "virtual"; string IMake<A>.Make() => "explicit A"; }
class Overrides : Makes, IMake<C> { public override string Make() => "override"; string IMake<C>.Make() => "explicit C"; }
class MakesAgain : Overrides, IMake<A> { }
class Hides : Makes { public new virtual string Make() => "hiding"; }
class HidesAgain : Hides, IMake<A>, IMake<C> { }

static class Program
{
    static void Main()
    {
        foreach (object user in new object[] { new Uses(), new UsesMore(), new UsesAgain() })
            Console.WriteLine($"{((IUse<B>)user).Use()}, {((IUse<C>)user).Use()}");
        foreach (object maker in new object[] { new Makes(), new Overrides(), new MakesAgain(), new Hides(), new HidesAgain() })
            Console.WriteLine($"{((IMake<object>)maker).Make()}, {((IMake<A>)maker).Make()}, {((IMake<B>)maker).Make()}");
    }
}
