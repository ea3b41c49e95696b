"""Deduction about cards dealt into piles. It knows no game: a game states a `constraints.Puzzle`, and asks

- `certainty` what is possible, and which few lines rule something out;
- `floors` for the fewest of some cards that a pile can hold;
- `counting` for odds and for random deals (this module loads NumPy);
- `reasons`, and then `cases`, for a proof that a player can follow;
- `reduction.simple_places` for only what follows from one constraint at a time.

To learn it, read `constraints` and then `reduction`, whose quick rules come before any search or count.
`certainty` rests on `solver`, which uses `matching`, `sat` and `weights`. `counting` rests on `layers`, which
uses `running_counts` and `layer_sampling` in an order from `ordering`, and is read by `odds` and
`random_deals`. `reasons` chains the steps in `arguments`.
"""
