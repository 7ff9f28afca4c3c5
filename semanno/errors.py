"""Errors that a user can act on."""


class SemannoError(Exception):
    """Its message names the cause and the fix, so the edges show it without a traceback."""
