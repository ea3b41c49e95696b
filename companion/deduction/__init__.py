"""Deduction about cards dealt into piles. It knows no game: a game states a `constraints.Puzzle`, and asks

- `certainty`: `fits`, `places`, and `refutation` for the few lines that rule something out;
- `counting`: `solve` for odds, `chance`, and `deals` for random ones (this module loads NumPy);
- `reduction.simple_places`: only what follows from one constraint at a time.
"""
