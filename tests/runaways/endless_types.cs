// Makes instantiations without end, none of them deep.
Console.WriteLine("started");
var known = new List<Type> { typeof(int), typeof(long) };
var method = typeof(Tuple).GetMethods().First(method => method.GetGenericArguments().Length == 2);
for (int first = 0; ; first++)
{
    for (int second = 0; second <= first; second++)
    {
        if (known.Count < 2000 || args[0] == "types") known.Add(typeof(Tuple<,>).MakeGenericType(known[first], known[second]));
        else method.MakeGenericMethod(known[first], known[second]);
    }
}
