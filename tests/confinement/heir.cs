// Through an heir, reflection or bytecode could run Uri's constructor twice, or not at all.
Console.WriteLine(new Address("http://example.org/").Host);

class Address(string text) : Uri(text);
