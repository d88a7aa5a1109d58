"""The script that gets the labelled pages, on a repository made here."""

import gzip
import json
import subprocess
import sys

from tests.support.processes import ROOT
from training.answers import labelled
from training.fetch import LABELS, labels_in

PAGE = "<ul><li><b>Čaj</b> 12,50 Kč</li></ul><script>track()</script><p>ann@mail.example.org</p>"


def git(folder, *arguments):
    command = ["git", "-c", "user.name=a", "-c", "user.email=a@example.org", "-C", folder, *arguments]
    return subprocess.check_output(command, text=True).strip()


def test_pages_come_from_the_commit_that_their_label_names(tmp_path):
    repository = tmp_path / "host" / "owner" / "shop"
    repository.mkdir(parents=True)
    (repository / "tea.html").write_bytes(PAGE.encode("cp1250"))
    (repository / "packed.html.gz").write_bytes(gzip.compress(b"<p>packed</p>"))
    git(repository, "init")
    git(repository, "add", ".")
    git(repository, "commit", "-m", "Save pages")
    commit = git(repository, "rev-parse", "HEAD")
    (repository / "tea.html").write_text("changed since")
    git(repository, "commit", "-am", "Change a page")

    def label(path, repo="owner/shop"):
        return {
            "page": f"{path}.z",
            "encoding": "cp1250",
            "source": {"repo": repo, "commit": commit, "path": path},
        }

    labels = [label("tea.html"), label("packed.html.gz"), label("gone.html"), label("x.html", "owner/gone")]
    (tmp_path / "shops.jsonl").write_text("\n".join(map(json.dumps, labels)))
    options = [tmp_path / "pages", "--labels", tmp_path, "--host", (tmp_path / "host").as_uri()]
    done = subprocess.run(
        [sys.executable, "-m", "training.fetch", *options], cwd=ROOT, capture_output=True, text=True
    )

    pages = {
        path.name: gzip.decompress(path.read_bytes()).decode() for path in (tmp_path / "pages").iterdir()
    }
    assert pages == {
        "tea.html.z": "<ul><li><b>Čaj</b> 12,50 Kč</li></ul><script></script><p>someone@example.com</p>",
        "packed.html.gz.z": "<p>packed</p>",
    }
    assert done.returncode == 1
    assert [line.rpartition(" ")[2] for line in done.stderr.splitlines()] == ["gone.html", "x.html"]


def test_a_label_gives_its_records():
    label = {
        "url": "https://shop.example/",
        "spec": {"attributes": {"name": {"type": "string"}, "price": {"type": "price"}}},
        "groups": [{"record": "//li", "fields": {"name": "b", "price": {"xpath": "text()", "decimal": ","}}}],
    }
    assert labelled(label, PAGE)["records"] == [{"name": ["Čaj"], "price": ["12.5"]}]


def test_every_label_names_its_source():
    labels = list(labels_in(LABELS))
    assert len(labels) > 900
    assert all(len(label["source"]["commit"]) == 40 and label["page"].endswith(".gz") for label in labels)
