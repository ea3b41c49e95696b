"""The pages about a table: setting it up, joining it, its score, and going from hand to hand."""
