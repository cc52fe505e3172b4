// Overloads, overrides and implementations that differ only by their modifiers are told apart.
.assembly extern mscorlib {}
.assembly modifiers {}

.class Mark {}

.class interface abstract IName {
    .method public abstract virtual newslot instance string Name(int32 n) {}
    .method public abstract virtual newslot instance string Name(int32 modopt(Mark) n) {}
}

.class Base implements IName {
    .method public specialname rtspecialname instance void .ctor() { ret }
    .method public virtual newslot instance string Name(int32 modopt(Mark) n) { ldstr "Base, marked" ret }
    .method public virtual newslot instance string Name(int32 n) { ldstr "Base, plain" ret }
}

.class Derived extends Base {
    .method public specialname rtspecialname instance void .ctor() { ret }
    .method public virtual instance string Name(int32 modopt(Mark) n) { ldstr "Derived, marked" ret }
    .method public virtual instance string Name(int32 modreq(Mark) n) { ldstr "Derived, overriding nothing" ret }
}

.class abstract sealed Program {
    .field static int32 modreq([mscorlib]System.Runtime.CompilerServices.IsVolatile) count

    .method static string Pick(int32 n) { ldstr "plain" ret }
    .method static string Pick(int32 modopt([mscorlib]System.Runtime.CompilerServices.IsLong) n) { ldstr "long" ret }
    .method static string Pick(int32 modopt([mscorlib]System.Runtime.CompilerServices.IsConst) n) { ldstr "const" ret }
    .method static string modopt(Mark) Pick(int32 n) { ldstr "marked result" ret }
    .method static string Pick(int32 modopt(Mark)[] n) { ldstr "marked elements" ret }
    .method static string Pick(int32[] modopt(Mark) n) { ldstr "marked array" ret }

    .method static void Main() {
        .entrypoint
        .locals init (class Derived derived)
        ldc.i4.0 call string Program::Pick(int32 modopt([mscorlib]System.Runtime.CompilerServices.IsConst)) call void [mscorlib]System.Console::WriteLine(string)
        ldc.i4.0 call string Program::Pick(int32 modopt([mscorlib]System.Runtime.CompilerServices.IsLong)) call void [mscorlib]System.Console::WriteLine(string)
        ldc.i4.0 call string Program::Pick(int32) call void [mscorlib]System.Console::WriteLine(string)
        ldc.i4.0 call string modopt(Mark) Program::Pick(int32) call void [mscorlib]System.Console::WriteLine(string)
        ldnull call string Program::Pick(int32[] modopt(Mark)) call void [mscorlib]System.Console::WriteLine(string)
        ldnull call string Program::Pick(int32 modopt(Mark)[]) call void [mscorlib]System.Console::WriteLine(string)
        ldsfld int32 modreq([mscorlib]System.Runtime.CompilerServices.IsVolatile) Program::count call void [mscorlib]System.Console::WriteLine(int32)

        newobj instance void Derived::.ctor() stloc.0
        ldloc.0 ldc.i4.0 callvirt instance string Base::Name(int32) call void [mscorlib]System.Console::WriteLine(string)
        ldloc.0 ldc.i4.0 callvirt instance string Base::Name(int32 modopt(Mark)) call void [mscorlib]System.Console::WriteLine(string)
        ldloc.0 ldc.i4.0 callvirt instance string IName::Name(int32) call void [mscorlib]System.Console::WriteLine(string)
        ldloc.0 ldc.i4.0 callvirt instance string IName::Name(int32 modopt(Mark)) call void [mscorlib]System.Console::WriteLine(string)
        ldloc.0 ldc.i4.0 callvirt instance string Derived::Name(int32 modreq(Mark)) call void [mscorlib]System.Console::WriteLine(string)
        ret
    }
}
