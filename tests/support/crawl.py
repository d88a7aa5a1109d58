"""Real crawls, each in a process of its own.

result = crawl(tmp_path, spec={"attributes": {...}}, url=site.url("/"), settings={"DEPTH_LIMIT": 2})
result.items, result.stats, result.log, result.status

``spider`` is the name of one of the project's spiders, or the source of a module with a spider of your own,
which then runs without the project's settings. Other keywords are spider arguments.
"""

import json
import subprocess
import sys
import tempfile
import textwrap
from dataclasses import dataclass
from pathlib import Path

import scrapy

from tests.support import processes

# No ports opened, and no politeness towards our own site. A setting given as None is left alone.
TEST_SETTINGS = {
    "TELNETCONSOLE_ENABLED": False,
    "REMOTE_CONTROL_ENABLED": False,
    "AUTOTHROTTLE_ENABLED": False,
    "DOWNLOAD_DELAY": 0,
    "STATS_CLASS": "tests.support.stats.StatsToFile",
}
# `scrapy crawl` has a status for a crawl that went badly from Scrapy 2.20 on.
FAILED = int(scrapy.version_info >= (2, 20))


@dataclass
class Result:
    status: int
    items: list
    stats: dict
    log: str
    stdout: str

    def stat(self, name):
        """One of our own counters."""
        return self.stats.get(f"model_scraper/{name}", 0)

    def column(self, name):
        return [item[name] for item in self.items]


class Crawl:
    """A crawl under way in ``folder``, for tests that signal it or run several. Use it in a ``with``."""

    def __init__(
        self,
        folder,
        spider="model",
        *,
        settings=None,
        options=(),
        feed=True,
        env=None,
        deprecated=(),
        **arguments,
    ):
        self._deprecated = deprecated
        self._files = Path(tempfile.mkdtemp(prefix="crawl-", dir=folder))
        env = processes.environment(TEST_STATS_FILE=str(self._files / "stats.json"), **(env or {}))
        if spider.isidentifier():
            command = ["crawl", spider]
            if not (Path(folder) / "scrapy.cfg").exists():
                env.setdefault("SCRAPY_SETTINGS_MODULE", "model_scraper.settings")
        else:
            (self._files / "own_spider.py").write_text(textwrap.dedent(spider), encoding="utf-8")
            command = ["runspider", str(self._files / "own_spider.py")]
        command += _pairs("-a", arguments) + _pairs("-s", {**TEST_SETTINGS, **(settings or {})})
        if feed:
            command += ["-O", str(self._files / "items.jsonl")]
        with (self._files / "stdout").open("wb") as stdout:
            command = [sys.executable, "-m", "scrapy", *command, *map(str, options)]
            self.process = processes.start(command, self._files / "log", stdout=stdout, cwd=folder, env=env)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        processes.kill(self.process)

    @property
    def log(self):
        return self._read("log")

    def wait_for(self, condition):
        """Wait for something that this crawl should bring about, but not beyond its end."""
        processes.wait_for(lambda: condition() or self.process.poll() is not None)
        assert condition(), f"the crawl ended first:\n{self.log}"

    def finish(self, deadline=processes.DEADLINE):
        try:
            self.process.wait(deadline)
        except subprocess.TimeoutExpired:
            raise AssertionError(f"the crawl did not end:\n{self.log}") from None
        print(self.log)  # pytest shows it when a test fails
        processes.check_no_deprecation(self.log, self._deprecated)
        return self.result()

    def result(self):
        status = self.process.poll()
        whole_lines = self._read("items.jsonl").split("\n")[:-1]
        items = [json.loads(line) for line in whole_lines]
        return Result(
            status, items, json.loads(self._read("stats.json") or "{}"), self.log, self._read("stdout")
        )

    def _read(self, name):
        file = self._files / name
        return file.read_text(encoding="utf-8", errors="replace") if file.exists() else ""


def crawl(folder, spider="model", **options):
    with Crawl(folder, spider, **options) as running:
        return running.finish()


def _pairs(flag, values):
    texts = {name: json.dumps(v) if isinstance(v, dict | list) else v for name, v in values.items()}
    return [part for name, text in texts.items() if text is not None for part in (flag, f"{name}={text}")]
