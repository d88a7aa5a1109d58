"""Features that lists and detail pages share: of an attribute, a text and its markup."""
