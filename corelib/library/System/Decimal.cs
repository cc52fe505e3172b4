namespace System;

public readonly struct Decimal;
