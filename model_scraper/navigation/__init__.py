"""The ways through a site: its links, its search and its log-in."""
