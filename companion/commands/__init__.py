"""One module for each command, with `add_arguments(parser)` and `run(args)`, which returns the exit status.

A command refuses by raising `Refused`: the message goes to standard error, and the status is 2.
"""
