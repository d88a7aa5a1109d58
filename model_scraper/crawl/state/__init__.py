"""What a crawl remembers: while it runs, between its workers, and from one run to the next."""
