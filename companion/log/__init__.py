"""One hand's log: the actions done to it, how they are replayed, and what a phone's write becomes."""
