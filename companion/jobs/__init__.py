"""Keeps slow work from holding up a tap: how much work a job may do, and whose job runs next."""
