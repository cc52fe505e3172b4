// Code and handlers may lie in any order, whatever is on the stack.
.assembly extern mscorlib {}
.assembly code_order {}

.class abstract sealed Program {
    // Only a backward branch reaches `add`, with two values on the stack.
    .method static int32 Backward(int32 n) {
        br start
    finish:
        add ret
    start:
        ldarg.0 ldc.i4 100 br finish
    }

    // The sum stays on the stack for the whole of a loop that is tested at its end.
    .method static int64 Sum(int32 n) {
        ldc.i8 0 br test
    body:
        ldarg.0 conv.i8 add ldarg.0 ldc.i4.1 sub starg.s n
    test:
        ldarg.0 brtrue body
        ret
    }

    .method static string InTry(int32 n) {
        .locals init (string text)
        .try {
            br start
        second:
            ldstr "b" call string [mscorlib]System.String::Concat(string, string) br third
        first:
            ldstr "a" call string [mscorlib]System.String::Concat(string, string) br second
        third:
            stloc.0 leave done
        start:
            ldstr ">" ldarg.0 switch (first, second) br third
        } finally {
            br begin
        end:
            call void [mscorlib]System.Console::WriteLine(string) endfinally
        begin:
            ldstr "finally" br end
        }
    done:
        ldloc.0 ret
    }

    .method static int32 HandlersFirst(int32 divisor) {
        .locals init (int32 result)
        br outer
    cleanup:
        ldloc.0 ldc.i4 1000 add stloc.0 endfinally
    done:
        ldloc.0 ret
    outer:
        nop br inner
    test:
        isinst [mscorlib]System.DivideByZeroException ldnull cgt.un endfilter
    recover:
        pop ldc.i4.7 stloc.0 leave done
    inner:
        ldc.i4 60 ldarg.0 div stloc.0 leave done
    end:
        ldc.i4.m1 ret
        .try inner to end filter test handler recover to inner
        .try outer to end finally handler cleanup to done
    }

    // Nothing reaches the code whose stack does not balance.
    .method static int32 Unreachable() {
        ldc.i4.5 ret
        add pop ldnull ret
    }

    .method static void Main() {
        .entrypoint
        ldc.i4.3 call int32 Program::Backward(int32) call void [mscorlib]System.Console::WriteLine(int32)
        ldc.i4 5000 call int64 Program::Sum(int32) call void [mscorlib]System.Console::WriteLine(int64)
        ldc.i4.0 call string Program::InTry(int32) call void [mscorlib]System.Console::WriteLine(string)
        ldc.i4.1 call string Program::InTry(int32) call void [mscorlib]System.Console::WriteLine(string)
        ldc.i4.2 call string Program::InTry(int32) call void [mscorlib]System.Console::WriteLine(string)
        ldc.i4.5 call int32 Program::HandlersFirst(int32) call void [mscorlib]System.Console::WriteLine(int32)
        ldc.i4.0 call int32 Program::HandlersFirst(int32) call void [mscorlib]System.Console::WriteLine(int32)
        call int32 Program::Unreachable() call void [mscorlib]System.Console::WriteLine(int32)
        ret
    }
}
