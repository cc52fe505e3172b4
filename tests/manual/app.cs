// Stands for the reader's own program in the commands that the README and the help show.
System.Console.WriteLine("Hello from " + string.Join(' ', ["app", .. args]));
