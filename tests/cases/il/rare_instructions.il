// Instructions, and uses of them, that the C# compiler never writes.
.assembly extern mscorlib {}
.assembly rare_instructions {}

.class Holder {
    .field public static int32 shared
    .field public int32 own
    .method public specialname rtspecialname instance void .ctor() { ret }
    .method public instance int32 Twice<T>(int32 n) { ldarg.1 dup add ret }
}

.class abstract sealed Program {
    .method static void Finite(float64 x) {
        .try { ldarg.0 ckfinite call void [mscorlib]System.Console::WriteLine(float64) leave single }
        catch [mscorlib]System.ArithmeticException { callvirt instance class [mscorlib]System.Type [mscorlib]System.Object::GetType() call void [mscorlib]System.Console::WriteLine(object) leave single }
    single:
        nop
        .try { ldarg.0 conv.r4 ckfinite call void [mscorlib]System.Console::WriteLine(float32) leave done }
        catch [mscorlib]System.ArithmeticException { callvirt instance class [mscorlib]System.Type [mscorlib]System.Object::GetType() call void [mscorlib]System.Console::WriteLine(object) leave done }
    done:
        ret
    }

    .method static void Unsigned(float64 x) {
        .try { ldarg.0 conv.ovf.u1.un call void [mscorlib]System.Console::WriteLine(int32) ldarg.0 conv.ovf.i4.un call void [mscorlib]System.Console::WriteLine(int32) leave done }
        catch [mscorlib]System.OverflowException { callvirt instance class [mscorlib]System.Type [mscorlib]System.Object::GetType() call void [mscorlib]System.Console::WriteLine(object) leave done }
    done:
        ret
    }

    .method static void StaticsByWayOfObjects() {
        newobj instance void Holder::.ctor() ldc.i4.8 stfld int32 Holder::shared
        ldnull ldflda int32 Holder::shared dup ldind.i4 ldc.i4.1 add stind.i4
        ldnull ldfld int32 Holder::shared call void [mscorlib]System.Console::WriteLine(int32)
        ret
    }

    .method static void MethodsOfPlainArrays() {
        .locals init (int32[] numbers)
        ldc.i4.3 newobj instance void int32[]::.ctor(int32) stloc.0
        ldloc.0 ldc.i4.2 ldc.i4 40 call instance void int32[]::Set(int32, int32)
        ldloc.0 ldc.i4.2 call instance int32& int32[]::Address(int32) dup ldind.i4 ldc.i4.2 add stind.i4
        ldloc.0 ldc.i4.2 call instance int32 int32[]::Get(int32) call void [mscorlib]System.Console::WriteLine(int32)
        ret
    }

    .method static void Handles() {
        ldtoken method instance int32 Holder::Twice<string>(int32)
        call class [mscorlib]System.Reflection.MethodBase [mscorlib]System.Reflection.MethodBase::GetMethodFromHandle(valuetype [mscorlib]System.RuntimeMethodHandle)
        call void [mscorlib]System.Console::WriteLine(object)
        ldtoken field int32 Holder::own
        call class [mscorlib]System.Reflection.FieldInfo [mscorlib]System.Reflection.FieldInfo::GetFieldFromHandle(valuetype [mscorlib]System.RuntimeFieldHandle)
        call void [mscorlib]System.Console::WriteLine(object)
        ldtoken field string [mscorlib]System.String::Empty
        call class [mscorlib]System.Reflection.FieldInfo [mscorlib]System.Reflection.FieldInfo::GetFieldFromHandle(valuetype [mscorlib]System.RuntimeFieldHandle)
        call void [mscorlib]System.Console::WriteLine(object)
        ret
    }

    .method static void ThrowAnything() {
        .try { ldstr "not an exception" throw } catch [mscorlib]System.Object { pop ldstr "caught" call void [mscorlib]System.Console::WriteLine(string) leave done }
    done:
        ret
    }

    .method static void Fault() {
        .try {
            .try { break ldnull throw } fault { ldstr "fault" call void [mscorlib]System.Console::WriteLine(string) endfault }
        } catch [mscorlib]System.Exception { callvirt instance class [mscorlib]System.Type [mscorlib]System.Object::GetType() call void [mscorlib]System.Console::WriteLine(object) leave done }
    done:
        ret
    }

    .method static void Main() {
        .entrypoint
        ldc.r8 1.5 call void Program::Finite(float64)
        ldc.r8 1e300 call void Program::Finite(float64)
        ldc.r8 0.0 ldc.r8 0.0 div call void Program::Finite(float64)
        ldc.r8 200.7 call void Program::Unsigned(float64)
        ldc.r8 -3.0 call void Program::Unsigned(float64)
        call void Program::StaticsByWayOfObjects()
        call void Program::MethodsOfPlainArrays()
        call void Program::Handles()
        call void Program::ThrowAnything()
        call void Program::Fault()
        ret
    }
}
