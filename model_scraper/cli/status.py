"""Exit statuses, other than 0."""

FAILED = 1
BAD_CALL = 2
INTERRUPTED = 130


class Failure(Exception):
    """The call was right, but the page did not give what was asked for."""
