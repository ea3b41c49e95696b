"""Tables: who sits where, the evening's hands and score, and what each seat may know of them."""
