"""Every function and command that users call, timed beside a peer."""
