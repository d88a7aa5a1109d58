"""Hands a crawl's stats to the test that started it."""

import json
import os
import warnings
from pathlib import Path

from scrapy.statscollectors import MemoryStatsCollector

warnings.filterwarnings("default", category=DeprecationWarning, module="model_scraper")


class StatsToFile(MemoryStatsCollector):
    def close_spider(self, *arguments, **options):
        super().close_spider(*arguments, **options)
        # Unlike ru_maxrss, this leaves out the memory of the parent that it was forked from.
        status = Path("/proc/self/status")
        if status.exists():
            self.set_value("peak_kilobytes", int(status.read_text().partition("VmHWM:")[2].split()[0]))
        Path(os.environ["TEST_STATS_FILE"]).write_text(json.dumps(self.get_stats(), default=str))
