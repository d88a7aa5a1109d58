"""The ready specs, and the demo shop that eshop.json points at."""
