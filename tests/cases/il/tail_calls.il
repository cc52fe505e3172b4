// No kind of tail call uses any stack. The one argument, if there is one, says how long each chain is.
.assembly extern mscorlib {}
.assembly tail_calls {}

.class sequential sealed Wide extends [mscorlib]System.ValueType {
    .field public int64 a
    .field public int64 b
    .field public string c
}

.class interface abstract IStep {
    .method public abstract virtual newslot instance int32 Step(int32 n, class IStep other) {}
}

.class Walker implements IStep {
    .method public specialname rtspecialname instance void .ctor() { ret }
    .method public virtual newslot instance int32 Step(int32 n, class IStep other) {
        ldarg.1 brtrue more
        call int32 Program::Depth() ret
    more:
        ldarg.2 ldarg.1 ldc.i4.1 sub ldarg.0 tail. callvirt instance int32 IStep::Step(int32, class IStep) ret
    }
}

.class sequential sealed Hopper extends [mscorlib]System.ValueType implements IStep {
    .field public int32 hops
    .method public virtual final newslot instance int32 Step(int32 n, class IStep other) {
        ldarg.1 brtrue more
        call int32 Program::Depth() ret
    more:
        ldarg.2 ldarg.1 ldc.i4.1 sub ldsfld class IStep Program::hopper
        tail. callvirt instance int32 IStep::Step(int32, class IStep) ret
    }
}

.class abstract sealed Program {
    .field public static class IStep hopper
    .field static class [mscorlib]System.Func`2<int32, int32> again

    .method public static int32 Depth() noinlining {
        newobj instance void [mscorlib]System.Diagnostics.StackTrace::.ctor()
        callvirt instance int32 [mscorlib]System.Diagnostics.StackTrace::get_FrameCount() ret
    }

    // The callee takes more arguments than the caller, and than there are registers.
    .method static int32 Few(int32 n) {
        .maxstack 16
        ldarg.0 brtrue more
        call int32 Program::Depth() ret
    more:
        ldc.i8 1 ldc.r8 2.5 ldc.i8 3 ldc.i8 4 ldc.i8 5 ldc.i8 6 ldc.i8 7 ldc.i8 8 ldc.i8 9 ldarg.0 ldstr "last"
        tail. call int32 Program::Many(int64, float64, int64, int64, int64, int64, int64, int64, int64, int32, string) ret
    }

    .method static int32 Many(int64 a, float64 b, int64 c, int64 d, int64 e, int64 f, int64 g, int64 h, int64 i, int32 n, string s) {
        ldarg.s n ldarg.s i conv.i4 ldarg.s s callvirt instance int32 [mscorlib]System.String::get_Length() sub
        ldarg.1 conv.i4 sub ldc.i4.2 sub sub
        tail. call int32 Program::Few(int32) ret
    }

    // The arguments trade places.
    .method static int32 Rotate(int32 n, int32 a, int32 b, int32 c) {
        ldarg.0 brtrue more
        ldarg.1 ldc.i4 100 mul ldarg.2 ldc.i4 10 mul add ldarg.3 add ret
    more:
        ldarg.0 ldc.i4.1 sub ldarg.3 ldarg.1 ldarg.2 tail. call int32 Program::Rotate(int32, int32, int32, int32) ret
    }

    // A struct goes in and comes out, and its address is taken on the way.
    .method static valuetype Wide Carry(valuetype Wide wide, int32 n) {
        .locals init (int64& first)
        ldarga.s wide ldflda int64 Wide::a stloc.0
        ldarg.1 brtrue more
        ldloc.0 call int32 Program::Depth() conv.i8 stind.i8 ldarg.0 ret
    more:
        ldarga.s wide ldarg.0 ldfld int64 Wide::b ldc.i8 1 add stfld int64 Wide::b
        ldarg.0 ldarg.1 ldc.i4.1 sub tail. call valuetype Wide Program::Carry(valuetype Wide, int32) ret
    }

    // A byref into an older frame is passed on, by a method that has memory of its own.
    .method static void Count(int32& depth, int32 n) {
        ldarga.s n call instance int32 [mscorlib]System.Int32::GetHashCode() brtrue more
        ldarg.0 call int32 Program::Depth() stind.i4 ret
    more:
        ldarg.0 ldarg.1 ldc.i4.1 sub tail. call void Program::Count(int32&, int32) ret
    }

    .method static int32 ByDelegate(int32 n) {
        ldarg.0 brtrue more
        call int32 Program::Depth() ret
    more:
        ldsfld class [mscorlib]System.Func`2<int32, int32> Program::again ldarg.0 ldc.i4.1 sub
        tail. callvirt instance !1 class [mscorlib]System.Func`2<int32, int32>::Invoke(!0) ret
    }

    .method static int32 Generic<T>(!!T item, int32 n) {
        ldarg.1 brtrue more
        call int32 Program::Depth() ret
    more:
        ldarg.0 ldarg.1 ldc.i4.1 sub tail. call int32 Program::Generic<!!T>(!!0, int32) ret
    }

    // Each link catches an exception before it goes on.
    .method static int32 Catching(int32 n) {
        ldarg.0 ldc.i4 4095 and brtrue next
        .try { ldnull throw } catch [mscorlib]System.NullReferenceException { pop leave next }
    next:
        ldarg.0 brtrue more
        call int32 Program::Depth() ret
    more:
        ldarg.0 ldc.i4.1 sub tail. call int32 Program::Jumping(int32) ret
    }

    .method static int32 Jumping(int32 n) { jmp int32 Program::Catching(int32) }

    .method static void Show(string name, int32 depth) {
        ldarg.0 ldarg.1 ldc.i4 20 blt shallow
        ldstr ": deep" br join
    shallow:
        ldstr ": shallow"
    join:
        call string [mscorlib]System.String::Concat(string, string) call void [mscorlib]System.Console::WriteLine(string) ret
    }

    .method static void Main(string[] args) {
        .entrypoint
        .locals init (int32 n, valuetype Wide wide, valuetype Hopper hopper, int32 depth)
        ldc.i4 20000 stloc.0
        ldarg.0 ldlen brfalse start
        ldarg.0 ldc.i4.0 ldelem.ref call int32 [mscorlib]System.Int32::Parse(string) stloc.0
    start:
        ldstr "more arguments" ldloc.0 call int32 Program::Few(int32) call void Program::Show(string, int32)
        ldc.i4 20000 ldc.i4.1 ldc.i4.2 ldc.i4.3 call int32 Program::Rotate(int32, int32, int32, int32) call void [mscorlib]System.Console::WriteLine(int32)

        ldloc.1 ldloc.0 call valuetype Wide Program::Carry(valuetype Wide, int32) stloc.1
        ldstr "struct" ldloc.1 ldfld int64 Wide::a conv.i4 call void Program::Show(string, int32)
        ldloc.1 ldfld int64 Wide::b conv.i4 ldloc.0 ceq call void [mscorlib]System.Console::WriteLine(bool)

        ldloca.s depth ldloc.0 call void Program::Count(int32&, int32)
        ldstr "byref" ldloc.3 call void Program::Show(string, int32)

        ldloc.2 box Hopper stsfld class IStep Program::hopper
        ldstr "interface" newobj instance void Walker::.ctor() ldloc.0 ldsfld class IStep Program::hopper
        callvirt instance int32 IStep::Step(int32, class IStep) call void Program::Show(string, int32)

        ldnull ldftn int32 Program::ByDelegate(int32)
        newobj instance void class [mscorlib]System.Func`2<int32, int32>::.ctor(object, native int)
        stsfld class [mscorlib]System.Func`2<int32, int32> Program::again
        ldstr "delegate" ldloc.0 call int32 Program::ByDelegate(int32) call void Program::Show(string, int32)

        ldstr "generic" ldc.r8 1.5 ldloc.0 call int32 Program::Generic<float64>(!!0, int32) call void Program::Show(string, int32)
        ldstr "catch and jmp" ldloc.0 call int32 Program::Catching(int32) call void Program::Show(string, int32)
        ret
    }
}
