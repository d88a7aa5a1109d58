"""Every example in the manual runs, and prints what the manual shows.

A page's blocks run in order, in one folder. The example hosts are servers on loopback.

| Block | What is done |
| any, with ``title="FILE"`` | It is saved under that name. For `sql`, that is the database to ask |
| `sh`, `console` | Each command must succeed. After a `$` line comes its output, with `...` for any text |
| `pycon`, `python` | A doctest; a program |
| `json` | It must be a valid spec |
"""

import doctest
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import jsonschema
import pytest

from model_scraper.spec import Spec
from model_scraper.spec.format import json_schema
from model_scraper.spec.ready import ready_specs
from tests.project import demo, manual_shop
from tests.support.processes import DEADLINE, ROOT, environment
from tests.support.redis_server import redis_server
from tests.support.scrapyd import Scrapyd, copy_checkout

README, SPEC_PAGE = ROOT / "README.md", ROOT / "docs" / "spec.md"
MANUAL = [README, *sorted(ROOT.glob("docs/*.md"))]
LOOSE = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
SHOP, SCRAPYD, REDIS = "https://shop.example", "http://localhost:6800", "redis://queue.example"
# These need a package index. test_packaging.py installs the project, and `make test` its extras and Chromium.
INSTALLING = ("python3 -m venv", "pip install", "playwright install")


def blocks(page):
    """Each fenced block's language, title and text."""
    return re.findall(r'^```(\w*)(?: title="(.+?)")?\n(.*?)^```$', page.read_text("utf-8"), re.M | re.S)


class Reader:
    """Follows one page's examples."""

    def __init__(self, folder, hosts):
        self.folder, self.hosts = folder, hosts
        self.env = environment(PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
        self.names = {"__name__": __name__}

    def follow(self, language, title, text):
        if language != "pycon":
            text = self.on_loopback(text)
        if language == "sql":
            with closing(sqlite3.connect(self.folder / title)) as database:
                assert database.execute(text).fetchall()
        elif language == "json":
            Spec.load(text)
            jsonschema.validate(json.loads(text), json_schema())
        elif not title:
            getattr(self, language)(text)
        if title and language != "sql":
            (self.folder / title).write_text(text, "utf-8")

    def on_loopback(self, text):
        for host, stand_in in self.hosts.items():
            text = text.replace(host, stand_in)
        return text

    def sh(self, text):
        self.run("\n".join(line for line in text.splitlines() if not line.startswith(INSTALLING)))

    def console(self, text):
        commands = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M)
        assert commands
        for command, shown in commands:
            printed = self.run(command)
            assert doctest.OutputChecker().check_output(shown or "...", printed, LOOSE), printed

    def python(self, text):
        subprocess.run([sys.executable, "-c", text], cwd=self.folder, env=self.env, check=True)

    def pycon(self, text):
        examples = doctest.DocTestParser().get_doctest(text, self.names, "the manual", None, 0)
        failed, tried = doctest.DocTestRunner(optionflags=LOOSE).run(examples, clear_globs=False)
        assert tried > failed == 0
        self.names = examples.globs

    def run(self, script):
        assert not re.search(r"\w\.example\b|:6800", script), "this host has no stand-in"
        options = {"cwd": self.folder, "env": self.env, "encoding": "utf-8", "timeout": DEADLINE}
        done = subprocess.run(f"set -e; exec 2>&1; {script}", shell=True, stdout=subprocess.PIPE, **options)
        assert done.returncode == 0, f"{script}\n{done.stdout}"
        return done.stdout


@pytest.mark.parametrize("page", [page for page in MANUAL if blocks(page)], ids=lambda page: page.name)
def test_examples(page, tmp_path, tmp_path_factory, site):
    site.routes |= manual_shop.routes()
    hosts = dict.fromkeys([SHOP, "https://news.example", "https://llm.example"], site.url(""))
    code = "".join(text for _, _, text in blocks(page))
    with ExitStack() as servers:
        if REDIS in code:
            hosts[REDIS] = servers.enter_context(redis_server(tmp_path_factory.mktemp("redis")))
        if SCRAPYD in code:
            daemon = servers.enter_context(Scrapyd(tmp_path_factory.mktemp("scrapyd")))
            hosts[SCRAPYD] = daemon.url.rstrip("/")
            copy_checkout(tmp_path)
        else:
            shutil.copytree(ROOT / "specs", tmp_path / "specs")
        reader = Reader(tmp_path, hosts)
        (tmp_path / "scrapy.cfg").write_text(reader.on_loopback((ROOT / "scrapy.cfg").read_text()))
        for block in blocks(page):
            reader.follow(*block)
        if SCRAPYD in code:
            jobs = daemon.ask("listjobs.json")
            (job,) = jobs["pending"] + jobs["running"] + jobs["finished"]
            assert len(daemon.finish(job["id"]).items) == len(manual_shop.LAMPS)
    if page == README:
        assert demo.rows(tmp_path / "out.csv") == demo.EXPECTED


def test_the_specs_page_names_every_key_and_ready_spec():
    text, schema = SPEC_PAGE.read_text("utf-8"), json_schema()
    keys = {key for part in (schema, *schema["$defs"].values()) for key in part["properties"]}
    assert [key for key in keys if f"`{key}`" not in text and f'"{key}"' not in text] == []
    for name, file in ready_specs().items():
        attributes = Spec.load(file).attributes
        assert f"| `{name}` | {', '.join(a.name + '?' * a.optional for a in attributes)} |" in text


def test_the_readme_lists_every_page():
    assert [page.name for page in MANUAL[1:] if f"(docs/{page.name})" not in README.read_text("utf-8")] == []


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*sorted(ROOT.glob("*.md")), *MANUAL[1:]], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)", text):
        target = page.parent / path if path else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{path}#{anchor}"
