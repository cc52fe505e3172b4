namespace System.Security;

public enum SecurityRuleSet : byte { None, Level1, Level2 }
