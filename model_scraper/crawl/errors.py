class SetupError(ValueError):
    """A setting, argument or stored file that a crawl cannot start with. Raised before any request."""


class StoreLost(OSError):
    """The server that holds a shared run has failed."""
