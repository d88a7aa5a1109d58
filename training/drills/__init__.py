"""Small generated pages for what the labelled ones show too seldom. All their words are model-written."""
