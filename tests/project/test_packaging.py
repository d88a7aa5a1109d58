"""What users install, tried away from the checkout."""

import os
import shutil
import subprocess
import sys
import venv
import zipfile

import pytest

from tests.project import demo
from tests.support.processes import ROOT

FOLDERS = {
    "model_scraper": "model_scraper",
    "specs": "model_scraper/specs",
    "spiders": "model_scraper/spiders",
}
SPIDER = """
import scrapy
from model_scraper import ModelSpiderMixin, Spec

class Shop(ModelSpiderMixin, scrapy.Spider):
    name = "shop"
    spec = "eshop.json"
    start_urls = [page.url for page in Spec.load(spec).webpages]
"""


def run(*command, cwd):
    ours = ("PYTHONDONTWRITEBYTECODE", "PYTHONPATH", "SCRAPY_SETTINGS_MODULE")
    env = {name: value for name, value in os.environ.items() if name not in ours}
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a commit, so that no earlier build and no ignored file can help."""
    folder = tmp_path_factory.mktemp("repository")
    for name in FOLDERS:
        shutil.copytree(ROOT / name, folder / name)
    for file in filter(os.path.isfile, ROOT.iterdir()):
        if file.name != ".git":
            shutil.copy(file, folder)
    identity = ("-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false")
    for command in (["init"], ["add", "."], ["commit", "-m", "Test"], ["clean", "-dfX"]):
        run("git", *identity, *command, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def wheel(repository):
    run(sys.executable, "-m", "build", cwd=repository)  # by way of the sdist, which is thereby checked too
    (built,) = repository.glob("dist/*.whl")
    return built


def test_the_wheel_holds_every_source_and_data_file_under_one_package(repository, wheel):
    tracked = run("git", "ls-files", "-z", *FOLDERS, cwd=repository).strip("\0").split("\0")
    expected = {f"{FOLDERS[top]}/{rest}" for top, rest in (path.split("/", 1) for path in tracked)}
    with zipfile.ZipFile(wheel) as archive:
        held = {name for name in archive.namelist() if ".dist-info/" not in name}
    assert held == expected, "setup.cfg lists the packages"
    assert {"model_scraper/py.typed", "model_scraper/specs/eshop.json"} <= held


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_in_an_empty_environment_it_runs_the_main_job(source, repository, tmp_path, request):
    requirement = request.getfixturevalue("wheel") if source == "wheel" else f"git+{repository.as_uri()}"
    venv.create(tmp_path / "env", symlinks=True)
    programs = tmp_path / "env" / "bin"
    pip = (sys.executable, "-m", "pip", "--python", programs / "python")
    run(*pip, "install", "--no-compile", requirement, cwd=tmp_path)

    run(programs / "scrapy", "startproject", "mine", cwd=tmp_path)
    project = tmp_path / "mine"
    (project / "mine" / "spiders" / "shop.py").write_text(SPIDER)
    with (project / "mine" / "settings.py").open("a") as settings:
        settings.write('SPIDER_MODULES += ["model_scraper.spiders"]\n')
        settings.write("TELNETCONSOLE_ENABLED = REMOTE_CONTROL_ENABLED = False\nDOWNLOAD_DELAY = 0\n")

    for spider in (["model", "-a", "spec=eshop.json"], ["shop"]):
        run(programs / "scrapy", "crawl", *spider, "-O", f"{spider[0]}.csv", cwd=project)
        assert demo.rows(project / f"{spider[0]}.csv") == demo.EXPECTED
