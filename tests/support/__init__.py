"""Real parts for tests: a loopback site, crawls in subprocesses, Scrapyd and Redis."""
