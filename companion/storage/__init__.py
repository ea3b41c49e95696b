"""Keeps tables: in the SQLite file, and in the backups that a phone downloads."""
