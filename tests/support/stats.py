"""Hands a crawl's stats to the test that started it."""

import json
import os
from pathlib import Path

from scrapy.statscollectors import MemoryStatsCollector


class StatsToFile(MemoryStatsCollector):
    def close_spider(self, *arguments, **options):
        super().close_spider(*arguments, **options)
        Path(os.environ["TEST_STATS_FILE"]).write_text(json.dumps(self.get_stats(), default=str))
