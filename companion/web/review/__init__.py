"""Looking back: the review of one closed hand, and a player's progress over many."""
