"""Reads a pencilled memory sheet from a photo.

`sheet` is the printed format, `photo` finds the marked boxes in a picture, and `records` turns boxes into a
record and back. `pages` keeps what was read, and `private_facts` turns it into lines for a live table's log.
"""
