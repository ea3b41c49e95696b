"""Finds the marked boxes in a photo, with NumPy.

`reader.read_photo` takes the steps in order: `pictures`, `targets`, `code_reader`, `flattening` and `ink`.
"""
