"""A real Scrapyd on a free port.

with Scrapyd(tmp_path) as daemon:
    daemon.deploy()
    job = daemon.run("model", spec="eshop")
    job.items, job.log
"""

import json
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from tests.support import processes

_CHECKOUT = [
    "model_scraper",
    "spiders",
    "specs",
    "setup.py",
    "setup.cfg",
    "scrapy.cfg",
    "README.md",
    "LICENSE",
]
_CONFIGURATION = """
[scrapyd]
bind_address = 127.0.0.1
http_port = {port}
items_dir = items
poll_interval = 0.2
max_proc = 4
jobs_to_keep = 50
"""
# An editable install would answer for model_scraper's sub-packages, and hide what the egg lacks.
_WITHOUT_THE_CHECKOUT = """
import sys
sys.meta_path[:] = [one for one in sys.meta_path if "model_scraper" not in one.__module__]
"""


@dataclass
class Job:
    id: str
    items: list
    log: str


class Scrapyd:
    """Its jobs run in ``folder``. With ``installed`` they can import model_scraper without its egg."""

    def __init__(self, folder, installed=False, env=None):
        self.folder = Path(folder)
        self.url = f"http://127.0.0.1:{processes.free_port()}/"
        (self.folder / "scrapyd.conf").write_text(_CONFIGURATION.format(port=self.url.split(":")[2][:-1]))
        self._env = processes.environment(**(env or {}))
        if not installed:
            (self.folder / "hooks").mkdir()
            (self.folder / "hooks" / "sitecustomize.py").write_text(_WITHOUT_THE_CHECKOUT)
            self._env["PYTHONPATH"] = str(self.folder / "hooks")

    def __enter__(self):
        command = [sys.executable, "-m", "scrapyd", "--pidfile="]
        self._process = processes.start(command, self.folder / "scrapyd.log", cwd=self.folder, env=self._env)
        try:
            processes.wait_for(self._is_up, "Scrapyd")
        except BaseException:
            processes.kill(self._process)
            raise
        return self

    def __exit__(self, *exception):
        processes.kill(self._process)

    def deploy(self, source=None, project="model_scraper"):
        """Run scrapyd-deploy in a Scrapy project's folder: by default, in a copy of the checkout."""
        source = source or copy_checkout(Path(tempfile.mkdtemp(prefix="checkout-", dir=self.folder)))
        with (source / "scrapy.cfg").open("a") as configuration:
            configuration.write(f"\n[deploy:test]\nurl = {self.url}\nproject = {project}\n")
        command = [sys.executable, "-c", "from scrapyd_client.deploy import main; main()", "test"]
        done = subprocess.run(command, cwd=source, env=self._env, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    def schedule(self, spider, project="model_scraper", settings=None, **arguments):
        texts = {
            name: json.dumps(v, ensure_ascii=False) if isinstance(v, dict) else v
            for name, v in arguments.items()
        }
        pairs = [("setting", f"{name}={value}") for name, value in (settings or {}).items()]
        answer = self.ask("schedule.json", [("project", project), ("spider", spider), *texts.items(), *pairs])
        assert answer["status"] == "ok", answer
        return answer["jobid"]

    def finish(self, job):
        processes.wait_for(lambda: self.ask(f"status.json?job={job}")["currstate"] == "finished", "the job")
        log = "".join(file.read_text("utf-8") for file in self.folder.glob(f"logs/*/*/{job}.log"))
        daemons = (self.folder / "scrapyd.log").read_text("utf-8").splitlines()
        print(log, *(line for line in daemons if "GET /" not in line), sep="\n")
        feeds = self.folder.glob(f"items/*/*/{job}.jl")
        return Job(job, [json.loads(line) for feed in feeds for line in feed.read_bytes().splitlines()], log)

    def run(self, spider, **options):
        return self.finish(self.schedule(spider, **options))

    def ask(self, path, form=None):
        body = None if form is None else urlencode(form).encode()
        with build_opener(ProxyHandler({})).open(self.url + path, body, timeout=processes.DEADLINE) as answer:
            return json.load(answer)

    def _is_up(self):
        assert self._process.poll() is None, (self.folder / "scrapyd.log").read_text()
        try:
            return self.ask("daemonstatus.json")
        except OSError:
            return False


def copy_checkout(copy):
    for name in _CHECKOUT:
        source = processes.ROOT / name
        if source.is_dir():
            shutil.copytree(source, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copy(source, copy)
    return copy
