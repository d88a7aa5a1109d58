class SetupError(ValueError):
    """A setting, argument or stored file that a crawl cannot start with. Raised before any request."""
