"""The features by which the model judges a detail page and its candidates."""
