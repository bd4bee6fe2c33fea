"""The one error that vision raises for input it cannot use."""


class VisionError(Exception):
    """Its message is one line for the user, and names the cause."""
