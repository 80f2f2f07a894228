"""Wiring and side effects: the command line, the server, storage and workers."""
