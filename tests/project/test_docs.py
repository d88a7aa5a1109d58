"""The README and the spec's page say what really happens.

A `pycon` block is a doctest. In a `console` block each `$` line is run, and what follows is its output,
with `...` for any text. A block with `title="FILE"` is the project's file of that name, or else is saved
for later commands.
"""

import doctest
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest

from model_scraper.spec import Spec
from model_scraper.spec.format import json_schema
from model_scraper.spec.ready import ready_specs
from tests.project import demo
from tests.support.processes import DEADLINE, ROOT, environment

README, SPEC_PAGE = ROOT / "README.md", ROOT / "docs" / "spec.md"
PAGES = [README, *sorted(ROOT.glob("docs/*.md"))]
LOOSE = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page):
    """Each fenced block's language, title and text."""
    return re.findall(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```$', page.read_text("utf-8"), re.M | re.S)


@pytest.mark.parametrize("page", [README, SPEC_PAGE], ids=lambda page: page.name)
def test_python_examples(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = "\n".join(text for language, _, text in blocks(page) if language == "pycon")
    examples = doctest.DocTestParser().get_doctest(text, {"__name__": __name__}, page.name, str(page), 0)
    failed, tried = doctest.DocTestRunner(optionflags=LOOSE).run(examples)
    assert tried > failed == 0


@pytest.mark.parametrize("name", ["README.md", "docs/command-line.md", "docs/explaining.md"])
def test_commands(tmp_path, name):
    shutil.copy(ROOT / "scrapy.cfg", tmp_path)
    shutil.copytree(ROOT / "specs", tmp_path / "specs")
    env = environment(PATH=f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    for language, title, text in blocks(ROOT / name):
        if title and (ROOT / title).exists():
            assert text == (ROOT / title).read_text("utf-8")
        elif title:
            (tmp_path / title).write_text(text, "utf-8")
        elif language == "console":
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
                options = {"cwd": tmp_path, "env": env, "encoding": "utf-8", "timeout": DEADLINE}
                done = subprocess.run(f"exec 2>&1; {command}", shell=True, stdout=subprocess.PIPE, **options)
                assert done.returncode == 0, done.stdout
                assert doctest.OutputChecker().check_output(shown or "...", done.stdout, LOOSE), done.stdout
    if name == README.name:
        assert demo.rows(tmp_path / "out.csv") == demo.EXPECTED


def test_each_spec_on_the_specs_page_is_valid():
    specs = [text for language, _, text in blocks(SPEC_PAGE) if language == "json"]
    assert specs
    for text in specs:
        Spec.load(text)
        jsonschema.validate(json.loads(text), json_schema())


def test_the_specs_page_names_every_key_and_ready_spec():
    text, schema = SPEC_PAGE.read_text("utf-8"), json_schema()
    keys = {key for part in (schema, *schema["$defs"].values()) for key in part["properties"]}
    assert [key for key in keys if f"`{key}`" not in text and f'"{key}"' not in text] == []
    for name, file in ready_specs().items():
        attributes = Spec.load(file).attributes
        assert f"| `{name}` | {', '.join(a.name + '?' * a.optional for a in attributes)} |" in text


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in README.read_text("utf-8")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    targets = re.findall(r"\]\((?!\w+:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
