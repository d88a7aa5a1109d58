"""Other people's software, started on loopback with data that we know."""
