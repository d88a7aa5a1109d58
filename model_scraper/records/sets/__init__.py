"""Record sets: what repeats on a page, which of it is the list, and what else belongs to that list."""
