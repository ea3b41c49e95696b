"""Decides which requests are let in: who is calling, how often, and how much they may send and store."""
