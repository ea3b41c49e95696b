"""The start page and what hangs from it: help, rules, importing, backups and the home screen icon."""
