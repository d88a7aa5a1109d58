"""From a start page to its site's lists: by its search, or by its links."""
