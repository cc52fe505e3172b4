namespace System;

public readonly struct DateTime;
