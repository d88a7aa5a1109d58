"""The way of a record from the spider to a file."""
