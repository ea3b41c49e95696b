"""The print studio, where sheets are chosen and made."""
