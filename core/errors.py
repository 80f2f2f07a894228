"""The one error that a user is meant to read."""


class InputError(Exception):
    """Unusable input. The message gives the cause and the remedy, in plain text."""
