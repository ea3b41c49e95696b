"""Turns marked boxes into a record (`transcript`), and a record into marked boxes (`marking`)."""
