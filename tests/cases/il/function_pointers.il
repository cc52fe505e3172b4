// Pointers to instance and virtual methods can be called, kept, and made into delegates.
.assembly extern mscorlib {}
.assembly function_pointers {}

.class Animal {
    .method public specialname rtspecialname instance void .ctor() { ret }
    .method public virtual newslot instance string Sound() { ldstr "silence" ret }
}

.class Dog extends Animal {
    .method public specialname rtspecialname instance void .ctor() { ret }
    .method public virtual instance string Sound() { ldstr "woof" ret }
}

.class abstract sealed Program {
    .method static string Plain() { ldstr "static" ret }

    .method static void ByDelegate(object target, native int function) {
        ldarg.0 ldarg.1 newobj instance void class [mscorlib]System.Func`1<string>::.ctor(object, native int)
        callvirt instance !0 class [mscorlib]System.Func`1<string>::Invoke() call void [mscorlib]System.Console::WriteLine(string) ret
    }

    .method static int32 Down(int32 n) {
        ldarg.0 brtrue more
        newobj instance void [mscorlib]System.Diagnostics.StackTrace::.ctor()
        callvirt instance int32 [mscorlib]System.Diagnostics.StackTrace::get_FrameCount() ret
    more:
        ldarg.0 ldc.i4.1 sub ldftn int32 Program::Down(int32) tail. calli int32(int32) ret
    }

    .method static void Main() {
        .entrypoint
        .locals init (class Animal dog)
        newobj instance void Dog::.ctor() stloc.0
        ldloc.0 ldloc.0 ldvirtftn instance string Animal::Sound() calli instance string() call void [mscorlib]System.Console::WriteLine(string)
        ldloc.0 ldftn instance string Animal::Sound() calli instance string() call void [mscorlib]System.Console::WriteLine(string)
        ldloc.0 ldloc.0 ldvirtftn instance string Animal::Sound() call void Program::ByDelegate(object, native int)
        ldloc.0 ldftn instance string Animal::Sound() call void Program::ByDelegate(object, native int)
        ldnull ldftn string Program::Plain() call void Program::ByDelegate(object, native int)
        ldc.i4 20000 call int32 Program::Down(int32) ldc.i4 20 clt call void [mscorlib]System.Console::WriteLine(bool)
        ret
    }
}
