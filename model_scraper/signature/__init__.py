"""What was learnt of a list, and the reading of a page by it."""
