"""Playing against the computer: how a practice hand starts, and what it adds to the play screen."""
