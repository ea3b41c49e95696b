"""Reads a pencilled memory sheet from a photo.

`reader.read_photo` turns a photo into marked boxes, and `transcript.transcribe` turns those into a record.
`marking.marks_for` goes the other way. `layout` and `code` are a stored format.
"""
