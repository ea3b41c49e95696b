"""Tables: who sits where, the log of each hand, what each seat may see of it, and the store."""
