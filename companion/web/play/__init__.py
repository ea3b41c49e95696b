"""The play screen: its board, its keypad, its drawers, and the writes that it sends."""
