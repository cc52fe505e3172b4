namespace System.Runtime.CompilerServices;

// Signatures and attributes name these to choose an unmanaged calling convention.

public class CallConvCdecl;

public class CallConvFastcall;

public class CallConvMemberFunction;

public class CallConvStdcall;

public class CallConvSuppressGCTransition;

public class CallConvSwift;

public class CallConvThiscall;
