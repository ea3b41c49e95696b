"""Small tools that know nothing of cards: caches, JSON for dataclasses, QR codes and network addresses."""
