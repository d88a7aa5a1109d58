"""The installer's choices, on a PATH that holds only stand-ins which note how they were called."""

import subprocess

import pytest

from tests.support.processes import ROOT

# Playwright's Chromium starts once it has been downloaded.
DOWNLOADS = 'case $1 in -m) : > "$LOG.downloaded";; -c) test -e "$LOG.downloaded";; esac'


@pytest.mark.parametrize(
    ("wanted", "programs", "status", "installed"),
    [
        ("chromium", {"chromium": "", "python": "false", "apt-get": ""}, 0, []),
        ("chromium", {"python": DOWNLOADS, "apt-get": ""}, 0, ["python"]),
        ("chromium", {"python": "false", "apt-get": ""}, 0, ["python", "apt-get"]),
        ("chromium", {"python": "test $1 = -m", "apt-get": ""}, 0, ["python", "apt-get"]),
        ("redis", {"redis-server": "", "apt-get": ""}, 0, []),
        ("redis", {"apt-get": ""}, 0, ["apt-get"]),
        ("redis", {}, 1, []),
    ],
)
def test_it_installs_only_what_is_missing(tmp_path, wanted, programs, status, installed):
    (log := tmp_path / "log").touch()
    for name, body in {"id": "echo 0", "env": 'shift; "$@"', **programs}.items():
        note = f'echo {name} "$*" >> "$LOG"' if name in programs else ""
        (tmp_path / name).write_text(f"#!/bin/sh\n{note}\n{body}\n")
        (tmp_path / name).chmod(0o755)
    command = [ROOT / "scripts" / "install-missing", wanted, "python"]
    assert subprocess.run(command, env={"PATH": str(tmp_path), "LOG": str(log)}).returncode == status
    assert [line.split()[0] for line in log.read_text().splitlines() if " install " in line] == installed
