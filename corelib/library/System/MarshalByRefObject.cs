namespace System;

public abstract class MarshalByRefObject;

public abstract class ContextBoundObject : MarshalByRefObject;
